"""The one way in: a typed answer to one part becomes a mark."""

from collections.abc import Mapping

from msgspec.structs import replace

from tutor.grading.maths import MathsMarking
from tutor.grading.target import Target
from tutor.grading.verdict import Mark, sentences, unreadable
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.tokens import check_length
from tutor.notation.tree import Node
from tutor.runs.variant import Variant
from tutor.teaching.prose import said


def mark(
    variant: Variant,
    part: str,
    text: str,
    earlier: Mapping[str, Node] | None = None,
    budget: Budget | None = None,
) -> Mark:
    """`earlier` holds the learner's wrong values for other parts, to follow through from."""
    try:
        check_length(text)
        result = _marked(variant, part, text, earlier or {}, budget or Budget())
    except NotationError as error:
        return unreadable(part, error)
    if result.verdict != "correct":
        return result
    note = said(variant.exercise.parts[part].note, variant)
    return replace(result, feedback=sentences(result.feedback, note))


def could_be_right(variant: Variant, part: str, text: str, budget: Budget) -> bool:
    """False if `mark` would not find the answer correct, without the work of saying why."""
    if not variant.exercise.parts[part].answer:
        return True
    try:
        target = Target(variant, part, budget)
        return target.is_met_by(MathsMarking(target, text).final)
    except NotationError:
        return False


def _marked(
    variant: Variant, part: str, text: str, earlier: Mapping[str, Node], budget: Budget
) -> Mark:
    # Most answers are numbers or formulas, and `check` should not load the rest for them.
    match variant.exercise.parts[part].kind:
        case "choice":
            from tutor.grading.choices import mark_choice

            return mark_choice(variant, part, text, earlier)
        case "proof":
            from tutor.grading.proofs import mark_proof

            return mark_proof(variant, part, text, budget)
        case "rule":
            from tutor.grading.designs import mark_design

            return mark_design(variant, part, text, budget)
        case "code":
            usage = f"tutor check {variant.exercise.id} --file mine.py"
            raise NotationError(f"This part is answered with a Python file: {usage}")
    return MathsMarking(Target(variant, part, budget), text).mark(earlier)
