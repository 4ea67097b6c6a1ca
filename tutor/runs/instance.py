"""An exercise, a lesson or a figure, with one set of numbers."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from tutor.course.errors import ContentError
from tutor.course.namespace import Namespace
from tutor.notation.environment import Budget
from tutor.notation.errors import NoSuchStep
from tutor.notation.evaluate import at_each_place
from tutor.notation.numbers import related
from tutor.notation.sampling import POINTS, sample
from tutor.notation.shown import as_shown
from tutor.notation.tree import Chain, Node, Number
from tutor.notation.vectors import built, label
from tutor.runs.valuation import Derive, Valuation

CONTENT_BUDGET = 4_000_000


class Instance:
    def __init__(
        self, namespace: Namespace, derive: Derive, given: Mapping[str, Decimal] | None = None
    ) -> None:
        self.namespace = namespace
        self.derive = derive
        self.given = namespace.given | dict(given or {})

    def given_value(self, name: str) -> Node:
        return built(self.namespace.shapes[name], lambda at: Number(self.given[label(name, at)]))

    def valuation(self) -> Valuation:
        """The givens alone."""
        return Valuation(self.namespace, self.given, self.derive, budget=Budget(CONTENT_BUDGET))

    def points(self, free: Collection[str] = (), budget: Budget | None = None) -> list[Valuation]:
        """Seeded sample points. A symbol that is also a given keeps its value unless `free`."""
        budget = budget or Budget(CONTENT_BUDGET)
        domains = {
            name: domain
            for name, domain in self.namespace.symbols.items()
            if name not in self.given or name in free
        }
        points = []
        for point in range(POINTS if domains else 1):
            sampled = {name: sample(name, domain, point) for name, domain in domains.items()}
            valuation = Valuation(self.namespace, self.given | sampled, self.derive, point, budget)
            valuation.free = domains
            points.append(valuation)
        return points

    def formula(self, text: str) -> Node:
        """A part's name stands for its answer, even where a quantity has the same name."""
        is_part = text in self.namespace.maths_parts
        return self.namespace.parse(self.namespace.answer_text(text) if is_part else text)

    def as_shown(self, chain: Chain) -> Chain:
        return as_shown(chain, self.valuation()) if self.namespace.has_vectors else chain

    def holds(self, condition: str, points: list[Valuation] | None = None) -> bool:
        chain = self.namespace.chain(condition)
        if not chain.relations:
            raise ContentError(f'"{condition}" is not a condition. Use =, <, >, <=, >= or !=.')
        points = points or self.points()
        return all(_holds_at(chain, each) for each in at_each_place(points, *chain.sides))


def _holds_at(chain: Chain, point: Valuation) -> bool:
    try:
        return all(related(point(a), relation, point(b)) for a, relation, b in chain.links())
    except NoSuchStep:
        return True
