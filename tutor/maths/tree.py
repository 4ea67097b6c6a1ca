"""The tree that every formula becomes, and the ways to walk and rewrite it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

OPPOSITE = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


class Node(Struct, frozen=True, cache_hash=True):
    """Sums and products hold all their operands, so that a long one is wide and not deep."""


class Number(Node, frozen=True):
    value: Decimal


class Name(Node, frozen=True):
    """`eta`; or a term of a sequence, `g_t`; or a term of one named run, `A.g_t`."""

    name: str
    index: Node | None = None
    run: str | None = None


class Add(Node, frozen=True):
    terms: tuple[Node, ...]


class Negate(Node, frozen=True):
    operand: Node


class Multiply(Node, frozen=True):
    factors: tuple[Node, ...]


class Divisor(Node, frozen=True):
    """A factor that divides. It is never the first."""

    operand: Node


class Power(Node, frozen=True):
    base: Node
    exponent: Node


class Call(Node, frozen=True):
    function: str
    arguments: tuple[Node, ...]


class Sum(Node, frozen=True):
    body: Node
    variable: str
    first: Node
    last: Node


class Vector(Node, frozen=True):
    """A matrix is a vector of its rows."""

    entries: tuple[Node, ...]


class Chain(Struct, frozen=True):
    """Sides joined by relations. Each relation with its two sides is a link."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...] = ()

    def links(self) -> Iterator[tuple[Node, str, Node]]:
        return zip(self.sides, self.relations, self.sides[1:], strict=False)

    def pairs(self) -> list[Chain]:
        """Each link as a chain of its own."""
        return [Chain((left, right), (relation,)) for left, relation, right in self.links()]

    def turned_round(self) -> Chain:
        relations = (OPPOSITE.get(relation, relation) for relation in reversed(self.relations))
        return Chain(self.sides[::-1], tuple(relations))

    def joined(self, relation: str, rest: Chain) -> Chain:
        return Chain(self.sides + rest.sides, (*self.relations, relation, *rest.relations))


Prose = tuple[str | Node | Chain, ...]  # words, and the mathematics among them


def joined(texts: Iterable[Prose], separator: str) -> Prose:
    spans: Prose = ()
    for text in texts:
        spans += (separator, *text) if spans else text
    return spans


def whole(value: int) -> Number:
    return Number(Decimal(value))


T = Name("t")
ONE = whole(1)


def added(terms: Sequence[Node]) -> Node:
    return Add(tuple(terms)) if len(terms) > 1 else terms[0]


def multiplied(factors: Sequence[Node]) -> Node:
    return Multiply(tuple(factors)) if len(factors) > 1 else factors[0]


def difference(left: Node, right: Node) -> Node:
    return Add((left, Negate(right)))


def quotient(top: Node, bottom: Node) -> Node:
    return Multiply((top, Divisor(bottom)))


def shifted(node: Node, by: int) -> Node:
    """`node + by`, folded where `node` is or ends in a number."""
    match node:
        case Number(value):
            return Number(value + by)
        case Add((base, Number(value))):
            return shifted(base, by + int(value)) if value == int(value) else Add((node, whole(by)))
        case Add((base, Negate(Number(value)))) if value == int(value):
            return shifted(base, by - int(value))
    if by == 0:
        return node
    return Add((node, whole(by) if by > 0 else Negate(whole(-by))))


PREVIOUS = shifted(T, -1)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Name(_, index):
            return () if index is None else (index,)
        case Add(operands) | Multiply(operands) | Vector(operands) | Call(_, operands):
            return operands
        case Negate(operand) | Divisor(operand):
            return (operand,)
        case Power(base, exponent):
            return (base, exponent)
        case Sum(body, _, first, last):
            return (body, first, last)
    return ()


def with_children(node: Node, new: tuple[Node, ...]) -> Node:
    match node:
        case Name(name, _, run) if new:
            return Name(name, new[0], run)
        case Add() | Multiply() | Vector():
            return type(node)(new)
        case Call(function):
            return Call(function, new)
        case Negate() | Divisor() | Power():
            return type(node)(*new)
        case Sum(_, variable):
            return Sum(new[0], variable, new[1], new[2])
    return node


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


@lru_cache(maxsize=4096)
def names(node: Node) -> tuple[Name, ...]:
    return tuple(each for each in walk(node) if isinstance(each, Name))


def is_number(node: Node) -> bool:
    """Or a vector of plain numbers."""
    if isinstance(node, Vector):
        return all(map(is_number, node.entries))
    return isinstance(node.operand if isinstance(node, Negate) else node, Number)


def is_call(node: Node, function: str) -> bool:
    return isinstance(node, Call) and node.function == function


def has_sum(node: Node) -> bool:
    return any(isinstance(each, Sum) for each in walk(node))


def free_names(node: Node) -> list[Name]:
    """The names in `node`, less the counters of its own sums and limits."""
    if isinstance(node, Sum):
        body = [name for name in free_names(node.body) if name != Name(node.variable)]
        return body + free_names(node.first) + free_names(node.last)
    inner = [name for child in children(node) for name in free_names(child)]
    if is_call(node, "limit"):
        return [name for name in inner if name != T]
    return [node, *inner] if isinstance(node, Name) else inner


def rewrite(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """`node` with each outermost subtree that `change` has a replacement for replaced."""
    replacement = change(node)
    if replacement is not None:
        return replacement
    inner = children(node)
    if not inner:
        return node
    return with_children(node, tuple(rewrite(child, change) for child in inner))


def replace(node: Node, old: Node, new: Node) -> Node:
    return rewrite(node, lambda each: new if each == old else None)


def at_step(node: Node, sequences: Collection[str], step: Node) -> Node:
    """`node` with that subscript on each of the sequences that has none."""

    def change(each: Node) -> Node | None:
        if isinstance(each, Name) and each.index is None and each.name in sequences:
            return Name(each.name, step, each.run)
        return None

    return rewrite(node, change)


def substituted(node: Node, letter: str, value: Node) -> Node:
    """`node` with `value` for that letter, wherever it is not a sum's own counter."""

    def change(each: Node) -> Node | None:
        if each == Name(letter):
            return value
        if not isinstance(each, Sum):
            return None
        body, variable = each.body, each.variable
        if variable != letter:
            if Name(variable) in free_names(value):  # which the sum must not capture
                body, variable = substituted(body, variable, Name(variable + "'")), variable + "'"
            body = substituted(body, letter, value)
        first, last = (substituted(limit, letter, value) for limit in (each.first, each.last))
        return Sum(body, variable, first, last)

    return rewrite(node, change)


def single_changes(node: Node, change: Callable[[Node], list[Node]]) -> Iterator[Node]:
    """Every tree that differs from `node` by one of `change`'s replacements in one place."""
    yield from change(node)
    below = children(node)
    for place, child in enumerate(below):
        for changed in single_changes(child, change):
            yield with_children(node, (*below[:place], changed, *below[place + 1 :]))


def degree(node: Node, variable: Name) -> int:
    """The degree of `node` in `variable`; anything not plainly linear counts as 2."""
    match node:
        case Add(terms):
            return max(degree(term, variable) for term in terms)
        case Multiply(factors):
            return sum(degree(factor, variable) for factor in factors)
        case Negate(operand):
            return degree(operand, variable)
    if node == variable:
        return 1
    return 2 if variable in names(node) else 0
