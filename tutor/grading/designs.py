"""Marking a rule that the learner has designed, by running it against each wanted property."""

from collections.abc import Mapping
from decimal import Decimal

from tutor.course.parts import Property
from tutor.course.recurrences import Recurrences, number, numbers
from tutor.grading.findings import BrokenProperty, NoValue, StepsTaken
from tutor.notation.errors import NotationError, OverBudget, PastLimit, Undefined
from tutor.notation.evaluate import Budget, Environment, arithmetic, evaluate
from tutor.notation.numbers import related
from tutor.notation.parser import parse_chain
from tutor.notation.shown import digits_apart
from tutor.notation.tree import Chain, Name, names
from tutor.notation.vocabulary import Vocabulary
from tutor.runs.run import Run

STEPS_SHOWN = 6
SCALED = "scaled"  # the run whose gradients are multiplied by the property's `scale`


def broken_property(
    rule: Recurrences, wanted: Property, given: Mapping[str, Decimal], budget: Budget
) -> BrokenProperty | None:
    for gradients in wanted.gradients:
        if failure := _Trial(rule, wanted, gradients, given, budget).failure():
            return failure
    return None


def condition(text: str, given: Mapping[str, Decimal]) -> Chain:
    known = Vocabulary({*given, "t"}, ("g", "step", "rate"), runs=[SCALED], for_author=True)
    chain = parse_chain(text, known)
    if not chain.relations or not any(name.index for side in chain.sides for name in names(side)):
        raise NotationError(f'"{text}" must be a relation that mentions step_t or rate_t.')
    return chain


class _Trial(Environment):
    """The learner's rule on one stream of gradients, seen only through its steps."""

    def __init__(
        self,
        rule: Recurrences,
        wanted: Property,
        gradients: str,
        given: Mapping[str, Decimal],
        budget: Budget,
    ) -> None:
        super().__init__(dict(given), budget)
        self.wanted, self.claim = wanted, condition(wanted.holds, given)
        self.gradients, self.scale = numbers(gradients), number(wanted.scale)
        self.runs = {
            name: Run.on(rule, rule.defaults, [g * factor for g in self.gradients], budget)
            for name, factor in ((None, Decimal(1)), (SCALED, self.scale))
        }

    def value(self, name: Name, index: int | None) -> Decimal:
        if index is None:
            return super().value(name, index)
        run = self.runs[name.run]
        if name.name == "rate":
            return run.at("step", index) / run.at("g", index)
        return run.at(name.name, index)

    def failure(self) -> BrokenProperty | None:
        in_the_limit = self._holds_in_the_limit()
        if in_the_limit:
            return None
        for t in range(self.wanted.since, self.wanted.steps + 1):
            if evidence := self._failure_at(t):
                return BrokenProperty(self.gradients, evidence)
        return BrokenProperty(self.gradients, None) if in_the_limit is False else None

    def _failure_at(self, t: int) -> StepsTaken | NoValue | None:
        self.bound["t"] = Decimal(t)
        try:
            broken = self._broken(self.claim)
            return self._evidence(t, broken) if broken else None
        except Undefined as error:
            return NoValue(t, str(error))
        except OverBudget:
            raise
        except PastLimit:
            return NoValue(t, "")

    def _holds_in_the_limit(self) -> bool | None:
        if not self.wanted.in_the_limit:
            return None
        try:
            return not self._broken(condition(self.wanted.in_the_limit, self.bound))
        except NotationError:
            return None

    def _broken(self, claim: Chain) -> tuple[Decimal, Decimal] | None:
        """The two sides of the first false link."""
        links = (
            (evaluate(a, self), relation, evaluate(b, self)) for a, relation, b in claim.links()
        )
        return next(((a, b) for a, relation, b in links if not related(a, relation, b)), None)

    def _evidence(self, t: int, sides: tuple[Decimal, Decimal]) -> StepsTaken:
        terms = [name for side in self.claim.sides for name in names(side) if name.index]
        quantity = "rate" if any(term.name == "rate" for term in terms) else "step"
        named = sorted({int(evaluate(term.index, self)) for term in terms if term.index})
        steps = list(range(1, t + 1)) if named[-1] <= STEPS_SHOWN else sorted({1, *named})

        def of(run: str | None) -> list[Decimal]:
            with arithmetic():
                return [self.value(Name(quantity, None, run), step) for step in steps]

        scaled = of(SCALED) if any(term.run for term in terms) else []
        values = dict(zip(steps, of(None), strict=True))
        return StepsTaken(quantity, values, digits_apart(*sides), self.scale, scaled)
