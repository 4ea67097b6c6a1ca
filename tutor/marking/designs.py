"""Marking a rule that the learner has designed, by running it against each wanted property."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.parts import Property
from tutor.course.rules import Recurrences, parse_number, parse_numbers
from tutor.course.run import ExtrapolatedRun, Run
from tutor.errors import NotationError, OverBudget, PastLimit, Undefined
from tutor.marking.compare import constants, edge_values, extremes, has_corners
from tutor.marking.findings import BrokenProperty, NoValue, StepsTaken
from tutor.maths.decimals import ONE
from tutor.maths.display import digits_apart
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import Arithmetic, evaluate
from tutor.maths.numbers import related
from tutor.maths.parser import parse_chain
from tutor.maths.tree import Chain, Name, T, names
from tutor.maths.vocabulary import Vocabulary

STEPS_SHOWN = 6
SCALED = "scaled"  # the run whose gradients are multiplied by the property's `scale`
WORK_AT_AN_EDGE = 400_000


class GradientCase(Struct, frozen=True):
    """A list of gradients, and the steps at which a property is tried on it."""

    gradients: list[Decimal]
    steps: Iterable[int]


def broken_property(
    rule: Recurrences,
    model: Recurrences,
    wanted: Property,
    given: Mapping[str, Decimal],
    budget: Budget,
) -> BrokenProperty | None:
    """Return gradients on which the learner's rule lacks the property, or None if it has it.

    A case beyond those that the author lists counts only if the author's `model` passes it.
    """
    steps = range(wanted.since, wanted.steps + 1)
    listed = [GradientCase(parse_numbers(gradients), steps) for gradients in wanted.gradients]
    for stream in listed:
        if failure := _Trial(rule, wanted, stream, given, budget).failure():
            return failure
    for stream in _at_the_edges(listed, rule, wanted, given):
        with suppress(OverBudget):
            failure = _Trial(rule, wanted, stream, given, Budget(WORK_AT_AN_EDGE)).failure()
            if failure and not _Trial(model, wanted, stream, given, Budget()).failure():
                return failure
    return None


def condition(text: str, given: Mapping[str, Decimal]) -> Chain:
    """Parse a property such as `abs(step_t) <= eta`, which must mention a step or a rate."""
    known = Vocabulary({*given, "t"}, ("g", "step", "rate"), runs=[SCALED], for_author=True)
    chain = parse_chain(text, known)
    if not chain.relations or not any(name.index for side in chain.sides for name in names(side)):
        raise NotationError(f'"{text}" must be a relation that mentions step_t or rate_t.')
    return chain


def _at_the_edges(
    listed: list[GradientCase], rule: Recurrences, wanted: Property, given: Mapping[str, Decimal]
) -> Iterator[GradientCase]:
    """Yield more cases: tiny and huge gradients, and steps far off or near the rule's numbers.

    Yield nothing for a property that has a limit. Later steps are tried only if the property covers
    several steps, and the rule has a corner or mentions t.
    """
    if wanted.in_the_limit:
        return
    own = [value for name, value in rule.defaults.items() if given.get(name) != value and value]
    sizes = constants(rule.lines.values()) + [abs(value) for value in own]
    for stream in listed[:2]:
        for scale in extremes(sizes):
            yield replace(stream, gradients=[g * scale for g in stream.gradients])
    is_at_every_step = wanted.since < wanted.steps
    # Without a corner, a rule that never mentions t does nothing new at a later step.
    lines = rule.lines.values()
    may_change = has_corners(lines) or any(T in names(line) for line in lines)
    if is_at_every_step and may_change:
        later = [int(t) for t in edge_values("count", sizes) if t > wanted.steps]
        later += [step for _, step in rule.lines if step and step > wanted.steps]
        yield from (replace(listed[0], steps=[t]) for t in later)


class _Trial(Environment):
    """One rule run on one case. A property sees only its gradients, steps and rates."""

    def __init__(
        self,
        rule: Recurrences,
        wanted: Property,
        stream: GradientCase,
        given: Mapping[str, Decimal],
        budget: Budget,
    ) -> None:
        super().__init__(dict(given), budget)
        self.rule = rule
        self.wanted = wanted
        self.stream = stream
        self.claim = condition(wanted.holds, given)
        self.scale = parse_number(wanted.scale)
        self.runs: dict[str | None, Run] = {}

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return a given, or a quantity of the run at step `index`. The rate is step ÷ gradient."""
        if index is None:
            return super().value(name, index)
        run = self.runs[name.run]
        if name.name == "rate":
            return run.at("step", index) / run.at("g", index)
        return run.at(name.name, index)

    def failure(self) -> BrokenProperty | None:
        """Return how the property fails in this case, or None if it holds.

        If the property has a limit that can be found, that alone decides, and no step is tried.
        """
        holds = self._holds_in_the_limit()
        if holds is not None:
            return None if holds else BrokenProperty(self.stream.gradients, None)
        self._start(Run)
        for t in self.stream.steps:
            if evidence := self._failure_at(t):
                return BrokenProperty(self.stream.gradients, evidence)
        return None

    def _start(self, kind: type[Run]) -> None:
        """Start two runs of this `kind`: on the gradients, and on the gradients scaled."""
        for name, factor in ((None, ONE), (SCALED, self.scale)):
            gradients = [g * factor for g in self.stream.gradients]
            self.runs[name] = kind.on(self.rule, self.rule.defaults, gradients, self.budget)

    def _failure_at(self, t: int) -> StepsTaken | NoValue | None:
        """Return the evidence that the property fails at step `t`, or None if it holds there.

        Having no value is a failure, except for an overflow beyond the steps that the author lists.
        """
        self.bound["t"] = Decimal(t)
        try:
            broken = self._broken(self.claim)
            return self._evidence(t, broken) if broken else None
        except Undefined as error:
            return NoValue(t, str(error))
        except OverBudget:
            raise
        except PastLimit:
            # Far off, a term that fades may pass the arithmetic's limits, through no fault.
            return NoValue(t, "") if t <= self.wanted.steps else None

    def _holds_in_the_limit(self) -> bool | None:
        """Say whether the property's limit holds, or return None if it has no known limit."""
        if not self.wanted.in_the_limit:
            return None
        self._start(ExtrapolatedRun)
        try:
            return not self._broken(condition(self.wanted.in_the_limit, self.bound))
        except NotationError:
            return None

    def _broken(self, claim: Chain) -> tuple[Decimal, Decimal] | None:
        """Return the values of the two sides of the claim's first false link, or None."""
        for left, relation, right in claim.links():
            a, b = evaluate(left, self), evaluate(right, self)
            if not related(a, relation, b):
                return a, b
        return None

    def _evidence(self, t: int, sides: tuple[Decimal, Decimal]) -> StepsTaken:
        """Return the steps or rates to show the learner, for a property that fails at step `t`."""
        terms = [name for side in self.claim.sides for name in names(side) if name.index]
        quantity = "rate" if any(term.name == "rate" for term in terms) else "step"
        named = sorted({int(evaluate(term.index, self)) for term in terms if term.index})
        steps = list(range(1, t + 1)) if named[-1] <= STEPS_SHOWN else sorted({1, *named})

        def of(run: str | None) -> list[Decimal]:
            """Return the run's step or rate at each of the steps to be shown."""
            with Arithmetic():
                return [self.value(Name(quantity, None, run), step) for step in steps]

        scaled = of(SCALED) if any(term.run for term in terms) else []
        values = dict(zip(steps, of(None), strict=True))
        return StepsTaken(quantity, values, digits_apart(*sides), self.scale, scaled)
