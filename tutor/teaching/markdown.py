"""Passages as Markdown with LaTeX mathematics, for a worksheet or a notebook."""

import re
from collections.abc import Sequence

from tutor.notation.printer import latex
from tutor.teaching.passage import Passage
from tutor.teaching.question import AskedPart, Heading

_MEANS_SOMETHING = re.compile(r"[\\`*_{}\[\]<>#$|~^&@!]|(?<=^)[-+:=]|(?<=\d)[.)](?=\s)")


def escaped(text: str) -> str:
    return _MEANS_SOMETHING.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))


def markdown(passage: Passage) -> str:
    text = ""
    for span in passage.spans:
        if not isinstance(span, str):
            text += f"${latex(span)}$"
            continue
        # To pandoc, a $ before a digit is money and not the end of mathematics.
        if text.endswith("$") and span[:1].isdigit():
            text += "<!-- -->"
        text += escaped(span)
    return text.strip()


def question_blocks(heading: Heading) -> list[str]:
    blocks = [
        f"## {escaped(heading.exercise)} {escaped(heading.title)}",
        markdown(heading.question),
    ]
    if heading.forecast:
        blocks.append(f"*Forecast.* {markdown(heading.forecast)}")
    return blocks


def part_blocks(asked: AskedPart) -> list[str]:
    # The other kinds' forms say how to type an answer, which paper does not need.
    form = f" *({markdown(asked.form)})*" if asked.kind in ("number", "formula") else ""
    blocks = [f"**{escaped(asked.part)}.** {markdown(asked.ask)}{form}"]
    if asked.items:
        blocks.append("\n".join(map(_item, asked.items)))
    return blocks


def answer_block(part: str, lines: Sequence[Passage]) -> str:
    """Several lines with no mathematics in them are a program."""
    is_program = len(lines) > 1 and all(isinstance(s, str) for line in lines for s in line.spans)
    if is_program:
        return f"**{escaped(part)}:**\n\n" + "\n".join(f"    {line}" for line in lines)
    return f"**{escaped(part)}:** {'; '.join(map(markdown, lines))}"


def _item(item: Passage) -> str:
    bullet, text = item.partition(" ")[0], markdown(Passage(item.spans[1:]))
    return f"- {text}" if bullet == "•" else f"- **{bullet}** {text}"
