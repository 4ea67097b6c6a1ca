"""Plots in the terminal: fine coloured lines, or without colour, markers and a panel each."""

from itertools import zip_longest

from msgspec.structs import replace

from tutor.cli.canvas import Canvas, Pen, Row
from tutor.cli.screen import Piece, columns, has_colour, print_line, say, unstyled
from tutor.teaching.figures import Drawing, Plot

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


def _key(plot: Plot, pens: dict[int, Pen]) -> tuple[Piece, ...]:
    are_their_own_key = all(pen.marker == plot.curves[n].label for n, pen in pens.items())
    if len(plot.curves) == 1 or are_their_own_key:
        return ()
    key = [
        (f"{(pen.marker or '━') * 2} {plot.curves[place].label}   ", pen.colour)
        for place, pen in pens.items()
    ]
    left_out = len(plot.curves) - len(key)
    return (*key, f"({left_out} more not drawn)" if left_out else "")


def _print(pictures: list[list[Row]], width: int) -> None:
    across = max(_width() // width, 1)
    for first in range(0, len(pictures), across):
        for rows in zip_longest(*pictures[first : first + across], fillvalue=Row()):
            line: Row = []
            for place, row in enumerate(rows):
                line += [" " * (place * width - len(unstyled(line))), *row]
            print_line(line)
