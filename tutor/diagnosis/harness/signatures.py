"""What is written inside a function or a class: its numbers, its strings, and what it returns.

A learner's function or class: its step, its parameters, and the role of each.
"""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.loading import nested
from tutor.diagnosis.harness.names import (
    CannotCall,
    Role,
    Slot,
    is_a,
    named_role,
    plain,
    stem,
    suggests_a_loop,
)


def contents(subject: Any) -> list[object]:
    """Its constants, defaults and globals, and those of the learner's functions that it uses."""
    found: list[object] = []
    pending, seen = [subject], set()
    while pending:
        each = pending.pop(0)
        if id(each) not in seen:
            seen.add(id(each))
            found.append(each)
            pending += _inside(each, subject)
    return found


def literals(subject: Any) -> list[float]:
    """Its numbers that could be a rule's constants."""
    found = contents(subject)
    found += [sys.float_info.epsilon, 2.0**-23] if mentions(found, "finfo") else []
    numbers = (each for each in found if isinstance(each, int | float))
    return list(dict.fromkeys(float(each) for each in numbers if 0 < each <= 10))


def uses_torch(found: list[object]) -> bool:
    homes = (each.__name__ if isinstance(each, ModuleType) else _home(each) for each in found)
    return any(home.partition(".")[0] == "torch" for home in homes)


def mentions(found: list[object], attribute: str) -> bool:
    return any(attribute in each.co_names for each in found if isinstance(each, CodeType))


def returned_names(function: Any) -> list[str]:
    """Those of its last `return a, b`. An expression has the name ""."""
    returns = [node for node in _nodes(function) if isinstance(node, ast.Return)]
    value = max(returns, key=lambda node: node.lineno).value if returns else None
    values = value.elts if isinstance(value, ast.Tuple) else [value]
    return [each.id if isinstance(each, ast.Name) else "" for each in values]


def called_names(function: Any) -> set[str]:
    called = (node.func for node in _nodes(function) if isinstance(node, ast.Call))
    return {each.id for each in called if isinstance(each, ast.Name)}


def changed_names(function: Any) -> set[str]:
    """Those that are changed in place, as by +=."""
    changed = (node.target for node in _nodes(function) if isinstance(node, ast.AugAssign))
    return {each.id for each in changed if isinstance(each, ast.Name)}


def _nodes(function: Any) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):  # as at Python's own prompt, which keeps no source
        return []


def _home(thing: object) -> str:
    return str(getattr(thing, "__module__", ""))


def _inside(thing: Any, subject: Any) -> Iterator[object]:
    if isinstance(thing, tuple | frozenset):
        yield from thing
    elif type(thing) is dict and len(thing) < 50:
        yield from (*thing, *thing.values())
    elif isinstance(thing, type) and _home(thing) == _home(subject):
        yield from (value for name, value in vars(thing).items() if name != "__firstlineno__")
        yield from thing.__bases__
    elif isinstance(thing, staticmethod):
        yield thing.__func__
    elif isinstance(thing, FunctionType) and _home(thing) == _home(subject):
        function = inspect.unwrap(thing)
        yield from (function.__defaults__, function.__kwdefaults__)
        with suppress(ValueError):  # an empty cell
            yield from [cell.cell_contents for cell in function.__closure__ or ()]
        for code in nested(function.__code__):
            yield from (code, code.co_consts)
            yield from (function.__globals__.get(name) for name in code.co_names)


class Signature:
    """`making` are the slots of a constructor or a factory, and `calling` those of each step."""

    def __init__(self, subject: Any, constants: list[str], spellings: dict[str, list[str]]) -> None:
        self.contents = contents(subject)
        self.uses_torch = uses_torch(self.contents)
        self.method = _step_method(subject) if isinstance(subject, type) else ""
        if self.method:
            function, self.making = getattr(subject, self.method), _constructor_slots(subject)
        else:
            function = _made_by(subject) or subject
            self.making = [] if function is subject else _slots(subject)
        self.is_made = function is not subject
        self.calling = [slot for slot in _slots(function) if slot.name != "self"]
        self.returned = returned_names(function)
        # One with a default, such as PyTorch's closure, need not be given.
        required = {slot.name for slot in self.calling if slot.is_required}
        self.called = called_names(function) & required
        self.changed = changed_names(function)
        self.guessed: list[str] = []  # the slots whose names did not say what they are for
        self.slots = self.making + self.calling
        has_settings = any(_may_hold_settings(slot) for slot in self.slots)
        strings = (each for each in self.contents if isinstance(each, str) and each.isidentifier())
        self.keys = list(dict.fromkeys(strings)) if has_settings else []
        self.passed = self._constants(constants, spellings)
        self._give_roles()
        self.is_given_gradients = any(map(self.having, (Role.GRADIENTS, Role.GRADIENT_FUNCTION)))
        reads_them = any(mentions(self.contents, each) for each in ("grad", "dweights"))
        if not self.is_given_gradients and not reads_them:
            raise CannotCall("It takes no gradient that I can find.")

    def having(self, role: Role) -> list[Slot]:
        return [slot for slot in self.slots if slot.role is role]

    @property
    def usual_holder(self) -> str:
        """As the name of its parameters suggests."""
        is_plural = any(slot.name.endswith("s") for slot in self.having(Role.PARAMETERS))
        return "list" if is_plural else "array"

    @property
    def untested(self) -> dict[str, bool]:
        left = (slot for slot in self.slots if slot.role in (Role.DEFAULT, Role.ZERO))
        return {
            slot.name: slot.role is Role.DEFAULT and slot.is_on
            for slot in left
            if not is_a(names.HARMLESS, slot.name)
        }

    def _constants(self, constants: list[str], spellings: dict[str, list[str]]) -> dict[str, str]:
        """η chooses first, so that `alpha` is a decay rate only beside an `lr`."""
        named = (slot.name for slot in self.slots if not self._is_a_buffer(slot.name))
        free = {plain(name): name for name in (*self.keys, *named)}
        passed = {}
        if "betas" in free and {"beta_1", "beta_2"} <= set(constants):
            passed = dict.fromkeys(("beta_1", "beta_2"), free.pop("betas"))
        for constant in sorted(constants, key=lambda name: name != "eta"):
            fitting = (plain(each) for each in spellings.get(constant, [constant]))
            name = next((each for each in fitting if each in free), None)
            if name and constant not in passed:
                passed[constant] = free.pop(name)
        return passed

    def _give_roles(self) -> None:
        is_loop = any(suggests_a_loop(slot) or slot.name in self.called for slot in self.slots)
        for slots in (self.making, self.calling):
            for slot in slots:
                slot.role = self._role(slot, slots, is_loop)
        if self.making[:1] and self.making[0].role is Role.STATE:
            self._guess(Role.PARAMETERS)
        if unknown := [slot.name for slot in self.making if slot.role is Role.STATE]:
            raise CannotCall(f"I do not know what to pass for {unknown[0]}.")
        # Failing names that say so, the parameters come first and their gradients next.
        if self.calling[:1] != self.having(Role.GRADIENTS):
            self._guess(Role.PARAMETERS)
        if not is_loop and not mentions(self.contents, "grad"):
            self._guess(Role.GRADIENTS)
        for slot in self.having(Role.STATE):
            if not is_a(names.STATE, slot.name) and slot.name not in self.returned:
                self.guessed.append(slot.name)

    def _guess(self, role: Role) -> None:
        spare = [each for each in self.having(Role.STATE) if each.is_required]
        if spare and not self.having(role):
            spare[0].role = role
            self.guessed.append(spare[0].name)

    def _role(self, slot: Slot, beside: list[Slot], is_loop: bool) -> Role:
        is_called = beside is self.calling
        if slot.name in self.passed.values():
            return Role.RATE_PAIR if is_a(names.RATE_PAIR, slot.name) else Role.CONSTANT
        role = named_role(slot, beside, is_loop, is_called)
        if not role and slot.name in self.called:
            return Role.GRADIENT_FUNCTION
        if role and not (role is Role.ZERO and self._is_a_buffer(slot.name)):
            return role
        # One that has a default is state only if it comes back.
        return (
            Role.STATE
            if slot.is_required or (is_called and self._comes_back(slot.name))
            else Role.DEFAULT
        )

    def _comes_back(self, name: str) -> bool:
        return stem(name) in map(stem, self.returned)

    def _is_a_buffer(self, name: str) -> bool:
        """A `momentum` may be the coefficient, or the state that it multiplies."""
        is_changed = self._comes_back(name) or name in self.changed
        return is_changed and len(name) > 2 and is_a(names.STATE, name)


def _may_hold_settings(slot: Slot) -> bool:
    return is_a(names.SETTINGS, slot.name) or "state" in slot.name.lower()


def _slots(function: Any) -> list[Slot]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise CannotCall("It is not a function or a class.") from None
    named = (
        each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    )
    return [Slot(each.name, each.default) for each in named]


def _made_by(factory: Any) -> Any:
    """The function that it returns, if it is a factory such as make_adam(lr)."""
    slots = _slots(factory)
    if any(is_a(names.GRADIENTS, slot.name) for slot in slots) or not inspect.isfunction(factory):
        return None
    if not factory.__code__.co_cellvars:
        return None
    with suppress(Exception):
        made = factory(**{slot.name: 0.5 for slot in slots if slot.is_required})
        return made if inspect.isfunction(made) else None
    return None


def _constructor_slots(subject: type) -> list[Slot]:
    """A constructor with **kwargs takes those of its base's too."""
    slots: dict[str, Slot] = {}
    for each in subject.__mro__[:-1]:
        if constructor := vars(each).get("__init__"):
            slots = {slot.name: slot for slot in _slots(constructor)[1:]} | slots
            if not inspect.getfullargspec(constructor).varkw:
                break
    return list(slots.values())


def _step_method(subject: type) -> str:
    methods = [
        name
        for each in subject.__mro__[:-1]
        for name, value in vars(each).items()
        if callable(value) and (name == "__call__" or not name.startswith("_"))
    ]
    helpers = ("pre", "post", "register", "zero", "reset")
    likely = [
        name for name in methods if is_a(names.METHODS, name) and not name.startswith(helpers)
    ]
    likely.sort(key=lambda name: (name != "step", name != "update"))
    if not likely and len(methods) != 1:
        raise CannotCall("It has no method called step or update.")
    return (likely or methods)[0]
