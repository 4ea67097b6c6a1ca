"""Vectors and matrices of formulas: their shapes, their entries, and the operations on them."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod

from tutor.errors import NotationError, PastLimit
from tutor.maths.tree import Add, Call, Multiply, Negate, Node, Power, Vector, added, whole

MAX_ENTRIES = 1_000
LARGEST_SOLVED = 6  # rows of a matrix that is inverted, or whose eigenvalues are found
# The functions that `eigenvalues`, `inverse`, `matrix_root` and `matrix_power` expand into.
MATRIX_ENTRY_FUNCTIONS = ("eigenvalue", "inverse_entry", "root_entry", "power_entry")

Shape = tuple[int, ...]  # empty for a scalar; rows and columns for a matrix
Place = tuple[int, ...]  # of an entry, counted from 0


class WrongShape(NotationError):
    """A vector or a matrix where one of another shape, or a single number, is needed."""


def shape(node: Node) -> Shape:
    """Return an expanded tree's shape: () for a scalar, (3,) for a vector, (2, 3) for a matrix."""
    return (len(node.entries), *shape(node.entries[0])) if isinstance(node, Vector) else ()


def places(size: Shape) -> tuple[Place, ...]:
    """Return the place of every entry of that shape, row by row. A scalar has one place, ()."""
    return tuple(product(*map(range, size)))


def entry(node: Node, place: Place) -> Node:
    """Return the scalar formula at `place`, or raise WrongShape. A scalar is returned as it is."""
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
    """Return the error which says that this vector or matrix has the wrong shape."""
    return WrongShape(f"This is {described(shape(node))}, which does not fit here.")


def entries(node: Node) -> list[Node]:
    """Return all the scalar formulas in a vector or a matrix, row by row; [node] for a scalar."""
    return [entry(node, place) for place in places(shape(node))]


def built(size: Shape, entry_at: Callable[[Place], Node], above: Place = ()) -> Node:
    """Return the scalar, vector or matrix of shape `size` whose entries are `entry_at(place)`.

    `above` is for the recursion: it is the place of the row that is being built.
    """
    if prod(size) > MAX_ENTRIES:
        raise PastLimit(f"That is past the limit of {MAX_ENTRIES:,} entries.")
    if not size:
        return entry_at(above)
    return Vector(tuple(built(size[1:], entry_at, (*above, at)) for at in range(size[0])))


def common_shape(nodes: Sequence[Node]) -> Shape:
    """Return the shape that the non-scalar nodes share, or (). Raise WrongShape if they differ."""
    common: Shape = ()
    for size in map(shape, nodes):
        if common and size and size != common:
            raise WrongShape(f"This puts {described(common)} with {described(size)}.")
        common = common or size
    return common


def elementwise(combine: Callable[..., Node], *nodes: Node) -> Node:
    """Return `combine` applied to the nodes entry by entry. A scalar goes with every entry."""
    return built(common_shape(nodes), lambda at: combine(*(entry(node, at) for node in nodes)))


def described(size: Shape) -> str:
    """Return a shape in words, such as "a vector of 3 entries"."""
    match size:
        case (count,):
            return f"a vector of {count} entries"
        case (rows, columns):
            return f"a {rows} × {columns} matrix"
    return "a single number"


def label(name: str, place: Place) -> str:
    """Return the name of one entry of a named vector, counted from 1: "g_1[2]" for place (1,)."""
    return name + "".join(f"[{at + 1}]" for at in place)


def unlabelled(name: str) -> str:
    """Return a name without its entry's place: "g_1" for "g_1[2]"."""
    return name.partition("[")[0]


def total(vector: Node) -> Node:
    """Return the formula for the sum of all the entries. Raise WrongShape for a scalar."""
    if not shape(vector):
        raise WrongShape(
            "sum takes a vector, or a counter and both limits, as in sum(g_k^2, k, 1, t)."
        )
    return added(entries(vector))


def dot(left: Node, right: Node) -> Node:
    """Return the dot product or the matrix product, as NumPy's `dot` does."""
    before, after = shape(left), shape(right)
    if not before or not after:
        return elementwise(lambda *both: Multiply(both), left, right)
    if before[-1] != after[0]:
        raise WrongShape(f"This multiplies {described(before)} by {described(after)}.")

    def sum_at(place: Place) -> Node:
        """Return the formula for one entry of the product: a row times a column."""
        row, column = place[: len(before) - 1], place[len(before) - 1 :]
        pairs = ((entry(left, (*row, k)), entry(right, (k, *column))) for k in range(after[0]))
        return Add(tuple(map(Multiply, pairs)))

    return built(before[:-1] + after[1:], sum_at)


def outer(left: Node, right: Node) -> Node:
    """Return the matrix whose entry (i, j) is left's entry i times right's entry j."""
    columns, rows = entries(left), entries(right)
    return built((len(columns), len(rows)), lambda at: Multiply((columns[at[0]], rows[at[1]])))


def norm(vector: Node) -> Node:
    """Return the formula for the square root of the sum of the squares of all the entries."""
    return Call("sqrt", (Add(tuple(Power(each, whole(2)) for each in entries(vector))),))


def transpose(matrix: Node) -> Node:
    """Return the matrix with rows and columns swapped. A vector or a scalar stays as it is."""
    return built(shape(matrix)[::-1], lambda at: entry(matrix, at[::-1]))


def diagonal(of: Node) -> Node:
    """Return a vector's diagonal matrix, or a matrix's diagonal, as NumPy's `diag` does."""
    match shape(of):
        case (count,):
            return built(
                (count, count), lambda at: entry(of, at[1:]) if at[0] == at[1] else whole(0)
            )
        case (rows, columns):
            return built((min(rows, columns),), lambda at: entry(of, at + at))
    raise WrongShape("diag takes a vector or a matrix.")


def eigenvalues(matrix: Node) -> Node:
    """Return the vector of a symmetric matrix's eigenvalues, the largest first."""
    return _matrix_function("eigenvalues", "eigenvalue", matrix)


def inverse(matrix: Node) -> Node:
    """Return the inverse of a square matrix."""
    return _matrix_function("inv", "inverse_entry", matrix)


def matrix_root(matrix: Node) -> Node:
    """Return the square root of a symmetric matrix."""
    return _matrix_function("sqrtm", "root_entry", matrix)


def matrix_power(matrix: Node, exponent: Node) -> Node:
    """Return a power of a square matrix, which must be symmetric unless the exponent is whole."""
    return _matrix_function("A power", "power_entry", matrix, exponent)


def trace(matrix: Node) -> Node:
    """Return the formula for the sum of a square matrix's diagonal."""
    if not is_square(matrix):
        raise WrongShape("trace takes a square matrix.")
    return total(diagonal(matrix))


def determinant(matrix: Node) -> Node:
    """Return the formula for a square matrix's determinant, expanded along its first row."""
    rows = _rows_to_solve("det", matrix)

    def minor(columns: tuple[int, ...]) -> Node:
        """Return the determinant of these n columns of the matrix's last n rows."""
        row = rows - len(columns)
        if len(columns) == 1:
            return entry(matrix, (row, columns[0]))
        terms = [
            Multiply((entry(matrix, (row, column)), minor(columns[:at] + columns[at + 1 :])))
            for at, column in enumerate(columns)
        ]
        return added([Negate(term) if at % 2 else term for at, term in enumerate(terms)])

    return minor(tuple(range(rows)))


def is_square(node: Node) -> bool:
    """Say whether an expanded tree is a matrix with as many rows as columns."""
    size = shape(node)
    return len(size) == 2 and size[0] == size[1]


def _rows_to_solve(name: str, matrix: Node) -> int:
    """Return the number of rows of a square matrix, for the function called `name`.

    Raise WrongShape if it is not square, and PastLimit if it has more than `LARGEST_SOLVED` rows.
    """
    if not is_square(matrix):
        raise WrongShape(f"{name} takes a square matrix.")
    if shape(matrix)[0] > LARGEST_SOLVED:
        raise PastLimit(f"{name} takes a matrix of up to the limit of {LARGEST_SOLVED} rows.")
    return shape(matrix)[0]


def _matrix_function(name: str, entry_function: str, matrix: Node, *more: Node) -> Node:
    """Return `name(matrix)`, with entry n as the call `entry_function(n, *more, *its entries)`."""
    rows = _rows_to_solve(name, matrix)

    def call_at(place: Place) -> Node:
        """Return the call that works out the result's entry at `place`."""
        number = place[0] * rows + place[1] if place[1:] else place[0]
        return Call(entry_function, (whole(number), *more, *entries(matrix)))

    return built((rows,) if name == "eigenvalues" else (rows, rows), call_at)
