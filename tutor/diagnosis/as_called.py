"""Checks on code as its author would call it: on its own defaults, and for what it hands back."""

import math
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import RuleLines
from tutor.diagnosis.differences import Difference, with_weight_decay
from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.messages import Probe, Reading
from tutor.diagnosis.probes import Case, Disagreement, Judge, cases_of

LARGEST_EPS = 1  # which Inception was trained with
LARGEST_RATE = 100
MOST_RETURNED = 3  # different numbers; a loop that returns more is returning a history


class DefaultsCheck(Struct, frozen=True):
    """What the run on the code's own defaults adds to its other runs."""

    differences: tuple[Difference, ...] = ()
    bad_defaults: tuple[str, ...] = ()  # the code's names for them
    disagreement: Disagreement | None = None
    tested: tuple[str, ...] = ()  # options that were on by default, and did what they should


def check_defaults(
    probes: list[Probe],
    reading: Reading,
    lines: RuleLines,
    fitted: Mapping[str, float],
    slack: float,
) -> DefaultsCheck:
    """Return how the code's run on its own defaults departs from the lines that explain it."""
    probe = next((each for each in probes if each.keeps_defaults), None)
    if not probe or not (cases := cases_of(probe, reading)):
        return DefaultsCheck()
    own = {
        name: reading.defaults[at] for name, at in reading.passed.items() if at in reading.defaults
    }
    case = replace(cases[0], constants=cases[0].constants | own, slack=slack)
    if absurd := [reading.passed[name] for name in _absurd(own, reading.rule)]:
        return DefaultsCheck((Difference("absurd-defaults"),), tuple(absurd))
    if case.crash and (case.crash.kind != "fault" or reading.takes_own_gradients):
        case = case.up_to(len(case.thetas) - 1)
    if _returns_its_start(
        reading.traces[probe.name].returned, case, Judge().path(lines, fitted, case)
    ):
        return DefaultsCheck((Difference("start-returned"),))
    switched_on = {
        name: value
        for name, value in reading.defaults.items()
        if value and name in reading.untested
    }
    disagreement = Judge().first_disagreement(lines, fitted, [case])
    decays = [name for name in switched_on if names.is_a(names.WEIGHT_DECAY, name)]
    if not switched_on:
        differences = (Difference("wrong-on-its-defaults"),) if disagreement else ()
        return DefaultsCheck(differences, disagreement=disagreement)
    if list(switched_on) != decays[:1]:
        return DefaultsCheck()  # an option that no rule here has may explain any difference
    for decayed in with_weight_decay(lines, switched_on[decays[0]]):
        if not Judge().first_disagreement(decayed, fitted, [case]):
            return DefaultsCheck(tested=tuple(decays))
    slip = "wrong-weight-decay" if disagreement else "option-ignored"
    return DefaultsCheck((Difference(slip),), tuple(decays), tested=tuple(decays))


def _absurd(defaults: Mapping[str, float], rule: str) -> Iterator[str]:
    """Yield the constants whose defaults nobody could mean, such as an ε of 1e8."""
    for name, value in defaults.items():
        most = {"eps": LARGEST_EPS, "eta": LARGEST_RATE}.get(name, 1)
        if not 0 <= value <= most or (value == 1 and name.startswith(("beta", "rho"))):
            yield name
    if defaults.get("beta_1", 0) >= 0.99 > defaults.get("beta_2", 1):
        yield from ("beta_1", "beta_2")


def _returns_its_start(returned: list[float | None], case: Case, path: Iterator[float]) -> bool:
    """Say whether a loop handed back the θ that it began with, and none that it reached."""
    if case.start not in returned or len(set(returned)) > MOST_RETURNED:
        return False
    reached = [each for each in (*case.thetas, *path) if each is not None and each != case.start]
    pairs = ((one, other) for one in returned for other in reached if one not in (None, case.start))
    return not any(math.isclose(one or 0, other, rel_tol=1e-3) for one, other in pairs)
