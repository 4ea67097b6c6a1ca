"""Sheets to hand out, as Markdown with LaTeX mathematics, for pandoc or any viewer."""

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
    escaped,
    figure_blocks,
    markdown,
    part_blocks,
    question_blocks,
)
from tutor.teaching.question import heading, moral
from tutor.teaching.solution import closing_check, solution

Content = Literal["questions", "key", "solutions"]
RULED_LINE = "\\_" * 56
ROOM = {"explain": 4, "proof": 8, "rule": 3, "code": 12}  # in lines, where one is not enough


def worksheet(
    pack: Pack, variants: list[Variant], content: Content, draw: Draw, title: str = ""
) -> str:
    number, title = variants[0].number, title or pack.title
    program = "tutor" if pack.is_built_in else "tutor --pack DIR"
    usage = f"Check your answers with `{program} check ID ANSWER --variant {number}`."
    blocks = opening_blocks(title) if content == "questions" else [f"# {escaped(title)}: {content}"]
    blocks.append(f"**Variant {number}.** {usage}")
    for variant in variants:
        if content == "key":
            blocks += [f"## {escaped(variant.exercise.id)}", *_answers(variant)]
        elif content == "solutions":
            blocks += [*exercise_blocks(variant, draw, has_room=False), *_solution(variant, draw)]
        else:
            blocks += exercise_blocks(variant, draw)
    return page(blocks)


def page(blocks: list[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def opening_blocks(title: str, student: str = "") -> list[str]:
    whose = [f"For: {escaped(student)}"] if student else []
    return [f"# {escaped(title)}", *whose, f"Name: {RULED_LINE[:80]}"]


def exercise_blocks(variant: Variant, draw: Draw, has_room: bool = True) -> list[str]:
    blocks = question_blocks(heading(variant), draw)
    for place, (name, part) in enumerate(variant.exercise.parts.items()):
        blocks += part_blocks(kinds.ask(variant, name), draw, _letter(place))
        if isinstance(part, CodePart):
            blocks.append(indent(code_to_begin_with(variant, part).strip("\n"), "    "))
        marks = f"{written(part.worth)} {'mark' if part.worth == 1 else 'marks'}"
        blocks.append(f"*{escaped(f'{variant.exercise.id} {name}')}, {marks}*")
        blocks += [RULED_LINE] * ROOM.get(part.kind, 1) if has_room else []
    return blocks


def _letter(place: int) -> str:
    """After z come aa, bb and so on."""
    return f"({chr(ord('a') + place % 26) * (place // 26 + 1)})"


def _solution(variant: Variant, draw: Draw) -> list[str]:
    blocks = ["### Solution"]
    for step in filter(None, (*solution(variant), closing_check(variant))):
        blocks += filter(None, map(markdown, (step.say, *step.work)))
        blocks += figure_blocks(step.figure, draw)
    ending = moral(variant)
    if ending.outcome:
        blocks.append(f"*The forecast.* {markdown(ending.outcome)}")
    if ending.lesson:
        blocks.append(f"*Lesson.* {markdown(ending.lesson)}")
    return [*blocks, "### Answers", *_answers(variant)]


def _answers(variant: Variant) -> list[str]:
    return [
        f"**{_letter(place)}** {answer_block(name, kinds.model_lines(variant, name))}"
        for place, name in enumerate(variant.exercise.parts)
    ]
