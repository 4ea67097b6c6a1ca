"""What the tutor asks of the harness, and what it is told."""

from dataclasses import dataclass, field
from typing import Literal

Takes = Literal["number", "array", "tensors"]


@dataclass
class Probe:
    """One run. Each tensor is given flat, and `gradients` holds all of them for each step."""

    name: str
    constants: dict[str, float]
    shapes: list[list[int]]
    start: list[list[float]]
    gradients: list[list[list[float]]]
    etas: list[float] = field(default_factory=list)  # for each step, if the rate changes
    is_repeat: bool = False  # of the probe before, with nothing loaded afresh


@dataclass
class Request:
    probes: list[Probe]
    rules: dict[str, list[str]]  # each one's constants
    spellings: dict[str, list[str]]  # each constant's names in code, likeliest first
    name: str = ""
    rule: str = ""
    is_positional: bool = False  # called as name(theta, gradients, *constants), for the whole path
    is_whole: bool = False  # every statement of the file is run, as `import` would


@dataclass
class Crash:
    """`no value` is arithmetic's own error, and `setup` is no fault of the code's."""

    message: str
    kind: Literal["no value", "fault", "other", "setup"] = "other"


@dataclass
class Trace:
    """θ after each step, as far as the run got. None stands for a value that is not finite."""

    thetas: list[list[list[float | None]]] = field(default_factory=list)
    crash: Crash | None = None
    has_uneven_layers: bool = False


@dataclass
class Reading:
    """The code's runs, under one guess at its rule and at how it is meant to be called."""

    rule: str
    passed: dict[str, str]  # the code's name for each constant that it was given
    untested: dict[str, bool]  # its other options, and whether each is on by default
    guessed: list[str]  # parameters whose names did not say what to pass
    takes: Takes
    traces: dict[str, Trace]
    assumed: str = ""


@dataclass
class Observed:
    name: str
    rule: str = ""  # what it is meant to be, if that is known
    readings: list[Reading] = field(default_factory=list)
    literals: list[float] = field(default_factory=list)
    crash: Crash | None = None  # why there are no readings
    printed: str = ""
