"""A pack, opened: its catalogue, and any of its exercises with its references."""

import os
import re
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tutor.course import files
from tutor.course.errors import BrokenFile, ContentError, Problem
from tutor.course.schema import Card, Exercise, Lesson
from tutor.course.setting import Setting
from tutor.engine import cache
from tutor.engine.cache import Compiled, Entry
from tutor.engine.references import References
from tutor.errors import TutorError, suggestion
from tutor.runs.fresh import fresh_variant
from tutor.runs.variant import Variant

LAST_VARIANT = 10**18 - 1
LENT_TO_EVERY_PACK = ("rules", "slips", "symbols", "figures")


class Pack:
    def __init__(
        self, folder: Path, sources: dict[str, bytes], compiled: Compiled, unread: list[Problem]
    ) -> None:
        self.folder, self.sources = folder, sources
        self.library, self.authored_cards = compiled.library, compiled.cards
        self.is_built_in = folder.resolve() == files.BUILT_IN.resolve()
        self.name = self.library.manifest.name
        self.title = self.library.manifest.title or self.name
        self.problems = unread + compiled.problems
        self._exercises: dict[str, Entry] = {}
        self.lessons: dict[str, Entry] = {}
        for entry in compiled.entries.values():
            index = self.lessons if files.role(entry.file) == "lessons" else self._exercises
            first = index.setdefault(entry.id.casefold(), entry)
            self.problems += entry.problems
            if first is not entry:
                self.problems.append(_repeated(entry, first, sources[entry.file]))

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

    def groups(self, entries: list[Entry] | None = None) -> dict[str, list[Entry]]:
        """Exercises under the heading of their level."""
        grouped: dict[str, list[Entry]] = {}
        for entry in self.exercises if entries is None else entries:
            name = self.library.manifest.levels.get(str(entry.level))
            heading = ": ".join(filter(None, (f"Level {entry.level}", name)))
            if entry.level is None:
                heading = "Worked examples" if entry.worked else "Exercises"
            grouped.setdefault(heading, []).append(entry)
        return grouped

    def entry(self, exercise: str) -> Entry:
        entry = self._exercises.get(exercise.strip().casefold())
        if entry is None:
            hint = suggestion(exercise, (entry.id for entry in self.exercises))
            raise TutorError(
                f'There is no exercise "{exercise}".{hint} `tutor list` shows them all.'
            )
        return entry

    def variant(self, exercise: str, number: int = 0) -> Variant:
        entry = self.entry(exercise)
        if number > LAST_VARIANT:
            raise TutorError("That is past the limit of 18 digits for a variant's number.")
        try:
            return fresh_variant(self.open(entry), number)
        except ContentError as error:
            raise TutorError(f"{entry.file}: {error}") from None

    def open(self, entry: Entry) -> Variant:
        if entry.problems:
            raise BrokenFile(entry.problems)
        kind = Lesson if files.role(entry.file) == "lessons" else Exercise
        setting = Setting(msgspec.json.decode(entry.setup, type=kind), self.library)
        formulas = msgspec.json.decode(entry.formulas, type=dict[str, str])
        return Variant(setting, References(setting, formulas))

    def select(
        self,
        ids: Iterable[str] = (),
        level: int | None = None,
        worked: bool = False,
        topic: str = "",
    ) -> list[Entry]:
        chosen = (
            list({entry.id: entry for entry in map(self.entry, ids)}.values()) or self.exercises
        )
        levels = sorted({entry.level for entry in self.exercises if entry.level is not None})
        if level is not None and level not in levels:
            listed = ", ".join(map(str, levels)) or "not used in this pack"
            raise TutorError(f"There is no level {level}. The levels are {listed}.")
        topic = self.topic(topic) if topic else ""
        chosen = [
            entry
            for entry in chosen
            if level in (None, entry.level)
            and (entry.worked or not worked)
            and topic in ("", *entry.topics)
        ]
        if not chosen:
            raise TutorError("No exercise fits all of that. `tutor list` shows what there is.")
        return chosen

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


def open_pack(
    folder: Path,
    cache_folder: Path,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    retry_broken: bool = False,
) -> Pack:
    """Compiles whatever has changed since the cache was written, and nothing else."""
    sources, unread = files.read_folder(folder)
    lent = (
        {} if folder == files.BUILT_IN else files.read_folder(files.BUILT_IN, LENT_TO_EVERY_PACK)[0]
    )
    own = {file: s for file, s in sources.items() if files.role(file) in ("exercise", "lessons")}
    shared = [*lent.items(), *((file, s) for file, s in sources.items() if file not in own)]
    key = cache.digest(cache.code_digest().encode(), *(os.fsencode(f) + s for f, s in shared))
    path = cache_folder / f"{cache.digest(os.fsencode(folder.resolve()))}.json"
    cached = cache.read(path, key)
    digests = {file: cache.digest(os.fsencode(file), source) for file, source in own.items()}
    entries = cached.entries if cached else {}
    kept = {key: entry for key, entry in entries.items() if not _is_due(entry, retry_broken)}
    if cached and kept.keys() == set(digests.values()):
        return Pack(folder, sources, cached, unread)

    from tutor.engine import compiling  # PyYAML, which a warm cache does without

    base = cached or compiling.compile_shared(key, shared)
    stale = {file: source for file, source in own.items() if digests[file] not in kept}
    fresh = compiling.compile_entries(stale, base.library, progress) if stale else {}
    compiled = replace(base, entries={d: kept.get(d) or fresh[file] for file, d in digests.items()})
    cache.write(path, compiled)
    return Pack(folder, sources, compiled, unread)


def _is_due(entry: Entry, retry_broken: bool) -> bool:
    """Whether a derivation that was cut short is to be tried again."""
    return entry.retry_at is not None and (retry_broken or entry.retry_at <= time.time())


def _repeated(entry: Entry, first: Entry, source: bytes) -> Problem:
    lines = (n for n, line in enumerate(source.splitlines(), 1) if line.startswith(b"id:"))
    message = f'The id "{entry.id}" is repeated: {first.file} has it too. Change one.'
    return Problem(entry.file, next(lines, 1), message)


def _order(entry: Entry) -> tuple[bool, int, list[tuple[int, str]]]:
    """By level, and then by id with its numbers as numbers: 2.9 comes before 2.10."""
    pieces = [(len(piece) * piece.isdigit(), piece) for piece in re.split(r"(\d+)", entry.id)]
    return entry.level is None, entry.level or 0, pieces
