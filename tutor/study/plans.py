"""What to ask, and in what order: for practice, for review and in an exam."""

from collections import deque
from itertools import chain, zip_longest

from msgspec import Struct

from tutor.course.schema import Unit
from tutor.maths.sampling import seeded
from tutor.packs.cache import Entry
from tutor.packs.pack import Pack
from tutor.study.progress import CARD, Progress
from tutor.study.sheet import AnswerSheet

LAST_FRESH_VARIANT = 9_999
WEAKEST_OFFERED = 6
EXAM_QUESTIONS = 8
CARD_GAP = 2  # items between an exercise and its card


class Task(Struct, frozen=True):
    """Some parts of one variant of an exercise; or a card, which has no parts."""

    item: str
    parts: tuple[str, ...] = ()
    variant: int = 0


class Plan(Struct, frozen=True):
    tasks: list[Task]
    reason: str = ""


def fresh_number(*labels: object) -> int:
    return seeded(*labels) % LAST_FRESH_VARIANT + 1


def practice(progress: Progress, entries: list[Entry], fresh: bool, resume: bool) -> Plan:
    now = progress.store.clock()
    unfinished = progress.unfinished(entries)
    if resume and not unfinished:
        weakest = progress.weakest(entry.id for entry in entries)
        tasks = [_again(progress.pack, item, now) for item in weakest]
        return Plan(tasks, "You have solved all of these. Here they are again, weakest first.")
    tasks = [
        Task(
            entry.id,
            tuple(progress.unsolved(entry) if resume and not fresh else entry.parts),
            fresh_number(now, entry.id) if fresh else 0,
        )
        for entry in (unfinished if resume else entries)
    ]
    if fresh and not any(entry.varies for entry in entries):
        return Plan(tasks, "There are no numbers to change here, so the questions are the same.")
    resumed = resume and any(map(progress.last_at, entries))
    return Plan(tasks, "Picking up where you left off." if resumed else "")


def unit(progress: Progress, of: Unit, is_resumed: bool) -> list[Task]:
    """What is unsolved, less what was passed by last time. If nothing is, all of it afresh."""
    entries = progress.pack.exercises_of(of)
    ids, last = [entry.id.casefold() for entry in entries], progress.store.left_off_at()
    ahead = entries[ids.index(last) :] if is_resumed and last in ids else entries
    tasks = [Task(e.id, tuple(progress.unsolved(e))) for e in ahead if progress.is_unfinished(e)]
    if tasks or is_resumed:
        return tasks
    return [_again(progress.pack, entry.id, progress.store.clock()) for entry in entries]


def review(progress: Progress, cards_only: bool) -> Plan:
    pack, now = progress.pack, progress.store.clock()
    cards = [CARD + name for name in pack.cards]
    if cards_only:
        pool = cards
        items = [c for c in cards if c in progress.due or not progress.part_record(c).last_at]
    else:
        pool = progress.seen or [entry.id for entry in pack.exercises]
        items = progress.due
    reason = "" if items else "Nothing is due, so here is what you know least well."
    items = items or progress.weakest(pool)[:WEAKEST_OFFERED]
    exercises = [_again(pack, item, now) for item in items if item not in cards]
    return Plan(_mixed(exercises, [item for item in items if item in cards], pack), reason)


def _mixed(exercises: list[Task], cards: list[str], pack: Pack) -> list[Task]:
    """A card would give its exercise away, and just after it would ask nothing.

    So it comes some way behind, or else stays due until the next review.
    """
    waiting = {card: pack.cards[card.removeprefix(CARD)].exercise for card in cards}
    to_come, tasks = deque(exercises), list[Task]()
    while True:
        too_near = {task.item for task in (*to_come, *tasks[-CARD_GAP:])}
        card = next((card for card, exercise in waiting.items() if exercise not in too_near), None)
        was_a_card = not tasks or tasks[-1].item.startswith(CARD)
        if to_come and (was_a_card or not card):
            tasks.append(to_come.popleft())
        elif card:
            tasks.append(Task(card))
            del waiting[card]
        else:
            return tasks


def exam(entries: list[Entry], now: float) -> Plan:
    """The levels take turns to supply a question, so that the paper is mixed."""
    levels: dict[int | None, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: seeded(now, entry.id)):
        if entry.quick_parts:
            levels.setdefault(entry.level, []).append(entry)
    mixed = [entry for entry in chain(*zip_longest(*levels.values())) if entry][:EXAM_QUESTIONS]
    return Plan([Task(e.id, e.quick_parts, fresh_number(now, e.id)) for e in mixed])


def retry(pack: Pack, task: Task, sheet: AnswerSheet) -> Task | None:
    """A missed exercise again, if it has other numbers to offer."""
    if not sheet.spoiled or not pack.entry(task.item).varies:
        return None
    numbers = (fresh_number(sheet.store.clock(), task.item, go) for go in range(5))
    differs = (n for n in numbers if pack.variant(task.item, n).given != sheet.variant.given)
    parts = pack.entry(task.item).quick_parts
    number = next(differs, None)
    return Task(task.item, parts, number) if number and parts else None


def _again(pack: Pack, exercise: str, now: float) -> Task:
    entry = pack.entry(exercise)
    return Task(entry.id, entry.typed_parts or tuple(entry.parts), fresh_number(now, entry.id))
