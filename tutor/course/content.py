"""What authors write. Every scalar is read as text, so that `4.10` and `1e-8` stay as typed."""

from msgspec import Struct


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass
