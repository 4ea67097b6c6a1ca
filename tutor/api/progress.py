"""What a learner has done and should do next, and the catalogue with their standing in it."""

from collections.abc import Mapping

from msgspec import Struct

from tutor.packs.pack import Pack
from tutor.study.progress import Explanations, FrequentSlip, Mastery, Progress
from tutor.study.store import Store


class Welcome(Struct, frozen=True):
    pack: str
    due: tuple[str, ...]
    next: str
    title: str
    exercises: int
    whole: Mastery | None  # None for a newcomer
    steps: Mapping[str, str]  # commands and the reasons for them, the most useful first


class Listed(Struct, frozen=True):
    exercise: str
    level: int | None
    title: str
    worked: bool
    topics: tuple[str, ...]
    parts: Mapping[str, str]
    group: str
    begun: bool
    mastered: bool


class Catalogue(Struct, frozen=True):
    exercises: tuple[Listed, ...]


class ProgressReport(Struct, frozen=True):
    pack: str
    attempts: int
    whole: Mastery
    levels: tuple[Mastery, ...]
    topics: tuple[Mastery, ...]
    self_marked: Explanations
    slips: tuple[FrequentSlip, ...]
    drills: Mapping[str, str]  # the call for each of those slips that is still being made
    due: tuple[str, ...]
    days_until_due: Mapping[str, int]


def welcome(pack: Pack, store: Store) -> Welcome:
    progress = Progress(pack, store)
    steps = progress.next_steps()
    whole = progress.mastery("", pack.exercises) if progress.part_records else None
    first, size = next(iter(steps)), len(pack.exercises)
    return Welcome(pack.name, tuple(progress.due), first, pack.title, size, whole, steps)


def catalogue(pack: Pack, store: Store, level: int | None, worked: bool, topic: str) -> Catalogue:
    progress, listed = Progress(pack, store), []
    for entry in pack.select((), level, worked, topic):
        own = progress.mastery(entry.id, [entry])
        listed.append(
            Listed(
                exercise=entry.id,
                level=entry.level,
                title=entry.title,
                worked=entry.worked,
                topics=entry.topics,
                parts=entry.parts,
                group=pack.group_of(entry),
                begun=bool(progress.last_at(entry)),
                mastered=0 < own.mastered == own.parts,
            )
        )
    return Catalogue(tuple(listed))


def report(pack: Pack, store: Store) -> ProgressReport:
    progress = Progress(pack, store)
    slips = tuple(progress.frequent_slips())
    return ProgressReport(
        pack=pack.name,
        attempts=progress.attempts,
        whole=progress.mastery("", pack.exercises),
        levels=tuple(progress.by_level()),
        topics=tuple(progress.by_topic()),
        self_marked=progress.explanations(),
        slips=slips,
        drills={
            each.slip: pack.drill_command(each.drill) if each.drill else ""
            for each in slips
            if not progress.is_overcome(each.slip)
        },
        due=tuple(progress.due),
        days_until_due=progress.days_until_due,
    )
