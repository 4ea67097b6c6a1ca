"""Every step of every run, as JSON or CSV, written a stretch at a time."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import repeat

from msgspec.structs import asdict

from tutor.api.experiment import Experiment, RuleRun, field_for
from tutor.classroom.tables import as_text
from tutor.cli.screen import as_json
from tutor.runs.experiment import shown_quantities

STRETCH = 2_000


def json_pieces(experiment: Experiment, runs: Iterable[RuleRun]) -> Iterator[str]:
    yield f'{{"swept":{as_json(experiment.swept)},"runs":['
    for place, each in enumerate(runs):
        without_steps = as_json(asdict(each) | {"steps": []})
        if place:
            yield ","
        yield without_steps.removesuffix("]}")
        for first in range(1, len(each.steps) + 1, STRETCH):
            if first > 1:
                yield ","
            yield as_json(each.steps.records(first, first + STRETCH))[1:-1]
        yield "]}"
    yield "]}\n"


def csv_pieces(experiment: Experiment, runs: Iterable[RuleRun]) -> Iterator[str]:
    rules = (each.rule for each in experiment.runs.entrants)
    own = dict.fromkeys(name for rule in rules for name in shown_quantities(rule)[:-2])
    quantities = [*own, "step", "theta"]
    swept = [experiment.swept] if experiment.swept else []
    last = ["variable", "loss"] if experiment.runs.problem.loss else []
    yield _csv([["rule", "t", *map(field_for, quantities), *last, *swept]])
    for each in runs:
        for first in range(1, len(each.steps) + 1, STRETCH):
            yield _csv(_rows(each, quantities, swept, slice(first, first + STRETCH)))


def _rows(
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


def _csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
