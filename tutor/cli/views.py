"""How questions, working and verdicts look."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.cli.screen import READING_WIDTH, Piece, say, width
from tutor.grading.verdict import Mark
from tutor.notation.printer import unicode
from tutor.notation.tree import Chain
from tutor.runs.variant import Variant
from tutor.teaching.prose import Prose, said, text_of

if TYPE_CHECKING:
    from tutor.teaching.question import Ask
    from tutor.teaching.solution import ShownStep

MATHS = "cyan"
VERDICTS = {
    "correct": ("✓ ", "Correct", "green"),
    "close": ("~ ", "Close", "yellow"),
    "follows": ("~ ", "Follows", "yellow"),
    "unfinished": ("… ", "Unfinished", "yellow"),
    "unreadable": ("? ", "Unreadable", "yellow"),
    "incorrect": ("✗ ", "Incorrect", "red"),
}
LONGEST_ECHO = 300


def _line_length() -> int:
    """Layout keeps to a readable width even in a pipe, where nothing is wrapped."""
    return min(width(), READING_WIDTH)


def heading(variant: Variant, place: str = "") -> None:
    exercise = variant.exercise
    kind = "Worked example" if exercise.forecast else ""
    level = kind if exercise.level is None else f"Level {exercise.level}"
    number = f"variant {variant.number}" if variant.number else ""
    title, aside = (
        f"{exercise.id}  {exercise.title}",
        " · ".join(filter(None, (level, number, place))),
    )
    gap = _line_length() - len(title) - len(aside)
    say((title, "bold"), " " * gap if gap > 1 else "\n", (aside, "dim"))
    say(said(exercise.question, variant))


def ask(asked: Ask, label: str = "") -> None:
    name, question, form = f"{label}: " if label else "", text_of(asked.ask), text_of(asked.form)
    fits = (len(name + question) % width()) + len(form) + 3 <= width()
    say((name, MATHS), (question, "bold"), " " if fits else "\n", (f"({form})", "dim"))
    if asked.kind in ("proof", "rule"):
        say("It must state:" if asked.kind == "proof" else "It must have these properties:")
    for mark, item in asked.items:
        say(text_of(item), lead=f"  {mark} ")


def hint(rung: int, rungs: int, words: Prose) -> None:
    say((f"Hint {rung} of {rungs}. ", "yellow"), text_of(words))


def verdict(mark: Mark, quantity: str = "") -> None:
    sign, word, style = VERDICTS[mark.verdict]
    read_as = (
        mark.read_as if len(mark.read_as) < LONGEST_ECHO else mark.read_as[:LONGEST_ECHO] + "…"
    )
    reading = read_as if mark.verdict == "correct" else f"read as {read_as}"
    about = f" for {quantity}" if quantity else ""
    stop = "" if reading.endswith((".", "…")) else "."
    say((word, f"bold {style}"), f"{about}: {reading}{stop} {mark.feedback}", lead=(sign, style))
    unmet = ("  ✗ ", "red") if mark.verdict == "incorrect" else ("  · ", "")
    for is_met, claim in mark.checklist:
        say(claim, lead=("  ✓ ", "green") if is_met else unmet)


def unreadable(typed: str, message: str, at: int | None, errors: bool = False) -> None:
    sign, word, style = VERDICTS["unreadable"]
    say((word, f"bold {style}"), f": {message}", lead=(sign, style), errors=errors)
    if at is not None:
        reach = min(width(errors), 80) // 2 - 3
        start = max(at - reach, 0)
        excerpt = typed[start : at + reach].replace("\n", ";")
        say(excerpt, lead="    ", errors=errors)
        say(("^", style), lead=" " * (4 + at - start), errors=errors)


def working(line: Prose, indent: str = "    ") -> None:
    """A chain that is too long for the screen takes a line for each link."""
    whole = text_of(line)
    *label, chain = line
    if len(indent + whole) <= _line_length() or not isinstance(chain, Chain) or not chain.relations:
        say((whole, MATHS), lead=indent)
        return
    left = text_of((*label, chain.sides[0])) + " "
    if len(left) > width() // 3:
        say((left, MATHS), lead=indent)
        left = "  "
    for _, relation, side in chain.links():
        say((unicode(side), MATHS), lead=(f"{indent}{left}{relation} ", MATHS))
        left = " " * len(left)


def step(shown: ShownStep, lead: Piece = "") -> None:
    if words := text_of(shown.say):
        say(words, lead=lead)
    indent = " " * (2 + len(lead if isinstance(lead, str) else lead[0]))
    for line in shown.work:
        working(line, indent)
    if shown.figure:
        from tutor.cli.plots import draw  # uniplot and NumPy

        say()
        draw(shown.figure)


def moral(variant: Variant) -> None:
    """How a worked example ends."""
    exercise = variant.exercise
    if exercise.forecast:
        say(("The forecast. ", "bold"), said(exercise.forecast.outcome, variant))
    if exercise.lesson:
        say(("The lesson. ", "bold"), said(exercise.lesson, variant))


def quantity(variant: Variant, name: str) -> str:
    """A part in words: its name, and what it is the value of."""
    part, setting = variant.exercise.parts[name], variant.setting
    subject = setting.subject(variant.answer(name)) if part.answer else None
    is_known = subject and subject.name in setting.library.symbols
    called = part.called or (setting.library.called(subject.name) if subject and is_known else "")
    return f"{name} ({called})" if called else name


def answer(label: str, lines: list[Prose]) -> None:
    if len(lines) == 1:
        say((text_of(lines[0]), MATHS), lead=f"{label}: ")
        return
    say(f"{label}:")
    for line in lines:
        working(line)


def coding_steps(variant: Variant) -> None:
    say("This part is done in a file, outside a session:")
    say(f"tutor show {variant.exercise.id} --starter > mine.py", lead="    ")
    say(f"tutor check {variant.exercise.id} --file mine.py", lead="    ")
