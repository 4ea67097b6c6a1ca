"""One draw of numbers, and the wrong answers that would pass for right with them."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from tutor.course.reach import slips_that_reach
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import at_each_place
from tutor.notation.numbers import within
from tutor.notation.tree import Node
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
        self._hidden: dict[Rival, bool] = {}

    @cached_property
    def right(self) -> dict[str, list[Decimal]]:
        parts = self.variant.number_parts
        return {name: _entries(self.variant.answer(name), self.valuation) for name in parts}

    @cached_property
    def has_answers(self) -> bool:
        """Whether each number has a value, on which the rule and the derived formula agree."""
        try:
            return all(
                _are_within(
                    _entries(self.variant.reference(name), self.valuation), right, AGREEMENT
                )
                for name, right in self.right.items()
            )
        except NotationError:
            return False

    def hides(self, rivals: list[Rival]) -> Iterator[bool]:
        """For each in turn. Parts share the runs in which a slip is made."""
        slipped = {"": self.valuation}
        for rival in rivals:
            if rival not in self._hidden:
                if rival.slip not in slipped:
                    slipped[rival.slip] = self.valuation.altered(rival.slip)
                values = _values_of(rival, slipped[rival.slip])
                self._hidden[rival] = _are_within(values, self.right[rival.part], MISTAKABLE)
            yield self._hidden[rival]


def _values_of(rival: Rival, valuation: Valuation) -> list[Decimal]:
    try:
        return _entries(rival.formula, valuation) if rival.formula else rival.values
    except NotationError:
        return []


def rivals_in(base: Variant) -> list[Rival]:
    """The slips, the other parts' answers, and the answer that is remembered from the course."""
    namespace, rivals = base.namespace, []
    for name, part in base.number_parts.items():
        answer = base.answer(name)
        reaching = slips_that_reach(answer, namespace)
        rivals += [
            Rival(name, answer, slip) for slip in reaching if slip in namespace.steering_slips
        ]
        rivals += [Rival(name, base.slipped_answer(name, slip)) for slip in part.slips]
        rivals += [Rival(name, base.answer(other)) for other in base.number_parts if other != name]
        with suppress(NotationError):
            rivals.append(Rival(name, values=_entries(answer, base.points()[0])))
    return rivals


def _entries(formula: Node, valuation: Valuation) -> list[Decimal]:
    if not valuation.namespace.has_vectors:
        return [valuation(formula)]
    return [point(formula) for point in at_each_place([valuation], formula)]


def _are_within(values: list[Decimal], right: list[Decimal], share: Decimal) -> bool:
    pairs = zip(values, right, strict=False)
    return len(values) == len(right) and all(within(a, b, share) for a, b in pairs)
