"""Passages as Markdown with LaTeX mathematics, for a worksheet or a notebook."""

import re
from collections.abc import Callable, Sequence

from tutor.maths.printer import latex
from tutor.teaching.passage import Code, Passage, Table
from tutor.teaching.question import AskedPart, Drawing, Heading

Draw = Callable[[Drawing], str]
LINE_BREAK = "  \n"
_MEANS_SOMETHING = re.compile(r"[\\`*_{}\[\]<>#$|~^&@!]|(?<=^)[-+:=]|(?<=\d)[.)](?=\s)")


def escaped(text: str) -> str:
    return _MEANS_SOMETHING.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))


def markdown(passage: Passage) -> str:
    text = ""
    for span in passage.spans:
        if isinstance(span, Code):
            text = f"{text.rstrip(LINE_BREAK)}\n\n{_block(span)}\n\n"
        elif not isinstance(span, str):
            text += f"${latex(span).strip()}$"
        else:
            # To pandoc, a $ before a digit is money and not the end of mathematics.
            if text.endswith("$") and span[:1].isdigit():
                text += "<!-- -->"
            lines = re.split(r"\s*\n\s*", span.lstrip() if text.endswith("\n") else span)
            text += LINE_BREAK.join(map(escaped, lines))
    return text.strip()


def _block(block: Code) -> str:
    if not isinstance(block, Table):
        fence = "`" * max([2, *map(len, re.findall("`+", block))]) + "`"
        return f"{fence}\n{block}\n{fence}"
    heading, *rows = (f"| {' | '.join(map(markdown, row))} |" for row in block.rows)
    return "\n".join([heading, "|---" * len(block.rows[0]) + "|", *rows])


def figure_blocks(figure: Drawing | None, draw: Draw | None) -> list[str]:
    if figure is None:
        return []
    picture = _block(Code(draw(figure))) if draw else "*The terminal draws this figure.*"
    return [f"*{escaped(figure.title)}*", picture]


def question_blocks(heading: Heading, draw: Draw | None = None) -> list[str]:
    blocks = [
        f"## {escaped(heading.exercise)} {escaped(heading.title)}",
        markdown(heading.question),
        *figure_blocks(heading.figure, draw),
    ]
    if heading.forecast:
        blocks.append(f"*Forecast.* {markdown(heading.forecast)}")
    return blocks


def part_blocks(asked: AskedPart, draw: Draw | None = None, letter: str = "") -> list[str]:
    # The other kinds' forms say how to type an answer, which paper does not need.
    is_needed = asked.kind in ("number", "formula", "vector", "range", "select", "match")
    gap = "\n\n" if "\n" in asked.ask else " "
    form = f"{gap}*({markdown(asked.form)})*" if is_needed else ""
    blocks = [f"**{letter or escaped(asked.part) + '.'}** {markdown(asked.ask)}{form}"]
    blocks += figure_blocks(asked.figure, draw)
    if asked.items:
        blocks.append("\n".join(map(_item, asked.items)))
    return blocks


def answer_block(part: str, lines: Sequence[Passage]) -> str:
    if all(isinstance(span, Code) for line in lines for span in line.spans):
        return f"**{escaped(part)}:**\n\n" + "\n".join(f"    {line}" for line in lines)
    return f"**{escaped(part)}:** {'; '.join(map(markdown, lines))}"


def _item(item: Passage) -> str:
    bullet, text = item.partition(" ")[0], markdown(Passage(item.spans[1:]))
    return f"- {text}" if bullet == "•" else f"- **{bullet}** {text}"
