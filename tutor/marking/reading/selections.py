"""Several options at once: all that apply, one for each item, or the key points that were made."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from tutor.errors import NotationError
from tutor.marking.reading.letters import tidied
from tutor.maths import words

_BETWEEN = re.compile(r"[\s,;&+/.()\[\]{}'\"]+|\b(?:and|only|both|options?)\b")
_ALL_BUT = re.compile(r"all(?: of them| of the above)?(?: (?:but|except(?: for)?) (.+))?\.?")
_NONE = re.compile(r"none(?: of them| of the above| apply| applies)?\.?")
_IN_A_MATCH = re.compile(r"-?->|=>|[-–—→=:.,;/()\[\]{}'\"]|\b(?:and|then|is|with|to|curves?)\b")


def selected(text: str, letters: Sequence[str], by_words: Callable[[str], str]) -> list[str]:
    """The chosen letters, in order. `by_words` finds the one option that some words pick."""
    typed, usage = tidied(text), f"Type the letters of all that apply, from A to {letters[-1]}."
    words.refuse_a_question(text)
    if _NONE.fullmatch(typed):
        return []
    if whole := _ALL_BUT.fullmatch(typed):
        left_out = selected(whole[1], letters, by_words) if whole[1] else []
        return [letter for letter in letters if letter not in left_out]
    pieces = [piece.upper() for piece in _BETWEEN.split(typed) if piece]
    # Letters may be run together, but "bad" is a word.
    are_letters = text.isupper() or all(list(piece) == sorted(piece) for piece in pieces)
    if pieces and are_letters and set("".join(pieces)) <= set(letters):
        return sorted(set("".join(pieces)))
    if pieces and not words.NEGATIONS.intersection(re.split(r"\W+", typed)):
        with suppress(NotationError):
            return sorted(
                {by_words(each) for each in re.split(r"[,;]|\band\b", typed) if each.strip()}
            )
    raise NotationError(f"I cannot tell which options you mean. {usage}")


def matched(text: str, count: int, letters: Sequence[str]) -> list[str]:
    """A letter for each number from 1 to `count`: `1B 2C 3A`, `B1 C2 A3`, or `B C A`."""
    words.refuse_a_question(text)
    if re.fullmatch(r"\w(?: *[<>] *\w)+", text.strip()):
        raise NotationError("That could be read either way. Give the letters with only spaces.")
    bare = "".join(_IN_A_MATCH.sub(" ", tidied(text)).upper().split())
    chosen, numbers = re.findall("[A-Z]", bare), list(map(int, re.findall("[0-9]{1,2}", bare)))
    is_paired = re.fullmatch("(?:[0-9]{1,2}[A-Z])+|(?:[A-Z][0-9]{1,2})+", bare)
    if len(chosen) == count and set(chosen) <= set(letters):
        if is_paired and sorted(numbers) == list(range(1, count + 1)):
            return [letter for _, letter in sorted(zip(numbers, chosen, strict=True))]
        if len(bare) == count:
            return chosen
    blanks = " ".join(f"{number}…" for number in range(1, count + 1))
    usage = (
        f"Give {count} letters from A to {letters[-1]}, in order and with spaces, or as {blanks}"
    )
    raise NotationError(usage)


def ticked(text: str, count: int) -> set[int] | None:
    """The numbers of the key points that were made, or None if it must be asked again."""
    typed, every = tidied(text), set(range(1, count + 1))
    if typed in ("all", "both", "y", "yes"):
        return every
    if typed in ("none", "neither", "n", "no", "0"):
        return set()
    digits = "".join(_BETWEEN.split(typed))
    numbers = set(map(int, digits)) if re.fullmatch("[0-9]+", digits) else None
    return numbers if numbers and numbers <= every else None
