"""The one way out to the terminal. A style is given beside its text, so no text is markup."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn

import msgspec
import typer

from tutor.cli.wrapping import cells, line_places

NARROWEST, READING_WIDTH = 20, 96
UNWRAPPED = 10_000

# Text, or text and its style: any of bold, dim and underline, and a colour's name or number.
Piece = str | tuple[str, str]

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


def unstyled(pieces: Iterable[Piece]) -> str:
    return "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces)


def say(*pieces: Piece, lead: Piece = "", errors: bool = False) -> None:
    """Prints wrapped text. Lines after the first hang under the end of `lead`."""
    indent = cells(unstyled([lead]))
    text = unstyled(pieces).translate(_AS_SPACES)
    for place in line_places(text, max(width(errors) - indent, 8)):
        print_line([lead, *_cut(pieces, place)], errors)
        lead = " " * indent


def print_line(pieces: Sequence[Piece], errors: bool = False) -> None:
    """Control characters become spaces, so that no text can send the terminal a command."""
    line, length = "", len(unstyled(pieces).rstrip())
    for words, style in _cut(pieces, range(length)):
        line += _styled(words.translate(_AS_SPACES), style, errors)
    typer.echo(line, err=errors, color=True)


def _cut(pieces: Iterable[Piece], place: range) -> Iterator[tuple[str, str]]:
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


def print_json(result: object) -> None:
    typer.echo(as_json(result).encode())


def stream_json(result: object, key: str, items: Iterator[object]) -> None:
    """`result` with one more field, a list that is never all in memory."""
    typer.echo(f'{as_json(result).removesuffix("}")},"{key}":['.encode(), nl=False)
    comma = ""
    while batch := list(islice(items, 2_000)):
        typer.echo((comma + as_json(batch)[1:-1]).encode(), nl=False)
        comma = ","
    typer.echo(b"]}")


def as_json(result: object) -> str:
    encoded = msgspec.json.encode(result, enc_hook=_built_in)
    # JSON escapes the ASCII controls itself, but a terminal may obey the others too.
    return re.sub(rb"\xc2([\x80-\x9f])", lambda c: b"\\u00%x" % ord(c[1]), encoded).decode()


def _built_in(value: Iterable[object]) -> object:
    """Results hold read-only kinds of text, mapping and sequence."""
    if isinstance(value, str):
        return str(value)
    return dict(value) if isinstance(value, Mapping) else list(value)


def is_interactive() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def finish(status: int) -> NoReturn:
    raise typer.Exit(status)
