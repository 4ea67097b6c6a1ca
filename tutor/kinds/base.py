"""What every kind of part offers, and the structs in which it does so.

What proofs and designed rules share: a model that the author writes out.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct, field

from tutor.course.parts import ProofPart, RulePart
from tutor.course.variant import Variant
from tutor.diagnosis.sources import Program
from tutor.errors import ContentError, Faults
from tutor.marking.verdict import Mark
from tutor.maths.environment import Budget
from tutor.maths.tree import Node, Prose
from tutor.teaching.prose import prose

if TYPE_CHECKING:
    from tutor.teaching.question import Drawing

P_co = TypeVar("P_co", covariant=True)

Answer = str | Program


class Question(Struct, Generic[P_co], frozen=True):
    """One part of one variant."""

    variant: Variant
    name: str
    part: P_co


class Context(Struct, frozen=True):
    """`earlier` holds the learner's wrong values for other parts, to follow through from."""

    earlier: Mapping[str, Node] = {}
    budget: Budget = field(default_factory=Budget)
    needs_numbers: bool = False  # in homework, where a formula in the givens would suit everyone


class Form(Struct, frozen=True):
    """How to answer, and anything to list under the question, each after its letter or bullet."""

    how: Prose
    items: list[tuple[str, Prose]] = []
    before_items: str = ""
    figure: "Drawing | None" = None  # in place of the part's own


class Model(Struct, frozen=True):
    """A right answer: as it is handed in, and as lines to read."""

    answer: Answer
    lines: list[Prose]


class WrongAnswer(Struct, frozen=True):
    answer: Answer
    slip: str = ""


class Kind(Protocol):
    """Each kind's module is one of these, for questions with its own struct as their part."""

    def validate(self, question: Question[Any], faults: Faults) -> None:
        """Collects or raises the author's faults."""

    def ask(self, question: Question[Any]) -> Form: ...

    def mark(self, question: Question[Any], answer: Any, context: Context) -> Mark:
        """Raises a `NotationError` for an answer that must be asked for again."""

    def model(self, question: Question[Any]) -> Model: ...

    def wrong_answers(self, question: Question[Any]) -> Iterator[WrongAnswer]:
        """Those that the content foresees."""


def model_from_lines(question: Question[ProofPart | RulePart]) -> Model:
    lines = question.part.model
    if not lines:
        message = 'This part needs a "model": the lines of one right answer.'
        raise ContentError(message, ("parts", question.name))
    return Model("; ".join(lines), [prose(f"`{line}`", question.variant) for line in lines])
