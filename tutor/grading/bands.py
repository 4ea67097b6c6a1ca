"""How near a value must be."""

from decimal import Decimal

from tutor.course.parts import MathsPart, NumberPart
from tutor.notation.numbers import is_whole, rounded, significant_digits, within

CORRECT = Decimal("0.001")
CLOSE = Decimal("0.01")
FLOAT_NOISE = Decimal("1e-12")  # an exact value, as Python prints it


def is_correct(part: MathsPart, value: Decimal, exact: Decimal) -> bool:
    if not isinstance(part, NumberPart):
        return within(value, exact)
    if part.precision == "exact":
        return within(value, exact, FLOAT_NOISE)
    digits = {3, int(part.precision)}
    return within(value, exact, CORRECT) or any(within(value, rounded(exact, n)) for n in digits)


def is_close(part: MathsPart, value: Decimal, exact: Decimal) -> bool:
    if not isinstance(part, NumberPart) or part.precision == "exact":
        return False
    return within(value, exact, CLOSE) or within(value, rounded(exact, 2))


def is_rounding(left: Decimal, right: Decimal) -> bool:
    """Whether one number may stand for the other in a line of working."""
    if is_whole(left) and is_whole(right):
        return within(left, right)
    return _stands_for(left, right) or _stands_for(right, left)


def _stands_for(short: Decimal, full: Decimal) -> bool:
    digits = max(2, significant_digits(short))
    return within(short, full, CLOSE) or within(short, rounded(full, digits))
