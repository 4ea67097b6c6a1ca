"""Rewrite a formula in vectors and matrices as one scalar formula for each entry.

Neither the decimal evaluator nor SymPy ever meets a vector: both are handed these formulas.
"""

from collections.abc import Callable
from functools import partial
from math import prod

from tutor.errors import NotationError, PastLimit, Unbound
from tutor.maths.functions import FUNCTIONS, VectorFunction
from tutor.maths.tree import (
    Add,
    Call,
    Divisor,
    MatrixPower,
    MatrixProduct,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Sum,
    Vector,
    added,
    children,
    free_names,
    is_call,
    multiplied,
    rewrite,
    substituted,
    walk,
    whole,
    with_children,
)
from tutor.maths.vectors import (
    WrongShape,
    built,
    described,
    dot,
    elementwise,
    entries,
    entry,
    is_square,
    matrix_power,
    outer,
    shape,
)

LOSS_FUNCTIONS = ("loss", "gradient", "hessian")
MAX_UNROLLED_SIZE = 20_000  # names, numbers and operations
Meaning = Callable[[Name | Call], Node]  # expands a name, or a call of one of `LOSS_FUNCTIONS`


def expand(node: Node, meaning: Meaning = lambda node: node) -> Node:
    """Return `node` as a scalar formula, or as a `Vector` of them.

    For example, `2*[a, b]` becomes `[2*a, 2*b]`, and `norm([a, b])` becomes `sqrt(a^2 + b^2)`.
    """
    if isinstance(node, Sum) and _counts_entries(node):
        return expand(_unrolled(node), meaning)
    inner = [expand(child, meaning) for child in children(node)]
    match node:
        case Name(name, _, run):
            if any(map(shape, inner)):
                raise WrongShape("A subscript must be a single number.")
            return meaning(Name(name, inner[0] if inner else None, run))
        case Vector():
            return _stacked(inner)
        case MatrixProduct(factors, signs):
            return _product(factors, inner, signs)
        case Multiply(factors):
            return _product(factors, inner, ("*",) * (len(factors) - 1))
        case MatrixPower() if is_square(inner[0]) and not shape(inner[1]):
            return matrix_power(*inner)
        case Power(_, Negate()) if len(shape(inner[0])) == 2:
            raise NotationError("This power acts on each entry. For an inverse, write inv(M).")
        case Power():
            return elementwise(Power, *inner)
        case Call(function) if function in LOSS_FUNCTIONS:
            return meaning(Call(function, tuple(inner)))
        case Call("min" | "max" as function, (_,)) if shape(inner[0]):
            return Call(function, tuple(entries(inner[0])))
        case Call("min" | "max" as function, (_,)):
            raise NotationError(f"{function} takes a vector, or 2 arguments.")
        case Call("entry"):
            return _indexed(*inner)
        case Call(function) if isinstance(known := FUNCTIONS.get(function), VectorFunction):
            return known.expand(*inner)
    return elementwise(lambda *each: with_children(node, each), *inner)


def _stacked(rows: list[Node]) -> Node:
    """Return the vector of these scalars, or the matrix of these rows. Refuse any other mix."""
    if len(set(map(shape, rows))) > 1 or len(shape(rows[0])) > 1:
        raise WrongShape("A vector holds numbers, and a matrix holds rows of one length.")
    stack = Vector(tuple(rows))
    return built(shape(stack), partial(entry, stack))  # which enforces the limit on entries


def _product(factors: tuple[Node, ...], values: list[Node], signs: tuple[str, ...]) -> Node:
    """Return the expanded product of `factors`, whose own expansions are `values`.

    Vectors multiply entry by entry. A matrix beside a vector multiplies it, and `^T` makes a
    vector a row. Between two matrices, the sign decides: see `MatrixProduct`.
    """
    total, is_row = [values[0]], is_call(factors[0], "transpose")
    for factor, value, sign in zip(factors[1:], values[1:], signs, strict=True):
        so_far = elementwise(lambda *each: multiplied(each), *total)
        ranks = len(shape(so_far)), len(shape(value))
        is_transposed = is_call(factor, "transpose")
        if isinstance(factor, Divisor) or 0 in ranks or sign == "⊙":
            total.append(value)
            is_row |= is_transposed
        elif (
            ranks[0] != ranks[1] or (is_row and not is_transposed) or (sign, *ranks) == ("@", 2, 2)
        ):
            total = [dot(so_far, value)]
        elif is_transposed and not is_row:
            total = [outer(so_far, value) if ranks == (1, 1) else dot(so_far, value)]
        else:
            total.append(value)
    return elementwise(lambda *each: multiplied(each), *total)


def _indexed(vector: Node, index: Node) -> Node:
    """Return `vector[index]`, counted from 1: an entry of a vector, or a row of a matrix.

    Raise WrongShape if there is no such entry, and Unbound if `index` is not a known whole number.
    """
    number = _whole_value(index)
    if not isinstance(vector, Vector):
        missing = "entries. To multiply, write *" if number is None else f"entry {number}"
        raise WrongShape(f"This is a single number, with no {missing}.")
    if number is None:
        raise Unbound(
            "An entry's place must be a whole number, or the counter of a sum whose limits are "
            "whole numbers, as in sum(z[k], k, 1, 3). To multiply, write *."
        )
    if not 0 < number <= len(vector.entries):
        raise WrongShape(f"This is {described(shape(vector))}, with no entry {number}.")
    return vector.entries[number - 1]


def _whole_value(node: Node) -> int | None:
    """Return the value of whole numbers added, subtracted or multiplied; None for all else.

    It is None too if any of the numbers has ten digits or more.
    """
    if isinstance(node, Number):
        return int(node.value) if node.value.adjusted() < 9 and node.value % 1 == 0 else None
    if not isinstance(node, Add | Multiply | Negate):
        return None
    values = [value for value in map(_whole_value, children(node)) if value is not None]
    if len(values) < len(children(node)):
        return None
    if isinstance(node, Negate):
        return -values[0]
    return sum(values) if isinstance(node, Add) else prod(values)


def _counts_entries(node: Sum) -> bool:
    """Say whether a sum's counter decides which entries are read, as in `sum(z[k], k, 1, 3)`."""
    deciding: list[Node] = []
    for each in walk(node.body):
        match each:
            case Call("entry", (_, index)):
                deciding.append(index)
            case Sum(body, _, first, last) if any(is_call(n, "entry") for n in walk(body)):
                deciding += [first, last]
    return any(Name(node.variable) in free_names(each) for each in deciding)


def _unrolled(node: Sum) -> Node:
    """Return a sum over entries written out term by term, as `z[1] + z[2] + z[3]`.

    An empty sum gives 0. Raise NotationError if the limits are not known whole numbers, if they are
    reversed by more than one, or if the result is too large.
    """
    first, last = _whole_value(node.first), _whole_value(node.last)
    if first is None or last is None:
        raise NotationError(
            "A sum over entries needs whole numbers as its limits, as in sum(z[k], k, 1, 3). "
            "For all the entries, write sum(z)."
        )
    if last < first - 1:
        raise NotationError("This sum's lower limit is above its upper limit.")

    def unroll_inner(each: Node) -> Node | None:
        """Return an inner sum over entries written out, or None for any other node."""
        return _unrolled(each) if isinstance(each, Sum) and _counts_entries(each) else None

    terms: list[Node] = []
    size = 0
    for counter in map(whole, range(first, last + 1)):
        term = rewrite(substituted(node.body, node.variable, counter), unroll_inner)
        size += sum(1 for _ in walk(term))
        if size > MAX_UNROLLED_SIZE:
            raise PastLimit("That is past the limit on the terms of a sum over entries.")
        # A name such as `rate` depends on t without showing it, so t must stay bound.
        terms.append(Sum(term, "t", counter, counter) if node.variable == "t" else term)
    return added(terms or [whole(0)])
