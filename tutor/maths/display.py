"""Values as they are shown to a learner: rounded, but never so far that two look alike."""

from decimal import Decimal

from tutor.errors import NotationError
from tutor.maths.environment import Environment
from tutor.maths.numbers import SHOWN_DIGITS, is_short, within, written
from tutor.maths.printer import unicode
from tutor.maths.tree import (
    Call,
    Chain,
    Divisor,
    Multiply,
    Node,
    Number,
    is_call,
    is_number,
    multiplied,
    rewrite,
    walk,
)
from tutor.maths.vectors import shape


def shown_number(value: Decimal, digits: int = SHOWN_DIGITS) -> Number:
    if is_short(value):
        digits = max(digits, SHOWN_DIGITS)
    return Number(Decimal(written(value, digits)))


def shown_value(value: Decimal, digits: int = SHOWN_DIGITS) -> str:
    return unicode(shown_number(value, digits))


def digits_apart(a: Decimal, b: Decimal) -> int:
    """Enough digits to show that two values differ, if they do."""
    for digits in (4, 8, 12, 20):
        if within(a, b) or written(a, digits) != written(b, digits):
            return digits
    return 32


def apart(a: Decimal, b: Decimal) -> tuple[str, str]:
    digits = digits_apart(a, b)
    return shown_value(a, digits), shown_value(b, digits)


def shown_numbers(value: Node, digits: int = SHOWN_DIGITS) -> Node:
    """Of a number or a vector that has been worked out."""
    return rewrite(
        value, lambda n: shown_number(n.value, digits) if isinstance(n, Number) else None
    )


def is_shown_whole(value: Node, digits: int = SHOWN_DIGITS) -> bool:
    return all(is_short(each, digits) for each in numbers_in(value))


def numbers_in(value: Node) -> list[Decimal]:
    return [each.value for each in walk(value) if isinstance(each, Number)]


def with_value(chain: Chain, value: Node, digits: int = SHOWN_DIGITS) -> Chain:
    """The chain carried on to its value, unless it ends in a plain number."""
    if is_number(chain.sides[-1]):
        return chain
    relation = "=" if is_shown_whole(value, digits) else "≈"
    return chain.joined(relation, Chain((shown_numbers(value, digits),)))


def as_shown(chain: Chain, environment: Environment) -> Chain:
    """With ⊙ between two vectors, where a dot would be read as their dot product."""

    def marked(node: Node) -> Node | None:
        if not isinstance(node, Multiply):
            return None
        for place in range(len(node.factors) - 1, 0, -1):
            halves = node.factors[:place], node.factors[place:]
            if is_elementwise(*halves):
                return Call("odot", tuple(rewrite(multiplied(half), marked) for half in halves))
        return None

    def is_elementwise(before: tuple[Node, ...], after: tuple[Node, ...]) -> bool:
        beside = before[-1], after[0]
        if isinstance(after[0], Divisor) or any(is_call(each, "transpose") for each in beside):
            return False
        try:
            left, right = (
                shape(environment.expanded(each)) for each in (Multiply(before), after[0])
            )
        except NotationError:
            return False
        return bool(left) and left == right

    return Chain(tuple(rewrite(side, marked) for side in chain.sides), chain.relations)
