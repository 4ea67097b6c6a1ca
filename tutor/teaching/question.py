"""An exercise's question, as it is put to the learner."""

from typing import TYPE_CHECKING

from msgspec import Struct

from tutor.course.errors import at
from tutor.runs.instance import Instance
from tutor.runs.variant import Variant
from tutor.teaching.passage import Passage
from tutor.teaching.prose import said

if TYPE_CHECKING:
    from tutor.teaching.figures import Drawing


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
    from tutor.teaching.figures import drawing  # which marking an answer does without

    return drawing(name, instance)


def moral(variant: Variant) -> Moral:
    exercise = variant.exercise
    with at("forecast"):
        outcome = said(exercise.forecast.outcome if exercise.forecast else "", variant)
    with at("lesson"):
        return Moral(outcome, said(exercise.lesson, variant))
