"""Cutting a line's tokens into spans of mathematics, and the words between them."""

import re
from decimal import Decimal
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tutor.marking.reading.lines import is_relation
from tutor.maths import spellings, words
from tutor.maths.tokens import Token, closing, top_level
from tutor.maths.vocabulary import Vocabulary

OPERATORS = frozenset({"+", "-", "*", "/", "×", "^", "_", "√", "frac"})
STOPS = frozenset({",", ".", ":", ";", "!", "?", "'", "∎", "⋆", "→", ")", "]", "}"})
DOTS = ("…", "..")
NOT_ENGLISH = ("sqrt", "ln", "log", "exp", "sin", "cos", "abs")  # unlike "sum" and "sign"


class Span(Struct, frozen=True):
    """Tokens in a row that are all mathematics."""

    tokens: list[Token]


class Aside(Struct, frozen=True):
    """What stands in brackets beside the mathematics."""

    pieces: "list[Piece]"


Piece = Span | Aside | Token  # a token here is a word or a stop


def pieces(tokens: list[Token], vocabulary: Vocabulary) -> list[Piece]:
    """Return a line's spans of mathematics, its asides, and its words and stops, in order."""
    cutter = _Cutter(tokens, vocabulary)
    while cutter.place < len(tokens):
        cutter.advance()
    cutter.end_span()
    return cutter.pieces


class _Cutter:
    """Goes through a line's tokens, deciding of each whether it is mathematics or a word.

    Its methods take an `offset`, which counts tokens from the one that is being decided.
    """

    def __init__(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        self.tokens = tokens
        self.vocabulary = vocabulary
        self.place = 0
        self.pieces: list[Piece] = []
        self.span: list[Token] = []
        self.sum_words: set[str] = set()  # those that an open sum may yet use

    def at(self, offset: int) -> Token:
        """Return the token at this offset, or an empty one beyond either end of the line."""
        place = self.place + offset
        return self.tokens[place] if 0 <= place < len(self.tokens) else Token("end", "", 0, True)

    def advance(self) -> None:
        """Put the next token, or the next bracket, into the open span or among the words."""
        token = self.at(0)
        if token.text in spellings.BRACKETS:
            self._bracket()
            return
        prefix = self.vocabulary.match_run(self.tokens, self.place)  # the "A." of A.g_1
        if prefix and not self.at(prefix[1] - self.place).spaced:
            self.span += self.tokens[self.place : prefix[1] + 1]
            self.place = prefix[1] + 1
            return
        if self._is_a_limit():
            self._take(replace(token, word="limit"))
        elif self.span and self.span[-1].kind == "number" and self._goes_with_a_number():
            pass
        elif token.text in words.POWERS and self._may_be_raised():
            exponent = Token("number", words.POWERS[token.text], token.at, word=token.text)
            self.span += [Token("symbol", "^", token.at), exponent]
        elif token.text == "over" and self._is_a_short_fraction():
            self.span.append(Token("symbol", "/", token.at))
        elif self._is_maths(0):
            self._take(token)
        else:
            self.end_span()
            self.pieces.append(token)
        self.place += 1

    def end_span(self) -> None:
        """Add the open span to the pieces, if it holds anything, and open a new one."""
        if self.span:
            self.pieces.append(Span(self.span))
        self.span, self.sum_words = [], set()

    def _take(self, token: Token) -> None:
        """Add a token to the open span, or to a new one if it follows a condition like `t = 1`.

        Also note which words an open sum may still use, and mark the = of its limits.
        """
        if self._ends_a_condition(token):
            self.end_span()
        if token.text.lower() == "sum":
            self.sum_words = {"of", "from", "for", "over"}
        elif token.text == "=" and self.sum_words and _is_in_limits(self.span):
            token = replace(token, word="limits")
            self.sum_words = {"of", "to"}
        elif is_relation(token):
            self.sum_words = set()
        self.span.append(token)

    def _goes_with_a_number(self) -> bool:
        """Take the "million" of `2 million`, the colon of `100:1` or the dots of `0.333...`.

        Say whether the token was one of those.
        """
        number, token, after = self.span[-1], self.at(0), self.at(1)
        is_own_word = token.text not in self.vocabulary.spellings
        if token.text in words.SCALES and is_own_word and (token.spaced == (len(token.text) > 1)):
            scaled = Decimal(number.text).scaleb(words.SCALES[token.text])
            self.span[-1] = replace(number, text=f"{scaled:f}")
        elif token.text == ":" and after.kind == "number" and token.spaced == after.spaced:
            if self.at(-2).text in ("_", *words.BEFORE_AN_INDEX) or not self._begins_a_word(-1):
                return False
            self.span.append(replace(token, text="/"))
        else:
            return token.text in DOTS and "." in number.text
        return True

    def _begins_a_word(self, offset: int) -> bool:
        """Say whether the token is not written on to a name, as the 2 of `G2` is."""
        return self.at(offset).spaced or self.at(offset - 1).kind != "word"

    def _may_be_raised(self) -> bool:
        """Say whether "squared" has only one meaning here, and so may be read as a power.

        The side so far must be one product, or go on from another such power, as "3 squared plus
        4 squared" does. No English word may follow, as in "squared error".
        """
        side = list(takewhile(lambda token: not is_relation(token), reversed(self.span)))
        is_plain = all(token.kind != "symbol" or token.text in "_×*" for token in side)
        is_plain |= any(token.word in words.POWERS for token in side)
        is_an_adjective = self.at(1).kind == "word" and not self._is_name(1)
        return bool(side) and side[0].kind != "symbol" and is_plain and not is_an_adjective

    def _is_a_short_fraction(self) -> bool:
        """Say whether "over" has one value on each side, as in "eta over c", and so one meaning."""
        side = list(takewhile(lambda token: not is_relation(token), reversed(self.span)))
        ends = self.at(2).kind == "end" or self.at(2).text in STOPS or is_relation(self.at(2))
        return len(side) == 1 and not self.sum_words and ends and self._is_maths(1)

    def _is_a_limit(self) -> bool:
        """Say whether the token is the arrow of "rate_t → 0", and not one that means "so".

        The open span must mention a sequence. The arrow must not be typed as words, point at
        infinity or a sequence, or have a relation after it in its clause.
        """
        if self.at(0).text != "→" or self.at(0).word or self.at(1).text == "inf":
            return False
        if self.at(1).text in self.vocabulary.sequences:
            return False
        rest = self.tokens[self.place + 1 :]
        later = takewhile(
            lambda token: token.text not in STOPS, (rest[at] for at in top_level(rest))
        )
        is_of_the_run = any(token.text in self.vocabulary.sequences for token in self.span)
        return is_of_the_run and not any(map(is_relation, later))

    def _ends_a_condition(self, token: Token) -> bool:
        """Say whether the token begins a new span, as the G does in "for t = 1 G_1 = …"."""
        if len(self.span) != 3 or token.kind != "word" or not token.spaced:
            return False
        letter, relation, number = self.span
        return (
            letter.text in words.INDEX_LETTERS and is_relation(relation) and number.text.isdigit()
        )

    def _bracket(self) -> None:
        """Add the next bracket to the open span, or to the pieces if it is an aside."""
        end = closing(self.tokens, self.place)
        group = self.tokens[self.place : end + 1]
        is_closed = end < len(self.tokens)
        after = self.at(len(group))
        if is_closed and self._is_aside(group, after):
            # An aside before a relation leaves the chain around it whole.
            if not (is_relation(after) and self.span and self.span[-1].text not in OPERATORS):
                is_after_relation = self.span and is_relation(self.span[-1]) and after.kind != "end"
                if not is_after_relation:
                    self.end_span()
            self.pieces.append(Aside(pieces(group[1:-1], self.vocabulary)))
        else:
            self.span += group
            if any(token.text in (",", "=") for token in group):
                self.sum_words &= {"of"}
        self.place += len(group)

    def _is_aside(self, group: list[Token], after: Token) -> bool:
        """Say whether a bracket holds words, a relation or the number of an equation.

        A subscript, an exponent or a function's argument is never an aside, nor is a lone name or
        number that is calculated with.
        """
        before = self.span[-1].text.lower() if self.span else ""
        if before in ("_", "^", "frac") or before in self.vocabulary.functions:
            return False
        inside = group[1:-1]
        is_an_operand = before in (*OPERATORS, *spellings.RELATIONS) or after.text in OPERATORS
        if self.span and self.span[-1].kind == "number" and not group[0].spaced and len(inside) > 2:
            return _has_relation(inside)
        if is_an_operand and len(inside) == 1 and inside[0].text in self.vocabulary.spellings:
            return False
        is_number = all(token.text.isdigit() or token.text in "*⋆(),." for token in inside)
        is_number &= group[0].text == "(" or len(inside) == 1
        if is_number and group[0].spaced and before:  # the numbers of equations
            ends_a_value = before not in OPERATORS and before not in spellings.RELATIONS
            return ends_a_value and not (is_relation(after) or after.text in OPERATORS)
        if is_number and not before:
            return after.spaced and after.text not in OPERATORS
        within = pieces(inside, self.vocabulary)
        has_words = any(isinstance(each, Token) and _is_word(each) for each in within)
        spans = (each.tokens for each in within if isinstance(each, Span))
        return has_words or any(_has_relation(span) for span in spans)

    def _is_maths(self, offset: int) -> bool:
        """Say whether the token is mathematics."""
        token = self.at(offset)
        if token.kind in ("junk", "end") or token.text in STOPS:
            return token.word == "limit"
        if token.kind == "word":
            return self._is_name(offset)
        if token.word and token.text in OPERATORS:  # as in "t times c", but not "t times, so"
            is_between = bool(self.span) and self.at(offset + 1).kind in ("word", "number")
            is_between |= bool(self.span) and self.at(1).text == "-" and not self.at(2).spaced
            is_a_sign = token.text == "-" and self.at(1).kind == "number"
            return offset == 0 and (is_between or is_a_sign) and self._is_maths(1)
        return token.text != "-" or not self._is_dash(offset)

    def _is_dash(self, offset: int) -> bool:
        """Say whether a minus sign is a dash or a hyphen."""
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        if token.spaced and after.spaced:
            is_before_words = after.kind == "word" and len(after.text) > 1
            is_after_words = offset == 0 and not self.span and before.kind == "word"
            return is_after_words or (is_before_words and not self._is_name(offset + 1))
        if before.kind == "number" and len(after.text) > 1 and after.text in words.SMALL_WORDS:
            return True  # "100-fold"
        is_hyphen = not token.spaced and not after.spaced and _is_word(before) and _is_word(after)
        return is_hyphen and not all(map(self._is_known, (before, after)))

    def _is_name(self, offset: int) -> bool:
        """Say whether a word is a name or a function, and not English."""
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        word = token.text
        if (
            before.text in ("_", "^")
            or after.text in ("_", "^")
            or word in (*spellings.GREEK, "hat")
        ):
            return True
        if (
            after.kind == "number"
            and not after.spaced
            and word + after.text in self.vocabulary.spellings
        ):
            return True
        if word in spellings.SUM_WORDS:
            return word in self.sum_words and self._goes_on(offset)
        if word.lower() in self.vocabulary.functions and word not in self.vocabulary.spellings:
            return self._is_applied(offset)
        if (before.text == "'" and not token.spaced) or self._is_quantified(offset):
            return False
        if self._is_english(offset):
            return False
        is_attached = any(self._attaches(offset + by) for by in (-1, 1))
        if not self._is_known(token):
            return self._is_new_name(offset, is_attached)
        return is_attached or len(word) == 1 or not re.search("[aeiouy]", word.lower())

    def _is_english(self, offset: int) -> bool:
        """Say whether a word that could be read as names is English, as "a" is in "a bit"."""
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        if token.text not in ("a", "A", "i", "I"):
            is_small = len(token.text) > 1 and token.text.lower() in words.SMALL_WORDS
            is_a_name = token.text in (*self.vocabulary.spellings, *spellings.NUMBER_WORDS)
            return is_small and not is_a_name
        is_before_a_word = after.kind == "word" and after.spaced and len(after.text) > 2
        is_in_a_formula = (before.kind == "word" and self.span) or (
            before.kind == "symbol" and before.text not in STOPS and not before.word
        )
        return is_before_a_word and not is_in_a_formula and not self._is_name(offset + 1)

    def _is_new_name(self, offset: int, is_attached: bool) -> bool:
        """Say whether a word that the exercise does not know is used as a name."""
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        if not after.spaced and (after.text in ("[", "*", "/") or after.kind == "number"):
            return len(token.text) < 4 or after.kind != "number"
        if after.text == "(" and not after.spaced and self.at(offset + 2).kind == "number":
            return True  # a function that the parser will say it does not know
        is_glued = before.text in ("*", "/", "+") and not token.spaced and bool(self.span)
        # The "na" of `1 - na` is a mistyped product, which must not be dropped as a word.
        is_a_last_term = len(token.text) == 2 and before.text in ("+", "-") and after.kind == "end"
        is_letter = len(token.text) == 1 and token.text not in "aI"
        is_article = before.word or after.word
        is_attached_letter = len(token.text) == 1 and is_attached and not is_article
        return is_glued or is_a_last_term or is_letter or is_attached_letter

    def _is_known(self, token: Token) -> bool:
        """Say whether a word is a known name, several run together, a number word or a function."""
        word = token.text
        is_listed = word in self.vocabulary.spellings or word.lower() in spellings.NUMBER_WORDS
        return is_listed or word in spellings.FUNCTIONS or bool(self.vocabulary.split(word))

    def _attaches(self, offset: int) -> bool:
        """Say whether the token is an operator, a relation or a subscript of the word beside it."""
        token = self.at(offset)
        if token.text == "-" and token.spaced and self.at(offset + 1).spaced:
            before, after = self.at(offset - 1), self.at(offset + 1)
            is_a_subtraction = before.text in self.vocabulary.scalars and after.kind == "number"
            return is_a_subtraction or (self._is_known(before) and self._is_known(after))
        if token.text == "-" and self._is_dash(offset):
            return False
        is_operator = token.text in OPERATORS and not token.word
        is_tight = not token.spaced and (token.kind == "number" or token.text in ("[", "(", "|"))
        return is_operator or is_relation(token) or (is_tight and offset > 0)

    def _is_applied(self, offset: int) -> bool:
        """Say whether a function has an argument, as in "= sum of g_k^2" and not "the sum G_t"."""
        token, after = self.at(offset), self.at(offset + 1)
        if token.word or (after.text in spellings.BRACKETS and not after.spaced):
            return True
        is_expected = bool(self.span) or after.text in ("from", "over") or self.place == 0
        is_expected |= token.text in NOT_ENGLISH
        return is_expected and self._goes_on(offset)

    def _goes_on(self, offset: int) -> bool:
        """Say whether mathematics comes next, after any of a sum's words.

        A word counts only if it is Greek, `sqrt`, `abs`, or known and at most two letters long.
        """
        while self.at(offset + 1).text in spellings.SUM_WORDS:
            offset += 1
        after = self.at(offset + 1)
        if after.kind == "word":
            is_short = len(after.text) < 3 or after.text in (*spellings.GREEK, "sqrt", "abs")
            return is_short and (self._is_known(after) or after.text in spellings.GREEK)
        return after.kind == "number" or after.text in (*spellings.BRACKETS, "|", "√", "frac")

    def _is_quantified(self, offset: int) -> bool:
        """Say whether the token is the t of "for all t G_t = …"."""
        after = self.at(offset + 1)
        is_juxtaposed = after.kind == "word" and after.spaced
        before = self.at(offset - 1).text.lower()
        return is_juxtaposed and before in words.BEFORE_AN_INDEX and not self.span


def _is_in_limits(span: list[Token]) -> bool:
    """Say whether an = after these tokens is that of "sum from k = 1"."""
    texts = [token.text.lower() for token in span[-3:]]
    return texts[-2:-1] in (["from"], ["for"], ["over"], ["sum"]) or texts[:2] == ["sum", "_"]


def _is_word(token: Token) -> bool:
    """Say whether the token was typed as a word, even one that stands for a symbol."""
    return token.kind == "word" or bool(token.word)


def _has_relation(span: list[Token]) -> bool:
    """Say whether the span has a relation outside all brackets."""
    outside = (span[place] for place in top_level(span))
    return any(is_relation(token) and token.word != "limits" for token in outside)
