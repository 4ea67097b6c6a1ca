"""The forms in which code is handed over to be run. Typed text is never one of them."""

from pathlib import Path

from msgspec import Struct


class File(Struct, frozen=True):
    """A Python file of the learner's."""

    path: Path
    python: str | None = None  # the interpreter, if it is not the tutor's own


class Listing(Struct, frozen=True):
    """A program that the tutor has written from a rule."""

    source: str


Program = File | Listing
