"""What the true links of a proof, taken in order, have established."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import product

from msgspec import Struct

from tutor.course.parts import ProofPart
from tutor.marking.findings import Owed, Route, Standing
from tutor.marking.proofs.induction import (
    Hypothesis,
    Routes,
    at_t,
    completes_the_step,
    decays_the_old_state,
    has_base,
    shows_the_substitution,
    step_worked_out,
    with_the_rule_named,
)
from tutor.marking.proofs.testing import Tester
from tutor.marking.reading.proofs import Stance
from tutor.maths.tree import Chain, Name, Node, T, difference, free_names, has_sum, names, whole


class Move(Struct, frozen=True):
    """A true link, in t. `path` goes from the first side of its chain to its right side."""

    link: Chain
    path: Chain | None = None
    letter: str = "t"
    stance: Stance = Stance.FACT
    after_assuming: bool = False


class Argument:
    """The facts, hypotheses and base cases that a proof has built up so far."""

    def __init__(self, tester: Tester, part: ProofPart, goal: Chain) -> None:
        self.tester = tester
        self.part = part
        self.goal = goal
        self.routes = Routes(tester, part, goal)
        self.shown: list[Chain] = []
        self.facts: list[Chain] = []  # those that say more of the state than the rule does
        self.claims: list[Chain] = []
        self.hypotheses: list[Hypothesis] = []
        self.starts: set[int] = set()
        self.routes_taken: list[Route] = []
        self.obeys_the_rule = False  # a formula has been shown to, with no hypothesis made

    def within(self, tester: Tester) -> "Argument":
        """Return an argument for one case, with copies of this one's shown links, facts and routes.

        Hypotheses, claims and base cases are not carried over.
        """
        inner = Argument(tester, self.part, self.goal)
        inner.shown, inner.facts, inner.routes = [*self.shown], [*self.facts], copy(self.routes)
        inner.routes.tester = tester
        return inner

    def follows(self, link: Chain) -> bool:
        """Say whether the link follows from the facts, with no further argument."""
        return self.tester.follows(link, self._facts_for(link))

    def take_if_it_follows(self, move: Move) -> bool:
        """Add a true link only if it follows from the facts or by a route. Say whether it did.

        No hypothesis is made or used, and no route is tried while one is open.
        """
        link, route = move.link, None
        if not self.follows(link):
            route = None if self.hypotheses else self._route_to(link)
            if not route:
                return False
        self.accept(move, route)
        return True

    def take(self, move: Move) -> tuple[Standing, Route | None]:
        """Judge a true link. Return (how it stands, any route by which it holds at every step).

        It is added to `shown` only if it follows, or completes an induction. Otherwise it may be
        recorded as a claim, a hypothesis or a consequence of one.
        """
        standing, route = self._judge(move)
        if standing is Standing.FOLLOWS:
            self.accept(move, route)
        if self.close_inductions() and standing is not Standing.NOT_SHOWN:
            return Standing.FOLLOWS, Route.INDUCTION
        return standing, route

    def note_start(self, value: Node) -> None:
        """Record a base case, if this is the value of the state at step 0 or step 1.

        Then close any induction that is complete.
        """
        for name, step in product(self.tester.state_behind(self.goal), (0, 1)):
            if self.tester.are_equal(value, Name(name, whole(step))):
                self.starts.add(step)
        self.close_inductions()

    def owed(self) -> Owed | None:
        """Return what the last unfinished induction lacks, or None if there is none."""
        if not self.hypotheses:
            return None
        hypothesis = self.hypotheses[-1]
        if hypothesis.has_step:
            return Owed.BASE
        if hypothesis.is_circular:
            return Owed.THE_NEXT_STEP
        return Owed.STEP if has_base(hypothesis, self.starts, self.tester) else Owed.BASE_AND_STEP

    def close_inductions(self) -> bool:
        """Make a fact of each hypothesis that has its base and step, and say if any had."""
        complete = [
            hypothesis
            for hypothesis in self.hypotheses
            if hypothesis.has_step and has_base(hypothesis, self.starts, self.tester)
        ]
        for hypothesis in complete:
            self.facts.append(hypothesis.link)
            self.routes_taken.append(Route.INDUCTION)
        if complete:
            for hypothesis in self.hypotheses:
                if self.tester.follows(hypothesis.link, self.facts):
                    links = [hypothesis.link, *hypothesis.consequences]
                    self.shown += [*links, *(at_t(link, self.tester) for link in links)]
            self.hypotheses = [each for each in self.hypotheses if each.link not in self.shown]
        return bool(complete)

    def _judge(self, move: Move) -> tuple[Standing, Route | None]:
        """Return (how a true link stands given the lines above, any route that shows it).

        A link that does not follow may be recorded as a claim, a hypothesis or a consequence of
        one.
        """
        link, routes = move.link, self.routes
        if self.follows(link):
            return Standing.FOLLOWS, None
        route = routes.citation(link)
        if not route and not self.hypotheses and move.stance in (Stance.FACT, Stance.CLAIM):
            route = self._route_to(link)
        if route:
            return Standing.FOLLOWS, route
        if move.stance is Stance.CLAIM:
            self.claims.append(link)
            return Standing.CLAIMED, None
        if self._use_a_hypothesis(move):
            return Standing.FROM_THE_ASSUMPTION, None
        if move.stance is not Stance.FACT:
            self._assume(move)
            return Standing.ASSUMED, None
        if not self.hypotheses and (route := routes.by_the_rule(link)):
            return Standing.FOLLOWS, route
        routes.was_asserted = True
        return Standing.NOT_SHOWN, None

    def _route_to(self, link: Chain) -> Route | None:
        """Return a route by which the lines above carry the link to every step, or None."""
        route = self.routes.by_pattern(link) or self.routes.by_one_step(link)
        route = route or self._by_rule_and_start(link) or self._by_a_side_written_out(link)
        return route or self._by_a_bound_on_a_sum(link)

    def _by_a_bound_on_a_sum(self, link: Chain) -> Route | None:
        """Return CITATION if the link is a shown bound on a sum, with the state for that sum.

        Return None otherwise, and always if the goal itself has a sum.
        """
        gap = _gap(link) if self.routes.may_cite else None
        gaps = (_gap(each) for each in self.shown if any(map(has_sum, each.sides)))
        is_shown = gap and any(each and self.tester.are_equal(gap, each) for each in gaps)
        return Route.CITATION if is_shown else None

    def _by_a_side_written_out(self, link: Chain) -> Route | None:
        """Return ONE_STEP if the link is a bound that holds whatever the old state was, or None.

        Earlier lines must have bounded the old state, and equated a side at step t with a formula
        at step t − 1.
        """
        if link.relations[0] not in "<>≤≥" or not self.routes.has_bounded_the_past:
            return None
        is_written_out = any(
            self.tester.steps(other).offsets == {-1}
            for side in link.sides
            if self.tester.steps(side).offsets == {0}
            for other in _reachable(side, "=", self.shown)
        )
        return Route.ONE_STEP if is_written_out and self.routes.takes_one_step(link) else None

    def _by_rule_and_start(self, link: Chain) -> Route | None:
        """Return INDUCTION if the link is an equation about the state and needs no more, or None.

        Earlier lines must have given a base case, and shown that some formula obeys the rule.
        """
        is_enough = self.obeys_the_rule and self.starts and self.routes.is_about_the_state(link)
        return Route.INDUCTION if is_enough and link.relations == ("=",) else None

    def _facts_for(self, link: Chain) -> list[Chain]:
        """Return the facts that the link may use: all of them, or only those with no sum.

        Sums are withheld from a link that leaps from the goal's left side straight to a closed
        form, unless the goal is about the state.
        """
        subject, result = self.goal.sides
        if self.routes.is_about_the_state(self.goal):  # whose sum comes to the goal itself
            return self.facts
        for side, other in (link.sides, link.sides[::-1]):
            is_bare = side == subject and not self.tester.steps(other).is_general
            is_leap = is_bare or (other == result and link.relations == ("=",))
            if is_leap and not has_sum(other) and self.tester.are_equal(side, subject):
                return [fact for fact in self.facts if not any(map(has_sum, fact.sides))]
        return self.facts

    def accept(self, move: Move, route: Route | None) -> None:
        """Record a link that follows, and all that it adds to the facts and hypotheses."""
        self.shown.append(move.link)
        if route:
            self.facts.append(move.link)
            self.routes_taken.append(route)
        if cited := self.routes.implied_citation(move.path or move.link):
            self.facts += cited
            self.routes_taken.append(Route.CITATION)
        for link in filter(None, (move.link, move.path)):
            self.routes.note(link)
            is_of_one_step = len(self.tester.steps(*link.sides).offsets) == 1
            is_a_new_bound = link.relations[0] in "<>≤≥" and not self.tester.follows(link, [])
            if (self.facts or is_a_new_bound) and is_of_one_step and link not in self.facts:
                self.facts.append(link)
            if link.relations[0] in "<>≤≥":
                named = with_the_rule_named(link, self.tester)
                if named != link and len(self.tester.steps(*named.sides).offsets) == 1:
                    self.facts.append(named)
        steps = self.tester.steps(*move.link.sides)
        if not steps.is_general:
            self.starts |= steps.numbered & {0, 1}
        if not self.facts and not self.hypotheses:
            self.obeys_the_rule |= step_worked_out(move.path or move.link, self.tester) is not None
        for hypothesis in self.hypotheses:
            if len(steps.offsets) > 1 and hypothesis.step_goes_to == (
                move.letter,
                max(steps.offsets),
            ):
                hypothesis.has_rule = True
            offset = step_worked_out(move.link, self.tester)
            if offset is not None and self.routes.is_about_the_state(hypothesis.link):
                hypothesis.note_step(move.letter, offset)

    def _assume(self, move: Move) -> None:
        """Record the link as the hypothesis of an induction."""
        after = max(self.tester.steps(*move.link.sides).offsets, default=0) + 1
        self.hypotheses.append(Hypothesis(move.link, (move.letter, after)))
        self.routes.was_asserted = True

    def _use_a_hypothesis(self, move: Move) -> bool:
        """Say whether the link follows from a hypothesis, and if so record it as a consequence.

        If no open hypothesis gives it but it reads as an induction's step, add the hypothesis that
        it implies and return True.
        """
        for hypothesis in reversed(self.hypotheses):
            if self.tester.follows(move.link, [*self._facts_for(move.link), hypothesis.link]):
                self._note_consequence(move, hypothesis)
                return True
        conclusion = move.path or move.link
        is_substituted = shows_the_substitution(conclusion, self.tester)
        is_announced = move.after_assuming or self.tester.steps(*conclusion.sides).offsets == {1}
        if self._goes_through_the_rule(move):
            is_a_step, hypothesis = is_announced or is_substituted, Hypothesis(move.link)
        else:
            is_a_step, hypothesis = is_announced and is_substituted, Hypothesis(conclusion)
        if is_a_step:
            self.hypotheses.append(hypothesis)
            self._note_consequence(move, hypothesis)
        return is_a_step

    def _note_consequence(self, move: Move, hypothesis: Hypothesis) -> None:
        """Record a link that follows from the hypothesis, and whether it completes the step."""
        conclusion = move.path or move.link
        hypothesis.consequences += [move.link, conclusion]
        offsets = self.tester.steps(*conclusion.sides).offsets
        hypothesis.has_rule |= decays_the_old_state(move.link, self.tester)
        is_after_the_rule = hypothesis.has_rule and hypothesis.step_goes_to in {
            (move.letter, offset) for offset in offsets
        }
        has_working = (
            is_after_the_rule
            or self._goes_through_the_rule(move)
            or shows_the_substitution(conclusion, self.tester)
        )
        if has_working and completes_the_step(conclusion, hypothesis, self.tester):
            hypothesis.note_step(move.letter, max(offsets))

    def _goes_through_the_rule(self, move: Move) -> bool:
        """Say whether this link mentions only the step before its chain's first, as t−1 after t."""
        if move.path is None:
            return False
        began = self.tester.steps(move.path.sides[0]).offsets
        return bool(began) and self.tester.steps(*move.link.sides).offsets == {max(began) - 1}


DIRECTION = {"=": "=", "≈": "=", "≤": "≤", "<": "≤", "≥": "≥", ">": "≥"}
BACKWARDS = {"=": "=", "≤": "≥", "≥": "≤"}


def is_stated(form: Chain, argument: Argument) -> bool:
    """Say whether the links that were shown lead from the form's left side to its right side.

    They must be equalities, or inequalities in the form's direction; < counts as ≤. Sides are
    matched by value, but the last must have the right side's quantities, and a sum only if it does.
    """
    shown, tester = argument.shown, argument.tester
    left, right = form.sides

    def is_an_end(side: Node) -> bool:
        """Say whether a side equals the form's right side, and is alike in quantities and sums."""
        is_alike = _results(side, tester) == _results(right, tester)
        return is_alike and has_sum(side) == has_sum(right) and tester.are_equal(side, right)

    def is_a_start(side: Node) -> bool:
        """Say whether a side equals the form's left side, and may stand for it.

        Where the left side is at a general step and this one is not, it must be a sum that may be
        cited, or a formula in t while the form follows from the facts.
        """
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
    """Return "=", "≤" or "≥" for how the ends of two relations in a row are related.

    Strictness is lost, so < then < gives ≤. Return None for opposite directions, or for such as ≠.
    """
    a, b = DIRECTION.get(first), DIRECTION.get(second)
    if a is None or b is None or (a != b and "=" not in (a, b)):
        return None
    return b if a == "=" else a


def _gap(link: Chain) -> Node | None:
    """Return an inequality's greater side minus its lesser side, or None for another relation."""
    sides = {"≥": link.sides, "≤": link.sides[::-1]}.get(DIRECTION.get(link.relations[0], ""))
    return difference(*sides) if sides else None


def _results(side: Node, tester: Tester) -> set[str]:
    """Return the names of the run's quantities in a formula, leaving out what is given."""
    namespace = tester.namespace
    return {term.name for term in namespace.terms(side) if not namespace.is_given(term)}


def _reachable(start: Node, direction: str, links: Sequence[Chain]) -> set[Node]:
    """Return `start` and the sides that equalities, and inequalities in `direction`, lead to."""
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
