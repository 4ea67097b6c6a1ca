"""Running one probe through a learner's code, and recording θ after each step."""

import inspect
from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall
from tutor.diagnosis.harness.layouts import Layout, SelfFillingDict, flatten, new_state
from tutor.diagnosis.harness.messages import Probe, Trace
from tutor.diagnosis.harness.names import Role, Slot, stem
from tutor.diagnosis.harness.signatures import Signature

# The arguments whose new values a step may return.
CARRIED_ROLES = (Role.PARAMETERS, Role.STATE, Role.SETTINGS, Role.COUNTER)


class _ProbeFinished(BaseException):
    """Ends a loop that has taken all of the probe's steps."""


def drive(signature: Signature, layout: Layout, probe: Probe, subject: Any, trace: Trace) -> None:
    """Run a probe through a step function, class or loop, and record each θ in `trace`."""
    _Driver(signature, layout, probe, trace).run(subject)


def returns_a_path(signature: Signature) -> bool:
    """Say whether the code looks like f(theta, gradients, …), which returns θ after every step.

    It must have no constructor, and take no state, settings or counter. The gradients' name must
    end in "s", and θ's must not.
    """
    roles = [slot.role for slot in signature.step_slots]
    if signature.has_constructor or roles[:2] != [Role.PARAMETERS, Role.GRADIENTS]:
        return False
    theta, gradients = (slot.name for slot in signature.step_slots[:2])
    keeps_no_state = not {Role.STATE, Role.SETTINGS, Role.COUNTER} & set(roles)
    return keeps_no_state and gradients.endswith("s") and not theta.endswith("s")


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


class _Driver:
    """The state of one run. `values` holds the arguments that last from one step to the next."""

    def __init__(self, signature: Signature, layout: Layout, probe: Probe, trace: Trace) -> None:
        self.signature = signature
        self.layout = layout
        self.probe = probe
        self.trace = trace
        self.constants: dict[str, Any] = dict(probe.constants)
        self.is_a_loop = bool(signature.with_role(Role.GRADIENT_FUNCTION))
        if self.is_a_loop and probe.etas:  # an array can be changed while the loop holds it
            self.constants["eta"] = numpy.array(probe.etas[0])
        self.instance: Any = None
        self.step = 0
        tensors = self._tensors(probe.start)
        self.zeros = [each * 0 for each in tensors]
        self.sizes = [len(flatten(each)) for each in tensors]
        self.sets_grad = not signature.is_given_gradients
        is_wrapped = self.sets_grad and layout.holder != "object"
        self.tensors = list(map(layout.as_parameter, tensors)) if is_wrapped else tensors
        self.theta = layout.pack(self.tensors)
        self.values: dict[str, Any] = {}
        self.point: list[float | None] = []  # where a loop last asked for the gradient
        self.calls = self.calls_here = 0  # to the gradient function: in all, and at this point

    def run(self, subject: Any) -> None:
        """Take all of the probe's steps with the code, and record them in the trace."""
        function = self._made(subject) if self.signature.has_constructor else subject
        if self.is_a_loop:
            with suppress(_ProbeFinished):
                returned = function(**self._arguments(self.signature.step_slots))
                if inspect.isgenerator(returned):
                    deque(returned, maxlen=0)
            return
        for step in range(len(self.probe.gradients)):
            self.step = step
            if self.probe.etas:
                self._change_rate(self.probe.etas[step])
            if self.sets_grad:
                self._set_gradients()
            self._call_hook("pre")
            self._keep_results(function(**self._arguments(self.signature.step_slots)))
            self._call_hook("post")
            self._record(self.theta)

    def _made(self, subject: Any) -> Any:
        """Call the class or factory and any set-up method, and return what takes a step."""
        self.instance = subject(**self._arguments(self.signature.constructor_slots))
        for name in dir(subject):
            if names.is_a(names.SET_UP_METHOD, name) and not name.startswith("_"):
                with suppress(TypeError):  # it may take nothing, and have been called already
                    getattr(self.instance, name)(self.theta)
        return getattr(self.instance, self.signature.method or "__call__")

    def _call_hook(self, when: str) -> None:
        """Call the "pre" or "post" method of the step, such as post_update_params, if any."""
        if hook := getattr(self.instance, f"{when}_{self.signature.method}", None):
            hook()

    def _set_gradients(self) -> None:
        """Put this step's gradients on the parameters, as `.grad` or `.dweights` and `.dbiases`."""
        if self.layout.holder == "object":
            self.theta.dweights, self.theta.dbiases = self._gradients()
            return
        for tensor, gradient in zip(self.tensors, self._gradients(), strict=True):
            tensor.grad = gradient

    def _tensors(self, values: list[list[float]]) -> list[Any]:
        """Return flat lists as tensors of the probe's shapes, plus a bias if a layer needs one."""
        tensors = list(map(self.layout.make_tensor, values, self.probe.shapes))
        if self.layout.holder in ("layers", "apart", "object") and len(tensors) == 1:
            tensors.append(self.layout.make_tensor([1.0], [1]))  # a layer must have its bias
        return tensors

    def _gradients(self) -> list[Any]:
        """Return this step's gradients, as new tensors."""
        return self._tensors(self.probe.gradients[self.step])

    def _arguments(self, slots: list[Slot]) -> dict[str, Any]:
        """Return the keyword arguments for these slots, leaving out any that keep their default."""
        return {slot.name: self._argument(slot) for slot in slots if slot.role is not Role.DEFAULT}

    def _argument(self, slot: Slot) -> Any:
        """Return the value to pass for a slot at this step, according to its role."""
        layout, is_apart = self.layout, self.layout.holder == "apart"
        place = self.signature.with_role(slot.role).index(slot)
        match slot.role:
            case Role.CONSTANT | Role.RATE_PAIR:
                return self._constant(slot.name)
            case Role.PARAMETERS:
                return self.theta[place] if is_apart else self.theta
            case Role.GRADIENTS:
                gradients = layout.pack(self._gradients(), are_gradients=True)
                return gradients[place] if is_apart else gradients
            case Role.COUNTER:
                return self.values.get(slot.name, self.step + layout.first_count)
            case Role.STATE | Role.SETTINGS:
                if slot.name not in self.values:
                    self.values[slot.name] = self._new(slot)
                return self.values[slot.name]
        return {
            Role.ZERO: 0.0,
            Role.ONE: 1,
            Role.GRADIENT_FUNCTION: self._gradient_at,
            Role.OBJECTIVE: lambda *_: 1 / (1 + self.calls),
            Role.STEP_COUNT: len(self.probe.gradients) + 2,
            Role.SIZE: self.sizes[0],
            Role.SHAPE: tuple(self.probe.shapes[0]),
            Role.KEY: 0,
        }[slot.role]

    def _constant(self, name: str) -> Any:
        """Return the value of the constant that the code calls `name`, or a pair for `betas`."""
        passed = self.signature.passed.items()
        values = tuple(self.constants[constant] for constant, own in passed if own == name)
        return values if values[1:] else values[0]

    def _new(self, slot: Slot) -> Any:
        """Return the first value of a state or settings argument.

        Settings get a dictionary that holds the constants, as does state if the code reads its
        constants by key and takes no settings. Other state gets its default, or else zeros.
        """
        keys = [key for key in self.signature.keys if key in self.signature.passed.values()]
        is_settings = slot.role is Role.SETTINGS
        if not is_settings and (self.signature.with_role(Role.SETTINGS) or not keys):
            return new_state(self.layout, self.zeros) if slot.is_required else slot.default
        store = SelfFillingDict(self.layout, self.zeros)
        store |= {key: 0.0 for key in self.signature.keys if names.is_a(names.SWITCHED_OFF, key)}
        store |= {key: self._constant(key) for key in keys}
        return store

    def _change_rate(self, eta: float) -> None:
        """Replace the learning rate wherever the code keeps it, as a scheduler would."""
        own = getattr(self.instance, "__dict__", {})
        for kept in (*self.values.values(), own, *own.get("param_groups", ())):
            for key, value in kept.items() if isinstance(kept, dict) else ():
                if isinstance(value, float) and value == self.constants["eta"]:
                    kept[key] = eta
        self.constants["eta"] = eta

    def _keep_results(self, returned: Any) -> None:
        """Keep what a step returned as the θ and state for the next step.

        Each result goes to the parameter with the same name, or else to the next one in order. If
        the code is never given θ, its first result is applied to θ as an update.
        """
        results = list(returned) if isinstance(returned, tuple) else [returned]
        if not self.signature.with_role(Role.PARAMETERS):
            self._apply(results.pop(0))
        elif self.layout.holder == "apart" and returned is not None:
            self.theta, results = results[:2], []
        carried = [slot for slot in self.signature.step_slots if slot.role in CARRIED_ROLES]
        carried.sort(key=lambda slot: (slot.role is not Role.PARAMETERS, slot.role is Role.COUNTER))
        labels = [*self.signature.returned[-len(results) :], *[""] * len(results)]
        unnamed = []
        for label, result in zip(labels, results, strict=False):
            if slot := next((each for each in carried if stem(each.name) == stem(label)), None):
                carried.remove(slot)
                self._keep(slot, result)
            else:
                unnamed.append(result)
        for slot, result in zip(carried, unnamed, strict=False):
            self._keep(slot, result)
        if not any(slot.role is Role.PARAMETERS for slot in self.signature.step_slots):
            self._read_from_the_instance(returned)

    def _keep(self, slot: Slot, result: Any) -> None:
        """Store one returned value as the slot's next argument, unless it is of the wrong kind."""
        if slot.role is Role.PARAMETERS:
            if self._is_like_theta(result) and not self.sets_grad:
                self.theta = result
        elif result is not None and (slot.role is not Role.COUNTER or isinstance(result, int)):
            self.values[slot.name] = result

    def _read_from_the_instance(self, returned: Any) -> None:
        """Update θ from the attributes or the result of an object that was given θ only once."""
        if self.sets_grad or not self.signature.with_role(Role.PARAMETERS):
            return
        own = getattr(self.instance, "__dict__", {}).items()
        kept = [value for name, value in own if names.is_a(names.PARAMETERS, name)]
        self.theta = next(filter(self._is_like_theta, (*kept, returned)), self.theta)

    def _apply(self, update: Any) -> None:
        """Move θ by an update that the code returned. Raise CannotCall if it is not θ's size."""
        if not self._is_like_theta(update):
            raise CannotCall("It is not given the parameters, and it returns no update.")
        pairs = zip(self.layout.unpack(self.theta), self.layout.unpack(update), strict=True)
        self.theta = self.layout.pack([old + self.layout.direction * new for old, new in pairs])

    def _is_like_theta(self, value: Any) -> bool:
        """Say whether the value holds as many tensors as θ, of the same sizes."""
        with suppress(TypeError, ValueError):
            sizes = [len(flatten(each)) for each in self.layout.unpack(value)]
            return value is not None and sizes == self.sizes
        return False

    def _record(self, theta: Any) -> None:
        """Append θ to the trace. Raise CannotCall if its size has changed."""
        if not self._is_like_theta(theta):
            raise CannotCall("The parameters change their shape.")
        self.trace.has_uneven_layers |= self.layout.has_uneven_layers(theta)
        tensors = self.layout.unpack(theta)[: len(self.probe.shapes)]
        self.trace.thetas.append([flatten(each) for each in tensors])

    def _gradient_at(self, theta: Any, *_: object) -> Any:
        """Return the probe's gradient to a loop that asks for one, and record θ at each new step.

        A step begins when θ has moved, or after `calls_per_step` calls at one point. Raise
        _ProbeFinished when the probe has no more gradients.
        """
        point = flatten(theta)
        if self.calls and (point != self.point or self.calls_here == self.layout.calls_per_step):
            self.step, self.calls_here = self.step + 1, 0
            self._record(theta)
        self.point, self.calls, self.calls_here = point, self.calls + 1, self.calls_here + 1
        if self.step == len(self.probe.gradients):
            raise _ProbeFinished
        if self.probe.etas:
            self.constants["eta"][...] = self.probe.etas[self.step]
        return self._gradients()[0]


def _thetas(returned: Any, steps: int) -> list[list[list[float | None]]]:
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
