"""The request that the tutor sends to the harness, and the results that come back, as JSON."""

from dataclasses import dataclass, field
from typing import Literal

# The most that the code can update in one call: a number, an array, or several arrays.
Takes = Literal["number", "array", "tensors"]
Numbers = list[float | None]  # None stands for a value that is not finite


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
    keeps_defaults: bool = False  # nothing is passed for an argument that has a default


@dataclass
class Watch:
    """A request to run one probe again, and note what each line makes of one coordinate."""

    reading: int  # which of the optimizer's readings
    probe: str
    tensor: int
    coordinate: int
    first_step: int  # steps count from 1, and the code's set-up is step 0
    last_step: int


@dataclass
class Request:
    """What to run, and what the harness needs to know about the rules in order to call it."""

    probes: list[Probe]
    rules: dict[str, list[str]]  # the names of each rule's constants
    spellings: dict[str, list[str]]  # each constant's names in code, likeliest first
    name: str = ""  # the one function or class to call; by default, all that look like optimizers
    rule: str = ""  # what it is meant to be; by default, what its name says
    is_positional: bool = False  # called as name(theta, gradients, *constants), for the whole path
    is_exercise: bool = False  # the whole file is run, as `import` would, and must give back θ
    watches: dict[str, Watch] = field(default_factory=dict)  # by optimizer; only these are run


@dataclass
class Crash:
    """Why code stopped, or could not be run, as a sentence for the learner.

    The kind is "no value" for an error of arithmetic such as 1/0, "fault" for what is surely the
    code's own error, "setup" for what is surely not, and "other" if the way of calling it may be to
    blame.
    """

    message: str
    kind: Literal["no value", "fault", "other", "setup"] = "other"
    line: int = 0  # of the learner's file, if it is known


@dataclass
class Event:
    """One value that a statement made, while the code was being watched.

    A value is a list of numbers: the watched coordinate of each tensor in it.
    """

    step: int
    line: int
    last_line: int
    name: str  # what was assigned, as the code writes it, or "" for what is returned
    made: Numbers
    read: dict[str, Numbers]  # the statement's variables, as they were before it
    began: int  # the index of the first event in the functions that it called
    is_count: bool  # the value is a Python integer
    is_in_place: bool


@dataclass
class Trace:
    """θ after each step of one probe, as `thetas[step][tensor][coordinate]`, as far as it got."""

    thetas: list[list[Numbers]] = field(default_factory=list)
    crash: Crash | None = None
    has_uneven_layers: bool = False  # two layers with the same inputs ended up different
    has_changed_gradient: bool = False  # it wrote over a gradient that it was passed
    returned: Numbers = field(default_factory=list)  # by code that takes its own gradients


@dataclass
class Reading:
    """The code's runs, under one guess at its rule and at how it is meant to be called."""

    rule: str
    passed: dict[str, str]  # the code's name for each constant that it was given
    takes: Takes = "number"
    traces: dict[str, Trace] = field(default_factory=dict)  # by the probe's name
    untested: dict[str, bool] = field(default_factory=dict)  # other options, and whether each is on
    guessed: list[str] = field(default_factory=list)  # where the names did not say what to pass
    has_made_up_values: bool = False  # for some of those, which may be why it differs
    assumed: list[str] = field(default_factory=list)  # sentences on how it was called
    defaults: dict[str, float] = field(default_factory=dict)  # of the code's arguments, by name
    returns_an_update: bool = False  # and not θ
    takes_own_gradients: bool = False  # it calls a gradient function, at points that it chooses


@dataclass
class Observed:
    """Everything that the harness found out about one function or class."""

    name: str
    rule: str = ""  # what it is meant to be, if that is known
    readings: list[Reading] = field(default_factory=list)
    literals: list[float] = field(default_factory=list)  # the numbers written in the code
    does_clip: bool = False  # the code calls a function named for clipping
    crash: Crash | None = None  # why there are no readings
    printed: str = ""
    wrapper: str = ""  # Python for the learner to finish, if the code has to be wrapped
    source: list[str] = field(default_factory=list)  # the lines of the file
    defaults_lines: dict[str, int] = field(default_factory=dict)  # where each default is written
    events: list[Event] = field(default_factory=list)  # if it was watched
    part: str = ""  # the variable whose update was cut out of a training loop, if one was

    @property
    def key(self) -> str:
        """Return what tells it from the other results for the same file."""
        return f"{self.name}{self.part}"
