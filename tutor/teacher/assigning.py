"""`tutor assign`: a sheet for each student, a key, and a blank file of responses.

Each student gets numbers of their own, for as long as an exercise has new ones. A later roster is
merged in, and only its newcomers get new sheets.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import count, cycle
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tutor import kinds
from tutor.course.drawing import Drawer
from tutor.course.variant import Variant
from tutor.errors import TutorError
from tutor.maths.numbers import count as counted
from tutor.maths.sampling import seeded
from tutor.packs.pack import Pack
from tutor.saving import save_new
from tutor.teacher import record
from tutor.teacher.gradebook import own_column
from tutor.teacher.matching import Directory, owner
from tutor.teacher.record import (
    EXERCISES,
    FORMAT,
    Assignment,
    Batch,
    ProgressBar,
    Student,
    Variants,
)
from tutor.teacher.roster import MAX_STUDENTS, Holds, Roster, identity_columns, spelling
from tutor.teacher.tables import Row, csv_bytes
from tutor.teacher.worksheet import exercise_blocks, opening_blocks
from tutor.teaching.markdown import Draw, page

SHEETS = "sheets"
HOW_TO_ANSWER = (
    "These numbers are your own, so work each numerical answer out from them. Hand in each answer "
    "under the name that is beside its part."
)

LARGEST_VARIANT = 10**9
PATIENCE = 500  # draws in a row with nothing new, after which there is taken to be no more


class AssignedStudent(Struct, frozen=True):
    """A student, their variant of each exercise, and the path of their sheet."""

    student: str
    variants: dict[str, int]
    sheet: str


class Assigned(Struct, frozen=True):
    """The result of `tutor assign`: the whole class, and how many of them were just `added`."""

    students: list[AssignedStudent]
    added: int
    files: list[str]  # the keys and the blank files of responses that were written
    notes: list[str]
    page: str | None = None  # the path of homework.html, unless a note says why there is none


def begin(
    folder: Path, sources: dict[str, bytes], exercises: list[str], title: str, roster: Roster
) -> Assignment:
    """Copy the exercises' files into a folder, and return a new assignment with no students yet.

    With that copy, no later edit of the pack changes the homework. An empty title becomes the
    folder's name. Raise TutorError if other files are in the way.
    """
    title = title or folder.resolve().name
    own_column(roster.columns, title)  # refuses an unclear title while it can still be changed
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
    folder: Path,
    assignment: Assignment,
    pack: Pack,
    roster: Roster,
    draw: Draw,
    progress: ProgressBar,
) -> Assigned:
    """Give a sheet to everyone on the roster who has none, and return the whole class.

    Their numbers are recorded first, so that a command which is interrupted can be run again.
    """
    first = assignment.unfinished.first if assignment.unfinished else len(assignment.students)
    variants = Variants(pack, assignment.numbers)
    files = _finish_batch(folder, assignment, variants, draw, progress)
    if roster.students and (newcomers := merge_roster(assignment, roster)):
        assignment.unfinished = Batch(len(assignment.students), _free_ending(folder))
        _add_newcomers(assignment, pack, newcomers, progress)
    record.save(folder, assignment)
    files += _finish_batch(folder, assignment, variants, draw, progress)
    students = [
        AssignedStudent(s.student, s.variants, str(folder / SHEETS / s.file))
        for s in assignment.students
    ]
    added = len(assignment.students) - first
    return Assigned(students, added, files, [*roster.notes, *_shortages(assignment)])


def _add_newcomers(
    assignment: Assignment,
    pack: Pack,
    newcomers: dict[str, list[str]],
    progress: ProgressBar,
) -> None:
    """Add the newcomers to the homework, each with a variant of every exercise."""
    draws = {
        exercise: draw_variant_numbers(pack.variant(exercise), assignment.secret, numbers)
        for exercise, numbers in assignment.numbers.items()
    }
    numbered = enumerate(newcomers.items(), len(assignment.students) + 1)
    students = [Student(name, _file_name(at, name), cells, {}) for at, (name, cells) in numbered]
    for student in progress(students):
        student.variants.update({exercise: next(numbers) for exercise, numbers in draws.items()})
    assignment.students += students


def _finish_batch(
    folder: Path,
    assignment: Assignment,
    variants: Variants,
    draw: Draw,
    progress: ProgressBar,
) -> list[str]:
    """Write the unfinished batch's sheets, key and blank responses, and record it as finished.

    Return the paths of the key and the responses, or [] if no batch is unfinished. No file is
    overwritten.
    """
    if assignment.unfinished is None:
        return []

    @lru_cache(maxsize=2_000)
    def blocks(exercise: str, number: int) -> list[str]:
        """Return the Markdown blocks that set one variant of an exercise."""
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
    """Return a sheet's file name, such as "007-Ann_Lee.md". The number keeps it unique."""
    safe = (
        each if unicodedata.category(each)[0] in "LMN" or each in "@._-" else "_"
        for each in unicodedata.normalize("NFC", student)[:60]
    )
    return f"{number:03}-{''.join(safe).replace('..', '_.')}.md"


def _save_unless_there(path: Path, content: bytes) -> None:
    """Write a new file. If it exists, do nothing, or raise TutorError if its content differs."""
    try:
        save_new(path, content)
    except FileExistsError:
        if path.read_bytes() != content:
            remedy = "Move it away, and run this again."
            raise TutorError(f'"{path}" exists already, and is not overwritten. {remedy}') from None


def _key_and_responses(folder: Path, ending: str) -> tuple[Path, Path]:
    """Return the paths of the key and of the blank responses: key-2.csv for the ending "-2"."""
    return folder / f"key{ending}.csv", folder / f"responses{ending}.csv"


def _free_ending(folder: Path) -> str:
    """Return the first ending ("", "-2", "-3", ...) that no key or file of responses has yet."""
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
        """Return the key's answer to a part of one variant."""
        return kinds.key_answer(variants.of(exercise, number), part)

    key = [[s.student, *(answer(e, s.variants[e], part) for e, part in parts)] for s in students]
    blank = [[s.student, *[""] * len(parts)] for s in students]
    return [header, *key], [header, *blank]


def _shortages(assignment: Assignment) -> list[str]:
    """Return a note for each exercise that has fewer sets of numbers than there are students."""
    students = len(assignment.students)
    return [
        f"{exercise} has only {counted(len(numbers), 'set')} of numbers for {students:,} students, "
        "so some of them share theirs."
        for exercise, numbers in assignment.numbers.items()
        if len(numbers) < students
    ]


def draw_variant_numbers(
    base: Variant, secret: str, numbers: dict[int, list[Decimal]]
) -> Iterator[int]:
    """Yield variant numbers for ever: new sets of givens while any are left, then repeats.

    The givens of each new variant are added to `numbers`.
    """
    drawer, taken = Drawer(base), set(map(tuple, numbers.values()))
    repeats = 0
    for draw in count():
        number = seeded(secret, base.exercise.id, draw) % LARGEST_VARIANT + 1
        if number in numbers:  # it went to a student who was here earlier
            repeats = 0
            continue
        given = tuple(drawer.variant(number).given.values())
        if given not in taken:
            taken.add(given)
            numbers[number], repeats = list(given), 0
            yield number
        elif (repeats := repeats + 1) > PATIENCE:
            break
    yield from cycle(list(numbers))


def merge_roster(assignment: Assignment, roster: Roster) -> dict[str, list[str]]:
    """Merge a roster's columns into `assignment`, and return {name: cells} for its newcomers.

    The cells are laid out under the homework's columns, which gain any new way to know a student,
    such as emails. Known students' blank cells are filled in. The newcomers are not added.
    """
    if not assignment.students:
        assignment.columns, assignment.points_row = roster.columns, roster.points_row
        return {name: row.cells for name, row in roster.students.items()}
    known = _known_students(assignment, roster)
    if len(assignment.students) + len(roster.students) - len(known) > MAX_STUDENTS:
        raise TutorError(f"That is past the limit of {MAX_STUDENTS:,} students.")
    sources = _source_columns(assignment, roster)

    def laid_out(row: Row) -> list[str]:
        """Return a roster row's cells, in the order of the homework's columns."""
        return [" ".join(map(row.cell, places)).strip() for places in sources]

    for place, student in enumerate(assignment.students):
        cells = student.cells + [""] * (len(sources) - len(student.cells))
        if row := known.get(student.student):
            cells = [old or new for old, new in zip(cells, laid_out(row), strict=True)]
        assignment.students[place] = replace(student, cells=cells)
    known_rows = {row.number for row in known.values()}
    rows = roster.students.items()
    return {name: laid_out(row) for name, row in rows if row.number not in known_rows}


def _known_students(assignment: Assignment, roster: Roster) -> dict[str, Row]:
    """Return the roster's row for each student who has a sheet. Refuse a row that is in doubt."""
    rows, directory = list(roster.students.values()), Directory(assignment)
    evidence = directory.evidence(roster.columns, rows, roster.path)
    if not evidence and roster.columns == assignment.columns:
        labels = [Row(row.number, [name]) for name, row in roster.students.items()]
        evidence = directory.evidence(["Student"], labels, roster.path)
    if not evidence:
        columns = ", ".join(filter(None, assignment.columns[:8]))
        problem = f"has no column that identifies students as the first roster did ({columns})"
        raise TutorError(f"{roster.path} {problem}, so I cannot tell who is new. Add one.")
    known: dict[str, Row] = {}
    for place, (name, row) in enumerate(roster.students.items()):
        whose = owner(evidence, place)
        if whose.student is None and (name in directory.labels.cells or not whose.is_a_stranger):
            problem = f"I cannot tell whether row {row.number} is a new student"
            raise TutorError(f"{roster.path}: {problem}: {whose.doubt} Mend it, or leave it out.")
        if whose.student and known.setdefault(whose.student, row) is not row:
            both = f"rows {known[whose.student].number} and {row.number}"
            raise TutorError(f"{roster.path}: {both} both fit {whose.student}, who has a sheet.")
    return known


def _source_columns(assignment: Assignment, roster: Roster) -> list[tuple[int, ...]]:
    """Return, for each of the homework's columns, the places in the roster of what belongs in it.

    A column that identifies students, and that the homework lacks, is first added to it.
    """
    headings = list(map(spelling, roster.columns))
    sources: list[tuple[int, ...]] = [
        (headings.index(heading),) if heading in headings else ()
        for heading in map(spelling, assignment.columns)
    ]
    own = identity_columns(assignment.columns, [Row(0, each.cells) for each in assignment.students])
    for column in identity_columns(roster.columns, list(roster.students.values())):
        if column.holds is Holds.OTHER or any(column.places[0] in each for each in sources):
            continue
        alike = [each.places for each in own if each.holds is column.holds]
        # An id under another heading may be another kind of id.
        if len(alike) == 1 and not sources[alike[0][0]] and column.holds is not Holds.ID:
            sources[alike[0][0]] = column.places
        else:
            assignment.columns.append(column.heading)
            sources.append(column.places)
    return sources
