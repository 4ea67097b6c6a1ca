from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from tutor.api.options import PackOption, pack_from
from tutor.course.recurrences import numbers
from tutor.errors import TutorError, system_errors
from tutor.notation.evaluate import ONE
from tutor.notation.numbers import written
from tutor.runs.experiment import MAX_STEPS, Loss, Trajectory, take_steps
from tutor.study import experiments
from tutor.teaching.markdown import escaped

DEFAULT_STEPS = 50

Numbers = str | float | Iterable[float]


class Step(Mapping[str, Any]):
    """One step's quantities, by key or as attributes. With several variables, each is a list."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__.update(values)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A result cannot be changed.")

    def __repr__(self) -> str:
        return repr(self.__dict__)


class Steps(Sequence[Step]):
    """A trajectory, a step at a time."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.trajectory = trajectory

    def __len__(self) -> int:
        return len(self.trajectory.rows)

    def __getitem__(self, place: Any) -> Any:
        steps = range(1, len(self) + 1)[place]
        return [self._at(t) for t in steps] if isinstance(steps, range) else self._at(steps)

    def _at(self, t: int) -> Step:
        rows, losses = self.trajectory.rows[t - 1], self.trajectory.losses
        values: dict[str, Any] = {"t": t}
        for name in rows[0]:
            values[name] = rows[0][name] if len(rows) == 1 else [row[name] for row in rows]
        if losses:
            values["loss"] = losses[t]
        return Step(values)


class RuleRun(Struct, frozen=True):
    rule: str
    values: Mapping[str, str]
    steps: Steps
    stopped: str | None


class Experiment(Struct, frozen=True):
    runs: tuple[RuleRun, ...]

    def _repr_markdown_(self) -> str:
        rows = ["| Rule | Steps | Last $\\theta$ | |", "|---|---|---|---|"]
        for each in self.runs:
            theta = each.steps[-1]["theta"] if each.steps else ""
            cells = (each.rule, len(each.steps), theta, each.stopped or "")
            rows.append(f"| {' | '.join(escaped(str(cell)) for cell in cells)} |")
        return "\n".join(rows)


@system_errors()
def run(
    *rules: str,
    gradients: Numbers | None = None,
    loss: str | None = None,
    start: Numbers | None = None,
    steps: int | None = None,
    set: Mapping[str, str | float] | None = None,
    pack: PackOption = None,
    progress: Callable[[range], Iterable[int]] = iter,
) -> Experiment:
    """Runs each rule on the gradients, or down the loss from its start."""
    if None not in (gradients, loss) or (start is not None and loss is None):
        raise TutorError("Give either --gradients, or --loss with its --start.")
    library, typed = pack_from(pack).library, experiments.settings(set or {})
    chosen = [experiments.rule(text.strip(), library, typed) for text in rules]
    values = experiments.resolved(typed, chosen, library)
    source: list[Decimal] | Loss
    if loss is None:
        source = numbers(_as_text(1 if gradients is None else gradients))
    else:
        point = None if start is None else _as_text(start)
        source = experiments.loss(loss, point, values.get("theta_0", ONE), library)
    if steps is None:
        steps = len(source) if gradients is not None and isinstance(source, list) else DEFAULT_STEPS
    if not 0 < steps <= MAX_STEPS:
        raise TutorError(f"The steps must be from 1 to the limit of {MAX_STEPS:,}.")
    trajectories = (
        take_steps(rule, values, source, progress(range(1, steps + 1))) for rule in chosen
    )
    return Experiment(tuple(map(_result, rules, trajectories)))


def _as_text(listed: Numbers) -> str:
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        return str(listed)
    return " ".join(map(str, listed))


def _result(name: str, trajectory: Trajectory) -> RuleRun:
    values = {key: written(value, 50) for key, value in trajectory.values.items()}
    stopped = trajectory.stopped or None
    return RuleRun(name.strip(), MappingProxyType(values), Steps(trajectory), stopped)
