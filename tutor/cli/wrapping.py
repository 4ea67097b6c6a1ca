"""Where lines break: at spaces, but not inside a short formula."""

import re
import unicodedata
from collections.abc import Iterator

LONGEST_KEPT_WHOLE = 32

# The spaces at which a line would rather not break. A long formula keeps only the last kind.
_IN_A_VECTOR = r"(?<=\d), (?=[^[\]]{1,30}\])"
_IN_A_FORMULA = rf"(?<=\S) [=≈<>≤≥+−⊙] (?=\S)|{_IN_A_VECTOR}"
_IN_A_TERM = rf"(?<=\S) [=≈<>≤≥] (?=\S{{1,12}}(?!\S))|(?<=1) − |{_IN_A_VECTOR}"  # η = 0.1; 1 − ρ


def cells(text: str) -> int:
    """Its width on a terminal, where the hat of m̂ takes no cell and a Chinese character two."""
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
        unglued = paragraph[formula.start() : formula.end()]
        for word in re.finditer(r"\S+", _glued(_IN_A_TERM, unglued)):
            at = formula.start() + word.start()
            if cells(word[0]) <= room:
                yield at, word[0]
            else:
                yield from enumerate(word[0], at)


def _glued(spaces: str, text: str) -> str:
    return re.sub(spaces, lambda match: match[0].replace(" ", "_"), text)
