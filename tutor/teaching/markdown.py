"""The one Markdown writer, for worksheets, homework, a class's feedback and notebooks.

Mathematics is written as LaTeX between $ signs, which pandoc and Jupyter both read. A *block* is
one paragraph, heading, list or table, as a string of Markdown, and `page` joins blocks into a
document. Text from an author or a learner is escaped here, unless a docstring says otherwise.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from tutor.maths.printer import latex
from tutor.teaching.passage import Code, Passage, TextTable
from tutor.teaching.question import AskedPart, Drawing, Heading
from tutor.teaching.solution import ShownStep
from tutor.teaching.wording import STANDINGS

if TYPE_CHECKING:  # feedback.py imports this module, to show a calculation in a notebook
    from tutor.teaching.feedback import CheckedLink, MarkedPart

# Draws a figure: either in characters, or as a picture's address, which begins with SVG_ADDRESS.
Draw = Callable[[Drawing], str]

SVG_ADDRESS = "data:image/svg+xml;base64,"
END_OF_MATHEMATICS = "<!-- -->"
LINE_BREAK = "  \n"
# The other kinds' instructions say how to type an answer, which a reader of paper does not need.
KINDS_WITH_INSTRUCTIONS = ("number", "formula", "vector", "range", "select", "match")
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#$|~^&@!]|(?<=^)[-+:=]|(?<=\d)[.)](?=\s)")
_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


# Text and layout


def page(blocks: Iterable[str]) -> str:
    """Join the blocks that are not empty into a document, with a blank line between them."""
    return "\n\n".join(filter(None, blocks)) + "\n"


def escaped(text: str) -> str:
    """Return plain text on one line, with a backslash before whatever could be read as markup."""
    return _MARKUP.sub(r"\\\g<0>", _SPACES_AND_CONTROLS.sub(" ", text))


def markdown(passage: Passage) -> str:
    """Return a passage as Markdown: words escaped, mathematics as $LaTeX$, and code fenced."""
    text = ""
    for span in passage.spans:
        if isinstance(span, Code):
            text = f"{text.rstrip(LINE_BREAK)}\n\n{_code_or_table(span)}\n\n"
        elif not isinstance(span, str):
            text += f"${latex(span).strip()}$"
        else:
            # To pandoc, a $ before a digit is money and not the end of mathematics.
            if text.endswith("$") and span[:1].isdigit():
                text += END_OF_MATHEMATICS
            lines = re.split(r"\s*\n\s*", span.lstrip() if text.endswith("\n") else span)
            text += LINE_BREAK.join(map(escaped, lines))
    return text.strip()


def heading_block(level: int, text: str) -> str:
    """Return a Markdown heading, such as "## 4.1" for level 2."""
    return f"{'#' * level} {escaped(text)}"


def title_blocks(title: str, student: str = "") -> list[str]:
    """Return the blocks that open a document: its title, and "For: NAME" if it is a student's."""
    blocks = [heading_block(1, title)]
    if student:
        blocks.append(f"For: {escaped(student)}")
    return blocks


def table_block(rows: Sequence[Sequence[str]]) -> str:
    """Return a Markdown table whose header is the first row. The cells are already Markdown."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def bold(text: str) -> str:
    """Return plain text as bold Markdown."""
    return f"**{escaped(text)}**"


def italic(text: str) -> str:
    """Return plain text as italic Markdown."""
    return f"*{escaped(text)}*"


# Questions and solutions


def question_blocks(heading: Heading, draw: Draw | None = None) -> list[str]:
    """Return the blocks that come before an exercise's parts: title, question, figure, forecast."""
    return [
        f"{heading_block(2, heading.exercise)} {escaped(heading.title)}",
        markdown(heading.question),
        *figure_blocks(heading.figure, draw),
        _labelled("Forecast.", heading.forecast),
    ]


def part_blocks(
    asked: AskedPart, draw: Draw | None = None, letter: str = "", hints: Sequence[Passage] = ()
) -> list[str]:
    """Return the blocks that ask one part, with its figure, its options and any hints.

    The part is labelled with `letter`, such as "(a)", or without one by its name. How to answer is
    said only for KINDS_WITH_INSTRUCTIONS.
    """
    question = f"**{letter or escaped(asked.part) + '.'}** {markdown(asked.ask)}"
    if asked.kind in KINDS_WITH_INSTRUCTIONS:
        gap = "\n\n" if "\n" in asked.ask else " "
        question += f"{gap}*({markdown(asked.form)})*"
    return [
        question,
        *figure_blocks(asked.figure, draw),
        escaped(asked.before_items),
        "\n".join(map(_list_item, asked.items)),
        *(_labelled(f"Hint {number}.", hint) for number, hint in enumerate(hints, 1)),
    ]


def solution_blocks(
    steps: Iterable[ShownStep],
    outcome: Passage,
    lesson: Passage,
    answers: Sequence[str],
    draw: Draw | None = None,
) -> list[str]:
    """Return the blocks of a solution: its steps, how the forecast came out, lesson and answers.

    `answers` holds an `answer_block` for each part, or is empty if they are shown elsewhere.
    """
    blocks = [heading_block(3, "Solution")]
    for step in steps:
        blocks += map(markdown, (step.say, *step.work))
        blocks += figure_blocks(step.figure, draw)
    blocks += [_labelled("The forecast.", outcome), _labelled("Lesson.", lesson)]
    return [*blocks, heading_block(3, "Answers"), *answers] if answers else blocks


def figure_blocks(figure: Drawing | None, draw: Draw | None) -> list[str]:
    """Return blocks with a figure's title and picture, if any. Without `draw`, a note stands in."""
    if figure is None:
        return []
    if draw is None:
        return [italic(figure.title), italic("The terminal draws this figure.")]
    picture = draw(figure)
    if not picture.startswith(SVG_ADDRESS):
        return [italic(figure.title), _fenced(picture)]
    axes = "; ".join(f"{plot.y_label} against {plot.x_label}" for plot in figure.plots)
    return [italic(figure.title), f"![{escaped(f'A plot of {axes}')}]({picture})"]


def answer_block(part: str, lines: Sequence[Passage], letter: str = "") -> str:
    """Return a part's right answer under its name and letter, such as "**(a)** **E2:** $0.76$".

    The lines are joined by semicolons. But code is an indented block, and key points are a list.
    """
    label = f"**{letter}** {bold(part + ':')}" if letter else bold(part + ":")
    if all(isinstance(span, Code) for line in lines for span in line.spans):
        return f"{label}\n\n" + "\n".join(f"    {line}" for line in lines)
    if all(line.startswith("•") for line in lines):
        return f"{label}\n\n" + "\n".join(map(_list_item, lines))
    return f"{label} {'; '.join(map(markdown, lines))}"


# Verdicts


def verdict_blocks(parts: Iterable["MarkedPart"], remaining: Sequence[str]) -> list[str]:
    """Return blocks with each part's verdict and feedback, and then the parts still unsolved.

    A verdict is preceded by the answer's lines with their standings, and followed by any checklist.
    """
    blocks = []
    for part in parts:
        blocks += _line_blocks(part)
        verdict = f"{bold(part.verdict.capitalize())} for {escaped(part.part)}:"
        reading = f" {markdown(part.read_as)}." if part.read_as else ""
        blocks.append(f"{verdict}{reading} {markdown(part.feedback)}".strip())
        blocks.append(_checklist_block(part))
    if remaining:
        blocks.append(f"Still open: {escaped(', '.join(remaining))}.")
    return blocks


def explanation_blocks(part: "MarkedPart") -> list[str]:
    """Return blocks that explain a verdict: each line of working, the feedback, and the slip."""
    blocks = _line_blocks(part)
    is_calculated = any(sign in part.read_as for sign in "=≈")
    if not blocks and is_calculated and part.verdict in ("incorrect", "close"):
        blocks = [f"Read as {markdown(part.read_as)}."]
    blocks.append(markdown(part.feedback))
    for line in part.changed_lines:
        blocks.append(f"The rule: {markdown(line.rule)}{LINE_BREAK}Yours: {markdown(line.yours)}")
    return [*blocks, _checklist_block(part)]


def graded_block(
    label: str, result: str, answer: str | None, feedback: str, expected: str, comment: str
) -> str:
    """Return the block that tells a student how one part of their homework was marked.

    `label` names the part, as in "4.1 rate", and `result` is such as "close, 0.5 of 1". That and
    `feedback` are already Markdown. `answer` is None for a blank, and empty texts are left out.
    """
    lines = [f"{bold(label + ':')} {result}."]
    if answer is not None:
        lines.append(f"You wrote: {LINE_BREAK.join(map(escaped, answer.splitlines()))}")
    lines.append(feedback)
    if expected:
        lines.append(f"A right answer: {escaped(expected)}")
    lines.append(escaped(comment))
    return LINE_BREAK.join(filter(None, lines))


def link_block(link: "CheckedLink") -> str:
    """Return a block that says that one link of a calculation holds, or why it is false."""
    if link.holds:
        return f"✓ **Holds**: {markdown(link.link)}"
    return f"✗ **False**: {markdown(link.link)}, since {markdown(link.why)}."


def diagnosis_block(name: str, verdict: str, feedback: Passage) -> str:
    """Return a block with an optimizer's name and verdict in bold, and then its feedback."""
    return f"{bold(f'{name}: {verdict}.')} {markdown(feedback)}"


def _line_blocks(part: "MarkedPart") -> list[str]:
    """Return a block for each line of an answer, with how it stands and why.

    A lone line is left out, unless it is a proof or is only working.
    """
    if len(part.lines) == 1 and part.kind != "proof" and not part.is_only_working:
        return []
    blocks = []
    for line in part.lines:
        sign, words, _ = STANDINGS[line.standing]
        said = " – ".join(filter(None, (markdown(line.read_as), markdown(line.why))))
        blocks.append(f"{sign}{bold(words)}: {said}")
    return blocks


def _checklist_block(part: "MarkedPart") -> str:
    """Return a list of what an answer had to do, each ticked or crossed, or "" if it has none."""
    return "\n".join(f"- {'✓' if c.met else '✗'} {markdown(c.claim)}" for c in part.checklist)


def _labelled(label: str, passage: Passage) -> str:
    """Return a passage as Markdown behind an italic label, or "" if the passage is empty."""
    return f"{italic(label)} {markdown(passage)}" if passage else ""


def _code_or_table(span: Code) -> str:
    """Return a table as a Markdown table, and any other code as a fenced block."""
    if isinstance(span, TextTable):
        return table_block([[_cell(cell) for cell in row] for row in span.rows])
    return _fenced(span)


def _cell(passage: Passage) -> str:
    """Return a passage as Markdown in which no bar of an absolute value can end a table's cell."""
    return re.sub(r"(\\left|\\right)\|", r"\1\\vert{}", markdown(passage))


def _fenced(code: str) -> str:
    """Return code between fences that are longer than any run of backticks within it."""
    fence = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
    return f"{fence}\n{code}\n{fence}"


def _list_item(item: Passage) -> str:
    """Return one of a part's items, such as "A. It grows", as a line of a Markdown list."""
    bullet, text = item.partition(" ")[0], markdown(Passage(item.spans[1:]))
    return f"- {text}" if bullet == "•" else f"- **{bullet}** {text}"
