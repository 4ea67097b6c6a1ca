"""The grammar: tokens to a tree. What could be read in two ways is refused, never guessed."""

from decimal import Decimal

from tutor.errors import suggestion
from tutor.notation import tables
from tutor.notation.cursor import Cursor
from tutor.notation.errors import NotationError, PastLimit
from tutor.notation.sums import read_sum, with_dots
from tutor.notation.tokens import Token, closing, tokenize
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
    T,
    names,
    shifted,
    whole,
)
from tutor.notation.vocabulary import Vocabulary

MAX_NESTING = 50
STEP_LETTERS = frozenset("tkijnNT") | {"tau"}
STEP_WORDS = {"new": T, "old": shifted(T, -1), "prev": shifted(T, -1)}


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
            raise self.unknown_name(self.unknown[0])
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
        if token.kind == "word" and not is_number and not self.is_name() and not self.function():
            raise self.unknown_name(token)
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
        return self.name()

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
        return Name(self.bare_name())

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
        unknown = self.bare_name()
        self.close(opening)
        self.bind(unknown, start.at)
        return Call("solve", (left, right, Name(unknown)))

    def is_name(self) -> bool:
        word = self.peek().text
        return bool(
            len(word) == 1
            or word in tables.GREEK
            or self.vocabulary.match_run(self.tokens, self.place)
            or self.vocabulary.match(self.tokens, self.place)
            or self.vocabulary.split(word)
        )

    def bare_name(self) -> str:
        token = self.peek()
        if token.kind != "word" or not self.is_name():
            raise self.unknown_name(token) if token.kind == "word" else self.unexpected()
        if found := self.vocabulary.match(self.tokens, self.place):
            name, self.place = found
            return name
        if len(pieces := self.vocabulary.split(token.text) or []) > 1:
            self.split_token(pieces)
            return self.bare_name()
        self.unknown.append(self.take())
        return token.text

    def name(self) -> Node:
        run, self.place = self.vocabulary.match_run(self.tokens, self.place) or (None, self.place)
        if not self.vocabulary.match(self.tokens, self.place):
            pieces = self.vocabulary.split(self.peek().text) or []
            if len(pieces) > 1:
                self.split_token(pieces)
                return self.atom()
        name = self.bare_name()
        if name not in self.vocabulary.sequences:
            if self.peek().text == "_":
                if self.unknown and self.unknown[-1].text == name:
                    raise self.unknown_name(self.unknown[-1])
                raise self.error(f'"{name}" takes no subscript here.')
            return Name(name, None, run)
        run = run or self.run_subscript()
        index = self.subscript()
        run = run or self.run_subscript()
        if index == Name("inf"):
            return Call("limit", (Name(name, T, run),))
        return Name(name, index, run)

    def run_subscript(self) -> str | None:
        """The run in `G_B`, `G_{B}` or `G[B]`."""
        texts = [self.peek(ahead).text.casefold() for ahead in range(4)]
        for run in self.vocabulary.runs:
            for form in (["_", run], ["_", "{", run, "}"], ["[", run, "]"]):
                if texts[: len(form)] == form:
                    self.place += len(form)
                    return self.vocabulary.runs[run]
        return None

    def subscript(self) -> Node | None:
        token = self.peek()
        lowered = self.accept("_")
        if self.peek().text in tables.BRACKETS and (lowered or self.is_step_in_brackets()):
            return self.bracketed_subscript()
        if lowered and self.peek().text in STEP_WORDS:
            return STEP_WORDS[self.take().text]
        written_on = not token.spaced and (
            token.text.isdigit() or token.text in {*STEP_LETTERS, "inf"}
        )
        if not lowered and not written_on:
            return None
        index = self.script()
        if self.greedy_subscripts and self.peek().text in ("+", "-") and not self.peek().spaced:
            index = Add(
                (index, self.script() if self.take().text == "+" else Negate(self.script()))
            )
        return index

    def is_step_in_brackets(self) -> bool:
        """True of `g[…]` and `g(t-1)`, and not of the product `g(1-rho)`."""
        inside = self.tokens[self.place + 1 : closing(self.tokens, self.place)]
        is_step = all(t.text.isdigit() or t.text in {*STEP_LETTERS, *"+-,"} for t in inside)
        return self.peek().text == "[" or (self.peek().text == "(" and is_step)

    def bracketed_subscript(self) -> Node:
        opening = self.take()
        if self.peek().text in STEP_WORDS:
            index = STEP_WORDS[self.take().text]
        else:
            # Every coordinate runs alone, so its index, i, adds nothing.
            self.place += 2 * ([self.peek().text, self.peek(1).text] == ["i", ","])
            index = self.expression()
            if [self.peek().text, self.peek(1).text] in ([",", "i"], [",", "j"]):
                self.place += 2
        self.close(opening)
        if [self.peek(ahead).text for ahead in range(3)] == ["[", "i", "]"]:
            self.place += 3
        if any(name.name in self.vocabulary.sequences for name in names(index)):
            raise NotationError("A subscript counts steps, as in g_1 or g_{t-1}.", opening.at)
        return index

    def unknown_name(self, token: Token) -> NotationError:
        word = token.text
        after = next((t for t in self.tokens if t.at > token.at), token)
        if after.text == "(" and len(word) > 1:
            hint = suggestion(word, tables.FUNCTIONS) or " I know sqrt, abs, exp, ln, min and max."
            return NotationError(f'I do not know the function "{word[:40]}".{hint}', token.at)
        hint = suggestion(word, self.vocabulary.scalars | self.vocabulary.sequences)
        if not hint and self.vocabulary.for_author:
            hint = ' Add it to "given", "symbols" or "let", or put * between two names.'
        hint = hint or " Type a number or a formula, with no other words."
        return NotationError(f'I do not know "{word[:40]}" here.{hint}', token.at)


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
