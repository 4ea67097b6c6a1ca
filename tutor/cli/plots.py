"""Figures in the terminal. Each curve has its own marker, so that colour is only a bonus."""

import math
import re

from rich.text import Text
from uniplot import plot_to_string

from tutor.cli.screen import console, say
from tutor.teaching.figures import Drawing, Plot

MARKERS = "●×o+#*@%&"
BRAILLE = "⠁-⣿"
# Coral and mint come first. All are dark enough for a light terminal.
COLOURS = (
    "#e8604c", "#1fb58a", "#4c8be8", "#c98a00", "#b05ce0", "#d6509b", "#2aa5b8", "#7f9c1f",
    "#8c7b6b",
)  # fmt: skip
WIDEST = 110
LABEL_ROOM = 12


class Axis:
    """uniplot rounds its own labels only until they differ, so that 0.05 can read 0.1."""

    def __init__(self, values: list[float], cells: int) -> None:
        low, high = min(values), max(values)
        if high - low <= 1e-6 * abs(high):
            low, high = low - (abs(low) or 1), high + (abs(high) or 1)
        margin = (high - low) / (cells - 1) / 2  # so that the extremes fall mid-cell
        self.low, self.high, self.cells = low - margin, high + margin, cells

    def ticks(self, most: int, whole: bool) -> dict[int, float]:
        """Round values, under the cells that they fall in."""
        least = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(least))
        gap = max(next(unit * n for n in (1, 2, 5, 10) if unit * n >= least), whole)
        values = (n * gap for n in range(math.ceil(self.low / gap), math.ceil(self.high / gap)))
        return {int((v - self.low) / (self.high - self.low) * self.cells): v for v in values}


def draw(drawing: Drawing) -> None:
    say((drawing.title, "bold"))
    for plot in drawing.plots:
        draw_plot(plot, height=13 if len(drawing.plots) == 1 else 9)


def draw_plot(plot: Plot, height: int) -> None:
    curves = plot.curves[: len(MARKERS)]
    ys = [list(map(math.log10, curve.ys)) if plot.log else curve.ys for curve in curves]
    across = Axis(
        [x for c in curves for x in c.xs], max(min(console().width, WIDEST) - LABEL_ROOM, 12)
    )
    up = Axis([y for own in ys for y in own] + ([0] if plot.from_zero else []), height)
    picture = plot_to_string(
        xs=[curve.xs for curve in curves],
        ys=ys,
        lines=True,
        color=False,
        character_set="ascii" if len(curves) > 1 else "braille",
        force_ascii_characters=list(MARKERS),
        width=across.cells,
        height=up.cells,
        x_min=across.low,
        x_max=across.high,
        y_min=up.low,
        y_max=up.high,
        x_labels=False,
        y_labels=False,
        x_gridlines=[],
        y_gridlines=[],
    )
    say((f"{plot.y_label} (log scale)" if plot.log else plot.y_label, "dim"))
    _print_rows(picture, up, plot.log, is_alone=len(curves) == 1)
    console().print(_x_labels(across, all(x % 1 == 0 for x in curves[0].xs)), soft_wrap=True)
    say((plot.x_label, "dim"), lead=" " * max((across.cells - len(plot.x_label)) // 2, 0))
    if len(curves) > 1:
        keys = zip(MARKERS, curves, COLOURS, strict=False)
        say(*((f"{marker * 2} {curve.label}   ", colour) for marker, curve, colour in keys))


def _print_rows(picture: str, up: Axis, log: bool, is_alone: bool) -> None:
    markers = [BRAILLE] if is_alone else [re.escape(marker) for marker in MARKERS]
    colours = COLOURS[1:] if is_alone else COLOURS
    labels = up.ticks(up.cells // 2 + 1, whole=log)
    for number, line in enumerate(picture.splitlines()):
        row = Text(line.rstrip())
        for marker, colour in zip(markers, colours, strict=False):
            row.highlight_regex(f"[{marker}]+", colour)
        if (label := labels.get(up.cells - number)) is not None:
            row.append(f" 1e{label:.0f}" if log else f" {label:.8g}")
        console().print(row, soft_wrap=True)


def _x_labels(axis: Axis, whole: bool) -> Text:
    line = ""
    for cell, value in axis.ticks(max(axis.cells // 8, 3), whole).items():
        label = f"{value:.8g}"
        if (start := cell + 1 - len(label) // 2) > len(line) or not line:
            line = line.ljust(start) + label
    return Text(line)
