"""What a learner has mastered, what is due, and what they should do next."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import cached_property

from msgspec import Struct

from tutor.course.schema import Unit
from tutor.maths.numbers import count
from tutor.packs.cache import Entry
from tutor.packs.pack import Pack
from tutor.study.store import PartRecord, Store

CARD, UNIT = "card:", "unit:"


class Mastery(Struct, frozen=True):
    name: str
    parts: int
    solved: int
    mastered: int


class Explanations(Struct, frozen=True):
    """These are self-marked, and count towards no mastery."""

    parts: int
    tried: int
    with_every_point: int


class FrequentSlip(Struct, frozen=True):
    slip: str
    title: str
    count: int
    drill: str  # empty if no exercise that shows it is left


class Progress:
    def __init__(self, pack: Pack, store: Store) -> None:
        self.pack, self.store = pack, store
        self.part_records = store.part_records()
        self.attempts = sum(standing.attempts for standing in self.part_records.values())

    def part_record(self, exercise: str, part: str = "") -> PartRecord:
        return self.part_records.get((exercise.casefold(), part), PartRecord())

    def mastery(self, name: str, entries: Iterable[Entry]) -> Mastery:
        own = [self.part_record(entry.id, part) for entry in entries for part in entry.marked_parts]
        return Mastery(name, len(own), sum(s.solved for s in own), sum(s.mastered for s in own))

    def explanations(self) -> Explanations:
        entries = self.pack.exercises
        own = [
            self.part_record(entry.id, part)
            for entry in entries
            for part in entry.self_marked_parts
        ]
        return Explanations(len(own), sum(s.attempts > 0 for s in own), sum(s.solved for s in own))

    def by_level(self) -> list[Mastery]:
        return [self.mastery(name, entries) for name, entries in self.pack.groups().items()]

    def by_topic(self) -> list[Mastery]:
        entries = self.pack.exercises
        topics = dict.fromkeys(topic for entry in entries for topic in entry.topics)
        return [self.mastery(t, (e for e in entries if t in e.topics)) for t in topics]

    def frequent_slips(self, most: int | None = 5) -> list[FrequentSlip]:
        return [
            FrequentSlip(slip, self.pack.library.slip_title(slip), times, self.drill(slip))
            for slip, times in self.store.slip_counts().most_common(most)
        ]

    def drill(self, slip: str) -> str:
        """The slip's own exercise, or else the last in which it was made, if that is still here."""
        ids = {entry.id.casefold(): entry.id for entry in self.pack.exercises}
        known = self.pack.library.slips.get(slip)
        if known and known.drill.casefold() in ids:
            return ids[known.drill.casefold()]
        made_in = (each.exercise for each in self.store.made_in(slip))
        return next((ids[exercise] for exercise in made_in if exercise in ids), "")

    def is_overcome(self, slip: str) -> bool:
        """Whether the part that last had it, or all of its drill, has since been right unaided."""
        last, *_ = self.store.made_in(slip)
        proofs = [[(last.exercise, last.part)]]
        if drill := self.drill(slip):
            proofs.append([(drill, part) for part in self.pack.entry(drill).marked_parts])
        since = (
            [self.part_record(*part).last_unaided > last.attempt for part in each]
            for each in proofs
        )
        return any(map(all, since))

    def slips_to_drill(self) -> Iterator[FrequentSlip]:
        return (each for each in self.frequent_slips(None) if not self.is_overcome(each.slip))

    def units_to_learn(self) -> list[Unit]:
        """In their order, but for those that have been begun, which come first."""
        units = (unit for unit in self.pack.units if not self.is_through(unit))
        return sorted(units, key=lambda unit: -self.part_record(UNIT + unit.lesson).last_at)

    def is_through(self, unit: Unit) -> bool:
        entries = self.pack.exercises_of(unit)
        return self.part_record(UNIT + unit.lesson).solved or not any(
            map(self.is_unfinished, entries)
        )

    def unsolved(self, entry: Entry) -> list[str]:
        return [part for part in entry.parts if not self.part_record(entry.id, part).solved]

    def is_unfinished(self, entry: Entry) -> bool:
        """An explanation holds an exercise open only if there is nothing else to it."""
        return bool(set(self.unsolved(entry)).intersection(entry.marked_parts or entry.parts))

    def last_at(self, entry: Entry) -> float:
        return max(self.part_record(entry.id, part).last_at for part in entry.parts)

    def unfinished(self, entries: list[Entry]) -> list[Entry]:
        """Those with a part still to solve, from where the learner left off and round again."""
        ids = [entry.id.casefold() for entry in entries]
        last = self.store.left_off_at()
        start = ids.index(last) if last in ids else 0
        return [entry for entry in entries[start:] + entries[:start] if self.is_unfinished(entry)]

    def weakest(self, items: Iterable[str]) -> list[str]:
        """Exercises and cards: the least mastered first, then the most missed, then the stalest."""

        def strength(item: str) -> tuple[float, float, float]:
            parts = [] if item.startswith(CARD) else self.pack.entry(item).marked_parts
            parts = parts or [""]
            own = [self.part_record(item, part) for part in parts]
            tried = [standing for standing in own if standing.last_at] or own
            misses = sum(s.misses for s in own) / max(sum(s.attempts for s in own), 1)
            return sum(s.mastered for s in tried) / len(tried), -misses, max(s.last_at for s in own)

        return sorted(items, key=strength)

    @cached_property
    def seen(self) -> list[str]:
        """The exercises that have been tried, and the cards that those have unlocked."""
        exercises = [entry.id for entry in self.pack.exercises if self.last_at(entry)]
        cards = [
            CARD + name
            for name, card in self.pack.cards.items()
            if card.exercise in exercises or self.part_record(CARD + name).last_at
        ]
        return exercises + cards

    @cached_property
    def days_until_due(self) -> dict[str, int]:
        """For all that has been seen, soonest first. A new card follows its exercise by a day."""
        if not self.seen:
            return {}
        from tutor.study.schedule import due_days  # fsrs, which a newcomer does without

        days, today = self.store.days(), self.store.today()
        due = due_days(days)
        begun = {day.exercise: day.day for day in reversed(days)}
        for name, card in self.pack.cards.items():
            unlocked = begun.get(card.exercise.casefold(), today) + timedelta(days=1)
            due.setdefault(CARD + name.casefold(), unlocked)
        waits = {item: (due.get(item.casefold(), today) - today).days for item in self.seen}
        return dict(sorted(waits.items(), key=lambda each: each[1]))

    @property
    def due(self) -> list[str]:
        return [item for item, days in self.days_until_due.items() if days <= 0]

    def next_steps(self) -> dict[str, str]:
        """Commands and the reasons for them, the most useful first."""
        to_learn = self.units_to_learn()
        if not self.part_records:
            steps = {"tutor learn": "start here"} if to_learn else {}
            steps["tutor practice"] = "go straight to the quiz" if to_learn else "start here"
            if self.pack.lessons and not to_learn:
                steps["tutor explain"] = "read a lesson first"
            return steps | {"tutor --help": "see all that it does"}
        steps = {}
        if self.due:
            steps["tutor review"] = f"{count(len(self.due), 'item')} due"
        is_learning = any(item.startswith(UNIT) for item, _ in self.part_records)
        if to_learn and is_learning:
            steps["tutor learn"] = f"go on with {self.pack.title_of(to_learn[0])}"
        elif unfinished := self.unfinished(self.pack.exercises):
            steps["tutor practice"] = f"go on with {unfinished[0].id}, {unfinished[0].title}"
        else:
            steps["tutor practice --exam"] = "all is solved, so sit a mixed paper"
        if slip := next((slip for slip in self.slips_to_drill() if slip.drill), None):
            steps[self.pack.drill_command(slip.drill)] = f"drill your usual slip: {slip.title}"
        return steps
