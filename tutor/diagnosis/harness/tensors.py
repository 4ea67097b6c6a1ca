"""The tensors of one run, made with whichever library the learner's code expects."""

import inspect
import sys
from typing import Any

import numpy

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.introspection import uses
from tutor.diagnosis.harness.messages import Numbers, Probe
from tutor.diagnosis.harness.outline import Code
from tutor.diagnosis.harness.ways import Way

BIAS = 1  # which of a probe's tensors is a layer's bias
SHAPES = ("as given", "column", "row", "doubled")


class Array(numpy.ndarray[Any, Any]):
    """A NumPy array that also answers to `.data` and `.detach()`, as a course's own tensors do."""

    @property  # type: ignore[override]
    def data(self) -> "Array":
        """Return the array itself."""
        return self

    @data.setter
    def data(self, values: Any) -> None:
        self[...] = values

    def detach(self) -> "Array":
        """Return the array itself, which has no graph to leave."""
        return self

    def __eq__(self, other: object) -> Any:
        return other is not None and super().__eq__(other)  # as in `if m == None`

    def __ne__(self, other: object) -> Any:
        return other is None or super().__ne__(other)

    numpy = realize_cached_data = detach
    cached_data = data


class Supply:
    """Makes θ, its gradients and zeros for one probe. `step` counts from 0, and is −1 before that.

    A probe with one tensor has a second made up, for code that cannot do without a bias.
    """

    def __init__(self, probe: Probe, code: Code, way: Way) -> None:
        self.probe = probe
        self.code = code
        self.way = way
        self.step = -1
        self.constants: dict[str, Any] = {}  # that the code reads off its parameters, by attribute
        self.library = way.pick("library", _libraries(code))
        self.shape = way.pick("shape", SHAPES)
        self.has_given_gradients = False
        self.parameters: list[tuple[int, Any]] = []  # real ones, whose .grad must be set
        self.kept_gradients: list[tuple[int, Any]] = []  # which the code was given only once

    def start(self, index: int) -> Any:
        """Return a new tensor that holds θ as it is before the first step."""
        return self._tensor(index, self.probe.start)

    def zeros(self, index: int) -> Any:
        """Return a new tensor of zeros, in the shape of θ."""
        return self._tensor(index, self.probe.start, scale=0)

    def gradient(self, index: int) -> Any:
        """Return a new tensor that holds this step's gradient, or zeros before the first step."""
        self.has_given_gradients = True
        if self.step >= 0:
            return self._tensor(index, self.probe.gradients[self.step])
        self.kept_gradients.append((index, self.zeros(index)))
        return self.kept_gradients[-1][1]

    def real_parameter(self, index: int) -> Any:
        """Return θ as a parameter of PyTorch or of the learner's own package, or else None."""
        if self.library == "torch":
            made = sys.modules["torch"].nn.Parameter(self.start(index))
        elif self.library == "own":
            made = self.start(index)
        else:
            return None
        self.parameters.append((index, made))
        return made

    def go_to(self, step: int) -> None:
        """Move to a step, and put its gradients wherever the code will look for them."""
        self.step = step
        for index, tensor in self.kept_gradients:
            tensor[...] = self.gradient(index)
        for index, parameter in self.parameters:
            gradient = self.gradient(index)
            if self.library == "own" and self.way.pick("gradient", ["tensor", "array"]) == "array":
                gradient = as_array(gradient)
            parameter.grad = gradient

    def numbers(self, index: int, tensor: Any) -> list[Numbers]:
        """Return the numbers of one of θ's tensors: once, or twice over if they were doubled.

        Raise ValueError if it has another size.
        """
        size = len(self.probe.start[index]) if index < len(self.probe.start) else 1
        copies = 2 if self.shape == "doubled" else 1
        found = flatten(tensor)
        if len(found) != size * copies:
            raise ValueError("The size differs.")
        return [found[place : place + size] for place in range(0, len(found), size)]

    def _tensor(self, index: int, values: list[list[float]], scale: int = 1) -> Any:
        """Return one of the probe's tensors, in this way's library and shape."""
        is_made_up = index >= len(values)
        array = numpy.array([1.0] if is_made_up else values[index], dtype=float) * scale
        if self.shape == "doubled":  # for code that needs two coordinates, x and y
            array = numpy.tile(array, 2)
        elif self.shape == "as given":
            array = array.reshape([1] if is_made_up else self.probe.shapes[index])
        else:
            array = array.reshape((-1, 1) if self.shape == "column" else (1, -1))
        if self.library == "torch":
            return sys.modules["torch"].from_numpy(array)
        if self.library == "jax":
            return sys.modules["jax"].numpy.asarray(array)
        if self.library == "own":
            made = self.way.pick("class of tensor", self.code.tensor_classes)
            array = array.astype(self.way.pick("precision", ["float64", "float32"]))
            takes = inspect.signature(made).parameters
            flags = {name: True for name in takes if names.is_a(names.IS_TRUE, name)}
            return made(array, **flags)
        return array.view(Array) if self.library == "tensor-like" else array


def _libraries(code: Code) -> list[str]:
    """Return the kinds of tensor that the code may work on, likeliest first."""
    loaded = [each for each in ("torch", "jax") if each in sys.modules]
    used = [each for each in loaded if uses(code.contents, each)]
    own = ["own"] if code.tensor_classes else []
    arrays = ["numpy", "tensor-like"]
    if {".data", ".detach"} & code.text.read:
        arrays.reverse()
    return list(dict.fromkeys([*own, *used, *arrays, *loaded]))


def as_array(tensor: Any) -> Any:
    """Return the NumPy array that a tensor of any library holds."""
    if hasattr(tensor, "detach") and hasattr(tensor, "numpy"):
        return numpy.asarray(tensor.detach().numpy())
    is_plain = isinstance(tensor, int | float | complex | list | tuple) or hasattr(
        tensor, "__array__"
    )
    for name in () if is_plain else dir(tensor):
        if names.is_a(names.CONTENTS, name) and not callable(held := getattr(tensor, name)):
            return as_array(held)
    return numpy.asarray(tensor)


def flatten(tensor: Any) -> Numbers:
    """Return a tensor's values as a flat list, with None for any that is not a finite real.

    Raise TypeError or ValueError if it does not hold numbers.
    """
    if tensor is None:
        raise TypeError("None is not a tensor.")
    values = numpy.ravel(as_array(tensor)).astype(complex).tolist()
    return [each.real if not each.imag and abs(each.real) < numpy.inf else None for each in values]
