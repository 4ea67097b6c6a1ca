"""Marking a rule that the learner has designed, by running it against each wanted property."""

from collections.abc import Mapping
from decimal import Decimal

from tutor.course.recurrences import Recurrences, number, numbers
from tutor.course.schema import Property
from tutor.course.typed_rule import typed_rule
from tutor.grading.links import digits_apart, shown_value
from tutor.grading.verdict import Mark
from tutor.notation.errors import NotationError, OverBudget, PastLimit, Undefined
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
    failures: dict[str, str] = {}  # properties that say the same are ticked off together
    for wanted in variant.exercise.parts[part].properties:
        say = said(wanted.say, variant)
        trials = (_Trial(rule, wanted, each, variant.given, budget) for each in wanted.gradients)
        failures[say] = failures.get(say) or next(filter(None, map(_Trial.failure, trials)), "")
    failure = next(filter(None, failures.values()), "")
    ticks = tuple((not own, say) for say, own in failures.items())
    return Mark(part, "incorrect" if failure else "correct", read_as, failure, checklist=ticks)


def condition(text: str, given: Mapping[str, Decimal]) -> Chain:
    known = Vocabulary({*given, "t"}, ("g", "step", "rate"), runs=[SCALED], for_author=True)
    chain = parse_chain(text, known)
    if not chain.relations or not any(name.index for side in chain.sides for name in names(side)):
        raise NotationError(f'"{text}" must be a relation that mentions step_t or rate_t.')
    return chain


class _Trial(Scope):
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

    def failure(self) -> str:
        """What breaks the property, if anything does."""
        in_the_limit = self._holds_in_the_limit()
        opening = f"With gradients {_listed(self.gradients)}, …"
        for t in range(self.wanted.since, self.wanted.steps + 1) if not in_the_limit else ():
            self.bound["t"] = Decimal(t)
            try:
                if broken := self._broken(self.claim):
                    return f"{opening} {self._evidence(t, broken)}."
            except Undefined as error:
                return f"{opening} the rule has no value by step {t}. {error}"
            except OverBudget:
                raise
            except PastLimit:
                return f"{opening} the rule overflows by step {t}."
        return f"{opening} it fails in the long run." if in_the_limit is False else ""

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

    def _evidence(self, t: int, sides: tuple[Decimal, Decimal]) -> str:
        terms = [name for side in self.claim.sides for name in names(side) if name.index]
        quantity = "rate" if any(term.name == "rate" for term in terms) else "step"
        named = sorted({int(evaluate(term.index, self)) for term in terms if term.index})
        steps = list(range(1, t + 1)) if named[-1] <= STEPS_SHOWN else sorted({1, *named})

        def of(run: str | None) -> str:
            with arithmetic():
                values = [self.value(Name(quantity, None, run), step) for step in steps]
            return _listed(values, digits_apart(*sides))

        text = f"your {quantity} at t = {', '.join(map(str, steps))} is {of(None)}"
        if any(term.run for term in terms):
            text += f"; with each gradient times {shown_value(self.scale)} it is {of(SCALED)}"
        return text


def _listed(values: list[Decimal], digits: int = 4) -> str:
    return ", ".join(shown_value(value, digits) for value in values)
