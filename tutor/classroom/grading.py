"""`tutor grade`: a file of responses to a gradebook, feedback, and a list for a person."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from tutor.classroom import record
from tutor.classroom.by_hand import TO_MARK, ByHand
from tutor.classroom.marking import A_DATE, Cell, marked_paper
from tutor.classroom.record import Assignment, Student, Variants
from tutor.classroom.reports import (
    FEEDBACK,
    GRADEBOOK,
    cell_feedback,
    feedback_page,
    write_gradebook,
)
from tutor.classroom.responses import Responses
from tutor.cores import on_every_core
from tutor.errors import TutorError
from tutor.packs.pack import Pack

BATCH = 50  # students
EDITED = (
    "The copy of the exercises has been edited since they were set, and was marked as it now is."
)


class GradedPart(Struct, frozen=True):
    exercise: str
    part: str
    verdict: str
    slips: tuple[str, ...]
    score: float


class GradedStudent(Struct, frozen=True):
    student: str
    score: float
    out_of: float
    is_missing: bool
    parts: list[GradedPart]


class HowItWent(Struct, frozen=True):
    exercise: str
    part: str
    verdicts: dict[str, int]  # of the students who handed something in


class ClassSlip(Struct, frozen=True):
    slip: str
    title: str
    students: int


class Graded(Struct, frozen=True):
    students: list[GradedStudent]
    parts: list[HowItWent]
    slips: list[ClassSlip]
    credit: dict[str, float]
    waiting: int  # answers that a person has yet to mark
    files: list[str]
    notes: list[str]


class Grading:
    """`credit` is the share of a part's points that each verdict earns."""

    def __init__(
        self,
        folder: Path,
        assignment: Assignment,
        pack: Pack,
        files: list[Path],
        credit: Mapping[str, Decimal],
    ) -> None:
        self.folder, self.assignment, self.credit = folder, assignment, credit
        for file in files:
            if file.resolve() in ((folder / name).resolve() for name in (GRADEBOOK, TO_MARK)):
                raise TutorError(f"Marking writes {file}. Save the responses under another name.")
        self.pack = pack
        self.variants = Variants(self.pack, assignment.numbers)
        self.responses = Responses(files, assignment, self.variants.parts())
        self.by_hand = ByHand(folder)
        self.notes = [*self.responses.notes]
        self.points = {
            (exercise, part): pack.variant(exercise).exercise.parts[part].worth
            for exercise, part in self.variants.parts()
        }
        self.out_of = sum(self.points.values(), Decimal(0))

    def run(self, progress: Callable[[list[Student]], Iterable[Student]]) -> Graded:
        if record.checksum(self.pack.sources) != self.assignment.checksum:
            self.notes.insert(0, EDITED)
        (self.folder / FEEDBACK).mkdir(exist_ok=True)
        roster, submissions = self.assignment.students, self.responses.submissions
        papers = [(each.variants, submissions.get(each.student)) for each in roster]
        with closing(on_every_core(marked_paper, self.variants, papers, BATCH)) as marked:
            students = [
                self._student(s, cells) for cells, s in zip(marked, progress(roster), strict=True)
            ]
        self.notes += self.by_hand.save()
        scores = [None if each.is_missing else each.score for each in students]
        write_gradebook(self.folder / GRADEBOOK, self.assignment, scores, float(self.out_of))
        return Graded(
            students=students,
            parts=self._how_each_part_went(students),
            slips=self._commonest_slips(students),
            credit={verdict: float(share) for verdict, share in self.credit.items()},
            waiting=sum(not entry.mark for entry in self.by_hand.listed),
            files=[
                str(self.folder / GRADEBOOK),
                str(self.folder / FEEDBACK),
                str(self.by_hand.path),
            ],
            notes=self.notes,
        )

    def _student(self, student: Student, cells: list[Cell]) -> GradedStudent:
        submission = self.responses.submissions.get(student.student)
        parts, blocks, total = [], [], Decimal(0)
        for cell in cells:
            points = self.points[cell.exercise, cell.part]
            score, comment = self._score(student, cell, points)
            total += score or 0
            parts.append(
                GradedPart(cell.exercise, cell.part, cell.verdict, cell.slips, float(score or 0))
            )
            if submission:
                blocks.append(cell_feedback(cell, score, points, comment))
            if submission and cell.referral == A_DATE:
                where = f"Row {submission.where}: {cell.exercise} {cell.part}"
                self.notes.append(f'{where} is "{cell.answer}", which looks like a date.')
        text = feedback_page(self.assignment.title, student.student, total, self.out_of, blocks)
        (self.folder / FEEDBACK / Path(student.file).name).write_text(text, "utf-8")
        return GradedStudent(
            student.student, float(total), float(self.out_of), not submission, parts
        )

    def _score(self, student: Student, cell: Cell, points: Decimal) -> tuple[Decimal | None, str]:
        """None while it waits for a person. The text is that person's comment."""
        if not cell.referral:
            return points * self.credit.get(cell.verdict, 0), ""
        column = f"{cell.exercise} {cell.part}"
        entry = self.by_hand.refer(
            student.student, column, cell.answer, points, cell.expected, cell.referral
        )
        return Decimal(entry.mark) if entry.mark else None, entry.comment

    def _how_each_part_went(self, students: list[GradedStudent]) -> list[HowItWent]:
        present = [student for student in students if not student.is_missing]
        return [
            HowItWent(*column, dict(Counter(student.parts[place].verdict for student in present)))
            for place, column in enumerate(self.variants.parts())
        ]

    def _commonest_slips(self, students: list[GradedStudent]) -> list[ClassSlip]:
        """Each student counts once for a slip, and only where it is the likeliest."""
        made: Counter[str] = Counter()
        for student in students:
            made.update(sorted({part.slips[0] for part in student.parts if part.slips}))
        title = self.pack.library.slip_title
        return [ClassSlip(slip, title(slip), times) for slip, times in made.most_common()]
