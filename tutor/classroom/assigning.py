"""`tutor assign`: a sheet for each student, a key, and a blank file of responses."""

import secrets
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec import Struct

from tutor import kinds
from tutor.authoring.worksheet import exercise_blocks, opening_blocks, page
from tutor.classroom import record
from tutor.classroom.dealing import dealt
from tutor.classroom.gradebook import own_column
from tutor.classroom.latecomers import merge_roster
from tutor.classroom.record import EXERCISES, FORMAT, Assignment, Batch, Student, Variants
from tutor.classroom.roster import Roster
from tutor.classroom.tables import csv_bytes
from tutor.errors import TutorError
from tutor.notation.numbers import count as counted
from tutor.packs.pack import Pack
from tutor.saving import save_new
from tutor.teaching.markdown import Draw

SHEETS = "sheets"
HOW_TO_ANSWER = (
    "These numbers are your own, so work each numerical answer out from them. Hand in each answer "
    "under the name that is beside its part."
)

Progress = Callable[[list[Student]], Iterable[Student]]


class Dealt(Struct, frozen=True):
    student: str
    variants: dict[str, int]
    sheet: str


class Assigned(Struct, frozen=True):
    students: list[Dealt]
    added: int
    files: list[str]  # that were written, beside the sheets
    notes: list[str]


def begin(folder: Path, pack: Pack, exercises: list[str], title: str, roster: Roster) -> Assignment:
    """Start a homework. The exercises are copied in, so that no edit of the pack changes them."""
    title = title or folder.resolve().name
    own_column(roster.columns, title)  # refuses an unclear title while it can still be changed
    sources = record.copy_of(pack, exercises)
    copies = {folder / EXERCISES / file: source for file, source in sources.items()}
    # An interrupted command may have left some of these very copies, which are not in the way.
    found = (path for path in (folder / EXERCISES).rglob("[!.]*") if path.is_file())
    others = [path for path in found if path.read_bytes() != copies.get(path)]
    for path in (*others, folder / SHEETS, *_key_and_responses(folder, "")):
        if path.exists():
            raise TutorError(f'"{path}" exists already, so nothing was written.')
    for path, source in copies.items():
        _save_unless_there(path, source)
    return Assignment(
        format=FORMAT,
        title=title,
        secret=secrets.token_hex(16),
        checksum=record.checksum(sources),
        columns=roster.columns,
        points_row=roster.points_row,
        numbers={exercise: {} for exercise in exercises},
        students=[],
    )


def add_students(
    folder: Path, assignment: Assignment, pack: Pack, roster: Roster, draw: Draw, progress: Progress
) -> Assigned:
    """Give a sheet to everyone on the roster who has none.

    Their numbers are recorded first, so that a command which is interrupted can be run again.
    """
    first = assignment.unfinished.first if assignment.unfinished else len(assignment.students)
    variants = Variants(pack, assignment.numbers)
    files = _finish_batch(folder, assignment, variants, draw, progress)
    if newcomers := merge_roster(assignment, roster):
        assignment.unfinished = Batch(len(assignment.students), _free_ending(folder))
        _deal(assignment, pack, newcomers, progress)
    record.save(folder, assignment)
    files += _finish_batch(folder, assignment, variants, draw, progress)
    dealt_out = [
        Dealt(s.student, s.variants, str(folder / SHEETS / s.file)) for s in assignment.students
    ]
    added = len(assignment.students) - first
    return Assigned(dealt_out, added, files, [*roster.notes, *_shortages(assignment)])


def _deal(
    assignment: Assignment, pack: Pack, newcomers: dict[str, list[str]], progress: Progress
) -> None:
    """Add the newcomers to the homework, each with a variant of every exercise."""
    decks = {
        exercise: dealt(pack.variant(exercise), assignment.secret, numbers)
        for exercise, numbers in assignment.numbers.items()
    }
    numbered = enumerate(newcomers.items(), len(assignment.students) + 1)
    students = [Student(name, _file_name(at, name), cells, {}) for at, (name, cells) in numbered]
    for student in progress(students):
        student.variants.update({exercise: next(deck) for exercise, deck in decks.items()})
    assignment.students += students


def _finish_batch(
    folder: Path, assignment: Assignment, variants: Variants, draw: Draw, progress: Progress
) -> list[str]:
    """Write any files that the latest students still lack. Return their key and responses."""
    if assignment.unfinished is None:
        return []

    @lru_cache(maxsize=2_000)
    def blocks(exercise: str, number: int) -> list[str]:
        return exercise_blocks(variants.of(exercise, number), draw)

    students = assignment.students[assignment.unfinished.first :]
    for student in progress(students):
        body = [block for each in student.variants.items() for block in blocks(*each)]
        sheet = page([*opening_blocks(assignment.title, student.student), HOW_TO_ANSWER, *body])
        _save_unless_there(folder / SHEETS / student.file, sheet.encode())
    paths = _key_and_responses(folder, assignment.unfinished.ending)
    for path, rows in zip(paths, _key_and_blank_rows(students, variants), strict=True):
        with suppress(FileExistsError):  # an interrupted command wrote it, and it may be in use
            save_new(path, csv_bytes(rows))
    assignment.unfinished = None
    record.save(folder, assignment)
    return list(map(str, paths))


def _file_name(number: int, student: str) -> str:
    """Return the name of a sheet. The number parts names that differ only in unsafe characters."""
    safe = (
        each if unicodedata.category(each)[0] in "LMN" or each in "@._-" else "_"
        for each in unicodedata.normalize("NFC", student)[:60]
    )
    return f"{number:03}-{''.join(safe).replace('..', '_.')}.md"


def _save_unless_there(path: Path, content: bytes) -> None:
    """Write a new file. One that is there already must hold just this content."""
    try:
        save_new(path, content)
    except FileExistsError:
        if path.read_bytes() != content:
            remedy = "Move it away, and run this again."
            raise TutorError(f'"{path}" exists already, and is not overwritten. {remedy}') from None


def _key_and_responses(folder: Path, ending: str) -> tuple[Path, Path]:
    return folder / f"key{ending}.csv", folder / f"responses{ending}.csv"


def _free_ending(folder: Path) -> str:
    """Return "", or "-2" and so on for latecomers, since the first files may be filled in."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    return next(
        each for each in endings if not any(map(Path.exists, _key_and_responses(folder, each)))
    )


def _key_and_blank_rows(
    students: list[Student], variants: Variants
) -> tuple[list[list[str]], list[list[str]]]:
    """Return the rows of the key, and those of the blank file of responses."""
    parts = variants.parts()
    header = ["Student", *(f"{exercise} {part}" for exercise, part in parts)]

    @lru_cache(maxsize=20_000)
    def answer(exercise: str, number: int, part: str) -> str:
        return kinds.key_answer(variants.of(exercise, number), part)

    key = [[s.student, *(answer(e, s.variants[e], part) for e, part in parts)] for s in students]
    blank = [[s.student, *[""] * len(parts)] for s in students]
    return [header, *key], [header, *blank]


def _shortages(assignment: Assignment) -> list[str]:
    students = len(assignment.students)
    return [
        f"{exercise} has only {counted(len(numbers), 'set')} of numbers for {students:,} students, "
        "so some of them share theirs."
        for exercise, numbers in assignment.numbers.items()
        if len(numbers) < students
    ]
