"""The numbers behind a figure."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tutor.course.errors import ContentError
from tutor.course.namespace import Namespace
from tutor.course.schema import Figure
from tutor.errors import TutorError, suggestion
from tutor.notation.tree import whole
from tutor.notation.vectors import unlabelled
from tutor.runs.instance import Instance
from tutor.runs.run import LARGEST
from tutor.teaching.prose import said

MAX_STEPS = 1_000

Surface = Callable[[Sequence[float]], float]


class Curve(Struct, frozen=True):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]


class Plot(Struct, frozen=True):
    x_label: str
    y_label: str
    curves: list[Curve]
    log: bool = False
    from_zero: bool = False
    log_x: bool = False
    surface: Surface | None = None  # the height at a point, for contours under paths


class Drawing(Struct, frozen=True):
    title: str
    plots: list[Plot]


def drawing(name: str, instance: Instance) -> Drawing:
    """The figure, on the exercise's own numbers wherever it has them."""
    library = instance.namespace.library
    if name not in library.figures:
        raise ContentError(f'There is no figure "{name}".{suggestion(name, library.figures)}')
    figure = library.figures[name]
    shared = {
        key: value for key, value in instance.given.items() if unlabelled(key) in figure.given
    }
    try:
        return draw_own(Instance(Namespace(figure, library), instance.derive, given=shared))
    except TutorError as error:
        raise ContentError(f'The figure "{name}" cannot be drawn. {error}') from None


def draw_own(own: Instance) -> Drawing:
    namespace, figure = own.namespace, own.namespace.declarations
    assert isinstance(figure, Figure)
    if not 0 < figure.steps <= MAX_STEPS:
        raise ContentError(f"A figure has from 1 to {MAX_STEPS:,} steps.", ("steps",))
    valuation = own.valuation()
    steps = [valuation.focused(None, whole(t).value) for t in range(1, figure.steps + 1)]

    def series(formula: str) -> list[float]:
        return [float(step(namespace.parse(formula))) for step in steps]

    xs = series(figure.x)
    plots = [
        Plot(
            figure.x_label,
            panel.y,
            [Curve(label, xs, series(formula)) for label, formula in panel.curves.items()],
            panel.log,
            from_zero=not panel.log,
        )
        for panel in figure.panels
    ]
    for plot in plots:
        ys = [y for curve in plot.curves for y in curve.ys]
        if not ys or max(map(abs, xs + ys)) > LARGEST or (plot.log and min(ys) <= 0):
            raise ContentError('A panel needs curves below 1e150, and above 0 if it is "log".')
    return Drawing(said(figure.title, own), plots)
