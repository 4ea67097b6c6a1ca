"""What marking returns."""

from typing import Literal

from msgspec import Struct

from tutor.notation.errors import NotationError
from tutor.notation.tree import Node

Verdict = Literal["correct", "close", "follows", "unfinished", "unreadable", "incorrect"]


class Mark(Struct, frozen=True):
    part: str
    verdict: Verdict
    read_as: str = ""
    feedback: str = ""
    slips: tuple[str, ...] = ()
    at: int | None = None  # the place in the text that could not be read
    checklist: tuple[tuple[bool, str], ...] = ()  # milestones or properties, and which are met
    value: Node | None = None  # a wrong value, for later parts to follow through from


def unreadable(part: str, error: NotationError) -> Mark:
    return Mark(part, "unreadable", feedback=str(error), at=error.at)


def alternatives(texts: list[str]) -> str:
    """Each text after the first opens with "Or"."""
    opened = [text[0].lower() + text[1:] if text[1:2].islower() else text for text in texts[1:]]
    return " Or ".join(texts[:1] + opened)


def sentences(*pieces: str) -> str:
    return " ".join(filter(None, pieces))
