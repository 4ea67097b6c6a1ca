"""The grammar: tokens to a tree. What could be read in two ways is refused, never guessed."""

from decimal import Decimal

from tutor.notation import tables
from tutor.notation.cursor import Cursor
from tutor.notation.errors import NotationError, PastLimit
from tutor.notation.names import is_name, read_bare_name, read_name, unknown_name
from tutor.notation.sums import read_sum, with_dots
from tutor.notation.tokens import Token, tokenize
from tutor.notation.tree import (
    Add,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    whole,
)
from tutor.notation.vocabulary import Vocabulary

MAX_NESTING = 50


def parse(text: str, vocabulary: Vocabulary) -> Node:
    parser = Parser(tokenize(text), vocabulary)
    tree = parser.expression()
    parser.finish()
    return tree


def parse_chain(text: str, vocabulary: Vocabulary) -> Chain:
    return Parser(tokenize(text), vocabulary).chain()


class Parser(Cursor):
    """With `greedy_subscripts`, `G_t-1` is read as `G_{t-1}`."""

    def __init__(
        self, tokens: list[Token], vocabulary: Vocabulary, greedy_subscripts: bool = False
    ) -> None:
        super().__init__(tokens)
        self.vocabulary = vocabulary
        self.greedy_subscripts = greedy_subscripts
        self.depth = 0
        self.in_bars = False
        self.unknown: list[Token] = []  # letters that a sum may yet claim as its counter

    def chain(self) -> Chain:
        sides, relations = [self.expression()], []
        while relation := self.accept(*tables.RELATIONS):
            relations.append(relation.text)
            sides.append(self.expression())
        self.finish()
        return Chain(tuple(sides), tuple(relations))

    def finish(self) -> None:
        if self.unknown:
            raise unknown_name(self, self.unknown[0])
        if self.peek().kind != "end":
            raise self.unexpected()

    def bind(self, variable: str, since: int) -> None:
        self.unknown = [t for t in self.unknown if t.text != variable or t.at < since]

    def expression(self) -> Node:
        terms = [self.product()]
        while sign := self.accept("+", "-"):
            if sign.text == "+" and (dots := self.accept("…")):
                self.expect("+", problem="Give the last term after the dots.")
                terms = with_dots(terms, self.product(), dots.at, "t" in self.vocabulary.scalars)
            else:
                terms.append(self.product() if sign.text == "+" else Negate(self.product()))
        return terms[0] if len(terms) == 1 else Add(tuple(terms))

    def product(self) -> Node:
        factors = [self.signed()]
        while True:
            if self.accept("/"):
                factors.append(Divisor(self.signed()))
            elif self.accept("*") or self.accept_cross(factors[-1]):
                factors.append(self.signed())
            elif self.starts_factor():
                self.check_side_by_side(factors[-1])
                factors.append(self.signed())
            else:
                return factors[0] if len(factors) == 1 else Multiply(tuple(factors))

    def accept_cross(self, last: Node) -> bool:
        between_numbers = self.previous().kind == self.peek(1).kind == "number"
        is_letter = self.peek().text in self.vocabulary.spellings and not between_numbers
        is_cross = self.peek().text in ("x", "X") and not is_letter and self.starts_factor(1)
        if not is_cross and self.peek().text != "×":
            return False
        if isinstance(last, Divisor) and [self.peek(1).text, self.peek(2).text] == ["10", "^"]:
            raise self.error("Is the power of ten part of the divisor? Add brackets.")
        self.take()
        return True

    def starts_factor(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        if token.kind == "symbol":
            return token.text in ("(", "[", "{", "√", "frac") or (
                token.text == "|" and not self.in_bars
            )
        return token.kind != "end" and token.text not in tables.SUM_WORDS

    def check_side_by_side(self, last: Node) -> None:
        """Refuses the products without a sign that people read in different ways."""
        token, before = self.peek(), self.previous()
        is_number = token.kind == "number" or token.text.lower() in tables.NUMBER_WORDS
        if token.text.lower() == "or":
            raise self.error("Give one answer, not a choice of two.")
        if token.kind == "word" and not is_number and not is_name(self) and not self.function():
            raise unknown_name(self, token)
        if isinstance(last, Divisor):
            raise self.error("Is this part of the divisor? Add brackets: a/(b*c) or (a/b)*c.")
        if is_number and before.text not in (")", "]", "}", "|"):
            raise self.error("An operator is missing before this number.")
        if before.kind != "number" or isinstance(last, Power):
            return
        if token.text == "e" and not (self.peek(1).text == "^" and self.starts_with_name(2)):
            raise self.error("Write e-notation without spaces, as 3e-2; or multiply, as 3*e.")
        fraction = [self.peek(ahead).text for ahead in (2, 5)]
        if token.text == "frac" and all(map(str.isdigit, [before.text, *fraction])):
            raise self.error("Is this added or multiplied? Put + or * before the fraction.")

    def starts_with_name(self, ahead: int) -> bool:
        kinds = (t.kind for t in self.tokens[self.place + ahead :] if t.kind != "symbol")
        return next(kinds, "") == "word"

    def signed(self) -> Node:
        if self.depth > MAX_NESTING:
            raise PastLimit(f"This is past the limit of {MAX_NESTING} levels.", self.peek().at)
        self.depth += 1
        if self.accept("-"):
            node: Node = Negate(self.signed())
        elif self.peek(1).text != "-" and self.accept("+"):
            node = self.signed()
        else:
            node = self.atom()
            if self.accept("^"):
                node = Power(node, self.signed())
        self.depth -= 1
        return node

    def atom(self) -> Node:
        token = self.peek()
        if token.kind == "number":
            sign, digits, exponent = Decimal(self.take().text).as_tuple()
            return Number(Decimal((sign, digits, int(exponent) - 2 * bool(self.accept("%")))))
        if token.text in tables.BRACKETS:
            return self.group()
        if token.text == "|":
            return Call("abs", (self.group(),))
        if self.accept("frac"):
            return Multiply((self.script(digit=True), Divisor(self.script(digit=True))))
        if token.text == "√" or self.function():
            return self.call()
        if token.kind != "word":
            raise self.unexpected()
        if token.text.lower() in tables.NUMBER_WORDS:
            return whole(tables.NUMBER_WORDS[self.take().text.lower()])
        return read_name(self)

    def group(self) -> Node:
        opening = self.take()
        outside, self.in_bars = self.in_bars, opening.text == "|"
        node = self.expression()
        if self.peek().kind == "symbol" and self.accept("over"):
            node = Multiply((node, Divisor(self.expression())))
        self.in_bars = outside
        self.close(opening)
        return node

    def script(self, digit: bool = False) -> Node:
        """One LaTeX argument or subscript: a group, a number or a name on its own."""
        token = self.peek()
        if token.text in tables.BRACKETS:
            return self.group()
        if token.kind == "number":
            if digit and token.text.isdigit() and len(token.text) > 1:
                self.split_token([token.text[0], token.text[1:]])
            return Number(Decimal(self.take().text))
        if token.kind != "word":
            raise self.unexpected()
        return Name(read_bare_name(self))

    def function(self) -> str | None:
        """The function that the next word names. A name of the same spelling needs no bracket."""
        word = self.peek().text
        if word in self.vocabulary.spellings and self.peek(1).text != "(":
            return None
        return tables.FUNCTIONS.get(word.lower())

    def call(self) -> Node:
        function = self.function() or "sqrt"
        token = self.take()
        if function == "sum":
            return read_sum(self, token)
        if function == "solve":
            return self.equation(token)
        if function == "limit" and (self.accept("_") or self.peek(2).text == "→"):
            if [self.peek(ahead).text for ahead in (1, 2, 3)] != ["t", "→", "inf"]:
                raise self.error("The only limit that I know is for t → ∞.")
            opening = self.take()
            self.place += 3
            self.close(opening)
            return Call("limit", (self.product(),))
        written_on = self.peek().kind == "number" and self.peek(1).text == "("
        base = self.script() if function == "log" and (self.accept("_") or written_on) else None
        if function == "sqrt" and self.peek().text == "[" and self.peek(3).text == "{":
            degree = self.group()
            return Power(self.group(), Multiply((whole(1), Divisor(degree))))
        arguments = self.arguments() + ([base] if base else [])
        fewest, most = tables.ARGUMENTS.get(function, (1, 1))
        if not fewest <= len(arguments) <= most:
            amount = "one argument" if most == 1 else f"{max(fewest, 2)} arguments"
            raise NotationError(f"{function} takes {amount}.", token.at)
        return _applied(function, arguments)

    def arguments(self) -> list[Node]:
        opening = self.accept(*tables.BRACKETS)
        if not opening:
            argument = self.signed()
            if self.starts_factor() and not self.peek().spaced and self.peek().text != "√":
                raise self.error("How far does the function reach? Add brackets.")
            return [argument]
        outside, self.in_bars = self.in_bars, False
        arguments = [self.expression()]
        while self.accept(","):
            arguments.append(self.expression())
        self.in_bars = outside
        self.close(opening)
        return arguments

    def equation(self, start: Token) -> Node:
        usage = "Write solve(left = right, unknown)."
        opening = self.expect("(", problem=usage)
        left = self.expression()
        self.expect("=", problem=usage)
        right = self.expression()
        self.expect(",", problem=usage)
        unknown = read_bare_name(self)
        self.close(opening)
        self.bind(unknown, start.at)
        return Call("solve", (left, right, Name(unknown)))


def _applied(function: str, arguments: list[Node]) -> Node:
    """Functions that are another operation in disguise become that operation."""
    match function, arguments:
        case "pow", [base, exponent]:
            return Power(base, exponent)
        case "square", [base]:
            return Power(base, whole(2))
        case "float", [value]:
            return value
        case "log", [value, base]:
            return Multiply((Call("ln", (value,)), Divisor(Call("ln", (base,)))))
    return Call("ln" if function == "log" else function, tuple(arguments))
