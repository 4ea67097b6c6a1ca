"""Telling slips of one value apart, by trying the learner's working on other numbers.

With the gradients 3 and 4, `3 + 4` is read as `g_1 + g_2`. On negative gradients that still gives
what dropping the square gives, and no longer what an absolute value does.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice, product

from tutor.grading.bands import CLOSE
from tutor.grading.compare import compare, values_at
from tutor.grading.suspects import Suspect
from tutor.grading.target import Target
from tutor.notation.errors import NotationError
from tutor.notation.numbers import is_whole, within
from tutor.notation.tree import (
    ONE,
    Name,
    Node,
    Number,
    Power,
    children,
    difference,
    names,
    with_children,
)
from tutor.runs.valuation import Valuation

MOST_READINGS = 16
LONGEST_WORKING = 12  # in names and numbers

Slipped = Callable[[Suspect, Valuation], Decimal]


def borne_out(
    working: Node, suspects: list[Suspect], target: Target, slipped: Slipped
) -> list[Suspect]:
    """Those that go on agreeing with the working when the givens in it are changed."""
    if not suspects or _size(working) > LONGEST_WORKING:
        return []
    for formula in islice(_readings(working, target), MOST_READINGS):
        probes = _probes(formula, target)
        typed = list(values_at(formula, probes, gaps=(NotationError,)))
        if any(value is not None for value in typed):
            agreeing = [each for each in suspects if _agrees(each, typed, probes, slipped)]
            if agreeing:
                return agreeing
    return []


def _agrees(
    suspect: Suspect, typed: list[Decimal | None], probes: list[Valuation], slipped: Slipped
) -> bool:
    pairs = zip(typed, probes, strict=True)
    values = (None if value is None else slipped(suspect, probe) for value, probe in pairs)
    try:
        return not compare(typed, values, lambda a, b: within(a, b, CLOSE / 10))
    except NotationError:
        return False


def _size(node: Node) -> int:
    return 1 if isinstance(node, Name | Number) else sum(map(_size, children(node)))


def _readings(node: Node, target: Target) -> Iterator[Node]:
    """The working with its numbers as the givens that they may be."""
    match node:
        case Number(value):
            meanings = list(_meanings(value, target))
            yield from meanings
            if not meanings or value in (0, 1, 2):  # which any formula may hold
                yield node
        case Name():
            yield node
        case Power(base, Number() as exponent):
            yield from (Power(each, exponent) for each in _readings(base, target))
        case _:
            options = (islice(_readings(each, target), MOST_READINGS) for each in children(node))
            yield from (with_children(node, each) for each in product(*options))


def _meanings(value: Decimal, target: Target) -> Iterator[Node]:
    for name, given in target.variant.given.items():
        if 0 < given < 1 and value == 1 - given:
            yield difference(ONE, target.namespace.parse(name))
        if value == given:
            yield target.namespace.parse(name)


def _probes(formula: Node, target: Target) -> list[Valuation]:
    """The givens in the formula moved a little, and then with its gradients turned round too."""
    used, namespace = set(names(formula)), target.namespace
    gradients = {
        name for run in namespace.runs.values() for g in run.gradients for name in names(g)
    }
    moved, turned = {}, {}
    for place, (name, value) in enumerate(target.variant.given.items(), 2):
        if (term := namespace.parse(name)) in used:
            # A whole number may be a count, and a fraction may have to stay below 1.
            moved[name] = value + place if is_whole(value) else value * (1 - Decimal(place) / 50)
            turned[name] = -moved[name] if term in gradients else moved[name]
    return [target.points[0].altered(values=values) for values in (moved, turned) if moved]
