"""How a sweep looks: each rule's best value, what happens at the others, and a plot."""

from itertools import groupby

from msgspec import Struct

from tutor.api.experiment import RuleRun, Runs
from tutor.cli.screen import say
from tutor.cli.tables import NOTHING, Cell, print_table
from tutor.cli.trajectories import equations, labels, say_problem
from tutor.notation.printer import unicode
from tutor.notation.tree import Name, Number
from tutor.runs.outcomes import Summary
from tutor.teaching.charts import scaled_plot
from tutor.teaching.figures import Curve, Plot


class Trial(Struct, frozen=True):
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
        self.trials: dict[str, list[Trial]] = {label: [] for label in self.labels.values()}
        self.settings: dict[str, str] = {}
        self.stops: list[str] = []  # a value that fails is a finding, and not a failure

    def add(self, each: RuleRun) -> None:
        assert each.summary
        label, values = self.labels[each.rule], dict(each.steps.trajectory.values)
        value = values.pop(self.knob, None)
        number = float(value.value) if isinstance(value, Number) else float("nan")
        self.trials[label].append(Trial(number, each.summary))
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


def _best(trials: list[Trial]) -> list[Cell]:
    best = min(trials, key=lambda each: (not each.is_finished, each.summary.final))
    is_chosen = best.is_finished and len(trials) > 1
    return [best.value if is_chosen else NOTHING, best.summary.final, best.summary.outcome]


def _ranges(trials: list[Trial]) -> str:
    ranges = []
    for outcome, alike in groupby(trials, key=lambda each: each.summary.outcome):
        first, *rest = (f"{each.value:.6g}" for each in alike)
        ranges.append(f"{outcome} {first}–{rest[-1]}" if rest else f"{outcome} {first}")
    return ", ".join(ranges)
