"""An exercise, a lesson or a figure, with one set of numbers.

An exercise with one set of numbers.
"""

from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cached_property

from tutor.course.namespace import Namespace
from tutor.course.parts import MathsPart
from tutor.course.schema import Exercise
from tutor.course.valuation import Derive, Scenario, Valuation
from tutor.errors import ContentError, NoSuchStep, Unbound
from tutor.maths.display import as_shown
from tutor.maths.environment import Budget
from tutor.maths.evaluate import FAR, at_each_place, worked_out
from tutor.maths.numbers import related, written
from tutor.maths.sampling import POINTS, sample
from tutor.maths.tree import Chain, Name, Node, Number, T, is_call, names
from tutor.maths.vectors import built, label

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
        return Valuation(Scenario(self.namespace, self.derive, self.given), Budget(CONTENT_BUDGET))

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
            scenario = Scenario(self.namespace, self.derive, self.given | sampled, point, domains)
            points.append(Valuation(scenario, budget))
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


AGREEMENT = Decimal("1e-9")  # of a reference with the run, whose limits are only extrapolated


class Variant(Instance):
    def __init__(self, namespace: Namespace, derive: Derive, number: int = 0) -> None:
        super().__init__(namespace, derive)
        assert isinstance(namespace.declarations, Exercise)
        self.exercise = namespace.declarations
        self.number = number

    @property
    def main(self) -> str:
        return self.exercise.main or next(iter(self.exercise.parts))

    @property
    def marked_parts(self) -> list[str]:
        """All but those that learners mark for themselves."""
        return [name for name, part in self.exercise.parts.items() if part.is_marked]

    @property
    def number_parts(self) -> dict[str, MathsPart]:
        """Those that are answered in numbers, one or several."""
        parts = self.namespace.maths_parts.items()
        return {name: part for name, part in parts if not part.is_formula}

    @cached_property
    def numbers(self) -> str:
        """The givens in a line, to tell whether two variants ask the same thing."""
        return " ".join(f"{name}={written(value, 50)}" for name, value in self.given.items())

    def answer(self, part: str) -> Node:
        """The quantity that a number or a formula asks for, as its author wrote it."""
        return self.namespace.answers(part)

    def reference(self, part: str) -> Node:
        """The part's exact answer, as a formula in the givens."""
        return self.derive(self.answer(part), self.kept(part))

    def in_terms_of(self, name: str) -> list[Node]:
        part = self.namespace.maths_parts.get(name)
        return [self.namespace.parse(text) for text in part.in_terms_of] if part else []

    def kept(self, part: str) -> tuple[Name, ...]:
        """The quantities of a run that the answer may be left in terms of."""
        return tuple(term for tree in self.in_terms_of(part) for term in self.namespace.terms(tree))

    def value(self, part: str) -> Node:
        """A number, or a vector of them."""
        return worked_out(self.reference(part), self.points()[0])

    def step_of(self, part: str) -> Decimal | None:
        """What t means in a part that is about one step."""
        answer = self.answer(part)
        if "t" in self.namespace.symbols:
            return None
        if is_call(answer, "limit"):
            return FAR
        indices = {term.index for term in self.namespace.terms(answer) if term.index}
        if not indices or any(T in names(index) for index in indices):
            return None
        try:
            return max(map(self.valuation(), indices))
        except Unbound:
            return None
