"""Marking a number or a formula, and the working that leads to it."""

from collections.abc import Mapping

from tutor.grading.bands import CLOSE
from tutor.grading.chains import Working
from tutor.grading.compare import TOO_FINE, Values, assignment, hides_a_term, values_at
from tutor.grading.findings import (
    Counterexample,
    FalseLink,
    Finding,
    FollowsFrom,
    Remark,
    TooFewDigits,
    Trouble,
    WrongEntries,
)
from tutor.grading.follow_through import carried
from tutor.grading.links import Link, chain_of, failure_at_an_edge
from tutor.grading.slips import diagnose
from tutor.grading.target import Target
from tutor.grading.verdict import Mark, Verdict
from tutor.notation.errors import DividesByZero, NoSuchStep, NotationError, Undefined
from tutor.notation.evaluate import at_each_place, worked_out
from tutor.notation.numbers import within
from tutor.notation.shown import with_value
from tutor.notation.tree import Chain, Name, Node, is_number
from tutor.notation.vectors import described, places, shape
from tutor.reading.rereadings import FACTOR_OR_REMARK, other_endings, rereadings, value_and_aside
from tutor.reading.vectors import other_readings
from tutor.reading.working import Lines, read_answer
from tutor.runs.edges import needs_edges
from tutor.runs.valuation import Valuation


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
            return self._verdict("incorrect", diagnose(target, None))
        try:
            values = target.values(self.final)
            links = self.working.links(target.points)
        except Undefined as error:
            self._refuse_if_misread()
            return self._undefined(error)
        self._describe(values, links[-1])
        broken = _first_false(links)
        if not broken and (verdict := self._by_value(values)):
            return verdict
        for sources, points in carried(target.variant, target.name, earlier, target.points):
            if self._is_all_right(self.working.lines, points):
                return self._verdict("follows", FollowsFrom(sources))
        self._refuse_if_misread()
        return self._with_false_link(broken) if broken else self._with_wrong_value(values)

    def _by_value(self, values: Values) -> Mark | None:
        target = self.target
        is_right = not target.difference(values, target.exact)
        if left_to_do := target.left_to_do(self.final, is_right):
            return self._verdict("unfinished", left_to_do)
        if is_right:
            return self._at_the_edges() or self._verdict("correct")
        if target.is_close(values):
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

    def _typed_working(self) -> Node | None:
        """The first side of a number's last line that is worked out from the givens."""
        sides = () if self.target.is_formula else self.working.lines[-1].chain.sides
        worked = (side for side in sides if side is not self.working.label and not is_number(side))
        usable = (side for side in worked if not self.target.results_used(side))
        return next(filter(self.target.fits, usable), None)

    def _verdict(self, verdict: Verdict, *findings: Finding | None) -> Mark:
        wrong_value = self.final if verdict in ("incorrect", "close", "follows") else None
        found = tuple(finding for finding in findings if finding)
        reading = self.target.variant.as_shown(self.reading)
        return Mark(self.target.name, verdict, (reading,), found, value=wrong_value)

    def _with_false_link(self, broken: Link) -> Mark:
        # Where the last value is right, the slip is on one side of the false link.
        sides = (self.final, broken.left, broken.right)
        fitting = filter(self.target.fits, sides)
        wrong = next((side for side in fitting if not self.target.is_met_by(side)), self.final)
        slips = diagnose(self.target, self.target.values(wrong))
        return self._verdict("incorrect", FalseLink(broken), slips)

    def _with_wrong_value(self, values: Values) -> Mark:
        target = self.target
        if slips := diagnose(target, values, self._typed_working()):
            return self._verdict("incorrect", slips)
        wrong = target.wrong_places(values)
        if len(wrong) < len(places(target.shape)):
            paired = zip(values, target.points, strict=True)
            own = [value if point.place in wrong else None for value, point in paired]
            slips = diagnose(target, own)
            return self._verdict("incorrect", WrongEntries(tuple(wrong)), slips)
        difference = target.difference(values, target.exact)
        if not target.is_formula or not difference:
            return self._verdict("incorrect", Remark.NO_SLIP_FITS)
        formulas = [*target.variant.in_terms_of(target.name), self.final]
        where = assignment(formulas, target.points[difference.place])
        example = Counterexample(where, difference.left, difference.right)
        is_near = within(difference.left, difference.right, CLOSE)
        return self._verdict("incorrect", example, Remark.MUST_BE_EXACT if is_near else None)

    def _undefined(self, error: Undefined) -> Mark:
        """A formula may fail at only some points, as 1/(t − 1) does. The rest can show a slip."""
        target = self.target
        values = list(values_at(self.final, target.points, (Undefined, NoSuchStep)))
        gaps = values.count(None)
        if gaps == len(values) and isinstance(error, DividesByZero):
            return self._verdict("incorrect", Trouble(str(error)), diagnose(target, None))
        if 0 < gaps < len(values):
            where = assignment([self.final], target.points[values.index(None)])
            return self._verdict("incorrect", Trouble(str(error), where), diagnose(target, values))
        return self._verdict("incorrect", Trouble(str(error)))

    def _is_all_right(self, lines: Lines, points: list[Valuation] | None = None) -> bool:
        target = self.target
        try:
            working = Working(lines, target.variant, target.name)
            if target.results_used(working.final) or not target.is_met_by(working.final, points):
                return False
            return not _first_false(working.links(points or target.points))
        except NotationError:
            return False

    def _refuse_if_misread(self) -> None:
        """An answer that another reading would make right is asked for again, not marked wrong."""
        halves = value_and_aside(self.text, self.final)
        if halves and all(map(self.target.is_met_by, halves)):
            raise NotationError(FACTOR_OR_REMARK)
        typed, vocabulary = self.working.lines, self.target.namespace.vocabulary
        for advice, lines in (*rereadings(self.text, typed, vocabulary), *other_endings(typed)):
            if self._is_all_right(lines):
                raise NotationError(advice)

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


def _first_false(lines: list[list[Link]]) -> Link | None:
    return next((link for line in lines for link in line if link.failure), None)
