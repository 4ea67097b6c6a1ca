"""Derived formulas as they are stored: plain text, under the text of what was asked.

A pack, opened: its catalogue, and any of its exercises with its references.

From a folder to a pack. While none of its files has been touched, none is even read.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from tutor.course import files
from tutor.course.namespace import Namespace
from tutor.course.schema import Card, Declarations, Exercise, Lesson, Unit
from tutor.course.variant import Instance, Variant
from tutor.errors import BrokenFile, ContentError, Problem, TutorError, Unbound, suggestion
from tutor.maths.printer import plain
from tutor.maths.tree import Name, Node
from tutor.packs import cache
from tutor.packs.cache import Compiled, Entry


@lru_cache(maxsize=1024)
def key(formula: Node, keep: tuple[Name, ...]) -> str:
    return "; ".join(map(plain, (formula, *keep)))


class References:
    def __init__(self, namespace: Namespace, formulas: dict[str, str]) -> None:
        self.namespace = namespace
        self.formulas = formulas

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        text = self.formulas.get(key(formula, keep))
        if text is None:
            raise Unbound(f"I cannot work out {plain(formula)[:60]} here. Give its value.")
        return self.namespace.parse(text)


if TYPE_CHECKING:
    from tutor.course.drawing import Drawer

LAST_VARIANT = 10**18 - 1
KEPT_OPEN = 128  # exercises


class Pack:
    def __init__(self, folder: Path, compiled: Compiled) -> None:
        self.folder, self.compiled = folder, compiled
        self.library, self.authored_cards = compiled.library, compiled.cards
        self.is_built_in = folder.resolve() == files.BUILT_IN.resolve()
        self.name = self.library.manifest.name
        self.title = self.library.manifest.title or self.name
        self.problems = compiled.unread + compiled.problems
        self._kept_open = lru_cache(maxsize=KEPT_OPEN)(self._open_exercise)
        self._drawer = lru_cache(maxsize=1)(self._new_drawer)
        self._exercises: dict[str, Entry] = {}
        self.lessons: dict[str, Entry] = {}
        for entry in compiled.entries.values():
            index = self.lessons if files.role(entry.file) == "lessons" else self._exercises
            first = index.setdefault(entry.id.casefold(), entry)
            self.problems += entry.problems
            if first is not entry:
                self.problems.append(_repeated(entry, first, self.sources[entry.file]))

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets it without all that has been parsed."""
        return Pack, (self.folder, self.compiled)

    @cached_property
    def sources(self) -> dict[str, bytes]:
        return files.read_folder(self.folder)[0]

    @cached_property
    def exercises(self) -> list[Entry]:
        """Those that can be used, in teaching order."""
        return sorted(
            (entry for entry in self._exercises.values() if not entry.problems), key=_order
        )

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Those whose exercise can be used, each with that exercise's id as it spells it."""
        ids = {entry.id.casefold(): entry.id for entry in self.exercises}
        return {
            name: replace(card, exercise=ids[card.exercise.casefold()])
            for name, card in self.authored_cards.items()
            if card.exercise.casefold() in ids
        }

    @cached_property
    def units(self) -> list[Unit]:
        """Those whose lesson can be used."""
        lessons = {name for name, entry in self.lessons.items() if not entry.problems}
        return [unit for unit in self.library.manifest.units if unit.lesson.casefold() in lessons]

    def title_of(self, unit: Unit) -> str:
        return self.lessons[unit.lesson.casefold()].title

    def exercises_of(self, unit: Unit) -> list[Entry]:
        return [entry for each in unit.exercises if (entry := self.usable(each))]

    def usable(self, exercise: str) -> Entry | None:
        entry = self._exercises.get(exercise.casefold())
        return entry if entry and not entry.problems else None

    def test_question(self, question: str) -> tuple[str, str] | None:
        """The exercise and the part that a unit's test names, if they can be asked."""
        exercise, _, part = question.rpartition(" ")
        entry = self.usable(exercise)
        is_askable = entry and part in entry.typed_parts and part in entry.marked_parts
        return (exercise, part) if is_askable else None

    def drill_command(self, exercise: str) -> str:
        option = " --fresh" if self.entry(exercise).varies else ""
        return f"tutor practice {exercise}{option}"

    def groups(self) -> dict[str, list[Entry]]:
        grouped: dict[str, list[Entry]] = {}
        for entry in self.exercises:
            grouped.setdefault(self.group_of(entry), []).append(entry)
        return grouped

    def group_of(self, entry: Entry) -> str:
        """The heading of its level."""
        if entry.level is None:
            return "Worked examples" if entry.worked else "Exercises"
        name = self.library.manifest.levels.get(str(entry.level))
        return f"Level {entry.level}: {name}" if name else f"Level {entry.level}"

    def entry(self, exercise: str) -> Entry:
        entry = self._exercises.get(str(exercise).strip().casefold())
        if entry is None:
            hint = suggestion(str(exercise), (entry.id for entry in self.exercises))
            raise TutorError(
                f'There is no exercise "{exercise}".{hint} `tutor list` shows them all.'
            )
        return entry

    def variant(self, exercise: str, number: int = 0) -> Variant:
        entry = self.entry(exercise)
        if not isinstance(number, int) or number < 0:
            raise TutorError("A variant's number must be a whole number, from 0 up.")
        if number > LAST_VARIANT:
            raise TutorError("That is past the limit of 18 digits for a variant's number.")
        try:
            if number:
                return self._drawer(entry.id).variant(number)
            return Variant(*self._kept_open(entry.id))
        except ContentError as error:
            raise TutorError(f"{entry.file}: {error}") from None

    def _open_exercise(self, exercise: str) -> tuple[Namespace, References]:
        return self._opened(self.entry(exercise), Exercise)

    def _new_drawer(self, exercise: str) -> "Drawer":
        from tutor.course.drawing import Drawer  # which the course's own numbers do without

        return Drawer(Variant(*self._kept_open(exercise)))

    def open_lesson(self, entry: Entry) -> Instance:
        return Instance(*self._opened(entry, Lesson))

    def _opened(self, entry: Entry, kind: type[Declarations]) -> tuple[Namespace, References]:
        if entry.problems:
            raise BrokenFile(entry.problems)
        namespace = Namespace(msgspec.msgpack.decode(entry.declarations, type=kind), self.library)
        formulas = msgspec.msgpack.decode(entry.formulas, type=dict[str, str])
        return namespace, References(namespace, formulas)

    def select(
        self,
        ids: Iterable[str] = (),
        level: int | None = None,
        worked: bool = False,
        topic: str = "",
    ) -> list[Entry]:
        named = {entry.id: entry for entry in map(self.entry, ids)}
        chosen = list(named.values()) or self.exercises
        if level is not None:
            self._check_level(level)
            chosen = [entry for entry in chosen if entry.level == level]
        if worked:
            chosen = [entry for entry in chosen if entry.worked]
        if topic:
            topic = self.topic(topic)
            chosen = [entry for entry in chosen if topic in entry.topics]
        if not chosen:
            raise TutorError("No exercise fits all of that. `tutor list` shows what there is.")
        return chosen

    def _check_level(self, level: int) -> None:
        levels = sorted({entry.level for entry in self.exercises if entry.level is not None})
        if level not in levels:
            listed = ", ".join(map(str, levels)) or "not used in this pack"
            raise TutorError(f"There is no level {level}. The levels are {listed}.")

    def topic(self, word: str) -> str:
        topics = {topic.casefold(): topic for entry in self.exercises for topic in entry.topics}
        lesson = self.lesson(word)
        if found := topics.get(lesson.id.casefold() if lesson else word.casefold()):
            return found
        listed = ", ".join(topics.values()) or "not used in this pack"
        raise TutorError(
            f'There is no topic "{word}".{suggestion(word, topics)} The topics are {listed}.'
        )

    def lesson(self, word: str) -> Entry | None:
        word = word.casefold()
        called = (e for e in self.lessons.values() if word in map(str.casefold, e.topics))
        return self.lessons.get(word) or next(called, None)


def _repeated(entry: Entry, first: Entry, source: bytes) -> Problem:
    lines = (n for n, line in enumerate(source.splitlines(), 1) if line.startswith(b"id:"))
    message = f'The id "{entry.id}" is repeated: {first.file} has it too. Change one.'
    return Problem(entry.file, next(lines, 1), message)


def _order(entry: Entry) -> tuple[bool, int, list[tuple[int, str]]]:
    """By level, and then by id with its numbers as numbers: 2.9 comes before 2.10."""
    pieces = [
        (len(piece) if piece.isdigit() else 0, piece) for piece in re.split(r"(\d+)", entry.id)
    ]
    return entry.level is None, entry.level or 0, pieces


_last_opened: dict[Path, Pack] = {}  # for a program that calls the tutor again and again


def open_pack(
    folder: Path,
    cache_folder: Path,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    retry_broken: bool = False,
) -> Pack:
    path = cache_folder / f"{cache.digest(os.fsencode(folder.resolve()))}.msgpack"
    stamp = cache.stamp_of(folder)
    last = _last_opened.get(path)
    if last and last.folder == folder and last.compiled.is_current(stamp, retry_broken):
        return last
    compiled = cache.read(path)
    if not compiled or not compiled.is_current(stamp, retry_broken):
        from tutor.packs.compiling import built  # PyYAML, which a warm cache does without

        compiled = built(folder, path, stamp, progress, retry_broken)
    pack = Pack(folder, compiled)
    _last_opened.clear()
    _last_opened[path] = pack
    return pack
