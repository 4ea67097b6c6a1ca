"""The few words around an answer that may be dropped without changing what it says."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise, takewhile

from tutor.errors import NotationError
from tutor.maths import spellings, words
from tutor.maths.numbers import within
from tutor.maths.tokens import Token, closing, top_level
from tutor.maths.vocabulary import Vocabulary

MOST_ENDINGS = 4  # as in "6.6 steps (roughly)."
LONGEST_PHRASE = 6  # in tokens
ENDS_A_VALUE = (")", "]", "}", "|", "%", "×")
PRECISION = r"(to)?\d\d?(sf|dp|sigfigs?|significant(digits|figures)|decimalplaces)"
ENDINGS = [
    *words.AFTER_A_VALUE,
    *((times, *phrase) for times in "×x" for phrase in words.AFTER_TIMES),
]


def trimmed(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """`tokens` without the listed words and the remarks around the mathematics."""
    kept: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        if token.kind != "word":
            if kept or token.text != ",":
                kept.append(token)
            place += 1
            continue
        starts_side = not kept or kept[-1].text in spellings.RELATIONS or kept[-1].text == ":"
        droppable = words.ANYWHERE + words.BEFORE_A_VALUE if starts_side else words.ANYWHERE
        pair = tuple(each.text.lower() for each in tokens[place : place + 2])
        if pair in words.RELATION_PHRASES:
            relation = words.RELATION_PHRASES[pair]
            kept.append(Token("symbol", relation, token.at, word=" ".join(pair)))
            place += 2
        elif length := _phrase(tokens[place : place + LONGEST_PHRASE], droppable, vocabulary):
            place += length
        elif token.text in words.POWERS and _is_one_product(kept):
            exponent = words.POWERS[token.text]
            kept += [Token("symbol", "^", token.at), Token("number", exponent, token.at)]
            place += 1
        else:
            kept.append(token)
            place += 1
    kept = _without_trailing_dots(kept)
    for _ in range(MOST_ENDINGS):
        kept = _without_ending(kept, vocabulary)
    return kept


def is_remark(tokens: list[Token], vocabulary: Vocabulary, after: list[Token]) -> bool:
    """Whether `tokens` are words alone, or say the precision or the percentage of the value."""
    if not tokens or not after:
        return False
    bare = tokens[_phrase(tokens, words.BEFORE_A_VALUE, vocabulary) :]
    if _is_percentage(bare):
        return _restates(bare, after[-1])
    if _is_percentage(after[-2:]) and [token.kind for token in bare] == ["number"]:
        return _restates(after[-2:], bare[0])
    letters = "".join(token.text for token in tokens if token.text != ".")
    return _is_words_alone(tokens, vocabulary) or bool(re.fullmatch(PRECISION, letters))


def _phrase(tokens: list[Token], phrases: Sequence[tuple[str, ...]], vocabulary: Vocabulary) -> int:
    """The length of the listed phrase that `tokens` begin with. A name in use is never one."""
    texts = tuple(token.text.lower() for token in tokens)
    lengths = (len(phrase) for phrase in phrases if texts[: len(phrase)] == phrase)
    length = max(lengths, default=0)
    return 0 if length == 1 and tokens[0].text in vocabulary.spellings else length


def _is_one_product(tokens: list[Token]) -> bool:
    """Whether the side so far leaves no doubt of what a "squared" after it belongs to."""
    side = list(takewhile(lambda token: token.text not in spellings.RELATIONS, reversed(tokens)))
    is_plain = all(token.kind != "symbol" or token.text in "_×*" for token in side)
    return bool(side) and side[0].kind != "symbol" and is_plain


def _without_trailing_dots(tokens: list[Token]) -> list[Token]:
    """`0.030289…` is the number as far as it goes."""
    return [
        token
        for before, token in pairwise([*tokens[:1], *tokens])
        if not (token.text in ("…", "..") and "." in before.text and before.kind == "number")
    ]


def _without_ending(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    if len(tokens) < 2:
        return tokens
    is_factorial = tokens[-1].text == "!" and tokens[-2].text.isalnum()
    if is_factorial:
        return tokens
    endings = [*ENDINGS, *vocabulary.padding]
    for length in range(min(LONGEST_PHRASE, len(tokens) - 1), 0, -1):
        if _phrase(tokens[-length:], endings, vocabulary) == length:
            return tokens[:-length]
    if len(tokens) > 2 and tokens[-2].text == "per" and _is_words_alone(tokens[-1:], vocabulary):
        return tokens[:-2]
    return _without_bracketed_remark(tokens, vocabulary)


def _without_bracketed_remark(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    start = top_level(tokens)[-1]
    if not start or tokens[start].text != "(" or closing(tokens, start) != len(tokens) - 1:
        return tokens
    before, inside = tokens[:start], tokens[start + 1 : -1]
    if tokens[-1].text != ")" or not inside or not _ends_a_value(before[-1]):
        return tokens
    if inside[0].text in ("=", "≈"):
        return before + inside
    return before if tokens[start].spaced and is_remark(inside, vocabulary, before) else tokens


def _ends_a_value(token: Token) -> bool:
    if token.kind == "symbol":
        return token.text in ENDS_A_VALUE
    return token.text.lower() not in spellings.FUNCTIONS


def _is_percentage(tokens: list[Token]) -> bool:
    return len(tokens) == 2 and tokens[0].kind == "number" and tokens[1].text == "%"


def _restates(percentage: list[Token], number: Token) -> bool:
    if number.text == "%":
        return False
    if number.kind == "number" and within(Decimal(number.text) * 100, Decimal(percentage[0].text)):
        return True
    place = max(number.at, percentage[0].at)
    raise NotationError("Is this a second answer, a factor or a remark?", place)


def _is_words_alone(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    if not all(_belongs_in_a_sentence(token, place) for place, token in enumerate(tokens)):
        return False
    texts = [token.text for token in tokens if token.kind == "word"]
    if texts[-2:] in (["other", "one"], ["first", "one"], ["last", "one"]):
        texts.pop()  # a pronoun here, and not a number
    is_denial = texts[-1:] in (["not"], ["no"])
    if is_denial or any(map(_may_change_a_value, texts)):
        return False
    return any(_is_english(word, vocabulary) for word in texts)


def _belongs_in_a_sentence(token: Token, place: int) -> bool:
    is_hyphen = token.text == "-" and place > 0 and not token.spaced
    is_connective = token.word.lower() in words.CONNECTIVES
    return token.kind == "word" or token.text in ("'", ".", "!") or is_connective or is_hyphen


def _may_change_a_value(word: str) -> bool:
    tabled = (words.ALTERS_THE_VALUE, spellings.NUMBER_WORDS, spellings.RESERVED_WORDS)
    return any(word.lower() in table for table in tabled)


def _is_english(word: str, vocabulary: Vocabulary) -> bool:
    """`step` and `rate` are names, but English first. `rho` and `tc` are not."""
    if len(word) == 1 or word in spellings.GREEK:
        return False
    return (len(word) > 3 and word in vocabulary.spellings) or not vocabulary.split(word)
