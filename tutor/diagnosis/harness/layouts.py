"""The ways in which a learner's code may hold its parameters, gradients and state."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.messages import Takes
from tutor.diagnosis.harness.names import Role
from tutor.diagnosis.harness.signatures import Signature

# What holds the parameters. "layers" is {"W1": …, "b1": …}, with gradients at "dW1" and "db1".
# "apart" is f(w, b, dw, db). "object" has the attributes weights, biases, dweights and dbiases.
Holder = Literal["list", "dict", "layers", "apart", "object", "array", "number"]
# The form of a state argument: zeros like the parameters, a dictionary, or 2 or 3 zeros a tensor.
StateForm = Literal["zeros", "dict", "pairs", "triples"]
KEYS = ("W1", "b1", "u1")  # the names of up to three tensors in a dictionary


@dataclass(frozen=True)
class Layout:
    """One guess at the form in which the code wants its arguments."""

    holder: Holder
    state: StateForm = "zeros"
    is_torch: bool = False
    is_ragged: bool = True  # its trial run uses tensors of different shapes
    first_count: int = 1  # the value of the step counter at the first step
    calls_per_step: int = 1  # how often a loop calls its gradient function at each point
    direction: int = -1  # for code that returns an update and not θ: −1 subtracts it, 1 adds it

    @property
    def takes(self) -> Takes:
        """Return what the code updates in one call: "number", "array" or "tensors"."""
        return self.holder if self.holder in ("array", "number") else "tensors"

    def make_tensor(self, values: list[float], shape: list[int]) -> Any:
        """Return the values as this layout's kind of tensor: a float, NumPy's or PyTorch's.

        The float is the first value alone. In the "layers" layout, a vector becomes a column.
        """
        if self.holder == "number":
            return values[0]
        array = numpy.array(values, dtype=float).reshape(shape)
        if self.holder == "layers" and array.ndim == 1:
            array = array.reshape(-1, 1)
        return sys.modules["torch"].from_numpy(array) if self.is_torch else array

    def as_parameter(self, tensor: Any) -> Any:
        """Return the tensor wrapped in an object that has `.data` and `.grad`."""
        if self.is_torch:
            return sys.modules["torch"].nn.Parameter(tensor)
        return _Attributes(data=tensor, grad=None, shape=tensor.shape, requires_grad=True)

    def pack(self, tensors: list[Any], are_gradients: bool = False) -> Any:
        """Return the tensors as the one argument that the code takes: a list, a dict and so on.

        For "array" and "number" it is the first tensor alone. For "layers" the dict also has a copy
        as a second layer, and `are_gradients` puts "d" before each key, as in "dW1".
        """
        if self.holder == "object":
            return _Attributes(weights=tensors[0], biases=tensors[1])
        if self.holder in ("list", "apart"):
            return list(tensors)
        if self.takes != "tensors":
            return tensors[0]
        prefix = "d" if are_gradients and self.holder == "layers" else ""
        packed = {prefix + key: tensor for key, tensor in zip(KEYS, tensors, strict=False)}
        if self.holder == "layers":  # a second layer, which should go just as the first does
            packed |= {key.replace("1", "2"): deepcopy(tensor) for key, tensor in packed.items()}
        return packed

    def has_uneven_layers(self, packed: Any) -> bool:
        """Say whether a dictionary's two layers, which began alike, now hold different values.

        It is False for every layout but "layers".
        """
        if self.holder != "layers":
            return False
        return any(
            flatten(packed[key]) != flatten(packed.get(key.replace("1", "2"), []))
            for key in KEYS[:2]
        )

    def unpack(self, packed: Any) -> list[Any]:
        """Return the list of tensors in an argument that `pack` made, without a second layer."""
        if isinstance(packed, _Attributes) and self.holder == "object":
            return [packed.weights, packed.biases]
        if self.takes != "tensors":
            return [packed]
        if isinstance(packed, dict):
            return [packed[key] for key in KEYS if key in packed]
        return list(packed)


class _Attributes:
    """An object with the given attributes, which says so plainly if code asks for another."""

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
        """Store and return a starting value that suits the key.

        A counter's name gives the first count. A key that names a tensor, such as "vW1", gives its
        zeros, as does any key if θ is one tensor. Others give a list of zeros if θ is a list, or
        else another such dictionary.
        """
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
    """Return the starting value for a state argument, filled with zeros, in the layout's form."""
    if layout.state == "dict":
        return SelfFillingDict(layout, zeros)
    if layout.state == "zeros":
        return layout.pack([zero * 0 for zero in zeros], are_gradients=True)
    count = 2 if layout.state == "pairs" else 3
    return layout.pack([[zero * 0 for _ in range(count)] for zero in zeros])


def possible_layouts(signature: Signature) -> Iterator[Layout]:
    """Yield the layouts that the code may want, likeliest first.

    Tensors of different shapes are tried first, as they cannot be mistaken for one array.
    """
    parameters = [slot.name for slot in signature.with_role(Role.PARAMETERS)]
    holders: list[tuple[Holder, bool]] = []
    if len(parameters) == 2 and len(signature.with_role(Role.GRADIENTS)) == 2:
        holders = [("apart", True)]
    elif any(names.is_a(names.LAYER, name) for name in parameters):
        holders = [("object", True)]
    elif not signature.with_role(Role.GRADIENT_FUNCTION):
        several: tuple[Holder, ...] = ("list", "dict", "layers")
        holders = [(each, True) for each in several]
        if signature.usual_holder == "list":
            holders += [(each, False) for each in several]
    holders += [("array", True), ("number", True)]
    states: list[StateForm] = ["zeros", "dict", "pairs", "triples"]
    libraries = (
        [signature.uses_torch, not signature.uses_torch] if "torch" in sys.modules else [False]
    )
    for is_torch, (holder, is_ragged) in product(libraries, holders):
        for state in states if signature.with_role(Role.STATE) else states[:1]:
            yield Layout(holder, state, is_torch, is_ragged)


def flatten(tensor: Any) -> list[float | None]:
    """Return a tensor's values as a flat list, with None for any that is not a finite real."""
    if isinstance(tensor, _Attributes):
        tensor = tensor.data
    if hasattr(tensor, "detach"):
        tensor = tensor.detach()
    values = numpy.ravel(numpy.asarray(tensor)).astype(complex).tolist()
    return [each.real if not each.imag and abs(each.real) < numpy.inf else None for each in values]
