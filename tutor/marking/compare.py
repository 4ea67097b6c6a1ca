"""Comparing values: how near is near enough, and at which points formulas are compared.

A few ordinary points settle a smooth formula. They do not settle an inequality, or a formula with a
corner or a constant of an unusual size. Those are also tried at the edges of each domain.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

from msgspec import Struct

from tutor.course.parts import MathsPart
from tutor.course.valuation import Valuation
from tutor.errors import NoSuchStep, NotationError, OverBudget
from tutor.maths.decimals import ONE, ZERO
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.functions import SCALAR_FUNCTIONS
from tutor.maths.numbers import is_whole, rounded, significant_digits, within
from tutor.maths.sampling import Domain
from tutor.maths.tree import (
    Add,
    Call,
    Divisor,
    Name,
    Node,
    Number,
    Power,
    T,
    Vector,
    children,
    free_names,
    is_number,
    walk,
    whole,
)

CORRECT = Decimal("0.001")
CLOSE = Decimal("0.01")
WIDEST_ROUNDING = Decimal("0.05")  # that of 1.05 to two digits
FLOAT_NOISE = Decimal("1e-12")  # an exact value, as Python prints it


def is_correct(part: MathsPart, value: Decimal, exact: Decimal) -> bool:
    """Say whether `value` is right for `exact`, to the precision that the part asks for.

    A formula or an exact part allows only noise. Otherwise `value` may be `exact` rounded to three
    digits or to the part's precision, or be within 0.1% unless both are whole numbers.
    """
    if part.is_formula:
        return within(value, exact)
    if part.precision == "exact":
        return within(value, exact, FLOAT_NOISE)
    if not within(value, exact, WIDEST_ROUNDING):  # as with nearly every slip that is tried
        return False
    if any(is_rounded(value, exact, digits) for digits in {3, int(part.precision)}):
        return True
    if is_whole(value) and is_whole(exact):  # 5004 is not a way to write 5000
        return is_rounded(value, exact, max(significant_digits(value), 3))
    return within(value, exact, CORRECT)


def is_close(part: MathsPart, value: Decimal, exact: Decimal) -> bool:
    """Say whether `value` is correct, within 1% of `exact`, or `exact` rounded to two digits.

    The 1% does not apply if both are whole numbers. Return False in a formula or an exact part.
    """
    if part.is_formula or part.precision == "exact":
        return False
    if is_correct(part, value, exact):  # as one entry of a close vector may be
        return True
    if is_whole(value) and is_whole(exact):
        return is_rounded(value, exact, 2)
    return within(value, exact, CLOSE) or is_rounded(value, exact, 2)


def is_rounded(value: Decimal, exact: Decimal, digits: int) -> bool:
    """Say whether `value` is `exact` rounded to so many significant digits, a tie either way."""
    return any(
        within(value, rounded(exact, digits, way)) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)
    )


def is_shortened(value: Decimal, exact: Decimal) -> bool:
    """Say whether `value` is `exact` rounded to three digits or more, as 0.938 is 0.9375.

    A whole `value` must equal `exact`.
    """
    if is_whole(value):
        return within(value, exact)
    return is_rounded(value, exact, max(3, significant_digits(value)))


def is_value_of_a_slip(part: MathsPart, value: Decimal, slipped: Decimal) -> bool:
    """Say whether `value` is what a slip gives, allowing for rounding even in an exact part."""
    may_be_shortened = part.precision == "exact" and not part.is_formula
    return is_correct(part, value, slipped) or (may_be_shortened and is_shortened(value, slipped))


def is_rounding(left: Decimal, right: Decimal) -> bool:
    """Say whether either number may stand for the other, rounded, in a line of working.

    They must be within 1%, or one must be the other rounded to two digits or more. Two whole
    numbers must be equal.
    """
    if is_whole(left) and is_whole(right):
        return within(left, right)
    return _stands_for(left, right) or _stands_for(right, left)


def _stands_for(short: Decimal, full: Decimal) -> bool:
    """Say whether `short` is within 1% of `full`, or is `full` rounded to two digits or more."""
    digits = max(2, significant_digits(short))
    return within(short, full, CLOSE) or is_rounded(short, full, digits)


MOST_GRADIENTS = 3
FINEST = 28  # powers of ten
FLAT_BELOW = Decimal("1e-6")  # an argument at which a function may round to its first terms
TOO_FINE = "I cannot tell: one term is too small beside another for me to see."

Values = list[Decimal | None]  # at each point; None where there is none
Agreement = Callable[[Decimal, Decimal], bool]
NameValues = dict[Name, Decimal]  # the values that some names have at one point


class Mismatch(Struct, frozen=True):
    """Two values that do not agree, and the index of the point at which they were found."""

    place: int  # among the points
    left: Decimal
    right: Decimal


def compare(
    left: Iterable[Decimal | None], right: Iterable[Decimal | None], agree: Agreement
) -> Mismatch | None:
    """Return the first pair of values that do not agree, or None. A pair with a None is skipped.

    The sides may be lazy, and are read no further than that pair.
    """
    for place, (a, b) in enumerate(zip(left, right, strict=True)):
        if a is not None and b is not None and not agree(a, b):
            return Mismatch(place, a, b)
    return None


def values_at(
    formula: Node,
    points: Iterable[Environment],
    gaps: tuple[type[NotationError], ...] = (NoSuchStep,),
) -> Iterator[Decimal | None]:
    """Yield the formula's value at each point, or None where it raises one of `gaps`.

    OverBudget is always raised, even if it is among the `gaps`.
    """
    for point in points:
        try:
            yield evaluate(formula, point)
        except OverBudget:
            raise
        except gaps:
            yield None


def value_or_none(formula: Node, point: Environment) -> Decimal | None:
    """Return the formula's value at the point, or None if it has none."""
    try:
        return evaluate(formula, point)
    except NotationError:
        return None


def values_of_names(formulas: Sequence[Node], point: Environment) -> NameValues:
    """Return the value of each name in the formulas at a point, such as {g_3: 4, eta: 0.1}.

    A name that has no one value, such as a term inside a sum, is left out.
    """
    values: NameValues = {}
    for name in (name for formula in formulas for name in free_names(formula)):
        try:
            step = Number(evaluate(name.index, point)) if name.index else None
            values[Name(name.name, step, name.run)] = evaluate(name, point)
        except NotationError:
            continue  # a term inside a sum has no one value
    return values


def deciding_values(formulas: Sequence[Node], point: Valuation) -> NameValues:
    """Return the values of just those symbols and gradients that the formulas depend on.

    More than `MOST_GRADIENTS` gradients that are all equal are given as the first one and `g_t`.
    """
    watched = point.altered(budget=Budget())
    before = [value_or_none(formula, watched) for formula in formulas]
    found: NameValues = {}
    for name in point.free:
        if name != "g" and _would_change(formulas, before, point, name):
            found[point.namespace.term(name) or Name(name)] = point.values[name]
    gradients = watched.gradients_used()
    if len(set(gradients.values())) == 1 and len(gradients) > MOST_GRADIENTS:
        first = min(gradients)
        return found | {Name("g", whole(first)): gradients[first], Name("g", T): gradients[first]}
    return found | {Name("g", whole(t)): g for t, g in sorted(gradients.items())}


def _would_change(formulas: Sequence[Node], before: Values, point: Valuation, name: str) -> bool:
    """Say whether the formulas' values differ from `before` when the symbol `name` is changed."""
    value = point.values[name]
    is_count = point.free[name] in ("count", "whole")
    moved = point.altered(values={name: value + 1 if is_count else value / 3}, budget=Budget())
    return before != [value_or_none(formula, moved) for formula in formulas]


def hides_a_term(formula: Node, point: Environment, digits: int = FINEST) -> bool:
    """Say whether the formula adds a term too small beside another for a comparison to see.

    The terms must be more than `digits` powers of ten apart. A tanh or a sigmoid also counts, if
    its argument is larger in size than `digits`.
    """
    for node in walk(formula):
        if isinstance(node, Add):
            values = (value_or_none(term, point) for term in node.terms)
            sizes = [value.adjusted() for value in values if value]
            if sizes and max(sizes) - min(sizes) > digits:
                return True
        elif isinstance(node, Call) and node.function in ("tanh", "sigmoid"):
            size = abs(value_or_none(node.arguments[0], point) or ONE)
            if size > digits:  # then it differs from its limit by about exp(-2·size)
                return True
    return False


def may_tie_by_rounding(sides: Sequence[Node], point: Environment) -> bool:
    """Say whether rounding could make the sides look equal, as it does `tanh(100)` and 1."""
    if sides[0] == sides[1]:
        return False
    for node in (node for side in sides for node in walk(side)):
        if isinstance(node, Power) or (isinstance(node, Call) and node.function not in CORNERS):
            inner = node.exponent if isinstance(node, Power) else node.arguments[0]
            if abs(value_or_none(inner, point) or ONE) < FLAT_BELOW:
                return True
    return any(hides_a_term(side, point, FINEST // 2) for side in sides)


CORNERS = {name for name, function in SCALAR_FUNCTIONS.items() if function.has_corners}
USUAL = Decimal("0.01"), Decimal(100)  # constants between these show at ordinary points
HUGE = Decimal(10) ** 9
FAR_STEP = Decimal(3_000_001)
LAST_STEP = Decimal(10) ** 17
MOST_CONSTANTS = 8
WORK_AT_AN_EDGE = 60_000  # a sum that needs more is not tried there


def constants(formulas: Iterable[Node]) -> list[Decimal]:
    """Return the sizes of the formulas' numbers, the most unusual first. `10^6` is one number.

    0, 1 and 2 are left out, as every domain's edges have them. So are subscripts and a variable's
    numeric exponent. At most `MOST_CONSTANTS` are returned.
    """
    sizes = {size for formula in formulas for size in _constants(formula)} - {0, 1, 2}
    return sorted(sizes, key=lambda size: (-abs(size.adjusted()), -size))[:MOST_CONSTANTS]


def has_corners(formulas: Iterable[Node]) -> bool:
    """Say whether any formula calls a function that is not smooth, such as max or abs."""
    nodes = (node for formula in formulas for node in walk(formula))
    return any(isinstance(node, Call) and node.function in CORNERS for node in nodes)


def needs_edges(formulas: Sequence[Node]) -> bool:
    """Say whether the formulas have a corner, or a constant that ordinary points would miss."""
    low, high = USUAL
    return has_corners(formulas) or not all(low <= size <= high for size in constants(formulas))


def extremes(sizes: Iterable[Decimal]) -> tuple[Decimal, Decimal]:
    """Return (tiny, huge): values beyond each of these sizes, its square and its reciprocal."""
    reach = max((abs(size.adjusted()) for size in sizes), default=0)
    huge = max(HUGE, ONE.scaleb(min(2 * reach + 3, 2000)))
    return 1 / huge, huge


def edge_values(domain: Domain, sizes: Sequence[Decimal]) -> list[Decimal]:
    """Return the values to try for a symbol: its domain's extremes, and those around `sizes`."""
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
    """Yield the absolute value of each largest piece of the formula that has no name in it.

    Subscripts are skipped, and so is a plain number as the exponent of a variable: the 3 in `x^3`.
    """
    has_vector = any(isinstance(each, Vector) for each in walk(node))
    if not free_names(node) and not isinstance(node, Divisor) and not has_vector:
        with suppress(NotationError):
            yield abs(evaluate(node, Environment(budget=Budget(WORK_AT_AN_EDGE))))
    elif isinstance(node, Power) and is_number(node.exponent):
        yield from _constants(node.base)
    elif not isinstance(node, Name):  # a subscript's numbers only say which step
        for child in children(node):
            yield from _constants(child)
