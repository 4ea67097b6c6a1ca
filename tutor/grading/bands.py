"""How near a value must be."""

from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

from tutor.course.parts import MathsPart
from tutor.notation.numbers import is_whole, rounded, significant_digits, within

CORRECT = Decimal("0.001")
CLOSE = Decimal("0.01")
WIDEST_ROUNDING = Decimal("0.05")  # that of 1.05 to two digits
FLOAT_NOISE = Decimal("1e-12")  # an exact value, as Python prints it


def is_correct(part: MathsPart, value: Decimal, exact: Decimal) -> bool:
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
    if part.is_formula or part.precision == "exact":
        return False
    if is_correct(part, value, exact):  # as one entry of a close vector may be
        return True
    if is_whole(value) and is_whole(exact):
        return is_rounded(value, exact, 2)
    return within(value, exact, CLOSE) or is_rounded(value, exact, 2)


def is_rounded(value: Decimal, exact: Decimal, digits: int) -> bool:
    """A tie may have been rounded either way."""
    return any(
        within(value, rounded(exact, digits, way)) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)
    )


def is_shortened(value: Decimal, exact: Decimal) -> bool:
    """True of 0.938 for 0.9375. A whole number stands only for itself."""
    if is_whole(value):
        return within(value, exact)
    return is_rounded(value, exact, max(3, significant_digits(value)))


def is_value_of_a_slip(part: MathsPart, value: Decimal, slipped: Decimal) -> bool:
    """Even where the answer is exact, a slip may lead to a value that has to be rounded."""
    may_be_shortened = part.precision == "exact" and not part.is_formula
    return is_correct(part, value, slipped) or (may_be_shortened and is_shortened(value, slipped))


def is_rounding(left: Decimal, right: Decimal) -> bool:
    """Whether one number may stand for the other in a line of working."""
    if is_whole(left) and is_whole(right):
        return within(left, right)
    return _stands_for(left, right) or _stands_for(right, left)


def _stands_for(short: Decimal, full: Decimal) -> bool:
    digits = max(2, significant_digits(short))
    return within(short, full, CLOSE) or is_rounded(short, full, digits)
