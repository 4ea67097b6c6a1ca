"""The one comparison, which answers, links and `calc` all use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from msgspec import Struct

from tutor.notation.environment import Budget, Environment
from tutor.notation.errors import NoSuchStep, NotationError, OverBudget
from tutor.notation.evaluate import evaluate
from tutor.notation.tree import Add, Name, Node, Number, T, free_names, walk, whole
from tutor.runs.valuation import Valuation

MOST_GRADIENTS = 3
FINEST = 28  # powers of ten
TOO_FINE = "I cannot tell: one term is too small beside another for me to see."

Values = list[Decimal | None]  # at each point; None where there is none
Agreement = Callable[[Decimal, Decimal], bool]
Assignment = dict[Name, Decimal]  # the values that some names have at one point


class Difference(Struct, frozen=True):
    place: int  # among the points
    left: Decimal
    right: Decimal


def compare(
    left: Iterable[Decimal | None], right: Iterable[Decimal | None], agree: Agreement
) -> Difference | None:
    """The first point at which both sides have values, and those do not agree.

    The sides may be lazy, and are read no further than that.
    """
    for place, (a, b) in enumerate(zip(left, right, strict=True)):
        if a is not None and b is not None and not agree(a, b):
            return Difference(place, a, b)
    return None


def values_at(
    formula: Node,
    points: Iterable[Environment],
    gaps: tuple[type[NotationError], ...] = (NoSuchStep,),
) -> Iterator[Decimal | None]:
    """The formula's values, with None where it fails with one of `gaps`."""
    for point in points:
        try:
            yield evaluate(formula, point)
        except OverBudget:
            raise
        except gaps:
            yield None


def value_or_none(formula: Node, point: Environment) -> Decimal | None:
    try:
        return evaluate(formula, point)
    except NotationError:
        return None


def assignment(formulas: Sequence[Node], point: Environment) -> Assignment:
    """The values of the formulas' names at a point, each with its step as a number."""
    values: Assignment = {}
    for name in (name for formula in formulas for name in free_names(formula)):
        try:
            step = Number(evaluate(name.index, point)) if name.index else None
            values[Name(name.name, step, name.run)] = evaluate(name, point)
        except NotationError:
            continue  # a term inside a sum has no one value
    return values


def causes(formulas: Sequence[Node], point: Valuation) -> Assignment:
    """The symbols and gradients that the formulas' values depend on there, and no others."""
    watched = point.altered()
    watched.budget = Budget()
    before = [value_or_none(formula, watched) for formula in formulas]
    found: Assignment = {}
    for name in point.free:
        if name != "g" and _would_change(formulas, before, point, name):
            found[point.namespace.term(name) or Name(name)] = point.values[name]
    gradients = watched.gradients_used()
    if len(set(gradients.values())) == 1 and len(gradients) > MOST_GRADIENTS:
        first = min(gradients)
        return found | {Name("g", whole(first)): gradients[first], Name("g", T): gradients[first]}
    return found | {Name("g", whole(t)): g for t, g in sorted(gradients.items())}


def _would_change(formulas: Sequence[Node], before: Values, point: Valuation, name: str) -> bool:
    value = point.values[name]
    is_count = point.free[name] in ("count", "whole")
    moved = point.altered(values={name: value + 1 if is_count else value / 3})
    moved.budget = Budget()
    return before != [value_or_none(formula, moved) for formula in formulas]


def hides_a_term(formula: Node, point: Environment) -> bool:
    """Whether a sum in it has a term too small beside another for any comparison to see."""
    for node in walk(formula):
        if isinstance(node, Add):
            values = (value_or_none(term, point) for term in node.terms)
            sizes = [value.adjusted() for value in values if value]
            if sizes and max(sizes) - min(sizes) > FINEST:
                return True
    return False
