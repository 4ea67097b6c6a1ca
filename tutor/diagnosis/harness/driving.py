"""Running one probe through a learner's code, and recording θ after each step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall, Missing
from tutor.diagnosis.harness.forms import (
    HOLDERS,
    KEYS,
    PLAIN,
    Form,
    Found,
    SelfFillingDict,
    StandIn,
    likely_forms,
    pack,
    unpack,
    with_gradients,
)
from tutor.diagnosis.harness.messages import Numbers, Probe, Takes, Trace
from tutor.diagnosis.harness.names import Role, Slot, is_a, stem
from tutor.diagnosis.harness.outline import functions_from_factory
from tutor.diagnosis.harness.signatures import Signature
from tutor.diagnosis.harness.tensors import Supply, flatten

# The arguments whose new values a step may return.
CARRIED_ROLES = (Role.PARAMETERS, Role.STATE, Role.SETTINGS, Role.COUNTER)
NO_LIMIT = 1e30  # on a gradient, which switches clipping off
NOT_THETA = (TypeError, ValueError, LookupError, RuntimeError)  # from reading a value as if it were


class Driver:
    """One run of a probe through code that takes a step at each call.

    `values` holds the arguments that last from one step to the next.
    """

    def __init__(self, signature: Signature, probe: Probe, trace: Trace) -> None:
        self.signature = signature
        self.way = signature.way
        self.probe = probe
        self.trace = trace
        self.supply = Supply(probe, signature.code, self.way)
        self.constants: dict[str, Any] = dict(probe.constants)
        held = {own[1:]: name for name, own in signature.passed.items() if own.startswith(".")}
        self.supply.constants = {own: probe.constants.get(name) for own, name in held.items()}
        self.instance: Any = None
        self.values: dict[str, Any] = {}
        self.place_in_state: int | None = None  # of θ, if it is kept with the state, as in JAX
        self.given_gradients: Found = []
        # f(w, b, dw, db) has an argument for each tensor, and f(key, w, g) a call for each.
        self.is_apart = len(signature.in_step(Role.GRADIENTS)) == 2
        self.form = self._form()
        self.is_keyed = self.form == "array" and not self.is_apart and self._takes_a_key()
        self.indices = range(2 if self.is_apart else len(probe.shapes))
        self.in_this_call: Sequence[int] = self.indices
        self.is_split = self.is_apart or self.is_keyed
        self.theta = pack(self.supply, "start", self._whole_form, self.indices)
        self.start = self._numbers(self.theta)
        # A second layer, just like the first, shows whether one layer's update affects another's.
        has_a_twin = probe.shapes != [[1]] and self._serves_many_layers()
        self.twin = pack(self.supply, "start", self.form, self.indices) if has_a_twin else None

    @property
    def _whole_form(self) -> Form:
        """Return the form of `theta`, which is a list if the code gets its tensors one by one."""
        return "list" if self.is_split else self.form

    @property
    def takes(self) -> Takes:
        """Return the most that the code can update, in the form that it is given θ."""
        if self.form == "number" or self.supply.shape == "doubled":
            return "number"
        is_single = self.form == "array" and not self.is_split
        if self.form in ("object", "layer objects"):
            # A stand-in that the code reads just one array from is no holder of several.
            forms = [each for question, each in self.way.all_answers() if "form of ." in question]
            holds_several = any(each not in ("array", "object", "layer objects") for each in forms)
            is_single = not (holds_several or self.signature.code.reads_a_bias)
        return "array" if is_single else "tensors"

    def run(self, subject: Any) -> None:
        """Take all of the probe's steps with the code, and record them in the trace."""
        function = self._made(subject)
        for step in range(len(self.probe.gradients)):
            self._step(function, step)
            self._record(self.theta)

    def _form(self) -> Form:
        """Return the form in which θ is given to the code."""
        slots = self.signature.with_role(Role.PARAMETERS)
        if self.is_apart:
            return "array"
        if not slots:
            if not self.signature.is_given_gradients:
                raise CannotCall("It takes no gradient that I can find.")
            return self.way.pick("form of θ", PLAIN)
        forms = [*PLAIN, *HOLDERS] if self.signature.is_given_gradients else HOLDERS
        return self.way.pick("form of θ", likely_forms(slots[0].name, forms))

    def _takes_a_key(self) -> bool:
        """Say whether one object of the code's is meant to update many tensors, a call for each."""
        signature = self.signature
        is_told = bool(signature.in_step(Role.KEY)) or "id" in signature.step.text.called
        return is_told and signature.code.constructor is not None

    def _serves_many_layers(self) -> bool:
        """Say whether one object of the code's is given a layer at each call, and tells them apart.

        It does if it files its state under the layer, or keeps it on the layer.
        """
        layers = [slot.name for slot in self.signature.in_step(Role.PARAMETERS)]
        if self.form != "object" or not layers or not self.signature.code.is_class:
            return False
        text = self.signature.step.text
        return "id" in text.called or text.keeps_state_by(layers[0])

    def _made(self, subject: Any) -> Callable[..., Any]:
        """Call the class or factory and any set-up methods, and return what takes a step."""
        signature, function = self.signature, subject
        if signature.code.constructor is None:
            return function  # type: ignore[no-any-return]
        if signature.code.is_class:
            self.instance = subject.__new__(subject)
            if Missing in subject.__mro__:  # most base classes only keep what they are given
                vars(self.instance).update(self._arguments(signature.constructor_slots))
            self._call(self.instance.__init__, signature.constructor_slots)
            wanted = [signature.step.name, *signature.set_up_slots]
            methods = {name: getattr(self.instance, name) for name in wanted}
        else:
            methods = functions_from_factory(subject, self._arguments(signature.constructor_slots))
        for name, slots in signature.set_up_slots.items():
            if self.way.pick(f"call {name}", [True, False]):
                self._keep_first_state(self._call(methods[name], slots))
        # This is looked for only once, since a later probe starts θ at 0, where the state starts.
        is_held = self.form not in HOLDERS and not signature.in_step(Role.PARAMETERS)
        if is_held and self.way.holders is None:
            own = getattr(self.instance, "__dict__", {}).items()
            self.way.holders = [name for name, value in own if self._numbers(value) == self.start]
        return methods[signature.step.name]  # type: ignore[no-any-return]

    def _keep_first_state(self, state: Any) -> None:
        """Keep what a set-up function returned, for the arguments of the step that hold state."""
        slots = self.signature.in_step(Role.STATE)
        if state is not None and state is not self.instance and slots:
            states = state if slots[1:] else [state]
            self.values |= {slot.name: each for slot, each in zip(slots, states, strict=False)}
            if isinstance(state, tuple) and not self.signature.in_step(Role.PARAMETERS):
                places = (n for n, each in enumerate(state) if self._numbers(each) == self.start)
                self.place_in_state = next(places, None)

    def _step(self, function: Callable[..., Any], step: int) -> None:
        """Take one step of the probe, and keep the θ and the state that it gives."""
        self.supply.go_to(step)
        if self.probe.etas:
            self._change_rate(self.probe.etas[step])
        self._call_hooks("before")
        for indices in [[each] for each in self.indices] if self.is_keyed else [self.indices]:
            self.in_this_call, self.given_gradients = indices, []
            self._keep_results(self._call(function, self.signature.step_slots))
            self._check_gradients()
        if self.twin is not None:
            self.theta, first = self.twin, self.theta
            self._call(function, self.signature.step_slots)
            self.theta = first
            self.trace.has_uneven_layers |= self._numbers(self.twin) != self._numbers(first)
        self._call_hooks("after")

    def _call_hooks(self, now: str) -> None:
        """Call the methods, such as post_update, that belong "before" or "after" each step."""
        for hook in self.signature.code.hooks if self.instance else ():
            when = {"pre": "before", "post": "after"}.get(hook.name.partition("_")[0])
            if not when:
                when = self.way.pick(f"call {hook.name}", ["before", "after"], is_open=True)
                self.way.assumed[hook.name] = f"I called {hook.name} {when} each step."
            if when == now:
                getattr(self.instance, hook.name)()

    def _call(self, function: Callable[..., Any], slots: list[Slot]) -> Any:
        """Call one of the code's functions with an argument for each slot; return its result."""
        arguments = self._arguments(slots)
        starred = [place for place, slot in enumerate(slots) if slot.is_starred]
        if not starred:
            return function(**arguments)
        before = [arguments.pop(slot.name, slot.default) for slot in slots[: starred[0]]]
        return function(*before, *arguments.pop(slots[starred[0]].name), **arguments)

    def _arguments(self, slots: list[Slot]) -> dict[str, Any]:
        """Return the keyword arguments for these slots, leaving out any that keep their default."""
        needed = [slot for slot in slots if slot.role is not Role.DEFAULT]
        if self.probe.keeps_defaults:
            with_defaults = {name.partition("[")[0] for name in self.signature.defaults}
            needed = [slot for slot in needed if slot.name not in with_defaults]
        return {slot.name: self._argument(slot, slots) for slot in needed}

    def _argument(self, slot: Slot, siblings: list[Slot]) -> Any:
        """Return the value to pass for a slot at this step, according to its role."""
        place = [each for each in siblings if each.role is slot.role].index(slot)
        indices = [place] if self.is_apart else self.in_this_call
        match slot.role:
            case Role.CONSTANT:
                return self._constant(slot.name)
            case Role.PARAMETERS if self.form == "pairs":
                return with_gradients(self.supply, slot.name, self.theta, indices)
            case Role.PARAMETERS if self.is_split and siblings is self.signature.step_slots:
                return self.theta[indices[0]]
            case Role.PARAMETERS:  # two of them are a weight and a bias, or else x and y
                is_one_of_two = sum(each.role is slot.role for each in siblings) == 2
                return self.theta[place] if self.is_apart or is_one_of_two else self.theta
            case Role.GRADIENTS:
                return self._gradients(indices)
            case Role.COUNTER if slot.name not in self.values:
                return max(self.supply.step, 0) + self._first_count(slot.name, slot)
            case Role.STATE | Role.SETTINGS | Role.UNKNOWN if slot.name not in self.values:
                self.values[slot.name] = self._new(slot)
            case Role.SHAPE:
                shapes = [numpy.shape(self.supply.zeros(each)) for each in self.indices]
                return (
                    shapes if slot.name.endswith("s") else shapes[names.is_of_the_bias(slot.name)]
                )
            case Role.SIZE:
                return len(flatten(self.supply.zeros(0)))
            case Role.KEY:
                first = self.way.pick("first key", [0, 1, "a name"])
                return indices[0] + first if isinstance(first, int) else KEYS[indices[0]]
            case Role.ZERO:
                return 0.0
            case Role.HUGE:
                return NO_LIMIT
            case Role.ONE | Role.NO_WARM_UP | Role.STEP_COUNT:
                return 1
            case Role.CHOICE:
                return self.signature.code.choice
            case Role.SWITCH:
                return True
            case Role.OBJECTIVE:
                shape = self.way.pick("shape of the loss", [(), (1,)])
                return lambda *_, **__: numpy.ones(shape) / (2 + self.supply.step)
        return self.values[slot.name]

    def _gradients(self, indices: Sequence[int]) -> Any:
        """Return this step's gradients as an argument, in the form of θ if that is a plain one."""
        form = self.form
        if form in HOLDERS:
            form = self.way.pick("form of gradients", ["list", "object", form, "tuples", "array"])
        gradients = pack(self.supply, "gradient", form, indices)
        if form in ("array", "list", "dict") and self.supply.step >= 0:
            self.given_gradients += unpack(gradients, form, indices)
        return gradients

    def _check_gradients(self) -> None:
        """Note in the trace if the step wrote over a gradient, other than to clear it."""
        is_the_result = not self.signature.with_role(Role.PARAMETERS)
        for index, gradient in [] if is_the_result else self.given_gradients:
            now = flatten(gradient)
            self.trace.has_changed_gradient |= any(now) and now != flatten(
                self.supply.gradient(index)
            )

    def _constant(self, name: str) -> Any:
        """Return the value of the constant that the code calls `name`, or a pair for `betas`."""
        by_name = {own: self.constants[constant] for constant, own in self.signature.passed.items()}
        return by_name[name] if name in by_name else (by_name[f"{name}[0]"], by_name[f"{name}[1]"])

    def _first_count(self, name: str, slot: Slot | None = None) -> int:
        """Return what a step counter is at the first step: 1, unless the code may count from 0."""
        if self.signature.code.first_count is not None and not slot:
            return self.signature.code.first_count
        text = self.signature.step.text
        is_advanced = name in text.assigned or stem(name) in map(stem, text.returned)
        if slot and not (is_advanced or slot.default == 0 or is_a(names.LOOP_INDEX, name)):
            return 1
        first = self.way.pick("first count", [1, 0], is_open=True)
        self.way.assumed["first count"] = f"I passed {name} = {first} for the first step."
        return first

    def _new(self, slot: Slot) -> Any:
        """Return the first value of an argument that holds state or settings, or is unknown.

        Settings get a dictionary that holds the constants, as does state if the code reads its
        constants by key and takes no settings. Other state gets its default, or else zeros.
        """
        signature, way = self.signature, self.way
        keys = [key for key in signature.keys if key in signature.passed.values()]
        if slot.role is Role.SETTINGS or (
            keys and slot.role is Role.STATE and not signature.with_role(Role.SETTINGS)
        ):
            return self._settings(keys)
        if not slot.is_required:
            return slot.default
        if slot.role is Role.STATE:
            nothing = [None] if slot.name in signature.step.text.tested else []
            return self._state(slot, way.pick("form of state", ["zeros", "dict", 2, 3, *nothing]))
        if not signature.is_used(slot):
            return None
        way.guessed[slot.name] = None
        guess = way.pick(f"value of {slot.name}", [0, 1, "zeros", "object", None, "dict"])
        if guess == "object":
            return StandIn(self.supply, "zeros", self.indices)
        return self._state(slot, guess) if isinstance(guess, str) else guess

    def _settings(self, keys: list[str]) -> SelfFillingDict:
        """Return a dictionary that holds the rule's constants, and switches other options off."""
        store = SelfFillingDict(self.supply, self.form, self._first_count)
        store |= {key: 0.0 for key in self.signature.keys if is_a(names.SWITCHED_OFF, key)}
        store |= {key: self._constant(key) for key in keys}
        for key in self.signature.defaults if self.probe.keeps_defaults else ():
            store.pop(key, None)
        return store

    def _state(self, slot: Slot, how: object) -> Any:
        """Return empty state: "zeros" like θ, a "dict", some zeros per tensor, or None."""
        indices = [int(names.is_of_the_bias(slot.name))] if self.is_apart else self.indices
        form = "list" if self.form in HOLDERS else self.form
        if how == "dict":
            return SelfFillingDict(self.supply, self.form, self._first_count)
        if isinstance(how, int):
            each = [[self.supply.zeros(index) for _ in range(how)] for index in indices]
            return each[0] if form in ("array", "number") else each
        return how and pack(self.supply, "zeros", form, indices)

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

        Each result goes to the argument with the same name. Of the rest, the first that can be is θ
        or its update, and the others go to the remaining arguments in order.
        """
        signature = self.signature
        if self.place_in_state is not None:
            self.values[signature.in_step(Role.STATE)[0].name] = returned
            self.theta = returned[self.place_in_state]
            return
        results = list(returned) if isinstance(returned, tuple) else [returned]
        labels = [*signature.step.text.returned, *[""] * len(results)]
        carried = [slot for slot in signature.step_slots if slot.role in CARRIED_ROLES[1:]]
        unnamed = []
        for label, result in zip(labels, results, strict=False):
            if slot := next((each for each in carried if stem(each.name) == stem(label)), None):
                carried.remove(slot)
                self._keep(slot, result)
            else:
                unnamed.append((label, result))
        unnamed.sort(key=lambda pair: not is_a(names.PARAMETERS, stem(pair[0])))
        others = self._keep_theta(unnamed, returned)
        carried.sort(key=lambda slot: slot.role is Role.COUNTER)
        for slot, result in zip(carried, others, strict=False):
            self._keep(slot, result)

    def _keep(self, slot: Slot, result: Any) -> None:
        """Store one returned value as the slot's next argument, unless it is of the wrong kind."""
        if result is not None and (slot.role is not Role.COUNTER or isinstance(result, Real)):
            self.values[slot.name] = result

    def _keep_theta(self, results: list[tuple[str, Any]], returned: Any) -> list[Any]:
        """Update θ from the instance or from the labelled results, and return the other results."""
        values = [value for _, value in results]
        for name in self.way.holders or ():
            if self._numbers(held := getattr(self.instance, name, None)) not in (None, self.start):
                self.theta = held
                return values
        if self.form in HOLDERS:
            return values
        if self.is_keyed:
            index = self.in_this_call[0]
            whole = [*self.theta[:index], values[0] if values else None, *self.theta[index + 1 :]]
            candidates = [(whole, values[1:])]
        elif self.is_apart:
            candidates = [(values[:2], values[2:])]
        else:
            candidates = [(each, values[:n] + values[n + 1 :]) for n, each in enumerate(values)]
            candidates.append((returned, []))  # a tuple with a value for each tensor
        for candidate, others in candidates:
            if self._numbers(candidate) is not None:
                is_update = self._is_an_update(results[0][0] if results else "")
                self.theta = self._updated(candidate) if is_update else candidate
                return others
        if not self.signature.with_role(Role.PARAMETERS):
            raise CannotCall("It is not given the parameters, and it returns no update.")
        return values

    def _is_an_update(self, label: str) -> bool:
        """Say whether what the step returns, under this name, is a change to θ and not θ itself."""
        if not self.signature.with_role(Role.PARAMETERS):
            return True
        # In an exercise, to return the step is a bug, unless θ is optional as it is in Optax.
        needs_theta = all(slot.is_required for slot in self.signature.with_role(Role.PARAMETERS))
        must_be_theta = self.signature.request.is_exercise and needs_theta
        if must_be_theta or is_a(names.PARAMETERS, stem(label)):
            return False
        return self.way.pick("result", ["θ", "update"]) == "update"

    def _updated(self, update: Any) -> Any:
        """Return θ, with an update that the code returned added to it or subtracted from it."""
        verb = self.way.pick("direction", ["subtracted", "added"], is_open=True)
        towards = "to" if verb == "added" else "from"
        self.way.assumed["direction"] = f"I {verb} what it returns {towards} θ."
        if self.is_keyed:
            update = [new if n in self.in_this_call else 0 for n, new in enumerate(update)]
        return _added(self.theta, update, 1 if verb == "added" else -1)

    def _numbers(self, theta: Any) -> dict[int, list[Numbers]] | None:
        """Return the numbers of each tensor in θ, in each of its layers, or None if it is not θ."""
        found: dict[int, list[Numbers]] = {}
        with suppress(*NOT_THETA):
            for index, tensor in unpack(theta, self._whole_form, self.indices):
                is_number = self.form == "number"
                copies = [flatten(tensor)] if is_number else self.supply.numbers(index, tensor)
                found[index] = found.get(index, []) + copies
            return None if self.form == "number" and len(found[0][0]) > 1 else found
        return None

    def _record(self, theta: Any) -> None:
        """Append θ to the trace. Raise CannotCall if it has changed its form or its size."""
        found = self._numbers(theta)
        if found is None:
            raise CannotCall("The parameters change their shape.")
        step: list[Numbers] = []
        for index, start in enumerate(self.probe.start):
            copies = found.get(index, [])
            if self.form in HOLDERS:  # the code may rightly pass over layers, such as the input
                copies = [each for each in copies if each != start] or [list(start)]
            self.trace.has_uneven_layers |= any(each != copies[0] for each in copies)
            step.append(copies[0] if copies else list(start))
        self.trace.thetas.append(step)


def _added(theta: Any, update: Any, sign: int) -> Any:
    """Return θ + sign·update, for tensors or for any nesting of lists and dictionaries of them."""
    if isinstance(theta, dict):
        return {key: _added(value, update[key], sign) for key, value in theta.items()}
    if isinstance(theta, list | tuple):
        return type(theta)(_added(old, new, sign) for old, new in zip(theta, update, strict=True))
    return theta + update * sign
