"""Python, in a file, which must follow the exercise's rule."""

from collections.abc import Iterator

from tutor.course.errors import ContentError, Faults, at
from tutor.course.parts import CodePart
from tutor.course.recurrences import FiledRule, Recurrences
from tutor.grading.verdict import Mark
from tutor.kinds.base import Answer, Context, Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.programs.differences import likely
from tutor.programs.listings import planted, program, starter, with_difference
from tutor.programs.marking import mark_program, symptom
from tutor.programs.sources import Listing
from tutor.teaching.passage import Code

FORMS = {
    None: "a Python function, in a file",
    "array": "Python, in a file, for one array and in any usual style",
    "tensors": "Python, in a file, for several arrays and in any usual style",
}


def validate(question: Question[CodePart], faults: Faults) -> None:
    part, namespace = question.part, question.variant.namespace
    with at("parts", question.name, "takes" if part.takes else "trials"):
        run = namespace.runs.get("")
        if not run or "step" not in run.rule.quantities:
            raise ContentError('A coding exercise needs one "rule", which has a line step_t.')
        if not part.takes and not part.trials:
            raise ContentError("List at least one trial.")
        # These are written into programs that are run, so they must be names and nothing more.
        arguments = (given for trial in part.trials for given in trial.given)
        for word in (
            part.function,
            *arguments,
            *run.rule.constants,
            *run.rule.vocabulary.sequences,
        ):
            if not word.isidentifier():
                raise ContentError(f'"{word}" cannot be the name of a function or a variable.')
    with at("parts", question.name, "bugs"):
        slips = (
            {each.slip for each in likely(run.rule, namespace.library, {})} if part.bugs else set()
        )
        if unknown := set(part.bugs) - slips:
            raise ContentError(f'"{min(unknown)}" is not one of the slips of {run.rule.title}.')
    starter(question.variant, part)


def ask(question: Question[CodePart]) -> Form:
    bug = planted(question.variant, question.part)
    items = [("Symptom:", (symptom(question.variant, bug),))] if bug else []
    return Form((FORMS[question.part.takes],), list(items))


def mark(question: Question[CodePart], answer: Answer, context: Context) -> Mark:
    if isinstance(answer, str):
        usage = f"tutor check {question.variant.exercise.id} --file mine.py"
        raise NotationError(f"This part is answered with a Python file: {usage}")
    return mark_program(question.variant, question.name, question.part, answer)


def model(question: Question[CodePart]) -> Model:
    listing = _listing(_rule(question), question.part)
    return Model(listing, [(Code(line),) for line in listing.source.splitlines()])


def wrong_answers(question: Question[CodePart]) -> Iterator[WrongAnswer]:
    rule, part = _rule(question), question.part
    if bug := planted(question.variant, part):
        yield WrongAnswer(_listing(with_difference(rule, bug), part))
    elif not part.takes:
        for slip in rule.source.slips:
            yield WrongAnswer(_listing(rule.slipped(slip), part), slip)


def _rule(question: Question[CodePart]) -> FiledRule:
    return question.variant.namespace.runs[""].rule


def _listing(rule: Recurrences, part: CodePart) -> Listing:
    return Listing(program(rule, part))
