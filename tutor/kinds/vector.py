"""The vector kind: a vector or a matrix, whose entries are marked as numbers or formulas are."""

from collections.abc import Iterator

from tutor.course.parts import MathsPart, VectorPart
from tutor.errors import Faults
from tutor.kinds import formula, maths, number
from tutor.kinds.base import Form, Kind, Model, Question, WrongAnswer

mark = maths.mark


def validate(question: Question[VectorPart], faults: Faults) -> None:
    """Check the part as a number or a formula is checked, which includes its shape."""
    entries_kind(question.part).validate(question, faults)


def ask(question: Question[VectorPart]) -> Form:
    """Return instructions with the layout, as in "a vector, as […, …]", and what to put."""
    *rows, columns = question.part.shape
    row = f"[{', '.join('…' * columns)}]" if columns <= 4 else f"[{columns} entries]"
    layout = f"a vector, as {row}"
    if rows:
        more = ", …" if rows[0] > 2 else ""
        layout = f"a matrix, as [{row}, {row}{more}]"
    return Form((f"{layout}; ", *entries_kind(question.part).ask(question).how))


def model(question: Question[VectorPart]) -> Model:
    """Return the right vector or matrix."""
    return entries_kind(question.part).model(question)


def wrong_answers(question: Question[VectorPart]) -> Iterator[WrongAnswer]:
    """Yield the vectors or matrices that the foreseen slips give.

    If the entries are formulas, only the part's own slips are used.
    """
    return entries_kind(question.part).wrong_answers(question)


def entries_kind(part: MathsPart) -> Kind:
    """Return the kind's module that handles a part's entries: `formula` or `number`."""
    if part.is_formula:
        return formula
    return number
