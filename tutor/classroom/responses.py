"""A file of responses, matched to the students and the parts that were set."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from tutor.classroom.record import Assignment
from tutor.classroom.roster import identity, is_points_row
from tutor.classroom.tables import ROWS_SAMPLED, Row, read_table
from tutor.errors import TutorError

Column = tuple[str, str]  # an exercise, and one of its parts


class Submission(Struct, frozen=True):
    row: int
    answers: dict[Column, str]
    is_askew: bool  # its cells may not be under their own headers
    has_decimal_commas: bool


class Responses(Struct, frozen=True):
    submissions: dict[str, Submission]  # under each student's name in the roster
    notes: list[str]


def read_responses(path: Path, assignment: Assignment, parts: list[Column]) -> Responses:
    table = read_table(path)
    first_rows = table.rows[:ROWS_SAMPLED]
    at = next((n for n, row in enumerate(first_rows) if _columns_of(row, parts, path)), None)
    if at is None:
        example = " ".join(parts[0])
        raise TutorError(
            f'{path}: no column is headed by an exercise and a part, as in "{example}".'
        )
    header, columns = table.rows[at], _columns_of(table.rows[at], parts, path)
    rows = [row for row in table.rows[at + 1 :] if not is_points_row(row)]
    others = [place for place in range(len(header.cells)) if place not in columns.values()]
    named_in, students = _student_column(rows, others, assignment, path)

    notes = [
        f"Row {row.number} is above the header, so it was left out." for row in table.rows[:at]
    ]
    notes += [
        f'No column is headed "{" ".join(p)}", so it counts as blank.'
        for p in parts
        if p not in columns
    ]
    if unused := [
        header.cell(place) for place in others if place != named_in and header.cell(place)
    ]:
        notes.append(f"These columns were not marked: {', '.join(unused)}.")
    usual_length = max(len(header.cells), _commonest(len(row.cells) for row in rows))
    submissions: dict[str, Submission] = {}
    for row in rows:
        answers = {part: row.cell(place) for part, place in columns.items()}
        student = students.get(identity(row.cell(named_in)))
        if student is None:
            who = f'Row {row.number}: "{row.cell(named_in)}"'
            notes.append(f"{who} is not on the roster, and was not marked.")
            continue
        if not any(answers.values()):
            continue
        is_askew = len(row.cells) > usual_length or any(
            map(str.strip, row.cells[len(header.cells) :])
        )
        if is_askew:
            notes.append(
                f"Row {row.number} has more cells than the header, so a person must mark it."
            )
        if earlier := submissions.get(student):
            notes.append(
                f"Row {row.number} is a resubmission by {student}, and replaces row {earlier.row}."
            )
        submissions[student] = Submission(row.number, answers, is_askew, table.separator == ";")
    missing = (each.student for each in assignment.students if each.student not in submissions)
    notes += [f"{student} is missing: no row has their answers." for student in missing]
    return Responses(submissions, notes)


def _commonest(lengths: Iterable[int]) -> int:
    return next((length for length, _ in Counter(lengths).most_common(1)), 0)


def _columns_of(header: Row, parts: list[Column], path: Path) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    for place, heading in enumerate(header.cells):
        if (part := _part_in(heading, parts)) and columns.setdefault(part, place) != place:
            raise TutorError(f'{path}: two columns are headed "{" ".join(part)}". Keep one.')
    return columns


def _part_in(heading: str, parts: list[Column]) -> Column | None:
    """The first that it names. Letter case decides only where nothing else does."""
    found = []
    for exercise, part in parts:
        pattern = rf"(?<![\w.]){re.escape(exercise)}[\s:_.-]+({re.escape(part)})(?!\w)"
        if match := re.search(pattern, heading, re.IGNORECASE):
            found.append(((match.start(), -len(part), match[1] != part), (exercise, part)))
    return min(found)[1] if found else None


def _student_column(
    rows: list[Row], candidates: list[int], assignment: Assignment, path: Path
) -> tuple[int, dict[str, str]]:
    """The column whose values are those of a column of the roster, and whose each value is."""
    lookups = [{identity(each.student): each.student for each in assignment.students}]
    for place in range(len(assignment.columns)):
        lookup = {identity(each.cells[place]): each.student for each in assignment.students}
        if len(lookup) == len(assignment.students) and "" not in lookup:
            lookups.append(lookup)
    values = {place: {identity(row.cell(place)) for row in rows} for place in candidates}
    pairs = [(place, lookup) for lookup in lookups for place in candidates]
    best = max(pairs, key=lambda pair: len(values[pair[0]] & pair[1].keys()), default=None)
    if best is None or (rows and not values[best[0]] & best[1].keys()):
        raise TutorError(f"{path}: no column holds students who are on the roster.")
    return best
