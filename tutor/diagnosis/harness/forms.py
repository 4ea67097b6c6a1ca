"""The forms in which a learner's code may want its parameters, gradients and state.

One of them is a `StandIn`: an object that answers to whatever attribute the code reads, so that it
can be a model, a layer or a parameter of any framework.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy
from numpy.lib.mixins import NDArrayOperatorsMixin

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.names import is_a
from tutor.diagnosis.harness.tensors import BIAS, Supply, flatten

Kind = Literal["start", "gradient", "zeros"]  # the method of `Supply` that makes the tensors
Form = Literal[
    "number",
    "array",
    "list",
    "dict",  # {"W1": …, "b1": …}
    "layers",  # the same with a second layer, and with gradients at "dW1" and "db1"
    "tuples",  # [(W, b), (W, b)]
    "pairs",  # [(W, dW), (b, db)]
    "object",  # a model, a layer, or one parameter that holds its gradient
    "objects",  # a list of such parameters
    "named objects",  # a dictionary of them
    "layer objects",  # a list of layers
]
PLAIN: tuple[Form, ...] = ("list", "dict", "layers", "array", "number", "tuples")
HOLDERS: tuple[Form, ...] = ("objects", "object", "layer objects", "pairs", "named objects")
KEYS = ("W1", "b1", "u1")  # the names of up to three tensors in a dictionary
LAYER_COPIES = 3  # so that some are left by layers[::2] and by layers[1:]

Found = list[tuple[int, Any]]  # tensors, each with its index in the probe


def pack(supply: Supply, kind: Kind, form: Form, indices: Sequence[int]) -> Any:
    """Return new tensors of one kind, in a form. "pairs" gives θ alone: see `with_gradients`.

    Where a form has several layers, they begin alike and get the same gradients.
    """
    make: Callable[[int], Any] = getattr(supply, kind)
    with_bias = indices if indices[1:] else [0, BIAS]
    match form:
        case "number":
            return flatten(make(indices[0]))[0]
        case "array":
            return make(indices[0])
        case "list" | "pairs":
            return [make(each) for each in indices]
        case "dict":
            return {KEYS[each]: make(each) for each in indices}
        case "layers":
            prefix = "" if kind == "start" else "d"
            return {f"{prefix}{'Wb'[each]}{n}": make(each) for n in "12" for each in with_bias}
        case "tuples":
            return [tuple(map(make, with_bias)) for _ in range(2)]
        case "object":
            return StandIn(supply, kind, indices)
        case "objects":
            return [_parameter(supply, kind, each) for each in indices]
        case "named objects":
            return {KEYS[each]: _parameter(supply, kind, each) for each in indices}
        case "layer objects":
            return [StandIn(supply, kind, indices) for _ in range(LAYER_COPIES)]


def unpack(packed: Any, form: Form, indices: Sequence[int]) -> Found:
    """Return the tensors in what `pack` made, or in what the code returned in its place.

    Raise TypeError, ValueError or LookupError if it is not in that form.
    """
    if isinstance(packed, StandIn):
        return packed.stand_in_tensors()
    with_bias = indices if indices[1:] else [0, BIAS]
    match form:
        case "layers":
            return [(each, packed[f"{'Wb'[each]}{n}"]) for n in "12" for each in with_bias]
        case "tuples":
            return [pair for layer in packed for pair in zip(with_bias, layer, strict=True)]
        case "layer objects":
            return [pair for layer in packed for pair in unpack(layer, "object", indices)]
        case "dict" | "named objects":
            items = [packed[KEYS[each]] for each in indices]
        case "list" | "pairs" | "objects":
            items = list(packed)
        case _:
            return [(indices[0], packed)]
    pairs = zip(indices, items, strict=True)
    return [found for index, item in pairs for found in unpack(item, "array", [index])]


def with_gradients(
    supply: Supply, name: str, tensors: list[Any], indices: Sequence[int]
) -> list[Any]:
    """Return each tensor in a pair with this step's gradient, in the order that `name` suggests."""
    pairs = zip(tensors, map(supply.gradient, indices), strict=True)
    return [pair[::-1] if is_a(names.GRADIENT_FIRST, name) else pair for pair in pairs]


def likely_forms(name: str, forms: Sequence[Form]) -> list[Form]:
    """Return the forms, with those first that the name of an argument or attribute suggests."""
    first: tuple[Form, ...] = ()
    if is_a(names.WITH_GRADIENTS, name):
        first = ("pairs",)
    elif is_a(names.LAYERS, name):
        first = ("layer objects",)
    elif is_a(names.MODEL, name) or (forms[0] in HOLDERS and not name.endswith("s")):
        first = ("object",)
    return list(dict.fromkeys([*first, *forms]))


def _parameter(supply: Supply, kind: Kind, index: int) -> Any:
    """Return an object that holds one tensor and its gradient: a real one, or else a stand-in."""
    real = supply.real_parameter(index) if kind == "start" else None
    return StandIn(supply, kind, [index]) if real is None else real


class StandIn(NDArrayOperatorsMixin):
    """A model, a layer or a parameter, which has whatever the code expects to find on it.

    It goes by the name of each attribute or key: `.W` and `["weights"]` are θ, `.dLdb` is the
    bias's gradient, and `.layers` holds more stand-ins. In arithmetic it is its first tensor.
    """

    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, supply: Supply, kind: Kind, indices: Sequence[int]) -> None:
        vars(self)["_own"] = _Attributes(supply, kind, indices)

    def stand_in_tensors(self) -> Found:
        """Return the tensors of θ that the code has asked for."""
        own: _Attributes = self._own
        return [each for name, how in own.forms.items() for each in unpack(own.values[name], *how)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "_own":
            raise AttributeError(name)
        if f".{name}" not in self._own.supply.code.text.called:
            return self._own.get(name)
        return lambda *arguments, **_: self._own.call(name, arguments)

    def __setattr__(self, name: str, value: Any) -> None:
        self._own.put(name, value)

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            raise TypeError("the parameters that I passed are not a list")
        return self._own.get(key, is_key=True)

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, str):
            self._own.put(key, value)
        else:  # as in p[:] = ...
            self._own.get("data")[key] = value

    def __contains__(self, key: Any) -> bool:
        return hasattr(self, str(key))

    def __array__(self, *_: Any, **__: Any) -> Any:
        return numpy.asarray(self._own.get("data"))

    def __array_ufunc__(self, function: Any, method: str, *inputs: Any, **options: Any) -> Any:
        def as_tensors(values: Sequence[Any]) -> tuple[Any, ...]:
            """Return the values, with each stand-in replaced by its tensor."""
            return tuple(
                each._own.get("data") if type(each) is StandIn else each for each in values
            )

        if "out" not in options:
            return getattr(function, method)(*as_tensors(inputs), **options)
        function(*as_tensors(inputs), out=as_tensors(options["out"]))
        return options["out"][0]

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Return a class that the code names, so that a check such as isinstance can pass."""
        supply: Supply = self._own.supply
        classes = {each.__name__: each for each in supply.code.classes}
        if "isinstance" not in supply.code.text.called:
            return StandIn
        return classes.get(supply.way.pick("class", ["", *classes]), StandIn)


class _Attributes:
    """What one stand-in holds. Each attribute is made when the code first reads it."""

    def __init__(self, supply: Supply, kind: Kind, indices: Sequence[int]) -> None:
        self.supply = supply
        self.kind = kind
        self.indices = indices
        self.values: dict[str, Any] = {}
        self.forms: dict[str, tuple[Form, Sequence[int]]] = {}  # of the values that hold θ
        self.gradients: dict[tuple[str, int], Any] = {}  # by name and step

    def get(self, name: str, is_key: bool = False) -> Any:
        """Return an attribute. Raise AttributeError for one that the code should make itself."""
        supply, name = self.supply, self._own_name(name)
        if name not in self.values and self._is_a_gradient(name):
            if (name, supply.step) not in self.gradients:
                self.gradients[name, supply.step] = self._new_gradient(name)
            return self.gradients[name, supply.step]
        if name not in self.values:
            self.values[name] = self._new(name, is_key)
        if name in self.forms and self.forms[name][0] == "pairs":
            return with_gradients(supply, name, self.values[name], self.forms[name][1])
        return self.values[name]

    def put(self, name: str, value: Any) -> None:
        """Set an attribute. A gradient that the code sets lasts only for this step."""
        name = self._own_name(name)
        if self._is_a_gradient(name):
            self.gradients[name, self.supply.step] = value
            return
        if self._holds_theta(name):
            self.get(name)
        self.values[name] = value

    def call(self, name: str, arguments: Sequence[Any]) -> Any:
        """Stand in for a method: one that is given new tensors or updates, or else a getter."""
        if not arguments or not name.lstrip("_").startswith(("set", "update", "apply")):
            return self.get(name)
        way, only_bias = self.supply.way, names.is_of_the_bias(name)
        for own, value in zip(["b"] if only_bias else ["data", "b"], arguments, strict=False):
            if not name.lstrip("_").startswith("set"):
                verb = way.pick("direction", ["subtracts", "adds"], is_open=True)
                way.assumed["direction"] = f"I assumed that {name} {verb} what it is given."
                value = self.get(own) + value * (1 if verb == "adds" else -1)
            self.put(own, value)
        return None

    def _own_name(self, name: str) -> str:
        """Return the name under which a value is kept. `.data` is whichever array came first."""
        is_the_bias = name == "b"
        if is_the_bias or is_a(names.CONTENTS, name):
            arrays = (each for each, (form, _) in self.forms.items() if form == "array")
            return next((each for each in arrays if is_a(names.BIAS, each) == is_the_bias), name)
        return name

    def _is_a_gradient(self, name: str) -> bool:
        """Say whether the name stands for a gradient, as any does on a holder of gradients."""
        if is_a(names.IS_TRUE, name) or "and" in names.words_in(name):
            return False
        return self.kind == "gradient" or names.is_a_held_gradient(name)

    def _holds_theta(self, name: str) -> bool:
        """Say whether the name stands for θ, a part of it, or a collection that holds it."""
        patterns = (names.WEIGHT, names.BIAS, names.CONTENTS, names.LAYERS, names.WITH_GRADIENTS)
        return any(is_a(each, name) for each in patterns) and not is_a(names.IS_TRUE, name)

    def _indices_for(self, name: str) -> Sequence[int]:
        """Return which of the probe's tensors an attribute holds, by whether it is the bias's."""
        if names.is_of_the_bias(name):
            return [BIAS]
        has_a_bias = self.supply.code.reads_a_bias
        is_all = is_a(names.LAYERS, name) or "param" in name.lower() or not has_a_bias
        return self.indices if is_all else self.indices[:1]

    def _new_gradient(self, name: str) -> Any:
        """Return this step's gradient, in the form of the first θ that was read, if it can be."""
        like_theta = [form for form, _ in self.forms.values() if form in PLAIN][:1]
        forms: list[Form] = [*dict.fromkeys([*like_theta, "array", "dict", "list", "object"])]
        form = self.supply.way.pick(f"form of .{name}", forms)
        return pack(self.supply, "gradient", form, self._indices_for(name))

    def _new(self, name: str, is_key: bool) -> Any:
        """Return the first value of an attribute that is no gradient."""
        supply, indices = self.supply, self._indices_for(name)
        if name in supply.constants:
            return supply.constants[name]
        if self._holds_theta(name):
            forms: list[Form] = ["array", "dict", "list", *HOLDERS]
            if is_a(names.CONTENTS, name):
                forms = ["array"]
            elif "param" in name.lower():
                forms = ["objects", *forms]
            form = supply.way.pick(f"form of .{name}", likely_forms(name, forms))
            # A second kind of weight, such as a kernel, would be updated in its turn, and is spare.
            if not any(own[0] == indices[0] for _, own in self.forms.values()):
                self.forms[name] = (form, indices)
            return pack(supply, self.kind, form, indices)
        if is_a(names.IS_TRUE, name) or is_a(names.BATCH, name):
            return True
        if is_a(names.KEY, name):
            return f"{name} {id(self)}"
        if name == "device":
            return None
        if hasattr(numpy.ndarray, name) and not callable(getattr(numpy.ndarray, name)):
            return getattr(self.get("data"), name)  # such as shape and dtype
        if name in supply.code.strings and not is_key:  # the code asks hasattr, and makes it
            raise AttributeError(name)
        if is_key or f".{name}" in supply.code.text.assigned:
            return supply.zeros(indices[0])
        supply.way.guessed[f".{name}"] = None
        return supply.way.pick(f"value of .{name}", [0, None, 1])


class SelfFillingDict(dict[Any, Any]):
    """A dictionary of settings or state, which has whatever the code expects to find there."""

    def __init__(self, supply: Supply, form: Form, first_count: Callable[[str], int]) -> None:
        super().__init__()
        self.supply = supply
        self.form = form
        self.first_count = first_count

    def __getattr__(self, name: str) -> Any:
        """Return a constant that is read as an attribute, as from a dataclass of settings."""
        constants = vars(self)["supply"].constants if "supply" in vars(self) else {}
        if name in constants:
            return constants[name]
        if is_a(names.SWITCHED_OFF, name):
            return 0.0
        raise AttributeError(f"the settings have no {name}")

    def __missing__(self, key: Any) -> Any:
        """Store and return a starting value that suits the key.

        A counter's name gives the first count. A key that names a tensor, such as "vW1", gives its
        zeros, as does any key if θ is one tensor. Others give a list of zeros if θ is a list, or
        else another such dictionary.
        """
        supply, name = self.supply, str(key)
        named = [index for index, own in enumerate(KEYS) if own in name.replace("2", "1")]
        if is_a(names.COUNTER, name) or is_a(names.LOOP_INDEX, name):
            self[key] = self.first_count(name)
        elif self.form in ("array", "number", "list", "tuples"):
            self[key] = pack(supply, "zeros", self.form, range(len(supply.probe.shapes)))
        elif named or self.form in HOLDERS:
            self[key] = supply.zeros(named[0] if named else int(names.is_of_the_bias(name)))
        else:
            self[key] = SelfFillingDict(supply, self.form, self.first_count)
        return self[key]
