"""Whether each link of a chain is true."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.errors import NoSuchStep, OverBudget, PastLimit, Undefined
from tutor.marking.compare import (
    WORK_AT_AN_EDGE,
    Assignment,
    assignment,
    causes,
    compare,
    edge_points,
    is_rounding,
    needs_edges,
    values_at,
)
from tutor.maths.environment import Environment
from tutor.maths.evaluate import at_each_place, evaluate
from tutor.maths.numbers import related, within
from tutor.maths.tree import Call, Chain, Name, Node
from tutor.maths.vectors import Place

EDGE_NOISE = Decimal("1e-20")
GAPS = (Undefined, NoSuchStep, PastLimit)


class Failure(Struct, frozen=True):
    """The values of a false link's sides, and where, unless they are the same everywhere."""

    left: Decimal
    right: Decimal
    at: Assignment | None
    place: Place = ()


class Link(Struct, frozen=True):
    left: Node
    relation: str  # ≈ where = held only after rounding
    right: Node
    failure: Failure | None = None

    @property
    def chain(self) -> Chain:
        return Chain((self.left, self.right), (self.relation,))


def check_link(
    left: Node,
    relation: str,
    right: Node,
    points: Sequence[Environment],
    in_the_limit: bool = False,
    is_meant: Callable[[Valuation], bool] = bool,
) -> Link:
    """Compares the sides wherever both are defined. `→` may also hold as t grows without end."""
    by_place: dict[Place, list[Environment]] = {}
    for point in at_each_place(points, left, right):
        by_place.setdefault(point.place, []).append(point)
    links = [
        _check_entry(left, relation, right, own, in_the_limit, is_meant)
        for own in by_place.values()
    ]
    return max(links, key=lambda link: (bool(link.failure), link.relation != relation))


def _check_entry(
    left: Node,
    relation: str,
    right: Node,
    points: Sequence[Environment],
    in_the_limit: bool,
    is_meant: Callable[[Valuation], bool],
) -> Link:
    link = _at_points(left, relation, right, points)
    if not link.failure and link.relation != "≈" and isinstance(points[0], Valuation):
        link = Link(
            left, relation, right, failure_at_an_edge(left, relation, right, points[0], is_meant)
        )
    if link.failure and (relation == "→" or (in_the_limit and relation in "=≈")):
        with suppress(Undefined):
            limits = _at_points(Call("limit", (left,)), "=", Call("limit", (right,)), points)
            if not limits.failure:
                return Link(left, relation, right)
    return link


def failure_at_an_edge(
    left: Node,
    relation: str,
    right: Node,
    base: Valuation,
    is_meant: Callable[[Valuation], bool] = bool,
) -> Failure | None:
    """Where a link that holds at ordinary points fails, if it is of a kind that may."""
    if not base.free or (relation in "=≈→" and not needs_edges([left, right])):
        return None
    for point in filter(is_meant, edge_points(base, [left, right])):
        found = None
        with suppress(OverBudget):
            lefts, rights = (values_at(side, [point], GAPS) for side in (left, right))
            found = compare(lefts, rights, partial(_holds_at_an_edge, relation, point))
        if found:
            return Failure(
                found.left, found.right, where_it_matters([left, right], point), point.place
            )
        base.budget.spend(WORK_AT_AN_EDGE - point.budget.left)
    return None


def where_it_matters(sides: Sequence[Node], point: Environment) -> Assignment:
    """The values that a false link's sides depend on. Those of the sides are told anyway."""
    if not isinstance(point, Valuation):
        return assignment([side for side in sides if not isinstance(side, Name)], point)
    return causes(sides, point)


def _holds_at_an_edge(relation: str, point: Valuation, a: Decimal, b: Decimal) -> bool:
    """At an extreme, a difference may be too small to compute, so a tie refutes nothing."""
    if point.is_extreme and within(a, b, EDGE_NOISE):
        return True
    return related(a, "=" if relation in "≈→" else relation, b)


def chain_of(first: Node, links: Sequence[Link]) -> Chain:
    sides = (first, *(link.right for link in links))
    return Chain(sides, tuple(link.relation for link in links))


def _at_points(left: Node, relation: str, right: Node, points: Sequence[Environment]) -> Link:
    lefts, rights = (list(values_at(side, points, GAPS)) for side in (left, right))
    pairs = [(a, b) for a, b in zip(lefts, rights, strict=True) if a is not None and b is not None]
    if not pairs:
        for side in (left, right):
            evaluate(side, points[0])  # raises the reason why there is no value
    exact_relation = "=" if relation in "≈→" else relation
    difference = compare(lefts, rights, lambda a, b: related(a, exact_relation, b))
    if difference is None:
        return Link(left, relation, right)
    values = difference.left, difference.right
    if not all(within(a, values[0]) and within(b, values[1]) for a, b in pairs):
        where = where_it_matters([left, right], points[difference.place])
        return Link(left, relation, right, Failure(*values, where, points[0].place))
    if exact_relation == "=" and is_rounding(*values):
        return Link(left, "≈", right)
    return Link(left, relation, right, Failure(*values, None, points[0].place))


def first_false(lines: list[list[Link]]) -> Link | None:
    return next((link for line in lines for link in line if link.failure), None)
