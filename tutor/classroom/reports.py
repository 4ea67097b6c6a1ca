"""What marking a class hands back: the gradebook, and each student's feedback."""

from decimal import Decimal
from pathlib import Path

from tutor.authoring.worksheet import page
from tutor.classroom.marking import BLANK, Cell
from tutor.classroom.record import Assignment
from tutor.classroom.tables import write_table
from tutor.notation.numbers import written
from tutor.teaching.markdown import escaped

GRADEBOOK, FEEDBACK = "gradebook.csv", "feedback"
LONGEST_QUOTED = 500


def write_gradebook(
    path: Path, assignment: Assignment, scores: list[float | None], out_of: float
) -> None:
    """A missing student's cell is empty, so that importing it enters no grade."""
    columns = assignment.columns
    # Canvas follows the name of an assignment that it has already with its number.
    names = [column.rsplit(" (", 1)[0] for column in columns]
    place = names.index(assignment.title) if assignment.title in names else len(columns)

    def with_cell(cells: list[str], cell: str) -> list[str]:
        cells = cells + [""] * (len(columns) - len(cells))
        return [*cells[:place], cell, *cells[place + 1 : len(columns)]]

    rows = [columns if place < len(columns) else [*columns, assignment.title]]
    if assignment.points_row:
        rows.append(with_cell(assignment.points_row, f"{out_of:g}"))
    for student, score in zip(assignment.students, scores, strict=True):
        rows.append(with_cell(student.cells, "" if score is None else f"{score:g}"))
    write_table(path, rows, for_excel=False)


def cell_feedback(cell: Cell, score: Decimal | None, points: Decimal, comment: str) -> str:
    earned = "to be marked by a person"
    if score is not None:
        earned = f"{written(score)} of {written(points)}"
    verdict = "" if cell.referral else f"{cell.verdict}, "
    lines = [f"**{escaped(f'{cell.exercise} {cell.part}')}:** {verdict}{earned}."]
    if cell.verdict != BLANK:
        lines += [f"You wrote: {escaped(cell.answer[:LONGEST_QUOTED])}", cell.feedback]
    if cell.expected and score is not None:
        lines.append(f"A right answer: {escaped(cell.expected)}")
    return "  \n".join(filter(None, [*lines, escaped(comment)]))


def feedback_page(
    title: str, student: str, score: Decimal, out_of: Decimal, blocks: list[str]
) -> str:
    total = f"**{written(score)} of {written(out_of)}.**" if blocks else "Nothing was handed in."
    return page([f"# {escaped(title)}", f"For: {escaped(student)}", total, *blocks])
