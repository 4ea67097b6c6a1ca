"""The ways, other than induction, of getting from one step of a run to all of them."""

from itertools import pairwise

from tutor.course.parts import ProofPart
from tutor.grading.findings import Route
from tutor.grading.proofs.steps import NO_STEPS, moved, terms
from tutor.grading.proofs.testing import Tester
from tutor.notation.tree import (
    PREVIOUS,
    Add,
    Chain,
    Name,
    Node,
    Sum,
    T,
    degree,
    difference,
    free_names,
    has_sum,
    quotient,
    rewrite,
    walk,
    whole,
)


class Routes:
    """What the lines so far have shown of how the state goes on, and what that allows."""

    def __init__(self, tester: Tester, part: ProofPart, goal: Chain) -> None:
        self.tester = tester
        self.may_cite = not any(map(has_sum, goal.sides))  # or it would be citing the claim
        self.rule_suffices = part.rule_suffices
        self.pattern: Route | None = None
        self.cases: set[int] = set()
        self.rule: Chain | None = None
        self.is_monotone = False
        self.has_bounded_the_past = False  # as in G_{t-1} ≥ 0
        self.signs: list[Node] = []
        self.was_asserted = False  # cases after an unproved general form may be drawn from it

    def note(self, link: Chain) -> None:
        """Learns from a link that has been shown."""
        steps, is_equality = self.tester.steps(*link.sides), link.relations[0] in "=≈"
        if self._sums_the_state(link):
            self.pattern = self.pattern or Route.TELESCOPING
        elif is_equality and self.tester.is_padded(link):
            return
        elif not steps.is_general:
            self._note_particular(link, is_equality)
        elif not is_equality:
            self.is_monotone |= self._compares_two_steps(link)
            self.has_bounded_the_past |= steps.offsets == {-1}
        elif len(steps.offsets) > 1 and self.is_about_the_state(link):
            self.rule = self.rule or link
            if max(steps.offsets) - min(steps.offsets) > 1:
                self.pattern = self.pattern or Route.UNROLLING
            elif self._telescopes(link):
                self.pattern = self.pattern or Route.TELESCOPING

    def citation(self, link: Chain) -> Route | None:
        sums = [node for side in link.sides for node in walk(side) if isinstance(node, Sum)]
        if self.tester.is_padded(link):
            return None
        if self._sums_the_state(link):
            return Route.TELESCOPING
        is_unrolled = any(free_names(each.first) or free_names(each.last) for each in sums)
        mentions_the_start = (
            link.relations == ("=",) and 0 in self.tester.steps(*link.sides).numbered
        )
        is_cited = is_unrolled or (mentions_the_start and self.tester.holds_from_any_start(link))
        return Route.CITATION if self.may_cite and is_cited else None

    def implied_citation(self, link: Chain) -> list[Chain]:
        """The link with the state for a side that is the state unrolled, though not so named."""
        left, right = link.sides
        if not self.may_cite or not has_sum(left) or self.tester.steps(left, right) != NO_STEPS:
            return []
        state = (Name(name, T) for name in sorted(self.tester.state))
        equal = [term for term in state if self.tester.are_equal(left, term)]
        return [
            Chain((term, right), link.relations)
            for term in equal
            if not self.tester.is_padded(link)
        ]

    def by_pattern(self, link: Chain) -> Route | None:
        is_inequality = link.relations[0] in "<>≤≥"
        compares_steps = all(self.tester.steps(side) != NO_STEPS for side in link.sides)
        if is_inequality and (compares_steps or self.is_about_the_state(link)):
            grows_by_a_sign = self.rule and (compares_steps or self._has_sign_of_the_change())
            if self.is_monotone or grows_by_a_sign:
                return Route.MONOTONE
        return self.pattern if self.is_about_the_state(link) else None

    def by_one_step(self, link: Chain) -> Route | None:
        """A bound that the rule gives, whatever the state was a step before."""
        is_a_bound = link.relations[0] in "<>≤≥" and self.is_about_the_state(link)
        has_a_reason = self.rule or self.has_bounded_the_past
        return Route.ONE_STEP if has_a_reason and is_a_bound and self.takes_one_step(link) else None

    def takes_one_step(self, link: Chain) -> bool:
        offsets = self.tester.steps(*link.sides).offsets
        return bool(offsets) and self.tester.follows(link, [], min(offsets) - 1)

    def by_the_rule(self, link: Chain) -> Route | None:
        is_enough = self.rule_suffices and self.rule and self.is_about_the_state(link)
        return Route.EQUAL_STEPS if is_enough else None

    def _sums_the_state(self, link: Chain) -> bool:
        sums = (node for side in link.sides for node in walk(side) if isinstance(node, Sum))
        return any(
            self.tester.steps(each).is_general and self.tester.matters(each, link) for each in sums
        )

    def _note_particular(self, link: Chain, is_equality: bool) -> None:
        numbered = self.tester.steps(*link.sides).numbered
        if not numbered and not is_equality:
            self.signs += link.sides
        elif numbered and is_equality and self.is_about_the_state(link):
            if not self.was_asserted:
                self.cases.add(max(numbered))
            elif len(numbered) > 1:  # it shows its working, from the case before
                self.cases |= numbered
            self.cases.discard(0)
            if any(b == a + 1 for a, b in pairwise(sorted(self.cases))):
                self.pattern = self.pattern or Route.CASES

    def is_about_the_state(self, link: Chain) -> bool:
        """Whether its quantities are all state, and it is linear in them."""
        used = {term for side in link.sides for term in terms(side, self.tester.quantities)}
        is_state = all(term.name in self.tester.state for term in used)
        return is_state and all(degree(side, term) <= 1 for side in link.sides for term in used)

    def _compares_two_steps(self, link: Chain) -> bool:
        """True of F(t) ≥ F(t−1), and of F(t) − F(t−1) ≥ 0."""
        for side, other in (link.sides, link.sides[::-1]):
            offsets = self.tester.steps(side).offsets
            (next_one,) = moved(Chain((side,)), 1).sides
            if offsets and self.tester.are_equal(next_one, other):
                return True
            if len(offsets) == 2 and other == whole(0) and self._cancels(side, max(offsets)):
                return True
        return False

    def _has_sign_of_the_change(self) -> bool:
        """Whether an inequality has been stated of what the rule adds at each step."""
        changes = [difference(Name(name, T), Name(name, PREVIOUS)) for name in self.tester.state]
        return any(self.tester.are_equal(side, change) for side in self.signs for change in changes)

    def _telescopes(self, link: Chain) -> bool:
        """True of F(t) − F(t−1) = …, and of F(t) = r·F(t−1) with r constant."""
        is_the_rule_itself = any(isinstance(side, Name) for side in link.sides)
        latest = max(self.tester.steps(*link.sides).offsets)
        if not is_the_rule_itself and self._cancels(difference(*link.sides), latest):
            return True
        for side, other in (link.sides, link.sides[::-1]):
            if self.tester.steps(side).offsets == {latest}:
                (before,) = moved(Chain((side,)), -1).sides
                ratio = quotient(other, before)
                (later,) = moved(Chain((ratio,)), 1).sides
                if self.tester.are_equal(ratio, later):
                    return True
        return False

    def _cancels(self, side: Node, offset: int) -> bool:
        """Whether the later state in it drops out when the same at the next step is added."""
        pair = Add((side, *moved(Chain((side,)), 1).sides))
        # The state at that step is replaced, but the steps after it keep their values.
        one, two = (self._with_state(pair, offset, whole(value)) for value in (1, 2))
        return self.tester.are_equal(one, two)

    def _with_state(self, formula: Node, offset: int, value: Node) -> Node:
        def change(node: Node) -> Node | None:
            is_state = isinstance(node, Name) and node.name in self.tester.state
            return value if is_state and self.tester.steps(node).offsets == {offset} else None

        return rewrite(formula, change)
