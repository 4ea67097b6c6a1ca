"""A square matrix's eigenvalues, inverse and root, in decimals. Entries go row by row."""

from decimal import Decimal
from functools import lru_cache
from math import isqrt

import mpmath

from tutor.notation.errors import DividesByZero, Undefined
from tutor.notation.numbers import within

DIGITS = 120  # so that the root of what is left of a zero eigenvalue is still below the noise
NOISE = Decimal("1e-45")  # of the largest entry


@lru_cache(maxsize=256)
def solved(function: str, entries: tuple[Decimal, ...]) -> list[Decimal]:
    size = isqrt(len(entries))
    rows = [entries[first : first + size] for first in range(0, len(entries), size)]
    is_symmetric = all(within(rows[i][j], rows[j][i]) for i in range(size) for j in range(i))
    if function != "inverse_entry" and not is_symmetric:
        raise Undefined("That takes a symmetric matrix.")
    with mpmath.workdps(DIGITS):
        matrix = mpmath.matrix([[mpmath.mpf(str(each)) for each in row] for row in rows])
        values = [Decimal(str(each)) for each in _result(function, matrix)]
    floor = NOISE * max(map(abs, values))
    return [+value if abs(value) > floor else Decimal(0) for value in values]


def _result(function: str, matrix: mpmath.matrix) -> list[mpmath.mpf]:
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
