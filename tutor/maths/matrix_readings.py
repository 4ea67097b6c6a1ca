"""The two ways to mean `*`, `/`, a power or a root of matrices: as matrices, or entry by entry.

A formula that is wrong as it was read, but right in the other way, is asked about and not marked.
"""

from collections.abc import Iterable
from contextlib import suppress

from tutor.errors import NotationError
from tutor.maths.environment import Environment
from tutor.maths.tree import (
    ONE,
    Call,
    Divisor,
    MatrixPower,
    MatrixProduct,
    Multiply,
    Name,
    Negate,
    Node,
    Power,
    Vector,
    children,
    quotient,
    walk,
    whole,
    with_children,
)
from tutor.maths.vectors import shape

AS_MATRICES = (
    "Do you mean that of whole matrices? I took it entry by entry. "
    "For matrices, write A @ B, inv(A) and sqrtm(A)."
)
BY_ENTRIES = "Do you mean that entry by entry? I took it as for matrices. Write A ⊙ B or A**2."


def as_matrices(node: Node) -> Node:
    """Return the formula with each product, quotient, power and root taken as a matrix's.

    A product with ⊙ stays as it is. Numbers and vectors keep their values.
    """
    node = with_children(node, tuple(map(as_matrices, children(node))))
    match node:
        case Multiply(factors):
            typed = node.signs if isinstance(node, MatrixProduct) else ("*",) * len(factors[1:])
            return MatrixProduct(factors, tuple(sign.replace("*", "@") for sign in typed))
        case Divisor(operand):
            return MatrixPower(operand, Negate(ONE))
        case Power(base, exponent):
            return MatrixPower(base, exponent)
        case Call("sqrt", (operand,)):
            return MatrixPower(operand, quotient(ONE, whole(2)))
    return node


def by_entries(node: Node) -> Node:
    """Return the formula with `A B` and `A^2` taken entry by entry."""
    node = with_children(node, tuple(map(by_entries, children(node))))
    match node:
        case MatrixProduct(factors, signs):
            return MatrixProduct(factors, tuple(sign.replace("@", "*") for sign in signs))
        case MatrixPower(base, exponent):
            return Power(base, exponent)
    return node


def has_a_matrix(formulas: Iterable[Node], environment: Environment) -> bool:
    """Say whether a matrix is written, named or computed anywhere in the formulas."""
    for node in (node for formula in formulas for node in walk(formula)):
        with suppress(NotationError):
            if isinstance(node, Name | Vector | Call) and shape(environment.expanded(node))[1:]:
                return True
    return False
