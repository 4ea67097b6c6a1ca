"""Marking a learner's function by what it returned, beside the rule and beside each slip."""

import math
from decimal import Decimal

from msgspec import Struct

from tutor.course.recurrences import Recurrences, number, numbers
from tutor.course.schema import Trial
from tutor.grading.links import apart, shown_value
from tutor.grading.verdict import Mark, alternatives, sentences
from tutor.notation.errors import DividesByZero, NotationError
from tutor.notation.evaluate import Budget, arithmetic
from tutor.runs.run import Run
from tutor.runs.variant import Variant

TOLERANCE = 1e-6  # of the distance moved: room for float arithmetic in any order


class Outcome(Struct, frozen=True):
    """One call of the learner's function: θ after each step, or what went wrong."""

    thetas: list[float | None] = []  # None for a value that is not finite
    error: str = ""
    raised: str = ""  # the name of the exception, if there was one


def mark_program(variant: Variant, name: str, outcomes: list[Outcome]) -> Mark:
    """`outcomes` are those of the trials in order, as far as the first that failed."""
    part, rule = variant.exercise.parts[name], variant.setting.tracks[""].rule
    pairs = list(zip(part.trials, outcomes, strict=False))
    problem = next(filter(None, (_difference(rule, *pair) for pair in pairs)), "")
    if not problem:
        return Mark(name, "correct", f"{part.function}()", "It follows the rule at every step.")
    slips = [s for s in rule.source.slips if all(_follows(rule.slipped(s), *p) for p in pairs)][:2]
    words = alternatives([variant.setting.library.slips[slip].say for slip in slips])
    return Mark(name, "incorrect", f"{part.function}()", sentences(problem, words), tuple(slips))


def _path(rule: Recurrences, trial: Trial) -> tuple[list[Decimal], str]:
    """θ from the start, as far as the rule has a value, and what Python would raise there."""
    given = {**rule.defaults, **{name: number(text) for name, text in trial.given.items()}}
    gradients = numbers(trial.gradients)
    run, path = Run.on(rule, given, gradients, Budget()), []
    try:
        with arithmetic():
            for t in range(len(gradients) + 1):
                path.append(run.at("theta", t))
    except NotationError as error:
        return path, "ZeroDivisionError" if isinstance(error, DividesByZero) else "ValueError"
    return path, ""


def _first_difference(path: list[Decimal], thetas: list[float | None]) -> int | None:
    for t, (exact, theta) in enumerate(zip(path[1:], thetas, strict=False), 1):
        moved = float(max(abs(earlier - path[0]) for earlier in path[: t + 1]))
        if theta is None or not math.isclose(theta, exact, abs_tol=TOLERANCE * moved):
            return t
    return None


def _follows(rule: Recurrences, trial: Trial, outcome: Outcome) -> bool:
    (path, raises), steps = _path(rule, trial), len(numbers(trial.gradients))
    if outcome.error:
        return bool(raises) and outcome.raised == raises
    stops_too = not raises or outcome.thetas[len(path) - 1 : len(path)] == [None]
    return (
        len(outcome.thetas) == steps and stops_too and not _first_difference(path, outcome.thetas)
    )


def _difference(rule: Recurrences, trial: Trial, outcome: Outcome) -> str:
    if outcome.error:
        return outcome.error
    (path, _), gradients = _path(rule, trial), numbers(trial.gradients)
    if len(outcome.thetas) != len(gradients):
        count = f"{len(outcome.thetas)} values for {len(gradients)} gradients"
        return f"It returned {count}. Return theta after each step, without the starting one."
    t = _first_difference(path, outcome.thetas)
    if t is None:
        return ""
    theta = outcome.thetas[t - 1]
    yours, right = apart(Decimal(repr(theta or 0)), path[t])
    given = ", ".join(f"{name}={text}" for name, text in trial.given.items())
    seen = ", ".join(map(shown_value, gradients[:t]))
    return (
        f"Step {t} is the first that differs: with {given} and gradients {seen}, "
        f"your theta is {'not finite' if theta is None else yours} and the rule's is {right}."
    )
