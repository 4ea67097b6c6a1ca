"""A formula as an endless stream of floats.

Each operation is a `map` of a built-in over its operands' streams. Taking a value from the stream
therefore runs no Python code, which is what makes a long run fast.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial, reduce
from itertools import repeat

from tutor.notation.environment import Environment
from tutor.notation.evaluate import evaluate
from tutor.notation.evaluator import Evaluator
from tutor.notation.tables import CONSTANTS
from tutor.notation.tree import Name, Node, names

Stream = Iterator[float]

NO_VALUE = (ArithmeticError, ValueError)  # what a stream raises, where decimals raise `Undefined`
FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "abs": abs,
    "exp": math.exp,
    "ln": math.log,
    "min": min,
    "max": max,
    "sign": lambda value: math.copysign(1.0, value) if value else 0.0,
    # Without the guard digits, floor(0.29*100) would be 28.
    "ceil": lambda value: math.ceil(float(f"{value:.15g}")),
    "floor": lambda value: math.floor(float(f"{value:.15g}")),
    "sin": math.sin,
    "cos": math.cos,
}


class Floats(Evaluator[Stream]):
    """`stream_of` gives a new stream for each name that is not a constant."""

    def __init__(
        self,
        stream_of: Callable[[Name], Stream],
        constants: Mapping[str, Decimal] | None = None,
        divide: Callable[[float, float], float] = operator.truediv,
    ) -> None:
        self.stream_of = stream_of
        self.constants = dict(constants or {})
        self.divide = divide

    def of(self, node: Node) -> Stream:
        if all(map(self._is_constant, names(node))):
            return repeat(float(evaluate(node, Environment(self.constants))))
        return super().of(node)

    def _is_constant(self, name: Name) -> bool:
        return name.index is None and (name.name in self.constants or name.name in CONSTANTS)

    def leaf(self, node: Node) -> Stream:
        assert isinstance(node, Name)
        return self.stream_of(node)

    def negation(self, operand: Stream) -> Stream:
        return map(operator.neg, operand)

    def addition(self, terms: list[Stream]) -> Stream:
        return reduce(partial(map, operator.add), terms)

    def multiplication(self, first: Stream, rest: list[tuple[bool, Stream]]) -> Stream:
        product = first
        for divides, factor in rest:
            product = map(self.divide if divides else operator.mul, product, factor)
        return product

    def power(self, base: Stream, exponent: Stream) -> Stream:
        return map(math.pow, base, exponent)

    def application(self, function: str, arguments: list[Stream]) -> Stream:
        return map(FUNCTIONS[function], *arguments)
