"""How runs look: the result first, and then the plots."""

from collections.abc import Iterable

from tutor.api.experiment import RuleRun, Runs
from tutor.cli.screen import say
from tutor.cli.tables import NOTHING, Cell, print_table
from tutor.notation.numbers import count
from tutor.notation.printer import unicode
from tutor.notation.shown import shown_number
from tutor.notation.tree import Chain, Name, Node, Number
from tutor.runs.experiment import Problem, Trajectory
from tutor.runs.outcomes import Summary
from tutor.teaching.charts import Sketch, run_plots, sketch
from tutor.teaching.figures import Plot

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
