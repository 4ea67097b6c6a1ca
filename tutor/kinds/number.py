"""A number, typed as a value, an expression or working."""

from collections.abc import Iterator

from tutor.course.parts import MathsPart
from tutor.errors import ContentError, Faults
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.marking.target import Target
from tutor.maths.display import is_shown_whole, numbers_in, shown_numbers
from tutor.maths.environment import Budget
from tutor.maths.evaluate import worked_out
from tutor.maths.numbers import within
from tutor.maths.printer import plain, unicode
from tutor.maths.tree import Chain, Node, Prose, is_number
from tutor.teaching.prose import exact_form

LONGEST_EXACT_FORM = 44
PRECISION = {
    "3": "3 significant digits, or an expression",
    "2": "2 significant digits, or an expression",
    "exact": "the exact value",
}

mark = maths.mark


def validate(question: Question[MathsPart], faults: Faults) -> None:
    variant, name = question.variant, question.name
    points = variant.points()
    maths.check_shape(question)
    maths.check_agreement(variant, name, points)
    first, *others = (numbers_in(worked_out(variant.reference(name), point)) for point in points)
    if not all(all(map(within, other, first)) for other in others):
        raise ContentError('This answer depends on a symbol. List it in "in_terms_of".')
    maths.check_slips(question, faults)


def ask(question: Question[MathsPart]) -> Form:
    return Form((PRECISION[question.part.precision],))


def model(question: Question[MathsPart]) -> Model:
    value = question.variant.value(question.name)
    return Model(_typed(value, question.part), [_shown(value, question)])


def wrong_answers(question: Question[MathsPart]) -> Iterator[WrongAnswer]:
    from tutor.marking.slips import foreseen  # which marking a right answer does without

    for slip, value in foreseen(Target(question.variant, question.name, Budget())):
        yield WrongAnswer(_typed(value, question.part), slip)


def _typed(value: Node, part: MathsPart) -> str:
    return plain(shown_numbers(value, 40 if part.precision == "exact" else 12))


def _shown(value: Node, question: Question[MathsPart]) -> Prose:
    """Exact and decimal, where the exact form is worth reading."""
    decimal = shown_numbers(value)
    if is_shown_whole(value):
        return (decimal,)
    exact = exact_form(question.variant.reference(question.name), question.variant)
    if not is_number(exact) and len(unicode(exact)) <= LONGEST_EXACT_FORM:
        return (Chain((exact, decimal), ("≈",)),)
    return (shown_numbers(value, 12),) if is_shown_whole(value, 12) else ("≈ ", decimal)
