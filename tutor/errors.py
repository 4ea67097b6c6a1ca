"""The errors that a user sees as a message rather than as a traceback.

What can go wrong between a text and its value.

The author's errors, as distinct from the learner's.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct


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


class NotationError(TutorError):
    """The learner's error. `at` is the place in the text, where there is one."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at


class PastLimit(NotationError):
    """Too long, too deep or too large."""


class OverBudget(PastLimit):
    """Too much work."""


class Unbound(NotationError):
    """A name that has no value here."""


class NoSuchStep(NotationError):
    """A subscript that is not a step of the run."""


class Undefined(NotationError):
    """Well written, but without a value, like the root of a negative number."""


class DividesByZero(Undefined):
    """Or is infinite in another way."""

    def __init__(self, message: str = "It divides by zero.") -> None:
        super().__init__(message)


Where = tuple[str | int, ...]  # the keys that lead to a place in a file


class Problem(Struct, frozen=True, order=True):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class ContentError(TutorError):
    """A fault at one place in a file."""

    def __init__(self, message: str, where: Where = ()) -> None:
        super().__init__(message)
        self.where = where


class BrokenFile(TutorError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@contextmanager
def at(*where: str | int) -> Iterator[None]:
    """Blames the author, at that place, for a formula that fails."""
    try:
        yield
    except NotationError as error:
        raise ContentError(str(error), where) from None
    except ContentError as error:
        raise ContentError(str(error), error.where or where) from None


def check_slip_name(name: str) -> None:
    """The progress store separates slips with spaces."""
    if name.split() != [name]:
        raise ContentError(f'The slip "{name}" needs a name without spaces, such as no-root.')


class Faults(list[ContentError]):
    """Collects a file's faults, so that the author hears of them all at once."""

    @contextmanager
    def at(self, *where: str | int) -> Iterator[None]:
        try:
            with at(*where):
                yield
        except ContentError as error:
            self.append(error)
