"""Adding a roster to a homework: who on it is new, and where their cells go."""

from msgspec.structs import replace

from tutor.classroom.identities import Holds, identity_columns, spelling
from tutor.classroom.matching import Directory, owner
from tutor.classroom.record import Assignment
from tutor.classroom.roster import MAX_STUDENTS, Roster
from tutor.classroom.tables import Row
from tutor.errors import TutorError


def merge_roster(assignment: Assignment, roster: Roster) -> dict[str, list[str]]:
    """Return each newcomer's cells, laid out under the homework's columns.

    The homework gains the roster's new ways to know a student, such as a column of emails.
    """
    if not assignment.students:
        assignment.columns, assignment.points_row = roster.columns, roster.points_row
        return {name: row.cells for name, row in roster.students.items()}
    known = _known_students(assignment, roster)
    if len(assignment.students) + len(roster.students) - len(known) > MAX_STUDENTS:
        raise TutorError(f"That is past the limit of {MAX_STUDENTS:,} students.")
    sources = _source_columns(assignment, roster)

    def laid_out(row: Row) -> list[str]:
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
