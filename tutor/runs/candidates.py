"""One draw of numbers, and the wrong answers that would pass for right with them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest

from msgspec import Struct

from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.numbers import within
from tutor.notation.tree import Node
from tutor.notation.vectors import places, shape
from tutor.runs.valuation import Valuation
from tutor.runs.variant import AGREEMENT, Variant

MISTAKABLE = Decimal("0.012")  # a little more than the band of `close`


class Rival(Struct, frozen=True, eq=False):
    """A wrong answer to a part: a formula, with any slip made in the runs; or else fixed values."""

    part: str
    formula: Node | None = None
    slip: str = ""
    values: list[Decimal] = []


class Candidate:
    def __init__(self, variant: Variant, valuation: Valuation) -> None:
        self.variant = variant
        self.valuation = valuation
        self._right: dict[str, list[Decimal]] = {}
        self._hidden: dict[Rival, bool] = {}

    @cached_property
    def has_answers(self) -> bool:
        """Whether each number has a value, on which the rule and the derived formula agree."""
        variant, valuation = self.variant, self.valuation
        try:
            for name in variant.number_parts:
                self._right[name] = list(_entries(variant.answer(name), valuation))
                derived = _entries(variant.reference(name), valuation)
                if not _are_within(derived, self._right[name], AGREEMENT):
                    return False
        except NotationError:
            return False
        return True

    def hidden(self, rivals: list[Rival]) -> Iterator[Rival]:
        """Each is tried only when the next is asked for. Parts share the runs of a slip."""
        assert self.has_answers  # which finds them
        slipped = {"": self.valuation}
        for rival in rivals:
            if rival not in self._hidden:
                if rival.slip not in slipped:
                    slipped[rival.slip] = self.valuation.altered(rival.slip)
                self._hidden[rival] = _passes(rival, slipped[rival.slip], self._right[rival.part])
            if self._hidden[rival]:
                yield rival


def _passes(rival: Rival, valuation: Valuation, right: list[Decimal]) -> bool:
    if rival.formula is None:
        return _are_within(rival.values, right, MISTAKABLE)
    try:
        return _are_within(_entries(rival.formula, valuation), right, MISTAKABLE)
    except NotationError:
        return False


def rivals_in(base: Variant) -> list[Rival]:
    """The slips, the other parts' answers, and the answer that is remembered from the course."""
    namespace, rivals = base.namespace, []
    for name, part in base.number_parts.items():
        answer = base.answer(name)
        for slip in namespace.slips_that_reach(answer):  # any other hides in every draw alike
            if slip in namespace.steering_slips:
                rivals.append(Rival(name, answer, slip))
        rivals += [Rival(name, namespace.slipped_answer(name, slip)) for slip in part.slips]
        rivals += [Rival(name, base.answer(other)) for other in base.number_parts if other != name]
        with suppress(NotationError):
            rivals.append(Rival(name, values=list(_entries(answer, base.points()[0]))))
    return rivals


def _entries(formula: Node, valuation: Valuation) -> Iterator[Decimal]:
    """One at a time, as the first may settle a comparison."""
    for place in places(shape(valuation.expanded(formula))):
        yield evaluate(formula, valuation.at_place(place))


def _are_within(values: Iterable[Decimal], right: list[Decimal], share: Decimal) -> bool:
    for value, target in zip_longest(values, right):
        if value is None or target is None or not within(value, target, share):
            return False
    return True
