"""Rounding, comparing and writing numbers."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

ROUNDING_NOISE = Decimal("1e-30")
SHOWN_DIGITS = 6

_WIDE = Context(prec=60, Emax=MAX_EMAX, Emin=MIN_EMIN)


def rounded(value: Decimal, digits: int, halves: str = ROUND_HALF_UP) -> Decimal:
    """Return `value` rounded to that many significant digits; by default, halves away from 0."""
    on_paper = Context(prec=digits, rounding=halves, Emax=MAX_EMAX, Emin=MIN_EMIN)
    # The first rounding turns a computed 0.12499…9 back into the 0.125 that it stands for.
    return on_paper.plus(Context(prec=40, Emax=MAX_EMAX, Emin=MIN_EMIN).plus(value))


def within(value: Decimal, target: Decimal, share: Decimal = ROUNDING_NOISE) -> bool:
    """Say whether `value` differs from `target` by at most that share of `target`.

    The default share allows only for rounding error, and none between whole numbers of 31 to 45
    digits. Only 0 is within any share of 0.
    """
    if share == ROUNDING_NOISE and _is_long_and_whole(value) and _is_long_and_whole(target):
        return value == target
    return _WIDE.subtract(value, target).copy_abs() <= _WIDE.multiply(share, target.copy_abs())


def _is_long_and_whole(value: Decimal) -> bool:
    """Say whether it is a whole number of 31 to 45 digits: exact, though 1 would pass for noise."""
    return 30 <= value.adjusted() < 45 and value == value.to_integral_value()


def is_whole(value: Decimal) -> bool:
    """Say whether the value is a whole number, allowing for rounding error."""
    return within(value, value.to_integral_value())


def significant_digits(value: Decimal) -> int:
    """Return how many digits the value has, without leading or trailing zeros: 2 for 0.0250."""
    return len(_WIDE.normalize(value).as_tuple().digits)


def is_short(value: Decimal, digits: int = SHOWN_DIGITS) -> bool:
    """Say whether `written(value, digits)` shows the value exactly, with nothing rounded away."""
    return within(value, _shown(value, digits))


@lru_cache(maxsize=1024)
def written(value: Decimal, digits: int = SHOWN_DIGITS) -> str:
    """Return `value` rounded and written as a person would: "0.0302891", "10000" or "1e-8".

    A whole number of up to 15 digits is not rounded. Sizes below 1e-4, or from 1e15 up, are written
    in e-notation.
    """
    value = _WIDE.normalize(_shown(value, digits))
    if not value:
        return "0"
    return f"{value:f}" if -5 < value.adjusted() < 15 else f"{value:e}".replace("e+", "e")


def _shown(value: Decimal, digits: int) -> Decimal:
    """Return `value` rounded to `digits`, except that a whole number keeps up to 15."""
    keeps_every_digit = value.adjusted() < 15 and is_whole(value)
    return rounded(value, 15 if keeps_every_digit and digits < 15 else digits)


def related(left: Decimal, relation: str, right: Decimal) -> bool:
    """Say whether `left relation right` holds, allowing for rounding error. `≈` allows 1%.

    Values that differ only by rounding error count as equal, so `<`, `>` and `≠` fail for them.
    """
    equal = within(left, right, Decimal("0.01")) if relation == "≈" else within(left, right)
    if equal:
        return relation not in "<>≠"
    return relation in ("<≤≠" if left < right else ">≥≠")


def count(number: int, noun: str) -> str:
    """Return the number with its noun, as "1 step" or "10,000 steps"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
