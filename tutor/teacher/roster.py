"""Reading who is in a class from a table of any columns.

This also decides which columns can say who someone is, and when two spellings are the same.
"""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from tutor.errors import TutorError
from tutor.teacher.tables import Row, read_table

EMAIL = re.compile(r"[^@\s]+@[^@\s]+")

MAX_STUDENTS = 50_000
POINTS_POSSIBLE = "Points Possible"  # Canvas's row, which is no student
_NAMES_A_STUDENT = (r"login|user", r"\bid\b|_id|id_|number", r"student|name")  # the best first


class Holds(Enum):
    """What a column holds. The strongest evidence of who someone is comes first."""

    EMAIL = "email"
    LOGIN = "login"
    ID = "id"
    OTHER = "other"  # the heading does not say, as when it is in another language
    NAME = "full name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"


# A heading says what its column holds only if it says nothing else: "Partner's email" does not.
_FILLER_WORDS = re.compile(
    r"\b(?:what|is|please|enter|type|your|my|the|s|student|school|university|campus|sis|address"
    r"|adresse|required)\b"
)
_HEADINGS = {
    Holds.EMAIL: r"e?mail(?:id)?",
    Holds.LOGIN: r"login(?:id|name)?|user(?:name)?|netid",
    Holds.ID: r"(?:student|user|matriculation|registration|roll)?(?:id|number|no|idnumber|idno)",
    Holds.NAME: r"(?:full|student|display)?name|firstandlastnames?|",  # or just "Student"
    Holds.FIRST_NAME: r"(?:first|given|fore)(?:names?)?",
    Holds.LAST_NAME: r"(?:last|family|sur)(?:name)?",
}


class IdentityColumn(Struct, frozen=True):
    """A column, or two that make a full name, with its text for each row."""

    heading: str
    holds: Holds
    is_headed_so: bool  # whether its heading says what it holds
    cells: list[str]
    places: tuple[int, ...]  # in the table


class Roster(Struct, frozen=True):
    """A class as read from a file. `students` maps the name on each one's sheet to their row."""

    path: Path
    columns: list[str]
    students: dict[str, Row]
    points_row: list[str] | None
    notes: list[str]


def read_roster(path: Path) -> Roster:
    """Read the students from a table. Rows that are no student's are left out, with a note.

    Canvas's own extra rows are dropped with no note. Raise TutorError if there are no students or
    too many, if a row is longer than the header, or if the students cannot be told apart.
    """
    above, header, rows = _title_header_and_rows(read_table(path).rows)
    notes = [f"Row {row.number} is above the header, so it was left out." for row in above]
    points_row = next((row.cells for row in rows if is_points_row(row)), None)
    rows = [row for row in rows if not is_points_row(row)]
    if is_from_canvas(header):
        rows = [row for row in rows if _is_a_student_in_canvas(row)]
    if len(rows) > 1 and _continues_the_header(rows[0], rows[1:]):
        notes.append(f"Row {rows[0].number} was taken for a part of the header.")
        header, rows = _joined_header(header, rows[0]), rows[1:]
    if len(rows) > MAX_STUDENTS:
        raise TutorError(f"{path} is past the limit of {MAX_STUDENTS:,} students.")
    if not rows:
        raise TutorError(f"{path} lists no students under its first row.")
    for row in rows:
        if any(map(str.strip, row.cells[len(header) :])):
            raise TutorError(f"{path}: row {row.number} has more cells than the header has.")
    rows = [Row(row.number, (row.cells + [""] * len(header))[: len(header)]) for row in rows]
    students = _students(identity_columns(header, rows), rows, path, notes)
    return Roster(path, header, students, points_row, notes)


def heading_holds(heading: str) -> Holds:
    """Return what a heading such as "Your e-mail address" says that its column holds.

    A heading that is unknown, or says more, as "Partner's email" does, gives Holds.OTHER.
    """
    words = re.sub(r"[\W_]+", " ", heading.casefold()).strip()
    # Microsoft Forms tells a repeated heading apart by a digit: "Name2".
    rest = _FILLER_WORDS.sub("", words).replace(" ", "").rstrip("12")
    if not rest and "student" not in words:
        return Holds.OTHER
    fitting = (holds for holds, pattern in _HEADINGS.items() if re.fullmatch(pattern, rest))
    return next(fitting, Holds.OTHER)


def identity_columns(
    header: list[str], rows: list[Row], left_out: Collection[int] = ()
) -> list[IdentityColumn]:
    """Return each column of a table, but for the places in `left_out`, with what it holds.

    The heading decides that, unless most filled cells are emails. A first and a last name are
    joined into one full name, which comes last.
    """
    columns = []
    for place, heading in enumerate(header):
        if place in left_out:
            continue
        cells = [row.cell(place) for row in rows]
        by_heading = heading_holds(heading)
        filled = [cell for cell in cells if cell]
        are_emails = 2 * sum(bool(EMAIL.fullmatch(cell)) for cell in filled) > len(filled)
        holds = Holds.EMAIL if are_emails else by_heading
        is_headed_so = by_heading is not Holds.OTHER
        columns.append(IdentityColumn(heading.strip(), holds, is_headed_so, cells, (place,)))
    first = next((each for each in columns if each.holds is Holds.FIRST_NAME), None)
    last = next((each for each in columns if each.holds is Holds.LAST_NAME), None)
    if not first or not last:
        return columns
    names = [" ".join(pair).strip() for pair in zip(first.cells, last.cells, strict=True)]
    heading, places = f"{first.heading} and {last.heading}", first.places + last.places
    others = [each for each in columns if each is not first and each is not last]
    return [*others, IdentityColumn(heading, Holds.NAME, True, names, places)]


def strength(holds: Holds) -> int:
    """Return 0 for the strongest evidence, an email or a login, and more for weaker evidence."""
    return max(list(Holds).index(holds) - 1, 0)


@lru_cache(maxsize=100_000)
def spelling(cell: str) -> str:
    """Return the cell in lower case and with single spaces. "Lee, Ann" becomes "ann lee"."""
    text = unicodedata.normalize("NFKC", cell).casefold().lstrip("'")
    last_name, _, first_name = text.partition(",")
    return " ".join(f"{first_name} {last_name}".split())


def loose_spelling(cell: str) -> str:
    """Return the `spelling` without what typing or a spreadsheet loses: accents and leading 0s."""
    text = spelling(cell)
    if text.isdecimal():
        return text.lstrip("0") or "0"
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def is_points_row(row: Row) -> bool:
    """Say whether a row is Canvas's "Points Possible", and so is no student's."""
    return row.cell(0).casefold() == POINTS_POSSIBLE.casefold()


def is_from_canvas(header: list[str]) -> bool:
    """Say whether the header is that of a gradebook which Canvas has exported."""
    headings = [spelling(each) for each in header]
    begins_so = headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    return (begins_so or "sis login id" in headings) and {"id", "section"} <= set(headings)


def _students(
    columns: list[IdentityColumn], rows: list[Row], path: Path, notes: list[str]
) -> dict[str, Row]:
    """Return {name on the sheet: row} for the students, and add to `notes` whatever is odd.

    A row with no name is left out, as is a repeated email whose row agrees with the first. Any
    other repeated name raises TutorError.
    """
    column = _student_column(columns, path)
    others = [each for each in columns if each.is_headed_so]
    students: dict[str, Row] = {}
    first_places: dict[str, int] = {}
    for place, (student, row) in enumerate(zip(column.cells, rows, strict=True)):
        first = first_places.setdefault(spelling(student), place)
        if not student:
            notes.append(f'Row {row.number} has no "{column.heading}", so it was left out.')
        elif first == place:
            students[student] = row
            if column.holds is Holds.EMAIL and not EMAIL.fullmatch(student):
                notes.append(
                    f'Row {row.number}: "{student}" is no email address, but gets a sheet.'
                )
        elif column.holds is Holds.EMAIL and _are_one_person(others, first, place):
            repeats = f"repeats {student} of row {rows[first].number}"
            notes.append(f"Row {row.number} {repeats}, who gets one sheet.")
        else:
            both = f"rows {rows[first].number} and {row.number}"
            raise TutorError(f'{path}: {both} are both "{student}".')
    return students


def _are_one_person(columns: list[IdentityColumn], place: int, other_place: int) -> bool:
    """Say whether two rows agree in each of the columns that both have filled in."""
    pairs = ({spelling(each.cells[place]), spelling(each.cells[other_place])} for each in columns)
    return all(len(pair - {""}) < 2 for pair in pairs)


def _title_header_and_rows(rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
    """Split a table into (rows above the header, header, rest). A bare list is given a header.

    The header is the first row with two or more filled cells, or else the first row. If it holds an
    email or an id, it is a student's row, and a header is made up.
    """
    widest = max(row.filled for row in rows)
    at = next(place for place, row in enumerate(rows) if row.filled > 1 or widest == 1)
    cells = [cell.strip() for cell in rows[at].cells]
    if any(EMAIL.fullmatch(cell) or re.fullmatch(r"[A-Za-z]{0,4}\d{3,}", cell) for cell in cells):
        header = ["Student", *(f"Column {number}" for number in range(2, len(cells) + 1))]
        return rows[:at], header, rows[at:]
    return rows[:at], cells, rows[at + 1 :]


def _is_a_student_in_canvas(row: Row) -> bool:
    """Say whether a row is a real student's: not the one on posting, nor the test student."""
    names = spelling(row.cell(0)), spelling(f"{row.cell(0)}, {row.cell(1)}")
    # Its name is translated, but its login is always a hash.
    has_a_hash = any(re.fullmatch(r"[0-9a-f]{40}", cell) for cell in row.cells)
    return bool(row.cell(0) or row.cell(1)) and "test student" not in names and not has_a_hash


def _continues_the_header(row: Row, rest: list[Row]) -> bool:
    """Say whether the row under the header holds more headings, where others hold students.

    It never does if it has an email or an id. Otherwise it does if it has a known heading, or if
    its cells are all filled and have no dot while every row of `rest` has an @.
    """

    def has_an_email_or_id(each: Row) -> bool:
        """Say whether some cell of a row looks like an email address or an id."""
        return any(re.search(r"@|^\S*\d\d", cell.strip()) for cell in each.cells)

    if has_an_email_or_id(row):
        return False
    cells = [cell.strip() for cell in row.cells if not re.search(r"\d", cell)]
    if any(heading_holds(cell) is not Holds.OTHER for cell in cells):
        return True
    # A student who only lacks an email, or has mistyped it, has a blank or a dot in its place.
    is_all_words = all(cell and "." not in cell for cell in map(str.strip, row.cells))
    return is_all_words and all("@" in "".join(each.cells) for each in rest)


def _joined_header(upper: list[str], lower: Row) -> list[str]:
    """Return one heading for each column of a header that takes two rows.

    It is the lower one if that says what the column holds, or if the upper is blank. Otherwise it
    is the upper one.
    """
    header = []
    for above, below in zip_longest(upper, map(str.strip, lower.cells), fillvalue=""):
        is_upper_clearer = above and heading_holds(below) is Holds.OTHER
        header.append(above if is_upper_clearer or not below else below)
    return header


def _student_column(columns: list[IdentityColumn], path: Path) -> IdentityColumn:
    """Return the column that names the sheets: emails, or else one that tells most people apart.

    Emails must fill over half of the rows. Among the most varied columns, a login is preferred,
    then an id, then a name. Raise TutorError if none of them seems to name students.
    """

    def variety(column: IdentityColumn) -> int:
        """Count the different values in a column, leaving out blanks."""
        return len(set(map(spelling, column.cells)) - {""})

    emails = [each for each in columns if each.holds is Holds.EMAIL]
    emails = [each for each in emails if 2 * sum(map(bool, each.cells)) > len(each.cells)]
    if emails:
        return max(emails, key=lambda each: (variety(each), each.is_headed_so))
    most = max(map(variety, columns))
    most_varied = [each for each in columns if variety(each) == most]
    for pattern in _NAMES_A_STUDENT:
        for column in most_varied:
            if re.search(pattern, column.heading, re.IGNORECASE):
                return column
    for column in most_varied:
        is_numbered = all(re.search(r"\d", cell) for cell in column.cells[:9])
        if column.is_headed_so or (is_numbered and not re.search(r"\d", column.heading)):
            return column
    remedy = 'Give it a first row that calls one column "Email", "ID" or "Name".'
    raise TutorError(f"{path}: I cannot tell which column names the students. {remedy}")
