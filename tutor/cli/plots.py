"""Figures in the terminal. Each curve has its own marker, so that colour is only a bonus."""

import re

from rich.text import Text
from uniplot import plot_to_string

from tutor.cli.screen import console, say, text
from tutor.teaching.figures import Drawing, Plot

MARKERS = "●×o+#*@%&"
# Coral and mint come first. All are dark enough for a light terminal.
COLOURS = (
    "#e8604c", "#1fb58a", "#4c8be8", "#c98a00", "#b05ce0", "#d6509b", "#2aa5b8", "#7f9c1f",
    "#8c7b6b",
)  # fmt: skip
WIDEST = 110


def draw(drawing: Drawing) -> None:
    say((drawing.title, "bold"))
    for plot in drawing.plots:
        draw_plot(plot, height=12 if len(drawing.plots) == 1 else 8)


def draw_plot(plot: Plot, height: int = 12) -> None:
    curves = plot.curves[: len(MARKERS)]
    columns = max(min(console().width, WIDEST), 30)
    picture = plot_to_string(
        xs=[curve.xs for curve in curves],
        ys=[curve.ys for curve in curves],
        lines=True,
        color=False,
        character_set="ascii" if len(curves) > 1 else "braille",
        force_ascii_characters=list(MARKERS),
        y_as_log=plot.log,
        x_gridlines=[],
        y_gridlines=[],
        height=height,
        width=columns - 12,
        line_length_hard_cap=columns,
        **({"y_min": 0} if plot.from_zero and min(min(c.ys) for c in curves) > 0 else {}),
    )
    styles = COLOURS if len(curves) > 1 else COLOURS[1:]
    say((plot.y_label + " (log scale)" * plot.log, "dim"))
    for line in picture.splitlines():
        row = Text(line.rstrip())
        inside = re.match("│.*│", line)
        for marker, style in zip(MARKERS if len(curves) > 1 else ["[⠁-⣿]"], styles, strict=False):
            pattern = marker if len(marker) > 1 else re.escape(marker)
            for match in re.finditer(f"(?:{pattern})+", inside[0] if inside else ""):
                row.stylize(style, *match.span())
        console().print(row, soft_wrap=True)
    console().print(text((plot.x_label.center(columns - 10).rstrip(), "dim")), soft_wrap=True)
    if len(curves) > 1:
        keys = zip(MARKERS, curves, styles, strict=False)
        say(*((f"{marker * 2} {curve.label}   ", style) for marker, curve, style in keys))
