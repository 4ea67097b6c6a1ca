"""What goes on a worksheet, its key and its solutions. teaching/markdown.py writes each block."""

from collections.abc import Sequence
from decimal import Decimal
from textwrap import indent
from typing import Literal

from tutor import kinds
from tutor.course.parts import CodePart
from tutor.course.variant import Variant
from tutor.diagnosis.starters import code_to_begin_with
from tutor.maths.numbers import written
from tutor.packs.pack import Pack
from tutor.teaching.markdown import (
    Draw,
    answer_block,
    heading_block,
    italic,
    part_blocks,
    question_blocks,
    solution_blocks,
    title_blocks,
)
from tutor.teaching.question import heading, moral
from tutor.teaching.solution import ShownStep, closing_check, solution

SheetContent = Literal["questions", "key", "solutions"]
RULED_LINE = "\\_" * 56
LINES_TO_WRITE_ON = {"explain": 4, "proof": 8, "rule": 3, "code": 12}  # other kinds get one


def worksheet_blocks(
    pack: Pack, variants: list[Variant], content: SheetContent, draw: Draw, title: str
) -> list[str]:
    """Return the Markdown blocks of the exercises' questions, their key or their solutions.

    The variants all have the same number.
    """
    number = variants[0].number
    program = "tutor" if pack.is_built_in else "tutor --pack DIR"
    usage = f"Check your answers with `{program} check ID ANSWER --variant {number}`."
    if content == "questions":
        blocks = opening_blocks(title)
    else:
        blocks = title_blocks(f"{title}: {content}")
    blocks.append(f"**Variant {number}.** {usage}")
    for variant in variants:
        if content == "key":
            blocks += [heading_block(2, variant.exercise.id), *_answers(variant)]
        elif content == "solutions":
            blocks += exercise_blocks(variant, draw, has_room=False)
            blocks += worked_solution(variant, solution(variant), draw, _answers(variant))
        else:
            blocks += exercise_blocks(variant, draw)
    return blocks


def opening_blocks(title: str, student: str = "") -> list[str]:
    """Return the Markdown blocks that open a sheet: its title, whose it is, a line for a name."""
    return [*title_blocks(title, student), f"Name: {RULED_LINE[:80]}"]


def exercise_blocks(variant: Variant, draw: Draw, has_room: bool = True) -> list[str]:
    """Return the Markdown blocks that set one exercise, with each part's letter and marks.

    If `has_room`, each part is followed by ruled lines for its answer.
    """
    blocks = question_blocks(heading(variant), draw)
    for place, (name, part) in enumerate(variant.exercise.parts.items()):
        blocks += part_blocks(kinds.ask(variant, name), draw, letter(place))
        blocks.append(indent(starter_code(variant, name), "    "))
        blocks.append(italic(f"{variant.exercise.id} {name}, {marks(part.worth)}"))
        if has_room:
            blocks += [RULED_LINE] * LINES_TO_WRITE_ON.get(part.kind, 1)
    return blocks


def letter(place: int) -> str:
    """Return the label of the part at this index: "(a)" for 0, "(z)" for 25, "(aa)" for 26."""
    return f"({chr(ord('a') + place % 26) * (place // 26 + 1)})"


def marks(points: Decimal | int) -> str:
    """Return a number of points in words, such as "1 mark" or "2.5 marks"."""
    return f"{written(Decimal(points))} {'mark' if points == 1 else 'marks'}"


def starter_code(variant: Variant, name: str) -> str:
    """Return the code that a part gives the learner to begin with, or "" if it asks for none."""
    part = variant.exercise.parts[name]
    return code_to_begin_with(variant, part).strip("\n") if isinstance(part, CodePart) else ""


def worked_solution(
    variant: Variant, steps: list[ShownStep], draw: Draw, answers: Sequence[str] = ()
) -> list[str]:
    """Return the Markdown blocks of a solution: `steps`, its check, its moral and any `answers`."""
    with_its_check = filter(None, (*steps, closing_check(variant)))
    ending = moral(variant)
    return solution_blocks(with_its_check, ending.outcome, ending.lesson, answers, draw)


def _answers(variant: Variant) -> list[str]:
    """Return a Markdown block for each part, with its letter, its name and its right answer."""
    return [
        answer_block(name, kinds.model_lines(variant, name), letter(place))
        for place, name in enumerate(variant.exercise.parts)
    ]
