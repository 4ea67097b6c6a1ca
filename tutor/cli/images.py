"""Plots as PNG or SVG pictures, for those who have installed the `plot` extra."""

import shlex
import sys
from base64 import b64encode
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from rich.color import Color

from tutor import saving
from tutor.lab.plots import Plot, Surface
from tutor.teaching.markdown import SVG_ADDRESS
from tutor.teaching.question import Drawing

if TYPE_CHECKING:  # matplotlib is optional, and slow to load, so functions import it themselves
    from matplotlib.axes import Axes

DASHES = ("-", "--", "-.", ":")
GRID = 50  # points along each axis at which the loss is sampled for contours


def how_to_install_matplotlib() -> str:
    """Return a sentence with the command that installs matplotlib, or "" if it is installed."""
    if find_spec("matplotlib"):
        return ""
    python = shlex.quote(sys.executable)
    # An environment that uv made has no pip.
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return f"To install it, run:\n  {pip} matplotlib"


def save_plots(path: Path, plots: list[Plot]) -> None:
    """Draw the plots side by side, and write them to `path` in the format that its suffix names."""
    saving.save(path, _picture(plots, path.suffix[1:].lower(), rows=1))


def figure_as_picture(drawing: Drawing) -> str:
    """Return a figure as an SVG picture in a data: address, with one plot above another."""
    return SVG_ADDRESS + b64encode(_picture(drawing.plots, "svg", len(drawing.plots))).decode()


def _picture(plots: list[Plot], file_format: str, rows: int) -> bytes:
    """Return the plots, laid out in this many rows, as the content of a "png" or an "svg" file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from tutor.cli.plots import COLOURS

    columns = len(plots) // rows
    figure = Figure(figsize=(5.5 * columns, 3.6 * rows), layout="constrained")
    for position, plot in enumerate(plots, 1):
        axes = figure.add_subplot(rows, columns, position)
        for number, curve in enumerate(plot.curves):
            axes.plot(
                curve.xs,
                curve.ys,
                label=_as_text(curve.label),
                color=Color.from_ansi(COLOURS[number % len(COLOURS)]).get_truecolor().hex,
                linestyle="" if curve.marker else DASHES[number % len(DASHES)],
                marker="." if curve.marker or len(curve.xs) <= 60 else None,
            )
        axes.set(xlabel=_as_text(plot.x_label), xscale="log" if plot.log_x else "linear")
        axes.set(ylabel=_as_text(plot.y_label), yscale="log" if plot.log else "linear")
        # Fit the axes to these points alone, so that a diverging run leaves the frame.
        axes.ignore_existing_data_limits = True
        axes.update_datalim(list(zip(*plot.points_to_frame(), strict=True)))
        axes.autoscale_view()
        if plot.from_zero:
            axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
        # Inside the frame, the legend would hide a part of some curve.
        per_row = max(50 // (max(len(each.label) for each in plot.curves) + 8), 1)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=per_row, frameon=False)
        if plot.surface:
            _draw_contours(axes, plot.surface)
    picture = BytesIO()
    # With no date and no random ids in it, the same figure always gives the same file.
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type")) if file_format == "svg" else {}
    with rc_context({"svg.hashsalt": "tutor", "svg.fonttype": "none"}):
        figure.savefig(picture, format=file_format, dpi=130, metadata=metadata)
    return picture.getvalue()


def _as_text(label: str) -> str:
    """Return a label that matplotlib will not read as mathematics."""
    return label.replace("$", r"\$")


def _draw_contours(axes: "Axes", surface: Surface) -> None:
    """Widen the axes a little, and draw grey contour lines of `surface` under the curves."""
    import numpy

    from tutor.cli.plots import contour_levels

    axes.margins(0.15)
    xs, ys = (numpy.linspace(*limits, GRID) for limits in (axes.get_xlim(), axes.get_ylim()))
    heights = numpy.array([[surface((float(x), float(y))) for x in xs] for y in ys])
    levels = contour_levels(heights, 12)
    axes.contour(xs, ys, heights, levels=levels, colors="#c4c4c4", linewidths=0.7, zorder=0)
