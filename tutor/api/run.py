"""What `run` returns. A run is taken when it is looked at, so that only one is held at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from tutor.api.options import PackOption, pack_from
from tutor.course.rules import parse_numbers
from tutor.errors import TutorError, system_errors
from tutor.lab.experiment import MAX_STEPS, Noise, Problem, Summary, Trajectory, summary, take_steps
from tutor.lab.losses import Loss
from tutor.lab.settings import Entrant, Knobs, choose_entrants, read_loss
from tutor.maths.numbers import written
from tutor.maths.printer import plain
from tutor.maths.tree import Number
from tutor.teaching.markdown import escaped, table_block

TAKEN = ("rule", "variable", "loss")  # a state of such a name is listed as rule_t, and so on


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
        return self.trajectory.steps

    def __getitem__(self, place: Any) -> Any:
        steps = range(1, len(self) + 1)[place]
        return [self._at(t) for t in steps] if isinstance(steps, range) else self._at(steps)

    def _at(self, t: int) -> Step:
        return Step(*self.records(t, t + 1))

    def records(self, first: int, end: int) -> list[dict[str, Any]]:
        """The steps from `first` until `end`, as plain dictionaries."""
        fields: dict[str, Any] = {"t": range(first, min(end, len(self) + 1))}
        for name, columns in self.trajectory.columns.items():
            own = [column[first:end] for column in columns]
            fields[field_for(name)] = map(list, zip(*own, strict=True)) if own[1:] else own[0]
        if self.trajectory.loss:
            fields["loss"] = self.trajectory.losses[first:end]
        return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]


def field_for(quantity: str) -> str:
    return f"{quantity}_t" if quantity in TAKEN else quantity


class RuleRun(Struct, frozen=True):
    rule: str
    values: Mapping[str, str]
    stopped: str | None
    summary: Summary | None  # of a run down a loss
    steps: Steps


class Runs(Sequence[RuleRun]):
    def __init__(self, entrants: list[Entrant], problem: Problem) -> None:
        self.entrants = entrants
        self.problem = problem
        self._at = lru_cache(maxsize=1)(self._take)

    def __len__(self) -> int:
        return len(self.entrants)

    def __getitem__(self, place: Any) -> Any:
        places = range(len(self))[place]
        return list(map(self._at, places)) if isinstance(places, range) else self._at(places)

    def __repr__(self) -> str:
        return f"<runs of {', '.join(dict.fromkeys(each.name for each in self.entrants))}>"

    def _take(self, place: int) -> RuleRun:
        entrant = self.entrants[place]
        run = take_steps(entrant.rule, entrant.settings, self.problem)
        values = {
            name: written(value.value, 50) if isinstance(value, Number) else plain(value)
            for name, value in run.values.items()
        }
        found = summary(run) if run.loss else None
        stopped = run.stopped or None
        return RuleRun(entrant.name, MappingProxyType(values), stopped, found, Steps(run))


class Experiment(Struct, frozen=True):
    swept: str | None
    runs: Runs

    def _repr_markdown_(self) -> str:
        rows = [["Rule", "Steps", "Last $\\theta$", ""]]
        for each in self.runs:
            theta = each.steps[-1]["theta"] if each.steps else ""
            value = each.values.get(self.swept or "")
            name = f"{each.rule}, {self.swept} = {value}" if value else each.rule
            outcome = each.stopped or (each.summary.outcome if each.summary else "")
            cells = (name, len(each.steps), theta, outcome)
            rows.append([escaped(str(cell)) for cell in cells])
        return table_block(rows)


DEFAULT_STEPS = 50

Numbers = str | float | Iterable[float]


@system_errors()
def run(
    *rules: str,
    gradients: Numbers | None = None,
    loss: str | None = None,
    start: Numbers | None = None,
    steps: int | None = None,
    set: Mapping[str, str | float] | None = None,
    sweep: str | None = None,
    noise: float = 0,
    batch: int = 1,
    seed: int = 0,
    pack: PackOption = None,
) -> Experiment:
    """Runs each rule on the gradients, or down the loss from its start.

    With a `sweep`, such as "eta=1e-3..1", each rule is run once for each value.
    """
    if None not in (gradients, loss) or (start is not None and loss is None):
        raise TutorError("Give either --gradients, or --loss with its --start.")
    if sweep is not None and loss is None:
        raise TutorError("A sweep compares losses, so it needs --loss.")
    knobs = Knobs(set or {}, sweep)
    entrants = choose_entrants([each.strip() for each in rules], knobs, pack_from(pack).library)
    source: list[Decimal] | Loss
    if loss is None:
        source = parse_numbers(_as_text(1 if gradients is None else gradients))
    else:
        source = read_loss(loss, None if start is None else _as_text(start), knobs.start())
    if steps is None:
        steps = len(source) if gradients is not None and isinstance(source, list) else DEFAULT_STEPS
    if not 0 < steps <= MAX_STEPS:
        raise TutorError(f"The steps must be from 1 to the limit of {MAX_STEPS:,}.")
    problem = Problem(source, steps, _noise(noise, batch, seed))
    return Experiment(knobs.varied.name if knobs.varied else None, Runs(entrants, problem))


def _noise(deviation: float, batch: int, seed: int) -> Noise:
    if not 0 <= deviation < 1e100:
        raise TutorError("--noise is a standard deviation: give a number from 0 to 1e100.")
    if not 1 <= batch <= 10**9:
        raise TutorError("--batch is a number of examples, from 1 to a billion.")
    if batch > 1 and not deviation:
        raise TutorError("A batch averages the noise away, so it needs --noise too.")
    return Noise(deviation, batch, seed)


def _as_text(listed: Numbers) -> str:
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        return str(listed)
    return " ".join(map(str, listed))
