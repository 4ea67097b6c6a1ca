"""The errors that a user sees as a message rather than as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class TutorError(Exception):
    """Something that the user can mend. The message says how."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:60], by_folded, n=1)
    return f' Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""
