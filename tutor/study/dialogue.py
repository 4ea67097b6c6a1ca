"""A state machine that takes the learner's lines and gives events, with no terminal."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import TypeVar

from tutor.reading.commands import is_quit
from tutor.study.events import Event

T = TypeVar("T")

# The state is the place that a script has reached: `line = yield` waits for the learner.
Script = Generator[None, str, T]


class Dialogue(ABC):
    """`start`, and then `send` each line until it `is_over`. Each call returns what happened."""

    commands: tuple[str, ...] = ("quit",)  # that it takes just now

    def __init__(self) -> None:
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

    def listen(self, *commands: str) -> Script[str]:
        self.commands = (*commands, "quit")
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
