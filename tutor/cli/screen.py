"""The one way out to the terminal. All text goes through `Text`, so none of it is markup."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NoReturn

import msgspec
import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

NARROWEST, READING_WIDTH = 20, 96
UNWRAPPED = 10_000

Piece = str | tuple[str, str]  # text, or text and its style

# Rich breaks lines at a no-break space too, so "η = 0.1" is glued with a private character.
_GLUE = "\ue000"
_HOLDS_TOGETHER = re.compile(
    r"(?<=\S) [=≈<>≤≥] (?=\S{1,12}(?!\S))|(?<=1) − |(?<=\d), (?=[^[\]]{1,30}\])"
)
_CONTROLS = [*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_AS_SPACES = dict.fromkeys(_CONTROLS + _DIRECTION_MARKS, " ")


@cache
def console(errors: bool = False) -> "Console":
    from rich.console import Console  # which --json does without

    return Console(stderr=errors, markup=False, highlight=False, emoji=False)


def text(*pieces: Piece) -> "Text":
    """Control characters become spaces, so that no text can send the terminal a command."""
    from rich.text import Text

    styled = (piece if isinstance(piece, tuple) else (piece, "") for piece in pieces)
    return Text.assemble(*((words.translate(_AS_SPACES), style) for words, style in styled))


def width(errors: bool = False) -> int:
    """A pipe has no edge to wrap at, unless COLUMNS gives it one."""
    has_edge = console(errors).is_terminal or "COLUMNS" in os.environ
    return min(max(console(errors).width, NARROWEST), READING_WIDTH) if has_edge else UNWRAPPED


def say(*pieces: Piece, lead: Piece = "", errors: bool = False) -> None:
    """Prints wrapped text. Lines after the first hang under the end of `lead`."""
    out, first = console(errors), text(lead)
    whole = text(*pieces)
    whole.plain = _HOLDS_TOGETHER.sub(lambda match: match[0].replace(" ", _GLUE), whole.plain)
    for number, line in enumerate(whole.wrap(out, max(width(errors) - len(first), 8))):
        line.plain = line.plain.replace(_GLUE, " ")
        indent = text(" " * len(first)) if number else first
        line = indent + line
        line.rstrip()
        out.print(line, soft_wrap=True)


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
