"""A learner's function or class: its step, its parameters, and the role of each."""

import inspect
from contextlib import suppress
from typing import Any

from tutor.harness import names
from tutor.harness.contents import (
    called_names,
    changed_names,
    contents,
    mentions,
    returned_names,
    uses_torch,
)
from tutor.harness.names import is_a, plain
from tutor.harness.roles import CannotCall, Role, Slot, named_role, stem, suggests_a_loop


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
