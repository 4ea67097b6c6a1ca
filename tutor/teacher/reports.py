"""Writing each student's feedback, as a page of HTML to learn from and as a Markdown summary."""

import re
from decimal import Decimal
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct

from tutor.maths.numbers import written
from tutor.saving import save
from tutor.teacher.by_hand import HandMark
from tutor.teacher.html import filled_in, html
from tutor.teacher.papers import BLANK, MarkedAnswer
from tutor.teacher.record import ProgressBar, Student
from tutor.teacher.typeset import TypesetExercise, TypesetPart, Typesetter
from tutor.teaching.markdown import bold, graded_block, page, title_blocks

LONGEST_QUOTED = 500  # characters of an answer, in the summary
LONGEST_SHOWN = 20_000  # and on the page
STUDENTS_AT_ONCE = 2_000  # whose typeset exercises are held in memory


class ScoredAnswer(Struct, frozen=True):
    """An answer, what it earned of its `points`, and what a person wrote about it."""

    marked: MarkedAnswer
    points: Decimal
    score: Decimal | None  # None while it waits for a person
    by_hand: HandMark

    @property
    def is_marked_by_the_tutor(self) -> bool:
        """Say whether the tutor's verdict stands. If not, its words could contradict a person's."""
        return self.by_hand.score is None and not self.marked.referral

    @property
    def result(self) -> str:
        """Return words such as "close, 0.5 of 1". Only the tutor's own mark has a verdict."""
        if self.score is None:
            return "to be marked by a person"
        verdict = f"{self.marked.verdict}, " if self.is_marked_by_the_tutor else ""
        return f"{verdict}{written(self.score)} of {written(self.points)}"


class Report(Struct, frozen=True):
    """A student's scored answers, one for each part of the homework, in order."""

    student: Student
    answers: list[ScoredAnswer]

    @property
    def score(self) -> Decimal:
        """Return the student's total, in which an answer that waits for a person counts as 0."""
        return sum((answer.score for answer in self.answers if answer.score), Decimal(0))

    @property
    def is_missing(self) -> bool:
        """Say whether the student has no answer at all, and no mark from a person."""
        return not any(a.marked.answer or a.by_hand.score is not None for a in self.answers)

    @property
    def total(self) -> str:
        """Return the total as a sentence, such as "5 of 6.", or say that nothing was handed in."""
        if self.is_missing:
            return (
                "Nothing was handed in that could be marked. If you did hand in, tell your teacher."
            )
        out_of = sum((answer.points for answer in self.answers), Decimal(0))
        return f"{written(self.score)} of {written(out_of)}."


def write_reports(
    folder: Path, title: str, reports: list[Report], typesetter: Typesetter, progress: ProgressBar
) -> None:
    """Write each student's page and summary into a folder, under the name that their sheet has."""
    folder.mkdir(exist_ok=True)
    for first in range(0, len(reports), STUDENTS_AT_ONCE):
        some = reports[first : first + STUDENTS_AT_ONCE]
        present = (each.student for each in some if not each.is_missing)
        typeset = typesetter.exercises_of(present, progress)
        for report in some:
            path = folder / Path(report.student.file).name
            keys = () if report.is_missing else report.student.variants.items()
            save(path, _summary(title, report))
            save(path.with_suffix(".html"), _page(title, report, [typeset[key] for key in keys]))


def _summary(title: str, report: Report) -> str:
    """Return a student's total and their result on each part, in Markdown."""
    opening = title_blocks(title, report.student.student)
    if report.is_missing:
        return page([*opening, report.total])
    return page([*opening, bold(report.total), *map(_summary_of_part, report.answers)])


def _summary_of_part(answer: ScoredAnswer) -> str:
    """Return the Markdown on one part. The right answer is held back until it has been marked."""
    marked = answer.marked
    return graded_block(
        label=f"{marked.exercise} {marked.part}",
        result=answer.result,
        answer=None if marked.verdict == BLANK else marked.answer[:LONGEST_QUOTED],
        feedback=marked.feedback if answer.is_marked_by_the_tutor else "",
        expected="" if answer.score is None else marked.expected,
        comment=answer.by_hand.comment,
    )


def _page(title: str, report: Report, exercises: list[TypesetExercise]) -> str:
    """Return a student's page: each question, how each part was marked, and the solution.

    An exercise's solution is held back while any of its parts waits for a person.
    """
    answers = iter(report.answers)
    sections = []
    for exercise in exercises:
        own = [(part, next(answers)) for part in exercise.parts]
        is_final = all(answer.score is not None for _, answer in own)
        section = filled_in(
            "marked_exercise",
            question=exercise.question,
            parts=[_marked_part(part, answer) for part, answer in own],
            solution=exercise.solution if is_final else "",
        )
        sections.append(section)
    student = report.student.student
    return filled_in("feedback", title=title, student=student, total=report.total, body=sections)


def _marked_part(part: TypesetPart, answer: ScoredAnswer) -> Markup:
    """Return the HTML of one part, with the student's answer and all that is said about it."""
    marked, score = answer.marked, answer.score
    has_full_marks = score == answer.points and marked.verdict != BLANK
    if answer.is_marked_by_the_tutor:
        has_full_marks = marked.verdict == "correct"
    return filled_in(
        "marked_part",
        part=part,
        look="right" if has_full_marks else "wrong" if score == 0 else "unsure",
        result=answer.result.capitalize(),
        typed=marked.answer[:LONGEST_SHOWN],
        chosen=_options_in_words(marked.letters, part),
        explanation=html(marked.explanation if answer.is_marked_by_the_tutor else ()),
        comment=answer.by_hand.comment,
        shows_answer=score is not None and not has_full_marks,
    )


def _options_in_words(letters: str, part: TypesetPart) -> list[Markup]:
    """Return a line of HTML for each option that was chosen, given such as "A, C" or "1B 2A"."""
    lines = []
    for number, letter in re.findall(r"(\d*)([A-Z])", letters):
        words = (part.options[each] for each in (number, letter) if each in part.options)
        lines.append(f"{number}{letter}. " + Markup(" – ").join(words))
    return lines
