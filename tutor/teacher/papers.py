"""Marking one student's homework, an answer at a time. No code of theirs is ever run."""

import re

from msgspec import Struct

from tutor import kinds
from tutor.course.parts import KINDS_WITH_OPTIONS, NumberPart, ProofPart
from tutor.course.variant import Variant
from tutor.marking.verdict import Mark
from tutor.maths.tree import Node
from tutor.teacher.record import Variants
from tutor.teacher.responses import SubmittedAnswer, SubmittedAnswers
from tutor.teaching.feedback import MarkedPart, describe_mark
from tutor.teaching.markdown import explanation_blocks, markdown

BLANK, BY_HAND = "blank", "for a person"  # verdicts that only a class's answers get
A_DATE = "A spreadsheet seems to have turned it into a date."
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    r"(?:\d{1,4}([-/.])\d\d?\1\d{2,4}"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/., ]+\d+)?|{_MONTH}[-/. ]+\d+(?:[-/., ]+\d+)?"
    r"|4[4-7]\d{3}"  # a date's number, where its format has been lost
    r")(?:[ T]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
_LIKE_THOUSANDS = re.compile(r"[-−]?\d+,\d{3,}(?:[eE][-+]?\d+)?%?")

Paper = tuple[dict[str, int], SubmittedAnswers]  # a student's variants, and their answers


class MarkedAnswer(Struct, frozen=True):
    """A student's answer to one part, with its verdict and its feedback in Markdown.

    `referral` says why a person has to mark it, or is "".
    """

    exercise: str
    part: str
    answer: str
    verdict: str
    referral: str
    slips: tuple[str, ...]
    feedback: str
    expected: str  # left empty where the answer is right
    explanation: tuple[str, ...] = ()  # blocks of Markdown: the working, the feedback, the slip
    letters: str = ""  # of the options that were chosen, such as "A, C" or "1B 2A"


class Judged(Struct, frozen=True):
    """An answer's verdict, its mark if it has one, and why a person must mark it, if they must."""

    verdict: str
    mark: Mark | None = None
    referral: str = ""


def mark_paper(variants: Variants, paper: Paper) -> list[MarkedAnswer]:
    """Return a marked answer for every part of a student's homework, in order, even if blank."""
    numbers, answers = paper
    own = (variants.of(exercise, number) for exercise, number in numbers.items())
    return [marked for variant in own for marked in _mark_exercise(variant, answers)]


def _mark_exercise(variant: Variant, answers: SubmittedAnswers) -> list[MarkedAnswer]:
    """Return a marked answer for each part of one exercise, following earlier values through.

    If the student handed in nothing at all, each is blank and has no expected answer.
    """
    exercise = variant.exercise
    if not answers:
        return [
            MarkedAnswer(exercise.id, name, "", BLANK, "", (), "", "") for name in exercise.parts
        ]
    marked_answers = []
    earlier: dict[str, Node] = {}
    for name in exercise.parts:
        answer = answers.get((exercise.id, name))
        judged = _judge(variant, name, answer, earlier) if answer else Judged(BLANK)
        mark, is_right = judged.mark, judged.verdict == "correct"
        if mark and mark.value:
            earlier[name] = mark.value
        text = answer.text if answer else ""
        described = describe_mark(mark, text, variant) if mark else None
        marked = MarkedAnswer(
            exercise=exercise.id,
            part=name,
            answer=text,
            verdict=judged.verdict,
            referral=judged.referral,
            slips=mark.slips if mark else (),
            feedback=markdown(described.feedback) if described and not is_right else "",
            expected="" if is_right else _right_answer(variant, name),
            explanation=tuple(explanation_blocks(described)) if described else (),
            letters=_letters_chosen(described) if described else "",
        )
        marked_answers.append(marked)
    return marked_answers


def _right_answer(variant: Variant, name: str) -> str:
    """Return a right answer as it would be typed. For a coding part, that is a whole program."""
    return kinds.key_answer(variant, name) or "\n".join(kinds.model_lines(variant, name))


def _letters_chosen(part: MarkedPart) -> str:
    """Return the options that an answer was read as, such as "B" or "1B 2A", or "" if none."""
    has_options = part.kind in KINDS_WITH_OPTIONS and part.verdict != "unreadable"
    return part.read_as.partition(".")[0] if has_options else ""


def _judge(
    variant: Variant, name: str, answer: SubmittedAnswer, earlier: dict[str, Node]
) -> Judged:
    """Return an answer's verdict, or why a person must mark it.

    A person must mark code, words, a doubtful row, an unreadable answer, an unfinished proof,
    working with no answer, and a wrong answer that looks like a date. `earlier` holds the student's
    values for the earlier parts.
    """
    part = variant.exercise.parts[name]
    if answer.doubt:
        return Judged("unreadable", referral=answer.doubt)
    if not part.is_typed:
        return Judged(BY_HAND, referral="It is code, which is never run.")
    if not part.is_marked:
        return Judged(BY_HAND, referral="It is in words.")
    text = answer.text.removeprefix("'")  # which keeps a spreadsheet's cell as text
    mark = kinds.mark(variant, name, text, earlier, needs_numbers=True)
    may_be_decimal = answer.has_decimal_commas and isinstance(part, NumberPart)
    if mark.verdict != "correct" and may_be_decimal and _LIKE_THOUSANDS.fullmatch(text):
        mark = kinds.mark(variant, name, text.replace(",", "."), earlier, needs_numbers=True)
    if mark.verdict != "correct" and answer.is_from_a_table and _DATE.fullmatch(text):
        return Judged("unreadable", referral=A_DATE)
    if mark.verdict == "unreadable":
        return Judged(mark.verdict, mark, "It could not be read.")
    if mark.verdict == "unfinished" and isinstance(part, ProofPart):
        return Judged(mark.verdict, mark, "Its words may finish the proof.")
    if mark.verdict == "unfinished" and mark.is_only_working:
        return Judged(mark.verdict, mark, "It has working, but no answer that I could pick out.")
    return Judged(mark.verdict, mark)
