"""A proof, entered a line at a time."""

from collections.abc import Iterator

from tutor.course.errors import ContentError, Faults
from tutor.course.parts import ProofPart
from tutor.grading.proofs import mark_proof
from tutor.grading.verdict import Mark
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.kinds.lines import model_from_lines
from tutor.teaching.prose import prose


def validate(question: Question[ProofPart], faults: Faults) -> None:
    variant = question.variant
    for place, milestone in enumerate(question.part.milestones):
        with faults.at("parts", question.name, "milestones", place):
            for form in milestone.forms:
                if len(variant.namespace.chain(form).relations) != 1 or not variant.holds(form):
                    raise ContentError(f'The milestone "{form}" must be one true relation.')


def ask(question: Question[ProofPart]) -> Form:
    items = [("•", prose(each.say, question.variant)) for each in question.part.milestones]
    return Form(("one line of working at a time",), items, "It must state:")


def mark(question: Question[ProofPart], answer: str, context: Context) -> Mark:
    return mark_proof(question.variant, question.name, question.part, answer, context.budget)


def model(question: Question[ProofPart]) -> Model:
    return model_from_lines(question)


def wrong_answers(question: Question[ProofPart]) -> Iterator[WrongAnswer]:
    yield WrongAnswer(question.part.milestones[-1].forms[0])
