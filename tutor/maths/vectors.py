"""Vectors and matrices, expanded into a scalar formula for each entry.

Neither calculator ever meets a vector: both are handed these scalar formulas.

What each operation does to vectors and matrices. All that is not listed here is elementwise.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from math import prod

from tutor.errors import NotationError, PastLimit
from tutor.maths.spellings import OF_A_LOSS, OF_A_MATRIX
from tutor.maths.tree import (
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Vector,
    children,
    is_call,
    multiplied,
    whole,
    with_children,
)

MAX_ENTRIES = 1_000
Shape = tuple[int, ...]  # empty for a scalar; rows and columns for a matrix
Place = tuple[int, ...]  # of an entry, counted from 0


class WrongShape(NotationError):
    pass


def shape(node: Node) -> Shape:
    return (len(node.entries), *shape(node.entries[0])) if isinstance(node, Vector) else ()


@lru_cache(maxsize=64)
def places(size: Shape) -> tuple[Place, ...]:
    return tuple(product(*map(range, size)))


def entry(node: Node, place: Place) -> Node:
    """A scalar stands for every entry."""
    if not isinstance(node, Vector):
        return node
    inner: Node = node
    for at in place:
        if not isinstance(inner, Vector) or at >= len(inner.entries):
            raise _misfit(node)
        inner = inner.entries[at]
    if isinstance(inner, Vector):
        raise _misfit(node)
    return inner


def _misfit(node: Node) -> WrongShape:
    return WrongShape(f"This is {described(shape(node))}, which does not fit here.")


def entries(node: Node) -> list[Node]:
    return [entry(node, place) for place in places(shape(node))]


def built(size: Shape, entry_at: Callable[[Place], Node], above: Place = ()) -> Node:
    if prod(size) > MAX_ENTRIES:
        raise PastLimit(f"That is past the limit of {MAX_ENTRIES:,} entries.")
    if not size:
        return entry_at(above)
    return Vector(tuple(built(size[1:], entry_at, (*above, at)) for at in range(size[0])))


def common_shape(nodes: Sequence[Node]) -> Shape:
    common: Shape = ()
    for size in map(shape, nodes):
        if common and size and size != common:
            raise WrongShape(f"This puts {described(common)} with {described(size)}.")
        common = common or size
    return common


def elementwise(combine: Callable[..., Node], *nodes: Node) -> Node:
    return built(common_shape(nodes), lambda at: combine(*(entry(node, at) for node in nodes)))


def described(size: Shape) -> str:
    match size:
        case (count,):
            return f"a vector of {count} entries"
        case (rows, columns):
            return f"a {rows} × {columns} matrix"
    return "a single number"


def label(name: str, place: Place) -> str:
    """What one entry of a named vector is called: `g_1[2]`, counted from 1."""
    return name + "".join(f"[{at + 1}]" for at in place)


def unlabelled(name: str) -> str:
    return name.partition("[")[0]


LARGEST_SOLVED = 6  # rows of a matrix that is inverted, or whose eigenvalues are found
Meaning = Callable[[Name | Call], Node]  # of a name, or of the loss or its derivative at a point


def expand(node: Node, meaning: Meaning = lambda node: node) -> Node:
    """A scalar formula, or a `Vector` of them."""
    inner = [expand(child, meaning) for child in children(node)]
    match node:
        case Name(name, _, run):
            if any(map(shape, inner)):
                raise WrongShape("A subscript must be a single number.")
            return meaning(Name(name, inner[0] if inner else None, run))
        case Vector():
            return _stacked(inner)
        case Multiply(factors):
            return _product(factors, inner)
        case Power(_, Negate()) if len(shape(inner[0])) == 2:
            raise NotationError("Powers act on each entry. For a matrix's inverse write inv(M).")
        case Call(function) if function in OF_A_LOSS:
            return meaning(Call(function, tuple(inner)))
        case Call(function) if function in OF_A_MATRIX:
            return _of_a_matrix(function, inner[0])
        case Call("min" | "max" as function, (_,)) if shape(inner[0]):
            return Call(function, tuple(entries(inner[0])))
        case Call("min" | "max" as function, (_,)):
            raise NotationError(f"{function} takes a vector, or 2 arguments.")
        case Call(function) if function in OPERATIONS:
            return OPERATIONS[function](*inner)
    return elementwise(lambda *each: with_children(node, each), *inner)


def _stacked(rows: list[Node]) -> Node:
    if len(set(map(shape, rows))) > 1 or len(shape(rows[0])) > 1:
        raise WrongShape("A vector holds numbers, and a matrix holds rows of one length.")
    whole_of_it = Vector(tuple(rows))
    return built(shape(whole_of_it), partial(entry, whole_of_it))


def _product(factors: tuple[Node, ...], values: list[Node]) -> Node:
    """A matrix beside a vector multiplies it, and `^T` makes a vector a row."""
    total, is_row = [values[0]], is_call(factors[0], "transpose")
    for factor, value in zip(factors[1:], values[1:], strict=True):
        so_far = elementwise(lambda *each: multiplied(each), *total)
        ranks = len(shape(so_far)), len(shape(value))
        is_transposed = is_call(factor, "transpose")
        if isinstance(factor, Divisor) or 0 in ranks:
            total.append(value)
            is_row |= is_transposed
        elif ranks[0] != ranks[1] or (is_row and not is_transposed):
            total = [_dot(so_far, value)]
        elif is_transposed and not is_row:
            total = [_outer(so_far, value) if ranks == (1, 1) else _dot(so_far, value)]
        else:
            total.append(value)
    return elementwise(lambda *each: multiplied(each), *total)


def _dot(left: Node, right: Node) -> Node:
    """As NumPy's `dot`."""
    before, after = shape(left), shape(right)
    if not before or not after:
        return elementwise(lambda *both: Multiply(both), left, right)
    if before[-1] != after[0]:
        raise WrongShape(f"This multiplies {described(before)} by {described(after)}.")

    def sum_at(place: Place) -> Node:
        row, column = place[: len(before) - 1], place[len(before) - 1 :]
        pairs = ((entry(left, (*row, k)), entry(right, (k, *column))) for k in range(after[0]))
        return Add(tuple(map(Multiply, pairs)))

    return built(before[:-1] + after[1:], sum_at)


def _outer(left: Node, right: Node) -> Node:
    columns, rows = entries(left), entries(right)
    return built((len(columns), len(rows)), lambda at: Multiply((columns[at[0]], rows[at[1]])))


def _norm(vector: Node) -> Node:
    return Call("sqrt", (Add(tuple(Power(each, whole(2)) for each in entries(vector))),))


def _transpose(matrix: Node) -> Node:
    return built(shape(matrix)[::-1], lambda at: entry(matrix, at[::-1]))


def _diagonal(of: Node) -> Node:
    """As NumPy's `diag`: a vector's matrix, or a matrix's diagonal."""
    match shape(of):
        case (count,):
            return built(
                (count, count), lambda at: entry(of, at[1:]) if at[0] == at[1] else whole(0)
            )
        case (rows, columns):
            return built((min(rows, columns),), lambda at: entry(of, at + at))
    raise WrongShape("diag takes a vector or a matrix.")


def _picked(vector: Node, number: Node) -> Node:
    assert isinstance(number, Number)
    if not isinstance(vector, Vector) or not 0 < number.value <= len(vector.entries):
        raise WrongShape(f"This is {described(shape(vector))}, with no entry {number.value}.")
    return vector.entries[int(number.value) - 1]


def _of_a_matrix(function: str, matrix: Node) -> Node:
    """Each entry is a scalar function of its own number and of all the matrix's entries."""
    size = shape(matrix)
    if len(size) != 2 or size[0] != size[1]:
        raise WrongShape(f"{function} takes a square matrix.")
    if size[0] > LARGEST_SOLVED:
        raise PastLimit(f"{function} takes a matrix of up to the limit of {LARGEST_SOLVED} rows.")

    def at(place: Place) -> Node:
        number = place[0] * size[0] + place[1] if place[1:] else place[0]
        return Call(OF_A_MATRIX[function], (whole(number), *entries(matrix)))

    return built(size[:1] if function == "eigenvalues" else size, at)


OPERATIONS: dict[str, Callable[..., Node]] = {
    "dot": _dot,
    "outer": _outer,
    "norm": _norm,
    "transpose": _transpose,
    "diag": _diagonal,
    "entry": _picked,
}
