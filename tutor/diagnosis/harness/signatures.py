"""How a learner's function or class is called: which is its step, and each parameter's role."""

import inspect
from contextlib import suppress
from typing import Any

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall
from tutor.diagnosis.harness.introspection import (
    called_names,
    changed_names,
    contents,
    mentions,
    returned_names,
    uses_torch,
)
from tutor.diagnosis.harness.names import (
    Role,
    Slot,
    is_a,
    named_role,
    plain,
    stem,
    suggests_a_loop,
)


class Signature:
    """The parameters of a learner's optimizer, each with its role under one rule's constants.

    `constructor_slots` are those of a class or a factory, and `step_slots` those of each step.
    Making one raises CannotCall if there is no telling how to call the code.
    """

    def __init__(self, subject: Any, constants: list[str], spellings: dict[str, list[str]]) -> None:
        self.contents = contents(subject)
        self.uses_torch = uses_torch(self.contents)
        self.method = _step_method(subject) if isinstance(subject, type) else ""
        if self.method:
            function = getattr(subject, self.method)
            self.constructor_slots = _constructor_slots(subject)
        else:
            function = _function_from_factory(subject) or subject
            self.constructor_slots = [] if function is subject else _slots(subject)
        self.has_constructor = function is not subject
        self.step_slots = [slot for slot in _slots(function) if slot.name != "self"]
        self.returned = returned_names(function)
        # A parameter that is called but has a default, like PyTorch's closure, need not be given.
        required = {slot.name for slot in self.step_slots if slot.is_required}
        self.called = called_names(function) & required
        self.changed = changed_names(function)
        self.guessed: list[str] = []  # the slots whose names did not say what they are for
        self.slots = self.constructor_slots + self.step_slots
        has_settings = any(_may_hold_settings(slot) for slot in self.slots)
        strings = (each for each in self.contents if isinstance(each, str) and each.isidentifier())
        # The strings in the code, any of which may be a key of its dictionary of settings.
        self.keys = list(dict.fromkeys(strings)) if has_settings else []
        self.passed = self._constants(constants, spellings)
        self._assign_roles()
        self.is_given_gradients = any(map(self.with_role, (Role.GRADIENTS, Role.GRADIENT_FUNCTION)))
        reads_them = any(mentions(self.contents, each) for each in ("grad", "dweights"))
        if not self.is_given_gradients and not reads_them:
            raise CannotCall("It takes no gradient that I can find.")

    def with_role(self, role: Role) -> list[Slot]:
        """Return the slots that have this role, in order."""
        return [slot for slot in self.slots if slot.role is role]

    @property
    def usual_holder(self) -> str:
        """Return "list" if the argument for θ has a plural name, and otherwise "array"."""
        is_plural = any(slot.name.endswith("s") for slot in self.with_role(Role.PARAMETERS))
        return "list" if is_plural else "array"

    @property
    def untested(self) -> dict[str, bool]:
        """Return the options that no probe varies, each with whether it is on during the runs.

        Harmless ones, such as `verbose` and `dtype`, are left out.
        """
        left = (slot for slot in self.slots if slot.role in (Role.DEFAULT, Role.ZERO))
        return {
            slot.name: slot.role is Role.DEFAULT and slot.is_on
            for slot in left
            if not is_a(names.HARMLESS, slot.name)
        }

    def _constants(self, constants: list[str], spellings: dict[str, list[str]]) -> dict[str, str]:
        """Return the code's name for each constant that it takes, such as {"eta": "lr"}.

        The name is a parameter or a key of its settings. One called `betas` serves for both β₁ and
        β₂.
        """
        named = (slot.name for slot in self.slots if not self._is_a_buffer(slot.name))
        free = {plain(name): name for name in (*self.keys, *named)}
        passed = {}
        if "betas" in free and {"beta_1", "beta_2"} <= set(constants):
            passed = dict.fromkeys(("beta_1", "beta_2"), free.pop("betas"))
        # η chooses first, so that `alpha` is a decay rate only if there is also an `lr`.
        for constant in sorted(constants, key=lambda name: name != "eta"):
            fitting = (plain(each) for each in spellings.get(constant, [constant]))
            name = next((each for each in fitting if each in free), None)
            if name and constant not in passed:
                passed[constant] = free.pop(name)
        return passed

    def _assign_roles(self) -> None:
        """Set every slot's role. Raise CannotCall if the constructor needs something unknown."""
        is_loop = any(suggests_a_loop(slot) or slot.name in self.called for slot in self.slots)
        for slots in (self.constructor_slots, self.step_slots):
            for slot in slots:
                slot.role = self._role(slot, slots, is_loop)
        if self.constructor_slots[:1] and self.constructor_slots[0].role is Role.STATE:
            self._guess(Role.PARAMETERS)
        if unknown := [slot.name for slot in self.constructor_slots if slot.role is Role.STATE]:
            raise CannotCall(f"I do not know what to pass for {unknown[0]}.")
        # If no name says which is which, take θ to come first and its gradients next.
        if self.step_slots[:1] != self.with_role(Role.GRADIENTS):
            self._guess(Role.PARAMETERS)
        if not is_loop and not mentions(self.contents, "grad"):
            self._guess(Role.GRADIENTS)
        for slot in self.with_role(Role.STATE):
            if not is_a(names.STATE, slot.name) and slot.name not in self.returned:
                self.guessed.append(slot.name)

    def _guess(self, role: Role) -> None:
        """Give the role to the first required state slot if no slot has it, and note the guess."""
        spare = [each for each in self.with_role(Role.STATE) if each.is_required]
        if spare and not self.with_role(role):
            spare[0].role = role
            self.guessed.append(spare[0].name)

    def _role(self, slot: Slot, siblings: list[Slot], is_loop: bool) -> Role:
        """Return a slot's role, from its name and from what the step does with it.

        If they suggest none, it is STATE when it is required or is the step's and is returned, and
        otherwise DEFAULT.
        """
        is_step = siblings is self.step_slots
        if slot.name in self.passed.values():
            return Role.RATE_PAIR if is_a(names.RATE_PAIR, slot.name) else Role.CONSTANT
        role = named_role(slot, siblings, is_loop, is_step)
        if not role and slot.name in self.called:
            return Role.GRADIENT_FUNCTION
        if role and not (role is Role.ZERO and self._is_a_buffer(slot.name)):
            return role
        # A parameter with a default is state only if the step returns it.
        return (
            Role.STATE
            if slot.is_required or (is_step and self._is_returned(slot.name))
            else Role.DEFAULT
        )

    def _is_returned(self, name: str) -> bool:
        """Say whether the step returns this variable, perhaps under a name such as new_m."""
        return stem(name) in map(stem, self.returned)

    def _is_a_buffer(self, name: str) -> bool:
        """Say whether a parameter such as `momentum` is state that is updated, not a constant.

        The step must return it or change it as with +=, and its name must suggest state and have
        three or more characters.
        """
        is_changed = self._is_returned(name) or name in self.changed
        return is_changed and len(name) > 2 and is_a(names.STATE, name)


def _may_hold_settings(slot: Slot) -> bool:
    """Say whether the parameter is named like a dictionary of settings or of state."""
    return is_a(names.SETTINGS, slot.name) or "state" in slot.name.lower()


def _slots(function: Any) -> list[Slot]:
    """Return a slot for each named parameter. Raise CannotCall if it is not callable."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise CannotCall("It is not a function or a class.") from None
    named = (
        each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    )
    return [Slot(each.name, each.default) for each in named]


def _function_from_factory(factory: Any) -> Any:
    """Call a factory such as make_adam(lr) and return its function, or None if it is no factory.

    A factory is a function that takes no gradient and makes a closure. It is given 0.5 for each
    required argument, and an exception from that call gives None.
    """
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
    """Return the slots of a class's __init__, with its bases' too if it takes **kwargs."""
    slots: dict[str, Slot] = {}
    for each in subject.__mro__[:-1]:
        if constructor := vars(each).get("__init__"):
            slots = {slot.name: slot for slot in _slots(constructor)[1:]} | slots
            if not inspect.getfullargspec(constructor).varkw:
                break
    return list(slots.values())


def _step_method(subject: type) -> str:
    """Return the name of the method that takes a step. Raise CannotCall if none seems to.

    `step` is preferred, then `update`, then a like name such as `apply_gradients`. Failing those, a
    class's only public method is taken.
    """
    methods = [
        name
        for each in subject.__mro__[:-1]
        for name, value in vars(each).items()
        if callable(value) and (name == "__call__" or not name.startswith("_"))
    ]
    helpers = ("pre", "post", "register", "zero", "reset")
    likely = [
        name for name in methods if is_a(names.STEP_METHOD, name) and not name.startswith(helpers)
    ]
    likely.sort(key=lambda name: (name != "step", name != "update"))
    if not likely and len(methods) != 1:
        raise CannotCall("It has no method called step or update.")
    return (likely or methods)[0]
