"""The formula kind: an expression in the symbols that the part lists."""

from collections.abc import Iterator

from tutor.course.parts import MathsPart
from tutor.errors import ContentError, Faults
from tutor.kinds import maths
from tutor.kinds.base import Form, Model, Question, WrongAnswer
from tutor.maths.printer import plain
from tutor.maths.tree import Name, Node
from tutor.teaching.prose import in_variables

mark = maths.mark


def validate(question: Question[MathsPart], faults: Faults) -> None:
    """Check that the answer has a closed form that agrees with the run, and check its slips."""
    variant = question.variant
    maths.check_shape(question)
    terms = variant.namespace.terms(variant.reference(question.name))
    unsolved = set(terms) - set(variant.kept(question.name))
    if not all(map(variant.namespace.is_given, unsolved)):
        raise ContentError("The exact formula is too long. Ask for an earlier step.")
    maths.check_agreement(variant, question.name, variant.points(variant.namespace.symbols))
    maths.check_slips(question, faults)


def ask(question: Question[MathsPart]) -> Form:
    """Return instructions that name what the formula may use, as in "a formula in η, c and t"."""
    terms = question.variant.in_terms_of(question.name)
    spans: list[str | Node] = ["a formula in "]
    for place, term in enumerate(terms):
        if place:
            spans.append(" and " if place == len(terms) - 1 else ", ")
        spans.append("the gradients" if term == Name("g") else term)
    return Form(tuple(spans))


def model(question: Question[MathsPart]) -> Model:
    """Return the part's exact formula as a right answer."""
    reference = in_variables(question.variant.reference(question.name), question.variant)
    return Model(plain(reference), [(reference,)])


def wrong_answers(question: Question[MathsPart]) -> Iterator[WrongAnswer]:
    """Yield the wrong formulas that the author lists as the part's own slips.

    A slip in the rule is only ever run, so it has no formula that could be typed.
    """
    namespace = question.variant.namespace
    for slip, own in question.part.slips.items():
        typed = own.answer
        if namespace.has_vectors:  # where an author's A^2 is a learner's A**2
            typed = plain(namespace.slipped_answer(question.name, slip)).replace("^", "**")
        yield WrongAnswer(typed, slip)
