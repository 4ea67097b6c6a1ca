"""Where lines break: at spaces, but not inside a short formula."""

import re
import unicodedata
from collections.abc import Iterator

LONGEST_KEPT_WHOLE = 32

# The spaces at which a line would rather not break: within a formula, or at least within these.
_IN_A_FORMULA = r"(?<=\S) [=≈<>≤≥+−⊙] (?=\S)|(?<=\d), (?=[^[\]]{1,30}\])"
_IN_AN_EQUATION = r"(?<=\S) [=≈<>≤≥] (?=\S{1,12}(?!\S))|(?<=1) − |(?<=\d), (?=[^[\]]{1,30}\])"


def cells(text: str) -> int:
    """How many of a terminal's it fills: none for a hat, and two for a Chinese character."""
    marks = sum(unicodedata.combining(each) > 0 for each in text)
    wide = sum(unicodedata.east_asian_width(each) in ("W", "F") for each in text)
    return len(text) - marks + wide


def line_places(text: str, room: int) -> Iterator[range]:
    """The places in `text` of each line's characters."""
    start = 0
    for paragraph in text.split("\n"):
        for first, end in _lines(paragraph.rstrip(), room):
            yield range(start + first, start + end)
        start += len(paragraph) + 1


def _lines(paragraph: str, room: int) -> Iterator[tuple[int, int]]:
    if cells(paragraph) <= room:
        yield 0, len(paragraph)
        return
    first = end = used = 0
    for at, word in _words(paragraph, room):
        used += at - end + cells(word)
        if used > room and end > first:
            yield first, end
            first, used = at, cells(word)
        end = at + len(word)
    yield first, end


def _words(paragraph: str, room: int) -> Iterator[tuple[int, str]]:
    """Each after its place. One that is too long for any line comes a character at a time."""
    for formula in re.finditer(r"\S+", _glued(_IN_A_FORMULA, paragraph)):
        if cells(formula[0]) <= min(room, LONGEST_KEPT_WHOLE):
            yield formula.start(), formula[0]
            continue
        for word in re.finditer(r"\S+", _glued(_IN_AN_EQUATION, paragraph[slice(*formula.span())])):
            at = formula.start() + word.start()
            if cells(word[0]) <= room:
                yield at, word[0]
            else:
                yield from enumerate(word[0], at)


def _glued(spaces: str, text: str) -> str:
    return re.sub(spaces, lambda match: match[0].replace(" ", "_"), text)
