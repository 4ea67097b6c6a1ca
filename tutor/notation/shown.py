"""Values as they are shown to a learner: rounded, but never so far that two look alike."""

from decimal import Decimal

from tutor.notation.numbers import SHOWN_DIGITS, is_short, within, written
from tutor.notation.printer import unicode
from tutor.notation.tree import Chain, Number, is_number


def shown_number(value: Decimal, digits: int = SHOWN_DIGITS) -> Number:
    if is_short(value):
        digits = max(digits, SHOWN_DIGITS)
    return Number(Decimal(written(value, digits)))


def shown_value(value: Decimal, digits: int = SHOWN_DIGITS) -> str:
    return unicode(shown_number(value, digits))


def digits_apart(a: Decimal, b: Decimal) -> int:
    """Enough digits to show that two values differ, if they do."""
    for digits in (4, 8, 12, 20):
        if within(a, b) or written(a, digits) != written(b, digits):
            return digits
    return 32


def apart(a: Decimal, b: Decimal) -> tuple[str, str]:
    digits = digits_apart(a, b)
    return shown_value(a, digits), shown_value(b, digits)


def with_value(chain: Chain, value: Decimal, digits: int = SHOWN_DIGITS) -> Chain:
    """The chain carried on to its value, unless it ends in a plain number."""
    if is_number(chain.sides[-1]):
        return chain
    relation = "=" if is_short(value, digits) else "≈"
    return chain.joined(relation, Chain((shown_number(value, digits),)))
