"""homework.html: the one page on which every student of a class finds their own questions.

It holds no answer, variant number, name or address. A student's sheet is filed under salted hashes
of whatever the roster knows them by, and page/page.js hashes what they type to find it.
"""

import unicodedata
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

from tutor.errors import TutorError
from tutor.saving import save
from tutor.teacher.html import filled_in
from tutor.teacher.matching import Directory, RosterColumn
from tutor.teacher.record import Assignment, ProgressBar, Variants
from tutor.teacher.roster import Holds, loose_spelling, spelling
from tutor.teacher.typeset import TypesetExercise, Typesetter, VariantKey
from tutor.teacher.worksheet import marks
from tutor.teaching.markdown import Draw

PAGE = "homework.html"
LARGEST_CLASS = 2_000  # every student downloads the whole class's questions
HASH_LENGTH = 20  # hexadecimal digits
WORDS_FOR = {
    Holds.EMAIL: "email address",
    Holds.LOGIN: "login",
    Holds.ID: "student id",
    Holds.NAME: "full name",
}


class PageNotWritten(TutorError):
    """The homework is set, but has no page. The message says why."""


def write_page(
    folder: Path, assignment: Assignment, variants: Variants, draw: Draw, progress: ProgressBar
) -> Path:
    """Write the page for the whole class, in place of any earlier one, and return its path.

    Raise PageNotWritten if the class is too large, or if some other file has the page's name.
    """
    path, homework = folder / PAGE, assignment.public_id
    if len(assignment.students) > LARGEST_CLASS:
        limit = f"the limit of {LARGEST_CLASS:,} students for one page"
        raise PageNotWritten(f"The class is past {limit}, so {path} was not written.")
    if path.exists() and homework.encode() not in path.read_bytes():
        remedy = "Move it away, and run this again."
        raise PageNotWritten(f"{path} is not this homework's page, so it was left alone. {remedy}")
    directory = Directory(assignment)
    columns = _columns_that_students_know(directory)
    sheet_ids = {each.student: assignment.sheet_id(each) for each in assignment.students}
    found_by = {
        _hashed(homework, typed): sheet_ids[student]
        for typed, student in _ways_to_type_each_student(directory.labels, columns).items()
    }
    typesetter = Typesetter(variants, draw, with_solutions=False)
    typeset = typesetter.exercises_of(assignment.students, progress)
    lines, sheets = _pooled_sheets(assignment, typeset)
    page = filled_in(
        "homework",
        title=assignment.title,
        due=assignment.due,
        total=marks(sum(variants.points().values())),
        known_by=" or ".join(dict.fromkeys(WORDS_FOR.get(c.holds, c.heading) for c in columns)),
        data={
            "homework": homework,
            "title": assignment.title,
            "foundBy": dict(sorted(found_by.items())),  # in no order that the roster has
            "sheets": sheets,
            "lines": lines,
        },
    )
    save(path, page)
    return path


def _pooled_sheets(
    assignment: Assignment, typeset: dict[VariantKey, TypesetExercise]
) -> tuple[list[str], dict[str, list[int]]]:
    """Return every distinct line of the class's HTML, and {sheet id: the places of its lines}.

    Most lines are the same for everyone, so this keeps the page small.
    """
    exercises = {
        key: filled_in("exercise_to_answer", exercise=exercise).split("\n")
        for key, exercise in typeset.items()
    }
    places: dict[str, int] = {}
    sheets = {}
    for student in sorted(assignment.students, key=assignment.sheet_id):
        lines = (line for key in student.variants.items() for line in exercises[key])
        own = [places.setdefault(line, len(places)) for line in lines]
        sheets[assignment.sheet_id(student)] = own
    return list(places), sheets


def _columns_that_students_know(directory: Directory) -> list[RosterColumn]:
    """Return the roster's emails, logins and ids, and whichever column names the sheets."""
    columns = [
        column
        for column in directory.columns
        if column.holds in (Holds.EMAIL, Holds.LOGIN, Holds.ID)
        or column.cells == directory.labels.cells
    ]
    return columns or [directory.labels]


def _ways_to_type_each_student(labels: RosterColumn, columns: list[RosterColumn]) -> dict[str, str]:
    """Return {what a student may type: that student}, leaving out whatever fits two students.

    A cell may be typed without its accents or leading zeros. The name on a student's sheet always
    finds them, so that nobody is shut out.
    """
    fitting: dict[str, set[str]] = defaultdict(set)
    for column in columns:
        for student, cell in column.cells.items():
            for form in (cell, spelling(cell), loose_spelling(cell)):
                fitting[_as_typed(form)].add(student)
    ways = {typed: students.pop() for typed, students in fitting.items() if len(students) == 1}
    return ways | {_as_typed(student): student for student in labels.cells}


def _as_typed(text: str) -> str:
    """Return text in lower case and with single spaces, just as `asTyped` in page.js does."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _hashed(salt: str, typed: str) -> str:
    """Return the hash under which a sheet is found, just as `hashed` in page.js does."""
    return sha256(f"{salt} {typed}".encode()).hexdigest()[:HASH_LENGTH]
