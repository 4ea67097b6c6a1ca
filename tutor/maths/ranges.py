"""A range as it is typed: `0 < eta < 2/a`, `eta < 0.25`, `eta > 0 and eta <= 1` or `(0, 0.25]`."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec import Struct

from tutor.errors import NotationError
from tutor.maths.tokens import tokenize
from tutor.maths.vocabulary import spelling
from tutor.maths.words import RELATION_PHRASES, refuse_a_question

USAGE = "Give just the range, as in 1 < {0} < 2, or as an interval such as (1, 2]."
_LAYOUT = re.compile(r"[$`]|\\left|\\right|\\[,;!]|\.\s*$")
_RELATION = re.compile(r"(<=|>=|=<|[<>≤≥⩽⩾]|\\[lg](?:eq?(?:slant)?|t)(?![a-z]))")
_AND = re.compile(r"\band\b|&&?|\\wedge|\\land|∧|;|,\s(?![^(]*\))")
_INTERVAL = re.compile(r"(?:(.*?)(?:∈|\\in\b|\bin\b|=|:))?\s*([\[(\]])(.+)([\])\[])")
_ENDLESS = re.compile(r"[-−+]?\s*(?:\\?inf(?:ty|inity)?|∞|oo)")


class End(Struct, frozen=True):
    """`sides` are any working and its value, as in `2/a = 0.25`. An infinite end has none."""

    sides: tuple[str, ...]
    is_closed: bool = False


class Range(Struct, frozen=True):
    """An end that is not mentioned is None."""

    low: End | None
    high: End | None

    def finite(self) -> list[End]:
        return [end for end in (self.low, self.high) if end and end.sides]

    def ends(self, side: int = -1) -> str:
        """Those that are finite, as one formula."""
        values = [end.sides[min(side, len(end.sides) - 1)] for end in self.finite()]
        return f"[{', '.join(values)}]" if values[1:] else "".join(values)


def read_range(text: str, names: Collection[str]) -> Range:
    """`names` are what the variable may be called, the usual one first."""
    refuse_a_question(text)
    usage = NotationError(USAGE.format(next(iter(names))))
    text = _LAYOUT.sub("", text).strip()
    for phrase, relation in RELATION_PHRASES.items():
        text = re.sub(rf"(?:\bis )?\b{' '.join(phrase)}\b", relation, text)
    spellings = {spelling(name) for name in names}
    if not _RELATION.search(text):
        interval = _INTERVAL.fullmatch(text)
        if not interval or (interval[1] and not _is_among(interval[1], spellings)):
            raise usage
        low, high = _two_ends(interval[3], usage)
        return Range(_end(low, interval[2] == "["), _end(high, interval[4] == "]"))
    ends: dict[bool, End] = {}
    for clause in _AND.split(text):
        for is_high, end in _bounds(clause, spellings, usage):
            if ends.setdefault(is_high, end) is not end:
                raise usage
    return Range(ends.get(False), ends.get(True))


def _bounds(clause: str, spellings: set[str], usage: NotationError) -> Iterator[tuple[bool, End]]:
    """Each bound, after whether it is the upper one."""
    pieces = _RELATION.split(clause)
    if len(pieces) == 1:
        raise usage
    for (left, right), typed in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
        relation = tokenize(typed.replace("=<", "<="))[0].text
        is_on_the_left = not left.strip() or _is_among(left, spellings)
        if is_on_the_left == _is_among(right, spellings) or not right.strip():
            raise usage
        value = right if is_on_the_left else left
        yield (relation in "<≤") == is_on_the_left, _end(value, relation in "≤≥")


def _two_ends(inside: str, usage: NotationError) -> list[str]:
    """A comma before a space, or a semicolon, leaves the other commas to be decimal."""
    for separator in (";", r",\s", ","):
        ends = re.split(rf"{separator}(?![^(]*\))", inside)
        if len(ends) == 2:
            return ends
    raise usage


def _end(text: str, is_closed: bool) -> End:
    if _ENDLESS.fullmatch(text.strip()):
        return End(())
    sides = re.split(r"=|≈|~|\\approx", text)
    return End(tuple(f"({side.strip()})" for side in sides), is_closed)


def _is_among(text: str, spellings: set[str]) -> bool:
    try:
        return spelling(text.strip()) in spellings
    except NotationError:
        return False
