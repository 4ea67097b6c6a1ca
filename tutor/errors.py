"""The errors that a user sees as a message rather than as a traceback.

A `NotationError` is a fault in something that was typed. A `ContentError` is an author's fault in a
file of a pack.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from msgspec import Struct

Where = tuple[str | int, ...]  # the keys that lead to a place in a file


class TutorError(Exception):
    """Something that the user can mend. The message says how."""


class NotationError(TutorError):
    """A typed formula cannot be read or evaluated. `at` is the offset in the text, if known."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at


class PastLimit(NotationError):
    """A formula is too long or too deeply nested, or its value is too large."""


class OverBudget(PastLimit):
    """A formula takes more work than its budget allows."""


class CannotTell(NotationError):
    """A claim that nothing has refuted, but that could not be tried where it would be decided."""


class Unbound(NotationError):
    """A name that has no value here."""


class NoSuchStep(NotationError):
    """A subscript that is not a step of the run."""


class Undefined(NotationError):
    """A formula is well written but has no value, like the root of a negative number."""


class DividesByZero(Undefined):
    """A formula divides by zero, or is infinite in another way."""

    def __init__(self, message: str = "It divides by zero.") -> None:
        super().__init__(message)


class Problem(Struct, frozen=True, order=True):
    """A fault in a pack, with its file and line."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        """Return the fault as "file:line: message"."""
        return f"{self.file}:{self.line}: {self.message}"


class ContentError(TutorError):
    """An author's fault in a file. `where` holds the keys that lead to it."""

    def __init__(self, message: str, where: Where = ()) -> None:
        super().__init__(message)
        self.where = where


class BrokenFile(TutorError):
    """A file of a pack cannot be used, because of these `problems`."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Faults(list[ContentError]):
    """Collects a file's faults, so that the author hears of them all at once."""

    @contextmanager
    def at(self, *where: str | int) -> Iterator[None]:
        """Add a NotationError or ContentError in the block to this list, and go on after it.

        The fault is placed at the keys `where`, unless it has a place already.
        """
        try:
            with at(*where):
                yield
        except ContentError as error:
            self.append(error)


@contextmanager
def system_errors() -> Iterator[None]:
    """Turn any OSError in the block into a TutorError that names the file."""
    try:
        yield
    except OSError as error:
        raise TutorError(f"{error.filename or 'The system said'}: {error.strerror}.") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return ' Did you mean "…"?' with the known word nearest to `word`, or "" if none is near."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:60], by_folded, n=1)
    return f' Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""


def alternatives(word: str, known: Collection[str], plural: str) -> str:
    """Return a sentence, led by a space, that offers the nearest known word or else lists them all.

    `plural` says what they are, as in " The rules are adam, sgd."
    """
    return suggestion(word, known) or f" The {plural} are {', '.join(known)}."


@contextmanager
def at(*where: str | int) -> Iterator[None]:
    """Turn a NotationError in the block into a ContentError at the keys `where`.

    A ContentError that has no place yet is given this one.
    """
    try:
        yield
    except NotationError as error:
        raise ContentError(str(error), where) from None
    except ContentError as error:
        raise ContentError(str(error), error.where or where) from None


def check_slip_name(name: str) -> None:
    """Raise ContentError if a slip's name is empty or has a space, which the store splits on."""
    if name.split() != [name]:
        raise ContentError(f'The slip "{name}" needs a name without spaces, such as no-root.')
