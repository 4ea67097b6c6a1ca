"""An exercise's question, as it is put to the learner."""

from msgspec import Struct

from tutor.course.errors import at
from tutor.runs.variant import Variant
from tutor.teaching.passage import Passage
from tutor.teaching.prose import said


class Heading(Struct, frozen=True):
    """What comes before the parts. Only a worked example has a forecast."""

    exercise: str
    variant: int
    title: str
    level: int | None
    question: Passage
    forecast: Passage


class AskedPart(Struct, frozen=True):
    """`items` are a choice's options, a proof's milestones or a rule's properties."""

    part: str
    kind: str
    ask: Passage
    form: Passage
    before_items: str
    items: tuple[Passage, ...]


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
    return Heading(exercise.id, variant.number, exercise.title, exercise.level, question, forecast)


def moral(variant: Variant) -> Moral:
    exercise = variant.exercise
    with at("forecast"):
        outcome = said(exercise.forecast.outcome if exercise.forecast else "", variant)
    with at("lesson"):
        return Moral(outcome, said(exercise.lesson, variant))
