"""One student's answers, each marked on its own. No code of theirs is ever run."""

import re

from msgspec import Struct

from tutor import kinds
from tutor.classroom.responses import Submission
from tutor.course.parts import NumberPart, ProofPart
from tutor.grading.verdict import Mark
from tutor.notation.tree import Node
from tutor.runs.variant import Variant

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
_DECIMAL_COMMA = re.compile(r"[-−]?\d+,\d+(?:[eE][-+]?\d+)?%?")


class Cell(Struct, frozen=True):
    """`mark` is None if the tutor did not mark it. With a `referral`, a person has to."""

    part: str
    answer: str
    verdict: str
    mark: Mark | None = None
    referral: str = ""


def marked_cells(
    variant: Variant, submission: Submission | None, has_decimal_commas: bool
) -> list[Cell]:
    cells = []
    earlier: dict[str, Node] = {}
    for name, part in variant.exercise.parts.items():
        answer = submission.answers.get((variant.exercise.id, name), "") if submission else ""
        if not submission or not answer:
            cells.append(Cell(name, "", BLANK))
        elif submission.is_askew:
            cells.append(Cell(name, answer, "unreadable", referral="Its row has too many cells."))
        elif not part.is_typed or not part.is_marked:
            why = "It is in words." if part.is_typed else "It is code, which is never run."
            cells.append(Cell(name, answer, BY_HAND, referral=why))
        else:
            cells.append(_marked(variant, name, answer, earlier, has_decimal_commas))
            if (mark := cells[-1].mark) and mark.value:
                earlier[name] = mark.value
    return cells


def _marked(
    variant: Variant, name: str, answer: str, earlier: dict[str, Node], has_decimal_commas: bool
) -> Cell:
    part = variant.exercise.parts[name]
    text = answer.removeprefix("'")  # which keeps a spreadsheet's cell as text
    mark = kinds.mark(variant, name, text, earlier, needs_numbers=True)
    is_pointed = (
        has_decimal_commas and isinstance(part, NumberPart) and _DECIMAL_COMMA.fullmatch(text)
    )
    if mark.verdict != "correct" and is_pointed and len(text.partition(",")[2]) >= 3:
        mark = kinds.mark(variant, name, text.replace(",", "."), earlier, needs_numbers=True)
    if mark.verdict != "correct" and _DATE.fullmatch(text):
        return Cell(name, answer, "unreadable", referral=A_DATE)
    if mark.verdict == "unreadable":
        return Cell(name, answer, mark.verdict, mark, "It could not be read.")
    if mark.verdict == "unfinished" and isinstance(part, ProofPart):
        return Cell(name, answer, mark.verdict, mark, "Its words may finish the proof.")
    return Cell(name, answer, mark.verdict, mark)
