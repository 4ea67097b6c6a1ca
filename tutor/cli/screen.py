"""Printing to the terminal: wrapped and styled text, tables and JSON.

A style is given beside its text, so no text is ever read as markup. Wherever a function takes
`errors`, True means standard error in place of standard output.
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

NARROWEST, READING_WIDTH = 20, 96  # the limits on the width of wrapped text
UNWRAPPED = 10_000  # the width of text in a pipe
LONGEST_KEPT_WHOLE = 32  # a longer formula may be broken over two lines
JSON_FRAGMENTS_PER_WRITE = 4_000
NO_NUMBER = "–"  # stands in a table in place of a number

# Spaces at which a line should not break. In a long formula, only those of _IN_A_TERM are kept.
_IN_A_VECTOR = r"(?<=\d), (?=[^[\]]{1,30}\])"
_IN_A_FORMULA = rf"(?<=\S) [=≈<>≤≥+−⊙] (?=\S)|{_IN_A_VECTOR}"
_IN_A_TERM = rf"(?<=\S) [=≈<>≤≥] (?=\S{{1,12}}(?!\S))|(?<=1) − |{_IN_A_VECTOR}"  # η = 0.1; 1 − ρ


# Text, or text and its style: any of bold, dim and underline, and a colour's name or number.
StyledText = str | tuple[str, str]
TableCell = str | int | float

_EMPHASES = ("bold", "dim", "underline")
_CONTROLS = [*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_AS_SPACES = dict.fromkeys(_CONTROLS + _DIRECTION_MARKS, " ")


def say(*pieces: StyledText, lead: StyledText = "", errors: bool = False) -> None:
    """Print the pieces as text wrapped to the screen, with `lead` before the first line.

    Later lines are indented to the end of `lead`. With `errors`, print to standard error. For
    example: `say(("Correct", "bold green"), ": 0.4", lead="✓ ")`.
    """
    indent = display_width(unstyled([lead]))
    text = unstyled(pieces).translate(_AS_SPACES)
    for span in _line_ranges(text, max(wrap_width(errors) - indent, 8)):
        print_line([lead, *_slice_pieces(pieces, span)], errors)
        lead = " " * indent


def print_line(pieces: Sequence[StyledText], errors: bool = False) -> None:
    """Print the pieces on one line, unwrapped; with `errors`, to standard error.

    Control characters become spaces, so that no text can send the terminal a command.
    """
    line, length = "", len(unstyled(pieces).rstrip())
    for words, style in _slice_pieces(pieces, range(length)):
        line += _apply_style(words.translate(_AS_SPACES), style, errors)
    typer.echo(line, err=errors, color=True)


def complain(message: str) -> None:
    """Print a message, wrapped, to standard error."""
    say(message, errors=True)


def print_verbatim(document: str) -> None:
    """Print text unwrapped and with no newline added.

    Newlines are kept. Tabs, other control characters and direction marks become spaces.
    """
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


def print_table(
    header: list[str], rows: Sequence[Sequence[TableCell]], most_digits: int = 6
) -> None:
    """Print aligned columns under a header: words to the left, and numbers to the right.

    Floats get as many significant digits, up to `most_digits`, as the screen has room for.
    """
    for digits in (count for count in (6, 4, 3, 2) if count <= most_digits):
        written = [header, *([_format_cell(cell, digits) for cell in row] for row in rows)]
        widths = [max(len(row[n]) for row in written if n < len(row)) for n in range(len(header))]
        gap = " " * (2 if digits > 3 else 1)
        if sum(widths) + len(gap) * len(widths) <= terminal_width():
            break
    sides = ["<" if isinstance(cell, str) and cell != NO_NUMBER else ">" for cell in rows[0]]
    layout = "".join(f"{gap}{{:{side}{size}}}" for side, size in zip(sides, widths, strict=True))
    heading, *lines = (layout.format(*row, *[""] * len(header)).rstrip() for row in written)
    print_line([(heading, "dim")])
    print_verbatim("\n".join(lines) + "\n")


def _format_cell(cell: TableCell, digits: int) -> str:
    """Return the cell as text, with a float rounded to `digits` significant digits."""
    return f"{cell:.{digits}g}" if isinstance(cell, float) else str(cell)


def _is_terminal(errors: bool = False) -> bool:
    """Say whether standard output (or error, if `errors`) is a terminal, or FORCE_COLOR is set."""
    stream = sys.stderr if errors else sys.stdout
    return bool(os.environ.get("FORCE_COLOR")) or (stream is not None and stream.isatty())


def has_styles(errors: bool = False) -> bool:
    """Say whether standard output (or error, with `errors`) can show bold and other styles."""
    return _is_terminal(errors) and os.environ.get("TERM") not in ("dumb", "unknown")


def has_colour(errors: bool = False) -> bool:
    """Say whether standard output (or error) can show styles, and NO_COLOR is not set."""
    return has_styles(errors) and not os.environ.get("NO_COLOR")


def terminal_width() -> int:
    """Return the number of columns that the terminal has, or 80 if that is unknown."""
    return shutil.get_terminal_size().columns


def wrap_width(errors: bool = False) -> int:
    """Return the column at which to wrap text: the terminal's width, kept between 20 and 96.

    For a pipe it is UNWRAPPED, unless COLUMNS is set.
    """
    has_edge = _is_terminal(errors) or "COLUMNS" in os.environ
    return min(max(terminal_width(), NARROWEST), READING_WIDTH) if has_edge else UNWRAPPED


def is_interactive() -> bool:
    """Say whether standard input and standard output are both terminals."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def finish(status: int) -> NoReturn:
    """End the command with this exit status."""
    raise typer.Exit(status)


def unstyled(pieces: Iterable[StyledText]) -> str:
    """Return the text of the pieces joined together, without their styles."""
    return "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces)


def _slice_pieces(pieces: Iterable[StyledText], span: range) -> Iterator[tuple[str, str]]:
    """Yield (text, style) for the part of each piece that lies in `span` of their joined text."""
    start = 0
    for piece in pieces:
        words, style = (piece, "") if isinstance(piece, str) else piece
        if inside := words[max(span.start - start, 0) : max(span.stop - start, 0)]:
            yield inside, style
        start += len(words)


def _apply_style(words: str, style: str, errors: bool) -> str:
    """Return `words` in the escape codes for as much of `style` as the output can show."""
    options: dict[str, Any] = {}
    for word in style.split() if has_styles(errors) else ():
        if word in _EMPHASES:
            options[word] = True
        elif has_colour(errors):
            options["fg"] = int(word) if word.isdigit() else word
    return typer.style(words, **options) if options else words


def display_width(text: str) -> int:
    """Return how many terminal cells the text takes: none for the hat of m̂, and two for 漢."""
    marks = sum(unicodedata.combining(each) > 0 for each in text)
    wide = sum(unicodedata.east_asian_width(each) in ("W", "F") for each in text)
    return len(text) - marks + wide


def _line_ranges(text: str, room: int) -> Iterator[range]:
    """Wrap `text` to `room` cells, and yield the range of indices of each line's characters."""
    start = 0
    for paragraph in text.split("\n"):
        for first, end in _wrap_paragraph(paragraph.rstrip(), room):
            yield range(start + first, start + end)
        start += len(paragraph) + 1


def _wrap_paragraph(paragraph: str, room: int) -> Iterator[tuple[int, int]]:
    """Wrap a paragraph to `room` cells, and yield the (start, end) indices of each line."""
    if display_width(paragraph) <= room:
        yield 0, len(paragraph)
        return
    first = end = used = 0
    for at, word in _unbreakable_words(paragraph, room):
        used += at - end + display_width(word)
        if used > room and end > first:
            yield first, end
            first, used = at, display_width(word)
        end = at + len(word)
    yield first, end


def _unbreakable_words(paragraph: str, room: int) -> Iterator[tuple[int, str]]:
    """Yield (index, text) for each stretch of the paragraph that must stay on one line.

    A stretch is a word or a short formula, whose spaces come as underscores. A word that is wider
    than `room` is yielded a character at a time.
    """
    for formula in re.finditer(r"\S+", _glue(_IN_A_FORMULA, paragraph)):
        if display_width(formula[0]) <= min(room, LONGEST_KEPT_WHOLE):
            yield formula.start(), formula[0]
            continue
        unglued = paragraph[formula.start() : formula.end()]
        for word in re.finditer(r"\S+", _glue(_IN_A_TERM, unglued)):
            at = formula.start() + word.start()
            if display_width(word[0]) <= room:
                yield at, word[0]
            else:
                yield from enumerate(word[0], at)


def _glue(spaces: str, text: str) -> str:
    """Return `text` with an underscore for each space in a match of the pattern `spaces`."""
    return re.sub(spaces, lambda match: match[0].replace(" ", "_"), text)
