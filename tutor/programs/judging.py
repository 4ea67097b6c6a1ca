"""Marking a learner's function by what it returned, beside the rule and beside each slip."""

import math
from decimal import Decimal

from msgspec import Struct

from tutor.course.parts import CodePart, Trial
from tutor.course.recurrences import FiledRule, Recurrences, number, numbers
from tutor.grading.findings import (
    Finding,
    NamedSlip,
    Remark,
    SlipsMade,
    Trouble,
    WrongCount,
    WrongStep,
)
from tutor.grading.verdict import Mark
from tutor.notation.errors import DividesByZero, NotationError
from tutor.notation.evaluate import Budget, arithmetic
from tutor.runs.run import Run

TOLERANCE = 1e-6  # of the distance moved: room for float arithmetic in any order


class Outcome(Struct, frozen=True):
    """One call of the learner's function: θ after each step, or what went wrong."""

    thetas: list[float | None] = []  # None for a value that is not finite
    error: str = ""
    raised: str = ""  # the name of the exception, if there was one


def mark_program(name: str, part: CodePart, rule: FiledRule, outcomes: list[Outcome]) -> Mark:
    """`outcomes` are those of the trials in order, or just one if the file could not be loaded."""
    pairs = list(zip(part.trials, outcomes, strict=False))
    reading = (f"{part.function}()",)
    problem = next(filter(None, (_difference(rule, *pair) for pair in pairs)), None)
    if not problem:
        return Mark(name, "correct", reading, (Remark.FOLLOWS_THE_RULE,))
    slips = tuple(
        NamedSlip(slip)
        for slip in rule.source.slips
        if all(_follows(rule.slipped(slip), *pair) for pair in pairs)
    )
    findings = (problem, SlipsMade(slips[:2])) if slips else (problem,)
    return Mark(name, "incorrect", reading, findings)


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


def _difference(rule: Recurrences, trial: Trial, outcome: Outcome) -> Finding | None:
    if outcome.error:
        return Trouble(outcome.error)
    (path, _), gradients = _path(rule, trial), numbers(trial.gradients)
    if len(outcome.thetas) != len(gradients):
        return WrongCount(len(outcome.thetas), len(gradients))
    t = _first_difference(path, outcome.thetas)
    if t is None:
        return None
    theta = outcome.thetas[t - 1]
    yours = None if theta is None else Decimal(repr(theta))
    return WrongStep(trial.given, gradients[:t], yours, path[t])
