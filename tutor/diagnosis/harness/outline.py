"""What can be read off a learner's function or class: its step, its set-up and its parameters."""

import inspect
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import Any

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall
from tutor.diagnosis.harness.introspection import Text, contents, is_installed, whole_text
from tutor.diagnosis.harness.names import Slot, is_a

TENSOR_CLASSES = ("Parameter", "Tensor", "Variable")
NOT_STEPS = ("pre", "post", "register", "zero", "reset", "init", "set", "__")


class Method:
    """One function of the learner's, with its parameters and its text."""

    def __init__(self, name: str, function: Any, takes_self: bool = False) -> None:
        self.name = name
        self.slots = _slots(function)[1:] if takes_self else _slots(function)
        self.text = Text([function])


class Code:
    """What can be told about an optimizer without running it.

    `steps` are the functions that may take a step, likeliest first. Making a Code raises
    CannotCall if there is none. If the code holds several optimizers, `name` says which is meant.
    """

    def __init__(self, subject: Any, name: str = "", first_count: int | None = None) -> None:
        _, only_method, self.choice = names.parts_of_a_name(name)
        self.first_count = first_count  # where the file's own set-up starts the counter, if known
        self.contents = contents(subject)
        self.text = whole_text(self.contents)
        self.is_class = isinstance(subject, type)
        self.set_up: list[Method] = []  # what is called once, to make the state
        self.hooks: list[Method] = []  # what the learner's own loop would call at each step
        self.constructor: list[Slot] | None = None
        if self.is_class:
            methods = _methods(subject)
            self.constructor = _constructor_slots(subject)
            self.steps = [methods[only_method]] if only_method else _steps(subject, methods)
        elif made := functions_from_factory(subject):
            methods = {name: Method(name, function) for name, function in made.items()}
            self.constructor = _slots(subject)
            self.steps = sorted(methods.values(), key=lambda each: not _takes_gradients(each))[:1]
        else:
            methods = {}
            self.steps = [Method("", subject)]
        if self.steps[0].text.is_empty:
            raise CannotCall("Its step is not written yet: it computes nothing.", is_final=True)
        # A method that calls its own name is calling its base class's.
        called = {
            name for each in methods.values() for name in each.text.called - {f".{each.name}"}
        }
        called |= Text([getattr(subject, "__init__", None)]).called
        others = [each for each in methods.values() if f".{each.name}" not in called]
        others = [each for each in others if each is not self.steps[0]]
        self.set_up = [each for each in others if is_a(names.SET_UP_METHOD, each.name)]
        self.hooks = [each for each in others if self._is_a_hook(each)]

    def _is_a_hook(self, method: Method) -> bool:
        """Say whether a method takes nothing, and is named for the step or advances a counter."""
        if any(slot.is_required for slot in method.slots):
            return False
        counters = (each[1:] for each in method.text.changed - self.steps[0].text.changed)
        counts = any(is_a(names.COUNTER, each) or is_a(names.LOOP_INDEX, each) for each in counters)
        return method.name.startswith(("pre_", "post_")) or (counts and not method.text.called)

    @cached_property
    def strings(self) -> list[str]:
        """Return the strings in the code that could be a key or the name of an attribute."""
        found = (each for each in self.contents if isinstance(each, str) and each.isidentifier())
        return list(dict.fromkeys(found))

    @cached_property
    def reads_a_bias(self) -> bool:
        """Say whether the code reads an attribute or a key that is named like a layer's bias."""
        read = (each for each in self.text.read if each.startswith("."))
        attributes = (each for each in read if self.text.is_read_off_others(each))
        return any(is_a(names.BIAS, each) for each in (*attributes, *self.strings))

    @cached_property
    def classes(self) -> list[type]:
        """Return the learner's own classes that the code names, such as the Linear of a layer."""
        return [each for each in self.contents[1:] if isinstance(each, type)]

    @cached_property
    def tensor_classes(self) -> list[type]:
        """Return the learner's own classes of parameter and of tensor that the file imports."""
        imported = [
            each for function in self.text.functions for each in function.__globals__.values()
        ]
        modules = (each for each in imported if isinstance(each, ModuleType))
        held = [vars(module).get(name) for module in modules for name in TENSOR_CLASSES]
        found = (each for each in [*imported, *held] if isinstance(each, type))
        own = {each for each in found if each.__name__ in TENSOR_CLASSES and not is_installed(each)}
        return sorted(own, key=lambda each: each.__name__)


def functions_from_factory(factory: Any, arguments: dict[str, Any] | None = None) -> dict[str, Any]:
    """Call a factory such as make_adam(lr), and return the functions that it makes, by name.

    A factory takes no gradient, and returns a closure or a tuple of them, as JAX code does. With no
    `arguments` it is only being tried: each required one is 0.5, and a failure gives {}.
    """
    if arguments is not None:
        made = factory(**arguments)
        functions = made if isinstance(made, tuple) else [made]
        return {each.__name__: each for each in functions if callable(each)}
    slots = _slots(factory)
    if any(is_a(names.GRADIENTS, slot.name) for slot in slots) or not inspect.isfunction(factory):
        return {}
    if factory.__code__.co_cellvars:
        with suppress(Exception):
            required = (slot.name for slot in slots if slot.is_required)
            return functions_from_factory(factory, dict.fromkeys(required, 0.5))
    return {}


def _takes_gradients(method: Method) -> bool:
    """Say whether the method has a parameter that is named like a gradient."""
    return any(is_a(names.GRADIENTS, slot.name) for slot in method.slots)


def _slots(function: Any) -> list[Slot]:
    """Return a slot for each parameter but **kwargs. Raise CannotCall if it is not callable.

    A starred parameter counts only if it is named like θ or like its gradient.
    """
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise CannotCall("It is not a function or a class.", is_final=True) from None
    found = []
    for each in parameters:
        is_starred = each.kind is each.VAR_POSITIONAL
        holds_tensors = is_a(names.PARAMETERS, each.name) or is_a(names.GRADIENTS, each.name)
        if each.kind is not each.VAR_KEYWORD and (holds_tensors or not is_starred):
            found.append(Slot(each.name, each.default, is_starred=is_starred))
    return found


def _constructor_slots(subject: type) -> list[Slot]:
    """Return the slots of a class's __init__, with its bases' too if it takes **kwargs."""
    slots: dict[str, Slot] = {}
    for each in subject.__mro__[:-1]:
        if constructor := vars(each).get("__init__"):
            slots = {slot.name: slot for slot in _slots(constructor)[1:]} | slots
            if not inspect.getfullargspec(constructor).varkw:
                break
    return list(slots.values())


def _methods(subject: type) -> dict[str, Method]:
    """Return the methods that the learner wrote for a class and its bases, by name."""
    own = [subject, *(each for each in subject.__mro__[1:] if not is_installed(each))]
    found = (
        name for each in own for name in vars(each) if inspect.isroutine(getattr(each, name, 0))
    )
    wanted = (name for name in found if name == "__call__" or not name.startswith("__"))
    return {
        name: Method(name, getattr(subject, name), _takes_self(subject, name)) for name in wanted
    }


def _takes_self(subject: type, name: str) -> bool:
    """Say whether a method's first parameter is its object, whatever the learner has called it."""
    return not isinstance(inspect.getattr_static(subject, name), staticmethod | classmethod)


def _steps(subject: type, methods: dict[str, Method]) -> list[Method]:
    """Return the methods that may take a step, likeliest first. Raise CannotCall if none may.

    The likeliest is `step`, `update` or a like name that no other method calls. If it is inherited,
    it may need a whole network, so the class's own methods follow it.
    """
    possible = [
        each
        for name, each in methods.items()
        if name == "__call__" or not name.lstrip("_").startswith(NOT_STEPS)
    ]
    called = {name for each in possible for name in each.text.called - {f".{each.name}"}}
    possible.sort(
        key=lambda each: (
            each.text.is_empty,
            each.name not in ("step", "update"),
            not is_a(names.STEP_METHOD, each.name),
            each.name.startswith("_") and each.name != "__call__",
            f".{each.name}" in called,
            each.name != "step",
            not _takes_gradients(each),
            not each.slots,
        )
    )
    if not possible:
        raise CannotCall("It has no method that takes a step.")
    first = possible[0]
    own = [each for each in possible[1:] if each.name in vars(subject)]
    return [first] if first.name in vars(subject) else [first, *own]
