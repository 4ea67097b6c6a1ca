"""Arithmetic on 50-digit decimals. An operation with no value raises an error for the learner."""

import decimal
from decimal import Decimal
from functools import lru_cache
from math import isqrt
from typing import Any

from tutor.errors import DividesByZero, NotationError, PastLimit, Undefined
from tutor.maths.numbers import is_whole, within

DIGITS = 50
ZERO, ONE = Decimal(0), Decimal(1)
PI = Decimal("3.14159265358979323846264338327950288419716939937511")

# Tiny values must stay apart from zero, so only the large end is bounded.
CONTEXT = decimal.Context(
    prec=DIGITS,
    Emax=9_999,
    Emin=decimal.MIN_EMIN,
    traps=[decimal.Overflow, decimal.Underflow, decimal.InvalidOperation],
)
WITHOUT_NOISE = decimal.Context(prec=40)  # with all the digits, ceil(3*(2/3)) would be 3
LARGEST_DECAY = Decimal("1e15")  # exp(-x) would underflow not far beyond this

# With so many digits, even the root of a zero eigenvalue's rounding error is below the noise.
MATRIX_DIGITS = 120
MATRIX_NOISE = Decimal("1e-45")  # as a share of the largest entry
LARGEST_MATRIX_POWER = 10**15  # as far as a limit looks


def plus(left: Decimal, right: Decimal) -> Decimal:
    """Return left + right, or exactly 0 if they cancel and leave only rounding error."""
    total = left + right
    digits_cancelled = right.adjusted() - total.adjusted()
    if digits_cancelled < DIGITS - 4:
        return total
    # What is left when two rounded values cancel is noise: 3*(1/3) - 1 is 0.
    were_exact = right.adjusted() < DIGITS - 1 and abs(total) >= 1
    return total if were_exact else ZERO


def root(value: Decimal) -> Decimal:
    """Return the square root. Raise Undefined for a negative number."""
    if value < 0:
        raise Undefined("It takes the square root of a negative number.")
    return value.sqrt()


@lru_cache(maxsize=1024)  # one takes as long as several steps of a run
def logarithm(value: Decimal) -> Decimal:
    """Return the natural logarithm. Raise Undefined unless the number is positive."""
    if value <= 0:
        raise Undefined("It takes the logarithm of a number that is not positive.")
    return (+value).ln()


def ceiling(value: Decimal) -> Decimal:
    """Round up to a whole number, ignoring rounding error in the last ten digits."""
    return WITHOUT_NOISE.plus(value).to_integral_value(decimal.ROUND_CEILING)


def floor(value: Decimal) -> Decimal:
    """Round down to a whole number, ignoring rounding error in the last ten digits."""
    return WITHOUT_NOISE.plus(value).to_integral_value(decimal.ROUND_FLOOR)


def mod(value: Decimal, divisor: Decimal) -> Decimal:
    """Return the remainder of value/divisor. It has the divisor's sign, as in Python.

    It is 0 if the quotient is whole but for rounding error. Raise DividesByZero for a divisor of 0,
    and Undefined if the quotient's size is 1e26 or more.
    """
    if not divisor:
        raise DividesByZero
    times = value / divisor
    if times.adjusted() > DIGITS // 2 and times:
        raise Undefined("That number is too large for its remainder to be known.")
    if floor(times) == ceiling(times):
        return ZERO
    return value - divisor * floor(times)


def trigonometric(function: str, angle: Decimal) -> Decimal:
    """Return the "sin" or "cos" of an angle in radians, with sin(pi) exactly 0.

    Raise Undefined if the angle's size is 1e26 or more.
    """
    import mpmath  # slow to load, but decimal has no sine

    if angle.adjusted() > DIGITS // 2 and angle:
        raise Undefined(f"That angle is too large for its {function} to be known.")
    with mpmath.workdps(DIGITS):
        value = Decimal(str(getattr(mpmath, function)(mpmath.mpf(str(angle)))))
    is_rounding = abs(value) < abs(angle).scaleb(4 - DIGITS)
    return ZERO if is_rounding else value


def tanh(value: Decimal) -> Decimal:
    """Return the hyperbolic tangent, to full precision however large or small the value is."""
    if value.adjusted() < -DIGITS // 2:
        return +value
    with decimal.localcontext(prec=2 * DIGITS):  # as 1 - small loses digits near 0
        small = _decay(value) ** 2
        size = (1 - small) / (1 + small)
    return +size.copy_sign(value)


def sigmoid(value: Decimal) -> Decimal:
    """Return 1/(1 + exp(-value)), without overflow however large the value is."""
    small = _decay(value)
    return (ONE if value >= 0 else small) / (1 + small)


def _decay(value: Decimal) -> Decimal:
    """Return exp(-|value|), or 0 where that is too small for a decimal to hold."""
    return (-abs(value)).exp() if abs(value) < LARGEST_DECAY else ZERO


def matrix_entry(function: str, number: Decimal, *entries: Decimal) -> Decimal:
    """Return one eigenvalue of a square matrix, or one entry of its inverse, root or power.

    `function` is "eigenvalue", "inverse_entry", "root_entry" or "power_entry", for which the
    exponent comes before the entries. Entries go row by row, eigenvalues go from the largest, and
    `number` counts from 0.
    """
    if function == "power_entry":
        return _matrix_entries(function, entries[0], entries[1:])[int(number)]
    exponent = -ONE if function == "inverse_entry" else ONE / 2
    return _matrix_entries(function, exponent, entries)[int(number)]


@lru_cache(maxsize=256)  # each entry of the result is asked for separately
def _matrix_entries(
    function: str, exponent: Decimal, entries: tuple[Decimal, ...]
) -> list[Decimal]:
    """Return all the values that `matrix_entry` picks from, with rounding noise set to 0.

    Raise NotationError if eigenvalues, a root or a fractional power are asked of a matrix that is
    not symmetric, if the result does not exist, or if the exponent is too large.
    """
    import mpmath  # slow to load

    if abs(exponent) > LARGEST_MATRIX_POWER:
        raise PastLimit("That is past the limit on a matrix's power.")
    size = isqrt(len(entries))
    rows = [entries[first : first + size] for first in range(0, len(entries), size)]
    is_symmetric = all(within(rows[i][j], rows[j][i]) for i in range(size) for j in range(i))
    if not is_whole(exponent) and not is_symmetric:
        if function == "power_entry":  # it may well have a value
            raise NotationError("I can take that power only of a symmetric matrix.")
        raise Undefined("That takes a symmetric matrix.")
    with mpmath.workdps(MATRIX_DIGITS):
        matrix = mpmath.matrix([[mpmath.mpf(str(each)) for each in row] for row in rows])
        if function == "eigenvalue":
            found = list(mpmath.eigsy(matrix)[0])[::-1]
        else:
            found = list(_matrix_power(matrix, exponent))
        values = [Decimal(str(each)) for each in found]
    noise = MATRIX_NOISE * max(map(abs, values))
    return [+value if abs(value) > noise else ZERO for value in values]


def _matrix_power(matrix: Any, exponent: Decimal) -> Any:
    """Return a power of an mpmath matrix, which must be symmetric unless the exponent is whole.

    Raise DividesByZero for a negative power of a singular matrix, and Undefined for a fractional
    power of one with a negative eigenvalue.
    """
    import mpmath  # slow to load

    if is_whole(exponent):
        try:
            return matrix ** round(exponent)
        except (ZeroDivisionError, TypeError):  # the second is mpmath's, for a column of zeros
            raise DividesByZero("That matrix has no inverse.") from None
    rising, directions = mpmath.eigsy(matrix)
    noise = float(MATRIX_NOISE) * max(rising)
    if min(rising) < -noise:
        raise Undefined("It takes the root of a matrix with a negative eigenvalue.")
    if exponent < 0 and min(rising) <= noise:
        raise DividesByZero("That matrix has no inverse.")
    power = mpmath.mpf(str(exponent))
    powers = mpmath.diag([each**power if each > noise else 0 for each in rising])
    return directions * powers * directions.T
