"""Marking a number or a formula, and the working that leads to it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tutor.errors import NotationError, Undefined
from tutor.marking.chains import Working
from tutor.marking.compare import TOO_FINE, Values, hides_a_term, needs_edges
from tutor.marking.findings import Counterexample, Finding, FollowsFrom, Remark, TooFewDigits
from tutor.marking.links import Link, chain_of, failure_at_an_edge, first_false
from tutor.marking.reading.vectors import other_readings
from tutor.marking.reading.working import Lines, read_answer
from tutor.marking.target import Target
from tutor.marking.verdict import Mark, Verdict
from tutor.maths.display import with_value
from tutor.maths.evaluate import at_each_place, worked_out
from tutor.maths.tree import Chain, Name, Node
from tutor.maths.vectors import described, places, shape

if TYPE_CHECKING:
    from tutor.marking.wrong_answer import WrongAnswerAnalysis


class MathsMarking:
    def __init__(self, target: Target, text: str) -> None:
        self.target = target
        self.text, lines = _read_to_fit(text, target)
        self.working = Working(lines, target.variant, target.name)
        self.final = self.working.final
        self.reading = Chain((self.final,))

    def mark(self, earlier: Mapping[str, Node]) -> Mark:
        target = self.target
        if self.final == Name("inf"):
            return self._verdict("incorrect", *self._analysis().infinite())
        try:
            values = target.values(self.final)
            links = self.working.links(target.points)
        except Undefined as error:
            return self._verdict("incorrect", *self._analysis().undefined(error))
        self._describe(values, links[-1])
        broken = first_false(links)
        if not broken and (verdict := self._by_value(values)):
            return verdict
        if not first_false(links[:-1]) and self.working.is_still_to_solve(target.points):
            self.reading = self.working.as_typed
            return self._verdict("unfinished", Remark.NOT_SOLVED)
        self.working.refuse_a_gradient()
        analysis = self._analysis()
        if sources := analysis.follows_from(earlier):
            return self._verdict("follows", FollowsFrom(sources))
        return self._verdict("incorrect", *analysis.causes(values, broken))

    def _analysis(self) -> "WrongAnswerAnalysis":
        from tutor.marking.wrong_answer import (
            WrongAnswerAnalysis,  # which a right answer does without
        )

        return WrongAnswerAnalysis(self.target, self.text, self.working)

    def _by_value(self, values: Values) -> Mark | None:
        target = self.target
        is_right = not target.difference(values, target.exact)
        if left_to_do := target.left_to_do(self.final, is_right):
            return self._verdict("unfinished", left_to_do)
        if is_right:
            return self._at_the_edges() or self._verdict("correct")
        if target.is_close(values) and not target.lacks_numbers(self.final):
            return self._verdict("close", TooFewDigits(target.part.precision))
        return None

    def _at_the_edges(self) -> Mark | None:
        """What is wrong with a formula that is right at ordinary points, if anything."""
        target = self.target
        if not target.is_formula:
            return None
        is_suspect = needs_edges([self.final])
        for base in at_each_place(target.points[:1], self.final):
            if is_suspect and (
                found := failure_at_an_edge(self.final, "=", target.reference, base)
            ):
                example = Counterexample(found.at or {}, found.left, found.right)
                return self._verdict("incorrect", example)
            if hides_a_term(self.final, base):
                raise NotationError(TOO_FINE)
        return None

    def _verdict(self, verdict: Verdict, *findings: Finding | None) -> Mark:
        wrong_value = self.final if verdict in ("incorrect", "close", "follows") else None
        found = tuple(finding for finding in findings if finding)
        reading = self.target.variant.as_shown(self.reading)
        return Mark(self.target.name, verdict, (reading,), found, value=wrong_value)

    def _describe(self, values: Values, links: list[Link]) -> None:
        if links:
            self.reading = chain_of(links[0].left, links)
        target = self.target
        numbers = set(zip((point.place for point in target.points), values, strict=True))
        has_one_value = not target.is_formula and len(numbers) == len(places(target.shape))
        # The value of an echo such as G_2 would be the answer.
        if has_one_value and None not in values and not target.results_used(self.final):
            self.reading = with_value(self.reading, worked_out(self.final, target.points[0]))


def _read_to_fit(text: str, target: Target) -> tuple[str, Lines]:
    """Brackets and commas are read by what the part asks for."""
    vocabulary = target.namespace.vocabulary
    if not vocabulary.has_vectors:
        return text, read_answer(text, vocabulary)
    errors = []
    for reading in (text, *other_readings(text)):
        try:
            lines = read_answer(reading, vocabulary)
            typed = shape(target.points[0].expanded(lines[-1].chain.sides[-1]))
            if typed == target.shape:
                return reading, lines
            wanted = f"and this part asks for {described(target.shape)}"
            errors.append(NotationError(f"That is {described(typed)}, {wanted}."))
        except NotationError as error:
            errors.append(error)
    raise errors[0]
