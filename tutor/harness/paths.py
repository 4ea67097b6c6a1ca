"""A function that takes every step itself: f(theta, gradients, …) returns θ after each."""

from itertools import islice
from typing import Any

from tutor.harness.layouts import flat
from tutor.harness.messages import Probe, Trace
from tutor.harness.roles import CannotCall, Role
from tutor.harness.signatures import Signature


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
