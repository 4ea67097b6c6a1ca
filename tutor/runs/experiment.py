"""`tutor run`: a rule taken step by step, on listed gradients or down a loss."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial

from msgspec import Struct

from tutor.course.recurrences import Recurrences
from tutor.notation.errors import (
    DividesByZero,
    NoSuchStep,
    OverBudget,
    PastLimit,
    Unbound,
    Undefined,
)
from tutor.notation.evaluate import Budget, Environment, arithmetic, compiled
from tutor.notation.tree import Node
from tutor.runs.run import LARGEST, Run

MAX_STEPS = 100_000
DIGITS = 22  # enough for every digit of a float, and twice as fast as 50
WORK_PER_STEP = 4_000
LOSS_GROWTH = 1e12  # a loss this many times its start has diverged
DIVERGED = "The values grow without bound."

Row = dict[str, float]


class Loss(Struct, frozen=True):
    formula: Node
    slopes: dict[str, Node]  # under each variable's name
    start: list[Decimal]

    def at(self, point: Iterable[Decimal], formula: Node | None = None) -> Decimal:
        environment = Environment(dict(zip(self.slopes, point, strict=True)))
        return compiled(formula or self.formula)(environment)


class Trajectory(Struct):
    """`rows` holds, for each step, a row for each coordinate. `losses` begins before step 1."""

    title: str
    values: dict[str, Decimal]
    columns: list[str]
    loss: Loss | None
    rows: list[list[Row]] = []
    losses: list[float] = []
    stopped: str = ""


def settable(rule: Recurrences) -> list[str]:
    return [*rule.constants, *(f"{name}_0" for name in rule.quantities if name in rule.state)]


def take_steps(
    rule: Recurrences,
    settings: Mapping[str, Decimal],
    source: list[Decimal] | Loss,
    steps: Iterable[int],
) -> Trajectory:
    """Stops early, keeping what came before, if the run diverges or has no value."""
    values = {
        name: settings.get(name, rule.defaults.get(name, Decimal(0))) for name in settable(rule)
    }
    loss = source if isinstance(source, Loss) else None
    budget = Budget()
    if isinstance(source, Loss):
        runs = _descending(rule, values, source, budget)
    else:
        runs = [Run.on(rule, values, source, budget)]
    own = [name for name in rule.quantities if name in rule.state or name == "rate"]
    columns = ["g", *(name for name in own if name not in ("step", "theta")), "step", "theta"]
    shown = {name: value for name, value in values.items() if not (loss and name == "theta_0")}
    trajectory = Trajectory(rule.title, shown, columns, loss)
    try:
        with arithmetic(DIGITS):
            if loss:
                trajectory.losses.append(float(loss.at(loss.start)))
            for t in steps:
                budget.left += WORK_PER_STEP
                _take_step(trajectory, runs, t)
    except (OverBudget, NoSuchStep, Unbound, Undefined) as error:
        trajectory.stopped = f"Stopped at step {len(trajectory.rows) + 1}. {error}"
        guards = [name for name in rule.constants if not values[name]]
        if isinstance(error, DividesByZero) and guards:
            trajectory.stopped += f" Try --set {guards[0]}=1e-8."
    except PastLimit:
        trajectory.stopped = f"Diverged at step {len(trajectory.rows) + 1}."
    return trajectory


def _take_step(trajectory: Trajectory, runs: list[Run], t: int) -> None:
    rows = [{name: float(run.at(name, t)) for name in trajectory.columns} for run in runs]
    if any(abs(value) > LARGEST for row in rows for value in row.values()):
        raise PastLimit(DIVERGED)
    if trajectory.loss:
        height = float(trajectory.loss.at(run.at("theta", t) for run in runs))
        if abs(height) > min(LOSS_GROWTH * (1 + abs(trajectory.losses[0])), LARGEST):
            raise PastLimit(DIVERGED)
        trajectory.losses.append(height)
    trajectory.rows.append(rows)


def _descending(
    rule: Recurrences, values: Mapping[str, Decimal], loss: Loss, budget: Budget
) -> list[Run]:
    """A run for each variable, whose gradient depends on where they all were a step ago."""

    def slope(variable: str, t: int) -> Decimal:
        return loss.at((run.at("theta", t - 1) for run in runs), loss.slopes[variable])

    runs = [
        Run(rule, {**values, "theta_0": start}.get, partial(slope, variable), budget)
        for variable, start in zip(loss.slopes, loss.start, strict=True)
    ]
    return runs
