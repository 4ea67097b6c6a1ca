"""What most commands share: the pack, the store, and their common options."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from tutor.cli.screen import complain, has_styles
from tutor.course.files import BUILT_IN
from tutor.errors import TutorError
from tutor.maths.numbers import count
from tutor.packs.pack import Pack, open_pack
from tutor.study import home
from tutor.study.store import Store

T = TypeVar("T")


def pack_folder(ctx: typer.Context) -> Path:
    chosen = ctx.find_root().params.get("pack")
    return Path(chosen).expanduser() if chosen else BUILT_IN


def pack_of(ctx: typer.Context) -> Pack:
    return open_pack(pack_folder(ctx), home.cache_folder(), deriving)


def store_of(pack: Pack) -> Store:
    return home.open_store(pack, complain)


def mention_problems(pack: Pack) -> None:
    if broken := {problem.file for problem in pack.problems}:
        complain(f"Left out {count(len(broken), 'file')} with problems. `tutor verify` lists them.")


def deriving(files: list[str]) -> Iterator[str]:
    complain(f"Deriving the answers in {count(len(files), 'file')} with SymPy, for the cache…")
    return tracked(files, "Deriving")


def tracked(items: Sequence[T], doing: str, shown: bool = True) -> Generator[T, None, None]:
    """`items`, with a progress bar for anyone watching. Until closed, the bar holds the output."""
    if shown and has_styles(errors=True):
        from rich.console import Console  # which most commands do without
        from rich.progress import track

        yield from track(items, doing, console=Console(stderr=True), transient=True)
    else:
        yield from items


def _ids(ctx: typer.Context, incomplete: str) -> list[str]:
    try:
        entries = open_pack(pack_folder(ctx), home.cache_folder()).exercises
    except TutorError:
        return []
    # Typer keeps only what begins exactly as typed, and ids ignore case.
    fitting = (entry.id for entry in entries if entry.id.lower().startswith(incomplete.lower()))
    return [incomplete + exercise[len(incomplete) :] for exercise in fitting]


Id = Annotated[str, typer.Argument(metavar="ID", help="An id such as 4.1.", autocompletion=_ids)]
OptionalId = Annotated[
    str | None, typer.Argument(metavar="[ID]", help="Only this exercise.", autocompletion=_ids)
]
Ids = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ID]...", help="Only these exercises.", autocompletion=_ids),
]
Level = Annotated[int | None, typer.Option(metavar="N", help="Only this level.")]
Worked = Annotated[bool, typer.Option("--worked", help="Only the worked examples.")]
Topic = Annotated[str, typer.Option(metavar="NAME", help="Only this topic.", show_default=False)]
VariantNumber = Annotated[
    int,
    typer.Option("--variant", metavar="N", min=0, help="New numbers; 0 is the course's own."),
]
PythonPath = Annotated[
    str | None, typer.Option("--python", metavar="PATH", help="Run your code in this Python.")
]
Title = Annotated[
    str, typer.Option(metavar="TEXT", help="The title of the sheets.", show_default=False)
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
