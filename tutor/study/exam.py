"""A paper sat without hints, and marked aloud only at the end."""

from tutor import kinds
from tutor.errors import TutorError
from tutor.maths.words import is_stuck
from tutor.packs.pack import Pack
from tutor.study.commands import SHOW_AGAIN
from tutor.study.dialogue import (
    Cue,
    Dialogue,
    ExamAnswer,
    ExamBegun,
    ExamExercise,
    ExamReport,
    ExerciseBegun,
    PartAsked,
    Script,
)
from tutor.study.plans import Plan, Task
from tutor.study.sheet import AnswerSheet
from tutor.study.store import Store
from tutor.teaching.feedback import worded
from tutor.teaching.question import heading

NOT_IN_AN_EXAM = ("hint", "reveal", "explain", "calc", "help", "steps", "back")


class Exam(Dialogue):
    def __init__(self, pack: Pack, store: Store, plan: Plan) -> None:
        if not plan.tasks:
            raise TutorError("An exam needs number, formula or choice parts, and these have none.")
        super().__init__()
        self.pack = pack
        self.store = store
        self.tasks = plan.tasks
        self.out_of = sum(len(task.parts) for task in plan.tasks)
        self.sheets: list[AnswerSheet] = []
        self.started_at = store.clock()

    def script(self) -> Script[None]:
        self.tell(ExamBegun(len(self.tasks), self.out_of))
        for number, task in enumerate(self.tasks, 1):
            sheet = AnswerSheet(self.pack.variant(task.item, task.variant), self.store)
            self.sheets.append(sheet)
            self.tell(Cue.GAP)
            self.tell(ExerciseBegun(heading(sheet.variant), f"{number} of {len(self.tasks)}"))
            for part in task.parts:
                yield from self._part(sheet, part)

    def ending(self, was_cut_short: bool) -> None:
        begun = zip(self.sheets, self.tasks, strict=False)
        report = ExamReport(
            score=sum(len(sheet.solved) for sheet in self.sheets),
            out_of=self.out_of,
            unanswered=self.out_of - sum(len(sheet.marked) for sheet in self.sheets),
            seconds=round(self.store.clock() - self.started_at),
            exercises=tuple(_handed_back(sheet, task) for sheet, task in begun),
        )
        self.tell(report)

    def _part(self, sheet: AnswerSheet, part: str) -> Script[None]:
        """There is one try, but an answer that cannot be read is not one."""
        self.tell(PartAsked(kinds.ask(sheet.variant, part)))
        while True:
            line = yield from self.listen("show", "skip")
            if line.casefold() == "skip":
                return
            if line.casefold() in SHOW_AGAIN:
                self.tell(ExerciseBegun(heading(sheet.variant), ""))
                self.tell(PartAsked(kinds.ask(sheet.variant, part)))
            elif line.casefold().partition(" ")[0] in NOT_IN_AN_EXAM or is_stuck(line):
                self.tell(Cue.NOT_IN_AN_EXAM)
            else:
                mark = sheet.answer(part, line)
                if mark.verdict != "unreadable":
                    return
                self.tell(worded(mark, line, sheet.variant))


def _handed_back(sheet: AnswerSheet, task: Task) -> ExamExercise:
    """The right answer to a missed part is shown, which counts as revealing it."""
    variant, answers = sheet.variant, []
    marked = {mark.part: worded(mark, text, variant) for text, mark in sheet.marked}
    for part in task.parts:
        is_missed = part not in sheet.solved
        if is_missed and part in marked:
            sheet.reveal(part)
        elif is_missed:
            sheet.look_up("reveal", [part])
        right = kinds.model_lines(variant, part) if is_missed else ()
        answers.append(ExamAnswer(kinds.ask(variant, part), marked.get(part), right))
    return ExamExercise(heading(variant), tuple(answers))
