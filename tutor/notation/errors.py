"""What can go wrong between a text and its value."""

from tutor.errors import TutorError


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
