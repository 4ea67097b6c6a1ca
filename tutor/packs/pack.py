"""Opening a pack, and finding its exercises, lessons, units and cards.

A pack is opened from the cache. While none of its files has been touched, none is even read.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tutor.course import files
from tutor.course.drawing import Drawer
from tutor.course.namespace import Namespace
from tutor.course.schema import Card, Declarations, Exercise, Lesson, Unit
from tutor.course.variant import Instance, Variant
from tutor.errors import BrokenFile, ContentError, Problem, TutorError, Unbound, suggestion
from tutor.maths.printer import plain
from tutor.maths.tree import Name, Node
from tutor.packs import cache
from tutor.packs.cache import Compiled, Entry

LAST_VARIANT = 10**18 - 1
KEPT_OPEN = 128  # exercises

# The pack opened last, by its cache file, for a program that calls the tutor again and again.
_last_opened: dict[Path, "Pack"] = {}


def open_pack(
    folder: Path,
    cache_folder: Path,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    retry_broken: bool = False,
) -> "Pack":
    """Return the pack in `folder`, compiling it first if the cache is out of date.

    `progress` wraps the list of files to derive, as a progress bar does. With `retry_broken`, files
    that timed out earlier are derived again at once.
    """
    path = cache_folder / f"{cache.digest(os.fsencode(folder.resolve()))}.msgpack"
    stamp = cache.stamp_of(folder)
    last = _last_opened.get(path)
    if last and last.folder == folder and last.compiled.is_current(stamp, retry_broken):
        return last
    compiled = cache.read(path)
    if not compiled or not compiled.is_current(stamp, retry_broken):
        from tutor.packs.compiling import compile_pack  # loads yaml and filelock, which are slow

        compiled = compile_pack(folder, path, stamp, progress, retry_broken)
    pack = Pack(folder, compiled)
    _last_opened.clear()
    _last_opened[path] = pack
    return pack


def formula_key(formula: Node, keep: tuple[Name, ...]) -> str:
    """Return the text under which a derived formula is stored, such as "rate_t; G_t".

    It is the formula, followed by the names that the derivation was to keep as symbols.
    """
    return "; ".join(map(plain, (formula, *keep)))


class References:
    """Looks up the formulas that SymPy derived for one file when the pack was compiled."""

    def __init__(self, namespace: Namespace, formulas: dict[str, str]) -> None:
        self.namespace = namespace
        self.formulas = formulas

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        """Return the derived form of `formula`, or raise Unbound if it was never derived."""
        text = self.formulas.get(formula_key(formula, keep))
        if text is None:
            raise Unbound(f"I cannot work out {plain(formula)[:60]} here. Give its value.")
        return self.namespace.parse(text)


class Pack:
    """An opened pack: its library, exercises, lessons, units and cards, and their problems."""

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
                self.problems.append(_repeated_id_problem(entry, first, self.sources[entry.file]))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the folder and the compiled pack, without the exercises opened since."""
        return Pack, (self.folder, self.compiled)

    @cached_property
    def sources(self) -> dict[str, bytes]:
        """Return {path within the pack: content} for each of its YAML files."""
        return files.read_folder(self.folder)[0]

    @cached_property
    def exercises(self) -> list[Entry]:
        """Return the exercises that have no problems, in teaching order."""
        return sorted(
            (entry for entry in self._exercises.values() if not entry.problems), key=_teaching_order
        )

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Return {name: card} for the cards whose exercise is usable.

        Each card's exercise id is spelled as the exercise itself spells it.
        """
        ids = {entry.id.casefold(): entry.id for entry in self.exercises}
        return {
            name: replace(card, exercise=ids[card.exercise.casefold()])
            for name, card in self.authored_cards.items()
            if card.exercise.casefold() in ids
        }

    @cached_property
    def units(self) -> list[Unit]:
        """Return the units whose lesson exists and has no problems, in course order."""
        lessons = {name for name, entry in self.lessons.items() if not entry.problems}
        return [unit for unit in self.library.manifest.units if unit.lesson.casefold() in lessons]

    @property
    def option(self) -> list[str]:
        """Return the words that choose this pack on a command line: none for the built-in one."""
        return [] if self.is_built_in else ["--pack", str(self.folder)]

    def title_of(self, unit: Unit) -> str:
        """Return a unit's title, which is that of its lesson."""
        return self.lessons[unit.lesson.casefold()].title

    def number_of(self, unit: Unit) -> int:
        """Return a unit's place in the course, counting from 1."""
        return self.units.index(unit) + 1

    def unit_of(self, exercise: str) -> Unit | None:
        """Return the first unit that has the exercise, or its worked example, or else None."""
        entry = self.usable(exercise)
        for unit in self.units:
            if entry and entry in (self.usable(unit.example), *self.exercises_of(unit)):
                return unit
        return None

    def exercises_of(self, unit: Unit) -> list[Entry]:
        """Return the unit's exercises, leaving out any that are missing or broken."""
        return [entry for each in unit.exercises if (entry := self.usable(each))]

    def has(self, exercise: str) -> bool:
        """Say whether the pack has an exercise with this id, even a broken one."""
        return exercise.strip().casefold() in self._exercises

    def usable(self, exercise: str) -> Entry | None:
        """Return the entry of the exercise with this id, or None if it is missing or broken."""
        entry = self._exercises.get(exercise.casefold())
        return entry if entry and not entry.problems else None

    def test_question(self, question: str) -> tuple[str, str] | None:
        """Split a unit's test question, such as "2.4 A3", into (exercise id, part name).

        Return None unless it names a typed, marked part of a usable exercise.
        """
        exercise, _, part = question.rpartition(" ")
        entry = self.usable(exercise)
        is_askable = entry and part in entry.typed_parts and part in entry.marked_parts
        return (exercise, part) if is_askable else None

    def drill_command(self, exercise: str) -> str:
        """Return the command that practises an exercise, such as "tutor practice 2.1 --fresh".

        It has --fresh only if the exercise varies. Raise TutorError if the id is unknown.
        """
        option = " --fresh" if self.entry(exercise).varies else ""
        return f"tutor practice {exercise}{option}"

    def groups(self) -> dict[str, list[Entry]]:
        """Return {heading of a level: its exercises}, in teaching order."""
        grouped: dict[str, list[Entry]] = {}
        for entry in self.exercises:
            grouped.setdefault(self.group_of(entry), []).append(entry)
        return grouped

    def group_of(self, entry: Entry) -> str:
        """Return the heading under which an exercise is listed, such as "Level 3: Analysis".

        With no level, it is "Worked examples" for a worked example and "Exercises" for the rest.
        """
        if entry.level is None:
            return "Worked examples" if entry.worked else "Exercises"
        name = self.library.manifest.levels.get(str(entry.level))
        return f"Level {entry.level}: {name}" if name else f"Level {entry.level}"

    def entry(self, exercise: str) -> Entry:
        """Return the entry of the exercise with this id, ignoring upper and lower case.

        A broken exercise is returned too. Raise TutorError if there is none.
        """
        entry = self._exercises.get(str(exercise).strip().casefold())
        if entry is None:
            hint = suggestion(str(exercise), (entry.id for entry in self.exercises))
            raise TutorError(
                f'There is no exercise "{exercise}".{hint} `tutor list` shows them all.'
            )
        return entry

    def variant(self, exercise: str, number: int = 0) -> Variant:
        """Return variant `number` of an exercise. Variant 0 has the author's own numbers.

        Raise TutorError if the exercise is unknown or broken, if `number` is not a whole number
        from 0 to LAST_VARIANT, or if no numbers can be drawn.
        """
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
        """Return the parsed names and the derived formulas of the exercise with this id."""
        return self._open(self.entry(exercise), Exercise)

    def _new_drawer(self, exercise: str) -> Drawer:
        """Return a Drawer, which draws the numbers for this exercise's variants."""
        return Drawer(Variant(*self._kept_open(exercise)))

    def open_lesson(self, entry: Entry) -> Instance:
        """Return a lesson with its numbers, ready to be shown. Raise BrokenFile if it is broken."""
        return Instance(*self._open(entry, Lesson))

    def _open(self, entry: Entry, kind: type[Declarations]) -> tuple[Namespace, References]:
        """Decode an entry, and return its parsed names and its derived formulas.

        Raise BrokenFile if it has problems.
        """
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
        """Return the exercises named by `ids`, or all if none is, that pass the other filters.

        Named exercises keep the order of `ids`, and may be broken ones. Raise TutorError if none
        passes, or if an id, the level or the topic is unknown.
        """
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
        """Raise TutorError if no exercise has this level."""
        levels = sorted({entry.level for entry in self.exercises if entry.level is not None})
        if level not in levels:
            listed = ", ".join(map(str, levels)) or "not used in this pack"
            raise TutorError(f"There is no level {level}. The levels are {listed}.")

    def topic(self, word: str) -> str:
        """Return the topic that a word names, as exercises spell it, or raise TutorError.

        Case is ignored, and another name of a lesson stands for that lesson's id. Only the topics
        of usable exercises count.
        """
        topics = {topic.casefold(): topic for entry in self.exercises for topic in entry.topics}
        lesson = self.lesson(word)
        if found := topics.get(lesson.id.casefold() if lesson else word.casefold()):
            return found
        listed = ", ".join(topics.values()) or "not used in this pack"
        raise TutorError(
            f'There is no topic "{word}".{suggestion(word, topics)} The topics are {listed}.'
        )

    def lesson(self, word: str) -> Entry | None:
        """Return the lesson that has this id, other name or unit's number, or None if none has.

        Case is ignored, and an id wins over another name. A broken lesson is returned too.
        """
        word = word.casefold()
        called = (e for e in self.lessons.values() if word in map(str.casefold, e.topics))
        numbered = {str(n): unit.lesson.casefold() for n, unit in enumerate(self.units, 1)}
        return self.lessons.get(word) or next(called, self.lessons.get(numbered.get(word, "")))


def _repeated_id_problem(entry: Entry, first: Entry, source: bytes) -> Problem:
    """Return the problem that `entry` has the same id as `first`, placed at its `id:` line."""
    lines = (n for n, line in enumerate(source.splitlines(), 1) if line.startswith(b"id:"))
    message = f'The id "{entry.id}" is repeated: {first.file} has it too. Change one.'
    return Problem(entry.file, next(lines, 1), message)


def _teaching_order(entry: Entry) -> tuple[bool, int, list[tuple[int, str]]]:
    """Return a key that sorts exercises by level, then by id, with 2.9 before 2.10.

    Exercises with no level come last.
    """
    pieces = [
        (len(piece) if piece.isdigit() else 0, piece) for piece in re.split(r"(\d+)", entry.id)
    ]
    return entry.level is None, entry.level or 0, pieces
