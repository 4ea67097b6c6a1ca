"""Whether a link is true in real runs, and whether it still is once the state is set free."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property

from tutor.grading.compare import compare, value_or_none, values_at
from tutor.grading.links import GAPS, Link, check_link
from tutor.grading.proofs.steps import Steps, moved, offset_of, steps_of, terms
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.numbers import related, within
from tutor.notation.tree import (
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
    walk,
)
from tutor.reading.words import LETTERS
from tutor.runs.valuation import Valuation
from tutor.runs.variant import Variant

LONGEST_RUN = 25  # at an ordinary point; the edges have the far steps
FREED_FROM = 5  # a step at which there is room to look a few steps back
FREE_SHARES = tuple(map(Decimal, ("0.5", "2", "0", "1e-9", "0.02", "0.2", "0.9", "1.1", "1e9")))


class Tester:
    def __init__(self, variant: Variant, goal: Node, budget: Budget) -> None:
        self.namespace = namespace = variant.namespace
        self.run = namespace.focus(goal)
        self.quantities = namespace.quantities
        points = variant.points(namespace.symbols, budget)
        counts = {
            name for name, domain in namespace.symbols.items() if domain in ("count", "whole")
        }
        taken = {*variant.given, *namespace.symbols, *namespace.sequences} - counts
        self.letters = [letter for letter in LETTERS if letter not in taken]
        self.points = [
            self._with_letters(point.focused(self.run))
            for point in points
            if point.values.get("t", 0) <= LONGEST_RUN
        ]
        self.steps = cache(self._steps)
        self.values = cache(self._values)

    @cached_property
    def state(self) -> frozenset[str]:
        return frozenset() if self.run is None else self.namespace.runs[self.run].rule.state

    def _steps(self, *formulas: Node) -> Steps:
        return steps_of(formulas, self.quantities)

    def letters_in(self, chain: Chain) -> list[str]:
        used = {name.name for side in chain.sides for name in free_names(side) if not name.index}
        return [letter for letter in self.letters if letter in used]

    def step_letter(self, chain: Chain) -> str:
        """The letter that counts the steps of the chain's quantities, or else its first."""
        used = (term for side in chain.sides for term in terms(side, self.quantities))
        indices = Chain(tuple(term.index for term in used if term.index))
        letters = self.letters_in(indices) or self.letters_in(chain)
        return (
            "t" if "t" in letters or not letters or "t" not in self.points[0].values else letters[0]
        )

    def check(self, link: Chain, first_step: int = 1, conditions: Sequence[Chain] = ()) -> Link:
        """A link about t − 1 is judged from the first step at which it can be meant."""
        first_step = max(first_step, earliest_meant(link))
        ordered = [Name(letter) for letter in self.letters_in(link)]
        if "t" in self.points[0].values:
            conditions = [*conditions, Chain((T, Number(Decimal(first_step))), ("≥",))]
        conditions = [*conditions, Chain(tuple(ordered), ("≥",) * (len(ordered) - 1))]

        def is_meant(point: Valuation) -> bool:
            return all(_holds(condition, point) is not False for condition in conditions)

        points = list(filter(is_meant, self.points))
        if not points:
            raise NotationError("I cannot try that at so late a step.")
        (left, right), (relation,) = link.sides, link.relations
        return check_link(
            left, "=" if relation == "≈" else relation, right, points, False, is_meant
        )

    def is_true(self, link: Chain, conditions: Sequence[Chain] = ()) -> bool:
        try:
            return not self.check(link, conditions=conditions).failure
        except NotationError:
            return False

    def are_equal(self, a: Node, b: Node) -> bool:
        pairs = list(zip(self.values(a), self.values(b), strict=True))
        is_compared = any(x is not None and y is not None for x, y in pairs)
        return is_compared and not compare(self.values(a), self.values(b), within)

    def is_padded(self, link: Chain) -> bool:
        """Whether it has a quantity or a sum that makes no difference to it, as in `+ 0*G_t`."""
        pieces = {node for side in link.sides for node in _outermost(side, self.quantities)}
        return not all(self.matters(node, link) for node in pieces)

    def matters(self, node: Node, link: Chain) -> bool:
        gap = difference(*link.sides)
        return not self.are_equal(gap, replace(gap, node, Add((node, ONE))))

    def holds_from_any_start(self, link: Chain) -> bool:
        starts = {f"{name}_0": Decimal(7) for name in self.state}
        return all(_holds(link, point.altered(values=starts)) is not False for point in self.points)

    def follows(self, link: Chain, facts: Sequence[Chain], offset: int | None = None) -> bool:
        """Whether it holds for any state at step t + `offset` that the facts allow.

        By default that is the earliest step of t that the link mentions.
        """
        steps = self.steps(*link.sides)
        if not steps.is_general:
            return True
        if not steps.offsets:
            return False
        offset = min(steps.offsets) if offset is None else offset
        allowing = [self._about(fact, offset) for fact in facts]
        for point in self.freed(link, offset):
            if _holds(link, point) is False and all(_holds(fact, point) for fact in allowing):
                return False
        return True

    def freed(self, link: Chain, offset: int) -> Iterator[Valuation]:
        """Points at which the state that the link depends on has some other value."""
        if self.run is None:
            return
        late = [point for point in self.points if point.values.get("t", 0) >= FREED_FROM]
        for share in FREE_SHARES:
            for name in self.state_behind(link):
                for point in late:
                    step = int(point.values["t"]) + offset
                    real = value_or_none(Name(name, Number(Decimal(step))), point)
                    if real is not None and step > 0:
                        value = Number(real * share if real else share)
                        yield point.altered(changes={self.run: {(name, step): value}})

    def _about(self, fact: Chain, offset: int) -> Chain:
        return moved(fact, offset - min(self.steps(*fact.sides).offsets, default=offset))

    def state_behind(self, link: Chain) -> list[str]:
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
        return [value_or_none(formula, point) for point in self.points]

    def _with_letters(self, point: Valuation) -> Valuation:
        """Each index letter stands for a step no later than that of the letter before it."""
        step = point.values.get("t")
        if step is None:
            return point
        values = {"T": step + 2} if "T" in self.letters else {}
        for letter in self.letters[self.letters.index("t") + 1 :]:
            if letter in ("n", "k", "j"):
                step = max(step - 1 - step // 5, Decimal(1))
            values[letter] = step
        lettered = point.altered(values=values)
        lettered.free = {name: point.free[name] for name in point.free if name not in values}
        return lettered


def earliest_meant(chain: Chain) -> int:
    """The first t at which each step that it mentions, and each sum's last, is 1 or later."""
    nodes = [node for side in chain.sides for node in walk(side)]
    indices = [node.index for node in nodes if isinstance(node, Name) and node.index]
    indices += [node.last for node in nodes if isinstance(node, Sum) and node.first == ONE]
    return 1 - min((offset_of(index) or 0 for index in indices), default=0)


def _outermost(node: Node, quantities: Collection[str]) -> Iterator[Node]:
    """Its sums, and the quantities outside them."""
    if isinstance(node, Sum) or (isinstance(node, Name) and node.name in quantities):
        yield node
    else:
        for child in children(node):
            yield from _outermost(child, quantities)


def _holds(chain: Chain, point: Valuation) -> bool | None:
    """None where a side has no value."""
    values = [next(values_at(side, [point], GAPS)) for side in chain.sides]
    for a, relation, b in zip(values, chain.relations, values[1:], strict=False):
        if a is None or b is None:
            return None
        if not related(a, "=" if relation == "≈" else relation, b):
            return False
    return True
