"""The question that a formula typed at a card is marked against."""

from tutor.course.parts import FormulaPart, NumberPart
from tutor.course.schema import Card, Exercise
from tutor.runs.variant import Variant
from tutor.teaching.steps import ASIDE, underived


def card_question(card: Card, variant: Variant) -> tuple[Variant, str] | None:
    if not card.answer:
        return None
    if card.answer in variant.namespace.maths_parts:
        return variant, card.answer
    kind = FormulaPart if card.in_terms_of else NumberPart
    part = kind(
        ask=card.front, answer=card.answer, in_terms_of=card.in_terms_of, labels=card.labels
    )
    rule = variant.exercise.rule
    own = Exercise(title="", question="", rule=rule, symbols=card.symbols, parts={ASIDE: part})
    return underived(own, variant), ASIDE
