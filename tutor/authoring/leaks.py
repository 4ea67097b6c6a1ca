"""Whether a hint gives away the answer to its part, or to a later one."""

import re
from decimal import Decimal

from tutor.course.parts import ChoicePart, FormulaPart, NumberPart, VectorPart
from tutor.kinds import mark, model_lines
from tutor.notation.printer import plain
from tutor.notation.tree import Chain, Node, Number, is_number
from tutor.runs.variant import Variant
from tutor.teaching.prose import prose, said

_NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:\.\d+)?(?:e-?\d+)?(?!\w)")
SHORTEST_TELLING_OPTION = 3  # in words: "yes" or "AdaGrad" turns up in any hint


def leak(hint: str, variant: Variant, part: str) -> str | None:
    order = list(variant.exercise.parts)
    return next((name for name in order[order.index(part) :] if _holds(hint, variant, name)), None)


def _holds(hint: str, variant: Variant, name: str) -> bool:
    part = variant.exercise.parts[name]
    if isinstance(part, ChoicePart):
        (right,) = model_lines(variant, name)
        _, _, text = right.casefold().partition(" ")  # after its letter
        is_telling = len(text.split()) >= SHORTEST_TELLING_OPTION
        return is_telling and text in said(hint, variant).casefold()
    if isinstance(part, NumberPart):
        # A number that the question states tells nothing, nor do the 0 and 1 of any formula.
        stated = stated_numbers(said(variant.exercise.question + " " + part.ask, variant))
        candidates: list[Node] = [
            Number(n) for n in stated_numbers(said(hint, variant)) - stated - {0, 1}
        ]
    elif isinstance(part, FormulaPart | VectorPart):
        spans = [span for span in prose(hint, variant) if not isinstance(span, str)]
        candidates = [
            s for span in spans for s in (span.sides if isinstance(span, Chain) else [span])
        ]
        if not part.is_formula:
            candidates = list(filter(is_number, candidates))
    else:
        return False
    return any(mark(variant, name, plain(each)).verdict == "correct" for each in candidates)


def stated_numbers(text: str) -> set[Decimal]:
    return {Decimal(found.replace("−", "-")) for found in _NUMBER.findall(text)}
