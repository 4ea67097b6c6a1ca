"""The `Kind` protocol that each kind's module follows, and the structs that it passes about."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct, field

from tutor.course.parts import ProofPart, RulePart
from tutor.course.variant import Variant
from tutor.diagnosis.sources import Program
from tutor.errors import ContentError, Faults
from tutor.marking.verdict import Mark
from tutor.maths.environment import Budget
from tutor.maths.tree import Name, Node, Prose
from tutor.teaching.prose import prose
from tutor.teaching.question import Drawing

P_co = TypeVar("P_co", covariant=True)

Submission = str | Program  # what a learner hands in: typed text, or code


class Question(Struct, Generic[P_co], frozen=True):
    """One part of one variant, with its name: the first argument of each function of a `Kind`."""

    variant: Variant
    name: str
    part: P_co


class Context(Struct, frozen=True):
    """What marking needs to know besides the question and the answer.

    `earlier` holds the learner's wrong values for other parts, to follow through from, and `budget`
    limits the work.
    """

    earlier: Mapping[str, Node] = {}
    budget: Budget = field(default_factory=Budget)
    needs_numbers: bool = False  # in homework, where a formula in the givens would suit everyone
    is_a_test: bool = False  # so a line's label alone says whether it is an attempt
    names: Mapping[Name, Node] = {}  # that the learner's working has defined so far


class Form(Struct, frozen=True):
    """How a part is to be answered, and what to list under its question.

    `items` holds (label, text) pairs such as ("A.", text), and `before_items` introduces them.
    """

    how: Prose
    items: list[tuple[str, Prose]] = []
    before_items: str = ""
    figure: Drawing | None = None  # in place of the part's own


class Model(Struct, frozen=True):
    """A right answer, both as it would be handed in and as lines to read."""

    answer: Submission
    lines: list[Prose]


class WrongAnswer(Struct, frozen=True):
    """An answer that must not be marked correct, and the slip it should be put down to, if any."""

    answer: Submission
    slip: str = ""


class Kind(Protocol):
    """The functions that the module of every kind of part has.

    Each module takes questions whose part is of its own struct, such as `Question[ChoicePart]`.
    """

    def validate(self, question: Question[Any], faults: Faults) -> None:
        """Check the part for its author's mistakes: add to `faults`, or raise ContentError."""

    def ask(self, question: Question[Any]) -> Form:
        """Return the instructions for answering, and any items to list under the question."""

    def mark(self, question: Question[Any], answer: Any, context: Context) -> Mark:
        """Return the mark for an answer. Raise NotationError if it must be asked for again."""

    def model(self, question: Question[Any]) -> Model:
        """Return a right answer."""

    def wrong_answers(self, question: Question[Any]) -> Iterator[WrongAnswer]:
        """Yield wrong answers that can be foreseen, with which `verify` tests the marking."""


def model_from_lines(
    question: Question[ProofPart | RulePart], marked_up: Callable[[str], str] = "`{}`".format
) -> Model:
    """Return the right answer that the author wrote as `model`; raise ContentError if none.

    `marked_up` puts a line's mathematics in backticks.
    """
    lines = question.part.model
    if not lines:
        message = 'This part needs a "model": the lines of one right answer.'
        raise ContentError(message, ("parts", question.name))
    return Model("; ".join(lines), [prose(marked_up(line), question.variant) for line in lines])
