"""What each operation does to vectors and matrices. All that is not listed here is elementwise."""

from collections.abc import Callable
from functools import partial

from tutor.notation.errors import NotationError, PastLimit
from tutor.notation.tables import OF_A_LOSS, OF_A_MATRIX
from tutor.notation.tree import (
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
from tutor.notation.vectors import (
    Place,
    WrongShape,
    built,
    described,
    elementwise,
    entries,
    entry,
    shape,
)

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
