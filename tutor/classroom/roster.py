"""Who is in a class, from a file of any columns."""

import re
import unicodedata
from pathlib import Path

from msgspec import Struct

from tutor.classroom.tables import Row, read_table
from tutor.errors import TutorError

MAX_STUDENTS = 50_000
POINTS_POSSIBLE = "points possible"  # Canvas's row, which is no student
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_NAMES_A_STUDENT = (r"login|user", r"\bid\b|_id|id_|number", r"student|name")  # the best first


class Roster(Struct, frozen=True):
    """`students` holds each one's cells, under the header of their column."""

    columns: list[str]
    students: dict[str, list[str]]
    points_row: list[str] | None
    notes: list[str]


def identity(cell: str) -> str:
    """What is the same in every spelling of a student. Spreadsheets drop the zeros of 007."""
    folded = " ".join(unicodedata.normalize("NFKC", cell).casefold().lstrip("'").split())
    return folded.lstrip("0") or folded if folded.isdecimal() else folded


def is_points_row(row: Row) -> bool:
    return identity(row.cell(0)) == POINTS_POSSIBLE


def read_roster(path: Path) -> Roster:
    above, header, rows = _parted(read_table(path).rows)
    points_row = next((row.cells for row in rows if is_points_row(row)), None)
    rows = [row for row in rows if not is_points_row(row)]
    if len(rows) > MAX_STUDENTS:
        raise TutorError(f"{path} is past the limit of {MAX_STUDENTS:,} students.")
    if not rows:
        raise TutorError(f"{path} lists no students under its first row.")
    column = _student_column(header, rows, path)
    are_emails = _holds_emails(column, rows)
    notes = [f"Row {row.number} is above the header, so it was left out." for row in above]
    students: dict[str, list[str]] = {}
    first_rows: dict[str, int] = {}
    for row in rows:
        student = row.cell(column)
        if any(map(str.strip, row.cells[len(header) :])):
            raise TutorError(f"{path}: row {row.number} has more cells than the header has.")
        if not student:
            notes.append(f'Row {row.number} has no "{header[column]}", so it was left out.')
        elif (first := first_rows.setdefault(identity(student), row.number)) != row.number:
            if not are_emails:
                raise TutorError(f'{path}: rows {first} and {row.number} are both "{student}".')
            notes.append(f"Row {row.number} repeats {student} of row {first}, who gets one sheet.")
        else:
            students[student] = (row.cells + [""] * len(header))[: len(header)]
            if are_emails and not _EMAIL.fullmatch(student):
                notes.append(
                    f'Row {row.number}: "{student}" is no email address, but gets a sheet.'
                )
    return Roster(header, students, points_row, notes)


def _parted(rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
    """Any title, the header and the rest. A bare list of students is given a header."""
    widest = max(row.filled for row in rows)
    at = next(place for place, row in enumerate(rows) if row.filled > 1 or widest == 1)
    cells = [cell.strip() for cell in rows[at].cells]
    if any(_EMAIL.fullmatch(cell) or re.fullmatch(r"[A-Za-z]{0,4}\d{3,}", cell) for cell in cells):
        header = ["Student", *(f"Column {number}" for number in range(2, len(cells) + 1))]
        return rows[:at], header, rows[at:]
    return rows[:at], cells, rows[at + 1 :]


def _holds_emails(column: int, rows: list[Row]) -> bool:
    return 2 * sum(bool(_EMAIL.fullmatch(row.cell(column))) for row in rows) > len(rows)


def _student_column(header: list[str], rows: list[Row], path: Path) -> int:
    """Emails, if there are any; or else what tells most students apart, and is named for it."""
    columns = range(len(header))
    variety = [len({identity(row.cell(column)) for row in rows} - {""}) for column in columns]
    if with_emails := [column for column in columns if _holds_emails(column, rows)]:
        return max(with_emails, key=variety.__getitem__)
    most_varied = [column for column in columns if variety[column] == max(variety)]
    for pattern in (*_NAMES_A_STUDENT, "^"):
        for column in most_varied:
            is_named = re.search(pattern, header[column], re.IGNORECASE)
            is_numbered = all(re.search(r"\d", row.cell(column)) for row in rows[:9])
            if is_named and (
                pattern != "^" or (is_numbered and not re.search(r"\d", header[column]))
            ):
                return column
    remedy = 'Give it a first row that calls one column "Email", "ID" or "Name".'
    raise TutorError(f"{path}: I cannot tell which column names the students. {remedy}")
