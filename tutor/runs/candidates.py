"""One draw of numbers, and the wrong answers that would pass for right with them."""

from contextlib import suppress
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from tutor.course.namespace import Namespace
from tutor.course.recurrences import split_index
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import at_each_place
from tutor.notation.numbers import within
from tutor.notation.tree import Name, Node, names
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

    def hides(self, rival: Rival) -> bool:
        if rival not in self._hidden:
            valuation = self.valuation.altered(rival.slip) if rival.slip else self.valuation
            try:
                values = _entries(rival.formula, valuation) if rival.formula else rival.values
            except NotationError:
                values = []
            self._hidden[rival] = _are_within(values, self.right[rival.part], MISTAKABLE)
        return self._hidden[rival]


def rivals_in(base: Variant) -> list[Rival]:
    """The slips, the other parts' answers, and the answer that is remembered from the course."""
    namespace, rivals = base.namespace, []
    for name, part in base.number_parts.items():
        answer = base.answer(name)
        rivals += [Rival(name, answer, slip) for slip in _slips_that_reach(answer, namespace)]
        rivals += [Rival(name, base.slipped_answer(name, slip)) for slip in part.slips]
        rivals += [Rival(name, base.answer(other)) for other in base.number_parts if other != name]
        with suppress(NotationError):
            rivals.append(Rival(name, values=_entries(answer, base.points()[0])))
    return rivals


def _slips_that_reach(answer: Node, namespace: Namespace) -> list[str]:
    """A slip in a line that the answer never reads hides in every draw alike."""
    runs = namespace.runs.values()
    read: set[str] = set()
    pending = [answer, *(each for run in runs for each in (*run.gradients, *run.given.values()))]
    pending += [Name(name) for name in namespace.definitions if namespace.term(name)]  # as G_0 is
    while pending:
        for name in {each.name for each in names(pending.pop())} - read:
            read.add(name)
            pending += [
                line for run in runs for key, line in run.rule.lines.items() if key[0] == name
            ]
            if name in namespace.definitions:
                pending.append(namespace.parse(namespace.definitions[name]))
    return [
        slip
        for slip in namespace.steering_slips
        if any(
            split_index(key)[0] in read
            for run in runs
            for key in run.rule.source.slips.get(slip, ())
        )
    ]


def _entries(formula: Node, valuation: Valuation) -> list[Decimal]:
    return [point(formula) for point in at_each_place([valuation], formula)]


def _are_within(values: list[Decimal], right: list[Decimal], share: Decimal) -> bool:
    pairs = zip(values, right, strict=False)
    return len(values) == len(right) and all(within(a, b, share) for a, b in pairs)
