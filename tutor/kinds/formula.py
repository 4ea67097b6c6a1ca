"""A formula in the symbols that the part lists."""

from collections.abc import Iterator

from tutor.course.errors import Faults
from tutor.course.parts import FormulaPart
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.notation.printer import plain
from tutor.notation.tree import Name, Node

mark = maths.mark


def validate(question: Question[FormulaPart], faults: Faults) -> None:
    variant = question.variant
    maths.check_agreement(variant, question.name, variant.points(variant.namespace.symbols))
    maths.check_slips(question, faults)


def ask(question: Question[FormulaPart]) -> Form:
    terms = question.variant.in_terms_of(question.name)
    spans: list[str | Node] = ["a formula in "]
    for place, term in enumerate(terms):
        if place:
            spans.append(" and " if place == len(terms) - 1 else ", ")
        spans.append("the gradients" if term == Name("g") else term)
    return Form(tuple(spans))


def model(question: Question[FormulaPart]) -> Model:
    reference = question.variant.reference(question.name)
    return Model(plain(reference), [(reference,)])


def wrong_answers(question: Question[FormulaPart]) -> Iterator[WrongAnswer]:
    """A slip in the rule is only ever run, so it has no formula that could be typed."""
    for slip, own in question.part.slips.items():
        yield WrongAnswer(own.answer, slip)
