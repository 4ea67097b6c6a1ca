"""Where lines break: at spaces, but not inside a short formula.

The one way out to the terminal. A style is given beside its text, so no text is markup.

Plain columns of numbers, with as many digits as the screen has room for.
"""

import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn

import msgspec
import typer
from msgspec import Struct

LONGEST_KEPT_WHOLE = 32
JSON_FRAGMENTS_PER_WRITE = 4_000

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


NARROWEST, READING_WIDTH = 20, 96
UNWRAPPED = 10_000

# Text, or text and its style: any of bold, dim and underline, and a colour's name or number.
StyledText = str | tuple[str, str]

_EMPHASES = ("bold", "dim", "underline")
_CONTROLS = [*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_AS_SPACES = dict.fromkeys(_CONTROLS + _DIRECTION_MARKS, " ")


def _is_terminal(errors: bool = False) -> bool:
    stream = sys.stderr if errors else sys.stdout
    return bool(os.environ.get("FORCE_COLOR")) or (stream is not None and stream.isatty())


def has_styles(errors: bool = False) -> bool:
    return _is_terminal(errors) and os.environ.get("TERM") not in ("dumb", "unknown")


def has_colour(errors: bool = False) -> bool:
    return has_styles(errors) and not os.environ.get("NO_COLOR")


def columns() -> int:
    return shutil.get_terminal_size().columns


def width(errors: bool = False) -> int:
    """Of running text. A pipe has no edge to wrap at, unless COLUMNS gives it one."""
    has_edge = _is_terminal(errors) or "COLUMNS" in os.environ
    return min(max(columns(), NARROWEST), READING_WIDTH) if has_edge else UNWRAPPED


def unstyled(pieces: Iterable[StyledText]) -> str:
    return "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces)


def say(*pieces: StyledText, lead: StyledText = "", errors: bool = False) -> None:
    """Prints wrapped text. Lines after the first hang under the end of `lead`."""
    indent = cells(unstyled([lead]))
    text = unstyled(pieces).translate(_AS_SPACES)
    for place in line_places(text, max(width(errors) - indent, 8)):
        print_line([lead, *_cut(pieces, place)], errors)
        lead = " " * indent


def print_line(pieces: Sequence[StyledText], errors: bool = False) -> None:
    """Control characters become spaces, so that no text can send the terminal a command."""
    line, length = "", len(unstyled(pieces).rstrip())
    for words, style in _cut(pieces, range(length)):
        line += _styled(words.translate(_AS_SPACES), style, errors)
    typer.echo(line, err=errors, color=True)


def _cut(pieces: Iterable[StyledText], place: range) -> Iterator[tuple[str, str]]:
    """As much of each piece as lies at that place in all their text."""
    start = 0
    for piece in pieces:
        words, style = (piece, "") if isinstance(piece, str) else piece
        if inside := words[max(place.start - start, 0) : max(place.stop - start, 0)]:
            yield inside, style
        start += len(words)


def _styled(words: str, style: str, errors: bool) -> str:
    options: dict[str, Any] = {}
    for word in style.split() if has_styles(errors) else ():
        if word in _EMPHASES:
            options[word] = True
        elif has_colour(errors):
            options["fg"] = int(word) if word.isdigit() else word
    return typer.style(words, **options) if options else words


def complain(message: str) -> None:
    say(message, errors=True)


def verbatim(document: str) -> None:
    """Prints a file's worth of text that must not be wrapped."""
    typer.echo(document.translate(_AS_SPACES), nl=False)


class StreamedJson(Struct, frozen=True):
    """A JSON object whose last field is a list too long to hold in memory.

    `StreamedJson({"a": 1}, "b", range(2))` prints as `{"a":1,"b":[0,1]}`.
    """

    fields: object  # a struct or a mapping, with at least one field
    list_name: str
    items: Iterable[object]  # any of which may be a StreamedJson too


def print_json(result: object) -> None:
    """Print `result` as one line of JSON. A StreamedJson is written while its items are made."""
    fragments = _json_fragments(result, msgspec.json.Encoder(enc_hook=_as_built_in))
    while encoded := b"".join(islice(fragments, JSON_FRAGMENTS_PER_WRITE)):
        # JSON escapes the ASCII controls itself, but a terminal may obey the others too.
        escaped = re.sub(rb"\xc2([\x80-\x9f])", lambda match: b"\\u00%x" % ord(match[1]), encoded)
        typer.echo(escaped, nl=False)
    typer.echo(b"")


def _json_fragments(value: object, encoder: msgspec.json.Encoder) -> Iterator[bytes]:
    """Yield the JSON of `value` in fragments: one, unless it is a StreamedJson."""
    if not isinstance(value, StreamedJson):
        yield encoder.encode(value)
        return
    yield encoder.encode(value.fields).removesuffix(b"}")
    yield f',"{value.list_name}":['.encode()
    for index, item in enumerate(value.items):
        if index:
            yield b","
        yield from _json_fragments(item, encoder)
    yield b"]}"


def _as_built_in(value: Iterable[object]) -> object:
    """Convert a result's own kind of text, mapping or sequence to a plain str, dict or list."""
    if isinstance(value, str):
        return str(value)
    return dict(value) if isinstance(value, Mapping) else list(value)


def is_interactive() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def finish(status: int) -> NoReturn:
    raise typer.Exit(status)


Cell = str | int | float

NOTHING = "–"  # in place of a number


def print_table(header: list[str], rows: Sequence[Sequence[Cell]], most_digits: int = 6) -> None:
    """Words are set to the left, and numbers to the right."""
    for digits in (count for count in (6, 4, 3, 2) if count <= most_digits):
        written = [header, *([_written(cell, digits) for cell in row] for row in rows)]
        widths = [max(len(row[n]) for row in written if n < len(row)) for n in range(len(header))]
        gap = " " * (2 if digits > 3 else 1)
        if sum(widths) + len(gap) * len(widths) <= columns():
            break
    sides = ["<" if isinstance(cell, str) and cell != NOTHING else ">" for cell in rows[0]]
    layout = "".join(f"{gap}{{:{side}{size}}}" for side, size in zip(sides, widths, strict=True))
    heading, *lines = (layout.format(*row, *[""] * len(header)).rstrip() for row in written)
    print_line([(heading, "dim")])
    verbatim("\n".join(lines) + "\n")


def _written(cell: Cell, digits: int) -> str:
    return f"{cell:.{digits}g}" if isinstance(cell, float) else str(cell)
