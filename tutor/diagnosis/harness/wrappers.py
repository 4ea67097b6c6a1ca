"""A class for the learner to paste and finish, when their own code cannot be called."""

import re
from typing import TYPE_CHECKING

from tutor.diagnosis.harness.names import Role, Slot, parts_of_a_name

if TYPE_CHECKING:
    from tutor.diagnosis.harness.signatures import Signature

USUAL = {
    "eta": "lr",
    "beta_1": "beta1",
    "beta_2": "beta2",
    "mu": "momentum",
    "decay": "weight_decay",
}
FOR_EACH_ROLE = {
    Role.PARAMETERS: "theta",
    Role.GRADIENTS: "grad",
    Role.COUNTER: "self.t",
    Role.ZERO: "0",
    Role.ONE: "1",
    Role.HUGE: "1e30",
    Role.NO_WARM_UP: "1",
    Role.SWITCH: "True",
    Role.STEP_COUNT: "1",
    Role.KEY: "0",
    Role.SHAPE: "theta.shape",
    Role.SIZE: "theta.size",
    Role.GRADIENT_FUNCTION: "lambda *_: grad",
}


def write_wrapper(name: str, signature: "Signature") -> str:
    """Return a class that calls the optimizer by its signature, with ... for what is unclear."""
    own_names = {own.partition("[")[0] for own in signature.passed.values()}
    constants = {each: USUAL.get(each, each) for each in signature.passed}
    state = [slot.name for slot in signature.in_step(Role.STATE)]

    def argument(slot: Slot) -> str:
        """Return the keyword argument for one of the code's parameters."""
        value = f"self.{slot.name}" if slot.name in state else FOR_EACH_ROLE.get(slot.role, "...")
        if slot.role is Role.CHOICE:
            value = repr(signature.code.choice)
        if slot.name in own_names:
            passed = signature.passed.items()
            own = [
                f"self.{constants[each]}"
                for each, at in passed
                if at.partition("[")[0] == slot.name
            ]
            value = f"({', '.join(own)})" if own[1:] else own[0]
        return f"*[{value}]" if slot.is_starred else f"{slot.name}={value}"

    def call(function: str, slots: list[Slot], indent: str) -> list[str]:
        """Return the lines of a call, with an argument on each."""
        arguments = [
            f"{indent}    {argument(each)}," for each in slots if each.role is not Role.DEFAULT
        ]
        return (
            [f"{indent}{function}(", *arguments, f"{indent})"]
            if arguments
            else [f"{indent}{function}()"]
        )

    subject = parts_of_a_name(name)[0]
    first_step = [f"    self.{each} = theta * 0" for each in state]
    function = subject
    if signature.code.constructor is not None:
        first_step += call(f"self.inner = {subject}", signature.constructor_slots, "    ")
        function = f"self.inner.{signature.step.name}" if signature.code.is_class else "self.inner"
    step = [
        '"""Take one step. theta and grad are NumPy arrays of the same shape."""',
        "self.t += 1",
        *(["if self.t == 1:", *first_step] if first_step else []),
        *([] if signature.is_given_gradients else ["...  # put grad where your code reads it"]),
        *call(f"result = {function}", signature.step_slots, ""),
        *(f"self.{each} = ...  # its new value, from result" for each in state),
        "return ...  # the new theta",
    ]
    return "\n".join(
        [
            f"class {wrapper_name(name)}:",
            f"    def __init__({', '.join(['self', *constants.values()])}):",
            *(f"        self.{each} = {each}" for each in constants.values()),
            "        self.t = 0",
            "",
            "    def step(self, theta, grad):",
            *(f"        {line}" for line in step),
        ]
    )


def blank_wrapper(name: str) -> str:
    """Return a class to fill in, for an optimizer whose signature could not be read."""
    return (
        f"class {wrapper_name(name)}:\n"
        "    def __init__(self, lr):\n"
        f"        ...  # set up {name}\n\n"
        "    def step(self, theta, grad):\n"
        "        return ...  # the new theta"
    )


def wrapper_name(name: str) -> str:
    """Return the name of an optimizer's wrapper, which still says which rule it is."""
    return "Wrapped_" + re.sub(r"\W", "_", name)
