"""The forms in which code is handed over to be run. Typed text is never one of them."""

from pathlib import Path

from msgspec import Struct


class Listing(Struct, frozen=True):
    """A program that the tutor has written from a rule."""

    source: str


Program = Path | Listing
