"""The few words around an answer that may be dropped without changing what it says."""

import re
from decimal import Decimal

from tutor.notation import tables
from tutor.notation.errors import NotationError
from tutor.notation.numbers import within
from tutor.notation.tokens import Token, closing, top_level
from tutor.notation.vocabulary import Vocabulary

MOST_ENDINGS = 4  # as in "6.6 steps (roughly)."
ENDS_A_VALUE = (")", "]", "}", "|", "%", "×")
PRECISION = r"(to)?\d\d?(sf|dp|sigfigs?|significant(digits|figures)|decimalplaces)"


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
        starts_side = not kept or kept[-1].text in tables.RELATIONS or kept[-1].text == ":"
        droppable = tables.ANYWHERE + tables.BEFORE_A_VALUE if starts_side else tables.ANYWHERE
        pair = tuple(each.text.lower() for each in tokens[place : place + 2])
        if length := _phrase(tokens[place : place + 6], droppable, vocabulary):
            place += length
        elif pair in tables.RELATION_PHRASES:
            kept.append(Token("symbol", tables.RELATION_PHRASES[pair], token.at))
            place += 2
        else:
            kept.append(token)
            place += 1
    for _ in range(MOST_ENDINGS):
        kept = _without_ending(kept, vocabulary)
    return kept


def is_remark(tokens: list[Token], vocabulary: Vocabulary, after: list[Token]) -> bool:
    """Whether `tokens` are words alone, or say the precision or the percentage of the value."""
    if not tokens or not after:
        return False
    bare = tokens[_phrase(tokens, tables.BEFORE_A_VALUE, vocabulary) :]
    if _is_percentage(bare):
        return _restates(bare, after[-1])
    if _is_percentage(after[-2:]) and [token.kind for token in bare] == ["number"]:
        return _restates(after[-2:], bare[0])
    letters = "".join(token.text for token in tokens if token.text != ".")
    return _is_words_alone(tokens, vocabulary) or bool(re.fullmatch(PRECISION, letters))


def _phrase(tokens: list[Token], phrases: list[tuple[str, ...]], vocabulary: Vocabulary) -> int:
    """The length of the listed phrase that `tokens` begin with. A name in use is never one."""
    words = tuple(token.text.lower() for token in tokens)
    length = next((len(p) for p in phrases if p[0] == words[0] and words[: len(p)] == p), 0)
    return 0 if length == 1 and tokens[0].text in vocabulary.spellings else length


def _without_ending(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    if len(tokens) < 2 or (tokens[-1].text == "!" and tokens[-2].text.isalnum()):  # a factorial
        return tokens
    for length in range(min(3, len(tokens) - 1), 0, -1):
        if _phrase(tokens[-length:], tables.AFTER_A_VALUE, vocabulary) == length:
            return tokens[:-length]
    start = top_level(tokens)[-1] if tokens[-1].text == ")" else 0
    if not start or tokens[start].text != "(" or closing(tokens, start) != len(tokens) - 1:
        return tokens
    before, inside = tokens[:start], tokens[start + 1 : -1]
    follows_value = before[-1].kind != "symbol" or before[-1].text in ENDS_A_VALUE
    if not inside or not follows_value or before[-1].text.lower() in tables.FUNCTIONS:
        return tokens
    if inside[0].text in ("=", "≈"):
        return before + inside
    return before if tokens[start].spaced and is_remark(inside, vocabulary, before) else tokens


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
    for place, token in enumerate(tokens):
        is_hyphen = token.text == "-" and place > 0 and not token.spaced
        if token.kind != "word" and token.text not in ("'", ".", "!", "=") and not is_hyphen:
            return False  # "=" is how the word "is" is read
    words = [token.text for token in tokens if token.kind == "word"]
    if words[-2:] in (["other", "one"], ["first", "one"], ["last", "one"]):
        words.pop()  # a pronoun here, and not a number
    changes_value = (tables.ALTERS_THE_VALUE, tables.NUMBER_WORDS, tables.FUNCTIONS)
    if any(word.lower() in table for word in words for table in changes_value):
        return False
    is_denial = words[-1:] in (["not"], ["no"])
    return not is_denial and any(_is_english(word, vocabulary) for word in words)


def _is_english(word: str, vocabulary: Vocabulary) -> bool:
    """`step` and `rate` are names, but English first. `rho` and `tc` are not."""
    if len(word) == 1 or word in tables.GREEK:
        return False
    return (len(word) > 3 and word in vocabulary.spellings) or not vocabulary.split(word)
