"""One learner at one variant: what they try is marked, remembered and recorded."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from tutor import kinds
from tutor.course.variant import Variant
from tutor.marking.verdict import Mark, unread_line, unreadable
from tutor.maths.tree import Node
from tutor.study.store import EXPLAINED, EXPLAINED_IN_PART, SPOILERS, Attempt, PartRecord, Store


class AnswerSheet:
    def __init__(self, variant: Variant, store: Store) -> None:
        self.variant = variant
        self.store = store
        self.solved: set[str] = set()
        self.spoiled: set[str] = set()
        self.marked: list[tuple[str, Mark]] = []
        self._wrong_values: dict[str, Node] = {}
        self._proof_lines: dict[str, list[str]] = {}
        self._hints_given: dict[str, int] = {}

    def answer(self, part: str, text: str) -> Mark:
        """A proof grows by each line that is true. A line that is not is left out of it."""
        lines = self._proof_lines.setdefault(part, [])
        before = "".join(f"{line}\n" for line in lines)
        mark = kinds.mark(self.variant, part, before + text, self._wrong_values)
        if mark.lines:
            mark = _with_new_lines(mark, start=len(before))
            if mark.verdict == "unfinished":
                lines.append(text)
        if mark.at is not None:
            mark = replace(mark, at=max(mark.at - len(before), 0))
        self.keep(text, mark)
        return mark

    def misses(self, part: str) -> int:
        return sum(mark.part == part and mark.verdict == "incorrect" for _, mark in self.marked)

    def take_back(self, part: str) -> str | None:
        """Removes the last line of a proof, and returns it."""
        lines = self._proof_lines.get(part)
        return lines.pop() if lines else None

    def keep(self, text: str, mark: Mark) -> None:
        """Records a mark. It is committed before its verdict can be shown."""
        if mark.verdict in ("unreadable", "self-marked"):
            return
        self._record(mark.part, mark.verdict, text, mark.slips)
        self.marked.append((text, mark))
        if mark.value:
            self._wrong_values[mark.part] = mark.value
        if mark.verdict == "correct":
            self.solved.add(mark.part)
            self._wrong_values.pop(mark.part, None)

    def record_self_marked(self, part: str, text: str, made_every_point: bool) -> None:
        self._record(part, EXPLAINED if made_every_point else EXPLAINED_IN_PART, text)

    def hint(self, part: str, rungs: int) -> int:
        """The number of the next rung. The last one repeats."""
        self._hints_given[part] = min(self._hints_given.get(part, 0) + 1, rungs)
        self.note_help(part)
        return self._hints_given[part]

    def note_help(self, part: str) -> None:
        self._record(part, "hint")

    def reveal(self, part: str) -> None:
        self._record(part, "reveal")
        self._wrong_values.pop(part, None)

    def reveal_working(self, part: str) -> None:
        """Working may show the value of an earlier part that was skipped, and so spoils that."""
        self.reveal(part)
        earlier = takewhile(lambda name: name != part, self.variant.exercise.parts)
        self.look_up("reveal", [name for name in earlier if name not in self.solved | self.spoiled])

    def look_up(self, outcome: str, parts: Iterable[str]) -> None:
        """Help outside a session. Reading up on a part that is mastered does not undo that."""
        standings = self.store.part_records()
        exercise = self.variant.exercise.id.casefold()
        for part in parts:
            if not standings.get((exercise, part), PartRecord()).mastered:
                self._record(part, outcome)

    def _record(self, part: str, outcome: str, text: str = "", slips: tuple[str, ...] = ()) -> None:
        if outcome in SPOILERS:
            if part not in self.variant.marked_parts:
                return
            self.spoiled.add(part)
        variant = self.variant
        self.store.record(
            Attempt(
                variant.exercise.id, part, outcome, variant.number, variant.numbers, text, slips
            )
        )


def _with_new_lines(mark: Mark, start: int) -> Mark:
    """The earlier lines have been shown already. One that cannot be read is asked for again."""
    new = tuple(line for line in mark.lines if line.at >= start)
    error = unread_line(new)
    if error and mark.verdict != "incorrect":
        return unreadable(mark.part, error)
    return replace(mark, lines=new, words_at=tuple(at for at in mark.words_at if at >= start))
