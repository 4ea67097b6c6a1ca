"""How questions, verdicts, working, calculations and lessons look, in a session or outside one."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from tutor.cli.screen import (
    READING_WIDTH,
    StyledText,
    display_width,
    print_verbatim,
    say,
    unstyled,
    wrap_width,
)
from tutor.errors import NotationError, PastLimit, Undefined
from tutor.maths.printer import unicode
from tutor.maths.tree import Chain
from tutor.packs.glossary import Page
from tutor.teaching.feedback import Calculated, MarkedPart
from tutor.teaching.passage import Code, Passage
from tutor.teaching.question import AskedPart, Drawing, Heading
from tutor.teaching.solution import ShownStep

MATHS = "cyan"  # the style of mathematics
BULLET = "• "
# The sign, the words and the colour for each verdict, and for each standing of a line.
VERDICTS = {
    "correct": ("✓ ", "Correct", "green"),
    "close": ("~ ", "Close", "yellow"),
    "follows": ("~ ", "Follows", "yellow"),
    "unfinished": ("… ", "Unfinished", "yellow"),
    "unreadable": ("? ", "Unreadable", "yellow"),
    "incorrect": ("✗ ", "Incorrect", "red"),
    "self-marked": ("· ", "Self-marked", "blue"),
}
STANDINGS = {
    "follows": ("✓ ", "Follows", "green"),
    "not shown": ("… ", "True, but not shown yet", "yellow"),
    "claimed": ("· ", "Claimed", ""),
    "assumed": ("· ", "Assumed", ""),
    "from the assumption": ("✓ ", "Follows from the assumption", "green"),
    "case": ("· ", "Case", ""),
    "in a case": ("· ", "Only in that case", ""),
    "defined": ("· ", "Defined", ""),
    "true": ("✓ ", "True", "green"),
    "noted": ("· ", "Noted", ""),
    "false": ("✗ ", "False", "red"),
    "unread": ("? ", "Not read", "yellow"),
}
LONGEST_ECHO = 300  # characters of an answer that a verdict repeats
MOST_PRINTED_LINES = 20  # of the output of a learner's program


def show_heading(shown: Heading, place: str = "") -> None:
    """Print an exercise's title line, question and figure. `place` is a note like "2 of 5"."""
    if shown.level is None:
        group = "Worked example" if shown.forecast else ""
    else:
        group = f"Level {shown.level}"
    number = f"variant {shown.variant}" if shown.has_new_numbers else ""
    title = f"{shown.exercise}  {shown.title}"
    aside = " · ".join(filter(None, (group, number, place)))
    gap = _line_length() - len(title) - len(aside)
    say((title, "bold"), " " * gap if gap > 1 else "\n", (aside, "dim"))
    show_passage(shown.question)
    show_figure(shown.figure)


def show_passage(shown: Passage, style: str = "", lead: StyledText = "") -> None:
    """Print a passage as wrapped text, with its code and tables indented and never wrapped."""
    for is_code, spans in groupby(shown.spans, key=lambda span: isinstance(span, Code)):
        text = Passage(spans)
        if is_code:
            print_verbatim(textwrap.indent(text.expandtabs(4), "    ") + "\n")
        elif text.strip():
            say((text.strip("\n"), style), lead=lead)
            lead = ""


def show_figure(drawing: Drawing | None) -> None:
    """Print a blank line and the figure, or nothing if there is none."""
    if drawing:
        from tutor.cli.plots import show_drawing  # slow: it loads uniplot and NumPy

        say()
        show_drawing(drawing)


def figure_as_text(drawing: Drawing) -> str:
    """Return a figure's plots as plain text, for a worksheet."""
    from tutor.cli.plots import drawing_as_text  # slow: it loads uniplot and NumPy

    return drawing_as_text(drawing)


def show_part(asked: AskedPart, label: str = "") -> None:
    """Print a part's question, the form that its answer takes, its figure and any options."""
    name, form = f"{label}: " if label else "", f"({asked.form})"
    if "\n" in asked.ask:
        show_passage(asked.ask, "bold", lead=(name, MATHS))
        say((form, "dim"))
    else:
        fits = len(name + asked.ask) % wrap_width() + len(form) < wrap_width()
        say((name, MATHS), (asked.ask, "bold"), " " if fits else "\n", (form, "dim"))
    show_figure(asked.figure)
    if asked.before_items:
        say(asked.before_items)
    for item in asked.items:
        bullet, _, words = item.partition(" ")
        say(words, lead=f"  {bullet} ")


def show_hint(number: int, total: int, words: str) -> None:
    """Print a hint, headed "Hint 2 of 3." or the like."""
    say((f"Hint {number} of {total}. ", "yellow"), words)


def show_verdict(part: MarkedPart, quantity: str = "") -> None:
    """Print a marked answer: verdict, feedback, and any proof lines, checklist, output or plot.

    `quantity` names what was answered, as in "Correct for rate".
    """
    sign, word, style = VERDICTS[part.verdict]
    has_working = part.kind == "proof" or len(part.lines) > 1 or part.is_only_working
    if has_working:
        show_lines(part)
    about = f" for {quantity}" if quantity else ""
    is_read_above = has_working and (part.kind == "proof" or part.is_only_working)
    reading = "" if is_read_above or part.verdict == "self-marked" else _echo_of_answer(part)
    say((word, f"bold {style}"), f"{about}: {reading}{part.feedback}", lead=(sign, style))
    unmet = ("  ✗ ", "red") if part.verdict == "incorrect" else ("  · ", "")
    for number, claim in enumerate(part.checklist, 1):
        if part.verdict == "self-marked":
            say(claim.claim, lead=f"  {number}. ")
        else:
            say(claim.claim, lead=("  ✓ ", "green") if claim.met else unmet)
    show_program_output(part.printed)
    if part.plot:
        from tutor.cli.plots import show_plots  # slow: it loads uniplot and NumPy

        show_plots([part.plot])


def show_program_output(output: str) -> None:
    """Print the first 20 lines of what a learner's program printed, if it printed anything."""
    if output.strip():
        say(("It printed:", "dim"), lead="  ")
        for line in output.splitlines()[:MOST_PRINTED_LINES]:
            say(line, lead="    ")


def show_lines(part: MarkedPart) -> None:
    """Print each marked line with its standing, such as "Follows" or "False"."""
    for line in part.lines:
        sign, words, style = STANDINGS[line.standing]
        if line.read_as:
            how = f" {line.why}" if line.standing == "follows" and line.why else ""
            what = f". {line.why}" if line.standing in ("true", "noted") and line.why else ""
            say((words + how, style), ": ", (line.read_as, MATHS), what, lead=(sign, style))
        else:
            say((words, style), f": {line.why}", lead=(sign, style))


def show_unreadable(typed: str, message: str, at: int | None, errors: bool = False) -> None:
    """Print why `typed` could not be read, and an excerpt with a caret at index `at` if given."""
    sign, word, style = VERDICTS["unreadable"]
    say((word, f"bold {style}"), f": {message}", lead=(sign, style), errors=errors)
    if at is not None:
        reach = min(wrap_width(errors), 80) // 2 - 3
        start = max(at - reach, 0)
        excerpt = typed[start : at + reach].replace("\n", ";")
        say(excerpt, lead="    ", errors=errors)
        say(("^", style), lead=" " * (4 + at - start), errors=errors)


def show_working(line: Passage, indent: str = "    ") -> None:
    """Print a line of working. A chain too long for the screen takes a line for each link."""
    if line.startswith(BULLET):
        say((line.removeprefix(BULLET), MATHS), lead=indent + BULLET)
        return
    *label, chain = line.spans
    if len(indent + line) <= _line_length() or not isinstance(chain, Chain) or not chain.relations:
        say((line, MATHS), lead=indent)
        return
    left = Passage((*label, chain.sides[0])) + " "
    if len(left) > wrap_width() // 3:
        say((left, MATHS), lead=indent)
        left = "  "
    for _, relation, side in chain.links():
        say((unicode(side), MATHS), lead=(f"{indent}{left}{relation} ", MATHS))
        left = " " * len(left)


def show_step(shown: ShownStep, lead: StyledText = "") -> None:
    """Print one step of a solution or lesson: its words, its working and its figure."""
    show_passage(shown.say, lead=lead)
    indent = " " * (2 + len(unstyled([lead])))
    for line in shown.work:
        show_working(line, indent)
    show_figure(shown.figure)


def show_moral(outcome: str, lesson: str) -> None:
    """Print the end of a worked example: how the forecast turned out, and the lesson."""
    if outcome:
        say(("The forecast. ", "bold"), outcome)
    if lesson:
        say(("The lesson. ", "bold"), lesson)


def show_answer(label: str, lines: Sequence[Passage]) -> None:
    """Print an answer after its label: on the same line, or below if it has several lines."""
    if len(lines) == 1:
        say((lines[0], MATHS), lead=f"{label}: ")
        return
    say(f"{label}:")
    for line in lines:
        show_working(line)


def show_coding_instructions(exercise: str, variant: int, asked: AskedPart) -> None:
    """Print the commands that fetch and check a coding part's file. Other parts print nothing."""
    exercise += f" --variant {variant}" if variant else ""
    if asked.kind == "code":
        say("This part is done in a file, with `tutor practice` or like this:")
        say(f"tutor show {exercise} --starter > mine.py", lead="    ")
        say(f"tutor check {exercise} --file mine.py", lead="    ")


def show_calculation(result: Calculated) -> None:
    """Print the calculator's result: the value, or whether each link of a chain holds."""
    for link in result.links:
        if link.holds:
            say(("Holds", "bold green"), f": {link.link}", lead=("✓ ", "green"))
        else:
            say(("False", "bold red"), f": {link.link}, since {link.why}.", lead=("✗ ", "red"))
    if not result.links:
        say((result.result, MATHS))


def show_calculation_error(typed: str, error: NotationError, errors: bool = False) -> None:
    """Print why the calculator gave no result: `typed` has no value, or could not be read."""
    if isinstance(error, Undefined | PastLimit):
        say(("No value", "bold yellow"), f": {error}", lead=("? ", "yellow"), errors=errors)
    else:
        show_unreadable(typed, str(error), error.at, errors)


def show_page(shown: Page) -> None:
    """Print a page of `explain`: its title, sections, glossary terms and exercises to drill."""
    if shown.title:
        say((shown.title, "bold underline"))
    for heading, section in groupby(shown.steps, key=lambda step: step.heading):
        steps = list(section)
        is_list = len(steps) > 1 and not any(step.work for step in steps)
        say("\n", (heading, "bold"))
        for each in steps:
            show_step(each, lead="• " if is_list else "")
    widest = max(map(display_width, shown.terms), default=0)
    for term, meaning in shown.terms.items():
        if widest > wrap_width() // 3:
            say((f"{term}: ", MATHS), meaning)
        else:
            gap = " " * (widest - display_width(term))
            say(meaning, lead=(f"  {term}{gap}  ", MATHS))
    if shown.drills:
        say("\n", ("Drill it: ", "bold"), f"tutor practice --topic {shown.topic}")
        say((" ".join(shown.drills), "dim"))


def _echo_of_answer(part: MarkedPart) -> str:
    """Return how the answer was read, to go before the feedback, as in "read as 0.3. ".

    A correct answer has no "read as", and a very long one is cut short.
    """
    reading: str = part.read_as
    if len(reading) >= LONGEST_ECHO:
        reading = reading[:LONGEST_ECHO] + "…"
    if part.verdict != "correct":
        reading = f"read as {reading}"
    return f"{reading} " if reading.endswith((".", "…")) else f"{reading}. "


def _line_length() -> int:
    """Return the width to lay lines out in: the wrapping width, but at most 96 even in a pipe."""
    return min(wrap_width(), READING_WIDTH)
