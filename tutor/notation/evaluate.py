"""A tree to a number, in bounded decimal arithmetic."""

import decimal
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from tutor.notation.closures import compiled, cost
from tutor.notation.decimals import CONTEXT
from tutor.notation.environment import Environment
from tutor.notation.errors import PastLimit, Undefined
from tutor.notation.tree import Call, Node, Number, Vector, walk
from tutor.notation.vectors import built, common_shape, entry, places, shape

E = TypeVar("E", bound=Environment)


class Constants(Environment):
    """For formulas whose only vectors are those that are written out."""

    def expanded(self, formula: Node) -> Node:
        return _with_vectors_expanded(formula)


@lru_cache(maxsize=256)
def _with_vectors_expanded(formula: Node) -> Node:
    if not any(isinstance(node, Vector | Call) for node in walk(formula)):
        return formula
    from tutor.notation.expand import expand  # which most commands do without

    return expand(formula)


class Arithmetic:
    """The bounded arithmetic that compiled formulas must run in."""

    def __enter__(self) -> None:
        self.outer = decimal.getcontext()
        decimal.setcontext(CONTEXT)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        decimal.setcontext(self.outer)
        if error is None:
            return
        if isinstance(error, decimal.Overflow | decimal.Underflow):
            raise PastLimit("That overflows: the limit is 1e9999.") from None
        if isinstance(error, decimal.InvalidOperation):
            raise Undefined("That has no value.") from None
        if isinstance(error, RecursionError):
            raise PastLimit("That is defined in terms of itself, or too deeply.") from None


def evaluate(node: Node, environment: Environment) -> Decimal:
    node = entry(environment.expanded(node), environment.place)
    environment.budget.spend(cost(node))
    with Arithmetic():
        return +compiled(node)(environment)


def at_each_place(points: Sequence[E], *formulas: Node) -> list[E]:
    """The points, once for each entry of the formulas: an entry is one more thing to sample."""
    size = common_shape([points[0].expanded(formula) for formula in formulas])
    wholes = (point for point in points if not any(point.place))
    return [point.at_place(place) for point in wholes for place in places(size)]


def worked_out(node: Node, environment: Environment) -> Node:
    """The value, as a `Number` or a `Vector` of them."""
    size = shape(environment.expanded(node))
    return built(size, lambda place: Number(evaluate(node, environment.at_place(place))))
