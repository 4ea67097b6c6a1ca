"""Which column of the responses says whose each row is."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from tutor.classroom.record import Assignment
from tutor.classroom.roster import identity
from tutor.classroom.tables import Row
from tutor.errors import TutorError


class Match(Struct, frozen=True):
    """A column of the responses, read as one of the roster's."""

    place: int
    heading: str  # the roster's
    students: dict[str, str]  # under the identities of their cells

    def student(self, row: Row) -> str | None:
        return self.students.get(identity(row.cell(self.place)))


def matched(
    header: Row, rows: list[Row], places: list[int], assignment: Assignment, path: Path
) -> list[Match]:
    """The one to go by, and then any others that are headed as in the roster."""
    values = {place: {identity(row.cell(place)) for row in rows} for place in places}
    matches = [Match(place, *column) for column in _keys(assignment) for place in places]

    def hits(match: Match) -> int:
        return len(values[match.place] & match.students.keys())

    matches.sort(key=hits, reverse=True)
    if not matches or (rows and not hits(matches[0])):
        raise TutorError(f"{path}: no column holds students who are on the roster.")
    likely = [each for each in matches if 2 * hits(each) >= hits(matches[0])]
    named = [each for each in likely if identity(header.cell(each.place)) == identity(each.heading)]
    if named:
        return named
    for row in rows:
        students = sorted({student for each in likely if (student := each.student(row))})
        if len(students) > 1:
            remedy = "Head the students' column just as it is in the roster."
            either = " or ".join(students)
            raise TutorError(f"{path}: row {row.number} could be by {either}. {remedy}")
    return likely[:1]


def _keys(assignment: Assignment) -> Iterator[tuple[str, dict[str, str]]]:
    """The roster's columns that tell students apart, after the one of the blank responses."""
    students = assignment.students
    yield "Student", {identity(each.student): each.student for each in students}
    for place, heading in enumerate(assignment.columns):
        filled = [each for each in students if identity(each.cells[place])]
        owners = {identity(each.cells[place]): each.student for each in filled}
        if len(owners) == len(filled):
            yield heading, owners
