"""Each operation on decimals, with the learner's error where it has no value.

A square matrix's eigenvalues, inverse and root, in decimals. Entries go row by row.
"""

import decimal
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from math import isqrt
from typing import Any

from tutor.errors import DividesByZero, Undefined
from tutor.maths.numbers import within
from tutor.maths.spellings import OF_A_MATRIX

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


def plus(left: Decimal, right: Decimal) -> Decimal:
    total = left + right
    digits_cancelled = right.adjusted() - total.adjusted()
    if digits_cancelled < DIGITS - 4:
        return total
    # What is left when two rounded values cancel is noise: 3*(1/3) - 1 is 0.
    were_exact = right.adjusted() < DIGITS - 1 and abs(total) >= 1
    return total if were_exact else ZERO


def root(value: Decimal) -> Decimal:
    if value < 0:
        raise Undefined("It takes the square root of a negative number.")
    return value.sqrt()


@lru_cache(maxsize=1024)  # one takes as long as several steps of a run
def _logarithm(value: Decimal) -> Decimal:
    if value <= 0:
        raise Undefined("It takes the logarithm of a number that is not positive.")
    return (+value).ln()


def _to_whole(rounding: str) -> Callable[[Decimal], Decimal]:
    guarded = decimal.Context(prec=40)  # with all the digits, ceil(3*(2/3)) would be 3
    return lambda value: guarded.plus(value).to_integral_value(rounding)


def _circular(function: str) -> Callable[[Decimal], Decimal]:
    def apply(angle: Decimal) -> Decimal:
        import mpmath  # as decimal has no sine

        if angle.adjusted() > DIGITS // 2 and angle:
            raise Undefined(f"That angle is too large for its {function} to be known.")
        with mpmath.workdps(DIGITS):
            value = Decimal(str(getattr(mpmath, function)(mpmath.mpf(str(angle)))))
        is_rounding = abs(value) < abs(angle).scaleb(4 - DIGITS)  # as in sin(pi)
        return ZERO if is_rounding else value

    return apply


def _of_a_matrix(function: str) -> Callable[..., Decimal]:
    def apply(number: Decimal, *entries: Decimal) -> Decimal:

        return solved(function, entries)[int(number)]

    return apply


FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "sqrt": root,
    "abs": abs,
    "exp": lambda value: (+value).exp(),
    "ln": _logarithm,
    "min": min,
    "max": max,
    "sign": lambda value: value.compare(0),
    "ceil": _to_whole(decimal.ROUND_CEILING),
    "floor": _to_whole(decimal.ROUND_FLOOR),
    "sin": _circular("sin"),
    "cos": _circular("cos"),
    **{function: _of_a_matrix(function) for function in OF_A_MATRIX.values()},
}


MATRIX_DIGITS = (
    120  # so that the root of what is left of a zero eigenvalue is still below the noise
)
NOISE = Decimal("1e-45")  # of the largest entry


@lru_cache(maxsize=256)
def solved(function: str, entries: tuple[Decimal, ...]) -> list[Decimal]:
    import mpmath

    size = isqrt(len(entries))
    rows = [entries[first : first + size] for first in range(0, len(entries), size)]
    is_symmetric = all(within(rows[i][j], rows[j][i]) for i in range(size) for j in range(i))
    if function != "inverse_entry" and not is_symmetric:
        raise Undefined("That takes a symmetric matrix.")
    with mpmath.workdps(MATRIX_DIGITS):
        matrix = mpmath.matrix([[mpmath.mpf(str(each)) for each in row] for row in rows])
        values = [Decimal(str(each)) for each in _result(function, matrix)]
    floor = NOISE * max(map(abs, values))
    return [+value if abs(value) > floor else Decimal(0) for value in values]


def _result(function: str, matrix: Any) -> list[Any]:
    import mpmath

    if function == "inverse_entry":
        try:
            return list(mpmath.inverse(matrix))
        except (ZeroDivisionError, TypeError):  # the second is mpmath's, for a column of zeros
            raise DividesByZero("That matrix has no inverse.") from None
    rising, directions = mpmath.eigsy(matrix)
    if function == "eigenvalue":
        return list(rising)[::-1]
    if min(rising) < -float(NOISE) * max(rising):
        raise Undefined("It takes the root of a matrix with a negative eigenvalue.")
    roots = mpmath.diag([mpmath.sqrt(max(each, 0)) for each in rising])
    return list(directions * roots * directions.T)
