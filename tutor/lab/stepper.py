"""Taking a rule's steps in floats, for the lab and for `diagnose`.

A `Stepper` keeps a column of values for each quantity, and fills it from the quantity's line. The
lab takes very many steps of one rule, and uses `fillers`, which run no Python code. `diagnose`
takes a step or two of very many rules, and uses `path`, which builds each line's stream only once.
"""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from graphlib import TopologicalSorter
from itertools import chain, count, repeat

from tutor.course.rules import Recurrences, RuleLines
from tutor.course.run import Run
from tutor.errors import NotationError
from tutor.lab.streams import NO_VALUE, Floats, Stream, can_stream, steps_back
from tutor.maths.environment import Budget
from tutor.maths.evaluate import Arithmetic
from tutor.maths.tree import Name, Node, T, names

WORK_PER_STEP = 4_000  # operations allowed for a line that is evaluated in decimals

Division = Callable[[float, float], float]
Filler = Iterator[None]  # each `next` appends one more step's value to a column


class Stepper:
    """One coordinate of a run: `columns["m"][t]` holds m_t, from its starting value at t = 0."""

    def __init__(self, divide: Division) -> None:
        """Make a stepper with no run yet, which uses `divide` for each division in floats."""
        self.divide = divide
        self.lines: RuleLines = {}
        self.given: dict[str, Decimal | float] = {}
        self.columns: dict[str, array[float]] = {}
        self._line_streams: dict[Node, Stream] = {}  # shared by every rule that `path` follows

    def start(self, lines: RuleLines, given: Mapping[str, Decimal | float]) -> None:
        """Begin a new run of `lines`. `given` holds the constants, and starts such as m_0."""
        self.lines = lines
        self.given.clear()  # it is not replaced, because the streams of earlier runs read it
        self.given.update(given)
        self.columns = {"g": array("d", [float(given.get("g_0", 0))])}
        for name, _ in lines:
            self.columns[name] = array("d", [float(given.get(f"{name}_0", 0))])

    def fillers(self) -> list[Filler]:
        """Return a filler for each line. Advancing each once, in order, takes one step.

        The caller first appends that step's gradient to the column "g". A filler raises an error
        where its line has no value, and the run cannot go on after that.
        """
        constants = {name: Decimal(value) for name, value in self.given.items()}
        floats = Floats(self._read_in_turn, constants, self.divide)
        needs = {name: self._needs(name) for name, step in self.lines if step is None}
        order = [name for name in TopologicalSorter(needs).static_order() if name != "g"]
        # With the columns in this order too, the first that is short is the one whose line failed.
        self.columns = {name: self.columns[name] for name in ("g", *order)}
        in_decimals = DecimalView(self)
        fillers: list[Filler] = []
        for name in order:
            if self._is_streamed(name):
                values = floats.of(self.lines[name, None])
            else:
                values = map(in_decimals.as_float, repeat(name), count(1))
            fillers.append(map(self.columns[name].append, values))
        return fillers

    def stream(self, name: str, back: int) -> Stream:
        """Return a stream of a quantity at step t − `back`, from t = 1. Before step 0 it is 0."""
        values = iter(self.columns[name])
        if back == 0:
            next(values)
        return chain(repeat(0.0, back - 1), values) if back > 1 else values

    def path(self, inputs: Iterable[Mapping[str, float]]) -> Iterator[float]:
        """Take a step for each of `inputs`, and yield θ. A line with no value gives NaN.

        An input holds that step's g and t, and any constant that changes: {"g": 1.7, "t": 1}.
        """
        for given in inputs:
            self.given.update(given)
            self.columns["g"].append(given["g"])
            yield self._value("theta", 0)
            self.finish_step()

    def try_step(self, given: Mapping[str, float]) -> float:
        """Return the θ that one more step of `path` would give, without taking that step."""
        steps = len(self.columns["g"])
        theta = next(self.path([given]))
        for column in self.columns.values():
            del column[steps:]
        return theta

    def finish_step(self) -> bool:
        """Work out the rest of the step that `path` is at. Return whether all of it is finite."""
        return math.isfinite(sum(self._value(name, 0) for name in self.columns))

    def _is_streamed(self, name: str) -> bool:
        """Say whether a quantity has the same line at every step, and a stream can follow it."""
        has_a_special_step = any(each == name and step is not None for each, step in self.lines)
        return not has_a_special_step and can_stream(self.lines[name, None])

    def _needs(self, name: str) -> list[str]:
        """Return the quantities whose columns must be filled before this one's, at each step.

        The list is empty for a quantity that is not streamed, which works out what it needs itself.
        """
        used = names(self.lines[name, None]) if self._is_streamed(name) else ()
        return [each.name for each in used if each.index and steps_back(each) == 0]

    def _read_in_turn(self, name: Name) -> Stream:
        """Return a name's stream for `fillers`, which moves on a step each time that it is read."""
        if name == T:
            return map(float, count(1))
        return self.stream(name.name, steps_back(name) or 0)

    def _read_on_demand(self, name: Name) -> Stream:
        """Return a name's stream for `path`, which gives its value at whatever step is current."""
        if name.index is None:
            return map(float, map(self.given.__getitem__, repeat(name.name)))
        return map(self._value, repeat(name.name), repeat(steps_back(name) or 0))

    def _value(self, name: str, back: int) -> float:
        """Return a quantity `back` steps before the current one, working it out if need be.

        It is 0 before step 0, and NaN if its line has no value or needs itself.
        """
        column, t = self.columns[name], len(self.columns["g"]) - 1 - back
        if t == len(column):
            column.append(math.nan)  # which stays if the line has no value, or needs itself
            line = self.lines.get((name, t)) or self.lines[name, None]
            try:
                stream = self._line_streams.get(line) or self._new_stream(line)
                column[t] = next(stream) if stream else DecimalView(self).as_float(name, t)
            except (*NO_VALUE, NotationError, RecursionError):
                return math.nan
        return column[t] if t >= 0 else 0.0

    def _new_stream(self, line: Node) -> Stream | None:
        """Build and keep a line's stream for `path`. Return None if no stream can follow it."""
        if not can_stream(line):
            return None
        self._line_streams[line] = Floats(self._read_on_demand, divide=self.divide).of(line)
        return self._line_streams[line]


class DecimalView(Run):
    """A run in decimals that carries on from what a stepper's columns hold.

    It serves for a line that no stream can follow, such as a sum over the past, and to say why a
    line has no value.
    """

    def __init__(self, stepper: Stepper) -> None:
        """Make a view that shares the stepper's columns, and so sees the steps that it adds."""
        self.columns = stepper.columns
        constants = {name: Decimal(value) for name, value in stepper.given.items()}
        gradients = stepper.columns["g"]
        rule = Recurrences("", stepper.lines, {})
        super().__init__(rule, constants.get, lambda t: Decimal(gradients[t]), Budget())

    def at(self, name: str, t: int) -> Decimal:
        """Return a quantity at step t: from its column, or else worked out from its line."""
        column = self.columns[name]
        return +Decimal(repr(column[t])) if t < len(column) else super().at(name, t)

    def as_float(self, name: str, t: int) -> float:
        """Evaluate a quantity's line at step t in decimals, and return the result as a float."""
        self.budget.left += WORK_PER_STEP
        self.known.clear()
        with Arithmetic():
            return float(self.formula_at(self.rule.line(name, t), t))
