"""Vectors and matrices, expanded into a scalar formula for each entry.

Neither calculator ever meets a vector: both are handed these scalar formulas.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import prod

from tutor.notation.errors import NotationError, PastLimit
from tutor.notation.tree import Node, Vector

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
