"""The marking and the checks shared by the number, formula, vector and range kinds."""

from tutor.course.parts import MathsPart, RangePart, VectorPart
from tutor.course.valuation import Valuation
from tutor.course.variant import AGREEMENT, Variant
from tutor.errors import ContentError, Faults, check_slip_name
from tutor.kinds.base import Context, Question
from tutor.marking.answers import Typed, mark_answer
from tutor.marking.compare import compare, values_at
from tutor.marking.target import Target
from tutor.marking.verdict import Mark
from tutor.maths.evaluate import at_each_place, worked_out
from tutor.maths.numbers import within, written
from tutor.maths.vectors import described, shape
from tutor.teaching.prose import prose


def mark(question: Question[MathsPart], answer: str, context: Context) -> Mark:
    """Mark typed mathematics against the part's reference, and look for a slip if it is wrong."""
    return mark_answer(target_of(question, context), Typed(answer, context.earlier, context.names))


def target_of(question: Question[MathsPart], context: Context) -> Target:
    """Return what the part asks for, under the rules of the homework or test that it is in."""
    variant, name = question.variant, question.name
    return Target(variant, name, context.budget, context.needs_numbers, context.is_a_test)


def check_agreement(variant: Variant, name: str, points: list[Valuation]) -> None:
    """Raise ContentError if a part's derived formula and its decimal run differ at any point."""
    points = at_each_place(points, variant.answer(name))
    derived = values_at(variant.reference(name), points, gaps=())
    run = values_at(variant.answer(name), points, gaps=())
    if difference := compare(derived, run, lambda a, b: within(a, b, AGREEMENT)):
        raise ContentError(
            f"The derived answer is {written(difference.left)}, but running the rule gives "
            f"{written(difference.right)}. A closed form holds only once the gradient has settled."
        )


def check_shape(question: Question[MathsPart]) -> None:
    """Raise ContentError if the answer's shape (number, vector, matrix) is not the stated one.

    A range always passes.
    """
    variant, part = question.variant, question.part
    size = shape(variant.namespace.expansion(variant.answer(question.name)))
    stated = part.shape if isinstance(part, VectorPart) else ()
    if size != stated and not isinstance(part, RangePart):
        remedy = f'Give it "shape: {list(size)}".' if size else 'Remove its "shape".'
        raise ContentError(f"This answer is {described(size)}. {remedy}")


def check_slips(question: Question[MathsPart], faults: Faults) -> None:
    """Add a fault for each of the part's own slips that has a bad name, shape or message."""
    variant = question.variant
    for slip, own in question.part.slips.items():
        with faults.at("parts", question.name, "slips", slip):
            check_slip_name(slip)
            wrong = worked_out(
                variant.namespace.slipped_answer(question.name, slip), variant.points()[0]
            )
            if shape(wrong) != shape(variant.value(question.name)):
                raise ContentError(f"This is {described(shape(wrong))}, and the answer is not.")
            prose(own.say, variant)
            if not own.say and slip not in variant.namespace.library.slips:
                raise ContentError(f'Give the slip "{slip}" a "say".')
