"""The tree that every formula becomes, and the ways to walk and rewrite it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

OPPOSITE = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


class Node(Struct, frozen=True, cache_hash=True):
    """A formula. Sums and products hold all their operands, so a long one is wide and not deep."""


class Number(Node, frozen=True):
    """A number that is written out."""

    value: Decimal


class Name(Node, frozen=True):
    """A name, such as `eta`; a term of a sequence, `g_t`; or a term of one named run, `A.g_t`."""

    name: str
    index: Node | None = None
    run: str | None = None


class Add(Node, frozen=True):
    """Terms that are added. One that is subtracted is a `Negate`."""

    terms: tuple[Node, ...]


class Negate(Node, frozen=True):
    """Minus its operand."""

    operand: Node


class Multiply(Node, frozen=True):
    """Factors that are multiplied. One that divides is a `Divisor`."""

    factors: tuple[Node, ...]


class Divisor(Node, frozen=True):
    """A factor that divides. It is never the first."""

    operand: Node


class Power(Node, frozen=True):
    """A base raised to an exponent."""

    base: Node
    exponent: Node


class MatrixProduct(Multiply, frozen=True):
    """A learner's product, whose signs say how any matrices in it multiply.

    `signs` has one for each factor after the first: "@" for a matrix product, as in `P H`, "⊙" for
    entry by entry, and "*" to leave it as in `Multiply`. They make no difference to numbers.
    """

    signs: tuple[str, ...]


class MatrixPower(Power, frozen=True):
    """A power that is a matrix's, and not each entry's, if its base is a square matrix."""


class Call(Node, frozen=True):
    """A function applied to its arguments. `z[k]` is the call `entry(z, k)`."""

    function: str
    arguments: tuple[Node, ...]


class Sum(Node, frozen=True):
    """The sum of `body` as the counter `variable` goes from `first` to `last`, inclusive."""

    body: Node
    variable: str
    first: Node
    last: Node


class Vector(Node, frozen=True):
    """A vector of formulas. A matrix is a vector of its rows."""

    entries: tuple[Node, ...]


class Chain(Struct, frozen=True):
    """Formulas joined by relations, as in `a = b ≤ c`. A relation with its two sides is a link."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...] = ()

    def links(self) -> Iterator[tuple[Node, str, Node]]:
        """Return an iterator of (left, relation, right), one for each relation."""
        return zip(self.sides, self.relations, self.sides[1:], strict=False)

    def pairs(self) -> list[Chain]:
        """Return each link as a chain of its own."""
        return [Chain((left, right), (relation,)) for left, relation, right in self.links()]

    def turned_round(self) -> Chain:
        """Return the same statement written from right to left: `b > a` for `a < b`."""
        relations = (OPPOSITE.get(relation, relation) for relation in reversed(self.relations))
        return Chain(self.sides[::-1], tuple(relations))

    def joined(self, relation: str, rest: Chain) -> Chain:
        """Return one longer chain: this one, then `relation`, then `rest`."""
        return Chain(self.sides + rest.sides, (*self.relations, relation, *rest.relations))


Prose = tuple[str | Node | Chain, ...]  # words, and the mathematics among them


def joined(texts: Iterable[Prose], separator: str) -> Prose:
    """Return the pieces of prose as one, with the separator between them.

    Empty pieces at the start are skipped.
    """
    spans: Prose = ()
    for text in texts:
        spans += (separator, *text) if spans else text
    return spans


def whole(value: int) -> Number:
    """Return the `Number` node for an int."""
    return Number(Decimal(value))


T = Name("t")
ONE = whole(1)


def added(terms: Sequence[Node]) -> Node:
    """Return the tree that adds the terms, or the term itself if there is only one."""
    return Add(tuple(terms)) if len(terms) > 1 else terms[0]


def multiplied(factors: Sequence[Node]) -> Node:
    """Return the tree that multiplies the factors, or the factor itself if there is only one."""
    return Multiply(tuple(factors)) if len(factors) > 1 else factors[0]


def difference(left: Node, right: Node) -> Node:
    """Return the tree of `left - right`."""
    return Add((left, Negate(right)))


def quotient(top: Node, bottom: Node) -> Node:
    """Return the tree of `top/bottom`."""
    return Multiply((top, Divisor(bottom)))


def shifted(node: Node, by: int) -> Node:
    """Return the tree of `node + by`, merged with any number at its end: `t - 1` plus 1 is `t`."""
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
    """Return the node's direct subtrees, such as a product's factors or a name's subscript."""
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
    """Return a copy of the node with `new` as its subtrees, in the order of `children`."""
    match node:
        case Name(name, _, run) if new:
            return Name(name, new[0], run)
        case MatrixProduct(_, signs):
            return MatrixProduct(new, signs)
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
    """Yield the node and every node below it, parents first and from left to right."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


@lru_cache(maxsize=4096)
def names(node: Node) -> tuple[Name, ...]:
    """Return every `Name` in the tree, from left to right, with repeats and with sums' counters."""
    return tuple(each for each in walk(node) if isinstance(each, Name))


def is_number(node: Node) -> bool:
    """Say whether the node is a plain number, perhaps negated, or a vector of such numbers."""
    if isinstance(node, Vector):
        return all(map(is_number, node.entries))
    return isinstance(node.operand if isinstance(node, Negate) else node, Number)


def is_call(node: Node, function: str) -> bool:
    """Say whether the node itself is a call of the named function."""
    return isinstance(node, Call) and node.function == function


def has_sum(node: Node) -> bool:
    """Say whether there is a `Sum` anywhere in the tree."""
    return any(isinstance(each, Sum) for each in walk(node))


def free_names(node: Node) -> list[Name]:
    """Return the names in the tree, with repeats, except those that a sum or a limit binds.

    A sum binds its counter in its body, and `limit(…)` binds t. The unknown of a `solve` is kept.
    """
    if isinstance(node, Sum):
        body = [name for name in free_names(node.body) if name != Name(node.variable)]
        return body + free_names(node.first) + free_names(node.last)
    inner = [name for child in children(node) for name in free_names(child)]
    if is_call(node, "limit"):
        return [name for name in inner if name != T]
    return [node, *inner] if isinstance(node, Name) else inner


def rewrite(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """Return the tree with each outermost subtree replaced for which `change` returns a node.

    Where `change` returns None, the subtree's children are tried. Replacements are not revisited.
    """
    replacement = change(node)
    if replacement is not None:
        return replacement
    inner = children(node)
    if not inner:
        return node
    return with_children(node, tuple(rewrite(child, change) for child in inner))


def replace(node: Node, old: Node, new: Node) -> Node:
    """Return the tree with every subtree that equals `old` replaced by `new`."""
    return rewrite(node, lambda each: new if each == old else None)


def at_step(node: Node, sequences: Collection[str], step: Node) -> Node:
    """Return the tree with `step` as the subscript of each of the `sequences` that has none."""

    def change(each: Node) -> Node | None:
        """Return a bare sequence's name with its subscript, or None for any other node."""
        if isinstance(each, Name) and each.index is None and each.name in sequences:
            return Name(each.name, step, each.run)
        return None

    return rewrite(node, change)


def substituted(node: Node, letter: str, value: Node) -> Node:
    """Return the tree with `value` in place of that letter, except where it is a sum's counter."""

    def change(each: Node) -> Node | None:
        """Return the letter or a sum with the value put in, or None for any other node."""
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
    """Yield every tree made by replacing one subtree with one of the nodes that `change` offers."""
    yield from change(node)
    below = children(node)
    for place, child in enumerate(below):
        for changed in single_changes(child, change):
            yield with_children(node, (*below[:place], changed, *below[place + 1 :]))


def degree(node: Node, variable: Name) -> int:
    """Return 0 if the tree lacks `variable`, 1 if it is plainly linear in it, or else 2 or more.

    Inside a power, a divisor or a call it counts as 2: `x/2` gives 1, but `x^1` gives 2.
    """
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
