"""Exercises as Markdown with LaTeX mathematics, for pandoc or any viewer."""

import re
from collections.abc import Iterator

from tutor.course.files import BUILT_IN
from tutor.engine.pack import Pack
from tutor.notation.printer import latex
from tutor.runs.variant import Variant
from tutor.teaching.prose import Prose, prose, text_of
from tutor.teaching.question import ask, statement
from tutor.teaching.solution import closing_check, shown_answer, solution

_MEANS_SOMETHING = re.compile(r"[\\`*_{}\[\]<>#$|~^&@!]|(?<=^)[-+:=]|(?<=\d)[.)](?=\s)")


def worksheet(pack: Pack, variants: list[Variant], solutions: bool) -> str:
    number = variants[0].number
    heading = f"# {escaped(pack.title)}" + (": solutions" if solutions else "")
    call = (
        "tutor check ID ANSWER" if pack.folder == BUILT_IN else "tutor --pack DIR check ID ANSWER"
    )
    usage = f"`{call} --variant {number}`"
    blocks = [heading, f"**Variant {number}.** Check your answers with {usage}."]
    for variant in variants:
        blocks += _question(variant)
        if solutions:
            blocks += _key(variant)
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    return _MEANS_SOMETHING.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))


def _markdown(spans: Prose) -> str:
    text = ""
    for span in spans:
        if not isinstance(span, str):
            text += f"${latex(span)}$"
            continue
        # To pandoc, a $ before a digit is money and not the end of mathematics.
        text += ("<!-- -->" if text.endswith("$") and span[:1].isdigit() else "") + escaped(span)
    return text.strip()


def _question(variant: Variant) -> Iterator[str]:
    exercise = variant.exercise
    yield f"## {escaped(exercise.id)} {escaped(exercise.title)}"
    yield _markdown(statement(variant))
    if exercise.forecast:
        yield f"*Forecast.* {_markdown(prose(exercise.forecast.ask, variant))}"
    for name in exercise.parts:
        asked = ask(variant, name)
        form = f" *({_markdown(asked.form)})*" if asked.kind in ("number", "formula") else ""
        yield f"**{escaped(name)}.** {_markdown(asked.ask)}{form}"
        if asked.items:
            yield "\n".join(
                f"- **{mark}** {_markdown(item)}"
                if asked.kind == "choice"
                else f"- {_markdown(item)}"
                for mark, item in asked.items
            )


def _key(variant: Variant) -> Iterator[str]:
    yield "### Solution"
    for step in filter(None, (*solution(variant), closing_check(variant))):
        yield from filter(None, map(_markdown, (step.say, *step.work)))
    if variant.exercise.forecast:
        yield f"*The forecast.* {_markdown(prose(variant.exercise.forecast.outcome, variant))}"
    if variant.exercise.lesson:
        yield f"*Lesson.* {_markdown(prose(variant.exercise.lesson, variant))}"
    yield "### Answers"
    for name, part in variant.exercise.parts.items():
        lines = shown_answer(variant, name)
        if part.kind == "code":
            yield f"**{escaped(name)}:**"
            yield "\n".join(f"    {text_of(line)}" for line in lines)
        else:
            yield f"**{escaped(name)}:** {'; '.join(map(_markdown, lines))}"
