"""The gradebook. Importing it into Canvas or Moodle changes this homework's marks, and no more.

Both take a blank cell to erase a grade, and leave alone a row or a column that is not there. So
the gradebook has no row for a missing student, and no column of any other assignment.
"""

import re
from decimal import ROUND_HALF_UP, Decimal

from tutor.errors import TutorError
from tutor.maths.numbers import written
from tutor.teacher.record import RECORD, Assignment
from tutor.teacher.roster import POINTS_POSSIBLE, Holds, identity_columns, is_from_canvas, spelling
from tutor.teacher.tables import Row

GRADEBOOK = "gradebook.csv"
# Canvas's importer needs these, in the order of its export. It takes any other for a grade.
CANVAS_COLUMNS = (
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
)  # fmt: skip
_MOODLE_HEADING = re.compile(r".*\((?:Real|Percentage|Letter|Feedback)\)|Last downloaded from .*")


class Gradebook:
    """The layout of a homework's gradebook, with `notes` on it for the teacher."""

    def __init__(self, assignment: Assignment, out_of: Decimal) -> None:
        self.assignment, self.out_of = assignment, out_of
        self.notes: list[str] = []
        self.own_place = own_column(assignment.columns, assignment.title)
        self.is_new = self.own_place is None
        self.heading = assignment.title
        self.possible = out_of  # what a perfect paper is imported as
        if self.own_place is not None:
            self.heading = assignment.columns[self.own_place]
            self.possible = self._points_possible(self.own_place) or out_of
        if self.possible != out_of:
            self.notes.append(
                f'"{self.heading}" is out of {written(self.possible)} in the roster, and the '
                f"homework is out of {written(out_of)}, so the gradebook's marks are scaled."
            )
        if _is_from_moodle(assignment) and not self.is_new:
            self.notes.append(
                f'Moodle\'s export does not say what "{self.heading}" is out of. Before you '
                f"import the gradebook, make its maximum grade {written(out_of)}."
            )

    def rows(self, scores: dict[str, Decimal]) -> list[list[str]]:
        """Return the header, any row of points, and a row for each student who is in `scores`."""
        columns, places = self.assignment.columns, self._kept_columns()
        rows = [[*(columns[place] for place in places), self.heading]]
        if self.assignment.points_row or (is_from_canvas(columns) and self.is_new):
            rows.append([POINTS_POSSIBLE, *[""] * (len(places) - 1), written(self.possible)])
        for student in self.assignment.students:
            if student.student in scores:
                cells = [student.cells[place] for place in places]
                if not any(cells):  # a latecomer, from a roster with other columns
                    cells[0] = student.student
                rows.append([*cells, self._scaled(scores[student.student])])
        return rows

    def _scaled(self, score: Decimal) -> str:
        """Return a score as the gradebook's text, rescaled if the roster's maximum differs."""
        if self.possible == self.out_of or not self.out_of:
            return f"{score.normalize():f}"
        scaled = score * self.possible / self.out_of
        return f"{scaled.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}"

    def _points_possible(self, place: int) -> Decimal | None:
        """Return what the roster says that a column is out of, if it says."""
        cell = Row(0, self.assignment.points_row or []).cell(place).replace(",", ".")
        return Decimal(cell) if re.fullmatch(r"\d{1,9}(?:\.\d+)?", cell) else None

    def _kept_columns(self) -> list[int]:
        """Return the places of the roster's columns that go before the score.

        From Canvas, they are those that its importer needs. From Moodle, they are those that safely
        identify a student. From any other roster, they are all but this homework's own.
        """
        columns, students = self.assignment.columns, self.assignment.students
        if is_from_canvas(columns):
            places = {spelling(heading): place for place, heading in enumerate(columns)}
            return [places[each] for each in map(spelling, CANVAS_COLUMNS) if each in places]
        if not _is_from_moodle(self.assignment):
            return [place for place in range(len(columns)) if place != self.own_place]
        labels = [each.student for each in students]
        kept: list[int] = []
        for column in identity_columns(columns, [Row(0, each.cells) for each in students]):
            # Matching on a blank cell, Moodle gives the mark to the student of the row above.
            is_safe = all(column.cells) or not any(column.cells) or column.holds is Holds.NAME
            if column.cells == labels or (column.holds is not Holds.OTHER and is_safe):
                kept += column.places
        return sorted(kept) or [0]


def own_column(columns: list[str], title: str) -> int | None:
    """Return the place of the column that the roster already has for this homework, if any.

    For the title "hw1", it is headed "hw1", "hw1 (4711)" by Canvas, or "Assignment: hw1 (Real)" by
    Moodle. Raise TutorError if more than one column fits.
    """
    title = re.escape(" ".join(title.split()))
    pattern = rf"{title}(?: \(\d+\))?|(?:[^:]+: )?{title} \(Real\)"
    headings = (" ".join(each.split()) for each in columns)
    places = [at for at, each in enumerate(headings) if re.fullmatch(pattern, each, re.IGNORECASE)]
    if len(places) > 1:
        both = " and ".join(f'"{columns[place]}"' for place in places)
        remedy = f'Give the whole heading of one as the title (--title, or "title" in {RECORD}).'
        raise TutorError(f"The roster's columns {both} could each be this homework's. {remedy}")
    return places[0] if places else None


def _is_from_moodle(assignment: Assignment) -> bool:
    """Say whether the roster looks like one that Moodle exported.

    It does if it has a heading of Moodle's, such as "Quiz (Real)", or if the first two students'
    rows end in the same Unix time.
    """
    last_cells = {each.cells[-1].strip() for each in assignment.students[:2]}
    is_one_time = len(assignment.students) > 1 and len(last_cells) == 1
    ends_in_a_time = is_one_time and re.fullmatch(r"[12]\d{9}", last_cells.pop())
    return bool(ends_in_a_time) or any(map(_MOODLE_HEADING.fullmatch, assignment.columns))
