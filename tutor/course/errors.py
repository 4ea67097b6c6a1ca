"""The author's errors, as distinct from the learner's."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tutor.errors import TutorError
from tutor.notation.errors import NotationError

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
