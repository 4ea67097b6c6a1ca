"""What each parameter of a learner's code is for, as its name suggests."""

import inspect
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from tutor.harness import names
from tutor.harness.names import is_a

OFF = ("0", "0.0", "False", "")


class Role(Enum):
    CONSTANT = auto()
    RATE_PAIR = auto()
    ZERO = auto()
    ONE = auto()
    PARAMETERS = auto()
    GRADIENTS = auto()
    GRADIENT_FUNCTION = auto()
    OBJECTIVE = auto()
    STEP_COUNT = auto()
    COUNTER = auto()
    SETTINGS = auto()
    STATE = auto()
    SIZE = auto()
    SHAPE = auto()
    KEY = auto()
    DEFAULT = auto()


class CannotCall(Exception):
    pass


@dataclass
class Slot:
    name: str
    default: Any
    role: Role = Role.DEFAULT

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_on(self) -> bool:
        return self.is_required or (self.default is not None and str(self.default) not in OFF)


IN_A_LOOP = {
    names.STEP_COUNT: Role.STEP_COUNT,
    names.OBJECTIVE: Role.OBJECTIVE,
    names.GRADIENTS: Role.GRADIENT_FUNCTION,
}
IN_A_STEP = {names.OBJECTIVE: Role.ONE, names.GRADIENTS: Role.GRADIENTS}
IN_EITHER = {
    names.SWITCHED_OFF: Role.ZERO,
    names.BATCH: Role.ONE,
    names.PARAMETERS: Role.PARAMETERS,
    names.SETTINGS: Role.SETTINGS,
}
AT_EACH_CALL = {names.COUNTER: Role.COUNTER, names.LOOP_INDEX: Role.COUNTER}
IF_REQUIRED = {names.SHAPE: Role.SHAPE, names.SIZE: Role.SIZE, names.KEY: Role.KEY}
ONLY_ONE = (Role.PARAMETERS, Role.GRADIENTS, Role.GRADIENT_FUNCTION)


def named_role(slot: Slot, beside: list[Slot], is_loop: bool, is_called: bool) -> Role | None:
    """`beside` are the slots of its function, and `is_called` is false for a constructor."""
    name, given = slot.name, [each.name for each in beside]
    if not is_loop and (role := _in_a_pair(name, given)):
        return role
    if is_a(names.LAYER, name) and given == [name]:
        return Role.PARAMETERS
    if _is_a_history(name, given):
        return None
    table = (IN_A_LOOP if is_loop else IN_A_STEP) | IN_EITHER
    table |= AT_EACH_CALL if is_called else {}
    table |= IF_REQUIRED if slot.is_required else {}
    taken = [each.role for each in beside if each.role in ONLY_ONE]
    fitting = (role for pattern, role in table.items() if is_a(pattern, name))
    return next((role for role in fitting if role not in taken), None)


def _in_a_pair(name: str, given: Collection[str]) -> Role | None:
    """As are w and dw."""
    if name.startswith("d") and name[1:] in given:
        return Role.GRADIENTS
    return Role.PARAMETERS if f"d{name}" in given else None


def stem(name: str) -> str:
    """`new_m`, `m_next` and `m_prev` are all m."""
    changes = {"new", "next", "updated", "prev", "previous", "old", "t", "out"}
    return "_".join(word for word in name.lower().split("_") if word not in changes) or name


def _is_a_history(name: str, given: list[str]) -> bool:
    """True of grad_squared, and of AdaGrad's G beside a gradient."""
    others = [each for each in given if each != name and is_a(names.GRADIENTS, each)]
    is_kept = any(word in name.lower() for word in ("sq", "sum", "acc", "avg", "hist", "prev"))
    return bool(others) and (is_kept or name == "G") and is_a(names.GRADIENTS, name)


def suggests_a_loop(slot: Slot) -> bool:
    return is_a(names.STEP_COUNT, slot.name) or is_a(names.GRADIENT_FUNCTION, slot.name)
