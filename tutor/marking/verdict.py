"""What marking returns: a verdict on one part, with what was found on the way to it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.findings import BlamedLine, CheckedLine, Finding, SlipsMade, Standing, Trouble
from tutor.maths.tree import Name, Node, Prose

Verdict = Literal[
    "correct", "close", "follows", "unfinished", "unreadable", "incorrect", "self-marked"
]


class Mark(Struct, frozen=True):
    """The verdict on one answer to one part, how the answer was read, and what was found out."""

    part: str
    verdict: Verdict
    reading: Prose = ()
    findings: tuple[Finding, ...] = ()
    at: int | None = None  # the place in the text that could not be read
    checklist: tuple[tuple[bool, Prose], ...] = ()  # what is asked for, and whether it is met
    lines: tuple[CheckedLine, ...] = ()
    words_at: tuple[int, ...] = ()  # where each line of a proof that has words begins
    value: Node | None = None  # a wrong value, for later parts to follow through from
    final: Node | None = None  # the value of the attempt, if the answer holds one
    is_only_working: bool = False  # it holds lines of working, but no attempt
    names: Mapping[Name, Node] = {}  # that the working has defined, for later lines to use
    names_in_this_part: Mapping[Name, Node] = {}  # `names`, and any with no step, such as E
    quantities: tuple[Name, ...] = ()  # of the exercise, that the working has rightly found
    other_parts: tuple[str, ...] = ()  # that lines of the working have rightly answered
    printed: str = ""  # by a program
    blamed: tuple[BlamedLine, ...] = ()  # the lines of a program that are at fault

    @property
    def slips(self) -> tuple[str, ...]:
        """Return the names of the slips that explain the answer, the likeliest first."""
        made = (finding for finding in self.findings if isinstance(finding, SlipsMade))
        return tuple(named.slip for finding in made for named in finding.slips)


def unreadable(part: str, error: NotationError) -> Mark:
    """Return the mark for an answer that could not be read, with the error as its finding."""
    return Mark(part, "unreadable", findings=(Trouble(str(error)),), at=error.at)


def unread_line(lines: Iterable[CheckedLine]) -> NotationError | None:
    """Return the error of the first line that could not be read, or None if all could."""
    for line in lines:
        if line.standing is Standing.UNREAD and isinstance(line.why, Trouble):
            return NotationError(line.why.message, line.at)
    return None
