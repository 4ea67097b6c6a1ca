"""What authors write. Every scalar is read as text, so that `4.10` and `1e-8` stay as typed."""

from typing import Annotated

from msgspec import Meta, Struct

# YAML takes the vector [3, 4] for a list, so where a formula is wanted a list is one too.
Formula = Annotated[str, Meta(extra_json_schema={"format": "formula"})]


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass
