"""Checking the links of a chain. In `a = b ≤ c` the links are `a = b` and `b ≤ c`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.errors import CannotTell, NotationError, Undefined
from tutor.marking.compare import (
    TOO_FINE,
    NameValues,
    compare,
    deciding_values,
    is_rounding,
    may_tie_by_rounding,
    values_at,
    values_of_names,
)
from tutor.marking.edges import GAPS as GAPS
from tutor.marking.edges import Edges, Point
from tutor.maths.environment import Environment
from tutor.maths.evaluate import at_each_place, evaluate
from tutor.maths.matrix_readings import AS_MATRICES, as_matrices, has_a_matrix
from tutor.maths.numbers import related, within
from tutor.maths.tree import Call, Chain, Name, Node
from tutor.maths.vectors import Place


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

    Raise CannotTell if the link could not be tried far enough. Raise NotationError if it is false
    entry by entry, but true of matrices, as `A*B = …` may be.
    """
    try:
        link = _check_entries(left, relation, right, points, in_the_limit, is_meant)
    except Undefined:
        _ask_if_true_of_matrices(left, relation, right, points)
        raise
    if link.failure:
        _ask_if_true_of_matrices(left, relation, right, points)
    return link


def _ask_if_true_of_matrices(
    left: Node, relation: str, right: Node, points: Sequence[Environment]
) -> None:
    """Raise NotationError if the link holds when its products and powers are those of matrices."""
    if not has_a_matrix([left, right], points[0]):
        return
    try:
        link = _check_entries(as_matrices(left), relation, as_matrices(right), points, False, bool)
    except NotationError:
        return
    if not link.failure:
        raise NotationError(AS_MATRICES)


def _check_entries(
    left: Node,
    relation: str,
    right: Node,
    points: Sequence[Environment],
    in_the_limit: bool,
    is_meant: Callable[[Valuation], bool],
) -> Link:
    """Return the link, checked for each entry of its sides, with the first failure if any."""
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
    if not link.failure and isinstance(points[0], Point):
        failure = failure_at_an_edge(left, link.relation, right, points[0], is_meant)
        link = Link(left, relation if failure else link.relation, right, failure)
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
    base: Point,
    is_meant: Callable[[Valuation], bool] = bool,
) -> Failure | None:
    """Return a failure of the link at an extreme value of a symbol, or None if none is found.

    Raise CannotTell if none is found, but the link could not be tried far enough.
    """
    found = Edges((left, right), relation, base, is_meant).refutation()
    if found is None:
        return None
    a, b, point = found
    return Failure(a, b, where_it_matters([left, right], point), point.place)


def where_it_matters(sides: Sequence[Node], point: Environment) -> NameValues:
    """Return the values, at this point, of the names that a false link's sides depend on.

    Outside an exercise, a side that is only a name is left out.
    """
    if not isinstance(point, Valuation):
        return values_of_names([side for side in sides if not isinstance(side, Name)], point)
    return deciding_values(sides, point)


def chain_of(first: Node, links: Sequence[Link]) -> Chain:
    """Return the chain that begins with `first` and goes on through each link's right side."""
    sides = (first, *(link.right for link in links))
    return Chain(sides, tuple(link.relation for link in links))


def _at_points(left: Node, relation: str, right: Node, points: Sequence[Environment]) -> Link:
    """Return the link, checked at these points alone. `=` becomes `≈` if a side was rounded.

    Rounding is allowed only if each side has the same value at every point. Raise CannotTell if
    nothing speaks against the link but ties that rounding may have made.
    """
    lefts, rights = (list(values_at(side, points, GAPS)) for side in (left, right))
    pairs = [(a, b) for a, b in zip(lefts, rights, strict=True) if a is not None and b is not None]
    if not pairs:
        for side in (left, right):
            evaluate(side, points[0])  # raises the reason why there is no value
    exact_relation = "=" if relation in "≈→" else relation
    unsure = [
        place
        for place, (a, b) in enumerate(zip(lefts, rights, strict=True))
        if relation in "<>≠" and a is not None and b is not None and within(a, b)
        if may_tie_by_rounding((left, right), points[place])
    ]
    lefts = [None if place in unsure else a for place, a in enumerate(lefts)]
    difference = compare(lefts, rights, lambda a, b: related(a, exact_relation, b))
    if difference is None:
        if unsure:
            raise CannotTell(TOO_FINE)
        return Link(left, relation, right)
    values = difference.left, difference.right
    if not all(within(a, values[0]) and within(b, values[1]) for a, b in pairs):
        where = where_it_matters([left, right], points[difference.place])
        return Link(left, relation, right, Failure(*values, where, points[0].place))
    if exact_relation == "=" and is_rounding(*values):
        return Link(left, "≈", right)
    return Link(left, relation, right, Failure(*values, None, points[0].place))
