"""A line of a proof, cut into spans of mathematics and the words and stops between them."""

import re
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tutor.maths import spellings, words
from tutor.maths.tokens import Token, closing, tokenize, top_level
from tutor.maths.vocabulary import Vocabulary

OPERATORS = frozenset({"+", "-", "*", "/", "×", "^", "_", "√", "frac"})
STOPS = frozenset({",", ".", ":", ";", "!", "?", "'", "%", "∎", "⋆", "→", ")", "]", "}"})

_COMMENT = re.compile(r"//|--+(?!>)|—")
_BULLET = re.compile(r"^\s*[-*•>]+\s")


class Span(Struct, frozen=True):
    tokens: list[Token]


class Aside(Struct, frozen=True):
    """What stands in brackets beside the mathematics."""

    pieces: "list[Piece]"


Piece = Span | Aside | Token  # a token here is a word or a stop


def line_tokens(line: str) -> list[Token]:
    """Each replacement keeps its length, so that a token's place is its place in the line."""
    line = _COMMENT.sub(lambda match: "#" * len(match[0]), line)
    line = _BULLET.sub(lambda match: " " * len(match[0]), line)
    tokens: list[Token] = []
    for token in map(words.as_symbol, tokenize(line, lenient=True)):
        if token.kind == "number" and token.text.endswith("."):
            tokens += [replace(token, text=token.text[:-1]), Token("symbol", ".", token.at)]
        elif token.text == "sum" and line[token.at] in "Σ∑\\":
            tokens.append(replace(token, word="Σ"))
        else:
            tokens.append(token)
    return _with_worded_relations(_without_underbraces(tokens))


def pieces(tokens: list[Token], vocabulary: Vocabulary) -> list[Piece]:
    cutter = _Cutter(tokens, vocabulary)
    while cutter.place < len(tokens):
        cutter.advance()
    cutter.end_span()
    return cutter.pieces


def is_relation(token: Token) -> bool:
    return token.text in spellings.RELATIONS and (token.text != "→" or token.word == "limit")


class _Cutter:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        self.tokens = tokens
        self.vocabulary = vocabulary
        self.place = 0
        self.pieces: list[Piece] = []
        self.span: list[Token] = []
        self.sum_words: set[str] = set()  # those that an open sum may yet use

    def at(self, offset: int) -> Token:
        place = self.place + offset
        return self.tokens[place] if 0 <= place < len(self.tokens) else Token("end", "", 0, True)

    def advance(self) -> None:
        token = self.at(0)
        if token.text in spellings.BRACKETS:
            self._bracket()
            return
        if self._is_a_limit():
            self._take(replace(token, word="limit"))
        elif self._is_maths(0):
            self._take(token)
        else:
            self.end_span()
            self.pieces.append(token)
        self.place += 1

    def end_span(self) -> None:
        if self.span:
            self.pieces.append(Span(self.span))
        self.span, self.sum_words = [], set()

    def _take(self, token: Token) -> None:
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

    def _is_a_limit(self) -> bool:
        """True of the arrow in "rate_t → 0". Before another relation, an arrow means "so"."""
        if self.at(0).text != "→" or self.at(0).word or self.at(1).text == "inf":
            return False
        later = takewhile(lambda token: token.text not in STOPS, self.tokens[self.place + 1 :])
        is_of_the_run = any(token.text in self.vocabulary.sequences for token in self.span)
        return is_of_the_run and not any(map(is_relation, later))

    def _ends_a_condition(self, token: Token) -> bool:
        """True of the G in "for t = 1 G_1 = …"."""
        if len(self.span) != 3 or token.kind != "word" or not token.spaced:
            return False
        letter, relation, number = self.span
        return (
            letter.text in words.INDEX_LETTERS and is_relation(relation) and number.text.isdigit()
        )

    def _bracket(self) -> None:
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
        before = self.span[-1].text.lower() if self.span else ""
        if before in ("_", "^", "frac") or before in spellings.FUNCTIONS:
            return False
        inside = group[1:-1]
        is_number = all(token.text.isdigit() or token.text in "*⋆(),." for token in inside)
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
        token = self.at(offset)
        if token.kind in ("junk", "end") or token.text in STOPS:
            return False
        if token.kind == "word":
            return self._is_name(offset)
        if token.word and token.text in OPERATORS:  # as in "t times c", but not "t times, so"
            is_between = bool(self.span) and self.at(offset + 1).kind in ("word", "number")
            return offset == 0 and is_between and self._is_maths(1)
        return token.text != "-" or not self._is_dash(offset)

    def _is_dash(self, offset: int) -> bool:
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        if token.spaced and after.spaced:
            is_before_words = after.kind == "word" and len(after.text) > 1
            return (offset == 0 and not self.span) or (
                is_before_words and not self._is_name(offset + 1)
            )
        is_hyphen = not token.spaced and not after.spaced and _is_word(before) and _is_word(after)
        return is_hyphen and not all(map(self._is_known, (before, after)))

    def _is_name(self, offset: int) -> bool:
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        word = token.text
        if (
            before.text in ("_", "^")
            or after.text in ("_", "^")
            or word in (*spellings.GREEK, "hat")
        ):
            return True
        if word in spellings.SUM_WORDS:
            return word in self.sum_words and self._goes_on(offset)
        if word.lower() in spellings.FUNCTIONS and word not in self.vocabulary.spellings:
            return self._is_applied(offset)
        if (before.text == "'" and not token.spaced) or self._is_quantified(offset):
            return False
        is_attached = any(self._attaches(offset + by) for by in (-1, 1))
        if not self._is_known(token):
            return self._is_new_name(offset, is_attached)
        return is_attached or len(word) == 1 or not re.search("[aeiouy]", word.lower())

    def _is_new_name(self, offset: int, is_attached: bool) -> bool:
        before, token, after = (self.at(offset + by) for by in (-1, 0, 1))
        if not after.spaced and (after.text in ("[", "*", "/") or after.kind == "number"):
            return len(token.text) < 4 or after.kind != "number"
        is_glued = before.text in ("*", "/", "+") and not token.spaced and bool(self.span)
        is_letter = len(token.text) == 1 and token.text not in "aI"
        is_article = before.word or after.word
        return is_glued or is_letter or (len(token.text) == 1 and is_attached and not is_article)

    def _is_known(self, token: Token) -> bool:
        word = token.text
        is_listed = word in self.vocabulary.spellings or word.lower() in spellings.NUMBER_WORDS
        return is_listed or word in spellings.FUNCTIONS or bool(self.vocabulary.split(word))

    def _attaches(self, offset: int) -> bool:
        token = self.at(offset)
        if token.text == "-" and token.spaced and self.at(offset + 1).spaced:
            return self._is_known(self.at(offset + 1)) and self._is_known(self.at(offset - 1))
        if token.text == "-" and self._is_dash(offset):
            return False
        is_operator = token.text in OPERATORS and not token.word
        is_tight = not token.spaced and (token.kind == "number" or token.text in ("[", "(", "|"))
        return is_operator or is_relation(token) or (is_tight and offset > 0)

    def _is_applied(self, offset: int) -> bool:
        """True of "= sum of g_k^2", and not of "the sum G_t" or "= sum of squares"."""
        token, after = self.at(offset), self.at(offset + 1)
        if token.word or (after.text in spellings.BRACKETS and not after.spaced):
            return True
        is_expected = bool(self.span) or after.text in ("from", "over") or token.text == "sqrt"
        return is_expected and self._goes_on(offset)

    def _goes_on(self, offset: int) -> bool:
        """Whether mathematics comes next, after any of a sum's words."""
        while self.at(offset + 1).text in spellings.SUM_WORDS:
            offset += 1
        after = self.at(offset + 1)
        if after.kind == "word":
            is_short = len(after.text) < 3 or after.text in (*spellings.GREEK, "sqrt", "abs")
            return is_short and (self._is_known(after) or after.text in spellings.GREEK)
        return after.kind == "number" or after.text in (*spellings.BRACKETS, "|", "√", "frac")

    def _is_quantified(self, offset: int) -> bool:
        """True of the t in "for all t G_t = …"."""
        after = self.at(offset + 1)
        is_juxtaposed = after.kind == "word" and after.spaced
        before = self.at(offset - 1).text.lower()
        return is_juxtaposed and before in words.BEFORE_AN_INDEX and not self.span


def _is_in_limits(span: list[Token]) -> bool:
    """Whether an = after these tokens is that of "sum from k = 1"."""
    texts = [token.text.lower() for token in span[-3:]]
    return texts[-2:-1] in (["from"], ["for"], ["over"], ["sum"]) or texts[:2] == ["sum", "_"]


def _is_word(token: Token) -> bool:
    return token.kind == "word" or bool(token.word)


def _has_relation(span: list[Token]) -> bool:
    outside = (span[place] for place in top_level(span))
    return any(is_relation(token) and token.word != "limits" for token in outside)


def _with_worded_relations(tokens: list[Token]) -> list[Token]:
    """Phrases such as "is at most" and "is equal to" become one relation."""
    kept: list[Token] = []
    for token in tokens:
        pair = (kept[-1].text.lower(), token.text) if kept else ("", "")
        if relation := words.RELATION_PHRASES.get(pair):
            token = replace(kept.pop(), kind="symbol", text=relation, word=" ".join(pair))
        if kept and kept[-1].word and kept[-1].text == "=" and is_relation(token):
            token = replace(token, word=kept.pop().word)
        kept.append(token)
    return kept


def _without_underbraces(tokens: list[Token]) -> list[Token]:
    """`\\underbrace{a + b}_{two terms}` as `{a + b}`."""
    for place, token in reversed(list(enumerate(tokens[:-1]))):
        if token.text in ("underbrace", "overbrace"):
            end = closing(tokens, place + 1) + 1
            has_note = end + 1 < len(tokens) and tokens[end].text in ("_", "^")
            after = closing(tokens, end + 1) + 1 if has_note else end
            tokens = tokens[:place] + tokens[place + 1 : end] + tokens[after:]
    return tokens
