"""Several options at once: all that apply, or the key points that were made."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from tutor.errors import NotationError
from tutor.marking.reading.letters import (
    DENYING,
    FRAMING,
    leading_letter,
    mentions,
    tidied,
    words_in,
)
from tutor.marking.reading.options import stems_of
from tutor.maths import words

_BETWEEN = re.compile(r"[\s,;&+/.()\[\]{}'\"]+|\b(?:and|only|both|options?)\b")
_ALL_BUT = re.compile(
    r"(?:all|everything)(?: of them| of the above)?(?:,? (?:but|except(?: for)?) (.+))?\.?"
)
_NONE = re.compile(r"none(?: of them| of the above| apply| applies)?\.?")


def selected(
    text: str, options: Mapping[str, str], ask: str, by_words: Callable[[str], str]
) -> list[str]:
    """Return the chosen letters, in order. Raise NotationError if they are unclear.

    `options` has each letter's text, and `by_words` returns the one letter that some words pick.
    """
    letters, typed = list(options), tidied(text)
    usage = f"Type the letters of all that apply, from A to {letters[-1]}."
    words.refuse_a_question(text)
    if _NONE.fullmatch(typed):
        return []
    if whole := _ALL_BUT.fullmatch(typed):
        if DENYING.intersection(words_in(typed)):
            raise NotationError(usage)
        left_out = selected(whole[1], options, ask, by_words) if whole[1] else []
        return [letter for letter in letters if letter not in left_out]
    pieces = [piece.upper() for piece in _BETWEEN.split(typed) if piece]
    # Letters may be run together, but "bad" is a word.
    are_letters = text.isupper() or all(list(piece) == sorted(piece) for piece in pieces)
    if pieces and are_letters and set("".join(pieces)) <= set(letters):
        return sorted(set("".join(pieces)))
    if (found := mentions(text, letters, ask)) and found.affirmed:
        # Any other remark might describe one more option.
        known = " ".join([*FRAMING, *(options[letter] for letter in found.affirmed)])
        if set(stems_of(" ".join(found.remarks))) <= set(stems_of(known)):
            return sorted(found.affirmed)
    listed = [each.strip() for each in re.split(r"[,;]|\band\b", typed) if each.strip()]
    # A letter among other words has had its reading, in which the clauses were taken together.
    has_letters = any(mentions(each, letters, ask) for each in listed if not leading_letter(each))
    if pieces and not has_letters and words.NEGATIONS.isdisjoint(words_in(typed)):
        with suppress(NotationError):
            return sorted(set(map(by_words, listed)))
    raise NotationError(f"I cannot tell which options you mean. {usage}")


def ticked(text: str, count: int) -> set[int] | None:
    """Return the numbers of the key points that were made, or None if that is unclear."""
    typed, every = tidied(text), set(range(1, count + 1))
    if typed in ("all", "both", "y", "yes"):
        return every
    if typed in ("none", "neither", "n", "no", "0"):
        return set()
    digits = "".join(_BETWEEN.split(typed))
    numbers = set(map(int, digits)) if re.fullmatch("[0-9]+", digits) else None
    return numbers if numbers and numbers <= every else None
