"""Checking one link of a learner's working, in every sense in which they may have meant it.

Working is loose. `E = rho*E + g^2` is an assignment, `1 - 8*eta = -1` is an equation to solve, and
`0.1*g = 0.3` is about one coordinate. A link is false only if it is none of those.
"""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from enum import Enum, auto

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.errors import CannotTell, NotationError, OverBudget
from tutor.marking.compare import CLOSE, is_rounded
from tutor.marking.links import Link, check_link
from tutor.marking.naming import is_its_name
from tutor.marking.quantities import Quantities
from tutor.marking.reading.chains import a_step_back
from tutor.marking.target import Target
from tutor.maths.decimals import ZERO
from tutor.maths.display import numbers_in
from tutor.maths.numbers import ROUNDING_NOISE, is_whole, within
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import (
    PREVIOUS,
    Call,
    Multiply,
    Name,
    Node,
    Number,
    T,
    at_step,
    free_names,
    is_call,
    quotient,
    replace,
    rewrite,
    whole,
)
from tutor.maths.vectors import Place, places, shape

INWARD = {True: Number(Decimal("0.999999")), False: Number(Decimal("1.000001"))}  # by is_upper


class Truth(Enum):
    """What checking a link found."""

    HOLDS = auto()
    SOLVED = auto()  # it holds when its unknown is the answer, or a value on the way to it
    MISSED = auto()  # it is an equation for the answer, with a root that is nothing on the way
    FALSE = auto()
    DOUBTED = auto()  # it fails, but it may be a condition, or use a name in the learner's own way
    UNTRIED = auto()  # a side has no value, or a name that nobody has defined


class CheckedClaim(Struct, frozen=True):
    """A link and its truth. `link` has its right side as it had to be read in order to hold."""

    truth: Truth
    link: Link


class Claims:
    """Checks links in the working for one part. With `has_log`, log may also be to base 10."""

    def __init__(self, target: Target, quantities: Quantities, has_log: bool) -> None:
        self.target, self.namespace = target, target.namespace
        self.quantities = quantities
        self.has_log = has_log

    def check(self, left: Node, relation: str, right: Node) -> CheckedClaim:
        """Return the link with its `Truth`, trying it as typed and then in each looser reading.

        A link that holds in no reading may be SOLVED or MISSED, as an equation, or UNTRIED.
        Otherwise it is FALSE if it is arithmetic or a simplification, and DOUBTED if not.
        """
        points = self.quantities.points(frozenset(self.unknowns(left) | self.unknowns(right)))
        typed = self._tried(left, relation, right, points)
        if typed and not typed.failure:
            return CheckedClaim(Truth.HOLDS, typed)
        for other_left, other_right, others in self._other_readings(left, relation, right, points):
            link = self._tried(other_left, relation, other_right, others)
            if link and not link.failure:
                return CheckedClaim(Truth.HOLDS, link)
        if self._is_solved(left, relation, right, points):
            return CheckedClaim(Truth.SOLVED, Link(left, relation, right))
        if self._misses_the_answer(left, relation, right, points[0]):
            return CheckedClaim(Truth.MISSED, Link(left, relation, right))
        if typed is None or self.unknowns(left) or self.unknowns(right):
            return CheckedClaim(Truth.UNTRIED, Link(left, relation, right))
        is_sure = self._claims_an_identity(left, relation, right)
        return CheckedClaim(Truth.FALSE if is_sure else Truth.DOUBTED, typed)

    def unknowns(self, side: Node) -> set[str]:
        """Return the names in a formula that neither the exercise nor the learner has defined."""
        vocabulary = self.namespace.vocabulary
        known = vocabulary.scalars | vocabulary.sequences | CONSTANTS
        return {name.name for name in free_names(side)} - known

    def variables(self, side: Node) -> set[str]:
        """Return the names in a formula whose value depends on what the learner means by them.

        These are all but the constants, the subscripted terms of sequences, and the givens that are
        neither symbols nor what the part asks for.
        """
        namespace = self.namespace

        def is_fixed(name: Name) -> bool:
            """Say whether the name is a subscripted term, or a constant or given with one value."""
            if name.name in namespace.sequences:
                return name.index is not None
            is_given = name.name in namespace.declarations.given or name.name in CONSTANTS
            return is_given and name.name not in namespace.symbols and not self._is_sought(name)

        return {name.name for name in free_names(side) if not is_fixed(name)}

    def _tried(
        self, left: Node, relation: str, right: Node, points: list[Valuation]
    ) -> Link | None:
        """Return the link with any failure, or None if its sides have no values of one shape.

        Between fixed values, `≈` also holds if the right side is the left rounded to one digit.
        """
        try:
            if shape(points[0].expanded(left)) != shape(points[0].expanded(right)):
                return None
            link = check_link(left, relation, right, points, is_call(self.target.answer, "limit"))
        except (OverBudget, CannotTell):
            raise
        except NotationError:
            return None
        failure = link.failure
        if relation != "≈" or not failure or failure.at:
            return link
        is_roughly_so = is_rounded(failure.right, failure.left, 1)  # as in 6.58 ≈ 7
        return Link(left, relation, right) if is_roughly_so else link

    def _other_readings(
        self, left: Node, relation: str, right: Node, points: list[Valuation]
    ) -> Iterator[tuple[Node, Node, list[Valuation]]]:
        """Yield (left, right, points) for each other thing that the link may mean."""
        namespace, target = self.namespace, self.target
        terms = [name for side in (left, right) for name in free_names(side)]
        terms = [name for name in terms if name.name in namespace.sequences]
        sides = [(left, right)]
        if any(term.index is None for term in terms):
            assigned = [left.name] if isinstance(left, Name) and left in terms else []
            sides.append((left, at_step(right, assigned, PREVIOUS)))
            sides.append((left, a_step_back(right, namespace.vocabulary)))
            if not assigned:
                sides.append((a_step_back(left, namespace.vocabulary), right))
        if self.has_log:
            sides.append((rewrite(left, _to_base_ten), rewrite(right, _to_base_ten)))
        views = [points]
        # A bound on E_t is claimed of every step, so it is not enough that it holds at the first.
        is_a_general_bound = relation not in "=≈" and any(term.index == T for term in terms)
        steps = [self.quantities.step] if is_a_general_bound else self.quantities.steps
        if terms:
            views += [
                [point.focused(run, step) for point in points]
                for run in namespace.runs
                for step in steps
            ]
        if target.is_formula and not isinstance(left, Name):
            views.append(target.points_with_the_givens())
        for view in views:
            for own_left, own_right in dict.fromkeys(sides):
                if view is not points or (own_left, own_right) != (left, right):
                    yield own_left, own_right, view
                yield from _entry_by_entry(own_left, own_right, view)

    def _is_sought(self, name: Name) -> bool:
        """Say whether the name stands for what the part asks for, as η does in "the best η"."""
        return is_its_name(name, self.target.variant, self.target.name)

    def _is_solved(self, left: Node, relation: str, right: Node, points: list[Valuation]) -> bool:
        """Say whether the link holds when its one unknown is an answer, or a value on the way.

        A value on the way counts only in an equation, and if it is not whole. `≠` is never solved,
        and a plain bound such as `x < 3` is solved only in a part that asks for a range.
        """
        own = self.unknowns(left) | self.unknowns(right)
        used = {name for side in (left, right) for name in free_names(side) if not name.index}
        loose = own or {name.name for name in used} & {*self.namespace.declarations.variables}
        is_a_plain_bound = isinstance(left, Name) and relation not in "=≈"  # which is no equation
        if (
            len(loose) > 1
            or relation == "≠"
            or (is_a_plain_bound and self.target.part.kind != "range")
        ):
            return False
        variant = self.target.variant
        for part in (self.target.name, *self.namespace.maths_parts):
            for name in used:
                is_for_the_part = is_its_name(name, variant, part) or self._is_sought(name)
                is_sought = name.name in loose or (is_for_the_part and not loose)
                if is_sought and self._is_met_by(Link(left, relation, right), name, part, points):
                    return True
        if not loose or relation not in "=≈":
            return False
        roots = self._known_roots(left, right, min(loose), points[0], ROUNDING_NOISE)
        return not all(map(is_whole, roots))  # a whole number is too often a root by chance

    def _is_met_by(self, link: Link, name: Name, part: str, points: list[Valuation]) -> bool:
        """Say whether the link holds with the part's answer, or a range's ends, put for `name`.

        An equation needs one end to fit. An inequality needs a value just inside each end to fit,
        and counts only for the part being marked. An end of 0 is skipped. Return False for a
        vector.
        """
        answer, relation = self.target.variant.answer(part), link.relation
        if relation not in "=≈" and part != self.target.name:
            return False
        size = shape(self.namespace.expansion(answer))
        if size and self.namespace.maths_parts[part].kind != "range":
            return False
        ends = [_entry_of(answer, place) for place in places(size)]
        if size and relation in "=≈":  # any equation without a constant is solved by an end of 0
            ends = [end for end in ends if self.target.points[0].at_place(())(end)]
        elif relation not in "=≈" and (
            size or self.target.bound or self.target.part.kind == "range"
        ):
            # An end itself may be left out, so try a value just inside it.
            are_upper = [False, True] if size else [self.target.bound != "lower"]
            ends = [
                Multiply((end, INWARD[is_upper]))
                for end, is_upper in zip(ends, are_upper, strict=True)
            ]
            ends = [end for end in ends if self.target.points[0].at_place(())(end)]
        tried = []
        for end in ends:
            left, right = (replace(side, name, end) for side in (link.left, link.right))
            if found := self._tried(left, relation, right, points):
                tried.append(not found.failure)
        return any(tried) if relation in "=≈" else bool(tried) and all(tried)

    def _misses_the_answer(self, left: Node, relation: str, right: Node, point: Valuation) -> bool:
        """Say whether no value on the way even roughly solves an equation in the sought value.

        Return False in a formula part, and unless the link is an `=` whose one variable is the
        sought value, on one side only, and whose left side is more than a name.
        """
        variables = self.variables(left) | self.variables(right)
        if (
            relation != "="
            or len(variables) != 1
            or isinstance(left, Name)
            or self.target.is_formula
        ):
            return False
        (unknown,) = variables
        if unknown in self.namespace.sequences or not self._is_sought(Name(unknown)):
            return False
        is_an_identity = self.variables(left) == self.variables(right)
        roots = self._known_roots(left, right, unknown, point, CLOSE)
        return not is_an_identity and next(roots, None) is None

    def _known_roots(
        self, left: Node, right: Node, unknown: str, point: Valuation, share: Decimal
    ) -> Iterator[Decimal]:
        """Yield 0 and each value on the way, if it solves the equation to within `share`."""
        quantities, view = self.quantities, point.focused(point.focus)
        values = filter(None, map(quantities.value_of, (*quantities.named, *quantities.pieces)))
        for root in {ZERO, *(number for value in values for number in numbers_in(value))}:
            view.bound[unknown] = root
            with suppress(NotationError):
                if within(view(left), view(right), share):
                    yield root

    def _claims_an_identity(self, left: Node, relation: str, right: Node) -> bool:
        """Say whether the link must hold as it stands: it is arithmetic, or a simplification."""
        on_the_left, on_the_right = self.variables(left), self.variables(right)
        if not on_the_left and not on_the_right:
            return relation != "→"
        is_about_a_step = T.name in on_the_left and self.namespace.terms(left)
        is_simplified = on_the_left == on_the_right and not isinstance(left, Name)
        return relation == "=" and is_simplified and not is_about_a_step


def _entry_by_entry(
    left: Node, right: Node, points: list[Valuation]
) -> Iterator[tuple[Node, Node, list[Valuation]]]:
    """Yield the link for each entry of one side, if that is a vector and the other is a number."""
    with suppress(NotationError):
        sizes = [shape(points[0].expanded(side)) for side in (left, right)]
        if all(sizes) or not any(sizes):
            return
        for place in places(max(sizes)):
            yield (
                _entry_of(left, place if sizes[0] else ()),
                _entry_of(right, place if sizes[1] else ()),
                points,
            )


def _entry_of(formula: Node, place: Place) -> Node:
    """Return the formula for one entry of a vector or a matrix. With no place, it is unchanged."""
    for number in place:
        formula = Call("entry", (formula, whole(number + 1)))
    return formula


def _to_base_ten(node: Node) -> Node | None:
    """Return a natural logarithm as one to base 10, or None for any other node."""
    return quotient(node, Call("ln", (whole(10),))) if is_call(node, "ln") else None
