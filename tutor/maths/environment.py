"""Where a formula's names get their values, and how much work it may take."""

from collections.abc import Callable
from copy import copy
from decimal import Decimal
from typing import Self

from tutor.errors import DividesByZero, OverBudget, Unbound
from tutor.maths.decimals import ONE, PI
from tutor.maths.tree import Call, Name, Node
from tutor.maths.vectors import Place

ANSWER_BUDGET = 1_000_000  # in operations: about a quarter of a second


class Budget:
    """A count of the operations that one answer, or one run, may still take."""

    def __init__(self, operations: int = ANSWER_BUDGET) -> None:
        self.left = operations

    def spend(self, operations: int) -> None:
        """Deduct the operations, or raise OverBudget if there are not that many left."""
        if operations > self.left:
            raise OverBudget("That is past the limit on work. Use fewer terms or fewer steps.")
        self.left -= operations

    def require(self, operations: int) -> None:
        """Raise OverBudget if there are not that many operations left, but deduct nothing."""
        Budget(self.left).spend(operations)


class Environment:
    """Where a formula's names get their values: from `bound`, or else from the method `value`.

    If a formula is a vector, its entry at `place` is the one that is evaluated.
    """

    place: Place = ()

    def __init__(self, bound: dict[str, Decimal] | None = None, budget: Budget | None = None):
        self.bound = bound or {}
        self.budget = budget or Budget()

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return the value of a name that is not in `bound`, or raise Unbound.

        `index` is its subscript's value, if it has one. This base class knows only e and pi.
        """
        match name.name:
            case "e":
                return ONE.exp()
            case "pi":
                return PI
            case "undefined":
                raise DividesByZero("That is not a finite number.")
            case "inf":
                raise Unbound("I cannot calculate with ∞.")
        raise Unbound(f'"{name.name}" has no value here.')

    def expanded(self, formula: Node) -> Node:
        """Return the formula as a scalar one, or a `Vector` of them. This base class leaves it."""
        return formula

    def at_place(self, place: Place) -> Self:
        """Return a copy of this environment that evaluates the entry at `place` of any vector.

        The copy shares the budget. If this environment is already at `place`, return it itself.
        """
        if place == self.place:
            return self
        view = copy(self)
        view.bound, view.place = dict(self.bound), place
        return view

    def solution(self, equation: Call) -> Decimal:
        """Return the solution of a `solve(…)` call. This base class raises Unbound."""
        raise Unbound("Solving equations is your part: give the solution.")

    def with_binding(self, name: str, value: Decimal, formula: "CompiledFormula") -> Decimal:
        """Return the formula's value with `name` bound to `value` for that one evaluation."""
        outer = self.bound
        self.bound = outer | {name: value}
        try:
            return formula(self)
        finally:
            self.bound = outer


CompiledFormula = Callable[[Environment], Decimal]
