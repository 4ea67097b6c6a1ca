"""A formula as an endless stream of floats, one for each step.

Each operation is a `map` of a built-in over its operands' streams. Taking a value from the stream
therefore runs no Python code, which is what makes a long run fast.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial, reduce
from itertools import repeat

from tutor.maths.environment import Environment
from tutor.maths.evaluate import Evaluator, evaluate
from tutor.maths.functions import SCALAR_FUNCTIONS
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import Add, Name, Negate, Node, Number, Sum, is_call, names, walk

Stream = Iterator[float]

NO_VALUE = (ArithmeticError, ValueError)


class Floats(Evaluator[Stream]):
    """Turns a formula into a stream. `stream_of` gives a new one for each name that varies."""

    def __init__(
        self,
        stream_of: Callable[[Name], Stream],
        constants: Mapping[str, Decimal] | None = None,
        divide: Callable[[float, float], float] = operator.truediv,
    ) -> None:
        """Keep the source of each name's stream, the constants, and the function that divides."""
        self.stream_of = stream_of
        self.constants = dict(constants or {})
        self.divide = divide

    def of(self, node: Node) -> Stream:
        """Return a formula's stream. A piece that is constant is worked out once, in decimals."""
        if all(map(self._is_constant, names(node))):
            return repeat(float(evaluate(node, Environment(self.constants))))
        return super().of(node)

    def _is_constant(self, name: Name) -> bool:
        """Say whether a name is one of the constants, or a built-in one such as pi."""
        return name.index is None and (name.name in self.constants or name.name in CONSTANTS)

    def leaf(self, node: Node) -> Stream:
        """Return a new stream for a name that varies, from `stream_of`."""
        assert isinstance(node, Name)
        return self.stream_of(node)

    def negation(self, operand: Stream) -> Stream:
        """Return a stream of the operand's values, negated."""
        return map(operator.neg, operand)

    def addition(self, terms: list[Stream]) -> Stream:
        """Return a stream of the terms' sum at each step."""
        return reduce(partial(map, operator.add), terms)

    def multiplication(self, first: Stream, rest: list[tuple[bool, Stream]]) -> Stream:
        """Return a stream of the product at each step. `rest` holds (is_divisor, stream) pairs."""
        product = first
        for divides, factor in rest:
            product = map(self.divide if divides else operator.mul, product, factor)
        return product

    def power(self, base: Stream, exponent: Stream) -> Stream:
        """Return a stream of the base to the power of the exponent at each step."""
        return map(math.pow, base, exponent)

    def application(self, function: str, arguments: list[Stream]) -> Stream:
        """Return a stream of the named function, such as "sqrt", of the arguments at each step."""
        return map(SCALAR_FUNCTIONS[function].on_floats, *arguments)


def steps_back(name: Name) -> int | None:
    """Return how far a name looks back: 0 for m_t or eta, 2 for m_{t−2}, and None for m_1."""
    match name.index:
        case None | Name("t", None):
            return 0
        case Add((Name("t", None), Negate(Number(back)))) if 0 <= back == int(back) < 10**9:
            return int(back)
    return None


def can_stream(line: Node) -> bool:
    """Say whether a line has no sum, limit or equation, and looks back only by fixed steps."""
    for node in walk(line):
        if isinstance(node, Sum) or is_call(node, "limit") or is_call(node, "solve"):
            return False
    return all(steps_back(name) is not None for name in names(line))
