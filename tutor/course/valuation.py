"""Evaluate formulas in decimals, with the names, numbers and runs of one exercise or lesson."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.declarations import ParsedRun
from tutor.course.namespace import Lookup, Namespace
from tutor.course.rules import RuleLines
from tutor.course.run import LEAPS_FROM, Run
from tutor.errors import Unbound, Undefined
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import compiled, cost, evaluate
from tutor.maths.numbers import within
from tutor.maths.sampling import Domain, sample
from tutor.maths.tree import Call, Name, Node, T
from tutor.maths.vectors import unlabelled


class Derive(Protocol):
    """A function that returns a formula's exact form, written in the givens.

    The quantities in `keep`, such as G_{t-1}, stay in the result as they are.
    """

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node: ...


class Scenario(Struct, frozen=True):
    """The inputs that decide the value of every run and every defined name."""

    namespace: Namespace
    derive: Derive
    values: Mapping[str, Decimal]  # of the givens, and of any symbols that were sampled
    point: int | None = None  # which sample point this is; with None, nothing is sampled
    free: Mapping[str, Domain] = {}  # the symbols whose values are samples
    later_gradients: Decimal | None = None  # used for each unlisted gradient, in place of a sample
    is_extreme: bool = False  # the values are so large or small that a term may be rounded away
    slip: str = ""  # made in every run whose rule has it
    changes: Mapping[str, RuleLines] = {}  # run name -> lines that replace its rule's own
    leaps_from: int = LEAPS_FROM


class _Computed(Struct, frozen=True):
    """The results found so far in one scenario. Only valuations of that scenario may share it."""

    runs: dict[str, Run] = {}
    definitions: dict[tuple[object, ...], Decimal] = {}
    true_runs: dict[str, Run] = {}  # without the slip; read for what the slip leaves unchanged


class Valuation(Environment, Lookup[Decimal]):
    """The environment that gives each name of a namespace its value in one scenario.

    Call it with a formula to get a number. A scenario is frozen, so views of one (`focused`,
    `at_place`) can safely share its runs. `altered` makes a new scenario, whose runs start afresh.
    """

    def __init__(
        self,
        scenario: Scenario,
        budget: Budget,
        focus: str | None = None,
        computed: _Computed | None = None,
    ) -> None:
        Environment.__init__(self, budget=budget)
        Lookup.__init__(self, scenario.namespace, scenario.namespace.expansion, focus)
        self._scenario = scenario
        self._computed = computed or _Computed()

    def __call__(self, formula: Node) -> Decimal:
        """Return the value of a formula. If it is a vector, return its entry at `self.place`."""
        return evaluate(formula, self)

    @property
    def values(self) -> Mapping[str, Decimal]:
        """Return the values of the givens and the sampled symbols, by name."""
        return self._scenario.values

    @property
    def free(self) -> Mapping[str, Domain]:
        """Return the domain of each symbol whose value here is a sample, by name."""
        return self._scenario.free

    @property
    def is_extreme(self) -> bool:
        """Say whether the values are so large or small that rounding may lose a term of a sum."""
        return self._scenario.is_extreme

    def focused(self, run: str | None, t: Decimal | None = None) -> Self:
        """Return a view in which unprefixed quantities belong to `run`, and t is `t` if given."""
        view = self._successor(self._scenario, self.budget, self._computed)
        view.focus = run
        if t is not None:
            view.bound["t"] = t
        return view

    def altered(
        self,
        slip: str = "",
        changes: Mapping[str, RuleLines] | None = None,
        values: Mapping[str, Decimal] | None = None,
        leaps_from: int = LEAPS_FROM,
        *,
        free: Mapping[str, Domain] | None = None,
        budget: Budget | None = None,
    ) -> Self:
        """Return a new valuation whose runs start afresh, with a slip, other lines or other values.

        `slip`, `changes` and `leaps_from` replace this valuation's own even when left out.
        `values` are laid over its own. `free` and `budget` are inherited unless given.
        """
        old = self._scenario
        scenario = replace(
            old,
            slip=slip,
            changes=changes or {},
            values={**old.values, **(values or {})},
            leaps_from=leaps_from,
            free=old.free if free is None else free,
        )
        is_only_slipped = slip and not (changes or values or old.slip or old.changes)
        computed = _Computed(true_runs=self._computed.runs if is_only_slipped else {})
        return self._successor(scenario, budget or self.budget, computed)

    def at_edge(
        self,
        values: Mapping[str, Decimal],
        budget: Budget,
        *,
        is_extreme: bool,
        later_gradients: Decimal | None,
    ) -> Self:
        """Return a new valuation with some symbols moved to `values`, at an edge of their domains.

        Unless `later_gradients` is None, every gradient that would be sampled has that value. This
        valuation's slip and changed lines are dropped.
        """
        moved = self.altered(values=values)._scenario
        scenario = replace(moved, is_extreme=is_extreme, later_gradients=later_gradients)
        return self._successor(scenario, budget, _Computed())

    def run(self, name: str) -> Run:
        """Return the run called `name`, such as "A" or "A[2]", starting it on first use."""
        if name not in self._computed.runs:
            self._computed.runs[name] = self._start_run(name)
        return self._computed.runs[name]

    def gradients_used(self) -> dict[int, Decimal]:
        """Return {step: gradient} for all read so far by runs that list no gradients themselves."""
        runs = self._computed.runs.items()
        free = (run for name, run in runs if not self.expansion.run(name).gradients)
        return {t: value for run in free for (name, t), value in run.known.items() if name == "g"}

    # What the evaluator asks of an Environment.

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return the value of a name, at step `index` if it is a sequence, or raise Unbound.

        A sequence with no `index` is read at the current step t.
        """
        if name.name in self.namespace.sequences:
            return self.term(name, self._current_step(name) if index is None else index)
        value = self.scalar(name)
        return super().value(name, index) if value is None else value

    def expanded(self, formula: Node) -> Node:
        """Return the formula as a scalar formula, or as a `Vector` of scalar formulas."""
        return self.expansion(formula, self.focus)

    def solution(self, equation: Call) -> Decimal:
        """Return the derived root of `solve(...)`. Raise Undefined if it fails the equation."""
        left, right, unknown = equation.arguments
        assert isinstance(unknown, Name)
        root = self.value_of(self._scenario.derive(equation))
        sides = [self.with_binding(unknown.name, root, compiled(side)) for side in (left, right)]
        if not within(*sides) and abs(sides[0] - sides[1]) > Decimal("1e-40"):
            raise Undefined("The equation has no solution with these values.")
        return root

    # What a Lookup leaves to its calculator.

    def assigned(self, name: str) -> Decimal | None:
        """Return the number of a given or a sampled symbol, or None for any other name."""
        return self.values.get(name)

    def value_of(self, formula: Node) -> Decimal:
        """Return the value of a scalar formula. Call this inside `Arithmetic()`."""
        return compiled(formula)(self)

    def value_of_definition(self, name: str, formula: Node) -> Decimal:
        """Return the value of a defined name, computing it once for each focus and binding."""
        known, key = self._computed.definitions, (name, self.focus, *self.bound.items())
        if key not in known:
            self.budget.spend(cost(formula))
            known[key] = self.value_of(formula)
        return known[key]

    def quantity(self, run: str, name: str, step: int) -> Decimal:
        """Return the value of a run's quantity `name` at `step`."""
        return self.run(run).at(name, step)

    def inside(self, run: str) -> Self:
        """Return a view that is focused on `run` and has no variable bound."""
        return type(self)(self._scenario, self.budget, unlabelled(run), self._computed)

    def _successor(self, scenario: Scenario, budget: Budget, computed: _Computed) -> Self:
        """Return a new valuation with this one's focus and place, and a copy of its bindings."""
        other = type(self)(scenario, budget, self.focus, computed)
        other.bound, other.place = dict(self.bound), self.place
        return other

    def _start_run(self, name: str) -> Run:
        """Return a new run of the named run's rule, with the scenario's slip and changed lines."""
        scenario, parsed = self._scenario, self.expansion.run(name)
        rule = parsed.rule.slipped(scenario.slip)
        if parsed.is_independent and name in self._computed.true_runs:
            unchanged = parsed.rule.unchanged_by(scenario.slip)
            return self._computed.true_runs[name].slipped(rule, unchanged, self.budget)
        if name in scenario.changes:
            rule = rule.changed(scenario.changes[name])
        view = self.inside(name)
        constant, gradient = partial(view.constant, parsed), partial(view._gradient, parsed)
        steady_from = parsed.steady_from if parsed.gradients else self._later_gradients_from()
        run = Run(rule, constant, gradient, self.budget, steady_from, scenario.leaps_from)
        run.other_runs = view
        return run

    def _current_step(self, name: Name) -> int:
        """Return t, the step meant by `name` without a subscript. Raise Unbound if t is unset."""
        try:
            return int(self.value_of(T))
        except Unbound:
            problem = "has a value at each step, and this part is not about one step"
            raise Unbound(f'"{name.name}" {problem}. Answer without it.') from None

    def _later_gradients_from(self) -> int | None:
        """Return the first step whose gradient is `later_gradients`, or None if that is unset."""
        if self._scenario.later_gradients is None:
            return None
        return next(t for t in count(1) if f"g_{t}" not in self.values)

    def _gradient(self, run: ParsedRun, t: int) -> Decimal:
        """Return the run's gradient at step `t`.

        It comes from the run's own list, or else the given for that step, `later_gradients`, or a
        sample. Raise Unbound if a sample is needed and this is not a sample point.
        """
        scenario = self._scenario
        if run.gradients:
            return self.with_binding("t", Decimal(t), compiled(run.gradient_at(t)))
        if f"g_{t}" in self.values:
            return self.values[f"g_{t}"]
        if scenario.later_gradients is not None:
            return scenario.later_gradients
        if scenario.point is None:
            raise Unbound("The gradients have no values here. Give g_1, or `gradients`.")
        return sample(f"g_{t}", self.namespace.symbols.get("g", "real"), scenario.point)
