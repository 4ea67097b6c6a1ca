"""A loss to descend: its formula, its slopes, and where a run starts."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import repeat

from msgspec import Struct

from tutor.errors import NotationError
from tutor.lab.streams import NO_VALUE, Floats
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.parser import parse
from tutor.maths.printer import plain
from tutor.maths.slopes import slope
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import Name, Node, Number, Sum, free_names, is_call, rewrite, walk
from tutor.maths.vocabulary import open_vocabulary

SLOPES_BUDGET = 100_000
NAMED = {  # name -> (formula, usual start)
    "bowl": ("x^2 + y^2", "3 1"),
    "valley": ("x^2 + 10*y^2", "3 1"),
    "rotated-valley": ("(x + y)^2/2 + 5*(x - y)^2", "3 1"),
    "saddle": ("x^2 - y^2 + y^4/8", "2 0.001"),
    "rosenbrock": ("(1 - x)^2 + 100*(y - x^2)^2", "-1.2 1"),
    "ripples": ("x^2/4 - cos(3*x)", "4.4"),
}


class Loss(Struct, frozen=True):
    """A formula to minimise, its derivative in each variable, and the point where runs start."""

    formula: Node
    slopes: dict[str, Node]  # each variable's name -> the derivative in it
    start: list[Decimal]

    def bound(self, point: Iterable[Decimal | float]) -> Environment:
        """Return an environment in which the loss's variables have the values of `point`."""
        return Environment(dict(zip(self.slopes, map(Decimal, point), strict=True)))

    def function(self, formula: Node | None = None) -> Callable[[Sequence[float]], float]:
        """Return a float function of a point, for `formula` or else the loss itself.

        The function returns NaN where the formula has no value.
        """
        at: dict[str, float] = {}
        values = Floats(lambda name: map(at.__getitem__, repeat(name.name)))
        stream = values.of(formula or self.formula)

        def value(point: Sequence[float]) -> float:
            """Return the formula's value at a point, or NaN if it has none."""
            at.update(zip(self.slopes, point, strict=True))
            try:
                return next(stream)
            except NO_VALUE:
                return math.nan

        return value


def read_formula(text: str) -> Node:
    """Parse a typed loss into a tree, in which `w_1` and `w_2` are separate variables."""
    return rewrite(parse(text, open_vocabulary(text)), _as_variable)


def variables_of(formula: Node) -> list[str]:
    """Return the names of a formula's variables in alphabetical order, leaving out e and pi."""
    return sorted({name.name for name in free_names(formula)} - CONSTANTS)


def loss_from(formula: Node, start: list[Decimal]) -> Loss:
    """Return the Loss for a formula, or raise NotationError if it cannot be descended.

    The formula needs a variable, a finite value at `start`, and no sum, limit or equation. `start`
    has a number for each variable, in alphabetical order.
    """
    variables = variables_of(formula)
    if not variables:
        raise NotationError("The loss needs a variable, as in 'x^2'.")
    if any(isinstance(n, Sum) or is_call(n, "limit") or is_call(n, "solve") for n in walk(formula)):
        raise NotationError("A loss cannot hold a sum, a limit or an equation.")
    if len(start) != len(variables):
        raise NotationError(f"The start needs one number for each of {', '.join(variables)}.")
    budget = Budget(SLOPES_BUDGET)
    loss = Loss(formula, {name: slope(formula, Name(name), budget) for name in variables}, start)
    try:
        height = evaluate(formula, loss.bound(start))
    except NotationError as error:
        raise NotationError(f"The loss has no value at its start. {error}") from None
    if math.isinf(height):
        raise NotationError("The loss at its start is past the limit of 1e308.")
    return loss


def _as_variable(node: Node) -> Node | None:
    """Return a numbered name such as w_1 as a plain variable, or None for any other node.

    Raise NotationError for a subscript that is not a number.
    """
    if not isinstance(node, Name) or node.index is None:
        return None
    if not isinstance(node.index, Number):
        raise NotationError(f"In a loss a subscript must be a number, as in {node.name}_1.")
    return Name(f"{node.name}_{plain(node.index)}")
