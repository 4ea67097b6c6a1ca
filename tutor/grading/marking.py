"""The one way in: a typed answer to one part becomes a mark."""

from collections.abc import Mapping

from msgspec.structs import replace

from tutor.grading.choices import mark_choice
from tutor.grading.designs import mark_design
from tutor.grading.maths import MathsMarking
from tutor.grading.proofs import mark_proof
from tutor.grading.verdict import Mark, sentences, unreadable
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.tokens import check_length
from tutor.notation.tree import Node
from tutor.runs.variant import Variant
from tutor.teaching.solution import note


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
    return replace(result, feedback=sentences(result.feedback, note(variant, part)))


def _marked(
    variant: Variant, part: str, text: str, earlier: Mapping[str, Node], budget: Budget
) -> Mark:
    match variant.exercise.parts[part].kind:
        case "choice":
            return mark_choice(variant, part, text, earlier)
        case "proof":
            return mark_proof(variant, part, text, budget)
        case "rule":
            return mark_design(variant, part, text, budget)
        case "code":
            usage = f"tutor check {variant.exercise.id} --file mine.py"
            raise NotationError(f"This part is answered with a Python file: {usage}")
    return MathsMarking(variant, part, text, budget).mark(earlier)
