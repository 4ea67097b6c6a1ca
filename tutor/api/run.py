"""`tutor.run`, and what it returns. A run is taken when it is read, and only one is kept."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tutor.api.options import PackOption, ReadOnly, pack_from
from tutor.course.schema import RunOptions
from tutor.errors import TutorError, system_errors
from tutor.lab.experiment import Trajectory
from tutor.lab.outcomes import Summary, summary
from tutor.lab.planning import RunPlan
from tutor.maths.numbers import written
from tutor.maths.printer import plain
from tutor.maths.tree import Number
from tutor.teaching.markdown import escaped, table_block

# A state that has one of these names is listed as rule_t, and so on.
RESERVED_FIELDS = ("rule", "variable", "loss")

NumbersOption = str | float | Iterable[float]


class StepValues(ReadOnly[Any]):
    """One step's quantities, by key or as attributes. With several variables, each is a list."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__.update(values, _values=values)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A result cannot be changed.")


class StepSequence(Sequence[StepValues]):
    """A run's steps as a sequence of StepValues, in which index 0 is step 1."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.trajectory = trajectory

    def __len__(self) -> int:
        return self.trajectory.steps

    def __getitem__(self, place: Any) -> Any:
        steps = range(1, len(self) + 1)[place]
        return [self._at(t) for t in steps] if isinstance(steps, range) else self._at(steps)

    def _at(self, t: int) -> StepValues:
        """Return the quantities of step t."""
        return StepValues(*self.records(t, t + 1))

    def records(self, first: int, end: int) -> list[dict[str, Any]]:
        """Return a dictionary for each step from `first` to `end` − 1: {"t": 1, "g": 0.5, ...}.

        Steps past the last are left out. With several variables each quantity is a list, and a run
        down a loss also has "loss". The training of a model has only "t" and "loss".
        """
        fields: dict[str, Any] = {"t": range(first, min(end, len(self) + 1))}
        for name, columns in self.trajectory.columns.items():
            own = [column[first:end] for column in columns]
            fields[field_for(name)] = map(list, zip(*own, strict=True)) if own[1:] else own[0]
        if self.trajectory.losses:
            fields["loss"] = self.trajectory.losses[first:end]
        return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]


class RuleRun(Struct, frozen=True):
    """One rule's run. `values` holds its settings as text, and `stopped` why it ended early."""

    rule: str
    values: Mapping[str, str]
    stopped: str | None
    summary: Summary | None  # of a run that has a loss
    report: Mapping[str, float]  # on a trained model, such as its accuracy
    steps: StepSequence


class Runs(Sequence[RuleRun]):
    """A sequence of RuleRun, each of which is computed when it is read."""

    def __init__(self, plan: RunPlan) -> None:
        self.plan = plan

    def __len__(self) -> int:
        return len(self.plan)

    def __getitem__(self, place: Any) -> Any:
        places = range(len(self))[place]
        return list(map(self._at, places)) if isinstance(places, range) else self._at(places)

    def __repr__(self) -> str:
        return f"<runs of {', '.join(self.plan.titles())}>"

    def _at(self, place: int) -> RuleRun:
        """Return the run at a place in the list."""
        run = self.plan[place]
        values = {
            name: written(value.value, 50) if isinstance(value, Number) else plain(value)
            for name, value in run.values.items()
        }
        return RuleRun(
            rule=self.plan.planned[place].name,
            values=ReadOnly(values),
            stopped=run.stopped or None,
            summary=summary(run) if run.losses else None,
            report=ReadOnly(run.report),
            steps=StepSequence(run),
        )


class Experiment(Struct, frozen=True):
    """The result of `run`. `swept` names the hyperparameter that was varied, if one was.

    In a map over two, `also_swept` names the second.
    """

    swept: str | None
    also_swept: str | None
    runs: Runs

    def _repr_markdown_(self) -> str:
        """Return a table of the runs as Markdown, for a notebook to show."""
        last = "loss" if self.runs.plan.setup.training else "theta"
        rows = [["Rule", "Steps", "Last loss" if last == "loss" else "Last $\\theta$", ""]]
        for each, planned in zip(self.runs, self.runs.plan.planned, strict=True):
            swept = (f"{name} = {each.values[name]}" for name in planned.swept)
            outcome = each.stopped or (each.summary.outcome if each.summary else "")
            end = each.steps[-1][last] if each.steps else ""
            cells = (", ".join([each.rule, *swept]), len(each.steps), end, outcome)
            rows.append([escaped(str(cell)) for cell in cells])
        return table_block(rows)


@system_errors()
def run(
    *rules: str | Sequence[str],
    gradients: NumbersOption | None = None,
    loss: str | None = None,
    start: NumbersOption | None = None,
    model: str | None = None,
    steps: int | None = None,
    set: Mapping[str, str | float] | None = None,
    sweep: str | Sequence[str] | Mapping[str, NumbersOption] | None = None,
    noise: float = 0,
    batch: int | None = None,
    seed: int = 0,
    pack: PackOption = None,
) -> Experiment:
    """Run each rule on the gradients, down the loss from its start, or on a model; return the runs.

    With none of those, the gradient is 1. `steps` defaults to the number of gradients given, or 500
    on a model, or else 50. With a `sweep`, such as "eta=1e-3..1", each rule is run once for each
    value, and with a list of two sweeps once for each pair of values.
    """
    names = [n for each in rules for n in (each if isinstance(each, list | tuple) else [each])]
    if not all(isinstance(each, str) for each in (*names, loss or "", model or "")):
        raise TutorError('Give each rule, loss and model as text, as in run("adam", loss="x^2").')
    if isinstance(sweep, Mapping):
        sweep = [f"{name}={_as_text(values)}" for name, values in sweep.items()]
    options = RunOptions(
        rules=tuple(map(str, names)),
        gradients=None if gradients is None else _as_text(gradients),
        loss=loss,
        start=None if start is None else _as_text(start),
        model=model,
        steps=steps,
        set={name: str(value) for name, value in (set or {}).items()},
        sweep=(sweep,) if isinstance(sweep, str) else tuple(sweep or ()),
        noise=str(noise or 0),
        batch=batch,
        seed=seed,
    )
    return experiment_for(options, pack)


def experiment_for(options: RunOptions, pack: PackOption = None) -> Experiment:
    """Return the runs that the options ask for, none of which has been taken yet."""
    plan = RunPlan(options, pack_from(pack).library)
    swept, also_swept, *_ = *plan.swept, None, None
    return Experiment(swept, also_swept, Runs(plan))


def field_for(quantity: str) -> str:
    """Return a quantity's name in JSON and CSV: its own, plus "_t" for rule, variable or loss."""
    return f"{quantity}_t" if quantity in RESERVED_FIELDS else quantity


def _as_text(listed: NumbersOption) -> str:
    """Return a number, or a list of numbers, as it would be typed: "1 2" for [1, 2]."""
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        return str(listed)
    return " ".join(map(str, listed))
