"""One learner at one variant: what they try is marked, remembered and recorded."""

from collections.abc import Iterable

from msgspec.structs import replace

from tutor.grading.marking import mark
from tutor.grading.verdict import Mark
from tutor.notation.tree import Node
from tutor.runs.variant import Variant
from tutor.study.store import SPOILERS, Attempt, Standing, Store
from tutor.teaching.prose import Prose


class Sitting:
    def __init__(self, variant: Variant, store: Store) -> None:
        self.variant, self.store = variant, store
        self.solved: set[str] = set()
        self.spoiled: set[str] = set()
        self.marks: list[Mark] = []
        self._wrong_values: dict[str, Node] = {}
        self._proof_lines: dict[str, list[str]] = {}
        self._hints_given: dict[str, int] = {}

    def answer(self, part: str, text: str) -> Mark:
        """A proof grows by each line that holds. A line that does not is left out of it."""
        lines = self._proof_lines.setdefault(part, [])
        before = "".join(f"{line}\n" for line in lines)
        result = mark(self.variant, part, before + text, self._wrong_values)
        if result.checklist and result.verdict == "unfinished":
            lines.append(text)
        if result.at is not None:
            result = replace(result, at=max(result.at - len(before), 0))
        self.keep(text, result)
        return result

    def keep(self, text: str, result: Mark) -> None:
        """Records a mark. It is committed before its verdict can be shown."""
        if result.verdict == "unreadable":
            return
        self._record(result.part, result.verdict, text, result.slips)
        self.marks.append(result)
        if result.value:
            self._wrong_values[result.part] = result.value
        if result.verdict == "correct":
            self.solved.add(result.part)

    def hint(self, part: str, ladder: list[Prose]) -> tuple[int, int, Prose] | None:
        """The next rung, with its number and their count. The last one repeats."""
        if not ladder:
            return None
        rung = self._hints_given[part] = min(self._hints_given.get(part, 0) + 1, len(ladder))
        self._record(part, "hint")
        return rung, len(ladder), ladder[rung - 1]

    def reveal(self, part: str) -> None:
        self._record(part, "reveal")

    def look_up(self, outcome: str, parts: Iterable[str]) -> None:
        """Help outside a session. Reading up on a part that is mastered does not undo that."""
        standings = self.store.standings()
        exercise = self.variant.exercise.id.casefold()
        for part in parts:
            if not standings.get((exercise, part), Standing()).mastered:
                self._record(part, outcome)

    def _record(self, part: str, outcome: str, text: str = "", slips: tuple[str, ...] = ()) -> None:
        if outcome in SPOILERS:
            self.spoiled.add(part)
        variant = self.variant
        self.store.record(
            Attempt(
                variant.exercise.id, part, outcome, variant.number, variant.numbers, text, slips
            )
        )
