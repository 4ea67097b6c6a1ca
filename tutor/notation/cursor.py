"""A place in a list of tokens."""

from tutor.notation.errors import NotationError
from tutor.notation.tables import BRACKETS
from tutor.notation.tokens import Token


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        end = tokens[-1].at + len(tokens[-1].text) if tokens else 0
        self.tokens = [*tokens, Token("end", "", end)]
        self.place = 0

    def peek(self, ahead: int = 0) -> Token:
        try:
            return self.tokens[self.place + ahead]
        except IndexError:
            return self.tokens[-1]

    def previous(self) -> Token:
        return self.tokens[self.place - 1]

    def take(self) -> Token:
        token = self.peek()
        if token.kind != "end":
            self.place += 1
        return token

    def accept(self, *texts: str) -> Token | None:
        return self.take() if self.peek().text in texts else None

    def accept_all(self, *texts: str) -> bool:
        """Takes these tokens if they come next, in this order."""
        if any(self.peek(ahead).text != text for ahead, text in enumerate(texts)):
            return False
        self.place += len(texts)
        return True

    def expect(self, *texts: str, problem: str) -> Token:
        if self.peek().text not in texts:
            raise self.error(problem)
        return self.take()

    def close(self, opening: Token) -> None:
        if self.accept(BRACKETS.get(opening.text, opening.text)):
            return
        if self.peek().kind == "end":
            raise NotationError("This bracket is never closed.", opening.at)
        raise self.unexpected()

    def split_token(self, pieces: list[str]) -> None:
        """Replaces the next token with its pieces."""
        token = self.peek()
        self.tokens[self.place : self.place + 1] = [
            Token(token.kind, piece, token.at + len("".join(pieces[:n])), token.spaced and n == 0)
            for n, piece in enumerate(pieces)
        ]

    def error(self, message: str) -> NotationError:
        return NotationError(message, self.peek().at)

    def unexpected(self) -> NotationError:
        token = self.peek()
        if token.kind == "end":
            return self.error("A number or a name is missing here.")
        if token.text in BRACKETS.values():
            return self.error("This bracket does not close anything that is complete.")
        return self.error(f'I did not expect "{token.word or token.text}" here.')
