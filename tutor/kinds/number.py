"""A number, typed as a value, an expression or working."""

from collections.abc import Iterator
from decimal import Decimal

from tutor.course.errors import ContentError, Faults
from tutor.course.parts import MathsPart
from tutor.grading.bands import is_close, is_correct
from tutor.grading.slips import explains, slipped_value
from tutor.grading.suspects import likely_suspects, unlikely_suspects
from tutor.grading.target import Target
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget, at_each_place, worked_out
from tutor.notation.numbers import within
from tutor.notation.printer import plain, unicode
from tutor.notation.shown import is_shown_whole, numbers_in, shown_numbers
from tutor.notation.tree import Chain, Node, Number, Prose, is_number
from tutor.notation.vectors import built
from tutor.teaching.exact import exact_form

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
    """A slip that gives the right value, or a likelier slip's, cannot be told and is left out."""
    part, target = question.part, Target(question.variant, question.name, Budget())
    first = at_each_place(target.points[:1], target.answer)
    taken = [target.exact[: len(first)]]
    for suspect in (*likely_suspects(target), *unlikely_suspects(target)):
        try:
            values = {point.place: slipped_value(target, suspect, point) for point in first}
        except NotationError:
            continue
        if not explains(suspect, target, [values[point.place] for point in target.points]):
            continue
        if not any(_is_mistakable(part, list(values.values()), each) for each in taken):
            numbers = {place: Number(value) for place, value in values.items()}
            yield WrongAnswer(_typed(built(target.shape, numbers.__getitem__), part), suspect.slip)
        taken.append(list(values.values()))


def _is_mistakable(part: MathsPart, values: list[Decimal], others: list[Decimal]) -> bool:
    pairs = zip(values, others, strict=True)
    return all(is_correct(part, a, b) or is_close(part, a, b) for a, b in pairs)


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
