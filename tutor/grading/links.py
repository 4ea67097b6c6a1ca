"""Whether each link of a chain is true."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec import Struct

from tutor.grading.bands import is_rounding
from tutor.grading.compare import Assignment, assignment, compare, values_at
from tutor.notation.errors import NoSuchStep, PastLimit, Undefined
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.numbers import related, within
from tutor.notation.tree import Call, Chain, Name, Node

GAPS = (Undefined, NoSuchStep, PastLimit)


class Failure(Struct, frozen=True):
    """The values of a false link's sides, and where, unless they are the same everywhere."""

    left: Decimal
    right: Decimal
    at: Assignment | None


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
) -> Link:
    """Compares the sides wherever both are defined. `→` may also hold as t grows without end."""
    link = _at_points(left, relation, right, points)
    if link.failure and (relation == "→" or (in_the_limit and relation in "=≈")):
        with suppress(Undefined):
            limits = _at_points(Call("limit", (left,)), "=", Call("limit", (right,)), points)
            if not limits.failure:
                return Link(left, relation, right)
    return link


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
        # The value of a side that is a lone name is told anyway.
        formulas = [side for side in (left, right) if not isinstance(side, Name)]
        where = assignment(formulas, points[difference.place])
        return Link(left, relation, right, Failure(*values, where))
    if exact_relation == "=" and is_rounding(*values):
        return Link(left, "≈", right)
    return Link(left, relation, right, Failure(*values, None))
