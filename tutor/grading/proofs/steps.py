"""Which steps of the run a formula is about."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from msgspec import Struct

from tutor.notation.environment import Environment
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.tree import (
    Chain,
    Name,
    Node,
    Sum,
    T,
    children,
    free_names,
    shifted,
    substituted,
)


class Steps(Struct, frozen=True):
    """The steps of a link's quantities: t plus each of `offsets`, and each of `numbered`."""

    offsets: frozenset[int]
    numbered: frozenset[int]
    has_others: bool  # such as t − n, or a sum's counter

    @property
    def is_general(self) -> bool:
        return bool(self.offsets) or self.has_others


NO_STEPS = Steps(frozenset(), frozenset(), False)


def steps_of(formulas: Collection[Node], quantities: Collection[str]) -> Steps:
    offsets, numbered, has_others = set(), set(), False
    for formula in formulas:
        for term in terms(formula, quantities):
            index = term.index or T
            used = {name.name for name in free_names(index)}
            if not used and (step := _whole(index, 0)) is not None:
                numbered.add(step)
            elif used == {"t"} and (offset := offset_of(index)) is not None:
                offsets.add(offset)
            else:
                has_others = True
    return Steps(frozenset(offsets), frozenset(numbered), has_others)


def terms(node: Node, quantities: Collection[str]) -> Iterator[Name]:
    """A quantity inside a sum is given at the sum's counter, whatever that is called."""
    if isinstance(node, Name) and node.name in quantities:
        yield node
    elif isinstance(node, Sum):
        yield from terms(substituted(node.body, node.variable, Name("counter")), quantities)
    else:
        for child in children(node):
            yield from terms(child, quantities)


def offset_of(index: Node) -> int | None:
    """The c of an index t + c."""
    at_0, at_9 = _whole(index, 0), _whole(index, 9)
    return at_0 if at_0 is not None and at_9 == at_0 + 9 else None


def with_letter(chain: Chain, letter: str, value: Node) -> Chain:
    return Chain(tuple(substituted(side, letter, value) for side in chain.sides), chain.relations)


def moved(chain: Chain, by: int) -> Chain:
    """The same of step t + `by`."""
    return with_letter(chain, "t", shifted(T, by)) if by else chain


def _whole(index: Node, t: int) -> int | None:
    try:
        return int(evaluate(index, Environment({"t": Decimal(t)})))
    except NotationError:
        return None
