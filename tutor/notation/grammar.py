"""What the parts of the grammar share, and what they may ask of one another."""

from abc import ABC, abstractmethod

from tutor.notation.cursor import Cursor
from tutor.notation.tokens import Token
from tutor.notation.tree import Node
from tutor.notation.vocabulary import Vocabulary


class Grammar(Cursor, ABC):
    """With `greedy_subscripts`, `G_t-1` is read as `G_{t-1}`.

    With `implied_limits`, a sum without any goes from 1 to t.
    """

    def __init__(
        self,
        tokens: list[Token],
        vocabulary: Vocabulary,
        greedy_subscripts: bool = False,
        implied_limits: bool = False,
    ) -> None:
        super().__init__(tokens)
        self.vocabulary = vocabulary
        self.greedy_subscripts = greedy_subscripts
        self.implied_limits = implied_limits
        self.has_guessed = False
        self.vector_at: int | None = None  # where the first operation on vectors is
        self.coordinate = ""  # the i of g_{t,i}
        self.unknown: list[Token] = []  # letters that a sum may yet claim as its counter

    def bind(self, variable: str, since: int) -> None:
        self.unknown = [each for each in self.unknown if each.text != variable or each.at < since]

    def note_a_vector(self, token: Token) -> None:
        if self.vector_at is None:
            self.vector_at = token.at

    def function(self) -> str | None:
        """The function that the next word names. A name of the same spelling needs no bracket."""
        word = self.peek().text
        if word in self.vocabulary.spellings and self.peek(1).text != "(":
            return None
        return self.vocabulary.functions.get(word.lower())

    @abstractmethod
    def expression(self) -> Node:
        """Terms, added and subtracted."""

    @abstractmethod
    def product(self) -> Node:
        """Factors, multiplied and divided."""

    @abstractmethod
    def atom(self) -> Node:
        """A number, a name, a call or a group."""

    @abstractmethod
    def group(self) -> Node:
        """An expression in brackets or bars."""

    @abstractmethod
    def script(self) -> Node:
        """One LaTeX argument or subscript: a group, a number or a name on its own."""

    @abstractmethod
    def arguments(self) -> list[Node]:
        """What a function is applied to."""
