"""One exercise at the prompt, a part at a time, with all the help that may be asked for."""

import os
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from tutor import kinds
from tutor.course.declarations import MAIN_RUN
from tutor.course.parts import CodePart, TuningPart
from tutor.course.variant import Variant
from tutor.diagnosis.sources import File
from tutor.errors import suggestion
from tutor.marking.reading.selections import ticked
from tutor.marking.verdict import Mark
from tutor.maths.tree import Name, Node
from tutor.maths.words import is_a_question
from tutor.study.asides import value_typed
from tutor.study.commands import (
    Jump,
    Mode,
    asks_for_a_meaning,
    asks_for_help,
    listed_commands,
    with_last_value,
)
from tutor.study.dialogue import (
    AnswerShown,
    CommandsNamed,
    Cue,
    Dialogue,
    ExerciseBegun,
    Hinted,
    Notice,
    PartAsked,
    PartRecalled,
    Reason,
    Script,
    SolutionPiece,
    StepAsked,
    StepMarked,
)
from tutor.study.prompt import REFUSALS, Prompt
from tutor.study.sheet import AnswerSheet
from tutor.study.starter_file import StarterFile
from tutor.teaching.feedback import describe_mark
from tutor.teaching.hints import hints
from tutor.teaching.passage import Passage
from tutor.teaching.prose import filled_passage
from tutor.teaching.question import heading, statements_in
from tutor.teaching.side_questions import SmallerQuestion, smaller_questions
from tutor.teaching.solution import ShownStep, reasons_for, step_for, way_to

MISSES_BEFORE_STEPS = 2
LONGEST_BARE_QUESTION = 6  # in words

T = TypeVar("T")


class Questioning:
    """Asks the parts of one exercise, marks what is typed, and gives help when it is asked for.

    A part may be broken into smaller questions, called steps. While `steps` is not empty, its
    first question is the one being asked.
    """

    def __init__(self, dialogue: Dialogue, sheet: AnswerSheet, place: str) -> None:
        self.tell = dialogue.tell
        self.sheet, self.variant = sheet, sheet.variant
        self.prompt = Prompt(dialogue, sheet.variant, self)
        self.begun = ExerciseBegun(heading(sheet.variant), place)
        self.part = ""  # the one being asked
        self.can_go_back = False
        self.numbers_the_parts = True  # but not in a test or an exam, which ask only some
        self.asked: set[str] = set()
        self.recalled: set[str] = set()
        self.revealed: set[str] = set()
        self.answered_ahead: set[str] = set()  # parts that the working for another has answered
        self.steps: list[SmallerQuestion] = []
        self.steps_in_all = 0
        self.known: set[Node] = set()  # formulas that have been worked out on the side

    def practise(self, parts: list[str], names_the_commands: bool) -> Script[None]:
        """Ask the parts in turn, with help on offer, until the last is done or `next` is typed.

        A part that the working for another has answered is skipped. With `names_the_commands`, the
        commands are listed at the first part.
        """
        place = 0
        while place < len(parts):
            if parts[place] in self.answered_ahead:
                self.answered_ahead.remove(parts[place])
                place += 1
                continue
            self.can_go_back = place > 0
            self.recall_earlier_parts(parts[place])
            jump = yield from self._practise_part(parts[place], names_the_commands)
            if jump is Jump.NEXT_EXERCISE:
                return
            place += -1 if jump is Jump.PREVIOUS_PART else 1
            names_the_commands = False

    def ask_in_a_lesson(self, part: str) -> Script[None]:
        """Ask one of a lesson's small questions until it is answered, or its answer is shown."""
        self.numbers_the_parts = False
        self.tell(Cue.YOUR_TURN)
        self._begin_part(part)
        yield from self.prompt.read(Mode.QUESTION, self._take_answer)

    def ask_unaided(
        self, part: str, mode: Mode, judge: Callable[[Mark, str], T | None]
    ) -> Script[T | Jump]:
        """Ask a part of a test or an exam. Return what `judge` returns, or a Jump if it is skipped.

        `judge` is given each answer's mark and text, and returns None to allow another try.
        """

        def take_answer(line: str) -> T | None:
            """Mark the line, and return what `judge` makes of it.

            For a plea for help, or working with no answer, say so and return None instead.
            """
            line = with_last_value(line, self.prompt.last_value)
            mark = self.sheet.answer(part, line, is_a_test=True)
            if mark.verdict == "unreadable" and asks_for_help(line):
                self.tell(REFUSALS[mode])
                return None
            if mark.is_only_working:
                self.tell(Notice("Working is not checked here. Give the answer when you have it."))
                return None
            return judge(mark, line)

        self.numbers_the_parts = False
        self._begin_part(part)
        return (yield from self.prompt.read(mode, take_answer))

    def recall_earlier_parts(self, part: str) -> None:
        """Show what the unseen parts before `part` state, since `part` may refer to it.

        That is their figures, and those of their sentences that ask nothing.
        """
        for name in takewhile(lambda name: name != part, self.variant.exercise.parts):
            if name not in self.asked | self.recalled:
                self.recalled.add(name)
                stated, asked = statements_in(self.variant, name), kinds.ask(self.variant, name)
                if stated or asked.figure:
                    self.tell(PartRecalled(stated, asked.figure))

    def show_again(self) -> None:
        """Show the exercise's heading and the open question again."""
        self.tell(Cue.GAP)
        self.tell(self.begun)
        self._show_question()

    def go_back(self) -> Jump | None:
        """Take back a proof's last line, or else return the Jump to the part before, if any."""
        if taken := self.sheet.take_back(self.part):
            self.tell(Notice(f"Taken back: {taken}"))
        elif self.can_go_back:
            return Jump.PREVIOUS_PART
        else:
            self.tell(Notice("There is no part to go back to in this sitting."))
        return None

    def give_hint(self) -> Jump | None:
        """Show the part's next hint. After the last comes its solution, a piece at a time.

        When only the answer is left, reveal that and return Jump.ONWARD.
        """
        ladder, pieces = hints(self.variant, self.part), self._way_to_the_answer()
        given = self.sheet.hint(self.part)
        if given <= len(ladder):
            self.tell(Hinted(given, len(ladder), ladder[given - 1]))
        elif given <= len(ladder) + len(pieces):
            self.tell(SolutionPiece(pieces[given - len(ladder) - 1]))
        else:
            return self.reveal_the_part()
        if given == len(ladder) + len(pieces):
            self.tell(Cue.THE_ANSWER_IS_NEXT)
        elif given == len(ladder):
            self.tell(Cue.THE_SOLUTION_IS_NEXT)
        return None

    def give_the_reason(self) -> Jump | None:
        """Say why the part's method works, which counts as help. If nobody wrote that, help."""
        if not (why := self.variant.exercise.parts[self.part].why):
            return self.give_help()
        self.sheet.note_help(self.part)
        self.tell(Reason(filled_passage(why, self.variant)))
        return None

    def give_help(self) -> Jump | None:
        """Show the answer to the open step, or else break the part into steps, or else hint."""
        if self.steps:
            step = self.steps[0]
            if step.variant is self.variant:
                self.sheet.reveal(step.part)
            self.tell(ShownStep(Passage(), (step.working(),)))
            self._keep_answer_as_ans(step.variant, step.part)
            self._next_step()
        elif steps := self._remaining_steps():
            self.steps, self.steps_in_all = steps, len(steps)
            self.tell(Notice("Let us take it in steps."))
            self._show_question()
        else:
            return self.give_hint()
        return None

    def reveal(self) -> Jump | None:
        """Show the part's answer and return Jump.ONWARD. In a step, show its answer and stay."""
        return self.give_help() if self.steps else self.reveal_the_part()

    def reveal_the_part(self) -> Jump:
        """Show the answer to the whole part, with its reasons, and return Jump.ONWARD."""
        part, self.steps = self.part, []
        self.sheet.reveal_working(part)
        self.revealed.add(part)
        lines = kinds.model_lines(self.variant, part)
        self.tell(AnswerShown(step_for(self.variant, part), lines, reasons_for(self.variant, part)))
        if part in self.variant.number_parts:
            self._keep_answer_as_ans(self.variant, part)
        return Jump.ONWARD

    def _practise_part(self, part: str, names_the_commands: bool) -> Script[Jump]:
        """Ask one part until it is answered or left, and return where to go next."""
        self._begin_part(part)
        declared = self.variant.exercise.parts[part]
        if isinstance(declared, CodePart):
            file = StarterFile(self.variant, declared)
            self.tell(Notice(file.create()))
            self.tell(CommandsNamed(listed_commands(Mode.CODE)))
            return (yield from self.prompt.read(Mode.CODE, partial(self._check_file, file)))
        if isinstance(declared, TuningPart):
            self.tell(Cue.OFFER_TO_EXPLORE)
        if names_the_commands:
            self.tell(CommandsNamed(listed_commands(Mode.PART)))
        result = yield from self.prompt.read(Mode.PART, self._take_answer)
        if isinstance(result, Jump):
            return result
        text, mark = result
        if mark.verdict == "self-marked":
            yield from self._ask_for_key_points(text, len(mark.checklist))
        return Jump.ONWARD

    def _begin_part(self, part: str) -> None:
        """Make `part` the open question, and show it."""
        self.part, self.steps = part, []
        self.asked.add(part)
        self._show_question()

    def _way_to_the_answer(self) -> list[ShownStep]:
        """Return the pieces of the solution that follow the hints. The answer is not among them."""
        if not self.variant.exercise.parts[self.part].has_lines:
            return way_to(self.variant, self.part)
        *lines, _ = kinds.model_lines(self.variant, self.part)
        return [ShownStep(Passage(), (line,)) for line in lines]

    def _show_question(self) -> None:
        """Show the open step if there is one, or else the part."""
        if self.steps:
            step, number = self.steps[0], self.steps_in_all - len(self.steps) + 1
            self.tell(StepAsked(number, self.steps_in_all, kinds.ask(step.variant, step.part)))
        else:
            parts = list(self.variant.exercise.parts) if self.numbers_the_parts else [self.part]
            asked = kinds.ask(self.variant, self.part)
            self.tell(PartAsked(asked, parts.index(self.part) + 1, len(parts)))

    def _take_answer(self, line: str) -> tuple[str, Mark] | Jump | None:
        """Mark a line and respond. Return (text, mark) if it finishes the part, or else None.

        A correct or self-marked answer finishes it. An answer to an open step is marked for that
        step. A question gets help instead of a mark, and a Jump if that help is the answer.
        """
        line = with_last_value(line, self.prompt.last_value)
        if self.steps and not self._is_the_whole_answer(line):
            return self._take_answer_to_step(line)
        # An explanation, too, may open with "What" or "Why".
        is_short_question = is_a_question(line) and len(line.split()) <= LONGEST_BARE_QUESTION
        if self.part not in self.variant.marked_parts and (line.endswith("?") or is_short_question):
            return self.give_help()
        mark = self.sheet.answer(self.part, line)
        if mark.verdict == "unreadable":
            return self._respond_to_unreadable(line, mark, self.variant, self.give_help)
        self._tell_verdict(mark, line)
        return (line, mark) if mark.verdict in ("correct", "self-marked") else None

    def _tell_verdict(self, mark: Mark, line: str) -> None:
        """Show the verdict, and offer help if this is the part's second miss.

        Quantities in the working become known, and other parts that it answers are recorded as
        solved. A correct number becomes `ans`.
        """
        self.tell(describe_mark(mark, line, self.variant))
        self.known.update(mark.quantities, map(_without_the_main_run, mark.quantities))
        for part in (each for each in mark.other_parts if each not in self.sheet.solved):
            self.sheet.keep(line, Mark(part, "correct"))
            self.answered_ahead.add(part)
            self.tell(Notice(f'That answers the part "{part}" too.'))
        if mark.verdict == "correct" and (value := value_typed(mark, self.variant)):
            self.prompt.last_value = value
        if mark.verdict == "incorrect" and self.sheet.misses(self.part) == MISSES_BEFORE_STEPS:
            self.tell(Cue.OFFER_STEPS if self._remaining_steps() else Cue.OFFER_A_HINT)

    def _is_the_whole_answer(self, line: str) -> bool:
        """Say whether the line is right for the whole part, and not for the open step."""
        step, names = self.steps[0], self.sheet.names
        return (
            kinds.mark(step.variant, step.part, line, names=names).verdict != "correct"
            and kinds.mark(self.variant, self.part, line, names=names).verdict == "correct"
        )

    def _take_answer_to_step(self, line: str) -> Jump | None:
        """Mark the line as an answer to the open step, and close the step if it is right.

        A wrong answer counts as help if the step is an unsolved part.
        """
        step = self.steps[0]
        mark = kinds.mark(step.variant, step.part, line, names=self.sheet.names)
        if mark.verdict == "unreadable":
            return self._respond_to_unreadable(line, mark, step.variant, self.give_hint)
        self.sheet.names |= mark.names
        term = [_without_the_main_run(step.formula)] if isinstance(step.formula, Name) else []
        self.tell(StepMarked(Passage(term), describe_mark(mark, line, step.variant)))
        is_a_part = step.variant is self.variant
        if mark.verdict == "correct":
            self.prompt.last_value = value_typed(mark, step.variant)
            self._next_step()
        elif mark.verdict == "incorrect" and is_a_part and step.part not in self.sheet.solved:
            self.sheet.note_help(step.part)  # or a later part could be guessed at for nothing
        return None

    def _respond_to_unreadable(
        self, line: str, mark: Mark, variant: Variant, give_help: Callable[[], Jump | None]
    ) -> Jump | None:
        """Return `give_help()` if an unreadable line is a question, or else say why it is unread.

        A question about a term that has no entry is declined. A word that means nothing here is
        taken for an attempt at a command, and gets the list of them. "Is it 3?" asks for no help.
        """
        names = variant.namespace.vocabulary.spellings
        is_a_word = line.isalpha() and len(line) > 2 and not suggestion(line, names)
        if asks_for_a_meaning(line):
            self.tell(Cue.NOT_UNDERSTOOD)
        elif is_a_question(line) and not line.casefold().startswith("is it "):
            return give_help()
        elif is_a_word and not variant.exercise.parts[mark.part].has_options:
            self.tell(Cue.NO_SUCH_COMMAND)
            self.prompt.list_commands()
        else:
            self.tell(describe_mark(mark, line, variant))
        return None

    def _remaining_steps(self) -> list[SmallerQuestion]:
        """Return the smaller questions on the way to the part's answer that are still open."""
        done = (self.sheet.solved | self.revealed) & self.variant.namespace.maths_parts.keys()
        known = {*self.known, *map(Name, done), *map(self.variant.answer, done)}
        return smaller_questions(self.variant, self.part, known)

    def _next_step(self) -> None:
        """Close the open step and ask what follows. Closing the first step counts as help."""
        if len(self.steps) == self.steps_in_all:
            self.sheet.note_help(self.part)
        self.known.add(self.steps.pop(0).formula)
        self._show_question()

    def _keep_answer_as_ans(self, variant: Variant, part: str) -> None:
        """Make `ans` stand for the right answer to a part, which has just been shown.

        If that answer is not a number, `ans` is cleared.
        """
        self.prompt.last_value = (
            value_typed(Mark(part, "correct", final=variant.value(part)), variant)
            if part in variant.number_parts
            else None
        )

    def _ask_for_key_points(self, text: str, points: int) -> Script[None]:
        """Ask which of its key points the explanation `text` made, and record the reply."""

        def points_made(line: str) -> int | None:
            """Return how many points the line names. If it is unclear, ask again and give None."""
            made = ticked(line, points)
            if made is None:
                self.tell(Cue.WHICH_POINTS)
                return None
            return len(made)

        self.tell(Cue.WHICH_POINTS)
        made = yield from self.prompt.read(Mode.KEY_POINTS, points_made)
        if not isinstance(made, Jump):
            self.sheet.record_self_marked(self.part, text, made == points)
            self.tell(Notice(f"Self-marked: {made} of {points} key points."))

    def _check_file(self, file: StarterFile, line: str) -> Jump | None:
        """Mark the file that the line names, or else `file`. Return Jump.ONWARD if it is right.

        Otherwise return None. A missing file, or the untouched starter, gets a notice and no mark.
        """
        path = Path(os.path.expanduser(line.strip("'\""))) if line else file.path
        if not os.path.isfile(path):
            remedy = f"Press Enter to check {file.path}."
            self.tell(Notice(f'There is no file "{path!s:.80}". {remedy}'))
        elif path == file.path and file.is_untouched():
            self.tell(Notice(f"{path} is still the starter. Edit it, and save it."))
        else:
            mark = kinds.mark(self.variant, self.part, File(path))
            self.sheet.keep(path.name, mark)
            self.tell(describe_mark(mark, path.name, self.variant))
            if mark.verdict == "correct":
                return Jump.ONWARD
        return None


def _without_the_main_run(name: Name) -> Name:
    """Return the quantity as a learner writes it, with no prefix for the main run."""
    return Name(name.name, name.index) if name.run == MAIN_RUN else name
