"""Testing a proof's links: whether one is true in real runs, and whether it follows.

A link *follows* if it stays true when the run's state is set free, that is, given any value that
the facts shown so far allow. A link that is only true of the real run has not been proved.
"""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import Self

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.course.variant import Variant
from tutor.errors import NotationError
from tutor.marking.compare import compare, value_or_none, values_at
from tutor.marking.links import GAPS, Link, check_link
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.numbers import related, within
from tutor.maths.tree import (
    ONE,
    Add,
    Chain,
    Name,
    Node,
    Number,
    Sum,
    T,
    children,
    difference,
    free_names,
    names,
    replace,
    shifted,
    substituted,
    walk,
    whole,
)
from tutor.maths.words import LETTERS


class StepsUsed(Struct, frozen=True):
    """The steps of a link's quantities: t plus each of `offsets`, and each of `numbered`."""

    offsets: frozenset[int]
    numbered: frozenset[int]
    has_others: bool  # such as t − n, or a sum's counter

    @property
    def is_general(self) -> bool:
        """Say whether any step is given by a letter, and not by a number."""
        return bool(self.offsets) or self.has_others


NO_STEPS = StepsUsed(frozenset(), frozenset(), False)


def steps_of(formulas: Collection[Node], quantities: Collection[str]) -> StepsUsed:
    """Return the steps at which the formulas mention the run's quantities."""
    offsets, numbered, has_others = set(), set(), False
    for formula in formulas:
        for term in terms(formula, quantities):
            index = term.index or T
            used = {name.name for name in free_names(index)}
            if not used and (step := _whole(index, 0)) is not None:
                numbered.add(step)
            elif used == {"t"} and (offset := offset_of(index)) is not None:
                offsets.add(offset)
            else:
                has_others = True
    return StepsUsed(frozenset(offsets), frozenset(numbered), has_others)


def terms(node: Node, quantities: Collection[str]) -> Iterator[Name]:
    """Yield each mention of a quantity. One inside a sum is given at the index `counter`."""
    if isinstance(node, Name) and node.name in quantities:
        yield node
    elif isinstance(node, Sum):
        yield from terms(substituted(node.body, node.variable, Name("counter")), quantities)
    else:
        for child in children(node):
            yield from terms(child, quantities)


def offset_of(index: Node) -> int | None:
    """Return the c of an index t + c, or None if the index has another form."""
    at_0, at_9 = _whole(index, 0), _whole(index, 9)
    return at_0 if at_0 is not None and at_9 == at_0 + 9 else None


def with_letter(chain: Chain, letter: str, value: Node) -> Chain:
    """Return the chain with `value` put in for the index `letter`."""
    return Chain(tuple(substituted(side, letter, value) for side in chain.sides), chain.relations)


def moved(chain: Chain, by: int) -> Chain:
    """Return the chain with t + `by` in place of t."""
    return with_letter(chain, "t", shifted(T, by)) if by else chain


def _whole(index: Node, t: int) -> int | None:
    """Return the index's value at step `t`, or None if it has none."""
    try:
        return int(evaluate(index, Environment({"t": Decimal(t)})))
    except NotationError:
        return None


WORK = 6_000_000  # a proof is many answers long
LONGEST_RUN = 25  # at an ordinary point; the edges have the far steps
FREED_FROM = 5  # a step at which there is room to look a few steps back
FREE_SHARES = tuple(map(Decimal, ("0.5", "2", "0", "1e-9", "0.02", "0.2", "0.9", "1.1", "1e9")))
CASE_SCALES = (Decimal("1e-3"), Decimal("1e3"))
JUST_UNDER = Decimal("0.9999")

Chains = tuple[Chain, ...]


class Tester:
    """Tests links on sample runs. It caches results, as each new line marks the proof again."""

    def __init__(self, variant: Variant, goal: Node) -> None:
        self.budget = Budget(WORK)
        self.namespace = namespace = variant.namespace
        self.run = namespace.focus(goal)
        self.quantities = namespace.quantities
        points = variant.points(namespace.symbols, self.budget)
        counts = {
            name for name, domain in namespace.symbols.items() if domain in ("count", "whole")
        }
        taken = {*variant.given, *namespace.symbols, *namespace.sequences} - counts
        self.letters = [letter for letter in LETTERS if letter not in taken]
        self.real_symbols = [
            Name(name, T if name in namespace.sequences else None)
            for name, domain in namespace.symbols.items()
            if domain == "real"
        ]
        self.case: Chains = ()
        self._use(
            [
                self._with_letters(point.focused(self.run))
                for point in points
                if point.values.get("t", 0) <= LONGEST_RUN
            ]
        )

    def _use(self, points: list[Valuation]) -> None:
        """Take these as the sample runs, with nothing cached."""
        self.points = points
        self.steps = cache(self._steps)
        self.values = cache(self._values)
        self.check = cache(self._check)
        self.in_case = cache(self._in_case)
        self._freed = cache(self._with_state_freed)
        self._allows = cache(holds_at)
        self._follows = cache(self._holds_when_freed)

    def _in_case(self, condition: Chain) -> Self:
        """Return a tester whose runs all meet the condition. It may have none."""
        tester = copy(self)
        tester.case = (condition,)
        # Few edges meet a condition, so runs of tiny and of huge values stand in for them.
        scaled = [self._scaled(point, by) for point in self.points[:2] for by in CASE_SCALES]
        meeting = (self._meeting(condition, point) for point in [*self.points, *scaled])
        tester._use([point for point in meeting if point])
        return tester

    def _scaled(self, point: Valuation, by: Decimal) -> Valuation:
        """Return the point with each real sequence, such as the gradients, multiplied by `by`."""
        steps = range(1, int(point.values.get("t", 0)) + 1)
        each = [Name(s.name, whole(step)) for s in self.real_symbols if s.index for step in steps]
        return self._times(point, each, by)

    def _meeting(self, condition: Chain, point: Valuation) -> Valuation | None:
        """Return the point, with one real symbol changed if the condition needs that, or None."""
        if holds_at(condition, point):
            return point
        symbols = self.namespace.symbols
        sides = [value_or_none(side, point) or Decimal(0) for side in condition.sides]
        for name in (name for side in condition.sides for name in free_names(side)):
            key = _key(name, point)
            if symbols.get(key, symbols.get(name.name)) == "real":
                for value in (*sides, *(-side for side in sides), max(sides) + 1, min(sides) - 1):
                    if holds_at(condition, changed := point.altered(values={key: value})):
                        return changed
        return None

    @cached_property
    def state(self) -> frozenset[str]:
        """Return the names of the quantities that the rule carries from step to step."""
        return frozenset() if self.run is None else self.namespace.runs[self.run].rule.state

    def _steps(self, *formulas: Node) -> StepsUsed:
        """Return the steps at which the formulas mention the run's quantities."""
        return steps_of(formulas, self.quantities)

    def letters_in(self, chain: Chain) -> list[str]:
        """Return the index letters, such as t and k, that the chain uses."""
        used = {name.name for side in chain.sides for name in free_names(side) if not name.index}
        return [letter for letter in self.letters if letter in used]

    def step_letter(self, chain: Chain) -> str:
        """Return the letter that counts the steps of the chain's quantities.

        It is "t" if t is among their letters, if the chain has none, or if the runs have no steps.
        """
        used = (term for side in chain.sides for term in terms(side, self.quantities))
        indices = Chain(tuple(term.index for term in used if term.index))
        letters = self.letters_in(indices) or self.letters_in(chain)
        return (
            "t" if "t" in letters or not letters or "t" not in self.points[0].values else letters[0]
        )

    def _check(self, link: Chain, first_step: int = 1, conditions: Chains = ()) -> Link:
        """Return the link with any failure, tried where its steps exist and the conditions hold.

        Its index letters are kept in falling order, as in t ≥ k, and ≈ is tested as =. Raise
        NotationError if no sample run is left to try.
        """
        first_step = max(first_step, earliest_meant(link))
        ordered = [Name(letter) for letter in self.letters_in(link)]
        if "t" in self.points[0].values:
            conditions += (Chain((T, whole(first_step)), ("≥",)),)
        conditions += (Chain(tuple(ordered), ("≥",) * (len(ordered) - 1)), *self.case)

        def is_meant(point: Valuation) -> bool:
            """Say whether no condition is false at the point. One with no value there passes."""
            return all(holds_at(condition, point) is not False for condition in conditions)

        points = list(filter(is_meant, self.points))
        if not points:
            raise NotationError("I cannot try that at so late a step.")
        (left, right), (relation,) = link.sides, link.relations
        return check_link(
            left, "=" if relation == "≈" else relation, right, points, False, is_meant
        )

    def is_true(self, link: Chain, conditions: Chains = ()) -> bool:
        """Say whether the link holds in every sample run that meets the conditions.

        Return False if no run meets them, or if the link cannot be evaluated.
        """
        try:
            return not self.check(link, conditions=conditions).failure
        except NotationError:
            return False

    def are_equal(self, a: Node, b: Node) -> bool:
        """Say whether two formulas have the same value in every sample run.

        Return False if there is no run in which both have a value.
        """
        pairs = list(zip(self.values(a), self.values(b), strict=True))
        is_compared = any(x is not None and y is not None for x, y in pairs)
        return is_compared and not compare(self.values(a), self.values(b), within)

    def is_even(self, formula: Node, symbol: Name) -> bool:
        """Say whether the formula keeps its value when the symbol changes sign."""
        values = [value_or_none(formula, self._times(each, [symbol], -1)) for each in self.points]
        return not compare(self.values(formula), values, within)

    def _times(self, point: Valuation, symbols: Sequence[Name], by: Decimal | int) -> Valuation:
        """Return the point with each of these symbols multiplied by `by`."""
        values = {_key(name, point): value_or_none(name, point) for name in symbols}
        return point.altered(values={key: by * value for key, value in values.items() if value})

    def is_padded(self, link: Chain) -> bool:
        """Say whether the link has a quantity or sum that makes no difference, as in `+ 0*G_t`."""
        pieces = {node for side in link.sides for node in _outermost(side, self.quantities)}
        return not all(self.matters(node, link) for node in pieces)

    def matters(self, node: Node, link: Chain) -> bool:
        """Say whether changing this piece of the link changes the gap between its sides."""
        gap = difference(*link.sides)
        return not self.are_equal(gap, replace(gap, node, Add((node, ONE))))

    def holds_from_any_start(self, link: Chain) -> bool:
        """Say whether the link stays true when the state starts from another value."""
        starts = {f"{name}_0": Decimal(7) for name in self.state}
        return all(
            holds_at(link, point.altered(values=starts)) is not False for point in self.points
        )

    def follows(self, link: Chain, facts: Sequence[Chain], offset: int | None = None) -> bool:
        """Say whether the link holds for any state at step t + `offset` that the facts allow.

        By default that is the earliest step that the link mentions. A link with only numbered
        steps, or none, always follows, untested. One whose general steps are none of them t + c, or
        are too far back to try, never does.
        """
        return self._follows(link, tuple(facts), offset)

    def _holds_when_freed(self, link: Chain, facts: Chains, offset: int | None) -> bool:
        """Say whether the link holds at every freed state that the facts allow.

        This is `follows` without its cache, and has the same special cases.
        """
        steps = self.steps(*link.sides)
        if not steps.is_general:
            return True
        if not steps.offsets:
            return False
        offset = min(steps.offsets) if offset is None else offset
        allowing = [self._about(fact, offset) for fact in facts]
        state = self.state_behind(link)
        if state and not self._freed(state[0], offset):
            return False  # it is about so far back that there is no room to try it
        for name in state:
            for point in self._freed(name, offset):
                is_allowed = all(self._allows(fact, point) for fact in allowing)
                if is_allowed and holds_at(link, point) is False:
                    return False
        return True

    def _with_state_freed(self, name: str, offset: int) -> list[Valuation]:
        """Return points at which the state `name` has other values at step t + `offset`.

        Only runs of at least FREED_FROM steps in which that step is 1 or later are used, so the
        list may be empty.
        """
        late = [point for point in self.points if point.values.get("t", 0) >= FREED_FROM]
        freed = []
        for point in late:
            step = int(point.values["t"]) + offset
            real = value_or_none(Name(name, whole(step)), point)
            if real is None or step <= 0 or self.run is None:
                continue
            values = [real * share if real else share for share in FREE_SHARES]
            # A bound that is a little too weak lets the state be just under one of its floors.
            afresh = point.altered(changes={self.run: {(name, step - 1): whole(0)}})
            floors = [(Name(name, whole(step)), afresh), (Name(name, ONE), point)]
            lows = [floor * JUST_UNDER for each in floors if (floor := value_or_none(*each))]
            starts = [(point, value) for value in [*values, *lows]]
            mirror = self._times(point, self.real_symbols, -1)
            if all(holds_at(condition, mirror) for condition in self.case):
                starts += [(mirror, value) for value in lows]
            freed += [
                start.altered(changes={self.run: {(name, step): Number(value)}})
                for start, value in starts
            ]
        return freed

    def _about(self, fact: Chain, offset: int) -> Chain:
        """Return the fact moved so that its earliest step is t + `offset`."""
        return moved(fact, offset - min(self.steps(*fact.sides).offsets, default=offset))

    def state_behind(self, link: Chain) -> list[str]:
        """Return the names of the state that the link's quantities are computed from."""
        if self.run is None:
            return []
        lines = self.namespace.runs[self.run].rule.lines
        pending = [name.name for side in link.sides for name in names(side)]
        behind = set()
        while pending:
            name = pending.pop()
            if name not in behind and (name, None) in lines:
                behind.add(name)
                pending += [each.name for each in names(lines[name, None])]
        return sorted(behind & self.state)

    def _values(self, formula: Node) -> list[Decimal | None]:
        """Return the formula's value in each sample run, or None where it has none."""
        return [value_or_none(formula, point) for point in self.points]

    def _with_letters(self, point: Valuation) -> Valuation:
        """Return the point with a step for each index letter after t, none later than the last.

        T is put two steps after t. A point with no t is returned unchanged.
        """
        step = point.values.get("t")
        if step is None:
            return point
        values = {"T": step + 2} if "T" in self.letters else {}
        for letter in self.letters[self.letters.index("t") + 1 :]:
            if letter in ("n", "k", "j"):
                step = max(step - 1 - step // 5, Decimal(1))
            values[letter] = step
        free = {name: point.free[name] for name in point.free if name not in values}
        return point.altered(values=values, free=free)


_tester = lru_cache(maxsize=2)(Tester)


def tester_for(variant: Variant, goal: Node) -> Tester:
    """Return the cached tester for this variant and goal, with its budget of work renewed."""
    tester = _tester(variant, goal)
    tester.budget.left = WORK
    return tester


def earliest_meant(chain: Chain) -> int:
    """Return the first t at which every step that the chain mentions is 1 or later.

    The upper limit of a sum from 1 counts as a step. An index that is not t + c counts as t.
    """
    nodes = [node for side in chain.sides for node in walk(side)]
    indices = [node.index for node in nodes if isinstance(node, Name) and node.index]
    indices += [node.last for node in nodes if isinstance(node, Sum) and node.first == ONE]
    return 1 - min((offset_of(index) or 0 for index in indices), default=0)


def _key(name: Name, point: Valuation) -> str:
    """Return the key of a symbol's value at the point: "g_5" for `g_t` where t is 5."""
    step = value_or_none(name.index, point) if name.index else None
    return name.name if step is None else f"{name.name}_{int(step)}"


def _outermost(node: Node, quantities: Collection[str]) -> Iterator[Node]:
    """Yield the formula's sums, and the quantities that are outside them."""
    if isinstance(node, Sum) or (isinstance(node, Name) and node.name in quantities):
        yield node
    else:
        for child in children(node):
            yield from _outermost(child, quantities)


def holds_at(chain: Chain, point: Valuation) -> bool | None:
    """Say whether the chain is true at the point, or return None if a side has no value."""
    values = [next(values_at(side, [point], GAPS)) for side in chain.sides]
    for a, relation, b in zip(values, chain.relations, values[1:], strict=False):
        if a is None or b is None:
            return None
        if not related(a, "=" if relation == "≈" else relation, b):
            return False
    return True
