"""The teacher's commands."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from tutor.authoring import new, verify, worksheet
from tutor.course.errors import BrokenFile, Problem
from tutor.packs.cache import Entry
from tutor.packs.opening import open_pack
from tutor.packs.pack import Pack
from tutor.study import home
from tutor.teaching.markdown import Draw


class Verified(Struct, frozen=True):
    exercises: int
    variants: int
    problems: tuple[Problem, ...]


class Written(Struct, frozen=True):
    files: tuple[str, ...]


class Worksheet(Struct, frozen=True):
    variant: int
    markdown: str


def verify_pack(
    folder: Path,
    variants: int,
    deriving: Callable[[list[str]], Iterable[str]] = iter,
    verifying: Callable[[list[Entry]], Iterable[Entry]] = iter,
) -> Verified:
    try:
        pack = open_pack(folder, home.cache_folder(), deriving, retry_broken=True)
        problems, exercises = verify.verify(pack, variants, verifying), len(pack.exercises)
    except BrokenFile as broken:
        problems, exercises = broken.problems, 0
    placed = (Problem(str(folder / each.file), each.line, each.message) for each in problems)
    return Verified(exercises, variants, tuple(placed))


def new_pack(folder: Path) -> Written:
    return Written(tuple(map(str, new.new_pack(folder))))


def make_worksheet(
    pack: Pack,
    entries: list[Entry],
    variant: int,
    content: worksheet.Content,
    draw: Draw,
    title: str,
) -> Worksheet:
    chosen = [pack.variant(entry.id, variant) for entry in entries]
    return Worksheet(variant, worksheet.worksheet(pack, chosen, content, draw, title))
