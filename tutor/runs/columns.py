"""One coordinate of a run, on floats: a column for each quantity, and a stream that fills it."""

import operator
from array import array
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from graphlib import TopologicalSorter
from itertools import chain, count, repeat

from tutor.course.recurrences import Recurrences
from tutor.notation.environment import Budget
from tutor.notation.tree import Add, Call, Name, Negate, Node, Number, Sum, T, names, walk
from tutor.runs.floats import Floats, Stream
from tutor.runs.run import Run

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
