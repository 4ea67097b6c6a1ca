"""A square matrix's eigenvalues, inverse and root, exactly. Entries go row by row."""

from functools import lru_cache
from math import isqrt

import sympy

from tutor.course.errors import ContentError
from tutor.engine.algebra import Expr


@lru_cache(maxsize=64)
def solved(
    function: str, entries: tuple[Expr, ...], typical: tuple[tuple[Expr, Expr], ...]
) -> list[Expr]:
    """The eigenvalues fall from the largest, as they do with the `typical` values."""
    size = isqrt(len(entries))
    matrix = sympy.Matrix(size, size, entries)
    if function == "inverse_entry":
        return list(matrix.adjugate(method="laplace") / matrix.det(method="laplace"))
    if function == "eigenvalue":
        values = list(matrix.diagonal()) if matrix.is_diagonal() else _roots(matrix)
        return sorted(values, key=lambda value: -sympy.re(value.subs(typical).evalf()))
    if size != 2:
        raise ContentError("The root of a matrix is derived only for two rows.")
    # By Cayley and Hamilton, this squares to the matrix.
    root = sympy.sqrt(matrix.det(method="laplace"))
    return list((matrix + root * sympy.eye(2)) / sympy.sqrt(matrix.trace() + 2 * root))


def _roots(matrix: Expr) -> list[Expr]:
    unknown = sympy.Dummy()
    polynomial = (matrix - unknown * sympy.eye(matrix.rows)).det(method="laplace")
    roots: list[Expr] = sympy.roots(
        polynomial, unknown, multiple=True, cubics=False, quartics=False
    )
    if len(roots) != matrix.rows:
        raise ContentError("These eigenvalues have no short closed form. Use a simpler matrix.")
    return roots
