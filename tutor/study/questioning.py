"""The file in which a coding exercise is done during a session.

One exercise at the prompt, a part at a time, with all the help that may be asked for.
"""

import os
import re
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from itertools import takewhile
from pathlib import Path

from tutor import kinds
from tutor.course.namespace import MAIN_RUN
from tutor.course.parts import CodePart
from tutor.course.variant import Variant
from tutor.diagnosis.sources import File
from tutor.diagnosis.starters import starter
from tutor.errors import NotationError, TutorError
from tutor.marking.reading.selections import ticked
from tutor.marking.verdict import Mark
from tutor.maths.printer import plain
from tutor.maths.tree import Name
from tutor.maths.words import is_a_question, is_stuck
from tutor.packs.glossary import definition
from tutor.packs.pack import Pack
from tutor.saving import save_new
from tutor.study.asides import asked_aside, calculated_with_givens, value_typed, worked_on
from tutor.study.commands import (
    SHOW_AGAIN,
    asked_about,
    asks_for_a_meaning,
    with_last_value,
)
from tutor.study.dialogue import (
    AnswerShown,
    Cue,
    Dialogue,
    ExerciseBegun,
    Hinted,
    NotCalculated,
    Notice,
    PartAsked,
    PartRecalled,
    Script,
    StepAsked,
    WorkedAside,
)
from tutor.study.explanations import explanation
from tutor.study.sheet import AnswerSheet
from tutor.teaching.feedback import calculated, worded
from tutor.teaching.hints import hints, smaller_questions
from tutor.teaching.passage import Passage
from tutor.teaching.question import heading
from tutor.teaching.solution import ShownStep, reasons_for, step_for
from tutor.teaching.working import worked


class Workbench:
    def __init__(self, variant: Variant, part: CodePart) -> None:
        self.starter = starter(variant, part)
        # Each variant of a debugging exercise has another bug, and so its own file.
        number = f"_{variant.number}" if part.bugs else ""
        self.path = Path(re.sub(r"\W", "_", f"tutor_{variant.exercise.id}{number}") + ".py")

    def set_up(self) -> str:
        """Writes the starter, but never over a file, and says what to do."""
        try:
            save_new(self.path, self.starter)
        except FileExistsError:
            opening = f"{self.path} is here already, and I have left it as it is."
        except OSError as error:
            remedy = "Get it with `tutor show ID --starter`, and type your file's path here."
            return f"I cannot write the starter in this folder: {error.strerror}. {remedy}"
        else:
            opening = f"I have written {self.path} in this folder."
        return f"{opening} Edit it, save it, and press Enter to check it; or type a file's path."

    def is_untouched(self) -> bool:
        return self.path.is_file() and self.path.read_text("utf-8", "replace") == self.starter


COMMANDS = ("hint", "steps", "show", "back", "skip", "next", "reveal", "explain", "calc")
MISSES_BEFORE_STEPS = 2
LONGEST_BARE_QUESTION = 6  # in words


class Move(Enum):
    ON = auto()
    BACK = auto()
    LEAVE = auto()


class Questioning:
    """While `steps` holds smaller questions, the first of them is the one being asked."""

    def __init__(self, dialogue: Dialogue, pack: Pack, sheet: AnswerSheet, place: str = "") -> None:
        self.dialogue, self.tell = dialogue, dialogue.tell
        self.pack = pack
        self.sheet, self.variant = sheet, sheet.variant
        self.begun = ExerciseBegun(heading(sheet.variant), place)
        self.asked: set[str] = set()
        self.recalled: set[str] = set()
        self.revealed: set[str] = set()
        self.steps: list[Name] = []
        self.steps_in_all = 0
        self.known: set[Name] = set()  # quantities that have been worked out on the side
        self.last_value: str | None = None

    def ask_all(self, parts: list[str], shows_the_keys: bool) -> Script[None]:
        place = 0
        while place < len(parts):
            self.steps = []
            self.lead_up_to(parts[place])
            move = yield from self._part(parts[place], shows_the_keys, may_go_back=place > 0)
            if move is Move.LEAVE:
                return
            place += -1 if move is Move.BACK else 1
            shows_the_keys = False

    def lead_up_to(self, part: str) -> None:
        """A part may refer to the one before it, or to the numbers or figure of any earlier one."""
        parts = self.variant.exercise.parts
        earlier = list(takewhile(part.__ne__, parts))
        for name in earlier:
            sets_the_scene = "{{" in parts[name].ask or parts[name].figure or name == earlier[-1]
            if sets_the_scene and name not in self.asked | self.recalled:
                self.recalled.add(name)
                self.tell(PartRecalled(kinds.ask(self.variant, name)))
        self.asked.add(part)

    def listen(self, *commands: str) -> Script[str]:
        """The next line that is not one of the commands that work anywhere."""
        while True:
            line = yield from self.dialogue.listen(*commands)
            word, _, rest = line.partition(" ")
            match word.casefold():
                case "help" | "?" if not rest:
                    self.tell(Cue.HELP)
                case "calc":
                    self._calculate(with_last_value(rest, self.last_value))
                case "explain":
                    self._explain(rest.strip() or next(iter(self.variant.exercise.topics), ""))
                case _ if page := definition(self.pack, asked_about(line), self.variant):
                    self.tell(page)
                case _:
                    return line

    def _part(self, part: str, shows_the_keys: bool, may_go_back: bool) -> Script[Move]:
        self._ask(part)
        asked = self.variant.exercise.parts[part]
        workbench = Workbench(self.variant, asked) if isinstance(asked, CodePart) else None
        if workbench:
            self.tell(Notice(workbench.set_up()))
        if shows_the_keys or workbench:
            self.tell(Cue.KEYS)
        while True:
            line = yield from self.listen(*COMMANDS)
            match line.casefold():
                case "skip":
                    return Move.ON
                case "next":
                    return Move.LEAVE
                case "back" if taken := self.sheet.take_back(part):
                    self.tell(Notice(f"Taken back: {taken}"))
                case "back" if may_go_back:
                    return Move.BACK
                case "back":
                    self.tell(Notice("There is no part to go back to in this sitting."))
                case word if word in SHOW_AGAIN and (word or not workbench):
                    self.tell(Cue.GAP)
                    self.tell(self.begun)
                    self._ask(part)
                case "hint":
                    self._hint(part)
                case "reveal" if not self.steps:
                    self._reveal(part)
                    return Move.ON
                case word if word in ("steps", "reveal") or is_stuck(word):
                    self._help(part)
                case _ if workbench:
                    if self._is_file_right(part, workbench, line):
                        return Move.ON
                case _:
                    if (yield from self._is_answered(part, with_last_value(line, self.last_value))):
                        return Move.ON

    def _ask(self, part: str) -> None:
        if self.steps and (aside := asked_aside(self.steps[0], self.variant)):
            number = self.steps_in_all - len(self.steps) + 1
            self.tell(StepAsked(number, self.steps_in_all, kinds.ask(*aside).ask))
        else:
            self.tell(PartAsked(kinds.ask(self.variant, part)))

    def _is_answered(self, part: str, line: str) -> Script[bool]:
        if self.steps and self._is_about_the_step(part, line):
            return False
        # An explanation, too, may open with "What" or "Why".
        is_short_question = is_a_question(line) and len(line.split()) <= LONGEST_BARE_QUESTION
        if part not in self.variant.marked_parts and (line.endswith("?") or is_short_question):
            self._help(part)
            return False
        mark = self.sheet.answer(part, line)
        if mark.verdict == "unreadable":
            self._respond_to_no_answer(line, mark, self.variant, partial(self._help, part))
        else:
            self._tell_verdict(mark, line)
        if mark.verdict == "self-marked":
            yield from self._tick(part, line, len(mark.checklist))
        return mark.verdict in ("correct", "self-marked")

    def _tell_verdict(self, mark: Mark, line: str) -> None:
        self.tell(worded(mark, line, self.variant))
        if mark.verdict == "correct":
            self.last_value = value_typed(line, self.variant, mark.part) or self.last_value
        has_missed_enough = self.sheet.misses(mark.part) == MISSES_BEFORE_STEPS
        if mark.verdict == "incorrect" and has_missed_enough:
            self.tell(Cue.OFFER_STEPS if self._open_steps(mark.part) else Cue.OFFER_A_HINT)

    def _is_about_the_step(self, part: str, line: str) -> bool:
        """The part's own answer is welcome at any point of the way."""
        step, aside = self.steps[0], asked_aside(self.steps[0], self.variant)
        assert aside
        mark = kinds.mark(*aside, line)
        if mark.verdict != "correct" and kinds.mark(self.variant, part, line).verdict == "correct":
            return False
        if mark.verdict == "unreadable":
            self._respond_to_no_answer(line, mark, aside[0], partial(self._hint, part))
            return True
        self._mark_aside(step, line)
        if step in self.known:
            self._next_step(part)
        return True

    def _respond_to_no_answer(
        self, line: str, mark: Mark, variant: Variant, give_help: Callable[[], None]
    ) -> None:
        """A line that cannot be read as the answer may be a question, or working on the way."""
        if asks_for_a_meaning(line):
            self.tell(Cue.NOT_UNDERSTOOD)
        elif is_a_question(line):
            give_help()
        else:
            other = worked_on(line, variant, mark.part)
            if other is None or not self._mark_aside(other, line):
                self.tell(worded(mark, line, variant))

    def _mark_aside(self, name: Name, line: str) -> bool:
        """Whether the line could be read as being about that quantity."""
        aside = asked_aside(name, self.variant)
        mark = kinds.mark(*aside, line) if aside else None
        if not aside or not mark or mark.verdict == "unreadable":
            return False
        if mark.verdict == "correct":
            self.known.add(name)
            self.last_value = value_typed(line, *aside)
        elif aside[0] is self.variant and aside[1] not in self.sheet.solved:
            self.sheet.note_help(aside[1])  # or a later part could be guessed at for nothing
        term = Passage([Name(name.name, name.index) if name.run == MAIN_RUN else name])
        self.tell(WorkedAside(term, worded(mark, line, aside[0]), bool(self.steps)))
        return True

    def _open_steps(self, part: str) -> list[Name]:
        done = (self.sheet.solved | self.revealed) & self.variant.namespace.maths_parts.keys()
        known = {*self.known, *map(Name, done), *map(self.variant.answer, done)}
        return smaller_questions(self.variant, part, known)

    def _help(self, part: str) -> None:
        """Smaller questions, or the answer to the one in hand, or else the next hint."""
        if self.steps and (aside := asked_aside(self.steps[0], self.variant)):
            if aside[0] is self.variant:
                self.sheet.reveal(aside[1])
            self.tell(ShownStep(Passage(), (Passage(worked(plain(self.steps[0]), self.variant)),)))
            self.known.add(self.steps[0])
            self.last_value = value_typed(str(kinds.model(*aside).answer), *aside)
            self._next_step(part)
        elif steps := self._open_steps(part):
            self.steps, self.steps_in_all = steps, len(steps)
            self.tell(Notice("Let us take it in steps."))
            self._ask(part)
        else:
            self._hint(part)

    def _next_step(self, part: str) -> None:
        if len(self.steps) == self.steps_in_all:
            self.sheet.note_help(part)
        del self.steps[0]
        self._ask(part)

    def _hint(self, part: str) -> None:
        if not (ladder := hints(self.variant, part)):
            self.tell(Cue.NO_HINTS)
            return
        rung = self.sheet.hint(part, len(ladder))
        self.tell(Hinted(rung, len(ladder), ladder[rung - 1]))

    def _reveal(self, part: str) -> None:
        self.sheet.reveal_working(part)
        self.revealed.add(part)
        lines = kinds.model_lines(self.variant, part)
        self.tell(AnswerShown(step_for(self.variant, part), lines, reasons_for(self.variant, part)))
        if part in self.variant.number_parts:
            self.last_value = value_typed(
                str(kinds.model(self.variant, part).answer), self.variant, part
            )

    def _tick(self, part: str, text: str, points: int) -> Script[None]:
        while True:
            self.tell(Cue.WHICH_POINTS)
            line = yield from self.dialogue.listen("all", "none", "skip")
            if line.casefold() in ("skip", "next"):
                return
            if (made := ticked(line, points)) is not None:
                self.sheet.mark_own(part, text, len(made) == points)
                self.tell(Notice(f"Self-marked: {len(made)} of {points} key points."))
                return

    def _is_file_right(self, part: str, workbench: Workbench, line: str) -> bool:
        path = Path(os.path.expanduser(line.strip("'\""))) if line else workbench.path
        if not os.path.isfile(path):
            remedy = f"Press Enter to check {workbench.path}."
            self.tell(Notice(f'There is no file "{path!s:.80}". {remedy}'))
        elif path == workbench.path and workbench.is_untouched():
            self.tell(Notice(f"{path} is still the starter. Edit it, and save it."))
        else:
            mark = kinds.mark(self.variant, part, File(path))
            self.sheet.keep(path.name, mark)
            self.tell(worded(mark, path.name, self.variant))
            return mark.verdict == "correct"
        return False

    def _calculate(self, text: str) -> None:
        try:
            result = calculated(calculated_with_givens(text, self.variant))
        except NotationError as error:
            self.tell(NotCalculated(text, error))
        else:
            self.last_value = result.value or self.last_value
            self.tell(result)

    def _explain(self, topic: str) -> None:
        try:
            self.tell(explanation(self.pack, topic))
        except TutorError as error:
            self.tell(Notice(str(error)))
