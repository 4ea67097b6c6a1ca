"""What the code did to one coordinate in one probe, and whether some lines do the same."""

import math
from collections.abc import Iterator, Mapping

from msgspec import Struct

from tutor.course.recurrences import Lines
from tutor.harness.messages import Crash, Probe, Reading
from tutor.programs.stepper import Stepper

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


def cases(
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
        self.stepper = Stepper()

    def parting(
        self, lines: Lines, fitted: Mapping[str, float], tried: list[Case]
    ) -> Parting | None:
        """Where the lines and the code first differ. `fitted` has the other constants."""
        for case in tried:
            moved = 0.0
            path = self.path(lines, fitted, case)
            for step, (right, theta) in enumerate(zip(path, case.thetas, strict=False), 1):
                if theta is None:
                    is_arithmetic = not case.crash or case.crash.kind == "no value"
                    is_alike = is_arithmetic and not self.stepper.finish_the_step()
                else:
                    moved = max(moved, abs(theta - case.start))
                    room = TOLERANCE * moved + SINGLE_PRECISION * abs(theta) + case.slack * step
                    is_alike = math.isfinite(right) and abs(theta - right) <= room
                if not is_alike:
                    return Parting(case, step, right)
        return None

    def path(self, lines: Lines, fitted: Mapping[str, float], case: Case) -> Iterator[float]:
        return self.stepper.path(lines, {**fitted, **case.constants}, case.start, case.inputs)
