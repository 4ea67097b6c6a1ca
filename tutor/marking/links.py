"""Checking the links of a chain. In `a = b ≤ c` the links are `a = b` and `b ≤ c`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.errors import NoSuchStep, OverBudget, PastLimit, Undefined
from tutor.marking.compare import (
    WORK_AT_AN_EDGE,
    NameValues,
    compare,
    deciding_values,
    edge_points,
    is_rounding,
    needs_edges,
    values_at,
    values_of_names,
)
from tutor.maths.environment import Environment
from tutor.maths.evaluate import at_each_place, evaluate
from tutor.maths.numbers import related, within
from tutor.maths.tree import Call, Chain, Name, Node
from tutor.maths.vectors import Place

EDGE_NOISE = Decimal("1e-20")
GAPS = (Undefined, NoSuchStep, PastLimit)


class Failure(Struct, frozen=True):
    """The values of a false link's sides, and the point `at` which they differ, if it matters."""

    left: Decimal
    right: Decimal
    at: NameValues | None
    place: Place = ()


class Link(Struct, frozen=True):
    """Two sides and their relation, with the `failure` that shows it to be false, if it is."""

    left: Node
    relation: str  # ≈ where = held only after rounding
    right: Node
    failure: Failure | None = None

    @property
    def chain(self) -> Chain:
        """Return the link as a chain of two sides."""
        return Chain((self.left, self.right), (self.relation,))


def check_link(
    left: Node,
    relation: str,
    right: Node,
    points: Sequence[Environment],
    in_the_limit: bool = False,
    is_meant: Callable[[Valuation], bool] = bool,
) -> Link:
    """Return the link, with a failure if it is false at any point where both sides have values.

    `→` may also hold as t grows without end, and so may `=` if `in_the_limit`. Of the extra points
    at the edges of each domain, only those that pass `is_meant` are tried.
    """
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
    """Return the link, checked for one vector entry: at the points, the edges and the limit."""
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
    """Return a failure of the link at an extreme value of a symbol, or None if none is found.

    An equation between smooth formulas is not tried, as ordinary points settle it.
    """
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


def where_it_matters(sides: Sequence[Node], point: Environment) -> NameValues:
    """Return the values, at this point, of the names that a false link's sides depend on."""
    if not isinstance(point, Valuation):
        return values_of_names([side for side in sides if not isinstance(side, Name)], point)
    return deciding_values(sides, point)


def _holds_at_an_edge(relation: str, point: Valuation, a: Decimal, b: Decimal) -> bool:
    """Say whether `a` and `b` are so related. At an extreme point a tie refutes nothing."""
    if point.is_extreme and within(a, b, EDGE_NOISE):
        return True
    return related(a, "=" if relation in "≈→" else relation, b)


def chain_of(first: Node, links: Sequence[Link]) -> Chain:
    """Return the chain that begins with `first` and goes on through each link's right side."""
    sides = (first, *(link.right for link in links))
    return Chain(sides, tuple(link.relation for link in links))


def _at_points(left: Node, relation: str, right: Node, points: Sequence[Environment]) -> Link:
    """Return the link, checked at these points alone. `=` becomes `≈` if a side was rounded."""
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
    """Return the first false link in any line, or None."""
    return next((link for line in lines for link in line if link.failure), None)
