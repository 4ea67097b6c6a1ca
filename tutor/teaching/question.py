"""The numbers behind a figure.

An exercise's question, as it is put to the learner.
"""

from msgspec import Struct

from tutor.course.namespace import Namespace
from tutor.course.run import LARGEST
from tutor.course.schema import Figure
from tutor.course.variant import Instance, Variant
from tutor.errors import ContentError, TutorError, at, suggestion
from tutor.lab.plots import Curve, Plot
from tutor.maths.tree import whole
from tutor.maths.vectors import unlabelled
from tutor.teaching.passage import Passage
from tutor.teaching.prose import said

MAX_STEPS = 1_000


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
        return draw_figure(Instance(Namespace(figure, library), instance.derive, given=shared))
    except TutorError as error:
        raise ContentError(f'The figure "{name}" cannot be drawn. {error}') from None


def draw_figure(own: Instance) -> Drawing:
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


class Heading(Struct, frozen=True):
    """What comes before the parts. Only a worked example has a forecast."""

    exercise: str
    variant: int
    has_new_numbers: bool
    title: str
    level: int | None
    question: Passage
    forecast: Passage
    figure: "Drawing | None"


class AskedPart(Struct, frozen=True):
    """`items` are options, things to match them with, or a rule's properties."""

    part: str
    kind: str
    ask: Passage
    form: Passage
    before_items: str
    items: tuple[Passage, ...]
    figure: "Drawing | None"


class Moral(Struct, frozen=True):
    """How a worked example ends."""

    outcome: Passage
    lesson: Passage


def heading(variant: Variant) -> Heading:
    exercise = variant.exercise
    with at("question"):
        question = said(exercise.question, variant)
    with at("forecast"):
        forecast = said(exercise.forecast.ask if exercise.forecast else "", variant)
    with at("figure"):
        figure = figure_of(exercise.figure, variant)
    return Heading(
        exercise=exercise.id,
        variant=variant.number,
        has_new_numbers=variant.given != variant.namespace.given,
        title=exercise.title,
        level=exercise.level,
        question=question,
        forecast=forecast,
        figure=figure,
    )


def figure_of(name: str, instance: Instance) -> "Drawing | None":
    if not name:
        return None

    return drawing(name, instance)


def moral(variant: Variant) -> Moral:
    exercise = variant.exercise
    with at("forecast"):
        outcome = said(exercise.forecast.outcome if exercise.forecast else "", variant)
    with at("lesson"):
        return Moral(outcome, said(exercise.lesson, variant))
