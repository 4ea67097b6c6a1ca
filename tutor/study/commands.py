"""The table of commands: everything a learner can type at a prompt that is not an answer.

To add a command, add an entry to `COMMANDS`. The prompt loop (`Prompt.read`), `help`, the footer
and Tab completion all read that table. A test or an exam refuses every practice command that does
not list it among its modes, so a new kind of help cannot leak into one.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from tutor.maths.spellings import words
from tutor.maths.words import is_a_question, is_stuck

if TYPE_CHECKING:
    from tutor.study.prompt import Prompt

QUIT_WORDS = ("quit", "exit", "q")
POLITE_WORDS = words(
    "please thanks can could you i me just give get have a another the this one question part again"
)
_ASKS_ABOUT = (
    r"(?i)(?:what(?:['’]?s| is| was| are| does| do)|define|meaning of"
    r"|how (?:do|can) i (?:type|write))"
    r" (?:the |an? )?(.+?)"
    r"(?: mean| stand for)?(?: here| again)?\W*?"
)
_ABOUT_THE_TASK = r"(?i)\b(?:i|it|this|that|you|answer|next|first|wrong)\b"
# It is short or ends in a question mark, since a learner's explanation may open with "Why" too.
_ASKS_WHY = r"(?i)(?:but |and )?(?:why|how come)(?:(?: [^\d= ]+){0,5}|\b[^\d=]*\?)[.!]*"
_LAST_VALUE = r"\bans\b(?!\s*(?:[=:]|is\b))"


class Mode(Enum):
    """What a prompt is waiting for, which decides the commands that work at it."""

    PART = auto()  # the answer to a part, in practice
    CODE = auto()  # the same for a coding part, where an empty line checks the file
    QUESTION = auto()  # the answer to a small question within a lesson
    TEST = auto()  # the answer to a question in a unit's test
    EXAM = auto()  # the answer to a part, in an exam
    FORECAST = auto()  # a guess, before a worked exercise in practice
    CARD = auto()  # what is on the back of a card
    TEST_OFFER = auto()  # Enter or `test`, at the start of a unit
    LESSON = auto()  # Enter, between the sections of a lesson
    EXAMPLE = auto()  # Enter, between the steps of a worked example
    KEY_POINTS = auto()  # which key points an explanation made
    YES_OR_NO = auto()


class Jump(Enum):
    """Where to go when a command ends a prompt without an answer."""

    ONWARD = auto()
    PREVIOUS_PART = auto()
    NEXT_EXERCISE = auto()


class Command(Struct, frozen=True):
    """One command, with its help text, the modes in which it works and what it does."""

    word: str
    meaning: str
    modes: set[Mode]
    # Called with the prompt and the line. It returns a Jump to end the prompt, or None to wait for
    # another line. A command with no action is passed on like an answer.
    action: Callable[["Prompt", str], Jump | None] | None = None
    synonyms: tuple[str, ...] = ()
    takes_text: bool = False  # as in `calc 1 + 2`
    is_listed: bool = True  # in `help`, in the footer and on the Tab key
    # For a command that has many wordings, of which `word` is only an example.
    recognises: Callable[["Prompt", str], bool] | None = None

    def matches(self, prompt: "Prompt", line: str) -> bool:
        """Say whether the line is a use of this command, ignoring case.

        The whole line must be its word or a synonym, but for polite words such as "please". If it
        `takes_text`, only the first word must. If the command has `recognises`, that alone decides.
        """
        if self.recognises:
            return self.recognises(prompt, line)
        word = line.partition(" ")[0] if self.takes_text else line
        return bool({word.casefold(), _without_politeness(word)} & {self.word, *self.synonyms})


PRACTICE = {Mode.PART, Mode.CODE}
WITH_HELP = PRACTICE | {Mode.QUESTION}
IN_AN_EXERCISE = WITH_HELP | {Mode.FORECAST, Mode.CARD}
IN_A_LESSON = {Mode.TEST_OFFER, Mode.LESSON, Mode.EXAMPLE}

# Commands are listed in this order, and the first that matches a line is the one that runs.
COMMANDS = (
    Command(
        "hint",
        "the next hint, and after the last one the solution, a piece at a time",
        WITH_HELP,
        lambda prompt, _: prompt.exercise.give_hint(),
    ),
    Command(
        "why",
        "the reason that this part's method works",
        WITH_HELP,
        lambda prompt, _: prompt.exercise.give_the_reason(),
        recognises=lambda _, line: bool(re.fullmatch(_ASKS_WHY, line)),
    ),
    Command(
        "steps",
        "break this part into smaller questions",
        WITH_HELP,
        lambda prompt, _: prompt.exercise.give_help(),
    ),
    Command(
        "show",
        "show the question again, as an empty line does",
        PRACTICE | {Mode.TEST, Mode.EXAM},
        lambda prompt, _: prompt.exercise.show_again(),
        synonyms=("again", "repeat", "question"),
    ),
    Command(
        "",
        "show the question again",
        {Mode.PART, Mode.TEST, Mode.EXAM},
        lambda prompt, _: prompt.exercise.show_again(),
        is_listed=False,
    ),
    Command(
        "back",
        "return to the part before, or take a proof's last line away",
        PRACTICE,
        lambda prompt, _: prompt.exercise.go_back(),
        synonyms=("undo",),
    ),
    Command("test", "skip this unit, if you can answer its hardest questions", {Mode.TEST_OFFER}),
    Command("yes", "answer yes", {Mode.YES_OR_NO}),
    Command("no", "answer no", {Mode.YES_OR_NO}),
    Command("all", "you made every key point", {Mode.KEY_POINTS}),
    Command("none", "you made none of the key points", {Mode.KEY_POINTS}),
    Command(
        "skip", "leave this part for another time", PRACTICE | {Mode.EXAM}, lambda *_: Jump.ONWARD
    ),
    Command(
        "skip",
        "leave this for another time",
        {Mode.CARD, Mode.KEY_POINTS},
        lambda *_: Jump.ONWARD,
        synonyms=("next",),
    ),
    Command(
        "skip",
        "leave the test, and get the lesson",
        {Mode.TEST},
        lambda *_: Jump.ONWARD,
        synonyms=("next",),
    ),
    Command(
        "skip",
        "see the answer and go on, as an empty line does",
        {Mode.QUESTION},
        lambda prompt, _: prompt.exercise.reveal_the_part(),
        synonyms=("", "reveal", "next"),
    ),
    Command("skip", "show the rest of the example at once", {Mode.EXAMPLE}, lambda *_: Jump.ONWARD),
    Command(
        "next", "leave this exercise", PRACTICE | {Mode.FORECAST}, lambda *_: Jump.NEXT_EXERCISE
    ),
    Command(
        "reveal",
        "show this part's answer",
        PRACTICE,
        lambda prompt, _: prompt.exercise.reveal(),
        synonyms=("tell", "tell answer", "show answer"),
    ),
    Command(
        "explain",
        "this exercise's lesson; or explain rho, explain epoch",
        IN_AN_EXERCISE,
        lambda prompt, line: prompt.explain(_after_the_word(line)),
        takes_text=True,
    ),
    Command(
        "explain",
        "look something up, as in explain rho, explain epoch",
        IN_A_LESSON,
        lambda prompt, line: prompt.explain(_after_the_word(line)),
        takes_text=True,
    ),
    Command(
        "explore",
        "turn the constants of this lesson's rule, and watch its run change",
        WITH_HELP | IN_A_LESSON,
        lambda prompt, _: prompt.explore(),
    ),
    Command(
        "calc",
        "work something out, as in calc eta/sqrt(ans)",
        IN_AN_EXERCISE | {Mode.TEST},
        lambda prompt, line: prompt.calculate(_after_the_word(line)),
        takes_text=True,
    ),
    Command(
        "help",
        "list the commands",
        IN_AN_EXERCISE | IN_A_LESSON | {Mode.TEST},
        lambda prompt, _: prompt.list_commands(),
        synonyms=("?",),
        is_listed=False,
    ),
    Command(
        "what is rho?",
        "look up a term",
        IN_AN_EXERCISE | IN_A_LESSON,
        lambda prompt, line: prompt.define(line),
        is_listed=False,
        recognises=lambda prompt, line: prompt.definition_asked_for(line) is not None,
    ),
    Command(
        "idk",
        "get smaller questions, or a hint",
        WITH_HELP,
        lambda prompt, _: prompt.exercise.give_help(),
        is_listed=False,
        recognises=lambda _, line: is_stuck(line),
    ),
    # `Dialogue.send` acts on this one, as Ctrl-C must end a dialogue in the same way.
    Command("quit", "stop here; your progress is kept", set(Mode)),
)


def find_command(mode: Mode, prompt: "Prompt", line: str) -> Command | None:
    """Return the command of this mode that the line uses, or None if it uses none."""
    available = (command for command in COMMANDS if mode in command.modes)
    return next((command for command in available if command.matches(prompt, line)), None)


def listed_commands(mode: Mode) -> tuple[Command, ...]:
    """Return the commands that `help`, the footer and Tab completion offer in this mode."""
    return tuple(command for command in COMMANDS if mode in command.modes and command.is_listed)


def is_quit(line: str) -> bool:
    """Say whether the line is "quit", "exit" or "q", in any case."""
    return line.casefold() in QUIT_WORDS


def yes_or_no(line: str, default: bool | None) -> bool | None:
    """Return True for a yes, False for a no, or None if the question must be asked again.

    An empty line gives `default`. Where there is a default, "skip" is a no.
    """
    word = _without_politeness(line).casefold()
    if word in ("y", "yes", "yeah", "yep", "ok", "sure"):
        return True
    if word in ("n", "no", "nope") or (word == "skip" and default is not None):
        return False
    return None if word else default


def term_asked_about(line: str) -> str:
    """Return the term that the line asks about: "rho" for "what is rho?" or "rho?", or else ""."""
    match = re.fullmatch(_ASKS_ABOUT, line) or re.fullmatch(r"([^\W\d].*?) *\?", line)
    return match[1] if match else ""


def asks_for_a_meaning(line: str) -> bool:
    """Say whether the line asks what a term means, unlike "what is the answer" or "what now".

    It must open with words like "what is" or "define", so a bare "rho?" does not count.
    """
    match = re.fullmatch(_ASKS_ABOUT, line)
    return bool(match and not re.search(_ABOUT_THE_TASK, match[1]))


def asks_for_help(line: str) -> bool:
    """Say whether the line is a question, or begins with a practice command, as "hint please"."""
    names = {command.word for command in COMMANDS if Mode.PART in command.modes}
    begins_with_a_command = line.partition(" ")[0].casefold() in names
    return begins_with_a_command or is_a_question(line) or bool(term_asked_about(line))


def with_last_value(line: str, value: str | None) -> str:
    """Return the line with `value`, in brackets, in place of each `ans`.

    The label in "ans = 3" stays. If there is no value, the line is unchanged.
    """
    return re.sub(_LAST_VALUE, f"({value})", line) if value else line


def _without_politeness(line: str) -> str:
    """Return "show" for "Can you show the question again?". If no word is left, return the line."""
    if is_stuck(line):  # "help me" asks for a hint, and not for the list of commands
        return line
    said = (word for word in line.casefold().strip(".!?").replace(",", " ").split())
    return " ".join(word for word in said if word not in POLITE_WORDS) or line


def _after_the_word(line: str) -> str:
    """Return the line without its first word: "1 + 2" for "calc 1 + 2"."""
    return line.partition(" ")[2]
