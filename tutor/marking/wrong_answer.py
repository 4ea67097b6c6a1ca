"""Why a number or a formula is wrong: it follows from an earlier mistake, or a slip explains it."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from tutor.course.rules import RuleLines
from tutor.course.valuation import Valuation
from tutor.course.variant import Variant
from tutor.errors import DividesByZero, NoSuchStep, NotationError, Undefined
from tutor.marking.chains import Working
from tutor.marking.compare import CLOSE, Values, compare, is_shortened, values_at, values_of_names
from tutor.marking.findings import (
    Counterexample,
    FalseLink,
    Finding,
    Remark,
    TooFewDigits,
    Trouble,
    WrongEntries,
)
from tutor.marking.links import Link, first_false
from tutor.marking.reading.rereadings import (
    FACTOR_OR_REMARK,
    other_endings,
    rereadings,
    value_and_aside,
)
from tutor.marking.reading.working import Lines
from tutor.marking.slips import is_rounded_to_one_digit, name_the_slips
from tutor.marking.target import Target
from tutor.maths.evaluate import at_each_place
from tutor.maths.matrix_readings import AS_MATRICES, as_matrices, has_a_matrix
from tutor.maths.numbers import within
from tutor.maths.tree import Name, Node, Number, is_number
from tutor.maths.vectors import label, places


def with_earlier_mistakes(
    variant: Variant, part: str, earlier: Mapping[str, Node], points: list[Valuation]
) -> Iterator[tuple[tuple[str, ...], list[Valuation]]]:
    """Yield (part names, sample points) with the learner's earlier wrong answers put in.

    They are put in one at a time, the latest first, and then all together.
    """
    order = list(variant.exercise.parts)
    wrong = {name: earlier[name] for name in order[: order.index(part)] if name in earlier}
    groups = [{name: value} for name, value in reversed(wrong.items())]
    if len(wrong) > 1:
        groups.append(wrong)
    for group in groups:
        try:
            changed = [_taking(group, variant, point) for point in points]
        except NotationError:
            continue
        yield tuple(group), changed


def _taking(wrong: Mapping[str, Node], variant: Variant, point: Valuation) -> Valuation:
    """Return the point, changed so that each part in `wrong` has the learner's value."""
    namespace = variant.namespace
    values: dict[str, Decimal] = {}
    changes: dict[str, RuleLines] = {}
    for part, formula in wrong.items():
        answer = variant.answer(part)
        view = point.focused(namespace.focus(answer), variant.step_of(part)).at_place(())
        for entry in at_each_place([view], answer):
            if part in namespace.definitions:
                values[label(part, entry.place)] = entry(formula)
            if subject := namespace.subject(answer):
                step = (
                    int(view(answer.index)) if isinstance(answer, Name) and answer.index else None
                )
                run = label(namespace.run_of(subject, None), entry.place)
                changes.setdefault(run, {})[subject.name, step] = Number(entry(formula))
    return point.altered(changes=changes, values=values)


Findings = list[Finding | None]


class WrongAnswerAnalysis:
    def __init__(self, target: Target, text: str, working: Working) -> None:
        self.target = target
        self.text = text
        self.working = working
        self.final = working.final

    def follows_from(self, earlier: Mapping[str, Node]) -> tuple[str, ...]:
        """The parts whose wrong values would make it right."""
        target = self.target
        if target.lacks_numbers(self.final):
            return ()
        for sources, points in with_earlier_mistakes(
            target.variant, target.name, earlier, target.points
        ):
            if self._is_all_right(self.working.lines, points):
                return sources
        return ()

    def causes(self, values: Values, broken: Link | None) -> Findings:
        self._refuse_if_misread()
        return self._with_false_link(broken) if broken else self._with_wrong_value(values)

    def infinite(self) -> Findings:
        return [name_the_slips(self.target, None)]

    def _typed_working(self) -> Node | None:
        """The first side of a number's last line that is worked out from the givens."""
        sides = () if self.target.is_formula else self.working.lines[-1].chain.sides
        worked = (side for side in sides if side is not self.working.label and not is_number(side))
        usable = (side for side in worked if not self.target.results_used(side))
        return next(filter(self.target.fits, usable), None)

    def _with_false_link(self, broken: Link) -> Findings:
        # Where the last value is right, the slip is on one side of the false link.
        sides = (self.final, broken.left, broken.right)
        fitting = filter(self.target.fits, sides)
        wrong = next((side for side in fitting if not self.target.is_met_by(side)), self.final)
        slips = name_the_slips(self.target, self.target.values(wrong))
        return [FalseLink(broken), slips]

    def _with_wrong_value(self, values: Values) -> Findings:
        target = self.target
        if not target.is_formula and not compare(values, target.exact, is_shortened):
            return [Remark.WAS_ROUNDED]
        if not self._typed_working() and is_rounded_to_one_digit(target, values):
            return [TooFewDigits(target.part.precision)]
        if slips := name_the_slips(target, values, self._typed_working()):
            return [slips]
        wrong = target.wrong_places(values)
        if len(wrong) < len(places(target.shape)):
            paired = zip(values, target.points, strict=True)
            own = [value if point.place in wrong else None for value, point in paired]
            slips = name_the_slips(target, own)
            return [WrongEntries(tuple(wrong)), slips]
        difference = target.difference(values, target.exact)
        if not target.is_formula or not difference:
            return [Remark.NO_SLIP_FITS]
        formulas = [*target.variant.in_terms_of(target.name), self.final]
        where = values_of_names(formulas, target.points[difference.place])
        example = Counterexample(where, difference.left, difference.right)
        is_near = within(difference.left, difference.right, CLOSE)
        return [example, Remark.MUST_BE_EXACT if is_near else None]

    def undefined(self, error: Undefined) -> Findings:
        """A formula may fail at only some points, as 1/(t − 1) does. The rest can show a slip."""
        self._refuse_if_misread()
        target = self.target
        values = list(values_at(self.final, target.points, (Undefined, NoSuchStep)))
        gaps = values.count(None)
        if gaps == len(values) and isinstance(error, DividesByZero):
            return [Trouble(str(error)), name_the_slips(target, None)]
        if 0 < gaps < len(values):
            where = values_of_names([self.final], target.points[values.index(None)])
            return [Trouble(str(error), where), name_the_slips(target, values)]
        return [Trouble(str(error))]

    def _is_all_right(self, lines: Lines, points: list[Valuation] | None = None) -> bool:
        target = self.target
        try:
            working = Working(lines, target.variant, target.name)
            if target.results_used(working.final) or not target.is_met_by(working.final, points):
                return False
            return not first_false(working.links(points or target.points))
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
        if has_a_matrix([self.final], self.target.points[0]):  # even if it uses a result
            is_met_by = self.target.is_met_by
            if is_met_by(as_matrices(self.final)) and not is_met_by(self.final):
                raise NotationError(AS_MATRICES)
