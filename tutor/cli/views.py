"""How questions, solutions and lessons look, in a session or outside one."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text

from tutor.cli.formulas import formula, has_matrix, working
from tutor.cli.screen import (
    READING_WIDTH,
    THEME,
    UNWRAPPED,
    Paragraph,
    StyledText,
    is_terminal,
    print_verbatim,
    say,
    show,
    styled,
    wrap_width,
)
from tutor.marking.findings import BlamedLine
from tutor.packs.glossary import Page
from tutor.teaching.passage import Code, Passage, TextTable
from tutor.teaching.question import AskedPart, Drawing, Heading
from tutor.teaching.solution import ShownStep

LISTS = ("Key facts", "The usual traps", "Sources")  # sections whose steps are shown as bullets


def show_framed(title: str, aside: str, *body: RenderableType) -> None:
    """Print a panel, with its title at the top and `aside` at the bottom; in a pipe, no frame."""
    if is_terminal():
        panel = Panel(
            Group(*body),
            title=styled((title, "bold")),
            title_align="left",
            subtitle=styled(aside) or None,
            subtitle_align="right",
            border_style="accent",
        )
        show(panel)
    else:
        gap = min(wrap_width(), READING_WIDTH) - len(title) - len(aside)
        show(Paragraph(title, " " * gap if gap > 1 else "\n", aside), *body)


def show_title(title: str, aside: str = "", style: str = "bold") -> None:
    """Print a title, and any `aside` after it, at the start of a rule across the screen."""
    text = styled((title, style), (f"  {aside}" if aside else "", "dim"))
    is_ruled = is_terminal() and text.cell_len < wrap_width() - 4
    show(Rule(text, align="left", style="dim") if is_ruled else Paragraph(text))


def show_heading(shown: Heading, place: str = "") -> None:
    """Print an exercise's title, question and figure. `place` is a note like "2 of 5"."""
    if shown.level is None:
        group = "Worked example" if shown.forecast else ""
    else:
        group = f"Level {shown.level}"
    number = f"variant {shown.variant}" if shown.has_new_numbers else ""
    aside = " · ".join(filter(None, (group, number, place)))
    show_framed(f"{shown.exercise}  {shown.title}", aside, *passage(shown.question))
    show_figure(shown.figure)


def passage(shown: Passage, style: str = "", lead: StyledText = "") -> Iterator[RenderableType]:
    """Yield a passage's paragraphs, and between them its code, its tables and its matrices."""
    pieces: list[StyledText] = []
    spans = list(shown.spans)
    for place, span in enumerate(spans):
        alone = Passage([span])
        if not (isinstance(span, Code) or has_matrix(alone)):
            pieces.append((alone, style if isinstance(span, str) else f"{style} maths"))
            continue
        yield from _paragraph(pieces, lead)
        pieces, lead = [], " " * styled(lead).cell_len
        if isinstance(span, Code):
            yield _table(span) if isinstance(span, TextTable) else code(span, indent=4)
            continue
        after = spans[place + 1] if spans[place + 1 :] else ""
        if isinstance(after, str) and after:  # the matrix takes its comma or full stop with it
            spans[place + 1] = after.lstrip(",.;").lstrip(" ")
            alone = Passage([span, after[0] if after[0] in ",.;" else ""])
        yield from formula(alone, lead=f"{lead}    ")
    yield from _paragraph(pieces, lead)


def code(source: str, indent: int = 0) -> Text:
    """Return Python with its syntax coloured, if it is going to a terminal."""
    text = styled(textwrap.indent(source.expandtabs(4), " " * indent))
    if not is_terminal():
        return text
    from pygments.token import Token  # slow, with the lexers that Rich then loads
    from rich.syntax import ANSISyntaxTheme, Syntax

    colours: dict[tuple[str, ...], Style] = {
        Token.Keyword: THEME.styles["accent"],
        Token.Name.Function: THEME.styles["maths"],
        Token.Name.Class: THEME.styles["maths"],
        Token.Number: THEME.styles["unsure"],
        Token.String: THEME.styles["right"],
        Token.Comment: THEME.styles["dim"],
    }
    coloured = Syntax("", "python", theme=ANSISyntaxTheme(colours)).highlight(text.plain)
    return Text(text.plain, spans=coloured.spans)


def blamed_lines(blamed: Sequence[BlamedLine]) -> list[RenderableType]:
    """Return each faulty statement of a program, marked in its source, and what it should be."""
    shown: list[RenderableType] = []
    for each in blamed:
        shown += [Text(), Paragraph((f"{each.place}. ", "bold"), each.say, lead="  ")]
        texts = textwrap.dedent("\n".join(line.text.expandtabs(4) for line in each.excerpt))
        source = Table.grid(padding=(0, 1))
        source.add_column(justify="right", no_wrap=True)
        source.add_column(overflow="fold")
        for line, text in zip(each.excerpt, texts.split("\n"), strict=True):
            number = f"{'→' if line.is_marked else ' '} {line.number} │"
            style = "wrong" if line.is_marked else "dim"
            source.add_row(
                styled((number, style)), code(text) if line.is_marked else styled((text, style))
            )
        if each.should_be:
            source.add_row(styled(("should be │", "right")), code(each.should_be))
        shown.append(Padding(source, (0, 0, 0, 4), expand=False))
    return [*shown, Text()] if shown else []


def show_file(source: str) -> None:
    """Print a Python file: coloured at a terminal, and exactly as it is in a pipe."""
    if is_terminal():
        show(code(source.rstrip()))
    else:
        print_verbatim(source)


def show_command(command: str) -> None:
    """Print a command, indented. Where it is broken, a backslash tells the shell to go on."""
    lines = [""]
    for word in map(shlex.quote, shlex.split(command)):
        if lines[-1] and len(lines[-1] + word) + len("     \\") > wrap_width():
            lines.append("  ")
        lines[-1] += word + " "
    show(styled(("\\\n".join(lines), "accent")), indent=2, width=UNWRAPPED)


def show_figure(drawing: Drawing | None) -> None:
    """Print a blank line and the figure, or nothing if there is none."""
    if drawing:
        from tutor.cli.plots import show_plots  # slow: it loads uniplot and NumPy

        say("\n", (drawing.title, "bold"))
        show_plots(drawing.plots)


def figure_as_text(drawing: Drawing) -> str:
    """Return a figure's plots as plain text, for a worksheet."""
    from tutor.cli.plots import drawing_as_text  # slow: it loads uniplot and NumPy

    return drawing_as_text(drawing)


def show_part(asked: AskedPart, lead: StyledText = "") -> None:
    """Print a part's question, the form that its answer takes, its figure and any options."""
    form = f"({asked.form})"
    if "\n" in asked.ask or has_matrix(asked.ask):
        show(*passage(asked.ask, "bold", lead), Paragraph((form, "dim")))
    else:
        length = styled(lead, asked.ask).cell_len
        fits = length % wrap_width() + len(form) < wrap_width()
        say(lead, (asked.ask, "bold"), " " if fits else "\n", (form, "dim"))
    show_figure(asked.figure)
    if asked.before_items:
        say(asked.before_items)
    for item in asked.items:
        bullet, _, words = item.partition(" ")
        say(words, lead=(f"  {bullet} ", "accent"))


def hint(number: int, total: int, words: Passage) -> list[RenderableType]:
    """Return a hint, headed "Hint 2 of 3." or the like."""
    return after_opening((f"Hint {number} of {total}. ", "bold unsure"), words)


def step(shown: ShownStep, lead: StyledText = "") -> list[RenderableType]:
    """Return the words and the working of one step of a solution or a lesson."""
    return [*passage(shown.say, lead=lead), *working(shown.work, 2 + styled(lead).cell_len)]


def show_step(shown: ShownStep, lead: StyledText = "") -> None:
    """Print one step of a solution or a lesson, with its figure."""
    show(*step(shown, lead))
    if shown.command:
        show_command(shown.command)
    show_figure(shown.figure)


def show_moral(outcome: Passage, lesson: Passage) -> None:
    """Print the end of a worked example: how the forecast turned out, and the lesson."""
    for opening, text in (("The forecast. ", outcome), ("The lesson. ", lesson)):
        if text:
            show(*after_opening((opening, "bold"), text))


def answer(label: str, lines: Sequence[Passage]) -> list[RenderableType]:
    """Return an answer after its label: on the same line, or below if it has several lines."""
    if any(isinstance(span, Code) for line in lines for span in line.spans):
        return [Paragraph(f"{label}:"), code("\n".join(lines), indent=4)]
    if len(lines) == 1:
        return formula(lines[0], lead=f"{label}: ")
    return [Paragraph(f"{label}:"), *working(lines)]


def show_coding_instructions(exercise: str, variant: int, asked: AskedPart) -> None:
    """Print the commands that fetch and check a coding part's file. Other parts print nothing."""
    exercise += f" --variant {variant}" if variant else ""
    if asked.kind == "code":
        say("This part is done in a file, with `tutor practice` or like this:")
        say((f"tutor show {exercise} --starter > mine.py", "accent"), lead="    ")
        say((f"tutor check {exercise} --file mine.py", "accent"), lead="    ")


def show_page(shown: Page) -> None:
    """Print a page of `explain`: its title, sections, glossary terms and exercises to drill."""
    if shown.title:
        show_title(shown.title, style="bold accent")
    for heading, section in groupby(shown.steps, key=lambda step: step.heading):
        steps = list(section)
        say("\n", (heading, "bold"))
        for place, each in enumerate(steps):
            if heading in LISTS:
                show_step(each, lead="• ")
                continue
            if place:
                say()
            show_step(each)
    show_terms(shown.terms, "maths")
    if shown.drills:
        say("\n", ("Drill it: ", "bold"), (f"tutor practice --topic {shown.topic}", "accent"))
        say((" ".join(shown.drills), "dim"))


def show_terms(terms: dict[str, str], style: str) -> None:
    """Print terms beside their meanings: in two columns, unless some term is too wide for that."""
    widest = max(map(cell_len, terms), default=0)
    for term, meaning in terms.items():
        if widest > wrap_width() * 2 // 5:
            say((f"{term}: ", style), meaning)
        else:
            say(meaning, lead=(f"  {term}{' ' * (widest - cell_len(term))}  ", style))


def after_opening(opening: StyledText, text: Passage) -> list[RenderableType]:
    """Return a passage whose first paragraph begins with `opening`, such as "Hint 1 of 3. "."""
    blocks = list(passage(text))
    if blocks and isinstance(blocks[0], Paragraph):
        return [Paragraph(opening, blocks[0].text), *blocks[1:]]
    return [Paragraph(opening), *blocks]


def _paragraph(pieces: list[StyledText], lead: StyledText) -> Iterator[Paragraph]:
    """Yield the pieces as a paragraph, less any blank lines around them, unless they are blank."""
    text = styled(*pieces)
    text.rstrip()
    if text:
        yield Paragraph(text[len(text) - len(text.plain.lstrip("\n")) :], lead=lead)


def _table(shown: TextTable) -> RenderableType:
    """Return an author's table, indented, with its first row as the header."""
    header, *rows = ([styled(cell) for cell in row] for row in shown.rows)
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title in header:
        table.add_column(title, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return Padding.indent(table, 4)
