"""Running one probe through code that holds its own loop, or that takes its own gradients."""

import inspect
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall
from tutor.diagnosis.harness.driving import NOT_THETA, Driver
from tutor.diagnosis.harness.forms import Form, StandIn, pack
from tutor.diagnosis.harness.messages import Numbers, Probe, Trace
from tutor.diagnosis.harness.names import Role, Slot, is_a
from tutor.diagnosis.harness.signatures import Signature
from tutor.diagnosis.harness.tensors import flatten


class _ProbeFinished(BaseException):
    """Ends a loop that has taken all of the probe's steps."""


class LoopDriver(Driver):
    """One run through code that calls a gradient function, in a loop or once at each call.

    The code is followed by the points at which it asks for a gradient.
    """

    def __init__(self, signature: Signature, probe: Probe, trace: Trace) -> None:
        super().__init__(signature, probe, trace)
        if probe.etas and signature.is_a_loop:  # an array can be changed while the loop holds it
            self.constants["eta"] = numpy.array(probe.etas[0])
        for slot in signature.with_role(Role.GRADIENT_FUNCTION):
            self.values[slot.name] = _Oracle(self._gradient_at)
        self.point: object = None  # where the code last asked for the gradient
        self.calls_here = 0
        self.calls_per_step = self.way.pick("gradients asked for at each point", [1, 2, 3])

    def run(self, subject: Any) -> None:
        """Let the code take all of the probe's steps, and record them in the trace."""
        if not self.signature.with_role(Role.PARAMETERS):
            raise CannotCall("It takes no θ to start from.")
        function = self._made(subject)
        with suppress(_ProbeFinished):
            if not self.signature.is_a_loop:
                self._run_by_steps(function)
                return
            returned = self._call(function, self.signature.step_slots)
            if inspect.isgenerator(returned):
                deque(returned, maxlen=0)
            else:
                self.trace.returned = numbers_in(returned)

    def _run_by_steps(self, function: Callable[..., Any]) -> None:
        """Call code that takes one step, until it has asked for all of the probe's gradients."""
        for step in range(len(self.probe.gradients) + 1):
            if step < len(self.probe.etas):
                self._change_rate(self.probe.etas[step])
            self.calls_here = self.calls_per_step  # so that its next question begins a step
            self._keep_results(self._call(function, self.signature.step_slots))
            self.trace.returned += numbers_in(self.theta)[:1]

    def _form(self) -> Form:
        """Return the form in which θ is given to the code, which is likeliest to be one array."""
        return self.way.pick("form of θ", ["array", "number", "list", "tuples", "dict"])

    def _argument(self, slot: Slot, siblings: list[Slot]) -> Any:
        """Return the value to pass for a slot. On its defaults, a loop is let run to its end."""
        if slot.role is Role.STEP_COUNT:
            return len(self.probe.gradients) + (0 if self.probe.keeps_defaults else 2)
        if slot.role is Role.COUNTER and slot.name not in self.values:
            return len(self.trace.returned) + self._first_count(slot.name, slot)
        return super()._argument(slot, siblings)

    def _gradient_at(self, *arguments: Any) -> Any:
        """Return the probe's gradient to code that asks for one, and record θ at each new step.

        A step begins when θ has moved, or after `calls_per_step` calls at one point. Raise
        _ProbeFinished when the probe has no more gradients.
        """
        # θ is one of the arguments, or else it is all of them, as in gradient(x, y).
        likely = (each for each in (*arguments, arguments) if self._numbers(each) is not None)
        theta: Any = next(likely, arguments)
        point = self._numbers(theta)
        if self.supply.step < 0:
            self.supply.step = 0
            self.calls_here = 0
        elif point != self.point or self.calls_here >= self.calls_per_step:
            self._record(theta)
            self.supply.step, self.calls_here = self.supply.step + 1, 0
        self.point, self.calls_here = point, self.calls_here + 1
        if self.supply.step == len(self.probe.gradients):
            raise _ProbeFinished
        if self.probe.etas and self.signature.is_a_loop:
            self.constants["eta"][...] = self.probe.etas[self.supply.step]
        gradient = pack(self.supply, "gradient", self.form, self.indices)
        if self.form == "array" and hasattr(theta, "reshape"):
            gradient = gradient.reshape(theta.shape)
        with_loss = self.way.pick("gradient function gives", ["gradient", "loss and gradient"])
        return gradient if with_loss == "gradient" else (1 / (1 + self.supply.step), gradient)


class _Oracle:
    """A gradient function that can also be an object, with methods for the gradient and loss."""

    def __init__(self, gradient_at: Callable[..., Any]) -> None:
        self.gradient_at = gradient_at

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.gradient_at(*arguments, *named.values())

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or is_a(names.CONTENTS, name):
            raise AttributeError(name)
        return self if is_a(names.GRADIENTS, name) else lambda *_, **__: 1.0


def numbers_in(value: Any, depth: int = 4) -> Numbers:
    """Return the numbers in a value, however it nests its lists, dictionaries and tensors."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [each for item in value for each in numbers_in(item, depth - 1)] if depth else []
    with suppress(*NOT_THETA):
        return [] if isinstance(value, str | bool | StandIn) else flatten(value)
    return []


def returns_a_path(signature: Signature) -> bool:
    """Say whether the code looks like f(theta, gradients, …), which returns θ after every step.

    It must have no constructor, and take no state, settings or counter. The gradients' name must
    end in "s", and θ's must not.
    """
    roles = [slot.role for slot in signature.step_slots]
    if signature.code.constructor is not None or roles[:2] != [Role.PARAMETERS, Role.GRADIENTS]:
        return False
    theta, gradients = (slot.name for slot in signature.step_slots[:2])
    keeps_no_state = not {Role.STATE, Role.SETTINGS, Role.COUNTER} & set(roles)
    is_one_tensor = not theta.endswith("s") and not is_a(names.MODEL, theta)
    return keeps_no_state and gradients.endswith("s") and is_one_tensor


def drive_whole_path(
    passed: dict[str, str] | None, probe: Probe, function: Any, trace: Trace
) -> None:
    """Run a probe through a function that takes all the gradients, and record its θs in `trace`.

    `passed` has the function's name for each constant. If it is None, they are passed in order. An
    ArithmeticError or ValueError is raised again, once shorter runs have recorded how far it gets.
    """
    in_order = list(probe.constants.values()) if passed is None else []
    named = {own: probe.constants[constant] for constant, own in (passed or {}).items()}

    def take(steps: int) -> None:
        """Call the function with the first `steps` gradients, and put its path in the trace."""
        gradients = [step[0][0] for step in probe.gradients[:steps]]
        returned = function(probe.start[0][0], gradients, *in_order, **named)
        trace.thetas = _thetas(returned, steps)

    try:
        take(len(probe.gradients))
    except (ArithmeticError, ValueError):
        for steps in range(1, len(probe.gradients)):  # to learn how far it gets
            take(steps)
        raise


def _thetas(returned: Any, steps: int) -> list[list[Numbers]]:
    """Return a returned path in the form of `Trace.thetas`.

    Raise CannotCall unless it has one value for each step.
    """
    if not hasattr(returned, "__iter__"):
        raise CannotCall(f"It returned {returned!r:.40}. Return a list: theta after each step.")
    thetas = [[flatten(theta)[:1]] for theta in islice(returned, 10 * steps)]
    if len(thetas) != steps:
        remedy = "Return theta after each step, without the starting one."
        raise CannotCall(f"It returned {len(thetas)} values for {steps} gradients. {remedy}")
    return thetas
