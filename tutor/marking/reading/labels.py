"""The words before an answer that say what it is the value of."""

import re
from collections.abc import Collection
from itertools import pairwise

from tutor.maths import words
from tutor.maths.tokens import Token, top_level
from tutor.maths.vocabulary import Vocabulary

OPERATORS = ("+", "-", "*", "/", "×", "^", "√", "frac")

Label = tuple[str, ...]

_LEADING_LABEL = re.compile(r"\s*(\w+)\s*[=:]")


def leading_label(text: str) -> tuple[str, str]:
    """`why=B` as `why` and `B`. Without a label, the first is empty."""
    match = _LEADING_LABEL.match(text)
    return (match[1], text[match.end() :].strip()) if match else ("", text)


def may_be_label(side: list[Token], vocabulary: Vocabulary) -> bool:
    """A label may hold anything but arithmetic, a negation or a hedge."""
    own = {token.text.lower() for token in side if token.kind == "word"}
    hedges = words.HEDGES - vocabulary.spellings.keys()
    if not own or own & (hedges | words.NEGATIONS | {"sqrt"}):
        return False
    has_decimal = any(token.kind == "number" and not token.text.isdigit() for token in side)
    return not (has_decimal or _is_arithmetic(side) or side[-1].text in ("+", "-", "/"))


def alters_the_value(label: Label, own_words: Collection[str]) -> bool:
    """True of "twice E". The words of the part's own name, as in "half life", alter nothing."""
    others = {word.lower() for word in label}.difference(own_words)
    return bool(others & words.ALTERS_THE_VALUE)


def _is_arithmetic(side: list[Token]) -> bool:
    outside = [side[place] for place in top_level(side)]
    pairs = pairwise([side[0], *outside])
    has_number = any(token.kind == "number" and before.text != "_" for before, token in pairs)
    return has_number and any(token.text in OPERATORS for token in outside)
