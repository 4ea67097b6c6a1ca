"""Whether a proof has reached its goal and, if it has not, what is missing."""

from collections.abc import Sequence

from tutor.marking.findings import CaseLeft, Finding, OneSideLeft, Owed, Route, StillToShow
from tutor.marking.proofs.argument import Argument, is_stated
from tutor.marking.proofs.cases import Cases
from tutor.maths.tree import Call, Chain, Negate

Milestones = Sequence[tuple[str, Sequence[Chain]]]  # (the author's words, the forms in t)


def is_met(forms: Sequence[Chain], argument: Argument) -> bool:
    """Say whether the shown links state one of the forms, or both halves of a form `|x| ≤ b`."""
    return any(is_stated(form, argument) or _halves_left(form, argument) == [] for form in forms)


def is_reached(milestones: Milestones, argument: Argument, cases: Cases) -> bool:
    """Say whether the last milestone is shown, in general or in each of a full set of cases.

    If the rule gives the goal at once, every milestone must be shown. A general proof fails if it
    leans on a case and leaves another out. Success by cases adds SPLIT to the routes taken.
    """
    *earlier, (_, forms) = milestones
    # A goal that the rule gives at once asks for its milestones, or there would be no proof.
    if argument.tester.follows(argument.goal, []):
        return all(is_met(each, argument) for each in [forms, *(each for _, each in earlier)])
    if is_met(forms, argument):
        return not (cases.narrow_the_proof() and cases.left_out())
    if cases.cover(lambda each: _is_settled(forms, each)):
        argument.routes_taken.append(Route.SPLIT)
        return True
    return False


def what_is_missing(milestones: Milestones, argument: Argument, cases: Cases) -> Finding:
    """Return the next thing that a proof with no false line has to do to reach its goal."""
    tester, routes, (_, forms) = argument.tester, argument.routes, milestones[-1]
    if is_met(forms, argument) and (case := cases.left_out()):
        return CaseLeft(case)
    if owed := argument.owed():
        return owed
    has_a_case = any(each.argument and is_met(forms, each.argument) for each in cases.opened)
    if has_a_case and (case := cases.left_out(lambda each: _is_settled(forms, each))):
        return CaseLeft(case)
    for form in forms:
        match _halves_left(form, argument):
            case [half]:
                return OneSideLeft(half)
    is_in_reach = argument.follows(argument.goal)
    if not is_in_reach and not argument.follows(milestones[0][1][0]):
        if routes.takes_one_step(argument.goal):
            if routes.was_asserted:
                return Owed.THE_RULE
        elif routes.has_cases:
            return Owed.MORE_THAN_CASES
        elif routes.was_asserted:
            return Owed.ALL_STEPS
    missing = [say for say, each in milestones if not is_met(each, argument)]
    is_needless = is_in_reach and not tester.follows(argument.goal, [])
    return StillToShow(missing[-1] if is_needless else missing[0])


def _is_settled(forms: Sequence[Chain], argument: Argument) -> bool:
    """Say whether a case's argument states one of the forms, or its goal holds with no facts."""
    return is_met(forms, argument) or argument.tester.follows(argument.goal, [])


def _halves_left(form: Chain, argument: Argument) -> list[Chain] | None:
    """Return which of `x ≤ b` and `x ≥ −b` are not shown, or None if the form is not `|x| ≤ b`."""
    match form:
        case Chain((Call("abs", (inside,)), bound), ("≤",)):
            upper, lower = Chain((inside, bound), ("≤",)), Chain((inside, Negate(bound)), ("≥",))
            ways = {upper: [upper], lower: [lower, Chain((Negate(inside), bound), ("≤",))]}
            return [half for half in ways if not any(is_stated(w, argument) for w in ways[half])]
    return None
