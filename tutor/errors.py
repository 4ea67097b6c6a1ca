"""The errors that a user sees as a message rather than as a traceback."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager


class TutorError(Exception):
    """Something that the user can mend. The message says how."""


@contextmanager
def system_errors() -> Iterator[None]:
    """A file that cannot be read or written is the user's to mend too."""
    try:
        yield
    except OSError as error:
        raise TutorError(f"{error.filename or 'The system said'}: {error.strerror}.") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:60], by_folded, n=1)
    return f' Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""


def alternatives(word: str, known: Collection[str], plural: str) -> str:
    """A sentence that offers the nearest known word, or else lists them all."""
    return suggestion(word, known) or f" The {plural} are {', '.join(known)}."
