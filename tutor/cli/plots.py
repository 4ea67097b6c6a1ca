"""One plot as rows of text: its curves, any contours under them, and its axes.

Plots in the terminal: fine coloured lines, or without colour, markers and a panel each.
"""

import math
from collections.abc import Sequence
from itertools import zip_longest

import numpy
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from uniplot import plot_to_string

from tutor.cli.screen import StyledText, columns, has_colour, print_line, say, unstyled
from tutor.lab.plots import Plot, Surface
from tutor.teaching.question import Drawing

LABEL_ROOM = 10  # for the frame and the numbers on its right
FAINT = "242"  # a grey
BRAILLE = 0x2800

PlotLine = list[StyledText]


class Pen(Struct, frozen=True):
    """Without a marker it draws a fine line."""

    colour: str
    marker: str = ""


class Axis:
    """uniplot rounds its own labels only until they differ, so that 0.05 can read 0.1."""

    def __init__(self, values: list[float], cells: int, log: bool, margin: float = 0) -> None:
        self.log = log
        low, high = self.scaled([min(values), max(values)])
        if high - low <= max(1e-6 * abs(high), 1e-300):
            low, high = low - max(abs(low), 1e-9), high + max(abs(high), 1e-9)
        # Half a cell more, so that the extremes fall mid-cell.
        room = (high - low) * (margin + 1 / (cells - 1) / 2)
        self.low, self.high, self.cells = low - room, high + room, cells

    def scaled(self, values: Sequence[float]) -> Sequence[float]:
        return list(map(math.log10, values)) if self.log else values

    def labels(self, most: int, whole: bool = False) -> dict[int, str]:
        """Round values, under the cells that they fall in."""
        least = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(least))
        gap = max(next(unit * n for n in (1, 2, 5, 10) if unit * n >= least), whole or self.log)
        values = (n * gap for n in range(math.ceil(self.low / gap), math.ceil(self.high / gap)))
        return {self._cell(v): self._label(v) for v in values}

    def dots(self, per_cell: int) -> Sequence[float]:
        edges = numpy.linspace(self.low, self.high, self.cells * per_cell + 1)
        return list(map(float, (edges[1:] + edges[:-1]) / 2))

    def _label(self, value: float) -> str:
        if not self.log:
            return f"{value:.8g}"
        return f"{10**value:g}" if abs(value) <= 3 else f"1e{value:.0f}"

    def _cell(self, value: float) -> int:
        return int((value - self.low) / (self.high - self.low) * self.cells)


class Canvas:
    """The axes fit all of a plot's curves, whichever of them are then drawn."""

    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self.plot = plot
        xs = [x for curve in plot.curves for x in curve.xs]
        ys = [y for curve in plot.curves for y in curve.ys]
        if plot.from_zero:
            ys.append(0)
        margin = 0.1 if plot.surface else 0
        self.across = Axis(xs, max(width - LABEL_ROOM, 10), plot.log_x, margin)
        self.up = Axis(ys, height, plot.log, margin)
        self.contours = self._contours(plot.surface) if plot.surface else []

    def rows(self, pens: dict[int, Pen], title: str) -> list[PlotLine]:
        """`pens` holds those of the curves to draw, under their places in the plot."""
        cells = [[(" ", "")] * self.across.cells for _ in range(self.up.cells)]
        _paint(cells, self.contours, FAINT)
        for place, pen in pens.items():
            curve = self.plot.curves[place]
            if curve.xs:
                xs, ys = self.across.scaled(curve.xs), self.up.scaled(curve.ys)
                _paint(cells, self._layer(xs, ys, pen.marker, lines=len(xs) > 1), pen.colour)
        labels = self.up.labels(self.up.cells // 2 + 1)
        framed: list[PlotLine] = [
            ["│", *row, "│ ", labels.get(self.up.cells - number, "")[: LABEL_ROOM + 3]]
            for number, row in enumerate(cells, 1)
        ]
        edge = "─" * self.across.cells
        heading = (title[: self.across.cells + LABEL_ROOM - 1], "dim")
        return [[heading], [f"┌{edge}┐"], *framed, self._foot(edge), [self._x_labels()]]

    def _foot(self, edge: str) -> PlotLine:
        name = f" {self.plot.x_label} "[: len(edge)]
        before = (len(edge) - len(name)) // 2
        return [f"└{edge[:before]}", (name, "dim"), f"{edge[before + len(name) :]}┘"]

    def _x_labels(self) -> str:
        is_whole = all(x % 1 == 0 for curve in self.plot.curves for x in curve.xs)
        line = ""
        for cell, label in self.across.labels(max(self.across.cells // 7, 4), is_whole).items():
            if (start := cell + 1 - len(label) // 2) > len(line) or not line:
                line = line.ljust(start) + label
        return line

    def _layer(
        self, xs: Sequence[float], ys: Sequence[float], marker: str = "", lines: bool = False
    ) -> list[str]:
        picture = plot_to_string(
            xs=xs,
            ys=ys,
            lines=lines,
            color=False,
            character_set="ascii" if marker else "braille",
            force_ascii_characters=[marker or "+"],
            width=self.across.cells,
            height=self.up.cells,
            x_min=self.across.low,
            x_max=self.across.high,
            y_min=self.up.low,
            y_max=self.up.high,
            x_labels=False,
            y_labels=False,
            x_gridlines=[],
            y_gridlines=[],
        )
        return [line[1 : 1 + self.across.cells] for line in picture.splitlines()[1:-1]]

    def _contours(self, surface: Surface) -> list[str]:
        xs, ys = self.across.dots(2), self.up.dots(4)
        heights = numpy.array([[surface((x, y)) for x in xs] for y in ys])
        bands = numpy.searchsorted(contour_levels(heights, self.up.cells // 3), heights)
        is_edge = (bands[1:, 1:] != bands[:-1, 1:]) | (bands[1:, 1:] != bands[1:, :-1])
        rows, columns = numpy.nonzero(is_edge)
        if not len(rows):
            return []
        return self._layer(
            [xs[n + 1] for n in columns.tolist()], [ys[n + 1] for n in rows.tolist()]
        )


def contour_levels(heights: NDArray[numpy.float64], count: int) -> list[float]:
    """Quantiles space the lines evenly over the picture, however steep the loss is."""
    finite = heights[numpy.isfinite(heights)]
    shares = numpy.linspace(0.15, 0.95, count) ** 2
    return sorted(set(map(float, numpy.quantile(finite, shares)))) if len(finite) else []


def _paint(cells: list[list[tuple[str, str]]], layer: list[str], colour: str) -> None:
    """A cell has one colour, the last. Fine lines that share it keep all their dots."""
    for row, line in zip(cells, layer, strict=False):
        for place, mark in enumerate(line):
            under, under_colour = row[place]
            if mark in (" ", chr(BRAILLE)):
                continue
            if under_colour != FAINT and min(ord(under), ord(mark)) > BRAILLE:
                mark = chr(ord(under) | ord(mark))
            row[place] = mark, colour


MARKERS = "●×o+#*@%&"
# Of a terminal's 256. Coral and mint come first, and all are dark enough for a light terminal.
COLOURS = (167, 36, 68, 172, 134, 168, 37, 106, 101)
WIDEST, PAGE_WIDTH = 110, 72
NARROWEST_PLOT, NARROWEST_PANEL = 40, 25
HEIGHT, STACKED_HEIGHT, PANEL_HEIGHT = 13, 9, 7


def draw(drawing: Drawing) -> None:
    say((drawing.title, "bold"))
    draw_plots(drawing.plots)


def as_text(drawing: Drawing) -> str:
    """For paper, which has no colour and is as wide as a narrow terminal."""
    lines: list[str] = []
    for plot in drawing.plots:
        pens = _pens(plot, with_markers=True)
        lines += map(unstyled, Canvas(plot, PAGE_WIDTH, HEIGHT).rows(pens, _title(plot)))
        lines.append(unstyled(_key(plot, pens)))
    return "\n".join(line.rstrip() for line in lines).strip()


def draw_plots(plots: list[Plot]) -> None:
    """Side by side, where there is room."""
    in_panels = [plot for plot in plots if plot.surface and _needs_markers(plot)]
    whole = [plot for plot in plots if plot not in in_panels]
    across = max(min(_width() // NARROWEST_PLOT, len(whole)), 1)
    height = HEIGHT if across == len(plots) else STACKED_HEIGHT
    width = _width() // across
    drawn = [(plot, _pens(plot, _needs_markers(plot))) for plot in whole]
    _print([Canvas(plot, width, height).rows(pens, _title(plot)) for plot, pens in drawn], width)
    for key in dict.fromkeys(_key(plot, pens) for plot, pens in drawn):
        if key:
            say(*key)
    for plot in in_panels:
        _draw_panels(plot)


def _draw_panels(plot: Plot) -> None:
    curves = plot.curves[: len(COLOURS)]
    most = max(_width() // NARROWEST_PANEL, 1)
    rows = -(-len(curves) // most)
    width = _width() // -(-len(curves) // rows)
    # Without colour, contours could not be told from the path.
    canvas = Canvas(replace(plot, surface=None), width, PANEL_HEIGHT)
    titles = (f"{plot.y_label}: {curve.label}" for curve in curves)
    _print([canvas.rows({place: Pen("")}, title) for place, title in enumerate(titles)], width)


def _width() -> int:
    return min(columns(), WIDEST)


def _needs_markers(plot: Plot) -> bool:
    return not has_colour() and (len(plot.curves) > 1 or bool(plot.surface))


def _pens(plot: Plot, with_markers: bool) -> dict[int, Pen]:
    """A curve that is called by a number is drawn with that number."""
    pens = {}
    for place, curve in enumerate(plot.curves[: len(COLOURS)]):
        marker = curve.label if curve.label in tuple("123456789") else MARKERS[place]
        pens[place] = Pen(str(COLOURS[place]), marker if with_markers else "")
    return pens


def _title(plot: Plot) -> str:
    return f"{plot.y_label} (log scale)" if plot.log else plot.y_label


def _key(plot: Plot, pens: dict[int, Pen]) -> tuple[StyledText, ...]:
    are_their_own_key = all(pen.marker == plot.curves[n].label for n, pen in pens.items())
    if len(plot.curves) == 1 or are_their_own_key:
        return ()
    key = [
        (f"{(pen.marker or '━') * 2} {plot.curves[place].label}   ", pen.colour)
        for place, pen in pens.items()
    ]
    left_out = len(plot.curves) - len(key)
    return (*key, f"({left_out} more not drawn)" if left_out else "")


def _print(pictures: list[list[PlotLine]], width: int) -> None:
    across = max(_width() // width, 1)
    for first in range(0, len(pictures), across):
        for rows in zip_longest(*pictures[first : first + across], fillvalue=PlotLine()):
            line: PlotLine = []
            for place, row in enumerate(rows):
                line += [" " * (place * width - len(unstyled(line))), *row]
            print_line(line)
