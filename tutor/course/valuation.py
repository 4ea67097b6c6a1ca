"""A namespace with a value for every name, in which any formula can be evaluated."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Protocol

from tutor.course.expansion import ParsedRun
from tutor.course.namespace import Namespace
from tutor.course.rules import RuleLines
from tutor.course.run import LEAPS_FROM, Run
from tutor.errors import Unbound, Undefined
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import compiled, cost, evaluate
from tutor.maths.numbers import within
from tutor.maths.sampling import Domain, sample
from tutor.maths.tree import Call, Name, Node, T
from tutor.maths.vectors import unlabelled

if TYPE_CHECKING:
    from tutor.course.shared import SharedRuns


class Derive(Protocol):
    """A formula's exact form in the givens, and in any quantities that are to be kept."""

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node: ...


class Valuation(Environment):
    """At a sample `point`, symbols and free gradients have seeded values; without one, none."""

    def __init__(
        self,
        namespace: Namespace,
        values: Mapping[str, Decimal],
        derive: Derive,
        point: int | None = None,
        budget: Budget | None = None,
    ) -> None:
        super().__init__(budget=budget)
        self.namespace = namespace
        self.values = values
        self.derive = derive
        self.point = point
        self.free: Mapping[str, Domain] = {}  # the symbols whose values are samples
        self.later_gradients: Decimal | None = None  # in place of samples
        self.is_extreme = False  # at an edge where the arithmetic may lose a small term
        self.focus: str | None = None
        self.slip = ""
        self.leaps_from = LEAPS_FROM
        self.changes: Mapping[str, RuleLines] = {}  # lines to use instead, under their run's name
        self.shared: SharedRuns | None = None  # set while variants are being drawn
        self._runs: dict[str, Run] = {}
        self._true_runs: dict[str, Run] = {}  # which lend what the slip leaves as it was
        self._defined: dict[tuple[object, ...], Decimal] = {}

    def __call__(self, formula: Node) -> Decimal:
        return evaluate(formula, self)

    def expanded(self, formula: Node) -> Node:
        return self.namespace.expansion(formula, self.focus)

    def focused(self, run: str | None, t: Decimal | None = None) -> "Valuation":
        """The same runs, with bare names taken from one of them and, perhaps, at one step."""
        view = self.copy()
        view.focus = run
        view.bound = self.bound | ({} if t is None else {"t": t})
        return view

    def altered(
        self,
        slip: str = "",
        changes: Mapping[str, RuleLines] | None = None,
        values: Mapping[str, Decimal] | None = None,
        leaps_from: int = LEAPS_FROM,
    ) -> "Valuation":
        """The runs begun again, with a slip made or with other lines or values."""
        other = self.copy()
        other.slip, other.changes, other.leaps_from = slip, changes or {}, leaps_from
        if values:
            other.values = {**self.values, **values}
        other._runs, other._defined = {}, {}
        is_only_slipped = slip and not (changes or values or self.slip or self.changes)
        other._true_runs = self._runs if is_only_slipped else {}
        return other

    def value(self, name: Name, index: int | None) -> Decimal:
        if name.name not in self.namespace.sequences:
            value = self._named(name.name) if name.run is None else None
            if value is None:
                value = self._rule_constant(name)
            return super().value(name, index) if value is None else value
        if index is None:
            index = self._step_meant_by(name)
        if name.run is None and (given := self.values.get(f"{name.name}_{index}")) is not None:
            return given
        return self.run(self.namespace.run_of(name, self.focus)).at(name.name, index)

    def solution(self, equation: Call) -> Decimal:
        """The derived solution, once it is seen to satisfy the equation."""
        left, right, unknown = equation.arguments
        assert isinstance(unknown, Name)
        root = compiled(self.derive(equation))(self)
        sides = [self.with_binding(unknown.name, root, compiled(side)) for side in (left, right)]
        if not within(*sides) and abs(sides[0] - sides[1]) > Decimal("1e-40"):
            raise Undefined("The equation has no solution with these values.")
        return root

    def run(self, name: str) -> Run:
        if name not in self._runs:
            if self.shared and not self.changes:
                self._runs[name] = self.shared.run(name, self.slip, self.values, self._begun)
            else:
                self._runs[name] = self._begun(name)
        return self._runs[name]

    def _begun(self, name: str) -> Run:
        parsed = self.namespace.expansion.run(name)
        rule = parsed.rule.slipped(self.slip)
        if parsed.is_on_givens and name in self._true_runs:
            spared = parsed.rule.spared_by(self.slip)
            return self._true_runs[name].slipped(rule, spared, self.budget)
        if name in self.changes:
            rule = rule.changed(self.changes[name])
        view = self._inside(name)
        constant, gradient = partial(view._constant, parsed), partial(view._gradient, parsed)
        steady_from = parsed.steady_from if parsed.gradients else self._later_gradients_from()
        run = Run(rule, constant, gradient, self.budget, steady_from, self.leaps_from)
        run.beside = view
        return run

    def _inside(self, run: str) -> "Valuation":
        """Where the run's own constants and gradients are evaluated."""
        view = self.copy()
        view.focus, view.bound = unlabelled(run), {}
        return view

    def gradients_used(self) -> dict[int, Decimal]:
        """The free gradients that the runs have read so far, under their steps."""
        parsed = self.namespace.expansion.run
        free = (run for name, run in self._runs.items() if not parsed(name).gradients)
        return {t: value for run in free for (name, t), value in run.known.items() if name == "g"}

    def _step_meant_by(self, name: Name) -> int:
        try:
            return int(compiled(T)(self))
        except Unbound:
            problem = "has a value at each step, and this part is not about one step"
            raise Unbound(f'"{name.name}" {problem}. Answer without it.') from None

    def _later_gradients_from(self) -> int | None:
        if self.later_gradients is None:
            return None
        return next(t for t in count(1) if f"g_{t}" not in self.values)

    def _named(self, name: str) -> Decimal | None:
        if name in self.values:
            return self.values[name]
        if formula := self.namespace.expansion.definition(name, self.focus):
            key = (name, self.focus, *self.bound.items())
            if key not in self._defined:
                self.budget.spend(cost(formula))
                self._defined[key] = compiled(formula)(self)
            return self._defined[key]
        if name in self.namespace.symbols:
            raise Unbound(f'"{name}" has no value here.')
        return None

    def _rule_constant(self, name: Name) -> Decimal | None:
        """Its value in the run in question or, failing that, in all the runs that have it."""
        run = self.focus if name.run is None else name.run
        having = [
            each
            for each, parsed in self.namespace.runs.items()
            if name.name in parsed.rule.defaults
        ]
        asked = [run] if run in having else having
        parsed = self.namespace.expansion.run
        values = {self._inside(each)._constant(parsed(each), name.name) for each in asked}
        return values.pop() if len(values) == 1 else None

    def _constant(self, run: ParsedRun, name: str) -> Decimal | None:
        if name in run.given:
            return compiled(run.given[name])(self)
        value = self._named(name)
        return run.rule.defaults.get(name) if value is None else value

    def _gradient(self, run: ParsedRun, t: int) -> Decimal:
        if run.gradients:
            formula = compiled(run.gradients[min(t, len(run.gradients)) - 1])
            return self.with_binding("t", Decimal(t), formula)
        if f"g_{t}" in self.values:
            return self.values[f"g_{t}"]
        if self.later_gradients is not None:
            return self.later_gradients
        if self.point is None:
            raise Unbound("The gradients have no values here. Give g_1, or `gradients`.")
        return sample(f"g_{t}", self.namespace.symbols.get("g", "real"), self.point)
