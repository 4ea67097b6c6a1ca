"""Trying a link at the edges of its symbols' domains, and noticing when they are not far enough.

A link that no point refutes is still not confirmed if the place that would decide it is out of
reach. That shows in one of three ways: a gap is still closing at the farthest points, a constant
is beyond the last step, or one side of a corner is met only where rounding hides a term.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, product

from tutor.course.valuation import Valuation
from tutor.errors import CannotTell, NoSuchStep, OverBudget, PastLimit, Undefined
from tutor.marking.compare import (
    CORNERS,
    LAST_STEP,
    TOO_FINE,
    WORK_AT_AN_EDGE,
    constants,
    edge_values,
    extremes,
    hides_a_term,
    is_rounding,
    may_tie_by_rounding,
    needs_edges,
    value_or_none,
)
from tutor.marking.open_point import OpenPoint
from tutor.maths.decimals import CONTEXT, DIGITS, ONE, ZERO
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.numbers import related, within
from tutor.maths.sampling import Domain
from tutor.maths.tree import Call, Node, Power, is_call, names, walk, whole

EDGE_DIGITS = 20  # that can be trusted at an extreme point
EDGE_NOISE = ONE.scaleb(-EDGE_DIGITS)
GAPS = (Undefined, NoSuchStep, PastLimit)
TOO_FAR = "I cannot tell: that depends on values further out than I can try."
COUNTS = ("count", "whole")
# Steps at equal ratios. The second three are for a sum or a run that must be taken step by step.
FAR_STEPS = [LAST_STEP.scaleb(-back) for back in (12, 6, 0)]
NEAR_STEPS = [Decimal(5), Decimal(50), Decimal(500)]
USUAL_STEPS = Decimal(25)  # ordinary points reach as far as this
LEVELS_OFF = Decimal("0.5")  # a gap does, if each fall is at most this share of the one before
MOST_PAIRED = 5  # symbols that are moved two at a time

Point = Valuation | OpenPoint
Change = Mapping[str, Decimal]  # new values for some symbols
TwoSides = tuple[Node, Node]


class Edges:
    """The trial of one link, at points that are `base` with some of its symbols moved.

    Only the points that pass `is_meant` are tried.
    """

    def __init__(
        self, sides: TwoSides, relation: str, base: Point, is_meant: Callable[[Valuation], bool]
    ) -> None:
        self.sides, self.relation, self.base, self.is_meant = sides, relation, base, is_meant
        self.domains = _domains_that_matter(base, sides)
        self.counts = [name for name, domain in self.domains.items() if domain in COUNTS]
        self.sizes = constants(sides)
        self.tiny, self.huge = extremes(self.sizes)
        self.corners = [pair for side in sides for pair in _corners(side)]
        is_slow = any(_grows_slowly(node) for side in sides for node in walk(side))
        # With no scale of its own, a link shows all that it does when one symbol moves at a time.
        self.has_scale = bool(self.sizes) or is_slow
        self.tried: list[Point] = []  # where both sides had values
        self.was_too_much_work = False  # at the last point where a side had no value

    def refutation(self) -> tuple[Decimal, Decimal, Point] | None:
        """Return (left value, right value, point) where the link is false, or None if it holds.

        Raise CannotTell if it is not refuted, but could not be tried far enough. An equation
        between smooth formulas is not tried, as ordinary points settle it.
        """
        if not self.domains or (self.relation in "=≈→" and not needs_edges(self.sides)):
            return None
        is_in_doubt = False
        for move in self._moves():
            point = self._moved(move)
            if point and (values := self._values(self.sides, point)):
                self.tried.append(point)
                if self._holds(*values, point):
                    continue
                is_blurred = point.is_extreme and self._hides_a_term(point, DIGITS - EDGE_DIGITS)
                if not (is_blurred or (within(*values) and may_tie_by_rounding(self.sides, point))):
                    return *values, point
                is_in_doubt = True  # as rounding alone may have parted the sides, or joined them
        if self.has_scale and self._is_decided_further_out():
            raise CannotTell(TOO_FAR)
        if is_in_doubt or any(map(self._is_hidden, self.corners)):
            raise CannotTell(TOO_FINE)
        return None

    def _moves(self) -> Iterator[Change]:
        """Yield each symbol at each of its edges, then all at once, and then two at a time.

        Pairs, far steps and values short of an overflow are yielded only if the link `has_scale`.
        """
        for name, domain in self.domains.items():
            yield from ({name: value} for value in edge_values(domain, self.sizes))
        scalable = self._named("positive", "real", "nonzero")
        if len(scalable) > 1:
            yield from (dict.fromkeys(scalable, end) for end in (self.tiny, self.huge))
        if not self.has_scale:
            return
        for name, sign in product(scalable, (1, -1)):
            # Where the extreme overflows, as exp(x) does, the values before it must decide.
            is_allowed = sign > 0 or self.domains[name] != "positive"
            if is_allowed and not self._reached([{name: sign * self.huge}]):
                yield from ({name: sign * ONE.scaleb(power)} for power in range(1, 10))
        for name in self.counts:
            # ρᵗ vanishes at a far step, unless ρ is as near to 1 as the step is far.
            for step in edge_values("count", self.sizes) if self._named("fraction") else ():
                if step > 2:
                    yield {name: step} | dict.fromkeys(self._named("fraction"), 1 - 1 / step)
            for others in self._backgrounds():
                yield from ({**others, name: step} for step in (NEAR_STEPS[-1], *FAR_STEPS))
        for pair in combinations(list(self.domains)[:MOST_PAIRED], 2):
            for ends in product(*(self._ends(self.domains[name]) for name in pair)):
                yield dict(zip(pair, ends, strict=True))

    def _named(self, *domains: Domain) -> list[str]:
        """Return the symbols that have one of these domains."""
        return [name for name, domain in self.domains.items() if domain in domains]

    def _ends(self, domain: Domain) -> list[Decimal]:
        """Return the most extreme values that are tried for a symbol of that domain."""
        if domain in COUNTS:
            return [min(self.huge, LAST_STEP)]
        if domain == "fraction":
            return edge_values(domain, [])
        return [self.tiny, self.huge] + ([] if domain == "positive" else [-self.huge])

    def _backgrounds(self) -> list[Change]:
        """Return what the other symbols do while a step grows: they stay, or one of them is 0."""
        return [{}, *({name: ZERO} for name in self._named("real")[:MOST_PAIRED])]

    def _moved(self, move: Change) -> Point | None:
        """Return the base point after that move, with a small budget; None if it is not meant."""
        base, budget = self.base, Budget(WORK_AT_AN_EDGE)
        if isinstance(base, OpenPoint):
            return base.moved(move, budget)
        is_extreme = any(value and value not in (1, 2) for value in move.values())
        # Free gradients are all the one value, so that a far step can be reached.
        gradient = move.get("g", base.values["g"]) if "g" in self.domains else None
        point = base.at_edge(move, budget, is_extreme=is_extreme, later_gradients=gradient)
        return point if self.is_meant(point) else None

    def _values(self, pair: TwoSides, point: Point) -> tuple[Decimal, Decimal] | None:
        """Return the values of two formulas, or None if either has none or takes too much work."""
        before = point.budget.left
        try:
            return evaluate(pair[0], point), evaluate(pair[1], point)
        except GAPS as error:
            self.was_too_much_work = isinstance(error, OverBudget)
            return None
        finally:
            self.base.budget.spend(before - point.budget.left)

    def _holds(self, a: Decimal, b: Decimal, point: Point) -> bool:
        """Say whether the sides' values are so related. At an extreme, a tie refutes nothing."""
        if point.is_extreme and within(a, b, EDGE_NOISE):
            return True
        if self.relation == "≈":
            return is_rounding(a, b)
        return related(a, "=" if self.relation == "→" else self.relation, b)

    def _hides_a_term(self, point: Point, digits: int) -> bool:
        """Say whether a side adds terms whose sizes are more than so many digits apart."""
        return any(hides_a_term(side, point, digits) for side in self.sides)

    def _is_decided_further_out(self) -> bool:
        """Say whether the sides may cross, or a corner may turn, beyond the farthest points."""
        pairs = self.corners + ([] if self.relation in "=≈→" else [self.sides])
        if not pairs:
            return False
        if self.counts and any(abs(size.adjusted()) >= LAST_STEP.adjusted() for size in self.sizes):
            return True
        for name, others in product(self.counts, self._backgrounds()):
            far, near = ([{**others, name: t} for t in steps] for steps in (FAR_STEPS, NEAR_STEPS))
            points = self._reached(far) or self._reached(near)
            if points and any(_is_closing(pair, points) for pair in pairs):
                return True
            is_large = any(not 1 / USUAL_STEPS <= size <= USUAL_STEPS for size in self.sizes)
            if not points and self.was_too_much_work and is_large:
                return True
        for name in self.domains.keys() - self.counts:
            for values in self._ways_out(self.domains[name]):
                points = self._reached([{name: value} for value in values])
                if points and any(_is_closing(pair, points) for pair in pairs):
                    return True
        return False

    def _ways_out(self, domain: Domain) -> list[list[Decimal]]:
        """Return, for each end of a domain, three values that go towards it at equal ratios."""
        small = [self.tiny.scaleb(-further) for further in (-3, 0, 3)]
        if domain == "fraction":
            return [small, [1 - ONE.scaleb(-digits) for digits in (12, 15, 18)]]
        ways = [small, [1 / value for value in small]]
        return ways + ([] if domain == "positive" else [[-each for each in way] for way in ways])

    def _reached(self, moves: Sequence[Change]) -> list[Point]:
        """Return the point after each move, or [] unless both sides have values at them all."""
        points, self.was_too_much_work = [], False
        for move in moves:
            point = self._moved(move)
            if not point or not self._values(self.sides, point):
                return []
            points.append(point)
        return points

    def _is_hidden(self, corner: TwoSides) -> bool:
        """Say whether one side of a corner was met only where a term is too small to be seen.

        Return False unless both sides were met, and the corner has a constant other than 0, 1 or 2.
        """
        if not constants(corner):
            return False
        met: dict[Decimal, list[Point]] = {}
        for point in (self.base, *self.tried):
            if gap := _gap(corner, point):
                met.setdefault(gap.compare(0), []).append(point)
        return len(met) > 1 and any(
            all(self._hides_a_term(point, EDGE_DIGITS) for point in side) for side in met.values()
        )


def _grows_slowly(node: Node) -> bool:
    """Say whether the node is a logarithm, or a power below the square root, such as `t^0.01`."""
    if isinstance(node, Power) and not names(node.exponent):
        exponent = value_or_none(node.exponent, Environment())
        return exponent is not None and 0 < 2 * abs(exponent) < 1
    return is_call(node, "ln")


def _corners(formula: Node) -> Iterator[TwoSides]:
    """Yield the two formulas that are equal at each corner: (x, 5) for `max(x, 5)`."""
    for node in walk(formula):
        if isinstance(node, Call) and node.function in CORNERS:
            if len(node.arguments) > 1:
                yield from combinations(node.arguments[:MOST_PAIRED], 2)
            else:
                is_rounded = node.function in ("floor", "ceil")
                yield from ((node.arguments[0], whole(at)) for at in range(1 + is_rounded))


def _gap(pair: TwoSides, point: Point) -> Decimal | None:
    """Return the first formula's value minus the second's; None if they tie or one has none."""
    a, b = (value_or_none(formula, point) for formula in pair)
    if a is None or b is None or within(a, b, EDGE_NOISE):
        return None
    return CONTEXT.subtract(a, b)


def _is_closing(pair: TwoSides, points: Sequence[Point]) -> bool:
    """Say whether the gap between two formulas shrinks over three points, without levelling off.

    Return False if the formulas cross, or if they tie or have no value at any of the points.
    """
    first, second, third = (_gap(pair, point) for point in points)
    if not (first and second and third):
        return False
    if first.is_signed() != third.is_signed():  # they have crossed, so that place was reached
        return False
    early, late = (
        CONTEXT.subtract(before.copy_abs(), after.copy_abs())
        for before, after in ((first, second), (second, third))
    )
    is_visible = not within(second, third, EDGE_NOISE)
    return is_visible and early >= 0 and late > CONTEXT.multiply(early, LEVELS_OFF)


def _domains_that_matter(base: Point, formulas: Sequence[Node]) -> dict[str, Domain]:
    """Return the domain of each free symbol that the formulas may depend on."""
    if isinstance(base, OpenPoint):
        return base.domains(formulas)
    namespace = base.namespace
    mentioned = {name.name for formula in formulas for name in names(formula)}
    depends_on_all = mentioned & {*namespace.sequences, *namespace.definitions}
    return {
        name: domain for name, domain in base.free.items() if depends_on_all or name in mentioned
    }
