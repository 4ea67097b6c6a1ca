"""Several options at once: all that apply, or the key points that were made."""

import re
from collections.abc import Collection

from tutor.errors import NotationError
from tutor.marking.reading.letters import DENYING, HARMLESS, REASON, plain, stems_of
from tutor.marking.reading.options import OptionReader

_BETWEEN = re.compile(r"[\s,;&+/.()\[\]{}'\"]+|\b(?:and|only|both|options?)\b")
_ALL_BUT = re.compile(
    r"(?:all|everything)(?: of them| of the above)?(?:,? (?:but|except(?: for)?) (.+))?\.?"
)
_ONE_MORE = re.compile(
    r"^(?:# )?(?:and|plus|all)\b|\b(?:also|too|first|second|third|fourth|last)\b"
)
_NONE = re.compile(r"none(?: of them| of the above| apply| applies)?\.?")


def selected(text: str, reader: OptionReader, right: Collection[str] = ()) -> list[str]:
    """Return the chosen letters in alphabetical order, or raise NotationError if they are unclear.

    "None", "all" and "all but B" are read too. A remark with words of its own makes the letters
    unclear if it seems to add an option, or if they are only some of the `right` ones.
    """
    letters, typed = list(reader.options), plain(text).casefold()
    if _NONE.fullmatch(typed):
        return []
    if (whole := _ALL_BUT.fullmatch(typed)) and DENYING.isdisjoint(stems_of(typed)):
        left_out = selected(whole[1], reader) if whole[1] else []
        return [letter for letter in letters if letter not in left_out]
    pieces = [piece.upper() for piece in _BETWEEN.split(typed) if piece]
    # Letters may be run together, but "bad" is a word.
    are_letters = text.isupper() or all(list(piece) == sorted(piece) for piece in pieces)
    if pieces and are_letters and set("".join(pieces)) <= set(letters):
        return sorted(set("".join(pieces)))
    picked, remarks = reader.read(text)
    known = HARMLESS.union(DENYING, ("other", "rest"), *(reader.texts[each] for each in picked))
    news = [each for each in remarks if set(stems_of(re.sub(REASON, "", each))) - known]
    may_add = any(map(_ONE_MORE.search, news))
    if picked and not may_add and not (news and picked < set(right)):
        return sorted(picked)
    usage = f"Type the letters of all that apply, from A to {letters[-1]}."
    raise NotationError(f"I cannot tell which options you mean. {usage}")


def ticked(text: str, count: int) -> set[int] | None:
    """Return the numbers of the key points that were made, or None if that is unclear.

    "All" or "yes" gives 1 to `count`, and "none", "no" or "0" the empty set. Otherwise each digit
    is one point, and any digit outside 1 to `count` gives None.
    """
    typed, every = plain(text).casefold(), set(range(1, count + 1))
    if typed in ("all", "both", "y", "yes"):
        return every
    if typed in ("none", "neither", "n", "no", "0"):
        return set()
    digits = "".join(_BETWEEN.split(typed))
    numbers = set(map(int, digits)) if re.fullmatch("[0-9]+", digits) else None
    return numbers if numbers and numbers <= every else None
