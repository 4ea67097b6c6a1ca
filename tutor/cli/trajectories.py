"""How runs look: as tables and plots, as JSON and as CSV."""

import csv
import io
import math
from decimal import Decimal
from pathlib import Path

from tutor.cli.screen import complain, console, say, text
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import arithmetic
from tutor.notation.numbers import written
from tutor.notation.printer import unicode
from tutor.notation.tree import Name
from tutor.runs.experiment import Loss, Trajectory
from tutor.teaching.figures import Curve, Plot

FIRST_ROWS, LAST_ROWS = 8, 4
LOG_SPAN = 1_000  # values that span more than this are drawn on a log scale


def show(runs: list[Trajectory], loss: Loss | None) -> None:
    from tutor.cli.plots import draw_plot  # uniplot and NumPy

    if loss:
        point = zip(loss.slopes, loss.start, strict=True)
        start = ", ".join(f"{unicode(Name(name))} = {written(value, 12)}" for name, value in point)
        say(f"Loss {unicode(loss.formula)}, from {start}\n")
    for run in runs:
        values = ", ".join(f"{unicode(Name(k))} = {written(v, 12)}" for k, v in run.values.items())
        say((run.title, "bold"), f"  {values}")
        for coordinate, variable in enumerate(loss.slopes if loss else ["theta"]):
            if run.rows:
                _table(run, coordinate, variable)
        if loss and run.rows:
            say(f"The loss goes from {run.losses[0]:.4g} to {run.losses[-1]:.4g}.")
        if run.stopped:
            say((run.stopped, "red"))
        say()
    for plot in plots(runs, loss):
        draw_plot(plot, height=11)


def _table(run: Trajectory, coordinate: int, variable: str) -> None:
    steps = list(range(1, len(run.rows) + 1))
    if len(steps) > 2 * FIRST_ROWS + LAST_ROWS:
        steps = [*steps[:FIRST_ROWS], 0, *steps[-LAST_ROWS:]]
    names = [variable if name == "theta" else name for name in run.columns]
    for digits in (6, 4, 3, 2):
        rows = [["t", *(unicode(Name(name)) for name in names)]] + [
            [str(t), *(f"{v:.{digits}g}" for v in run.rows[t - 1][coordinate].values())]
            if t
            else ["⋮"]
            for t in steps
        ]
        widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(rows[0]))]
        gap = 2 if digits > 3 else 1
        if sum(widths) + gap * len(widths) <= console().width:
            break
    for row in rows:
        line = "".join(cell.rjust(size + gap) for cell, size in zip(row, widths, strict=False))
        console().print(text((line, "dim" if row is rows[0] else "")), soft_wrap=True)


def plots(runs: list[Trajectory], loss: Loss | None) -> list[Plot]:
    runs = [run for run in runs if run.rows]
    if not runs:
        return []

    def column(run: Trajectory, name: str, coordinate: int = 0) -> list[float]:
        start = [float(loss.start[coordinate])] if loss else []
        return start + [rows[coordinate][name] for rows in run.rows]

    def against_t(label: str, series: list[list[float]]) -> Plot:
        first = 0 if loss else 1
        curves = [
            Curve(run.title, range(first, first + len(ys)), ys)
            for run, ys in zip(runs, series, strict=True)
        ]
        low, high = min(map(min, series)), max(map(max, series))
        return Plot("step t", label, curves, log=low > 0 and high > LOG_SPAN * low)

    if not loss:
        names = {"rate": "effective rate", "step": "step"}
        shared = [name for name in names if all(name in run.columns for run in runs)]
        return [against_t(names[name], [column(run, name) for run in runs]) for name in shared]
    drawn = [against_t("loss", [run.losses for run in runs])]
    variables = [unicode(Name(name)) for name in loss.slopes]
    if len(variables) == 1:
        drawn.append(against_t(variables[0], [column(run, "theta") for run in runs]))
    elif len(variables) == 2:
        paths = [Curve(r.title, column(r, "theta"), column(r, "theta", 1)) for r in runs]
        drawn.append(Plot(variables[0], variables[1], paths))
    return drawn


def save(path: Path, runs: list[Trajectory], loss: Loss | None) -> None:
    from tutor.cli import images  # matplotlib

    def height(x: float, y: float) -> float:
        try:
            with arithmetic(12):
                return float(loss.at([Decimal(x), Decimal(y)])) if loss else math.nan
        except NotationError:
            return math.nan

    if drawn := plots(runs, loss):
        images.save(path, drawn, height if loss and len(loss.slopes) == 2 else None)
    complain(f"Saved {path}." if drawn else "No step was taken, so nothing was saved.")


def as_csv(runs: list[tuple[str, Trajectory]], loss: Loss | None) -> str:
    own = dict.fromkeys(name for _, run in runs for name in run.columns[:-2])
    columns = ["rule", "t", *own, "step", "theta", *(["variable", "loss"] if loss else [])]
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for name, run in runs:
        for t, rows in enumerate(run.rows, 1):
            for variable, row in zip(loss.slopes if loss else [""], rows, strict=True):
                height = run.losses[t] if loss else None
                writer.writerow({"rule": name, "t": t, "variable": variable, "loss": height, **row})
    return out.getvalue()
