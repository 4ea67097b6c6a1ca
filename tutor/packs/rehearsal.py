"""Showing everything in a file once, to learn what must be derived and whether it can be."""

from tutor import kinds
from tutor.course.errors import ContentError, Faults
from tutor.course.schema import Lesson
from tutor.errors import suggestion
from tutor.runs.fresh import choices
from tutor.runs.instance import Instance
from tutor.runs.variant import Variant
from tutor.teaching.hints import hints
from tutor.teaching.prose import prose
from tutor.teaching.question import heading, moral
from tutor.teaching.solution import closing_check, shown_step, solution


def rehearse(instance: Instance) -> Faults:
    faults, namespace = Faults(), instance.namespace
    with faults.at():
        _ = namespace.vocabulary, namespace.loss, namespace.runs
    for name, text in namespace.declarations.let.items():
        with faults.at("let", name):
            namespace.parse(text)
    if faults:
        return faults
    if isinstance(instance, Variant):
        _rehearse_exercise(instance, faults)
    elif isinstance(namespace.declarations, Lesson):
        _rehearse_lesson(instance, namespace.declarations, faults)
    return faults


def _rehearse_lesson(instance: Instance, lesson: Lesson, faults: Faults) -> None:
    for place, section in enumerate(lesson.sections):
        with faults.at("sections", place):
            prose(section.heading, instance)
            if section.forecast:
                prose(section.forecast.ask + section.forecast.outcome, instance)
        for order, step in enumerate(section.steps):
            with faults.at():
                shown_step(step, instance, ("sections", place, "steps", order))


def _rehearse_exercise(variant: Variant, faults: Faults) -> None:
    exercise = variant.exercise
    if exercise.main and exercise.main not in exercise.parts:
        hint = suggestion(exercise.main, exercise.parts)
        faults.append(ContentError(f'"main" must name one of the parts.{hint}', ("main",)))
        return
    if ":" in exercise.id:  # which would clash with the cards in the progress store
        faults.append(ContentError("An id cannot hold a colon. Rename it.", ("id",)))
    with faults.at("vary"):
        choices(variant.namespace)
    for place, text in enumerate(exercise.holds):
        with faults.at("holds", place):
            if not variant.holds(text):
                raise ContentError(f'"{text}" is false for the givens. Mend one of them.')
    with faults.at():
        heading(variant)
    count = len(faults)
    for name in exercise.parts:
        with faults.at("parts", name, "answer"):
            _rehearse_part(variant, name, faults)
    if len(faults) > count:
        return  # the solution would only repeat the faults of its parts
    with faults.at("solution"):
        solution(variant)
    with faults.at("check"):
        closing_check(variant)
    with faults.at():
        moral(variant)


def _rehearse_part(variant: Variant, name: str, faults: Faults) -> None:
    kinds.validate(variant, name, faults)
    kinds.ask(variant, name)
    with faults.at("parts", name, "points"):
        _ = variant.exercise.parts[name].worth
    hints(variant, name)
    prose(variant.exercise.parts[name].note, variant)
    kinds.model(variant, name)
