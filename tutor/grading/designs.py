"""Marking a rule that the learner has designed, by running it against each wanted property."""

from collections.abc import Mapping
from decimal import Decimal

from tutor.course.recurrences import Recurrences, numbers, typed_rule
from tutor.course.schema import Property
from tutor.grading.links import apart, shown_value
from tutor.grading.verdict import Mark
from tutor.notation.errors import OverBudget, PastLimit, Undefined
from tutor.notation.evaluate import Budget, Scope, arithmetic, evaluate
from tutor.notation.parser import parse_chain
from tutor.notation.printer import unicode
from tutor.notation.tree import Chain, Name, names
from tutor.notation.vocabulary import Vocabulary
from tutor.runs.run import Run
from tutor.runs.variant import Variant, related
from tutor.teaching.prose import said
from tutor.teaching.solution import rule_lines

STEPS_SHOWN = 6
SCALED = "scaled"  # the run whose gradients are multiplied by the property's `scale`


def mark_design(variant: Variant, part: str, text: str, budget: Budget) -> Mark:
    rule = typed_rule(text, variant.given, variant.setting.library.aliases)
    read_as = "; ".join(unicode(line) for line in rule_lines(rule)[: len(rule.shown)])
    checklist: dict[str, bool] = {}
    failures = []
    for wanted in variant.exercise.parts[part].properties:
        claim = condition(wanted, variant.given)
        found = (
            _failure(rule, wanted, claim, numbers(g), variant, budget) for g in wanted.gradients
        )
        failure = next(filter(None, found), "")
        say = said(wanted.say, variant)
        checklist[say] = checklist.get(say, True) and not failure
        failures.append(failure)
    failure = next(filter(None, failures), "")
    ticks = tuple((holds, say) for say, holds in checklist.items())
    return Mark(part, "incorrect" if failure else "correct", read_as, failure, checklist=ticks)


def condition(wanted: Property, given: Mapping[str, Decimal]) -> Chain:
    return parse_chain(
        wanted.holds, Vocabulary({*given, "t"}, ("g", "step", "rate"), runs=[SCALED])
    )


class _Trial(Scope):
    """The learner's rule on one stream of gradients, seen only through its steps."""

    def __init__(
        self, rule: Recurrences, gradients: list[Decimal], scale: Decimal, budget: Budget
    ) -> None:
        super().__init__(budget=budget)
        self.runs = {
            name: Run.on(rule, rule.defaults, [g * factor for g in gradients], budget)
            for name, factor in ((None, Decimal(1)), (SCALED, scale))
        }

    def value(self, name: Name, index: int | None) -> Decimal:
        if index is None:
            return super().value(name, index)
        run = self.runs[name.run]
        if name.name == "rate":
            return run.at("step", index) / run.at("g", index)
        return run.at(name.name, index)


def _failure(
    rule: Recurrences,
    wanted: Property,
    claim: Chain,
    gradients: list[Decimal],
    variant: Variant,
    budget: Budget,
) -> str:
    scale = numbers(wanted.scale)[0]
    trial = _Trial(rule, gradients, scale, budget)
    listed = f"With gradients {_listed(gradients)}, …"
    for t in range(wanted.since, wanted.steps + 1):
        trial.bound = {**variant.given, "t": Decimal(t)}
        try:
            for left, relation, right in claim.links():
                a, b = evaluate(left, trial), evaluate(right, trial)
                if not related(a, relation, b):
                    return f"{listed} {_evidence(trial, claim, t, scale, apart(a, b))}"
        except Undefined as error:
            return f"{listed} the rule has no value by step {t}. {error}"
        except OverBudget:
            raise
        except PastLimit:
            return f"{listed} the rule overflows by step {t}."
    return ""


def _evidence(trial: _Trial, claim: Chain, t: int, scale: Decimal, sides: tuple[str, str]) -> str:
    terms = [name for side in claim.sides for name in names(side) if name.index]
    quantity = "rate" if any(term.name == "rate" for term in terms) else "step"
    named = sorted({int(evaluate(term.index, trial)) for term in terms if term.index})
    steps = list(range(1, t + 1)) if named[-1] <= STEPS_SHOWN else sorted({1, *named})
    digits = max(4, len(sides[0].strip("−0.").replace(".", "")))

    def of(run: str | None) -> str:
        with arithmetic():
            return _listed([trial.value(Name(quantity, None, run), s) for s in steps], digits)

    at = ", ".join(map(str, steps))
    text = f"your {quantity} at t = {at} is {of(None)}"
    if any(term.run for term in terms):
        text += f"; with each gradient times {shown_value(scale)} it is {of(SCALED)}"
    return text + "."


def _listed(values: list[Decimal], digits: int = 4) -> str:
    return ", ".join(shown_value(value, digits) for value in values)
