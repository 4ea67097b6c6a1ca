"""What happens in a session or an exam, for a view to show.

A state machine that takes the learner's lines and gives events, with no terminal.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from tutor.errors import NotationError
from tutor.packs.glossary import Page
from tutor.packs.pack import Pack
from tutor.study.commands import Command, Mode, is_quit, listed_commands
from tutor.teaching.feedback import Calculated, MarkedPart
from tutor.teaching.passage import Passage
from tutor.teaching.question import AskedPart, Heading, Moral
from tutor.teaching.solution import ShownStep


class Cue(Enum):
    OFFER_STEPS = auto()
    OFFER_A_HINT = auto()
    ON_TO_THE_EXAMPLE = auto()
    ON_TO_THE_EXERCISES = auto()
    PRESS_ENTER = auto()
    OFFER_THE_TEST = auto()
    NOT_UNDERSTOOD = auto()
    NOT_IN_A_TEST = auto()
    NO_HINTS = auto()
    NOT_IN_AN_EXAM = auto()
    TYPE_YES_OR_NO = auto()
    WHICH_POINTS = auto()
    GAP = auto()  # one thing has ended, and the next begins


class Notice(Struct, frozen=True):
    text: str


class HelpShown(Struct, frozen=True):
    """The reply to `help`: the commands on offer, to be shown with their meanings."""

    commands: tuple[Command, ...]


class CommandsNamed(Struct, frozen=True):
    """A reminder of the commands on offer, for a view that has no footer."""

    commands: tuple[Command, ...]


class UnitBegun(Struct, frozen=True):
    title: str
    place: str


class ExerciseBegun(Struct, frozen=True):
    heading: Heading
    place: str


class ForecastAsked(Struct, frozen=True):
    forecast: Passage


class PartAsked(Struct, frozen=True):
    asked: AskedPart


class PartRecalled(Struct, frozen=True):
    """An earlier part that is not asked now, and that the next may refer to."""

    asked: AskedPart


class StepAsked(Struct, frozen=True):
    """One of the smaller questions that a part is broken into."""

    number: int
    of: int
    ask: Passage


class WorkedAside(Struct, frozen=True):
    """A line of working on the way to the answer, which leaves the question open."""

    term: Passage
    marked: MarkedPart
    was_asked_for: bool


class Hinted(Struct, frozen=True):
    rung: int
    rungs: int
    words: Passage


class AnswerShown(Struct, frozen=True):
    step: ShownStep | None
    lines: tuple[Passage, ...]
    reasons: tuple[Passage, ...] = ()


class NotCalculated(Struct, frozen=True):
    typed: str
    error: NotationError


class SolutionOffered(Struct, frozen=True):
    exercise: str
    variant: int


class CardAsked(Struct, frozen=True):
    front: Passage
    is_marked: bool
    place: str


class CardTurned(Struct, frozen=True):
    back: Passage


class YesOrNoAsked(Struct, frozen=True):
    question: str
    default: bool | None


class SlipToWatch(Struct, frozen=True):
    title: str
    times: int
    words: Passage
    drill: str  # the call


class SessionSummary(Struct, frozen=True):
    asked: int
    solved: int
    at_first_try: int
    cards: int
    recalled: int
    slips: tuple[SlipToWatch, ...]


class ExamBegun(Struct, frozen=True):
    exercises: int
    parts: int
    commands: tuple[Command, ...]


class ExamAnswer(Struct, frozen=True):
    asked: AskedPart
    marked: MarkedPart | None  # None if it was skipped
    right: tuple[Passage, ...]  # empty if it was correct


class ExamExercise(Struct, frozen=True):
    heading: Heading
    answers: tuple[ExamAnswer, ...]


class ExamReport(Struct, frozen=True):
    score: int
    out_of: int
    unanswered: int
    seconds: int
    exercises: tuple[ExamExercise, ...]


Event = (
    Cue
    | Notice
    | HelpShown
    | CommandsNamed
    | UnitBegun
    | ExerciseBegun
    | ShownStep
    | StepAsked
    | WorkedAside
    | ForecastAsked
    | PartAsked
    | PartRecalled
    | MarkedPart
    | Hinted
    | AnswerShown
    | Calculated
    | NotCalculated
    | Page
    | Moral
    | SolutionOffered
    | CardAsked
    | CardTurned
    | YesOrNoAsked
    | SessionSummary
    | ExamBegun
    | ExamReport
)


T = TypeVar("T")

# The state is the place that a script has reached: `line = yield` waits for the learner.
Script = Generator[None, str, T]


class Dialogue(ABC):
    """`start`, and then `send` each line until it `is_over`. Each call returns what happened."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.commands: tuple[Command, ...] = ()  # those on offer at the current prompt
        self.is_over = False
        self._events: list[Event] = []
        self._script = self.script()

    @abstractmethod
    def script(self) -> Script[None]: ...

    @abstractmethod
    def ending(self, was_cut_short: bool) -> None:
        """What is told at the end, however that comes."""

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def next_line(self, mode: Mode) -> Script[str]:
        """Offer the mode's commands, and return the learner's next line. `Prompt` calls this."""
        self.commands = listed_commands(mode)
        return (yield)

    def start(self) -> list[Event]:
        try:
            next(self._script)
        except StopIteration:
            self._end(was_cut_short=False)
        return self._told()

    def send(self, line: str) -> list[Event]:
        if is_quit(line):
            return self.quit()
        try:
            self._script.send(line)
        except StopIteration:
            self._end(was_cut_short=False)
        return self._told()

    def quit(self) -> list[Event]:
        if not self.is_over:
            self._end(was_cut_short=True)
        return self._told()

    def _end(self, was_cut_short: bool) -> None:
        self.is_over = True
        self.ending(was_cut_short)

    def _told(self) -> list[Event]:
        events, self._events = self._events, []
        return events
