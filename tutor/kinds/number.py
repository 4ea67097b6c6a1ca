"""The number kind: a value, typed as a number, an expression or working."""

from collections.abc import Iterator

from tutor.course.parts import MathsPart
from tutor.errors import ContentError, Faults
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.marking.slips import foreseen
from tutor.marking.target import Target
from tutor.maths.display import is_shown_whole, numbers_in, shown_numbers
from tutor.maths.environment import Budget
from tutor.maths.evaluate import worked_out
from tutor.maths.numbers import within
from tutor.maths.printer import plain, unicode
from tutor.maths.tree import Chain, Node, Prose, is_number
from tutor.teaching.prose import exact_form

LONGEST_EXACT_FORM = 44  # characters
PRECISION = {
    "3": "3 significant digits, or an expression",
    "2": "2 significant digits, or an expression",
    "exact": "the exact value",
}

mark = maths.mark


def validate(question: Question[MathsPart], faults: Faults) -> None:
    """Check that the answer agrees with the run and depends on no symbol, and check its slips."""
    variant, name = question.variant, question.name
    points = variant.points()
    maths.check_shape(question)
    maths.check_agreement(variant, name, points)
    first, *others = (numbers_in(worked_out(variant.reference(name), point)) for point in points)
    if not all(all(map(within, other, first)) for other in others):
        raise ContentError('This answer depends on a symbol. List it in "in_terms_of".')
    maths.check_slips(question, faults)


def ask(question: Question[MathsPart]) -> Form:
    """Return instructions that say how precise the number must be."""
    return Form((PRECISION[question.part.precision],))


def model(question: Question[MathsPart]) -> Model:
    """Return the right value: with many digits to hand in, and in a short form to read."""
    value = question.variant.value(question.name)
    return Model(_typed(value, question.part), [_shown(value, question)])


def wrong_answers(question: Question[MathsPart]) -> Iterator[WrongAnswer]:
    """Yield the value that each foreseen slip gives, with the name of that slip."""
    for slip, value in foreseen(Target(question.variant, question.name, Budget())):
        yield WrongAnswer(_typed(value, question.part), slip)


def _typed(value: Node, part: MathsPart) -> str:
    """Return a value as text to hand in, with 12 digits, or 40 if the part wants it exact."""
    return plain(shown_numbers(value, 40 if part.precision == "exact" else 12))


def _shown(value: Node, question: Question[MathsPart]) -> Prose:
    """Return a value for reading, as a plain decimal if SHOWN_DIGITS digits hold all of it.

    Otherwise it follows its exact form, if that is short: 0.1/√10.9 ≈ 0.0302891. Failing that it is
    shown whole if 12 digits hold it, and else rounded behind "≈".
    """
    decimal = shown_numbers(value)
    if is_shown_whole(value):
        return (decimal,)
    exact = exact_form(question.variant.reference(question.name), question.variant)
    if not is_number(exact) and len(unicode(exact)) <= LONGEST_EXACT_FORM:
        return (Chain((exact, decimal), ("≈",)),)
    return (shown_numbers(value, 12),) if is_shown_whole(value, 12) else ("≈ ", decimal)
