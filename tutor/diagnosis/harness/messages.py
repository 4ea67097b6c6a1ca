"""The request that the tutor sends to the harness, and the results that come back, as JSON."""

from dataclasses import dataclass, field
from typing import Literal

# The most that the code can update in one call: a number, an array, or several arrays.
Takes = Literal["number", "array", "tensors"]


@dataclass
class Probe:
    """The inputs for one run of the learner's code.

    Tensors are flat lists, indexed as `start[tensor][coordinate]` and
    `gradients[step][tensor][coordinate]`.
    """

    name: str
    constants: dict[str, float]
    shapes: list[list[int]]
    start: list[list[float]]
    gradients: list[list[list[float]]]
    etas: list[float] = field(default_factory=list)  # the rate at each step, if it changes
    is_repeat: bool = False  # it repeats the previous probe, without reloading the code


@dataclass
class Request:
    """What to run, and what the harness needs to know about the rules in order to call it."""

    probes: list[Probe]
    rules: dict[str, list[str]]  # the names of each rule's constants
    spellings: dict[str, list[str]]  # each constant's names in code, likeliest first
    name: str = ""  # the one function or class to call; by default, all that look like optimizers
    rule: str = ""  # what it is meant to be; by default, what its name says
    is_positional: bool = False  # called as name(theta, gradients, *constants), for the whole path
    is_whole: bool = False  # every statement of the file is run, as `import` would


@dataclass
class Crash:
    """Why code stopped, or could not be run, as a sentence for the learner.

    The kind is "no value" for an error of arithmetic such as 1/0, "fault" for what is surely the
    code's own error, "setup" for what is surely not, and "other" if the way of calling it may be to
    blame.
    """

    message: str
    kind: Literal["no value", "fault", "other", "setup"] = "other"


@dataclass
class Trace:
    """θ after each step of one probe, as far as the run got.

    It is indexed as `thetas[step][tensor][coordinate]`. None stands for a value that is not finite.
    """

    thetas: list[list[list[float | None]]] = field(default_factory=list)
    crash: Crash | None = None
    has_uneven_layers: bool = False  # two layers with the same inputs ended up different


@dataclass
class Reading:
    """The code's runs, under one guess at its rule and at how it is meant to be called."""

    rule: str
    passed: dict[str, str]  # the code's name for each constant that it was given
    untested: dict[str, bool]  # its other options, and whether each is on by default
    guessed: list[str]  # parameters whose names did not say what to pass
    takes: Takes
    traces: dict[str, Trace]  # by the probe's name
    assumed: str = ""  # a sentence for the learner, if the way of calling it was a choice


@dataclass
class Observed:
    """Everything that the harness found out about one function or class."""

    name: str
    rule: str = ""  # what it is meant to be, if that is known
    readings: list[Reading] = field(default_factory=list)
    literals: list[float] = field(default_factory=list)  # the numbers written in the code
    crash: Crash | None = None  # why there are no readings
    printed: str = ""
