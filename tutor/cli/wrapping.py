"""Where lines break: at spaces, but not inside a short equation or a vector."""

import re
import unicodedata
from collections.abc import Iterator

_HOLDS_TOGETHER = r"(?<=\S) [=≈<>≤≥] (?=\S{1,12}(?!\S))|(?<=1) − |(?<=\d), (?=[^[\]]{1,30}\])"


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
    glued = re.sub(_HOLDS_TOGETHER, lambda match: match[0].replace(" ", "_"), paragraph)
    for match in re.finditer(r"\S+", glued):
        if cells(match[0]) <= room:
            yield match.start(), match[0]
        else:
            yield from enumerate(match[0], match.start())
