"""The ways in which code holds its parameters, gradients and state.

A function that takes every step itself: f(theta, gradients, …) returns θ after each.
"""

import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice, product
from typing import Any, Literal

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.messages import Probe, Takes, Trace
from tutor.diagnosis.harness.names import CannotCall, Role
from tutor.diagnosis.harness.signatures import Signature

# `layers` is {"W1": …, "b1": …}, with gradients under "dW1". `apart` is f(w, b, dw, db).
# `object` has weights, biases, dweights and dbiases.
Holder = Literal["list", "dict", "layers", "apart", "object", "array", "number"]
State = Literal["zeros", "dict", "pairs", "triples"]


@dataclass(frozen=True)
class Layout:
    holder: Holder
    state: State = "zeros"
    is_torch: bool = False
    is_ragged: bool = True  # whether it has been seen to take tensors of different shapes
    first_count: int = 1
    calls_per_step: int = 1  # of a loop, to its gradient function
    direction: int = -1  # in which a returned update is taken, where θ is not passed at all

    @property
    def takes(self) -> Takes:
        return self.holder if self.holder in ("array", "number") else "tensors"

    def tensor(self, values: list[float], shape: list[int]) -> Any:
        if self.holder == "number":
            return values[0]
        array = numpy.array(values, dtype=float).reshape(shape)
        if self.holder == "layers" and array.ndim == 1:
            array = array.reshape(-1, 1)
        return sys.modules["torch"].from_numpy(array) if self.is_torch else array

    def with_gradient(self, tensor: Any) -> Any:
        """A parameter that has `.data` and `.grad`."""
        if self.is_torch:
            return sys.modules["torch"].nn.Parameter(tensor)
        return _Holder(data=tensor, grad=None, shape=tensor.shape, requires_grad=True)

    def held(self, tensors: list[Any], are_gradients: bool = False) -> Any:
        if self.holder == "object":
            return _Holder(weights=tensors[0], biases=tensors[1])
        if self.holder in ("list", "apart"):
            return list(tensors)
        if self.takes != "tensors":
            return tensors[0]
        prefix = "d" if are_gradients and self.holder == "layers" else ""
        held = {prefix + key: tensor for key, tensor in zip(KEYS, tensors, strict=False)}
        if self.holder == "layers":  # a second layer, which should go just as the first does
            held |= {key.replace("1", "2"): deepcopy(tensor) for key, tensor in held.items()}
        return held

    def has_uneven_layers(self, held: Any) -> bool:
        if self.holder != "layers":
            return False
        return any(flat(held[key]) != flat(held.get(key.replace("1", "2"), [])) for key in KEYS[:2])

    def tensors(self, held: Any) -> list[Any]:
        if isinstance(held, _Holder) and self.holder == "object":
            return [held.weights, held.biases]
        if self.takes != "tensors":
            return [held]
        return [held[key] for key in KEYS if key in held] if isinstance(held, dict) else list(held)


KEYS = ("W1", "b1", "u1")


class _Holder:
    def __init__(self, **attributes: Any) -> None:
        self.__dict__.update(attributes)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the parameters that I passed have no attribute {name!r}")


class SelfFillingDict(dict[str, Any]):
    """A dictionary of settings or state, which has whatever the code expects to find there."""

    def __init__(self, layout: Layout, zeros: list[Any]) -> None:
        super().__init__()
        self.layout = layout
        self.zeros = zeros

    def __missing__(self, key: Any) -> Any:
        own = [
            zero
            for name, zero in zip(KEYS, self.zeros, strict=False)
            if name in str(key).replace("2", "1")
        ]
        if names.is_a(names.COUNTER, str(key)) or names.is_a(names.LOOP_INDEX, str(key)):
            self[key] = self.layout.first_count
        elif own or self.layout.takes != "tensors":
            self[key] = (own or self.zeros)[0] * 0
        elif self.layout.holder == "list":
            self[key] = [zero * 0 for zero in self.zeros]
        else:
            self[key] = SelfFillingDict(self.layout, self.zeros)
        return self[key]


def new_state(layout: Layout, zeros: list[Any]) -> Any:
    if layout.state == "dict":
        return SelfFillingDict(layout, zeros)
    if layout.state == "zeros":
        return layout.held([zero * 0 for zero in zeros], are_gradients=True)
    count = 2 if layout.state == "pairs" else 3
    return layout.held([[zero * 0 for _ in range(count)] for zero in zeros])


def layouts(signature: Signature) -> Iterator[Layout]:
    """Likeliest first. Tensors of different shapes cannot be mistaken for one array."""
    parameters = [slot.name for slot in signature.having(Role.PARAMETERS)]
    holders: list[tuple[Holder, bool]] = []
    if len(parameters) == 2 and len(signature.having(Role.GRADIENTS)) == 2:
        holders = [("apart", True)]
    elif any(names.is_a(names.LAYER, name) for name in parameters):
        holders = [("object", True)]
    elif not signature.having(Role.GRADIENT_FUNCTION):
        several: tuple[Holder, ...] = ("list", "dict", "layers")
        holders = [(each, True) for each in several]
        if signature.usual_holder == "list":
            holders += [(each, False) for each in several]
    holders += [("array", True), ("number", True)]
    states: list[State] = ["zeros", "dict", "pairs", "triples"]
    libraries = (
        [signature.uses_torch, not signature.uses_torch] if "torch" in sys.modules else [False]
    )
    for is_torch, (holder, is_ragged) in product(libraries, holders):
        for state in states if signature.having(Role.STATE) else states[:1]:
            yield Layout(holder, state, is_torch, is_ragged)


def flat(tensor: Any) -> list[float | None]:
    if isinstance(tensor, _Holder):
        tensor = tensor.data
    if hasattr(tensor, "detach"):
        tensor = tensor.detach()
    values = numpy.ravel(numpy.asarray(tensor)).astype(complex).tolist()
    return [each.real if not each.imag and abs(each.real) < numpy.inf else None for each in values]


def returns_a_path(signature: Signature) -> bool:
    roles = [slot.role for slot in signature.calling]
    if signature.is_made or roles[:2] != [Role.PARAMETERS, Role.GRADIENTS]:
        return False
    theta, gradients = (slot.name for slot in signature.calling[:2])
    keeps_no_state = not {Role.STATE, Role.SETTINGS, Role.COUNTER} & set(roles)
    return keeps_no_state and gradients.endswith("s") and not theta.endswith("s")


def follow(passed: dict[str, str] | None, probe: Probe, function: Any, trace: Trace) -> None:
    """Without `passed` to name them, the constants are given in order."""
    in_order = list(probe.constants.values()) if passed is None else []
    named = {own: probe.constants[constant] for constant, own in (passed or {}).items()}

    def take(steps: int) -> None:
        gradients = [step[0][0] for step in probe.gradients[:steps]]
        returned = function(probe.start[0][0], gradients, *in_order, **named)
        trace.thetas = _thetas(returned, steps)

    try:
        take(len(probe.gradients))
    except (ArithmeticError, ValueError):
        for steps in range(1, len(probe.gradients)):  # to learn how far it gets
            take(steps)
        raise


def _thetas(returned: Any, steps: int) -> list[list[list[float | None]]]:
    if not hasattr(returned, "__iter__"):
        raise CannotCall(f"It returned {returned!r:.40}. Return a list: theta after each step.")
    thetas = [[flat(theta)[:1]] for theta in islice(returned, 10 * steps)]
    if len(thetas) != steps:
        remedy = "Return theta after each step, without the starting one."
        raise CannotCall(f"It returned {len(thetas)} values for {steps} gradients. {remedy}")
    return thetas
