"""One probe put through a learner's code, in one layout."""

import inspect
from collections import deque
from contextlib import suppress
from typing import Any

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.layouts import Layout, SelfFillingDict, flat, new_state
from tutor.diagnosis.harness.messages import Probe, Trace
from tutor.diagnosis.harness.names import CannotCall, Role, Slot, stem
from tutor.diagnosis.harness.signatures import Signature

CARRIED = (Role.PARAMETERS, Role.STATE, Role.SETTINGS, Role.COUNTER)


class _Enough(BaseException):
    """Ends a loop that has taken all of the probe's steps."""


def drive(signature: Signature, layout: Layout, probe: Probe, subject: Any, trace: Trace) -> None:
    _Driver(signature, layout, probe, trace).run(subject)


class _Driver:
    """`values` holds the arguments that last from one step to the next."""

    def __init__(self, signature: Signature, layout: Layout, probe: Probe, trace: Trace) -> None:
        self.signature = signature
        self.layout = layout
        self.probe = probe
        self.trace = trace
        self.constants: dict[str, Any] = dict(probe.constants)
        self.is_a_loop = bool(signature.having(Role.GRADIENT_FUNCTION))
        if self.is_a_loop and probe.etas:  # an array can be changed while the loop holds it
            self.constants["eta"] = numpy.array(probe.etas[0])
        self.instance: Any = None
        self.step = 0
        tensors = self._tensors(probe.start)
        self.zeros = [each * 0 for each in tensors]
        self.sizes = [len(flat(each)) for each in tensors]
        self.sets_grad = not signature.is_given_gradients
        is_wrapped = self.sets_grad and layout.holder != "object"
        self.tensors = list(map(layout.with_gradient, tensors)) if is_wrapped else tensors
        self.theta = layout.held(self.tensors)
        self.values: dict[str, Any] = {}
        self.point: list[float | None] = []  # at which a loop last asked for the gradient
        self.calls = self.calls_here = 0

    def run(self, subject: Any) -> None:
        function = self._made(subject) if self.signature.is_made else subject
        if self.is_a_loop:
            with suppress(_Enough):
                returned = function(**self._arguments(self.signature.calling))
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
            self._take_back(function(**self._arguments(self.signature.calling)))
            self._call_hook("post")
            self._record(self.theta)

    def _made(self, subject: Any) -> Any:
        self.instance = subject(**self._arguments(self.signature.making))
        for name in dir(subject):
            if names.is_a(names.SET_UP, name) and not name.startswith("_"):
                with suppress(TypeError):  # it may take nothing, and have been called already
                    getattr(self.instance, name)(self.theta)
        return getattr(self.instance, self.signature.method or "__call__")

    def _call_hook(self, when: str) -> None:
        """Such as post_update_params, beside update_params."""
        if hook := getattr(self.instance, f"{when}_{self.signature.method}", None):
            hook()

    def _set_gradients(self) -> None:
        if self.layout.holder == "object":
            self.theta.dweights, self.theta.dbiases = self._gradients()
            return
        for tensor, gradient in zip(self.tensors, self._gradients(), strict=True):
            tensor.grad = gradient

    def _tensors(self, values: list[list[float]]) -> list[Any]:
        tensors = list(map(self.layout.tensor, values, self.probe.shapes))
        if self.layout.holder in ("layers", "apart", "object") and len(tensors) == 1:
            tensors.append(self.layout.tensor([1.0], [1]))  # a layer must have its bias
        return tensors

    def _gradients(self) -> list[Any]:
        return self._tensors(self.probe.gradients[self.step])

    def _arguments(self, slots: list[Slot]) -> dict[str, Any]:
        return {slot.name: self._argument(slot) for slot in slots if slot.role is not Role.DEFAULT}

    def _argument(self, slot: Slot) -> Any:
        layout, is_apart = self.layout, self.layout.holder == "apart"
        place = self.signature.having(slot.role).index(slot)
        match slot.role:
            case Role.CONSTANT | Role.RATE_PAIR:
                return self._constant(slot.name)
            case Role.PARAMETERS:
                return self.theta[place] if is_apart else self.theta
            case Role.GRADIENTS:
                gradients = layout.held(self._gradients(), are_gradients=True)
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
        passed = self.signature.passed.items()
        values = tuple(self.constants[constant] for constant, own in passed if own == name)
        return values if values[1:] else values[0]

    def _new(self, slot: Slot) -> Any:
        keys = [key for key in self.signature.keys if key in self.signature.passed.values()]
        is_settings = slot.role is Role.SETTINGS
        if not is_settings and (self.signature.having(Role.SETTINGS) or not keys):
            return new_state(self.layout, self.zeros) if slot.is_required else slot.default
        store = SelfFillingDict(self.layout, self.zeros)
        store |= {key: 0.0 for key in self.signature.keys if names.is_a(names.SWITCHED_OFF, key)}
        store |= {key: self._constant(key) for key in keys}
        return store

    def _change_rate(self, eta: float) -> None:
        """Wherever the old rate is kept, as a scheduler would."""
        own = getattr(self.instance, "__dict__", {})
        for kept in (*self.values.values(), own, *own.get("param_groups", ())):
            for key, value in kept.items() if isinstance(kept, dict) else ():
                if isinstance(value, float) and value == self.constants["eta"]:
                    kept[key] = eta
        self.constants["eta"] = eta

    def _take_back(self, returned: Any) -> None:
        """What is returned goes to the parameter of its name, or else to the next in order."""
        results = list(returned) if isinstance(returned, tuple) else [returned]
        if not self.signature.having(Role.PARAMETERS):
            self._apply(results.pop(0))
        elif self.layout.holder == "apart" and returned is not None:
            self.theta, results = results[:2], []
        carried = [slot for slot in self.signature.calling if slot.role in CARRIED]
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
        if not any(slot.role is Role.PARAMETERS for slot in self.signature.calling):
            self._read_from_the_instance(returned)

    def _keep(self, slot: Slot, result: Any) -> None:
        if slot.role is Role.PARAMETERS:
            if self._is_like_theta(result) and not self.sets_grad:
                self.theta = result
        elif result is not None and (slot.role is not Role.COUNTER or isinstance(result, int)):
            self.values[slot.name] = result

    def _read_from_the_instance(self, returned: Any) -> None:
        """A class that is given θ once may keep a copy of it."""
        if self.sets_grad or not self.signature.having(Role.PARAMETERS):
            return
        own = getattr(self.instance, "__dict__", {}).items()
        kept = [value for name, value in own if names.is_a(names.PARAMETERS, name)]
        self.theta = next(filter(self._is_like_theta, (*kept, returned)), self.theta)

    def _apply(self, update: Any) -> None:
        if not self._is_like_theta(update):
            raise CannotCall("It is not given the parameters, and it returns no update.")
        pairs = zip(self.layout.tensors(self.theta), self.layout.tensors(update), strict=True)
        self.theta = self.layout.held([old + self.layout.direction * new for old, new in pairs])

    def _is_like_theta(self, value: Any) -> bool:
        with suppress(TypeError, ValueError):
            sizes = [len(flat(each)) for each in self.layout.tensors(value)]
            return value is not None and sizes == self.sizes
        return False

    def _record(self, theta: Any) -> None:
        if not self._is_like_theta(theta):
            raise CannotCall("The parameters change their shape.")
        self.trace.has_uneven_layers |= self.layout.has_uneven_layers(theta)
        tensors = self.layout.tensors(theta)[: len(self.probe.shapes)]
        self.trace.thetas.append([flat(each) for each in tensors])

    def _gradient_at(self, theta: Any, *_: object) -> Any:
        """A loop shows where it has got to each time that it asks for a gradient."""
        point = flat(theta)
        if self.calls and (point != self.point or self.calls_here == self.layout.calls_per_step):
            self.step, self.calls_here = self.step + 1, 0
            self._record(theta)
        self.point, self.calls, self.calls_here = point, self.calls + 1, self.calls_here + 1
        if self.step == len(self.probe.gradients):
            raise _Enough
        if self.probe.etas:
            self.constants["eta"][...] = self.probe.etas[self.step]
        return self._gradients()[0]
