"""The words after a value that take it back or change it, so that it is no answer."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tutor.maths import spellings, words

CONTRASTS = spellings.words("but except however though although actually wait")


def takes_back(said: Sequence[str], is_a_contrast: bool = False) -> bool:
    """Say whether words with no value of their own withdraw the value before, or change it."""
    lower = [word.lower() for word in said if word.isalpha()]
    is_a_contrast |= not CONTRASTS.isdisjoint(lower)
    if "sure" in lower:
        return False
    if words.WITHDRAWING.intersection(lower):
        return True
    if words.ARITHMETIC.intersection(lower):  # "but doubled", or "halve it"
        return is_a_contrast or (lower[0] in words.ARITHMETIC and lower[1:2] in (["it"], ["that"]))
    rest = set(lower) - words.SMALL_WORDS - words.RETRACTIONS - {"sorry"}
    is_about_the_value = rest & {"right", "correct", "true", *words.THE_ANSWER}
    is_denied_its_name = re.search(r"\b(?:that|this|it) (?:s )?not (?:the|my)\b", " ".join(lower))
    is_telling = is_a_contrast or is_about_the_value or is_denied_its_name or not rest
    return bool(words.RETRACTIONS.intersection(lower) and is_telling)


def words_after(rest: list[str]) -> list[str]:
    """Return the words after a value, up to the next span (""), or ["multiplied"] for "times 2"."""
    after = list(takewhile(bool, rest))
    has_a_later_span = len(after) < len(rest)
    is_a_number_next = not {"a", *spellings.NUMBER_WORDS}.isdisjoint(after[1:2])
    if after[:1] in (["times"], ["x"], ["over"]) and is_a_number_next:
        return ["multiplied"]
    if has_a_later_span and after[:1] == ["times"]:
        return ["multiplied"]
    # The next span's denial is not this one's.
    return [word for word in after if not (has_a_later_span and word in words.RETRACTIONS)]


def carries_on(said: Sequence[str]) -> bool:
    """Say whether the words before a value go on with the last one, as "then less the" does."""
    telling = [word for word in said if word not in words.SMALL_WORDS - words.CARRYING_ON]
    return bool(words.CARRYING_ON.intersection(telling[:1]))
