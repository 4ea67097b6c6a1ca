"""What a number, formula or vector part asks for, and whether a typed formula is that."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from decimal import Decimal
from functools import cached_property, partial
from operator import ge, le

from msgspec import Struct

from tutor.course.namespace import Namespace
from tutor.course.parts import MathsPart
from tutor.course.valuation import Valuation
from tutor.course.variant import Variant
from tutor.errors import NotationError
from tutor.marking.compare import Mismatch, Values, compare, is_close, is_correct, values_at
from tutor.marking.findings import Remark, UsesResult
from tutor.maths.environment import Budget
from tutor.maths.evaluate import at_each_place
from tutor.maths.tree import Call, Name, Node, T, free_names, has_sum, is_call, walk
from tutor.maths.vectors import Place, Shape, shape

TO_WORK_OUT = ("limit", "solve", "eigenvalues")


class Sought(Struct, frozen=True):
    """The facts about a part that decide which slips are possible in it.

    Most variants agree in these, so the list of possible slips is cached under them.
    """

    namespace: Namespace
    name: str
    answer: Node
    reference: Node
    shape: Shape
    step: Decimal | None

    @property
    def part(self) -> MathsPart:
        """Return the part as its author wrote it."""
        return self.namespace.maths_parts[self.name]

    @property
    def rule_slips(self) -> list[str]:
        """Return the names of the slips in a rule's lines that could change the answer."""
        return self.namespace.slips_that_reach(self.answer)


class Target:
    """One part's right answer, evaluated at the sample points where answers are compared with it.

    A number has one point. A formula has several, and a vector has one for each of its entries.
    """

    def __init__(
        self,
        variant: Variant,
        name: str,
        budget: Budget,
        needs_numbers: bool = False,
        is_a_test: bool = False,
    ) -> None:
        self.is_a_test = is_a_test
        self.needs_numbers = needs_numbers
        self.variant = variant
        self.namespace = variant.namespace
        self.budget = budget
        self.name = name
        self.part = self.namespace.maths_parts[name]
        self.is_formula = self.part.is_formula
        self.answer = variant.answer(name)
        self.reference = variant.reference(name)
        self.shape = shape(self.namespace.expansion(self.answer))
        self.kept = variant.kept(name)
        self.step = variant.step_of(name)
        self.points = self._points(symbolic=self.is_formula)
        self.exact = [point(self.reference) for point in self.points]

    @cached_property
    def sought(self) -> Sought:
        """Return the facts about this part that decide which slips are possible."""
        return Sought(self.namespace, self.name, self.answer, self.reference, self.shape, self.step)

    @cached_property
    def bound(self) -> str | None:
        """Return "upper" or "lower" if the answer is a bound, as in `x <= …`, or else None.

        If the part declares no bound, but t is a symbol, a quantity at one step is a bound when it
        bounds that quantity at every sample point.
        """
        subject = self.namespace.subject(self.answer)
        if (
            self.part.bound
            or not subject
            or subject.index == T
            or "t" not in self.namespace.symbols
        ):
            return self.part.bound
        # The value at one step may be asked for as a bound on all steps, as G_1 is under G_t.
        general = Name(subject.name, T, subject.run)
        for bound, agree in (("upper", le), ("lower", ge)):
            with suppress(NotationError):
                if not compare(self.values(general), self.exact, agree):
                    return bound
        return None

    def at(self, points: list[Valuation]) -> "Target":
        """Return the same target at other points, where the answer is what the rule gives there."""
        other = copy(self)
        other.points, other.exact = points, [point(self.answer) for point in points]
        return other

    def points_with_the_givens(self) -> list[Valuation]:
        """Return points at which each symbol that is also a given has the question's value."""
        return self._points(symbolic=False)

    def values(self, formula: Node, points: list[Valuation] | None = None) -> Values:
        """Return the formula's value at each point, or None where it needs a step before the first.

        If most points have no value, raise the error that says why.
        """
        points = points or self.points
        values = list(values_at(formula, points))
        if 2 * values.count(None) > len(points):
            points[values.index(None)](formula)  # raises the reason why there is no value
        return values

    def difference(self, values: Values, exact: Iterable[Decimal]) -> Mismatch | None:
        """Return the first point at which `values` is not right for `exact`, or None."""
        return compare(values, exact, partial(is_correct, self.part))

    def is_met_by(self, formula: Node, points: list[Valuation] | None = None) -> bool:
        """Say whether the formula has the right shape and the right value at every point.

        With other `points`, the right value is what the rule gives there.
        """
        exact = (point(self.answer) for point in points) if points else self.exact
        try:
            return self.fits(formula) and not self.difference(self.values(formula, points), exact)
        except NotationError:
            return False

    def fits(self, formula: Node) -> bool:
        """Say whether the formula has the answer's shape: a number, a vector or a matrix."""
        return shape(self.points[0].expanded(formula)) == self.shape

    def wrong_places(self, values: Values) -> list[Place]:
        """Return the positions of the entries, such as (0, 1), whose values are wrong."""
        marked = zip(self.points, values, self.exact, strict=True)
        wrong = (point.place for point, value, right in marked if self.difference([value], [right]))
        return list(dict.fromkeys(wrong))

    def is_close(self, values: Values) -> bool:
        """Say whether every value is right, or right but for too few digits.

        Return False if a value is missing, or if the part is a formula or is exact.
        """
        return None not in values and not compare(values, self.exact, partial(is_close, self.part))

    def results_used(self, formula: Node) -> list[Name]:
        """Return the names in `formula` that are not given, and are still to be worked out.

        Names that the answer is to be in terms of are left out. `t` is included if it is neither a
        symbol nor a given.
        """
        has_t = "t" in self.namespace.symbols or "t" in self.variant.given

        def is_result(name: Name) -> bool:
            """Say whether the learner has still to replace this name by its value."""
            if name == T and not has_t:
                return True
            return not self.namespace.is_given(name) and name not in self.kept

        return list(filter(is_result, free_names(formula)))

    def lacks_numbers(self, formula: Node) -> bool:
        """Say whether homework wants a number here, and the formula still has symbols in it."""
        has_names = any(name.name not in ("e", "pi") for name in free_names(formula))
        return self.needs_numbers and not self.is_formula and has_names

    def left_to_do(self, formula: Node, is_right: bool) -> Remark | UsesResult | None:
        """Return why a true formula is not yet in the terms that were asked for, or else None.

        A formula that is not `is_right` gets None, unless it is right with the givens put in for
        the symbols, or is right in the limit that is asked for.
        """
        if not is_right:
            if self.is_formula and self.is_met_by(formula, self._points(symbolic=False)):
                return Remark.KEEP_THE_SYMBOLS
            if not self._is_met_once_settled(formula):
                return None
        if self.lacks_numbers(formula):
            return Remark.PUT_THE_NUMBERS_IN
        if used := self.results_used(formula):
            return UsesResult(used[0])
        if any(isinstance(node, Call) and node.function in TO_WORK_OUT for node in walk(formula)):
            return Remark.NOT_WORKED_OUT
        if self.is_formula and has_sum(formula) and not has_sum(self.reference):
            return Remark.SUM_HAS_A_CLOSED_FORM
        return None

    def _is_met_once_settled(self, formula: Node) -> bool:
        """Say whether the formula's limit is the answer, as that of η/√E is for a steady rate."""
        may_settle = is_call(self.answer, "limit") and bool(self.namespace.terms(formula))
        return may_settle and self.is_met_by(Call("limit", (formula,)))

    def _points(self, symbolic: bool) -> list[Valuation]:
        """Return the sample points. If `symbolic`, the exercise's symbols vary between them."""
        points = self.variant.points(self.namespace.symbols if symbolic else (), self.budget)
        focus = self.namespace.focus(self.answer)
        return at_each_place([point.focused(focus, self.step) for point in points], self.answer)
