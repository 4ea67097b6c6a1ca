"""A vector or a matrix, of numbers or of formulas. Each entry is marked as one of those is."""

from collections.abc import Iterator

from tutor.course.parts import MathsPart, VectorPart
from tutor.errors import Faults
from tutor.kinds import formula, maths, number
from tutor.kinds.base import Form, Kind, Model, Question, WrongAnswer

mark = maths.mark


def validate(question: Question[VectorPart], faults: Faults) -> None:
    entries_kind(question.part).validate(question, faults)


def ask(question: Question[VectorPart]) -> Form:
    *rows, columns = question.part.shape
    row = f"[{', '.join('…' * columns)}]" if columns <= 4 else f"[{columns} entries]"
    layout = f"a vector, as {row}"
    if rows:
        more = ", …" if rows[0] > 2 else ""
        layout = f"a matrix, as [{row}, {row}{more}]"
    return Form((f"{layout}; ", *entries_kind(question.part).ask(question).how))


def model(question: Question[VectorPart]) -> Model:
    return entries_kind(question.part).model(question)


def wrong_answers(question: Question[VectorPart]) -> Iterator[WrongAnswer]:
    return entries_kind(question.part).wrong_answers(question)


def entries_kind(part: MathsPart) -> Kind:
    if part.is_formula:
        return formula
    return number
