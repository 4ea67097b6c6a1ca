"""Finding a way to call a learner's code, by trying.

Wherever the harness does not know what the code expects, it asks a `Way`: is θ a list or a
dictionary, and is `gamma` the rate? A way takes the first option unless it holds another answer.
The search changes one answer at a time, and follows the changes with which the code gets further.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, TypeVar

from tutor.diagnosis.harness.messages import Crash

MOST_TRIALS = 400
MOST_READINGS = 8

Option = TypeVar("Option")


@dataclass
class Way:
    """One way to call the code: an answer to each question that calling it raises."""

    answers: dict[str, object] = field(default_factory=dict)
    asked: dict[str, Sequence[object]] = field(default_factory=dict)  # each question's options
    open_questions: set[str] = field(default_factory=set)
    guessed: dict[str, None] = field(default_factory=dict)  # the names that told nothing, in order
    assumed: dict[str, str] = field(default_factory=dict)  # sentences for the learner, by question
    holders: list[str] | None = None  # the attributes that held θ when the code was first called

    def pick(self, question: str, options: Sequence[Option], is_open: bool = False) -> Option:
        """Return this way's answer to the question, which by default is the first option.

        A question is open if the code may run with a wrong answer, so that only its numbers tell.
        """
        self.asked.setdefault(question, options)
        if is_open:
            self.open_questions.add(question)
        answer = self.answers.get(question)
        return next((each for each in options if each == answer), options[0])

    def answer(self, question: str) -> object:
        """Return the answer that was given to a question, or None if it was never asked."""
        return self.pick(question, self.asked[question]) if question in self.asked else None

    def all_answers(self) -> frozenset[tuple[str, object]]:
        """Return each question that was asked with its answer. Two ways that call alike agree."""
        return frozenset((each, self.answer(each)) for each in self.asked)

    def neighbours(self, only_open: bool = False) -> Iterator["Way"]:
        """Yield the ways that differ in one answer, beginning with the last question asked."""
        for question, options in reversed(self.asked.items()):
            if question in self.open_questions or not only_open:
                others = (each for each in options if each != self.answer(question))
                yield from (Way(self.answers | {question: each}) for each in others)

    @property
    def key(self) -> frozenset[tuple[str, object]]:
        """Return the answers in a form that a set can hold."""
        return frozenset(self.answers.items())


@dataclass
class Trial:
    """How a short run went, when the code was called in one way."""

    way: Way
    outcome: Literal["moved", "ran", "crashed"]  # "moved" is as an optimizer should move θ
    progress: int  # how many different lines of the learner's were reached
    crash: Crash | None

    @property
    def is_conclusive(self) -> bool:
        """Say whether no other way need be tried: this one works, or none could."""
        if self.crash and self.crash.kind in ("fault", "setup"):
            return not self.way.guessed
        return self.outcome == "moved"


def best_trial(attempt: Callable[[Way], Trial], start: Way) -> Trial:
    """Return the first conclusive trial or, after `MOST_TRIALS`, the one that got furthest."""
    order = count()
    queue = [(0, 0, next(order), start)]
    seen = {start.key}
    trials: list[Trial] = []
    while queue and len(trials) < MOST_TRIALS:
        trial = attempt(heapq.heappop(queue)[-1])
        if trial.is_conclusive:
            return _simplified(attempt, trial)
        trials.append(trial)
        for way in trial.way.neighbours():
            if way.key not in seen:
                seen.add(way.key)
                heapq.heappush(queue, (-trial.progress, len(way.answers), next(order), way))
    return max(trials, key=lambda each: (each.progress, each.outcome != "crashed"))


def _simplified(attempt: Callable[[Way], Trial], trial: Trial) -> Trial:
    """Return the trial without the answers that the search picked up but does not need.

    Code that was given single numbers gets arrays if it can take them, as more bugs show there.
    """
    if trial.outcome != "moved":
        return trial
    for question in list(trial.way.answers):
        fewer = {each: answer for each, answer in trial.way.answers.items() if each != question}
        simpler = attempt(Way(fewer))
        if simpler.outcome == "moved":
            trial = simpler
    if trial.way.answer("form of θ") == "number":
        with_arrays = attempt(Way(trial.way.answers | {"form of θ": "array"}))
        if with_arrays.outcome == "moved":
            return with_arrays
    return trial


def open_ways(attempt: Callable[[Way], Trial], best: Trial) -> list[Way]:
    """Return the best way, and those that work as well with other answers to its open questions.

    There are at most `MOST_READINGS`, and those with the fewest changes come first.
    """
    found = [best.way]
    seen = {best.way.all_answers()}
    for way in found:
        for other in way.neighbours(only_open=True):
            trial = attempt(other)
            is_as_good = trial.outcome in ("moved", best.outcome)
            if is_as_good and other.all_answers() not in seen and len(found) < MOST_READINGS:
                seen.add(other.all_answers())
                found.append(other)
    return found
