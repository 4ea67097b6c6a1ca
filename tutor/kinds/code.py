"""A Python function, in a file, which must follow the exercise's rule."""

from collections.abc import Iterator

from tutor.course.errors import ContentError, Faults, at
from tutor.course.parts import CodePart
from tutor.course.recurrences import Recurrences
from tutor.grading.verdict import Mark
from tutor.kinds.base import Answer, Context, Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.programs.calling import run_program
from tutor.programs.judging import mark_program
from tutor.programs.listings import program, starter
from tutor.programs.sources import Listing


def validate(question: Question[CodePart], faults: Faults) -> None:
    part, run = question.part, question.variant.namespace.runs.get("")
    with at("parts", question.name, "trials"):
        if not run or "step" not in run.rule.quantities:
            raise ContentError('A coding exercise needs one "rule", which has a line step_t.')
        # These are written into the starter file, so they must be names and nothing more.
        for word in (part.function, *(given for trial in part.trials for given in trial.given)):
            if not word.isidentifier():
                raise ContentError(f'"{word}" cannot be the name of a function or an argument.')
        starter(question.variant, part)


def ask(question: Question[CodePart]) -> Form:
    return Form(("a Python function, in a file",))


def mark(question: Question[CodePart], answer: Answer, context: Context) -> Mark:
    if isinstance(answer, str):
        usage = f"tutor check {question.variant.exercise.id} --file mine.py"
        raise NotationError(f"This part is answered with a Python file: {usage}")
    rule = question.variant.namespace.runs[""].rule
    return mark_program(question.name, question.part, rule, run_program(answer, question.part))


def model(question: Question[CodePart]) -> Model:
    listing = _listing(question.variant.namespace.runs[""].rule, question.part)
    return Model(listing, [(line,) for line in listing.source.splitlines()])


def wrong_answers(question: Question[CodePart]) -> Iterator[WrongAnswer]:
    rule = question.variant.namespace.runs[""].rule
    for slip in rule.source.slips:
        yield WrongAnswer(_listing(rule.slipped(slip), question.part), slip)


def _listing(rule: Recurrences, part: CodePart) -> Listing:
    return Listing("\n".join(program(rule, part)))
