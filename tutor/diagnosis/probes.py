"""The inputs that a learner's code is run on, and comparing its results with a rule's."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import Struct, structs

from tutor.course.parts import Trial
from tutor.course.rules import Library, RuleLines, parse_number, parse_numbers
from tutor.diagnosis.harness.messages import Crash, Probe, Reading
from tutor.lab.stepper import Stepper

# Constants that make every slip show: no two are equal or add up to 1, averages forget quickly,
# and ε is large.
REVEALING = {
    "eta": 0.13, "beta_1": 0.7, "beta_2": 0.83, "rho": 0.79, "mu": 0.61, "eps": 0.03, "decay": 0.17,
    "psi": 0.23,
}  # fmt: skip
USUAL = {
    "eta": 0.011, "beta_1": 0.9, "beta_2": 0.99, "rho": 0.95, "mu": 0.9, "eps": 1e-8, "decay": 0.01,
}  # fmt: skip
START = 4 / 3  # any rounding of θ changes this
MIXED = [1.7, 0.6, 2.9, -0.8, 0.0, 0.0, -3.1, 1.1, 1.1, 1.1, -0.2, 4.3]
LONG = [round(2.5 * math.sin(t * t), 1) or 1.0 for t in range(1, 101)] + [0.5] * 20
LONG *= 50  # the harness takes as much of it as the code calls for
SIGNED = [[1.2, -0.7, 2.0], [-0.4, 0.0, 0.9], [0.0, 1.5, -2.2], [0.8, 0.3, 0.0]]
TENSOR_STEPS = 5
TOLERANCE = 5e-6  # of the distance moved: room for float arithmetic in any order
SINGLE_PRECISION = 5e-7  # of θ itself, and more as the errors of many steps add up


class Case(Struct, frozen=True):
    """What the code was given and what it did, for one coordinate in one probe.

    `thetas` has θ after each step. If a step has no value, the list ends there with None.
    """

    constants: dict[str, float]  # those that the code was given
    start: float
    inputs: list[dict[str, float]]  # for each step, such as {"g": 1.7, "t": 1}
    thetas: list[float | None]
    crash: Crash | None
    slack: float = 0  # the extra error allowed at each step, for code that rounds
    probe: str = ""
    tensor: int = 0
    coordinate: int = 0
    repeats_steps: bool = False  # step t stands for t steps, each with that step's gradient

    def up_to(self, step: int) -> "Case":
        """Return the case without the steps that come after this one."""
        return structs.replace(self, inputs=self.inputs[:step], thetas=self.thetas[:step])

    @property
    def stands_still(self) -> bool:
        """Say whether θ stayed at its start over two or more steps."""
        return len(self.thetas) > 1 and set(self.thetas) == {self.start}


class Disagreement(Struct, frozen=True):
    """The first step of a case, counting from 1, at which the code and a rule disagree."""

    case: Case
    step: int
    right: float  # θ by the rule

    @property
    def crash(self) -> Crash | None:
        """Return the crash, if that is what the code did at this step."""
        return self.case.crash if self.case.thetas[self.step - 1] is None else None


def standard_probes(library: Library) -> list[Probe]:
    """Return the probes that any optimizer is diagnosed with.

    Those on a single number come first, and are what a slip must explain. The rest use arrays and
    several tensors.
    """
    rules = library.rules.values()
    defaults = {
        name: float(parse_number(text)) for rule in rules for name, text in rule.given.items()
    }
    revealing, usual = defaults | REVEALING, defaults | REVEALING | USUAL
    mixed = _scalar_probe("mixed", revealing, START, MIXED)
    etas = [revealing["eta"] / (1 + step // 2) for step in range(len(MIXED))]
    return [
        mixed,
        replace(mixed, name="again", is_repeat=True),
        _scalar_probe("positive", revealing, -START, [0.4, 2.2, 0.9, 3.7, 0.1, 1.2]),
        _scalar_probe("negative", revealing, START, [-2.5, -0.3, 60.0, -1.0]),
        _scalar_probe("zero", revealing, START, [0.0, 0.0, 1.5, 0.5]),
        _scalar_probe("tiny", usual, 0.0, [3e-7, 1e-8, 2e-5, 4e-4]),
        _scalar_probe("huge", revealing, START, [3e3, 2e6, -5e8]),
        _scalar_probe("long", usual, 2.0, LONG),
        replace(mixed, name="schedule", etas=etas),
        replace(mixed, name="defaults", keeps_defaults=True),
        _tensor_probe("vector", revealing, [[3]]),
        _tensor_probe("vector, changed", revealing, [[3]], changed=1),
        Probe("signed", revealing, [[3]], [[START, -START, 0.0]], [[each] for each in SIGNED]),
        _tensor_probe("matrix", revealing, [[2, 3]]),
        _tensor_probe("pair", revealing, [[3], [3]]),
        _tensor_probe("pair, changed", revealing, [[3], [3]], changed=3),
        _tensor_probe("ragged", revealing, [[3], [2]]),
        _tensor_probe("three", revealing, [[2], [2], [2]]),
    ]


def trial_probes(trials: tuple[Trial, ...]) -> list[Probe]:
    """Return a probe for each of an author's trials, then one long probe. No trials give [].

    The long one starts from an int, since some code goes wrong when θ is not a float.
    """
    found = []
    for place, trial in enumerate(trials, 1):
        given = {name: float(parse_number(text)) for name, text in trial.given.items()}
        gradients = list(map(float, parse_numbers(" ".join(trial.gradients))))
        found.append(_scalar_probe(f"trial {place}", given, given.pop("theta_0", 0.0), gradients))
    return [*found, _scalar_probe("long", found[0].constants, 2, LONG)] if found else []


def cases_of(
    probe: Probe, reading: Reading, tensor: int = 0, counts_tensors: bool = False
) -> list[Case]:
    """Return a Case for each coordinate of one tensor, or [] if the probe was not run.

    A case ends at its first step that crashed or is not finite. With `counts_tensors`, t advances
    at every tensor and not at every step, as some code has it.
    """
    trace = reading.traces.get(probe.name)
    if trace is None:
        return []
    constants = {name: probe.constants[name] for name in probe.constants if name in reading.passed}
    found = []
    for place, start in enumerate(probe.start[tensor]):
        inputs = []
        for done, gradients in enumerate(probe.gradients[: len(trace.thetas) + 1]):
            t = 1 + (done * len(probe.shapes) + tensor if counts_tensors else done)
            rate = {"eta": probe.etas[done]} if probe.etas else {}
            inputs.append({"g": gradients[tensor][place], "t": t, **rate})
        thetas = [step[tensor][place] for step in trace.thetas]
        if trace.crash:
            thetas.append(None)
        end = thetas.index(None) + 1 if None in thetas else len(thetas)
        crash = trace.crash if end > len(trace.thetas) else None
        found.append(
            Case(constants, start, inputs[:end], thetas[:end], crash, 0, probe.name, tensor, place)
        )
    return found


class Judge:
    """Runs a rule's lines on the inputs of a case, to compare them with what the code did."""

    def __init__(self) -> None:
        self.stepper = Stepper(_divide_as_numpy_does)

    def first_disagreement(
        self, lines: RuleLines, fitted: Mapping[str, float], tried: list[Case]
    ) -> Disagreement | None:
        """Return where the lines first disagree with the code, or None if they never do.

        Values agree within a tolerance plus the case's `slack`. A step at which the code has no
        value agrees only if the lines have none either, and any crash was one of arithmetic.
        `fitted` has values for the constants that the code was not given.
        """
        for case in tried:
            moved = 0.0
            path = self.path(lines, fitted, case)
            for step, (right, theta) in enumerate(zip(path, case.thetas, strict=False), 1):
                if theta is None:
                    is_arithmetic = not case.crash or case.crash.kind == "no value"
                    is_alike = is_arithmetic and not self.stepper.finish_step()
                else:
                    moved = max(moved, abs(theta - case.start))
                    drift = SINGLE_PRECISION * abs(theta) * max(1, step**0.5 / 4)
                    room = TOLERANCE * moved + drift + case.slack * step
                    is_alike = math.isfinite(right) and abs(theta - right) <= room
                if not is_alike:
                    return Disagreement(case, step, right)
        return None

    def path(self, lines: RuleLines, fitted: Mapping[str, float], case: Case) -> Iterator[float]:
        """Yield θ after each step when the lines are run on the case's inputs."""
        self.stepper.start(lines, {**fitted, **case.constants, "theta_0": case.start})
        if not case.repeats_steps:
            return self.stepper.path(case.inputs)
        calls = ([each | {"t": t} for t in range(1, int(each["t"]) + 1)] for each in case.inputs)
        return ([*self.stepper.path(each)][-1] for each in calls)

    def columns(
        self, lines: RuleLines, fitted: Mapping[str, float], case: Case
    ) -> dict[str, dict[int, float]]:
        """Return each line's value at each step, when every step starts from the code's own θ."""
        found: dict[str, dict[int, float]] = {name: {} for name, _ in lines}
        path = self.path(lines, fitted, case)
        for step, (_, theta) in enumerate(zip(path, case.thetas, strict=False), 1):
            self.stepper.finish_step()
            for name, values in found.items():
                values[step] = self.stepper.columns[name][-1]
            self.stepper.columns["theta"][-1] = math.nan if theta is None else theta
        return found

    def rates(self, lines: RuleLines, fitted: Mapping[str, float], case: Case) -> list[float]:
        """Return the rate at each step with which the lines would reach the code's θ.

        The list ends where no rate would. A step's θ is a straight-line function of its rate.
        """
        self.stepper.start(lines, {**fitted, **case.constants, "theta_0": case.start})
        found: list[float] = []
        for given, theta in zip(case.inputs, case.thetas, strict=False):
            without, with_one = (self.stepper.try_step(given | {"eta": eta}) for eta in (0, 1))
            if theta is None or not abs(with_one - without) > 0:
                break
            found.append((theta - without) / (with_one - without))
            list(self.stepper.path([given | {"eta": found[-1]}]))
        return found


def _divide_as_numpy_does(top: float, bottom: float) -> float:
    """Return top / bottom, or ±inf or NaN if bottom is 0, as the learner's NumPy code would."""
    return top / bottom if bottom else top * math.inf


def _scalar_probe(
    name: str, constants: Mapping[str, float], start: float, gradients: list[float]
) -> Probe:
    """Return a probe on a single number, with one step for each gradient."""
    return Probe(name, dict(constants), [[1]], [[start]], [[[g]] for g in gradients])


def _tensor_probe(
    name: str, constants: Mapping[str, float], shapes: list[list[int]], changed: int = 0
) -> Probe:
    """Return a probe on tensors of these shapes, with made-up gradients.

    The gradients are positive, so that most slips still give a value. The first `changed`
    coordinates, counted across the tensors, have theirs tripled.
    """
    places, count = [], 0
    for shape in shapes:
        places.append(range(count, count + math.prod(shape)))
        count += math.prod(shape)

    def gradient(place: int, step: int) -> float:
        """Return the gradient of one coordinate at one step."""
        return round(1.6 + math.sin(3 * place + step * step), 1) * (3 if place < changed else 1)

    start = [[START + place for place in own] for own in places]
    steps = [[[gradient(n, t) for n in own] for own in places] for t in range(TENSOR_STEPS)]
    return Probe(name, dict(constants), shapes, start, steps)
