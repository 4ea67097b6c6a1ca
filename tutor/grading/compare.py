"""The one comparison, which answers, slips, links and `calc` all use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from msgspec import Struct

from tutor.notation.errors import NoSuchStep, NotationError, OverBudget
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.tree import Name, Node, Number, free_names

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
