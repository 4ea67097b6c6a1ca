"""A range as it is written: `0 < eta < 2/a`, `eta > 0 and eta <= 1` or `(0, 0.25]`."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec import Struct

from tutor.errors import NotationError
from tutor.maths.tokens import tokenize
from tutor.maths.vocabulary import spelling

USAGE = "Give the range as an inequality, as in 1 < {0} < 2, or as an interval such as (1, 2]."
_LAYOUT = re.compile(r"[$`]|\\left|\\right|\\[,;!]|\.\s*$", re.MULTILINE)
_RELATION = re.compile(r"(<=|>=|[<>≤≥⩽⩾]|\\[lg](?:eq?(?:slant)?|t)(?![a-z]))")
_AND = re.compile(r"\band\b|&&?|\\wedge|\\land|∧")
_INTERVAL = re.compile(
    r"(?m)(?:(?:(?<!\S)(?P<name>[^\s=]+) *)?(?:∈|\\in\b)"
    r"|(?:^|(?<=[a-z:,] ))(?:(?P<own>\S+) *(?:=|in\b))?)"
    r" *(?P<open>[\[(\]])(?P<ends>(?:[^][()=\n]|\([^()\n]*\))+)(?P<close>[\])\[]) *$"
)
_BETWEEN = re.compile(r"(?i)(?:\bis )?(?:strictly )?\bbetween (\S+) and (\S+?)(?=[,.]?(?:\s|$))")
_ENDLESS = re.compile(r"[-−+]?\s*(?:\\?inf(?:ty|inity)?|∞|oo)")


class End(Struct, frozen=True):
    """One end of a range, as text. An infinite end has none."""

    value: str
    is_closed: bool = False


class Range(Struct, frozen=True):
    """The two ends of a range. One that is not mentioned is None."""

    low: End | None
    high: End | None

    def finite(self) -> list[End]:
        """Return the ends that are mentioned and finite, the lower first."""
        return [end for end in (self.low, self.high) if end and end.value]

    def ends(self) -> str:
        """Return the finite ends as one formula: a vector of both, the one alone, or "" if none."""
        values = [f"({end.value})" for end in self.finite()]
        return f"[{', '.join(values)}]" if values[1:] else "".join(values)


def with_inequalities(text: str, names: Collection[str]) -> str:
    """Return the text with each interval that ends a line as an inequality: `0 < eta <= 1`.

    "between a and b" becomes a strict one too, signs such as ∧ become "and", and LaTeX layout is
    dropped. `names` are what the variable may be called, and the first of them is written.
    """
    variable = next(iter(names))

    def inequality(interval: re.Match[str]) -> str:
        """Return one interval as an inequality in the variable.

        It is returned as it is if it lacks two ends, or if `=` gives it to another name.
        """
        ends, name = _two_ends(interval["ends"]), interval["name"] or interval["own"]
        is_of_another = name and not _is_among(name, names) and "=" in interval[0]
        if not ends or is_of_another:
            return interval[0]
        low = "<=" if interval["open"] == "[" else "<"
        high = "<=" if interval["close"] == "]" else "<"
        return f" {ends[0]} {low} {variable} {high} {ends[1]}"

    text = _AND.sub("and", _LAYOUT.sub("", text).replace("=<", "<="))
    return _INTERVAL.sub(inequality, _BETWEEN.sub(rf": \1 < {variable} < \2", text))


def read_range(text: str, name: str) -> Range:
    """Return the range of `name` that an author wrote, or raise NotationError."""
    ends: dict[bool, End] = {}
    for clause in re.split(r"\band\b|;|,\s(?![^(]*\))", with_inequalities(text, [name])):
        for is_high, end in _bounds(clause, name):
            if ends.setdefault(is_high, end) is not end:
                raise NotationError(USAGE.format(name))
    return Range(ends.get(False), ends.get(True))


def _bounds(clause: str, name: str) -> Iterator[tuple[bool, End]]:
    """Yield (whether it is the upper end, the end) for each bound in a chain of inequalities."""
    pieces = _RELATION.split(clause)
    if len(pieces) == 1:
        raise NotationError(USAGE.format(name))
    for (left, right), typed in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
        relation = tokenize(typed)[0].text
        is_on_the_left = not left.strip() or _is_among(left, [name])
        if is_on_the_left == _is_among(right, [name]) or not right.strip():
            raise NotationError(USAGE.format(name))
        value = re.split("=|≈", right if is_on_the_left else left)[-1].strip()
        end = End("") if _ENDLESS.fullmatch(value) else End(value, relation in "≤≥")
        yield (relation in "<≤") == is_on_the_left, end


def _two_ends(inside: str) -> list[str]:
    """Return the texts of the two ends inside an interval's brackets, or [] if there are not two.

    Where ";" or ", " separates them, any other comma is a decimal comma.
    """
    for separator in (";", r",\s", ","):
        ends = re.split(rf"{separator}(?![^(]*\))", inside)
        if len(ends) == 2:
            return ends
    return []


def _is_among(text: str, names: Collection[str]) -> bool:
    """Say whether the text spells one of the names."""
    try:
        return spelling(text.strip()) in map(spelling, names)
    except NotationError:
        return False
