"""How a verdict looks: on an answer, on each line of working, and on a calculation."""

from rich.console import RenderableType

from tutor.cli.formulas import changed_line, formula, has_matrix
from tutor.cli.screen import Paragraph, wrap_width
from tutor.errors import NotationError, PastLimit, Undefined
from tutor.teaching.feedback import Calculated, MarkedPart
from tutor.teaching.wording import STANDINGS

# The sign, the words and the colour for each verdict, and for each standing of a line.
VERDICTS = {
    "correct": ("✓ ", "Correct", "right"),
    "close": ("~ ", "Close", "unsure"),
    "follows": ("~ ", "Follows", "unsure"),
    "unfinished": ("… ", "Unfinished", "unsure"),
    "unreadable": ("? ", "Unreadable", "unsure"),
    "incorrect": ("✗ ", "Incorrect", "wrong"),
    "self-marked": ("· ", "Self-marked", "maths"),
}
LONGEST_ECHO = 300  # characters of an answer that a verdict repeats
MOST_PRINTED_LINES = 20  # of the output of a learner's program


def verdict(part: MarkedPart, quantity: str = "") -> list[RenderableType]:
    """Return a marked answer: verdict, feedback, and any lines, slip, checklist, output or plot.

    `quantity` names what was answered, as in "Correct for rate".
    """
    sign, word, style = VERDICTS[part.verdict]
    has_working = part.kind == "proof" or len(part.lines) > 1 or part.is_only_working
    shown = marked_lines(part) if has_working else []
    is_echoed = not (part.kind == "proof" or part.is_only_working or part.verdict == "self-marked")
    is_drawn = is_echoed and has_matrix(part.read_as)
    about = f" for {quantity}" if quantity else ""
    said = (_echo_of_answer(part) if is_echoed and not is_drawn else "") + part.feedback
    ending = f": {said}" if said else "."
    shown.append(Paragraph((word, f"bold {style}"), about, ending, lead=(sign, style)))
    if is_drawn:
        shown += formula(part.read_as, lead=("  read as   ", "dim"))
    for line in part.changed_lines:
        shown += changed_line(line.rule, line.yours, "yours", indent=2)
    unmet = ("  ✗ ", "wrong") if part.verdict == "incorrect" else ("  · ", "")
    for number, claim in enumerate(part.checklist, 1):
        if part.verdict == "self-marked":
            shown.append(Paragraph(claim.claim, lead=f"  {number}. "))
        else:
            shown.append(Paragraph(claim.claim, lead=("  ✓ ", "right") if claim.met else unmet))
    if part.blamed:
        from tutor.cli.views import blamed_lines  # slow: it loads Rich's tables

        shown += blamed_lines(part.blamed)
    shown += program_output(part.printed)
    if part.plot:
        from tutor.cli.plots import Plots  # slow: it loads uniplot and NumPy

        shown.append(Plots([part.plot]))
    return shown


def marked_lines(part: MarkedPart) -> list[RenderableType]:
    """Return each marked line with its standing, such as "Follows" or "False"."""
    shown: list[RenderableType] = []
    for line in part.lines:
        sign, words, style = STANDINGS[line.standing]
        if line.read_as:
            how = f" {line.why}" if line.standing == "follows" and line.why else ""
            what = f". {line.why}" if line.standing in ("true", "noted") and line.why else ""
            said = (words + how, style), ": ", (line.read_as, "maths"), what
            shown.append(Paragraph(*said, lead=(sign, style)))
        else:
            shown.append(Paragraph((words, style), f": {line.why}", lead=(sign, style)))
    return shown


def program_output(output: str) -> list[RenderableType]:
    """Return the first 20 lines of what a learner's program printed, if it printed anything."""
    lines = [Paragraph(line, lead="    ") for line in output.splitlines()[:MOST_PRINTED_LINES]]
    return [Paragraph(("It printed:", "dim"), lead="  "), *lines] if output.strip() else []


def unreadable(typed: str, message: str, at: int | None) -> list[RenderableType]:
    """Return why `typed` could not be read, and an excerpt with a caret at index `at` if given."""
    sign, word, style = VERDICTS["unreadable"]
    reason = Paragraph((word, f"bold {style}"), f": {message}", lead=(sign, style))
    if at is None:
        return [reason]
    reach = min(wrap_width(), 80) // 2 - 4
    start = max(at - reach, 0)
    excerpt = Paragraph(typed[start : at + reach].replace("\n", ";"), lead="    ")
    return [reason, excerpt, Paragraph(("^", style), lead=" " * (4 + at - start))]


def calculation(result: Calculated) -> list[RenderableType]:
    """Return the calculator's result: the value, or whether each link of a chain holds."""
    shown: list[RenderableType] = []
    for link in result.links:
        if link.holds:
            shown.append(Paragraph(("Holds", "bold right"), f": {link.link}", lead=("✓ ", "right")))
        else:
            said = f": {link.link}, since {link.why}."
            shown.append(Paragraph(("False", "bold wrong"), said, lead=("✗ ", "wrong")))
    return shown or formula(result.result)


def calculation_error(typed: str, error: NotationError) -> list[RenderableType]:
    """Return why the calculator gave no result: `typed` has no value, or could not be read."""
    if isinstance(error, Undefined | PastLimit):
        return [Paragraph(("No value", "bold unsure"), f": {error}", lead=("? ", "unsure"))]
    return unreadable(typed, str(error), error.at)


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
