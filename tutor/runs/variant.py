"""An exercise with one set of numbers."""

from decimal import Decimal
from functools import cached_property

from tutor.course.namespace import Namespace
from tutor.course.parts import MathsPart
from tutor.course.schema import Exercise
from tutor.notation.closures import FAR
from tutor.notation.errors import Unbound
from tutor.notation.evaluate import worked_out
from tutor.notation.numbers import written
from tutor.notation.tree import Name, Node, T, is_call, names
from tutor.runs.instance import Instance
from tutor.runs.valuation import Derive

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
