"""The runs that a learner's code is put through."""

import math
from collections.abc import Mapping
from dataclasses import replace

from tutor.course.library import Library
from tutor.course.parts import Trial
from tutor.course.recurrences import number, numbers
from tutor.harness.messages import Probe

# No two are alike, or add up to 1. Short memories and a large ε make every difference show.
TELLING = {
    "eta": 0.13, "beta_1": 0.7, "beta_2": 0.83, "rho": 0.79, "mu": 0.61, "eps": 0.03, "decay": 0.17,
    "psi": 0.23,
}  # fmt: skip
USUAL = {
    "eta": 0.011, "beta_1": 0.9, "beta_2": 0.99, "rho": 0.95, "mu": 0.9, "eps": 1e-8, "decay": 0.01,
}  # fmt: skip
START = 4 / 3  # which any rounding changes
MIXED = [1.7, 0.6, 2.9, -0.8, 0.0, 0.0, -3.1, 1.1, 1.1, 1.1, -0.2, 4.3]
LONG = [round(2.5 * math.sin(t * t), 1) or 1.0 for t in range(1, 101)] + [0.5] * 20
SIGNED = [[1.2, -0.7, 2.0], [-0.4, 0.0, 0.9], [0.0, 1.5, -2.2], [0.8, 0.3, 0.0]]
TENSOR_STEPS = 5


def probes(library: Library) -> list[Probe]:
    """Those on one number come first, and are what a slip must explain."""
    rules = library.rules.values()
    defaults = {name: float(number(text)) for rule in rules for name, text in rule.given.items()}
    telling, usual = defaults | TELLING, defaults | TELLING | USUAL
    mixed = _scalar("mixed", telling, START, MIXED)
    etas = [telling["eta"] / (1 + step // 2) for step in range(len(MIXED))]
    return [
        mixed,
        replace(mixed, name="again", is_repeat=True),
        _scalar("positive", telling, -START, [0.4, 2.2, 0.9, 3.7, 0.1, 1.2]),
        _scalar("negative", telling, START, [-2.5, -0.3, 60.0, -1.0]),
        _scalar("zero", telling, START, [0.0, 0.0, 1.5, 0.5]),
        _scalar("tiny", usual, 0.0, [3e-7, 1e-8, 2e-5, 4e-4]),
        _scalar("huge", telling, START, [3e3, 2e6, -5e8]),
        _scalar("long", usual, 2.0, LONG),
        replace(mixed, name="schedule", etas=etas),
        _tensors("vector", telling, [[3]]),
        _tensors("vector, changed", telling, [[3]], changed=1),
        Probe("signed", telling, [[3]], [[START, -START, 0.0]], [[each] for each in SIGNED]),
        _tensors("matrix", telling, [[2, 3]]),
        _tensors("pair", telling, [[3], [3]]),
        _tensors("pair, changed", telling, [[3], [3]], changed=3),
        _tensors("ragged", telling, [[3], [2]]),
        _tensors("three", telling, [[2], [2], [2]]),
    ]


def trial_probes(trials: tuple[Trial, ...]) -> list[Probe]:
    """An author's trials, and a long one from a whole number, which Python holds as an int."""
    found = []
    for place, trial in enumerate(trials, 1):
        given = {name: float(number(text)) for name, text in trial.given.items()}
        gradients = list(map(float, numbers(" ".join(trial.gradients))))
        found.append(_scalar(f"trial {place}", given, given.pop("theta_0", 0.0), gradients))
    return [*found, _scalar("long", found[0].constants, 2, LONG)] if found else []


def _scalar(name: str, constants: Mapping[str, float], start: float, gs: list[float]) -> Probe:
    return Probe(name, dict(constants), [[1]], [[start]], [[[g]] for g in gs])


def _tensors(
    name: str, constants: Mapping[str, float], shapes: list[list[int]], changed: int = 0
) -> Probe:
    """The gradients are positive, so that most slips leave them a value. The first `changed`
    coordinates have theirs tripled."""
    places, count = [], 0
    for shape in shapes:
        places.append(range(count, count + math.prod(shape)))
        count += math.prod(shape)

    def gradient(place: int, step: int) -> float:
        return round(1.6 + math.sin(3 * place + step * step), 1) * (3 if place < changed else 1)

    start = [[START + place for place in own] for own in places]
    steps = [[[gradient(n, t) for n in own] for own in places] for t in range(TENSOR_STEPS)]
    return Probe(name, dict(constants), shapes, start, steps)
