"""What marking returns."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.findings import Finding, ProofLine, SlipsMade, Standing, Trouble
from tutor.maths.tree import Node, Prose

Verdict = Literal[
    "correct", "close", "follows", "unfinished", "unreadable", "incorrect", "self-marked"
]


class Mark(Struct, frozen=True):
    part: str
    verdict: Verdict
    reading: Prose = ()
    findings: tuple[Finding, ...] = ()
    at: int | None = None  # the place in the text that could not be read
    checklist: tuple[tuple[bool, Prose], ...] = ()  # what is asked for, and whether it is met
    lines: tuple[ProofLine, ...] = ()
    words_at: tuple[int, ...] = ()  # where each line of a proof that has words begins
    value: Node | None = None  # a wrong value, for later parts to follow through from
    printed: str = ""  # by a program

    @property
    def slips(self) -> tuple[str, ...]:
        made = (finding for finding in self.findings if isinstance(finding, SlipsMade))
        return tuple(named.slip for finding in made for named in finding.slips)


def unreadable(part: str, error: NotationError) -> Mark:
    return Mark(part, "unreadable", findings=(Trouble(str(error)),), at=error.at)


def unread_line(lines: Iterable[ProofLine]) -> NotationError | None:
    """Why the first line of a proof that could not be read could not be."""
    for line in lines:
        if line.standing is Standing.UNREAD and isinstance(line.why, Trouble):
            return NotationError(line.why.message, line.at)
    return None
