"""Exercises as Markdown with LaTeX mathematics, for pandoc or any viewer."""

from tutor import kinds
from tutor.packs.pack import Pack
from tutor.runs.variant import Variant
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


def worksheet(pack: Pack, variants: list[Variant], solutions: bool, draw: Draw) -> str:
    number = variants[0].number
    title = f"# {escaped(pack.title)}" + (": solutions" if solutions else "")
    program = "tutor" if pack.is_built_in else "tutor --pack DIR"
    usage = f"`{program} check ID ANSWER --variant {number}`"
    blocks = [title, f"**Variant {number}.** Check your answers with {usage}."]
    for variant in variants:
        blocks += question_blocks(heading(variant), draw)
        for name in variant.exercise.parts:
            blocks += part_blocks(kinds.ask(variant, name), draw)
        if solutions:
            blocks += _key(variant, draw)
    return "\n\n".join(blocks) + "\n"


def _key(variant: Variant, draw: Draw) -> list[str]:
    blocks = ["### Solution"]
    for step in filter(None, (*solution(variant), closing_check(variant))):
        blocks += filter(None, map(markdown, (step.say, *step.work)))
        blocks += figure_blocks(step.figure, draw)
    ending = moral(variant)
    if ending.outcome:
        blocks.append(f"*The forecast.* {markdown(ending.outcome)}")
    if ending.lesson:
        blocks.append(f"*Lesson.* {markdown(ending.lesson)}")
    blocks.append("### Answers")
    for name in variant.exercise.parts:
        blocks.append(answer_block(name, kinds.model_lines(variant, name)))
    return blocks
