"""Plots drawn in text, for the terminal and for worksheets.

With colour, curves are fine lines of Braille dots. Without it, each curve gets its own marker, and
each path down a loss gets its own small panel.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

import numpy
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text
from uniplot import plot_to_string

from tutor.cli.screen import Paragraph, StyledText, has_colour, show, styled, terminal_width
from tutor.lab.plots import FINE_DOTS, Curve, Plot, Surface
from tutor.teaching.question import Drawing

FEW_POWERS = 2.5
LABEL_ROOM = 10  # columns for the frame and the numbers on its right
FAINT, GHOSTLY = "dim color(244)", "bold color(244)"  # the greys of contours and of ghosts
BRAILLE = 0x2800  # the blank Braille character; the low 8 bits of the others are their dots
MARKERS = "●×o+#*@%&"
# Numbers in the terminal's 256-colour palette. All are dark enough for a light background.
COLOURS = (167, 36, 68, 172, 134, 168, 37, 106, 101)
WIDEST, PAGE_WIDTH = 110, 72
NARROWEST_PLOT, NARROWEST_PANEL = 40, 25
HEIGHT, STACKED_HEIGHT, PANEL_HEIGHT = 13, 9, 7

PlotLine = list[StyledText]


class Pen(Struct, frozen=True):
    """How one curve is drawn: in a colour, and with a marker character or else as a fine line."""

    colour: str
    marker: str = ""


def drawing_as_text(drawing: Drawing) -> str:
    """Return a figure's plots and legends as plain text, 72 columns wide, for a worksheet."""
    lines: list[str] = []
    for plot in drawing.plots:
        pens = _choose_pens(plot, with_markers=True)
        rows = Canvas(plot, PAGE_WIDTH, HEIGHT).rows(pens, _title(plot))
        lines += [styled(*row).plain for row in (*rows, _legend(plot, pens))]
    return "\n".join(line.rstrip() for line in lines).strip()


def show_plots(plots: list[Plot]) -> None:
    """Print the plots across the whole terminal."""
    show(Plots(plots), width=terminal_width())


class Plots:
    """Plots for Rich to draw: side by side where there is room, and then their legends.

    Without colour, a plot with contours comes last, as a small panel for each curve. But with
    `one_row_of` so many lines, all are side by side at that height, and colours need no legend.
    """

    def __init__(self, plots: list[Plot], one_row_of: int = 0) -> None:
        self.plots, self.one_row_of = plots, one_row_of

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """Yield the lines of the plots and their legends."""
        room = min(options.max_width, terminal_width(), WIDEST)
        if self.one_row_of:
            yield from self._in_one_row(options.max_width)
            return
        in_panels = [plot for plot in self.plots if plot.surface and _needs_markers(plot)]
        whole = [plot for plot in self.plots if plot not in in_panels]
        across = max(min(room // NARROWEST_PLOT, len(whole)), 1)
        is_tall = across == len(self.plots) or any(each.curves[0].marker for each in whole)
        height, width = HEIGHT if is_tall else STACKED_HEIGHT, room // across
        drawn = [
            (plot, _choose_pens(plot, _needs_markers(plot), _first_colour(plot, whole)))
            for plot in whole
        ]
        pictures = [Canvas(plot, width, height).rows(pens, _title(plot)) for plot, pens in drawn]
        yield from _side_by_side(pictures, width, room)
        for legend in dict.fromkeys(_legend(plot, pens) for plot, pens in drawn):
            if legend:
                yield Paragraph(*legend)
        for plot in in_panels:
            yield from _panels(plot, room)

    def _in_one_row(self, room: int) -> Iterator[Text]:
        """Return the lines of the plots side by side. Without colour, they have no contours."""
        width, pictures = room // max(len(self.plots), 1), []
        for plot in self.plots:
            plot = plot if has_colour() else replace(plot, surface=None)
            pens = _choose_pens(plot, _needs_markers(plot))
            pictures.append(Canvas(plot, width, self.one_row_of).rows(pens, _title(plot)))
        return _side_by_side(pictures, width, room)


def _panels(plot: Plot, room: int) -> Iterator[Text]:
    """Return lines that show each curve of the plot in a small panel, all on the same axes.

    Only the first nine curves are drawn, and no contours.
    """
    curves = plot.curves[: len(COLOURS)]
    most = max(room // NARROWEST_PANEL, 1)
    rows = math.ceil(len(curves) / most)
    width = room // math.ceil(len(curves) / rows)
    # Without colour, contours could not be told from the path.
    canvas = Canvas(replace(plot, surface=None), width, PANEL_HEIGHT)
    titles = (f"{plot.y_label}: {curve.label}" for curve in curves)
    panels = [canvas.rows({index: Pen("")}, title) for index, title in enumerate(titles)]
    return _side_by_side(panels, width, room)


def _needs_markers(plot: Plot) -> bool:
    """Say whether there is no colour to tell the plot's curves from each other or from contours."""
    return not has_colour() and (len(plot.curves) > 1 or bool(plot.surface))


def _first_colour(plot: Plot, plots: list[Plot]) -> int:
    """Return the index of the colour for a plot's first curve, where `plots` are shown together.

    Plots of the same curves share their colours. Any other plot takes new ones, so that its
    curves are not mistaken for those in another plot's legend.
    """
    legends = list(dict.fromkeys(map(_curve_labels, plots)))
    earlier = legends[: legends.index(_curve_labels(plot))]
    return sum(len(labels) for labels in earlier)


def _curve_labels(plot: Plot) -> tuple[str, ...]:
    """Return the labels of a plot's curves, in order."""
    return tuple(curve.label for curve in plot.curves)


def _choose_pens(plot: Plot, with_markers: bool, first_colour: int = 0) -> dict[int, Pen]:
    """Return a pen for each of the first nine curves, keyed by the curve's index in the plot.

    With markers, a curve whose label is a digit is drawn with that digit.
    """
    pens = {}
    for index, curve in enumerate(plot.curves[: len(COLOURS)]):
        marker = curve.label if curve.label in tuple("123456789") else MARKERS[index]
        colour = COLOURS[(first_colour + index) % len(COLOURS)]
        pens[index] = Pen(f"color({colour})", marker if with_markers else "")
        if curve.is_a_ghost:
            pens[index] = Pen(GHOSTLY)
        elif curve.marker:
            pens[index] = replace(pens[index], marker=curve.marker.strip(FINE_DOTS))
    return pens


def _title(plot: Plot) -> str:
    """Return the plot's y label, followed by "(log scale)" if that axis is logarithmic."""
    return f"{plot.y_label} (log scale)" if plot.log else plot.y_label


def _legend(plot: Plot, pens: dict[int, Pen]) -> tuple[StyledText, ...]:
    """Return styled text that pairs each curve's marker with its label, or () if none is needed.

    None is needed for a single curve, or where each marker is its curve's label. Curves that have
    no pen are counted at the end.
    """
    markers_are_labels = all(pen.marker == plot.curves[n].label for n, pen in pens.items())
    if len(plot.curves) == 1 or markers_are_labels:
        return ()
    legend = [
        (f"{(pen.marker or '━') * 2} {plot.curves[index].label}   ", pen.colour)
        for index, pen in pens.items()
    ]
    left_out = len(plot.curves) - len(legend)
    return (*legend, f"({left_out} more not drawn)" if left_out else "")


def _side_by_side(pictures: list[list[PlotLine]], width: int, room: int) -> Iterator[Text]:
    """Yield the lines of the pictures, each `width` columns wide, with as many across as fit."""
    across = max(room // width, 1)
    for first in range(0, len(pictures), across):
        for rows in zip_longest(*pictures[first : first + across], fillvalue=PlotLine()):
            line = Text(no_wrap=True, overflow="crop")
            for index, row in enumerate(rows):
                line.append(styled(" " * (index * width - line.cell_len), *row))
            yield line


class Axis:
    """One axis of a plot: its range, the number of cells that it spans, and its tick labels.

    uniplot rounds its own labels only until they differ, so that 0.05 can read 0.1.
    """

    def __init__(self, values: list[float], cells: int, log: bool, margin: float = 0) -> None:
        self.log = log
        low, high = self.scaled([min(values), max(values)])
        if high - low <= max(1e-6 * abs(high), 1e-300):
            low, high = low - max(abs(low), 1e-9), high + max(abs(high), 1e-9)
        # Half a cell more, so that the extremes fall mid-cell.
        room = (high - low) * (margin + 1 / (cells - 1) / 2)
        self.low, self.high, self.cells = low - room, high + room, cells

    def scaled(self, values: Sequence[float]) -> Sequence[float]:
        """Return the base-10 logarithms of the values on a log axis, or else the values."""
        return list(map(math.log10, values)) if self.log else values

    def labels(self, most: int, whole: bool = False) -> dict[int, str]:
        """Return about `most` tick labels or fewer, keyed by cell, as in {0: "0", 12: "0.5"}.

        With `whole`, ticks fall only on whole numbers. On a log axis they fall on powers of ten,
        and if it spans few of those, on twice and five times them too.
        """
        if self.log and self.high - self.low < FEW_POWERS:
            powers = range(math.floor(self.low), math.ceil(self.high))
            ticks = (power + math.log10(digit) for power in powers for digit in (1, 2, 5))
            return {self._cell(v): f"{10**v:g}" for v in ticks if self.low <= v < self.high}
        least = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(least))
        gap = max(next(unit * n for n in (1, 2, 5, 10) if unit * n >= least), whole or self.log)
        values = (n * gap for n in range(math.ceil(self.low / gap), math.ceil(self.high / gap)))
        return {self._cell(v): self._label(v) for v in values}

    def dot_centres(self, per_cell: int) -> Sequence[float]:
        """Return the position on the axis of each dot's centre, with `per_cell` dots to a cell."""
        edges = numpy.linspace(self.low, self.high, self.cells * per_cell + 1)
        return list(map(float, (edges[1:] + edges[:-1]) / 2))

    def _label(self, value: float) -> str:
        """Return the text of the tick at a position. On a log axis, 2 is "100" and 5 is "1e5"."""
        if not self.log:
            return f"{value:.8g}"
        return f"{10**value:g}" if abs(value) <= 3 else f"1e{value:.0f}"

    def _cell(self, value: float) -> int:
        """Return the index of the cell that holds this position, counted from the low end."""
        return int((value - self.low) / (self.high - self.low) * self.cells)


class Canvas:
    """A plot's axes and contours, at a size in cells, on which any of its curves can be drawn.

    The axes fit all of the plot's curves, whichever of them are then drawn.
    """

    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self.plot = plot
        xs, ys = plot.points_to_frame()
        if plot.from_zero:
            ys.append(0)
        margin = 0.1 if plot.surface else 0
        self.x_axis = Axis(xs, max(width - LABEL_ROOM, 10), plot.log_x, margin)
        self.y_axis = Axis(ys, height, plot.log, margin)
        self.contours = self._draw_contours(plot.surface) if plot.surface else []

    def rows(self, pens: dict[int, Pen], title: str) -> list[PlotLine]:
        """Return the lines of the framed, labelled plot, with the curves that `pens` has pens for.

        The keys of `pens` are the curves' indices in the plot.
        """
        cells = [[(" ", "")] * self.x_axis.cells for _ in range(self.y_axis.cells)]
        _paint(cells, self.contours, FAINT)
        drawn = [(self.plot.curves[n], pen) for n, pen in pens.items() if self.plot.curves[n].xs]
        layers = [(self._draw_curve(curve, pen), pen) for curve, pen in drawn]
        # Ghosts lie lowest, and a curve that covers many cells must not hide one that covers few.
        layers.sort(key=lambda each: (each[1].colour != GHOSTLY, -_marks_in(each[0])))
        for layer, pen in layers:
            _paint(cells, layer, pen.colour)
        for curve, pen in drawn if self.plot.framed else ():  # they are growing, so mark their ends
            if not (curve.is_a_ghost or curve.leaves_the_frame):
                xs, ys = self.x_axis.scaled(curve.xs[-1:]), self.y_axis.scaled(curve.ys[-1:])
                _paint(cells, self._draw_layer(xs, ys, "●"), pen.colour)
        labels = self.y_axis.labels(self.y_axis.cells // 2 + 1)
        framed: list[PlotLine] = [
            [
                "│",
                *_runs_of_colour(row),
                "│ ",
                labels.get(self.y_axis.cells - number, "")[: LABEL_ROOM + 3],
            ]
            for number, row in enumerate(cells, 1)
        ]
        edge = "─" * self.x_axis.cells
        heading = (title[: self.x_axis.cells + LABEL_ROOM - 1], "dim")
        return [[heading], [f"┌{edge}┐"], *framed, self._bottom_edge(edge), [self._x_labels()]]

    def _draw_curve(self, curve: Curve, pen: Pen) -> list[str]:
        """Return rows of characters, with no frame, that show one curve."""
        xs, ys = self.x_axis.scaled(curve.xs), self.y_axis.scaled(curve.ys)
        if curve.leaves_the_frame and xs[1:]:
            xs, ys = self._with_last_line_cut_short(xs, ys)
        return self._draw_layer(xs, ys, pen.marker, lines=len(xs) > 1 and not curve.marker)

    def _with_last_line_cut_short(
        self, xs: Sequence[float], ys: Sequence[float]
    ) -> tuple[list[float], list[float]]:
        """Return the points with the last brought near the frame, as uniplot cannot reach far."""
        across, up = xs[-1] - xs[-2], ys[-1] - ys[-2]
        frames = max(
            abs(across) / (self.x_axis.high - self.x_axis.low),
            abs(up) / (self.y_axis.high - self.y_axis.low),
            1,
        )
        return [*xs[:-1], xs[-2] + across / frames], [*ys[:-1], ys[-2] + up / frames]

    def _bottom_edge(self, edge: str) -> PlotLine:
        """Return the bottom line of the frame, with the name of the x axis in the middle."""
        name = f" {self.plot.x_label} "[: len(edge)]
        before = (len(edge) - len(name)) // 2
        return [f"└{edge[:before]}", (name, "dim"), f"{edge[before + len(name) :]}┘"]

    def _x_labels(self) -> str:
        """Return the line of tick labels under the plot, leaving out any that would overlap."""
        is_whole = all(x % 1 == 0 for x in self.plot.points_to_frame()[0])
        line = ""
        for cell, label in self.x_axis.labels(max(self.x_axis.cells // 7, 4), is_whole).items():
            if (start := cell + 1 - len(label) // 2) > len(line) or not line:
                line = line.ljust(start) + label
        return line

    def _draw_layer(
        self, xs: Sequence[float], ys: Sequence[float], marker: str = "", lines: bool = False
    ) -> list[str]:
        """Return rows of characters, with no frame, that show the points; joined up if `lines`."""
        picture = plot_to_string(
            xs=xs,
            ys=ys,
            lines=lines,
            color=False,
            character_set="ascii" if marker else "braille",
            force_ascii_characters=[marker or "+"],
            width=self.x_axis.cells,
            height=self.y_axis.cells,
            x_min=self.x_axis.low,
            x_max=self.x_axis.high,
            y_min=self.y_axis.low,
            y_max=self.y_axis.high,
            x_labels=False,
            y_labels=False,
            x_gridlines=[],
            y_gridlines=[],
        )
        return [line[1 : 1 + self.x_axis.cells] for line in picture.splitlines()[1:-1]]

    def _draw_contours(self, surface: Surface) -> list[str]:
        """Return rows of Braille dots that trace the surface's contours, or [] if it has none."""
        xs, ys = self.x_axis.dot_centres(2), self.y_axis.dot_centres(4)
        heights = numpy.array([[surface((x, y)) for x in xs] for y in ys])
        bands = numpy.searchsorted(contour_levels(heights, self.y_axis.cells // 3), heights)
        is_edge = (bands[1:, 1:] != bands[:-1, 1:]) | (bands[1:, 1:] != bands[1:, :-1])
        rows, columns = numpy.nonzero(is_edge)
        if not len(rows):
            return []
        return self._draw_layer(
            [xs[n + 1] for n in columns.tolist()], [ys[n + 1] for n in rows.tolist()]
        )


def contour_levels(heights: NDArray[numpy.float64], count: int) -> list[float]:
    """Return up to `count` ascending heights for contour lines, or [] if no height is finite.

    They are quantiles, which space the lines evenly over the picture however steep the loss is.
    """
    finite = heights[numpy.isfinite(heights)]
    shares = numpy.linspace(0.15, 0.95, count) ** 2
    return sorted(set(map(float, numpy.quantile(finite, shares)))) if len(finite) else []


def _marks_in(layer: list[str]) -> int:
    """Return how many cells of a layer are not blank."""
    return sum(mark not in (" ", chr(BRAILLE)) for line in layer for mark in line)


def _runs_of_colour(row: list[tuple[str, str]]) -> PlotLine:
    """Return a row of (character, colour) cells with neighbours of one colour joined."""
    runs = groupby(row, key=lambda cell: cell[1])
    return [("".join(mark for mark, _ in cells), colour) for colour, cells in runs]


def _paint(cells: list[list[tuple[str, str]]], layer: list[str], colour: str) -> None:
    """Copy the marks of `layer` into `cells`, a grid of (character, colour), in this colour.

    Where two curves of Braille dots share a cell, it keeps the dots of both and the later colour.
    """
    for row, line in zip(cells, layer, strict=False):
        for index, mark in enumerate(line):
            under, under_colour = row[index]
            if mark in (" ", chr(BRAILLE)):
                continue
            if under_colour != FAINT and min(ord(under), ord(mark)) > BRAILLE:
                mark = chr(ord(under) | ord(mark))
            row[index] = mark, colour
