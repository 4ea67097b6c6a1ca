"""The page of feedback that each student gets back, as Markdown."""

from decimal import Decimal

from tutor.authoring.worksheet import page
from tutor.classroom.by_hand import HandMark
from tutor.classroom.marking import BLANK, Cell
from tutor.notation.numbers import written
from tutor.teaching.markdown import escaped

FEEDBACK = "feedback"
LONGEST_QUOTED = 500


def cell_feedback(cell: Cell, score: Decimal | None, points: Decimal, by_hand: HandMark) -> str:
    """Return the feedback on one part. `score` is None while it waits for a person."""
    is_marked_by_hand = by_hand.score is not None
    earned = "to be marked by a person"
    if score is not None:
        earned = f"{written(score)} of {written(points)}"
    verdict = "" if cell.referral or is_marked_by_hand else f"{cell.verdict}, "
    lines = [f"**{escaped(f'{cell.exercise} {cell.part}')}:** {verdict}{earned}."]
    if cell.verdict != BLANK:
        lines.append(f"You wrote: {escaped(cell.answer[:LONGEST_QUOTED])}")
    if not is_marked_by_hand:  # the tutor's own opinion would contradict the teacher's
        lines.append(cell.feedback)
    if cell.expected and score is not None:
        lines.append(f"A right answer: {escaped(cell.expected)}")
    return "  \n".join(filter(None, [*lines, escaped(by_hand.comment)]))


def feedback_page(
    title: str, student: str, score: Decimal, out_of: Decimal, blocks: list[str]
) -> str:
    total = f"**{written(score)} of {written(out_of)}.**" if blocks else "Nothing was handed in."
    return page([f"# {escaped(title)}", f"For: {escaped(student)}", total, *blocks])
