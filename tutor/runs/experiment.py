"""A rule taken step by step, on listed gradients or down a loss."""

import math
import operator
import random
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, repeat

from msgspec import Struct

from tutor.course.recurrences import Recurrences
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Arithmetic, evaluate
from tutor.notation.tree import Node
from tutor.runs.columns import Columns
from tutor.runs.floats import NO_VALUE, Floats, Stream
from tutor.runs.losses import Loss
from tutor.runs.run import LARGEST
from tutor.runs.settings import Settings, fixed, scheduled, with_defaults
from tutor.runs.stops import has_faded, why_stopped

MAX_STEPS = 100_000
STEPS_BETWEEN_CHECKS = 500
LOSS_GROWTH = 1e12  # a loss this many times its start has diverged
NEARLY_ZERO = 1e-300

Column = Sequence[float]


class Noise(Struct, frozen=True):
    """Normal noise on each example's gradient, averaged over a batch."""

    deviation: float = 0
    batch: int = 1
    seed: int = 0

    def added_to(self, gradients: Stream, coordinate: int) -> Stream:
        if not self.deviation:
            return gradients
        gauss = random.Random(f"{self.seed} {coordinate}").gauss
        return map(gauss, gradients, repeat(self.deviation / math.sqrt(self.batch)))


class Problem(Struct, frozen=True):
    """What the rules are run on. The last of the listed gradients repeats."""

    source: list[Decimal] | Loss
    steps: int
    noise: Noise = Noise()

    @property
    def loss(self) -> Loss | None:
        return self.source if isinstance(self.source, Loss) else None


class Trajectory(Struct, frozen=True):
    """`columns` has, for each quantity, a column for each coordinate. Place t holds step t."""

    title: str
    values: dict[str, Node]
    columns: dict[str, list[Column]]
    loss: Loss | None
    losses: Column
    stopped: str = ""
    has_diverged: bool = False

    @property
    def steps(self) -> int:
        return len(self.columns["theta"][0]) - 1

    def point(self, t: int) -> list[float]:
        return [column[t] for column in self.columns["theta"]]


def shown_quantities(rule: Recurrences) -> list[str]:
    own = [name for name in rule.quantities if name in rule.state or name == "rate"]
    return ["g", *(name for name in own if name not in ("step", "theta")), "step", "theta"]


def take_steps(rule: Recurrences, settings: Settings, problem: Problem) -> Trajectory:
    """Stops early, keeping what came before, if the run diverges or has no value."""
    values = with_defaults(rule, settings)
    descent = _Descent(scheduled(rule, values), fixed(values), problem)
    descent.go(operator.truediv)
    if isinstance(descent.error, ZeroDivisionError) and has_faded(descent.coordinates):
        # That divisor was only too small for a float, and in truth is not 0.
        descent = _Descent(scheduled(rule, values), fixed(values), problem)
        descent.go(lambda top, bottom: top / (bottom or NEARLY_ZERO))
    if problem.loss:
        values.pop("theta_0", None)
    return descent.trajectory(values)


class _Descent:
    def __init__(self, rule: Recurrences, constants: dict[str, Decimal], problem: Problem) -> None:
        self.rule = rule
        self.problem = problem
        self.loss = loss = problem.loss
        starts = [{"theta_0": start} for start in loss.start] if loss else [{}]
        self.coordinates = [Columns(rule, constants | start) for start in starts]
        self.losses = array("d")
        if loss:
            self.losses.append(float(evaluate(loss.formula, loss.bound(loss.start))))
        self.error: Exception | None = None
        self.diverged_at: int | None = None

    def go(self, divide: Callable[[float, float], float]) -> None:
        try:
            with Arithmetic():
                steps = zip(*self._fillers(divide), strict=False)
                for done in range(0, self.problem.steps, STEPS_BETWEEN_CHECKS):
                    count = min(STEPS_BETWEEN_CHECKS, self.problem.steps - done)
                    deque(islice(steps, count), maxlen=0)
                    if self._has_diverged(since=done + 1):
                        return
        except (*NO_VALUE, NotationError) as error:
            if not self._has_diverged(since=1):
                self.error = error

    def trajectory(self, values: dict[str, Node]) -> Trajectory:
        filled = [column for each in self.coordinates for column in each.columns.values()]
        end = self.diverged_at or min(map(len, [*filled, self.losses] if self.loss else filled))
        stopped = f"Diverged at step {end}." if self.diverged_at else ""
        if self.error:
            cause = why_stopped(self.coordinates, self.loss, end, self.error)
            stopped = f"Stopped at step {end}. {cause}"
        for column in (*filled, self.losses):
            del column[end:]
        columns: dict[str, list[Column]] = {
            name: [each.columns[name] for each in self.coordinates]
            for name in shown_quantities(self.rule)
        }
        has_diverged = self.diverged_at is not None
        return Trajectory(
            self.rule.title, values, columns, self.loss, self.losses, stopped, has_diverged
        )

    def _fillers(self, divide: Callable[[float, float], float]) -> list[Iterator[None]]:
        """Taking one value from each of these, in order, takes one step."""
        fillers: list[Iterator[None]] = []
        for place, gradients in enumerate(self._gradients()):
            column = self.coordinates[place].columns["g"]
            fillers.append(map(column.append, self.problem.noise.added_to(gradients, place)))
        for coordinate in self.coordinates:
            fillers += coordinate.fillers(divide)
        if self.loss:
            fillers.append(map(self.losses.append, self._on_the_path(self.loss.formula, back=0)))
        return fillers

    def _gradients(self) -> list[Stream]:
        source = self.problem.source
        if isinstance(source, Loss):
            return [self._on_the_path(slope, back=1) for slope in source.slopes.values()]
        return [chain(map(float, source), repeat(float(source[-1])))]

    def _on_the_path(self, formula: Node, back: int) -> Stream:
        assert self.loss
        coordinates = dict(zip(self.loss.slopes, self.coordinates, strict=True))
        return Floats(lambda name: coordinates[name.name].stream("theta", back)).of(formula)

    def _has_diverged(self, since: int) -> bool:
        limits: list[tuple[Column, float]] = [
            (each.columns["theta"], LARGEST) for each in self.coordinates
        ]
        if self.loss:
            limits.append((self.losses, min(LOSS_GROWTH * (1 + abs(self.losses[0])), LARGEST)))
        beyond = [_first_beyond(column, limit, since) for column, limit in limits]
        self.diverged_at = min(filter(None, beyond), default=None)
        return self.diverged_at is not None


def _first_beyond(column: Column, limit: float, since: int) -> int | None:
    """NaN is beyond every limit."""
    if math.hypot(*column[since:]) <= limit:  # one quick test for all of them
        return None
    return next((t for t in range(since, len(column)) if not abs(column[t]) <= limit), None)
