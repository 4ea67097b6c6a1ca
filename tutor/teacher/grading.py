"""`tutor grade`: from files of responses to a gradebook, feedback, and a list to mark by hand."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from tutor.errors import TutorError
from tutor.packs.pack import Pack
from tutor.processes import on_every_core
from tutor.saving import save
from tutor.teacher import record
from tutor.teacher.by_hand import TO_MARK, ByHand, HandMark
from tutor.teacher.gradebook import GRADEBOOK, Gradebook
from tutor.teacher.hand_ins import HandIns, holds_hand_ins
from tutor.teacher.matching import Directory
from tutor.teacher.papers import A_DATE, MarkedAnswer, mark_paper
from tutor.teacher.record import RECORD, Assignment, ProgressBar, Variants
from tutor.teacher.reports import Report, ScoredAnswer, write_reports
from tutor.teacher.responses import Responses
from tutor.teacher.tables import csv_bytes
from tutor.teacher.typeset import Typesetter
from tutor.teaching.markdown import Draw

BATCH = 50  # students
EDITED = (
    "The copy of the exercises has been edited since they were set, and was marked as it now is. "
    "The key and the sheets are as they were."
)

FEEDBACK = "feedback"


class GradedPart(Struct, frozen=True):
    """A student's verdict, likely slips and score on one part."""

    exercise: str
    part: str
    verdict: str
    slips: tuple[str, ...]
    score: float


class GradedStudent(Struct, frozen=True):
    """A student's total and their parts. One who `is_missing` has no answer and no mark."""

    student: str
    score: float
    out_of: float
    is_missing: bool
    parts: list[GradedPart]


class HowItWent(Struct, frozen=True):
    """How many students got each verdict on one part."""

    exercise: str
    part: str
    verdicts: dict[str, int]  # of the students who handed something in


class ClassSlip(Struct, frozen=True):
    """A slip, and how many students made it."""

    slip: str
    title: str
    students: int


class Graded(Struct, frozen=True):
    """The result of `tutor grade`: each student's marks, and how the class did as a whole."""

    students: list[GradedStudent]
    parts: list[HowItWent]
    slips: list[ClassSlip]
    credit: dict[str, float]
    waiting: int  # answers that a person has yet to mark
    unmatched: int  # rows and files that count for nobody, each of which has a note
    files: list[str]
    notes: list[str]


class Grading:
    """One marking of a class. `credit` is the share of a part's points that each verdict earns."""

    def __init__(
        self, folder: Path, assignment: Assignment, pack: Pack, credit: Mapping[str, Decimal]
    ) -> None:
        self.folder, self.assignment, self.pack, self.credit = folder, assignment, pack, credit
        self.variants = Variants(pack, assignment.numbers)
        self.directory = Directory(assignment)
        self.points = self.variants.points()
        self.out_of = sum(self.points.values(), Decimal(0))
        self.notes = [] if record.checksum(pack.sources) == assignment.checksum else [EDITED]

    def run(
        self,
        files: list[Path],
        student_column: str,
        draw: Draw,
        progress: ProgressBar,
    ) -> Graded:
        """Mark the responses, write to-mark.csv, feedback and gradebook, and return the results."""
        gradebook = Gradebook(self.assignment, self.out_of)
        responses = self._read(self._without_own_files(files), student_column)
        self.notes += [*responses.notes, *responses.unmatched]
        papers = self._marked_papers(responses, progress)
        by_hand, hand_marks = self._sync_hand_marks(papers)
        reports = [
            Report(each, list(map(self._scored, papers[each.student], hand_marks[each.student])))
            for each in self.assignment.students
        ]
        scores = {each.student.student: each.score for each in reports if not each.is_missing}
        # These come first, so that a long list of them does not scroll the other notes away.
        missing = (each.student.student for each in reports if each.is_missing)
        self.notes[:0] = map(self._missing_note, missing)
        save(self.folder / GRADEBOOK, csv_bytes(gradebook.rows(scores), for_excel=False))
        typesetter = Typesetter(self.variants, draw, with_solutions=True)
        write_reports(self.folder / FEEDBACK, self.assignment.title, reports, typesetter, progress)
        students = list(map(self._graded, reports))
        return Graded(
            students=students,
            parts=self._how_each_part_went(students),
            slips=self._commonest_slips(students),
            credit={verdict: float(share) for verdict, share in self.credit.items()},
            waiting=by_hand.waiting,
            unmatched=len(responses.unmatched),
            files=[str(self.folder / name) for name in (GRADEBOOK, FEEDBACK, TO_MARK)],
            notes=[*self.notes, *by_hand.notes(), *gradebook.notes],
        )

    def _read(self, paths: list[Path], student_column: str) -> Responses:
        """Return the answers in these tables, and in these files that the page saved."""
        parts = list(self.points)
        tables = [path for path in paths if not holds_hand_ins(path)]
        responses = Responses(tables, self.directory, parts, student_column)
        if others := [path for path in paths if holds_hand_ins(path)]:
            responses.add_hand_ins(HandIns(others, self.assignment, self.directory, parts))
        return responses

    def _without_own_files(self, files: list[Path]) -> list[Path]:
        """Return the files without those that the tutor wrote, which hw/*.csv would take in.

        Each one left out gets a note. Raise TutorError if no file is left.
        """
        own = [file for file in files if _is_written_by_the_tutor(file)]
        if len(own) == len(files):
            raise TutorError(
                f"{own[0]} is one of the tutor's own files. Save the responses under another name."
            )
        self.notes += [
            f"{file} is one of the tutor's own files, so it was left out." for file in own
        ]
        return [file for file in files if file not in own]

    def _marked_papers(
        self, responses: Responses, progress: ProgressBar
    ) -> dict[str, list[MarkedAnswer]]:
        """Return each student's marked answers, and note any that looks like a date."""
        roster = self.assignment.students
        papers = [(each.variants, responses.answers.get(each.student, {})) for each in roster]
        with closing(on_every_core(mark_paper, self.variants, papers, BATCH)) as results:
            marked_answers = {
                each.student: own for own, each in zip(results, progress(roster), strict=True)
            }
        for student, own in marked_answers.items():
            for marked in (each for each in own if each.referral == A_DATE):
                row = responses.answers[student][marked.exercise, marked.part].where
                where = f"Row {row}: {marked.exercise} {marked.part}"
                self.notes.append(f'{where} is "{marked.answer}", which looks like a date.')
        return marked_answers

    def _sync_hand_marks(
        self, papers: dict[str, list[MarkedAnswer]]
    ) -> tuple[ByHand, dict[str, list[HandMark]]]:
        """Read to-mark.csv and write it again. Return it, and each student's marks from it.

        A spreadsheet heeds no lock. So this comes after the slow work, and begins again if the file
        is saved in the meantime.
        """
        while True:
            by_hand = ByHand(self.folder, self.directory, self.points)
            marks = {
                student: [by_hand.mark_for(student, marked) for marked in marked_answers]
                for student, marked_answers in papers.items()
            }
            if by_hand.save_unless_changed():
                return by_hand, marks

    def _missing_note(self, student: str) -> str:
        """Return the note on a student for whom nothing counts."""
        name = self.directory.name_of(student)
        return f"{student} is missing: no row or file counts for {name or 'them'}."

    def _scored(self, marked: MarkedAnswer, by_hand: HandMark) -> ScoredAnswer:
        """Return an answer with its score. A person's mark overrides the tutor's."""
        points, score = self.points[marked.exercise, marked.part], by_hand.score
        if score is None and not marked.referral:
            score = points * self.credit.get(marked.verdict, 0)
        return ScoredAnswer(marked, points, score, by_hand)

    def _graded(self, report: Report) -> GradedStudent:
        """Return a student's total, and their verdict and score on each part."""
        parts = []
        for answer in report.answers:
            marked, score = answer.marked, float(answer.score or 0)
            parts.append(
                GradedPart(marked.exercise, marked.part, marked.verdict, marked.slips, score)
            )
        name, score = report.student.student, float(report.score)
        return GradedStudent(name, score, float(self.out_of), report.is_missing, parts)

    def _how_each_part_went(self, students: list[GradedStudent]) -> list[HowItWent]:
        """Return the count of each verdict on each part, among students who are not missing."""
        present = [student for student in students if not student.is_missing]
        return [
            HowItWent(*column, dict(Counter(student.parts[place].verdict for student in present)))
            for place, column in enumerate(self.variants.parts())
        ]

    def _commonest_slips(self, students: list[GradedStudent]) -> list[ClassSlip]:
        """Return the class's slips, commonest first, each with its number of students.

        A student counts once for a slip, and only where it is the likeliest cause of an answer.
        """
        made: Counter[str] = Counter()
        for student in students:
            made.update(sorted({part.slips[0] for part in student.parts if part.slips}))
        title = self.pack.library.slip_title
        return [ClassSlip(slip, title(slip), times) for slip, times in made.most_common()]


def _is_written_by_the_tutor(file: Path) -> bool:
    """Say whether a file is the key, the gradebook or the list to mark, of any homework.

    It goes by the file's name, and needs an assignment.json in the same folder.
    """
    path = file.resolve()
    name = path.name.lower()
    has_such_a_name = name in (GRADEBOOK, TO_MARK) or re.fullmatch(r"key(-\d+)?\.csv", name)
    return bool(has_such_a_name) and path.with_name(RECORD).exists()
