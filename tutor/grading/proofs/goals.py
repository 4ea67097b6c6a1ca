"""Whether the links that have been shown state a milestone."""

from collections import defaultdict
from collections.abc import Sequence

from tutor.grading.proofs.argument import Argument
from tutor.grading.proofs.testing import Tester
from tutor.notation.tree import Chain, Node, T, free_names, has_sum, names

DIRECTION = {"=": "=", "≈": "=", "≤": "≤", "<": "≤", "≥": "≥", ">": "≥"}
BACKWARDS = {"=": "=", "≤": "≥", "≥": "≤"}


def is_stated(form: Chain, argument: Argument) -> bool:
    """Whether the links lead from the form's left side to its right, put in the same terms."""
    shown, tester = argument.shown, argument.tester
    left, right = form.sides

    def is_an_end(side: Node) -> bool:
        is_alike = _results(side, tester) == _results(right, tester)
        return is_alike and has_sum(side) == has_sum(right) and tester.are_equal(side, right)

    def is_a_start(side: Node) -> bool:
        """A formula, or one step, may have the value of a quantity and say nothing of it."""
        if not tester.are_equal(side, left):
            return False
        if not tester.steps(left).is_general or tester.steps(side).is_general:
            return True
        if has_sum(side):
            return argument.routes.may_cite
        has_state_put_in = T in free_names(side) and not any(name.index for name in names(side))
        return has_state_put_in and tester.follows(form, argument.facts)

    direction = DIRECTION.get(form.relations[0], "=")
    sides = dict.fromkeys(side for link in shown for side in link.sides)
    return any(
        any(map(is_an_end, _reachable(start, direction, shown) - {start}))
        for start in filter(is_a_start, sides)
    )


def joined_relation(first: str, second: str) -> str | None:
    """How the ends of two links in a row are related, if that can be told."""
    a, b = DIRECTION.get(first), DIRECTION.get(second)
    if a is None or b is None or (a != b and "=" not in (a, b)):
        return None
    return b if a == "=" else a


def _results(side: Node, tester: Tester) -> set[str]:
    namespace = tester.namespace
    return {term.name for term in namespace.terms(side) if not namespace.is_given(term)}


def _reachable(start: Node, direction: str, links: Sequence[Chain]) -> set[Node]:
    """The sides that equalities, and inequalities that point that way, lead to from `start`."""
    onward: dict[Node, list[Node]] = defaultdict(list)
    for link in links:
        left, right = link.sides
        forward = DIRECTION.get(link.relations[0], "")
        if forward in ("=", direction):
            onward[left].append(right)
        if BACKWARDS.get(forward) in ("=", direction):
            onward[right].append(left)
    reached, pending = set(), [start]
    while pending:
        if (side := pending.pop()) not in reached:
            reached.add(side)
            pending += onward[side]
    return reached
