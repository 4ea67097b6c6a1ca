"""Showing everything in a file once, to learn what must be derived and whether it can be."""

from tutor.course.errors import ContentError, Faults, at, check_slip_name
from tutor.course.recurrences import numbers
from tutor.course.schema import Exercise, Lesson, Part
from tutor.errors import suggestion
from tutor.grading.designs import condition
from tutor.notation.numbers import within, written
from tutor.runs.fresh import choices
from tutor.runs.scene import Scene
from tutor.runs.variant import AGREEMENT, Variant
from tutor.teaching.code import starter
from tutor.teaching.hints import hints
from tutor.teaching.prose import prose
from tutor.teaching.question import ask, statement
from tutor.teaching.solution import closing_check, shown_answer, shown_step, solution


def rehearse(variant: Variant) -> Faults:
    faults, setting = Faults(), variant.setting
    with faults.at():
        _ = setting.vocabulary, setting.tracks
    for name, text in setting.setup.let.items():
        with faults.at("let", name):
            setting.parse(text)
    if faults:
        return faults
    if isinstance(setting.setup, Lesson):
        for place, section in enumerate(setting.setup.sections):
            with faults.at("sections", place):
                prose(section.heading, variant)
            for order, step in enumerate(section.steps):
                with faults.at():
                    shown_step(step, variant, ("sections", place, "steps", order))
    else:
        _rehearse_exercise(variant, variant.exercise, faults)
    return faults


def check_agreement(variant: Variant, part: str, scenes: list[Scene]) -> None:
    """SymPy's formula against the rule run in plain decimal arithmetic."""
    for scene in scenes:
        derived, run = scene(variant.reference(part)), scene(variant.answer(part))
        if not within(derived, run, AGREEMENT):
            raise ContentError(
                f"The derived answer is {written(derived)}, but running the rule gives "
                f"{written(run)}. A closed form holds only once the gradient has settled."
            )


def _rehearse_exercise(variant: Variant, exercise: Exercise, faults: Faults) -> None:
    if exercise.main and exercise.main not in exercise.parts:
        hint = suggestion(exercise.main, exercise.parts)
        faults.append(ContentError(f'"main" must name one of the parts.{hint}', ("main",)))
        return
    if ":" in exercise.id:  # which would clash with the cards in the progress store
        faults.append(ContentError("An id cannot hold a colon. Rename it.", ("id",)))
    with faults.at("vary"):
        choices(variant.setting)
    for place, text in enumerate(exercise.holds):
        with faults.at("holds", place):
            if not variant.holds(text):
                raise ContentError(f'"{text}" is false for the givens. Mend one of them.')
    with faults.at():
        statement(variant)
    count = len(faults)
    for name, part in exercise.parts.items():
        with faults.at("parts", name, "answer"):
            _rehearse_part(variant, name, part, faults)
    if len(faults) > count:
        return  # the solution would only repeat the faults of its parts
    with faults.at("solution"):
        solution(variant)
    with faults.at("check"):
        closing_check(variant)
    with faults.at("lesson"):
        prose(exercise.lesson, variant)
    with faults.at("forecast"):
        if exercise.forecast:
            prose(exercise.forecast.ask + exercise.forecast.outcome, variant)


def _rehearse_part(variant: Variant, name: str, part: Part, faults: Faults) -> None:
    setting, here = variant.setting, ("parts", name)
    kinds = [part.answer, part.options, part.milestones, part.properties, part.trials]
    if sum(map(bool, kinds)) != 1:
        raise ContentError(
            f'The part "{name}" needs one of answer, options, milestones, properties and trials.'
        )
    if part.answer:
        scenes = variant.points(setting.setup.symbols if part.in_terms_of else ())
        check_agreement(variant, name, scenes)
        values = [scene(variant.reference(name)) for scene in scenes]
        if part.kind == "number" and not all(within(value, values[0]) for value in values):
            raise ContentError('This answer depends on a symbol. List it in "in_terms_of".')
    for slip, own in part.slips.items():
        with faults.at(*here, "slips", slip):
            check_slip_name(slip)
            variant.points()[0](setting.parse(own.answer))
            prose(own.say, variant)
            if not own.say and slip not in setting.library.slips:
                raise ContentError(f'Give the slip "{slip}" a "say".')
    for place, option in enumerate(part.options):
        with faults.at(*here, "options", place):
            prose(option.text + option.tempting, variant)
    for place, milestone in enumerate(part.milestones):
        with faults.at(*here, "milestones", place):
            for form in milestone.forms:
                if len(setting.chain(form).relations) != 1 or not variant.holds(form):
                    raise ContentError(f'The milestone "{form}" must be one true relation.')
    for place, wanted in enumerate(part.properties):
        with faults.at(*here, "properties", place):
            for claim in filter(None, (wanted.holds, wanted.in_the_limit)):
                condition(claim, variant.given)
            for listed in (wanted.scale, *wanted.gradients):
                numbers(listed)
    if part.trials:
        with at(*here, "trials"):
            _check_code(variant, name, part)
    if part.kind in ("proof", "rule") and not part.model:
        raise ContentError('This part needs a "model": the lines of one right answer.', here)
    _ = (
        ask(variant, name),
        hints(variant, name),
        prose(part.note, variant),
        shown_answer(variant, name),
    )


def _check_code(variant: Variant, name: str, part: Part) -> None:
    """These names are written into the starter file, so they must be names and nothing more."""
    track = variant.setting.tracks.get("")
    if not track or "step" not in track.rule.quantities:
        raise ContentError('A coding exercise needs one "rule", which has a line step_t.')
    for word in (part.function, *(given for trial in part.trials for given in trial.given)):
        if not word.isidentifier():
            raise ContentError(f'"{word}" cannot be the name of a function or an argument.')
    starter(variant, name)
