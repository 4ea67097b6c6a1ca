"""How near a value must be."""

from collections.abc import Iterable
from decimal import Decimal

from tutor.course.schema import Part
from tutor.notation.numbers import is_whole, rounded, significant_digits, within

CORRECT = Decimal("0.001")
CLOSE = Decimal("0.01")
FLOAT_NOISE = Decimal("1e-12")  # an exact value, as Python prints it

Values = list[Decimal | None]  # at each point; None where a step does not exist


def is_correct(value: Decimal, exact: Decimal, part: Part) -> bool:
    if part.kind == "formula":
        return within(value, exact)
    if part.precision == "exact":
        return within(value, exact, FLOAT_NOISE)
    digits = {3, int(part.precision)}
    return within(value, exact, CORRECT) or any(within(value, rounded(exact, n)) for n in digits)


def is_close(value: Decimal, exact: Decimal, part: Part) -> bool:
    has_bands = part.kind == "number" and part.precision != "exact"
    return has_bands and (within(value, exact, CLOSE) or within(value, rounded(exact, 2)))


def all_correct(values: Values, exact: Iterable[Decimal], part: Part) -> bool:
    """`exact` may be lazy: it is read only as far as the first disagreement."""
    pairs = zip(values, exact, strict=True)
    return all(value is None or is_correct(value, target, part) for value, target in pairs)


def is_rounding(left: Decimal, right: Decimal) -> bool:
    """Whether one number may stand for the other in a line of working."""
    if is_whole(left) and is_whole(right):
        return within(left, right)
    return any(
        within(short, full, CLOSE)
        or within(short, rounded(full, max(2, significant_digits(short))))
        for short, full in ((left, right), (right, left))
    )
