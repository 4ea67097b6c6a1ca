"""Marking a proof: every link must hold, and every milestone must be stated."""

from collections import defaultdict
from contextlib import suppress

from tutor.course.parts import ProofPart
from tutor.grading.findings import FalseLink, Remark, StillToState, Trouble
from tutor.grading.links import Link, chain_of, check_link
from tutor.grading.verdict import Mark
from tutor.notation.errors import NoSuchStep, NotationError, Undefined
from tutor.notation.evaluate import Budget
from tutor.notation.numbers import within
from tutor.notation.tree import Chain, Name, Node, Sum, has_sum, names, rewrite, whole
from tutor.reading.rereadings import rereadings
from tutor.reading.working import Line, Lines, read_working
from tutor.runs.variant import Variant

DIRECTION = {"=": "=", "≈": "=", "≤": "≤", "<": "≤", "≥": "≥", ">": "≥"}
OPPOSITE = {"=": "=", "≤": "≥", "≥": "≤"}


def mark_proof(variant: Variant, name: str, part: ProofPart, text: str, budget: Budget) -> Mark:
    proof = _Proof(variant, budget)
    vocabulary = variant.namespace.vocabulary
    lines = tuple(proof.named(line, part) for line in read_working(text, vocabulary))
    if not lines[-1].chain.relations:
        raise NotationError("A line of a proof relates two sides, as in G_t = … or G_t >= …")
    try:
        checked = proof.checked(lines)
    except Undefined as error:
        return Mark(name, "incorrect", (lines[-1].chain,), (Trouble(str(error)),))
    for links in checked:
        if broken := next((link for link in links if link.failure), None):
            for advice, other in rereadings(text, lines, vocabulary):
                if proof.is_true(other):
                    raise NotationError(advice)
            return Mark(name, "incorrect", (chain_of(links[0].left, links),), (FalseLink(broken),))
    reading = (chain_of(lines[-1].chain.sides[0], checked[-1]),)
    checklist = proof.checklist(part, [link for line in checked for link in line])
    if missing := next((say for met, say in checklist if not met), None):
        return Mark(name, "unfinished", reading, (StillToState(missing),), checklist=checklist)
    return Mark(name, "correct", reading, (Remark.EVERY_LINK_HOLDS,), checklist=checklist)


class _Proof:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self.namespace = variant.namespace
        main = variant.main in self.namespace.maths_parts
        focus = self.namespace.focus(variant.answer(variant.main)) if main else None
        points = variant.points(self.namespace.symbols, budget)
        self.points = [valuation.focused(focus) for valuation in points]

    def named(self, line: Line, part: ProofPart) -> Line:
        """A label of the learner's own must stand for a quantity that a milestone is about."""
        if not (line.labels and line.lead):
            return line
        first = line.chain.sides[0]
        for form in (form for milestone in part.milestones for form in milestone.forms):
            left = self.namespace.chain(form).sides[0]
            if not check_link(left, line.lead, first, self.points).failure and (
                line.lead == "=" or line.lead == self.namespace.chain(form).relations[0]
            ):
                return Line(Chain((left, *line.chain.sides), (line.lead, *line.chain.relations)))
        raise NotationError(
            "I do not know what the left side stands for. Use the question's names.", 0
        )

    def checked(self, lines: Lines) -> list[list[Link]]:
        return [[check_link(*link, self.points) for link in line.chain.links()] for line in lines]

    def checklist(self, part: ProofPart, links: list[Link]) -> tuple[tuple[bool, str], ...]:
        checklist: list[tuple[bool, str]] = []
        for milestone in part.milestones:
            builds_on = bool(checklist) and all(met for met, _ in checklist)
            forms = map(self.namespace.chain, milestone.forms)
            is_met = any(self.states(form, links, builds_on) for form in forms)
            checklist.append((is_met, milestone.say))
        return tuple(checklist)

    def is_true(self, lines: Lines) -> bool:
        try:
            return not any(link.failure for line in self.checked(lines) for link in line)
        except NotationError:
            return False

    def states(self, form: Chain, links: list[Link], builds_on: bool) -> bool:
        """Whether the links lead from the form's left side to its right, put in the same terms.

        The start must be about the run, unless earlier milestones have already replaced that.
        """
        left, relation, right = next(form.links())
        sides = {side for link in links for side in (link.left, link.right)}
        ends = {
            side for side in sides if self._same_terms(side, right) and self._equal(side, right)
        }
        starts = [
            side
            for side in sides - ends
            if (self.namespace.terms(side) or has_sum(side)) and self._equal(side, left)
        ]
        if builds_on:
            starts += [side for side in sides if self._equal(side, left)]
        direction = DIRECTION.get(relation, "=")
        return any(_reachable(start, direction, links) & ends - {start} for start in starts)

    def _equal(self, side: Node, target: Node) -> bool:
        """Whether they agree wherever both are defined. Most differ at the first point."""
        compared = False
        for valuation in self.points:
            with suppress(NoSuchStep, Undefined):
                if not within(valuation(side), valuation(target)):
                    return False
                compared = True
        return compared

    def _same_terms(self, side: Node, target: Node) -> bool:
        if self._results(side) != self._results(target) or has_sum(side) != has_sum(target):
            return False
        is_induction = has_sum(target) and self._has_loose_gradient(target)
        return not is_induction or self._has_loose_gradient(side)

    def _results(self, side: Node) -> set[tuple[str, object]]:
        terms = self.namespace.terms(side)
        return {self._at_first_point(term) for term in terms if not self.namespace.is_given(term)}

    def _at_first_point(self, term: Name) -> tuple[str, object]:
        try:
            return term.name, self.points[0](term.index or Name("t"))
        except NotationError:
            return term.name, term.index

    def _has_loose_gradient(self, side: Node) -> bool:
        """Whether a gradient stands outside every sum, as in the step of an induction."""
        outside = rewrite(side, lambda node: whole(0) if isinstance(node, Sum) else None)
        return any(name.name == "g" for name in names(outside))


def _reachable(start: Node, direction: str, links: list[Link]) -> set[Node]:
    """The sides that equalities, and inequalities that point that way, lead to from `start`."""
    onward: dict[Node, list[Node]] = defaultdict(list)
    for link in links:
        forward = DIRECTION.get(link.relation, "")
        if forward in ("=", direction):
            onward[link.left].append(link.right)
        if OPPOSITE.get(forward) in ("=", direction):
            onward[link.right].append(link.left)
    reached, pending = set(), [start]
    while pending:
        if (side := pending.pop()) not in reached:
            reached.add(side)
            pending += onward[side]
    return reached
