"""A plot as data, ready to be drawn in a terminal or saved as a picture."""

from collections.abc import Callable, Sequence

from msgspec import Struct

Surface = Callable[[Sequence[float]], float]


class Curve(Struct, frozen=True):
    """One labelled line of a plot, through the points (xs[i], ys[i])."""

    label: str
    xs: Sequence[float]
    ys: Sequence[float]


class Plot(Struct, frozen=True):
    """Some curves on shared axes. `log` and `from_zero` are about the y axis."""

    x_label: str
    y_label: str
    curves: list[Curve]
    log: bool = False
    from_zero: bool = False
    log_x: bool = False
    surface: Surface | None = None  # the height at a point, for contours under paths
