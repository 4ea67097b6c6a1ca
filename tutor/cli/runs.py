"""How runs look: the result first, and then the plots.

How a sweep looks: each rule's best value, what happens at the others, and a plot.

Every step of every run, as JSON or CSV, written a stretch at a time.
"""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, repeat

from msgspec import Struct
from msgspec.structs import asdict

from tutor.api.run import Experiment, RuleRun, Runs, field_for
from tutor.cli.screen import NOTHING, Cell, StreamedJson, print_json, print_table, say, verbatim
from tutor.lab.charts import Sketch, run_plots, scaled_plot, sketch
from tutor.lab.experiment import Problem, Summary, Trajectory, shown_quantities
from tutor.lab.plots import Curve, Plot
from tutor.maths.display import shown_number
from tutor.maths.numbers import count
from tutor.maths.printer import unicode
from tutor.maths.tree import Chain, Name, Node, Number
from tutor.teacher.tables import as_text

STEPS_PER_BATCH = 2_000  # of JSON or CSV that are in memory at once
FIRST_ROWS, LAST_ROWS = 8, 4
WITH_A_LOSS = ["final loss", "best loss", "at step", "what happened"]
WITHOUT = ["first step", "largest", "last", "θ"]


class Comparison:
    """As much of each run as its row and its curves need."""

    def __init__(self, runs: Runs) -> None:
        self.runs = runs
        self.labels = labels(runs)
        self.rows: list[list[Cell]] = []
        self.sketches: list[Sketch] = []
        self.settings: list[str] = []
        self.stops: list[str] = []

    def add(self, each: RuleRun) -> None:
        run, label = each.steps.trajectory, self.labels[each.rule]
        self.rows.append([label, *(_descent(each.summary) if each.summary else _steps(run))])
        self.sketches.append(sketch(run, label, is_alone=len(self.runs) == 1))
        self.settings.append(equations(run.values))
        if run.stopped:
            self.stops.append(f"{label}: {run.stopped}")

    def plots(self) -> list[Plot]:
        return run_plots(self.sketches, self.runs.problem.loss)

    def show(self) -> None:
        say_problem(self.runs.problem)
        print_table(["", *(WITH_A_LOSS if self.runs.problem.loss else WITHOUT)], self.rows, 4)
        for stop in self.stops:
            say((stop, "red"))
        used = zip((row[0] for row in self.rows), self.settings, strict=True)
        say(("; ".join(f"{label}: {values}" for label, values in used if values), "dim"))


def labels(runs: Runs) -> dict[str, str]:
    """Each rule's title, with a number if another has the same."""
    titles = {each.name: each.rule.title for each in runs.entrants}
    shared = [name for name, title in titles.items() if list(titles.values()).count(title) > 1]
    return titles | {name: f"{titles[name]} {place}" for place, name in enumerate(shared, 1)}


def equations(values: dict[str, Node]) -> str:
    """A state that starts at 0, as all do by default, is left out."""
    shown = (
        Chain(
            (Name(name), shown_number(each.value, 12) if isinstance(each, Number) else each), ("=",)
        )
        for name, each in values.items()
        if not (name.endswith("_0") and isinstance(each, Number) and not each.value)
    )
    return ", ".join(map(unicode, shown))


def say_problem(problem: Problem) -> None:
    facts = [count(problem.steps, "step")]
    if loss := problem.loss:
        point = zip(loss.slopes, loss.start, strict=True)
        start = ", ".join(equations({name: Number(v)}) or f"{name} = 0" for name, v in point)
        facts.insert(0, f"Loss {unicode(loss.formula)}, from {start}")
    if (noise := problem.noise).deviation:
        facts.append(f"noise {noise.deviation:g}, batch {noise.batch}, seed {noise.seed}")
    say("; ".join(facts))


def show_steps(run: Trajectory, label: str, is_abridged: bool) -> None:
    say((label, "bold"), f"  {equations(run.values)}")
    steps: Iterable[int] = range(1, run.steps + 1)
    if is_abridged and run.steps > 2 * FIRST_ROWS + LAST_ROWS:
        steps = [*range(1, FIRST_ROWS + 1), 0, *range(run.steps - LAST_ROWS + 1, run.steps + 1)]
    for coordinate, variable in enumerate(run.loss.slopes if run.loss else ["theta"]):
        names = [variable if name == "theta" else name for name in run.columns]
        columns = [each[coordinate] for each in run.columns.values()]
        rows: list[list[Cell]] = [[t, *(c[t] for c in columns)] if t else ["⋮"] for t in steps]
        if rows:
            print_table(["t", *(unicode(Name(name)) for name in names)], rows)


def _descent(summary: Summary) -> list[Cell]:
    return [summary.final, summary.best, summary.best_step, summary.outcome]


def _steps(run: Trajectory) -> list[Cell]:
    (steps,), (thetas,) = run.columns["step"], run.columns["theta"]
    if not (taken := steps[1:]):
        return [NOTHING, NOTHING, NOTHING, thetas[0]]
    return [taken[0], max(taken, key=abs), taken[-1], thetas[-1]]


class SweepPoint(Struct, frozen=True):
    value: float
    summary: Summary

    @property
    def is_finished(self) -> bool:
        return self.summary.outcome not in ("diverged", "stopped")


class Sweep:
    def __init__(self, runs: Runs, knob: str) -> None:
        self.runs = runs
        self.knob = knob
        self.symbol = unicode(Name(knob))
        self.labels = labels(runs)
        self.trials: dict[str, list[SweepPoint]] = {label: [] for label in self.labels.values()}
        self.settings: dict[str, str] = {}
        self.stops: list[str] = []  # a value that fails is a finding, and not a failure

    def add(self, each: RuleRun) -> None:
        assert each.summary
        label, values = self.labels[each.rule], dict(each.steps.trajectory.values)
        value = values.pop(self.knob, None)
        number = float(value.value) if isinstance(value, Number) else float("nan")
        self.trials[label].append(SweepPoint(number, each.summary))
        self.settings[label] = equations(values)

    def plots(self) -> list[Plot]:
        """A rule that is not swept is a level line. A run that fails is left out."""
        values = [each.value for own in self.trials.values() if own[1:] for each in own]
        curves = []
        for label, own in self.trials.items():
            points = [(each.value, each.summary.final) for each in own if each.is_finished]
            if len(own) == 1:
                points = [(end(values), final) for _, final in points for end in (min, max)]
            curves.append(Curve(label, [x for x, _ in points], [y for _, y in points]))
        if not any(curve.xs for curve in curves):
            return []
        is_log = min(values) > 0 and max(values) >= 10 * min(values)
        return [scaled_plot(self.symbol, "final loss", curves, log_x=is_log)]

    def show(self) -> None:
        say_problem(self.runs.problem)
        rows = [[label, *_best(own)] for label, own in self.trials.items()]
        print_table(["", f"best {self.symbol}", "final loss", "what happened"], rows, 4)
        for label, own in self.trials.items():
            if own[1:]:
                say(_ranges(own), lead=(f"{label}: ", "bold"))
        used = (f"{label}: {values}" for label, values in self.settings.items() if values)
        if settings := "; ".join(used):
            say((settings, "dim"))


def _best(trials: list[SweepPoint]) -> list[Cell]:
    best = min(trials, key=lambda each: (not each.is_finished, each.summary.final))
    is_chosen = best.is_finished and len(trials) > 1
    return [best.value if is_chosen else NOTHING, best.summary.final, best.summary.outcome]


def _ranges(trials: list[SweepPoint]) -> str:
    ranges = []
    for outcome, alike in groupby(trials, key=lambda each: each.summary.outcome):
        first, *rest = (f"{each.value:.6g}" for each in alike)
        ranges.append(f"{outcome} {first}–{rest[-1]}" if rest else f"{outcome} {first}")
    return ", ".join(ranges)


def print_runs_as_json(experiment: Experiment, runs: Iterable[RuleRun]) -> None:
    """Print every step of `runs` as JSON, in little memory however long they are."""
    print_json(StreamedJson({"swept": experiment.swept}, "runs", map(_run_as_json, runs)))


def _run_as_json(run: RuleRun) -> StreamedJson:
    """Return the run's fields, with its steps as a list that is made while it is printed."""
    fields = asdict(run)
    del fields["steps"]
    batches = (run.steps.records(batch.start, batch.stop) for batch in _step_batches(run))
    return StreamedJson(fields, "steps", chain.from_iterable(batches))


def _step_batches(run: RuleRun) -> Iterator[slice]:
    """Yield slices that cover the run's step numbers: 1 to 2,000, 2,001 to 4,000, and so on."""
    for first in range(1, len(run.steps) + 1, STEPS_PER_BATCH):
        yield slice(first, first + STEPS_PER_BATCH)


def print_runs_as_csv(experiment: Experiment, runs: Iterable[RuleRun]) -> None:
    """Print every step of `runs` as CSV, with a column for each quantity that any rule has."""
    rules = (each.rule for each in experiment.runs.entrants)
    own = dict.fromkeys(name for rule in rules for name in shown_quantities(rule)[:-2])
    quantities = [*own, "step", "theta"]
    swept = [experiment.swept] if experiment.swept else []
    last = ["variable", "loss"] if experiment.runs.problem.loss else []
    _print_csv([["rule", "t", *map(field_for, quantities), *last, *swept]])
    for each in runs:
        for batch in _step_batches(each):
            _print_csv(_csv_rows(each, quantities, swept, batch))


def _csv_rows(
    each: RuleRun, quantities: list[str], swept: list[str], steps: slice
) -> Iterator[Iterable[object]]:
    """A row for each step and variable."""
    run = each.steps.trajectory
    name = as_text(each.rule)  # which may be a file called =x.yaml
    tables = []
    for coordinate, variable in enumerate(run.loss.slopes if run.loss else [""]):
        columns: list[Iterable[object]] = [repeat(name), range(run.steps + 1)[steps]]
        for quantity in quantities:
            own = run.columns.get(quantity)
            columns.append(own[coordinate][steps] if own else repeat(""))
        if run.loss:
            columns += [repeat(variable), run.losses[steps]]
        columns += [repeat(each.values.get(knob, "")) for knob in swept]
        tables.append(zip(*columns, strict=False))
    return (row for rows in zip(*tables, strict=True) for row in rows)


def _print_csv(rows: Iterable[Iterable[object]]) -> None:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    verbatim(out.getvalue())
