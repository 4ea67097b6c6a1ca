"""A number, typed as a value, an expression or working."""

from collections.abc import Iterator
from decimal import Decimal

from tutor.course.errors import ContentError, Faults
from tutor.course.parts import NumberPart
from tutor.grading.bands import is_close, is_correct
from tutor.grading.slips import explains, slipped_value
from tutor.grading.suspects import likely_suspects, unlikely_suspects
from tutor.grading.target import Target
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.numbers import is_short, within, written
from tutor.notation.printer import unicode
from tutor.notation.shown import shown_number
from tutor.notation.tree import Chain, Number, Prose
from tutor.teaching.exact import exact_form

LONGEST_EXACT_FORM = 44
PRECISION = {
    "3": "3 significant digits, or an expression",
    "2": "2 significant digits, or an expression",
    "exact": "the exact value",
}

mark = maths.mark


def validate(question: Question[NumberPart], faults: Faults) -> None:
    variant, name = question.variant, question.name
    points = variant.points()
    maths.check_agreement(variant, name, points)
    first, *others = (point(variant.reference(name)) for point in points)
    if not all(within(other, first) for other in others):
        raise ContentError('This answer depends on a symbol. List it in "in_terms_of".')
    maths.check_slips(question, faults)


def ask(question: Question[NumberPart]) -> Form:
    return Form((PRECISION[question.part.precision],))


def model(question: Question[NumberPart]) -> Model:
    value = question.variant.value(question.name)
    return Model(_typed(value, question.part), [_shown(value, question)])


def wrong_answers(question: Question[NumberPart]) -> Iterator[WrongAnswer]:
    """A slip that gives the right value, or a likelier slip's, cannot be told and is left out."""
    part, target = question.part, Target(question.variant, question.name, Budget())
    taken = [target.exact[0]]
    for suspect in (*likely_suspects(target), *unlikely_suspects(target)):
        try:
            value = slipped_value(target, suspect, target.points[0])
        except NotationError:
            continue
        if not explains(suspect, target, [value] * len(target.points)):
            continue
        if not any(is_correct(part, value, each) or is_close(part, value, each) for each in taken):
            yield WrongAnswer(_typed(value, part), suspect.slip)
        taken.append(value)


def _typed(value: Decimal, part: NumberPart) -> str:
    return written(value, 40 if part.precision == "exact" else 12)


def _shown(value: Decimal, question: Question[NumberPart]) -> Prose:
    """Exact and decimal, where the exact form is worth reading."""
    decimal = shown_number(value)
    if is_short(value):
        return (decimal,)
    exact = exact_form(question.variant.reference(question.name), question.variant)
    if not isinstance(exact, Number) and len(unicode(exact)) <= LONGEST_EXACT_FORM:
        return (Chain((exact, decimal), ("≈",)),)
    return (shown_number(value, 12),) if is_short(value, 12) else ("≈ ", decimal)
