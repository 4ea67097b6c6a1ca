"""The runs that a learner's code is put through.

What the code did to one coordinate in one probe, and whether some lines do the same.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import Struct

from tutor.course.parts import Trial
from tutor.course.rules import Library, RuleLines, parse_number, parse_numbers
from tutor.diagnosis.harness.messages import Crash, Probe, Reading
from tutor.lab.stepper import Stepper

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


def standard_probes(library: Library) -> list[Probe]:
    """Those on one number come first, and are what a slip must explain."""
    rules = library.rules.values()
    defaults = {
        name: float(parse_number(text)) for rule in rules for name, text in rule.given.items()
    }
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
        given = {name: float(parse_number(text)) for name, text in trial.given.items()}
        gradients = list(map(float, parse_numbers(" ".join(trial.gradients))))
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


TOLERANCE = 2e-6  # of the distance moved: room for float arithmetic in any order
SINGLE_PRECISION = 5e-7  # of θ itself


class Case(Struct, frozen=True):
    """`thetas` ends at the first step that has no value, which is None."""

    constants: dict[str, float]  # those that the code was given
    start: float
    inputs: list[dict[str, float]]
    thetas: list[float | None]
    crash: Crash | None
    slack: float = 0  # for code that rounds

    @property
    def stands_still(self) -> bool:
        """Many slips would explain that, and so none does."""
        return len(self.thetas) > 1 and set(self.thetas) == {self.start}


class Parting(Struct, frozen=True):
    case: Case
    step: int
    right: float


def cases_of(
    probe: Probe, reading: Reading, tensor: int = 0, counts_tensors: bool = False
) -> list[Case]:
    """One for each coordinate of the tensor."""
    trace = reading.traces.get(probe.name)
    if trace is None:
        return []
    constants = {name: probe.constants[name] for name in probe.constants if name in reading.passed}
    found = []
    for place, start in enumerate(probe.start[tensor]):
        inputs = []
        for done, gradients in enumerate(probe.gradients):
            t = 1 + (done * len(probe.shapes) + tensor if counts_tensors else done)
            rate = {"eta": probe.etas[done]} if probe.etas else {}
            inputs.append({"g": gradients[tensor][place], "t": t, **rate})
        thetas = [step[tensor][place] for step in trace.thetas]
        if trace.crash:
            thetas.append(None)
        end = thetas.index(None) + 1 if None in thetas else len(thetas)
        crash = trace.crash if end > len(trace.thetas) else None
        found.append(Case(constants, start, inputs[:end], thetas[:end], crash))
    return found


class Judge:
    def __init__(self) -> None:
        self.stepper = Stepper(_divide_as_numpy_does)

    def parting(
        self, lines: RuleLines, fitted: Mapping[str, float], tried: list[Case]
    ) -> Parting | None:
        """Where the lines and the code first differ. `fitted` has the other constants."""
        for case in tried:
            moved = 0.0
            path = self.path(lines, fitted, case)
            for step, (right, theta) in enumerate(zip(path, case.thetas, strict=False), 1):
                if theta is None:
                    is_arithmetic = not case.crash or case.crash.kind == "no value"
                    is_alike = is_arithmetic and not self.stepper.finish_step()
                else:
                    moved = max(moved, abs(theta - case.start))
                    room = TOLERANCE * moved + SINGLE_PRECISION * abs(theta) + case.slack * step
                    is_alike = math.isfinite(right) and abs(theta - right) <= room
                if not is_alike:
                    return Parting(case, step, right)
        return None

    def path(self, lines: RuleLines, fitted: Mapping[str, float], case: Case) -> Iterator[float]:
        self.stepper.start(lines, {**fitted, **case.constants, "theta_0": case.start})
        return self.stepper.path(case.inputs)


def _divide_as_numpy_does(top: float, bottom: float) -> float:
    """Return top / bottom, or ±inf or NaN if bottom is 0, as the learner's NumPy code would."""
    return top / bottom if bottom else top * math.inf
