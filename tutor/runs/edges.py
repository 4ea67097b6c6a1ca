"""Sample points at the edges of each domain, and around a formula's own constants.

A few ordinary points settle a smooth formula. They do not settle an inequality, or a formula with
a corner or a constant of an unusual size, which may differ from another only far away.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from tutor.notation.decimals import ONE, ZERO
from tutor.notation.environment import Budget, Environment
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.sampling import Domain
from tutor.notation.tree import (
    Call,
    Divisor,
    Name,
    Node,
    Power,
    Vector,
    children,
    free_names,
    is_number,
    names,
    walk,
)
from tutor.runs.valuation import Valuation

CORNERS = ("min", "max", "abs", "sign", "floor", "ceil")
USUAL = Decimal("0.01"), Decimal(100)  # constants between these show at ordinary points
HUGE = Decimal(10) ** 9
FAR_STEP = Decimal(3_000_001)
LAST_STEP = Decimal(10) ** 17
MOST_CONSTANTS = 8
WORK_AT_AN_EDGE = 60_000  # a sum that needs more is not tried there


def constants(formulas: Iterable[Node]) -> list[Decimal]:
    """The sizes of the formulas' numbers, with `10^6` as one number. The most unusual first.

    0, 1 and 2 are left out, as every domain's edges have them.
    """
    sizes = {size for formula in formulas for size in _constants(formula)} - {0, 1, 2}
    return sorted(sizes, key=lambda size: (-abs(size.adjusted()), -size))[:MOST_CONSTANTS]


def has_corners(formulas: Iterable[Node]) -> bool:
    nodes = (node for formula in formulas for node in walk(formula))
    return any(isinstance(node, Call) and node.function in CORNERS for node in nodes)


def needs_edges(formulas: Sequence[Node]) -> bool:
    low, high = USUAL
    return has_corners(formulas) or not all(low <= size <= high for size in constants(formulas))


def extremes(sizes: Iterable[Decimal]) -> tuple[Decimal, Decimal]:
    """A tiny and a huge value, beyond every one of these sizes, its square and its reciprocal."""
    reach = max((abs(size.adjusted()) for size in sizes), default=0)
    huge = max(HUGE, ONE.scaleb(min(2 * reach + 3, 2000)))
    return 1 / huge, huge


def edge_points(base: Valuation, formulas: Sequence[Node]) -> Iterator[Valuation]:
    """`base`, with one of its free symbols at a time at each of its edges, and then all at once."""
    domains = _domains_that_matter(base, formulas)
    sizes = constants(formulas)
    for name, domain in domains.items():
        for value in edge_values(domain, sizes):
            yield _moved(base, {name: value}, domains)
    scalable = [
        name for name, domain in domains.items() if domain in ("positive", "real", "nonzero")
    ]
    for extreme in extremes(sizes) if len(scalable) > 1 else ():
        yield _moved(base, dict.fromkeys(scalable, extreme), domains)


def edge_values(domain: Domain, sizes: Sequence[Decimal]) -> list[Decimal]:
    tiny, huge = extremes(sizes)
    if domain in ("count", "whole"):
        near = {size // 1 + by for size in sizes if size < LAST_STEP for by in (-1, 0, 1, 2)}
        near |= {2 * (size // 1) for size in sizes if size < LAST_STEP}
        first = ONE if domain == "count" else ZERO
        counts = {first, first + 1, FAR_STEP, min(huge, LAST_STEP), *near}
        return sorted(count for count in counts if first <= count <= LAST_STEP)
    near = {size * by for size in sizes for by in (Decimal("0.99"), ONE, Decimal("1.01"))}
    if domain == "fraction":
        nearly_one = 1 - max(tiny, Decimal("1e-18"))  # any nearer, and 1 − ρ would lose its digits
        return sorted(value for value in {tiny, nearly_one, *near} if 0 < value < 1)
    values = sorted({tiny, ONE / 2, ONE, huge, *near})
    if domain == "positive":
        return values
    return [*values, *(-value for value in values), *([ZERO] if domain == "real" else [])]


def _constants(node: Node) -> Iterator[Decimal]:
    has_vector = any(isinstance(each, Vector) for each in walk(node))
    if not free_names(node) and not isinstance(node, Divisor) and not has_vector:
        with suppress(NotationError):
            yield abs(evaluate(node, Environment(budget=Budget(WORK_AT_AN_EDGE))))
    elif isinstance(node, Power) and is_number(node.exponent):
        yield from _constants(node.base)
    elif not isinstance(node, Name):  # a subscript's numbers only say which step
        for child in children(node):
            yield from _constants(child)


def _domains_that_matter(base: Valuation, formulas: Sequence[Node]) -> dict[str, Domain]:
    namespace = base.namespace
    mentioned = {name.name for formula in formulas for name in names(formula)}
    depends_on_all = mentioned & {*namespace.sequences, *namespace.definitions}
    return {
        name: domain for name, domain in base.free.items() if depends_on_all or name in mentioned
    }


def _moved(
    base: Valuation, values: Mapping[str, Decimal], domains: Mapping[str, Domain]
) -> Valuation:
    point = base.altered(values=values)
    point.budget = Budget(WORK_AT_AN_EDGE)
    point.is_extreme = any(value and value not in (1, 2) for value in values.values())
    # Free gradients are all the one value, so that a far step can be reached.
    point.later_gradients = point.values["g"] if "g" in domains else None
    return point
