"""`AnswerSheet`, which marks one learner's answers to one variant and records each attempt."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from tutor import kinds
from tutor.course.variant import Variant
from tutor.marking.verdict import Mark, unread_line, unreadable
from tutor.maths.tree import Name, Node
from tutor.study.store import EXPLAINED, EXPLAINED_IN_PART, SPOILERS, Attempt, PartRecord, Store


class AnswerSheet:
    """One learner's answers, hints and reveals at one variant, each saved in any store."""

    def __init__(self, variant: Variant, store: Store | None) -> None:
        self.variant = variant
        self.store = store
        self.solved: set[str] = set()
        self.spoiled: set[str] = set()  # parts with a wrong answer, a hint or a reveal
        self.marked: list[tuple[str, Mark]] = []
        self.names: dict[Name, Node] = {}  # that the learner's working has defined
        # A name with no step, such as E, lasts only for the part in which it is defined.
        self._names_by_part: dict[str, dict[Name, Node]] = {}
        self._wrong_values: dict[str, Node] = {}  # which a later answer may follow from
        self._proof_lines: dict[str, list[str]] = {}
        self._hints_given: dict[str, int] = {}

    def answer(self, part: str, text: str, is_a_test: bool = False) -> Mark:
        """Mark `text` as the answer to a part, record the attempt, and return the mark.

        A proof is given a line at a time: `text` is marked after the lines accepted so far, and
        joins them if it is true and the proof is still unfinished. In a test, mere working is
        not recorded.
        """
        lines = self._proof_lines.setdefault(part, [])
        before = "".join(f"{line}\n" for line in lines)
        earlier, variant = self._wrong_values, self.variant
        own_names = self._names_by_part.setdefault(part, {})
        names = own_names | self.names
        mark = kinds.mark(variant, part, before + text, earlier, is_a_test=is_a_test, names=names)
        if mark.lines and variant.exercise.parts[part].has_lines:
            mark = _with_new_lines(mark, start=len(before))
            if mark.verdict == "unfinished":
                lines.append(text)
        if mark.at is not None:
            mark = replace(mark, at=max(mark.at - len(before), 0))
        self.names |= mark.names
        own_names |= mark.names_in_this_part
        if not (is_a_test and mark.is_only_working):
            self.keep(text, mark)
        return mark

    def misses(self, part: str) -> int:
        """Return how many incorrect answers the part has had on this sheet."""
        return sum(mark.part == part and mark.verdict == "incorrect" for _, mark in self.marked)

    def take_back(self, part: str) -> str | None:
        """Remove the last accepted line of a proof and return it, or None if there is none."""
        lines = self._proof_lines.get(part)
        return lines.pop() if lines else None

    def keep(self, text: str, mark: Mark) -> None:
        """Save a marked answer, unless it is unreadable, self-marked, or only true working.

        A correct answer solves its part. A wrong value is kept, for later answers to follow from.
        """
        is_true_working = mark.is_only_working and mark.verdict == "unfinished"
        if mark.verdict in ("unreadable", "self-marked") or is_true_working:
            return
        self._record(mark.part, mark.verdict, text, mark.slips)
        self.marked.append((text, mark))
        if mark.value:
            self._wrong_values[mark.part] = mark.value
        if mark.verdict == "correct":
            self.solved.add(mark.part)
            self._wrong_values.pop(mark.part, None)

    def record_self_marked(self, part: str, text: str, made_every_point: bool) -> None:
        """Record an explanation, and whether the learner says it made every key point."""
        self._record(part, EXPLAINED if made_every_point else EXPLAINED_IN_PART, text)

    def hint(self, part: str) -> int:
        """Record a hint, and return how many the part has now had on this sheet."""
        self._hints_given[part] = self._hints_given.get(part, 0) + 1
        self.note_help(part)
        return self._hints_given[part]

    def note_help(self, part: str) -> None:
        """Record that the learner had help with a part, which counts as a hint."""
        self._record(part, "hint")

    def reveal(self, part: str) -> None:
        """Record that a part's answer was shown, and forget any wrong value given for it."""
        self._record(part, "reveal")
        self._wrong_values.pop(part, None)

    def reveal_working(self, part: str) -> None:
        """Record a reveal of the part, and of earlier skipped parts that its working may show.

        Earlier parts that are mastered, or are solved or spoiled on this sheet, are left alone.
        """
        self.reveal(part)
        earlier = takewhile(lambda name: name != part, self.variant.exercise.parts)
        self.look_up("reveal", [name for name in earlier if name not in self.solved | self.spoiled])

    def look_up(self, outcome: str, parts: Iterable[str]) -> None:
        """Record a "hint" or "reveal" for each of the parts that is not mastered.

        Reading up on a mastered part does not undo its mastery.
        """
        standings = self.store.part_records() if self.store else {}
        exercise = self.variant.exercise.id.casefold()
        for part in parts:
            if not standings.get((exercise, part), PartRecord()).mastered:
                self._record(part, outcome)

    def _record(self, part: str, outcome: str, text: str = "", slips: tuple[str, ...] = ()) -> None:
        """Save one attempt in the store. A miss, a hint or a reveal also spoils the part.

        Help with a self-marked part is not saved.
        """
        if outcome in SPOILERS:
            if part not in self.variant.marked_parts:
                return
            self.spoiled.add(part)
        if self.store:
            variant, exercise = self.variant, self.variant.exercise.id
            attempt = Attempt(exercise, part, outcome, variant.number, variant.numbers, text, slips)
            self.store.record(attempt)


def _with_new_lines(mark: Mark, start: int) -> Mark:
    """Return a proof's mark with only the lines from character `start` on, which are new.

    If one of them cannot be read, and the proof is not incorrect, return an unreadable mark.
    """
    new = tuple(line for line in mark.lines if line.at >= start)
    error = unread_line(new)
    if error and mark.verdict != "incorrect":
        return unreadable(mark.part, error)
    return replace(mark, lines=new, words_at=tuple(at for at in mark.words_at if at >= start))
