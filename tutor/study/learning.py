"""`tutor learn`: unit by unit, a lesson, a worked example and then exercises."""

from collections.abc import Iterable

from tutor.course.schema import Lesson, Unit
from tutor.errors import TutorError, alternatives
from tutor.marking.verdict import Mark
from tutor.maths.words import is_a_question
from tutor.packs.glossary import Page
from tutor.packs.pack import Pack
from tutor.study import plans
from tutor.study.commands import Jump, Mode
from tutor.study.dialogue import (
    Cue,
    ExerciseBegun,
    ForecastAsked,
    Notice,
    Script,
    UnitBegun,
)
from tutor.study.explanations import shown_sections
from tutor.study.plans import Plan, Task
from tutor.study.progress import UNIT, Progress
from tutor.study.prompt import Prompt
from tutor.study.questioning import Questioning
from tutor.study.session import Session
from tutor.study.sheet import AnswerSheet
from tutor.study.store import BEGUN, FINISHED, Attempt, Store
from tutor.teaching.feedback import describe_mark
from tutor.teaching.passage import Passage
from tutor.teaching.prose import filled_passage
from tutor.teaching.question import Moral, heading, moral
from tutor.teaching.side_questions import lesson_question
from tutor.teaching.solution import ShownStep, closing_check, solution

EXAMPLE = "An example"  # the heading of the section that a unit's worked example replaces


class Learning(Session):
    """The dialogue of `tutor learn`, on the unit for `topic` or else on every unfinished unit.

    With `is_testing_out`, it gives one unit's test after another until one is missed, from the unit
    for `topic` on, and then goes on teaching from there.
    """

    def __init__(
        self,
        pack: Pack,
        store: Store,
        topic: str = "",
        is_attended: bool = False,
        is_testing_out: bool = False,
    ) -> None:
        if not pack.units:
            raise TutorError("This pack lists no units to learn. `tutor practice` goes through it.")
        super().__init__(pack, store, Plan([]), is_attended)
        self.chosen = _find_unit(topic, pack) if topic else None
        self.is_testing_out = is_testing_out

    def script(self) -> Script[None]:
        """Teach each unit in turn, and record it as finished."""
        progress = Progress(self.pack, self.store)
        units = [self.chosen] if self.chosen else progress.units_to_learn()
        if self.is_testing_out:
            start = self.pack.units.index(self.chosen) if self.chosen else 0
            units = [unit for unit in self.pack.units[start:] if not progress.is_unit_done(unit)]
        for unit in units:
            yield from self._teach_unit(unit, progress)
            self.store.record(Attempt(UNIT + unit.lesson, "", FINISHED))
        if not self.chosen or not units:
            done = "You have been through every unit. `tutor learn TOPIC` goes over one again."
            self.tell(Notice(done))

    def _teach_unit(self, unit: Unit, progress: Progress) -> Script[None]:
        """Offer a unit's test and, unless it is passed, give the lesson and the exercises.

        A unit that was begun earlier resumes at its exercises, unless it was chosen by name or is
        being tested out of.
        """
        place, self.topic = f"Unit {self.pack.number_of(unit)}", unit.lesson
        self.tell(UnitBegun(self.pack.title_of(unit), f"{place} of {len(self.pack.units)}"))
        is_begun = progress.part_record(UNIT + unit.lesson).last_at > 0
        is_resumed = is_begun and not (self.chosen or self.is_testing_out)
        if is_resumed:
            where = f"Picking up where you left off. For the lesson, type explain {unit.lesson}."
            self.tell(Notice(where))
        else:
            if (yield from self._offer_test(unit, place)):
                return
            self.is_testing_out = False
            yield from self._teach_lesson(unit)
            self.store.record(Attempt(UNIT + unit.lesson, "", BEGUN))
        self.tell(Cue.GAP)
        ids = [entry.id for entry in self.pack.exercises_of(unit)]
        tasks = plans.unit_tasks(progress, unit, is_resumed)
        places = [f"{place} · {ids.index(task.item) + 1} of {len(ids)}" for task in tasks]
        yield from self.ask_tasks(tasks, places)

    def _offer_test(self, unit: Unit, unit_place: str) -> Script[bool]:
        """Offer the unit's test, if it has one, and say whether the learner took and passed it."""
        questions = list(filter(None, map(self.pack.test_question, unit.test)))
        if not questions:
            return False
        if not self.is_testing_out:
            self.tell(Cue.OFFER_THE_TEST)
            if (yield from self._pause(Mode.TEST_OFFER)) != "test":
                return False
        number = plans.fresh_number(self.store.clock(), unit.lesson)
        for order, (exercise, part) in enumerate(questions, 1):
            self.tell(Cue.GAP)
            place = f"{unit_place} · test {order} of {len(questions)}"
            if not (yield from self._ask_test_question(Task(exercise, (part,), number), place)):
                self.tell(Notice("So this unit has something for you. Here is its lesson."))
                return False
        self.tell(Notice("You know this unit."))
        self.tell(Cue.GAP)
        return True

    def _ask_test_question(self, task: Task, place: str) -> Script[bool]:
        """Ask one question of a unit's test, and say whether its first answer was right.

        Only a "correct" or "incorrect" verdict counts as that answer, and any other allows another
        try. Skipping gives False.
        """
        questioning, (part,) = self.begin_exercise(task, place), task.parts

        def judge(mark: Mark, line: str) -> bool | None:
            """Show the verdict, and say whether it is "correct". None allows another try."""
            self.tell(describe_mark(mark, line, questioning.variant))
            # What is unreadable, unfinished or only close may be typed again.
            return mark.verdict == "correct" if mark.verdict in ("correct", "incorrect") else None

        questioning.recall_earlier_parts(part)
        return (yield from questioning.ask_unaided(part, Mode.TEST, judge)) is True

    def _teach_lesson(self, unit: Unit) -> Script[None]:
        """Show a unit's lesson a section at a time, with its questions and its worked example.

        If the unit names a usable worked exercise, that replaces the lesson's own example, or comes
        last if it has none. When answers are piped in, only the example waits for a line.
        """
        instance = self.pack.open_lesson(self.pack.lessons[unit.lesson.casefold()])
        lesson = instance.namespace.declarations
        assert isinstance(lesson, Lesson)
        examples = (each for each in lesson.sections if each.forecast or each.heading == EXAMPLE)
        example = next(examples, None)
        has_a_worked_exercise = bool(self.pack.usable(unit.example))
        for section, following in zip(lesson.sections, (*lesson.sections[1:], None), strict=True):
            steps = shown_sections([section], instance)
            if section is example and has_a_worked_exercise:
                yield from self._show_worked_exercise(unit.example)
            elif section is example and section.forecast:
                yield from self._show_example(filled_passage(section.forecast.ask, instance), steps)
                self.tell(Moral(filled_passage(section.forecast.outcome, instance), Passage()))
            else:
                self.tell(Page("", steps))
            if not self.is_attended:
                continue
            for name, part in section.questions.items():
                quiz = AnswerSheet(lesson_question(name, part, instance), store=None)
                yield from Questioning(self, quiz, "").ask_in_a_lesson(name)
            if following and not (following is example and has_a_worked_exercise):
                self.tell(Cue.GO_ON)
                yield from self._pause(Mode.LESSON)
        if has_a_worked_exercise and not example:
            yield from self._show_worked_exercise(unit.example)
        self.tell(Cue.GAP)
        if lesson.explore and not any(section.explore for section in lesson.sections):
            self.tell(Cue.OFFER_TO_EXPLORE)
        self.tell(Cue.ON_TO_THE_EXERCISES)
        yield from self._pause(Mode.LESSON)

    def _show_worked_exercise(self, exercise: str) -> Script[None]:
        """Show an exercise as a worked example: its forecast, its solution and its moral."""
        self.tell(Cue.GAP)
        self.tell(Cue.ON_TO_THE_EXAMPLE)
        yield from self._pause(Mode.LESSON)
        variant = self.pack.variant(exercise)
        opening = heading(variant)
        self.tell(ExerciseBegun(opening, ""))
        yield from self._show_example(
            opening.forecast, filter(None, [*solution(variant), closing_check(variant)])
        )
        self.tell(moral(variant))

    def _show_example(self, forecast: Passage, steps: Iterable[ShownStep]) -> Script[None]:
        """Ask for a guess, then show one step at each Enter, or all the rest after `skip`."""
        self.tell(ForecastAsked(forecast))
        is_paced = (yield from self._pause(Mode.EXAMPLE)) is not Jump.ONWARD
        for number, step in enumerate(steps):
            self.tell(step)
            if is_paced and not number:
                self.tell(Cue.PRESS_ENTER)
            is_paced = is_paced and (yield from self._pause(Mode.EXAMPLE)) is not Jump.ONWARD

    def _pause(self, mode: Mode) -> Script[str | Jump]:
        """Wait for a line that is not a question. Return it in lower case, or a command's Jump."""

        def interpret(line: str) -> str | None:
            """Return the line in lower case. Decline a question, and return None for it."""
            if is_a_question(line):
                self.tell(Cue.NOT_UNDERSTOOD)
                return None
            return line.casefold()

        return (yield from Prompt(self).read(mode, interpret))


def _find_unit(topic: str, pack: Pack) -> Unit:
    """Return the unit that has this number or lesson, or raise TutorError if there is none."""
    units = {unit.lesson.casefold(): unit for unit in pack.units}
    lesson = pack.lesson(topic)
    if lesson and lesson.id.casefold() in units:
        return units[lesson.id.casefold()]
    if topic.isdecimal():
        raise TutorError(f"The units are numbered from 1 to {len(pack.units)}. `tutor` lists them.")
    raise TutorError(f'There is no unit "{topic}".{alternatives(topic, units, "units")}')
