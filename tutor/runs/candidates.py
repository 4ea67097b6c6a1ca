"""One draw of numbers, and the wrong answers that would pass for right with them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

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
        self._right: dict[str, list[Decimal]] = {}
        self._reaching: dict[str, set[str]] = {}  # under each part, the slips that may change it
        self._hidden: dict[Rival, bool] = {}

    @cached_property
    def has_answers(self) -> bool:
        """Whether each number has a value, on which the rule and the derived formula agree."""
        variant, watched = self.variant, self.valuation
        try:
            for name in variant.number_parts:
                self._right[name] = _entries(variant.answer(name), watched)
                self._reaching[name] = watched.slips_that_reach()
                derived = _entries(variant.reference(name), watched)
                if not _are_within(derived, self._right[name], AGREEMENT):
                    return False
        except NotationError:
            return False
        return True

    def hidden(self, rivals: list[Rival]) -> Iterator[Rival]:
        """Each is tried only when the next is asked for. Parts share the runs of a slip."""
        assert self.has_answers  # which finds them, and the slips that reach them
        slipped = {"": self.valuation}
        for rival in rivals:
            if rival.slip and rival.slip not in self._reaching[rival.part]:
                self._hidden[rival] = True
            elif rival not in self._hidden:
                if rival.slip not in slipped:
                    slipped[rival.slip] = self.valuation.altered(rival.slip)
                self._hidden[rival] = _passes(rival, slipped[rival.slip], self._right[rival.part])
            if self._hidden[rival]:
                yield rival


def _passes(rival: Rival, valuation: Valuation, right: list[Decimal]) -> bool:
    if rival.formula is None:
        return _are_within(rival.values, right, MISTAKABLE)
    try:
        points = _entry_points(rival.formula, valuation)
        values = (point(rival.formula) for point in points)  # the first may settle it
        return len(points) == len(right) and _are_within(values, right, MISTAKABLE)
    except NotationError:
        return False


def rivals_in(base: Variant) -> list[Rival]:
    """The slips, the other parts' answers, and the answer that is remembered from the course."""
    namespace, rivals = base.namespace, []
    for name, part in base.number_parts.items():
        answer = base.answer(name)
        rivals += [Rival(name, answer, slip) for slip in namespace.steering_slips]
        rivals += [Rival(name, namespace.slipped_answer(name, slip)) for slip in part.slips]
        rivals += [Rival(name, base.answer(other)) for other in base.number_parts if other != name]
        with suppress(NotationError):
            rivals.append(Rival(name, values=_entries(answer, base.points()[0])))
    return rivals


def _entries(formula: Node, valuation: Valuation) -> list[Decimal]:
    return [point(formula) for point in _entry_points(formula, valuation)]


def _entry_points(formula: Node, valuation: Valuation) -> list[Valuation]:
    has_vectors = valuation.namespace.has_vectors
    return at_each_place([valuation], formula) if has_vectors else [valuation]


def _are_within(values: Iterable[Decimal], right: list[Decimal], share: Decimal) -> bool:
    return all(within(a, b, share) for a, b in zip(values, right, strict=True))
