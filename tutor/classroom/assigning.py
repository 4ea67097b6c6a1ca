"""`tutor assign`: a sheet for each student, a key, and a blank file of responses."""

import re
import secrets
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec import Struct

from tutor import kinds
from tutor.authoring.worksheet import exercise_blocks, opening_blocks, page
from tutor.classroom import record
from tutor.classroom.dealing import dealt
from tutor.classroom.record import EXERCISES, FORMAT, Assignment, Student, Variants
from tutor.classroom.roster import MAX_STUDENTS, Roster, identity
from tutor.classroom.tables import write_table
from tutor.errors import TutorError
from tutor.notation.numbers import count as counted
from tutor.packs.pack import Pack
from tutor.teaching.markdown import Draw

SHEETS = "sheets"
HOW_TO_ANSWER = (
    "These numbers are your own, so work each numerical answer out from them. Hand in each answer "
    "under the name that is beside its part."
)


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
    """Copies the exercises in, so that no later edit of the pack can change them."""
    for name in (EXERCISES, SHEETS, "key.csv", "responses.csv"):
        if (folder / name).exists():
            raise TutorError(f'"{folder / name}" exists already, so nothing was written.')
    sources = record.copy_of(pack, exercises)
    for file, source in sources.items():
        (folder / EXERCISES / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / EXERCISES / file).write_bytes(source)
    assignment = Assignment(
        format=FORMAT,
        title=title or folder.resolve().name,
        secret=secrets.token_hex(16),
        checksum=record.checksum(sources),
        columns=roster.columns,
        points_row=roster.points_row,
        numbers={exercise: {} for exercise in exercises},
        students=[],
    )
    record.save(folder, assignment)
    return assignment


def add_students(
    folder: Path,
    assignment: Assignment,
    pack: Pack,
    roster: Roster,
    draw: Draw,
    progress: Callable[[list[str]], Iterable[str]],
) -> Assigned:
    """Those of the roster who have no sheet yet. The record is saved last, so all or none count."""
    newcomers = _newcomers(assignment, roster)
    variants, first = Variants(pack, assignment.numbers), len(assignment.students)
    decks = {
        exercise: dealt(pack.variant(exercise), assignment.secret, numbers)
        for exercise, numbers in assignment.numbers.items()
    }

    @lru_cache(maxsize=2_000)
    def blocks(exercise: str, number: int) -> list[str]:
        return exercise_blocks(variants.of(exercise, number), draw)

    (folder / SHEETS).mkdir(exist_ok=True)
    for name in progress(newcomers):
        numbers = {exercise: next(deck) for exercise, deck in decks.items()}
        file = _file_name(len(assignment.students) + 1, name)
        cells = _laid_out(name, roster, assignment)
        assignment.students.append(Student(name, file, cells, numbers))
        body = [block for each in numbers.items() for block in blocks(*each)]
        _write_new(
            folder / SHEETS / file,
            page([*opening_blocks(assignment.title, name), HOW_TO_ANSWER, *body]),
        )
    files = _write_tables(folder, assignment.students[first:], variants) if newcomers else []
    record.save(folder, assignment)
    dealt_out = [
        Dealt(s.student, s.variants, str(folder / SHEETS / s.file)) for s in assignment.students
    ]
    return Assigned(dealt_out, len(newcomers), files, [*roster.notes, *_shortages(assignment)])


def _newcomers(assignment: Assignment, roster: Roster) -> list[str]:
    known = {identity(student.student) for student in assignment.students}
    newcomers = [name for name in roster.students if identity(name) not in known]
    if len(known) + len(newcomers) > MAX_STUDENTS:
        raise TutorError(f"That is past the limit of {MAX_STUDENTS:,} students.")
    return newcomers


def _laid_out(name: str, roster: Roster, assignment: Assignment) -> list[str]:
    """A latecomer's cells go under the first roster's columns, with their name among them."""
    if roster.columns == assignment.columns:
        return roster.students[name]
    own = dict(zip(map(identity, roster.columns), roster.students[name], strict=True))
    cells = [own.get(identity(column), "") for column in assignment.columns]
    if name not in map(str.strip, cells) and assignment.students:
        first = assignment.students[0]
        cells[[cell.strip() for cell in first.cells].index(first.student)] = name
    return cells


def _file_name(number: int, student: str) -> str:
    """The number keeps apart names that differ only in what a path cannot hold."""
    return f"{number:03}-{re.sub(r'[^A-Za-z0-9@._-]|[.](?=[.])', '_', student)[:60]}.md"


def _write_new(path: Path, text: str) -> None:
    """A sheet that an interrupted command left is just what would be written again."""
    if not path.exists():
        path.write_text(text, "utf-8")
    elif path.read_text("utf-8", "replace") != text:
        raise TutorError(f'"{path}" exists already, and is not overwritten. Move it away.')


def _write_tables(folder: Path, students: list[Student], variants: Variants) -> list[str]:
    """Latecomers get files of their own, as the first ones may have been filled in."""
    for ending in (f"-{number}" if number > 1 else "" for number in count(1)):
        key, responses = folder / f"key{ending}.csv", folder / f"responses{ending}.csv"
        if not key.exists() and not responses.exists():
            break
    parts = variants.parts()
    header = ["Student", *(f"{exercise} {part}" for exercise, part in parts)]

    @lru_cache(maxsize=20_000)
    def answer(exercise: str, number: int, part: str) -> str:
        return kinds.key_answer(variants.of(exercise, number), part)

    rows = ([s.student, *(answer(e, s.variants[e], part) for e, part in parts)] for s in students)
    write_table(key, [header, *rows], mode="x")
    write_table(responses, [header, *([s.student, *[""] * len(parts)] for s in students)], mode="x")
    return [str(key), str(responses)]


def _shortages(assignment: Assignment) -> list[str]:
    students = len(assignment.students)
    return [
        f"{exercise} has only {counted(len(numbers), 'set')} of numbers for {students:,} students, "
        "so some of them share theirs."
        for exercise, numbers in assignment.numbers.items()
        if len(numbers) < students
    ]
