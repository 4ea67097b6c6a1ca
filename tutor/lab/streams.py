"""A formula as an endless stream of floats.

Each operation is a `map` of a built-in over its operands' streams. Taking a value from the stream
therefore runs no Python code, which is what makes a long run fast.

One coordinate of a run, on floats: a column for each quantity, and a stream that fills it.

A few steps of very many rules. The lab builds streams for each run; here they are shared.
"""

import math
import operator
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial, reduce
from graphlib import TopologicalSorter
from itertools import chain, count, repeat

from tutor.course.rules import Recurrences, RuleLines
from tutor.course.run import Run
from tutor.errors import NotationError
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import Evaluator, evaluate
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import Add, Call, Name, Negate, Node, Number, Sum, T, names, walk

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


WORK_PER_STEP = 4_000


class Columns(Run):
    """Place t of a column holds step t. A stream reads the columns as they grow.

    As a `Run` it works in decimals from what the columns hold. That serves for a line which no
    stream can follow, such as a sum over the past, and to say why a line has no value.
    """

    def __init__(self, rule: Recurrences, constants: Mapping[str, Decimal]) -> None:
        self.constants = constants
        self.columns = {
            name: array("d", [float(constants.get(f"{name}_0", 0))])
            for name in ("g", *_in_order(rule))
        }
        gradients = self.columns["g"]
        super().__init__(rule, constants.get, lambda t: Decimal(gradients[t]), Budget())

    def at(self, name: str, t: int) -> Decimal:
        column = self.columns[name]
        return +Decimal(repr(column[t])) if t < len(column) else super().at(name, t)

    def fillers(
        self, divide: Callable[[float, float], float] = operator.truediv
    ) -> list[Iterator[None]]:
        """One for each line, in the order in which a step needs them."""
        floats = Floats(self._stream_of, self.constants, divide)
        return [
            map(self.columns[name].append, self._line_stream(name, floats))
            for name in list(self.columns)[1:]
        ]

    def stream(self, name: str, back: int) -> Stream:
        """The quantity at step t − `back`, from t = 1. Before the start there are zeros."""
        values = iter(self.columns[name])
        if back == 0:
            next(values)
        return chain(repeat(0.0, back - 1), values) if back > 1 else values

    def _stream_of(self, name: Name) -> Stream:
        if name == T:
            return map(float, count(1))
        return self.stream(name.name, steps_back(name) or 0)

    def _line_stream(self, name: str, floats: Floats) -> Stream:
        if _is_streamed(self.rule, name):
            return floats.of(self.rule.lines[name, None])
        return (self._in_decimals(name, t) for t in count(1))

    def _in_decimals(self, name: str, t: int) -> float:
        self.budget.left += WORK_PER_STEP
        self.known.clear()
        return float(self.at(name, t))


def steps_back(name: Name) -> int | None:
    match name.index:
        case None | Name("t", None):
            return 0
        case Add((Name("t", None), Negate(Number(back)))) if 0 <= back == int(back) < 10**9:
            return int(back)
    return None


def _is_streamed(rule: Recurrences, name: str) -> bool:
    """Whether it has one line for every step, which looks back only by fixed numbers of steps."""
    if any(each == name and step is not None for each, step in rule.lines):
        return False
    return is_plain(rule.lines[name, None])


def is_plain(line: Node) -> bool:
    return all(map(_is_plain, walk(line)))


def _is_plain(node: Node) -> bool:
    match node:
        case Sum() | Call("limit" | "solve"):
            return False
        case Name():
            return steps_back(node) is not None
    return True


def _in_order(rule: Recurrences) -> list[str]:
    needs: dict[str, list[str]] = {}
    for name in rule.quantities:
        used = names(rule.lines[name, None]) if _is_streamed(rule, name) else ()
        needs[name] = [each.name for each in used if each.index and steps_back(each) == 0]
    return [name for name in TopologicalSorter(needs).static_order() if name != "g"]


Key = str | tuple[str, int]  # a name; or a quantity, and how many steps back


class Stepper(dict[Key, float]):
    """The values of the step that is being taken. Each is worked out when it is first read."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: RuleLines = {}
        self.constants: Mapping[str, float] = {}
        self.history: list[dict[Key, float]] = []
        self._floats = Floats(self._stream_of, divide=_as_numpy_divides)
        self._streams: dict[Node, Stream] = {}

    def path(
        self,
        lines: RuleLines,
        constants: Mapping[str, float],
        start: float,
        inputs: Sequence[Mapping[str, float]],
    ) -> Iterator[float]:
        """θ after each step. `inputs` has each step's g and t, and any constant that changes."""
        self.lines, self.constants, self.history = lines, constants, [{"theta": start}]
        for given in inputs:
            self.clear()
            self.update(given)
            yield self["theta"]
            self.finish_the_step()
            self.history.append(self.copy())

    def finish_the_step(self) -> bool:
        """Returns whether every quantity has a value."""
        return math.isfinite(sum(self[name] for name, _ in self.lines))

    def past(self, name: str, step: int) -> float:
        if step >= len(self.history):
            return self[name]
        if step == 0 and name != "theta":
            return self.constants.get(f"{name}_0", 0.0)
        return self.history[step][name] if step >= 0 else 0.0

    def __missing__(self, key: Key) -> float:
        if isinstance(key, tuple):
            return self.past(key[0], len(self.history) - key[1])
        line = self.lines.get((key, len(self.history))) or self.lines.get((key, None))
        if line is None:
            return self.constants[key]
        self[key] = math.nan  # which stands if the line has no value, or needs itself
        try:
            self[key] = next(self._streams.get(line) or self._new_stream(line))
        except (*NO_VALUE, NotationError):
            return math.nan
        return self[key]

    def _new_stream(self, line: Node) -> Stream:
        in_decimals = (float(evaluate(each, _Past(self))) for each in [line])
        return (
            self._streams.setdefault(line, self._floats.of(line)) if is_plain(line) else in_decimals
        )

    def _stream_of(self, name: Name) -> Stream:
        back = steps_back(name)
        return map(self.__getitem__, repeat((name.name, back) if back else name.name))


class _Past(Environment):
    """For a line that no stream can follow, such as a sum."""

    def __init__(self, stepper: Stepper) -> None:
        known = {**stepper.constants, "t": stepper["t"]}
        super().__init__({name: Decimal(value) for name, value in known.items()})
        self.stepper = stepper

    def value(self, name: Name, index: int | None) -> Decimal:
        if index is None:
            return super().value(name, index)
        return Decimal(self.stepper.past(name.name, index))


def _as_numpy_divides(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.inf
