"""Practice and review: exercises one part at a time, and cards."""

import os
from collections import deque
from pathlib import Path

from tutor import kinds
from tutor.course.parts import CodePart
from tutor.errors import TutorError
from tutor.grading.calculator import calculate
from tutor.notation.errors import NotationError
from tutor.packs.pack import Pack
from tutor.programs.sources import File
from tutor.reading.commands import yes_or_no
from tutor.reading.selections import ticked
from tutor.runs.variant import Variant
from tutor.study import events
from tutor.study.dialogue import Dialogue, Script
from tutor.study.events import Cue
from tutor.study.explanations import explanation
from tutor.study.plans import Plan, Task, retry
from tutor.study.progress import CARD
from tutor.study.sheet import AnswerSheet
from tutor.study.store import Attempt, Store
from tutor.study.workbench import Workbench
from tutor.teaching.calculation import calculated
from tutor.teaching.feedback import worded
from tutor.teaching.hints import hints
from tutor.teaching.prose import said
from tutor.teaching.question import heading, moral
from tutor.teaching.solution import step_for


class Session(Dialogue):
    """Unless it `is_attended`, its answers come from a script, which cannot mark its own words."""

    def __init__(self, pack: Pack, store: Store, plan: Plan, is_attended: bool = False) -> None:
        super().__init__()
        self.is_attended = is_attended
        self.pack = pack
        self.store = store
        self.plan = plan
        self.sheets: list[AnswerSheet] = []
        self.parts_asked = 0
        self.cards_recalled: list[bool] = []

    def script(self) -> Script[None]:
        if self.plan.reason:
            self.tell(events.Notice(self.plan.reason))
            self.tell(Cue.GAP)
        missed: deque[Task] = deque()
        for number, task in enumerate(self.plan.tasks, 1):
            place = f"{number} of {len(self.plan.tasks)}"
            if task.item.startswith(CARD):
                yield from self._card(task.item, place)
            else:
                missed += yield from self._exercise(task, place)
        while missed:
            task = missed.popleft()
            offer = f"You missed part of {task.item}. Try it again with new numbers?"
            if (yield from self._confirm(offer, default=True)):
                self.tell(Cue.GAP)
                missed += yield from self._exercise(task, "again")

    def ending(self, was_cut_short: bool) -> None:
        if was_cut_short:
            self.tell(Cue.GAP)
        marks = [mark for sheet in self.sheets for _, mark in sheet.marked]
        titles = (self.pack.library.slip_title(mark.slips[0]) for mark in marks if mark.slips)
        summary = events.Summary(
            asked=self.parts_asked,
            solved=sum(len(sheet.solved) for sheet in self.sheets),
            at_first_try=sum(len(sheet.solved - sheet.spoiled) for sheet in self.sheets),
            cards=len(self.cards_recalled),
            recalled=sum(self.cards_recalled),
            slips=tuple(dict.fromkeys(titles)),
        )
        self.tell(summary)

    def _exercise(self, task: Task, place: str) -> Script[list[Task]]:
        """Returns another go at it, if it was missed."""
        variant = self.pack.variant(task.item, task.variant)
        sheet = AnswerSheet(variant, self.store)
        self.sheets.append(sheet)
        opening = heading(variant)
        self.tell(events.ExerciseBegun(opening, place))
        if opening.forecast:
            self.tell(events.ForecastAsked(opening.forecast))
            yield from self._listen(variant)
        for part in task.parts:
            if self.is_attended or part in variant.marked_parts:
                yield from self._part(sheet, part)
        if variant.exercise.lesson and (sheet.solved or sheet.spoiled):
            self.tell(moral(variant))
        if sheet.spoiled or opening.forecast:
            self.tell(events.SolutionOffered(task.item, variant.number))
        self.tell(Cue.GAP)
        return retry(self.pack, task, sheet)

    def _part(self, sheet: AnswerSheet, part: str) -> Script[None]:
        variant = sheet.variant
        self.tell(events.PartAsked(kinds.ask(variant, part)))
        asked = variant.exercise.parts[part]
        workbench = Workbench(variant, asked) if isinstance(asked, CodePart) else None
        if workbench:
            self.tell(events.Notice(workbench.set_up()))
        if not self.parts_asked or workbench:
            self.tell(Cue.KEYS)
        self.parts_asked += asked.is_marked
        while part not in sheet.solved:
            line = yield from self._listen(variant)
            match line.casefold():
                case "" if not workbench:
                    continue
                case "skip":
                    return
                case "hint":
                    self._hint(sheet, part)
                case "back" if taken := sheet.take_back(part):
                    self.tell(events.Notice(f"Taken back: {taken}"))
                case "back":
                    self.tell(events.Notice("There is no line of a proof to take back."))
                case "reveal":
                    sheet.reveal_working(part)
                    lines = kinds.model_lines(variant, part)
                    self.tell(events.AnswerShown(step_for(variant, part), lines))
                    return
                case _ if workbench:
                    self._check_file(sheet, part, workbench, line)
                case _:
                    mark = sheet.answer(part, line)
                    self.tell(worded(mark, line, variant))
                    if mark.verdict == "self-marked":
                        yield from self._tick(sheet, part, line, len(mark.checklist))
                        return

    def _tick(self, sheet: AnswerSheet, part: str, text: str, points: int) -> Script[None]:
        while True:
            self.tell(Cue.WHICH_POINTS)
            line = yield
            if line.casefold() == "skip":
                return
            if (made := ticked(line, points)) is not None:
                sheet.mark_own(part, text, len(made) == points)
                self.tell(events.Notice(f"Self-marked: {len(made)} of {points} key points."))
                return

    def _check_file(self, sheet: AnswerSheet, part: str, workbench: Workbench, line: str) -> None:
        path = Path(os.path.expanduser(line.strip("'\""))) if line else workbench.path
        if not os.path.isfile(path):
            remedy = f"Press Enter to check {workbench.path}."
            self.tell(events.Notice(f'There is no file "{path!s:.80}". {remedy}'))
        elif path == workbench.path and workbench.is_untouched():
            self.tell(events.Notice(f"{path} is still the starter. Edit it, and save it."))
        else:
            mark = kinds.mark(sheet.variant, part, File(path))
            sheet.keep(path.name, mark)
            self.tell(worded(mark, path.name, sheet.variant))

    def _hint(self, sheet: AnswerSheet, part: str) -> None:
        if ladder := hints(sheet.variant, part):
            rung = sheet.hint(part, len(ladder))
            self.tell(events.Hinted(rung, len(ladder), ladder[rung - 1]))
        else:
            self.tell(Cue.NO_HINTS)

    def _card(self, item: str, place: str) -> Script[None]:
        card = self.pack.cards[item.removeprefix(CARD)]
        variant = self.pack.variant(card.exercise)
        self.tell(events.CardAsked(said(card.front, variant), place))
        line = yield from self._listen(variant)
        if line.casefold() != "skip":
            self.tell(events.CardTurned(said(card.back or variant.exercise.lesson, variant)))
            had_it = yield from self._confirm("Did you have it?", default=None)
            self.cards_recalled.append(had_it)
            self.store.record(Attempt(item, "", "correct" if had_it else "incorrect"))
        self.tell(Cue.GAP)

    def _listen(self, variant: Variant) -> Script[str]:
        """The next line that is not one of the commands that work anywhere."""
        while True:
            line = yield
            word, _, rest = line.partition(" ")
            match word.casefold():
                case "help" | "?" if not rest:
                    self.tell(Cue.HELP)
                case "calc":
                    self._calculate(rest)
                case "explain":
                    self._explain(rest.strip() or next(iter(variant.exercise.topics), ""))
                case _:
                    return line

    def _calculate(self, text: str) -> None:
        try:
            self.tell(calculated(calculate(text)))
        except NotationError as error:
            self.tell(events.NotCalculated(text, error))

    def _explain(self, topic: str) -> None:
        try:
            self.tell(explanation(self.pack, topic))
        except TutorError as error:
            self.tell(events.Notice(str(error)))

    def _confirm(self, question: str, default: bool | None) -> Script[bool]:
        self.tell(events.YesOrNoAsked(question, default))
        while True:
            line = yield
            if (answer := yes_or_no(line, default)) is not None:
                return answer
            self.tell(Cue.TYPE_YES_OR_NO)
