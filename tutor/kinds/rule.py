"""The rule kind: recurrences that the learner designs, which must have some properties."""

from collections.abc import Iterator

from tutor.course.parts import RulePart
from tutor.course.rules import parse_numbers
from tutor.course.typed_rules import typed_rule
from tutor.errors import Faults
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer, model_from_lines
from tutor.marking.designs import broken_property, condition
from tutor.marking.findings import BrokenProperty
from tutor.marking.verdict import Mark
from tutor.maths.tree import joined
from tutor.teaching.prose import prose
from tutor.teaching.solution import rule_lines


def validate(question: Question[RulePart], faults: Faults) -> None:
    """Add a fault for each property whose claims, gradients or scale cannot be parsed."""
    for place, wanted in enumerate(question.part.properties):
        with faults.at("parts", question.name, "properties", place):
            for claim in filter(None, (wanted.holds, wanted.in_the_limit)):
                condition(claim, question.variant.given)
            for listed in (wanted.scale, *wanted.gradients):
                parse_numbers(listed)


def ask(question: Question[RulePart]) -> Form:
    """Return the instructions for designing a rule, with the properties that it must have."""
    claims = dict.fromkeys(wanted.say for wanted in question.part.properties)
    items = [("•", prose(claim, question.variant)) for claim in claims]
    how = ("recurrences on one line, separated by ;",)
    return Form(how, items, "It must have these properties:")


def mark(question: Question[RulePart], answer: str, context: Context) -> Mark:
    """Test a typed rule for every property. The mark has a checklist, and the first failure."""
    variant = question.variant
    rule, own = (
        typed_rule(text, variant.given, variant.namespace.library.aliases)
        for text in (answer, "; ".join(question.part.model))
    )
    failures: dict[str, BrokenProperty | None] = {}  # properties that say the same share a tick
    for wanted in question.part.properties:
        if not failures.get(wanted.say):
            failures[wanted.say] = broken_property(rule, own, wanted, variant.given, context.budget)
    reading = joined([(line,) for line in rule_lines(rule)[: len(rule.shown)]], "; ")
    checklist = tuple((not failure, prose(say, variant)) for say, failure in failures.items())
    if first := next(filter(None, failures.values()), None):
        return Mark(question.name, "incorrect", reading, (first,), checklist=checklist)
    return Mark(question.name, "correct", reading, checklist=checklist)


def model(question: Question[RulePart]) -> Model:
    """Return the rule that the author wrote out."""
    return model_from_lines(question)


def wrong_answers(question: Question[RulePart]) -> Iterator[WrongAnswer]:
    """Yield a rule that never moves, which should not have the properties."""
    yield WrongAnswer("step_t = 0")
