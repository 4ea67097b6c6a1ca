"""A file of responses, matched to the students and the parts that were set."""

import re
from collections import Counter
from pathlib import Path

from msgspec import Struct

from tutor.classroom.matching import matched
from tutor.classroom.record import Assignment
from tutor.classroom.roster import is_points_row
from tutor.classroom.tables import ROWS_SAMPLED, Row, read_table
from tutor.errors import TutorError

Column = tuple[str, str]  # an exercise, and one of its parts

UNANSWERED = "-"  # as Moodle writes it
_ABOUT_AN_ANSWER = re.compile(r"\[(?:score|feedback)\]\s*$", re.IGNORECASE)  # Google's quizzes


class Submission(Struct, frozen=True):
    where: str  # its row, and its file if there are several
    answers: dict[Column, str]
    is_askew: bool  # its cells may not be under their own headers
    has_decimal_commas: bool


class Responses:
    """`submissions` holds each student's last, under their name in the roster."""

    def __init__(self, paths: list[Path], assignment: Assignment, parts: list[Column]) -> None:
        self.assignment, self.parts = assignment, parts
        self.submissions: dict[str, Submission] = {}
        self.notes: list[str] = []
        for path in paths:
            self._read(path, f" of {path}" if len(paths) > 1 else "")
        for each in assignment.students:
            if each.student not in self.submissions:
                self.notes.append(f"{each.student} is missing: no row has their answers.")

    def _read(self, path: Path, of_file: str) -> None:
        table = read_table(path)
        header, columns = self._header(table.rows, path, of_file)
        rows = [row for row in table.rows if row.number > header.number and not is_points_row(row)]
        others = [place for place in range(len(header.cells)) if place not in columns.values()]
        match, *seconds = matched(header, rows, others, self.assignment, path)
        unused = [header.cell(place) for place in others if place != match.place]
        if any(unused):
            names = ", ".join(filter(None, unused))
            self.notes.append(f"These columns{of_file} were not marked: {names}.")
        lengths = Counter(len(row.cells) for row in rows)
        usual_length = max([len(header.cells), *(length for length, _ in lengths.most_common(1))])
        for row in rows:
            where, student = f"{row.number}{of_file}", match.student(row)
            if student is None:
                who = f'Row {where}: "{row.cell(match.place)}"'
                self.notes.append(f"{who} is not on the roster, and was not marked.")
                continue
            if others_named := {second.student(row) for second in seconds} - {None, student}:
                other = others_named.pop()
                self.notes.append(f"Row {where} was taken for {student}'s, but also names {other}.")
            answers = {
                part: row.cell(place)
                for part, place in columns.items()
                if row.cell(place) not in ("", UNANSWERED)
            }
            beyond = row.cells[len(header.cells) :]
            is_askew = len(row.cells) > usual_length or any(map(str.strip, beyond))
            if answers:
                self._keep(student, Submission(where, answers, is_askew, table.separator == ";"))

    def _header(self, rows: list[Row], path: Path, of_file: str) -> tuple[Row, dict[Column, int]]:
        for row in rows[:ROWS_SAMPLED]:
            if columns := _columns_of(row, self.parts, path):
                for absent in (" ".join(part) for part in self.parts if part not in columns):
                    self.notes.append(f'No column{of_file} is headed "{absent}", so it is blank.')
                return row, columns
            self.notes.append(f"Row {row.number}{of_file} is above the header, so it was left out.")
        example = " ".join(self.parts[0])
        raise TutorError(
            f'{path}: no column is headed by an exercise and a part, as in "{example}".'
        )

    def _keep(self, student: str, submission: Submission) -> None:
        row = f"Row {submission.where}"
        if submission.is_askew:
            self.notes.append(f"{row} has more cells than the header, so a person must mark it.")
        if earlier := self.submissions.get(student):
            replaced = f"replaces row {earlier.where}"
            self.notes.append(f"{row} is a resubmission by {student}, and {replaced}.")
        self.submissions[student] = submission


def _columns_of(header: Row, parts: list[Column], path: Path) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    for place, heading in enumerate(header.cells):
        if _ABOUT_AN_ANSWER.search(heading):
            continue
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
