"""The calculator and the lessons, which look the same in a session as outside one."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from tutor.cli import views
from tutor.cli.screen import say, width
from tutor.cli.wrapping import cells
from tutor.notation.errors import NotationError, PastLimit, Undefined

if TYPE_CHECKING:
    from tutor.study.glossary import Page
    from tutor.teaching.calculation import Calculated


def calculation(result: Calculated) -> None:
    for link in result.links:
        if link.holds:
            say(("Holds", "bold green"), f": {link.link}", lead=("✓ ", "green"))
        else:
            say(("False", "bold red"), f": {link.link}, since {link.why}.", lead=("✗ ", "red"))
    if not result.links:
        say((result.result, views.MATHS))


def not_calculated(typed: str, error: NotationError, errors: bool = False) -> None:
    if isinstance(error, Undefined | PastLimit):
        say(("No value", "bold yellow"), f": {error}", lead=("? ", "yellow"), errors=errors)
    else:
        views.unreadable(typed, str(error), error.at, errors)


def page(shown: Page) -> None:
    if shown.title:
        say((shown.title, "bold underline"))
    for heading, section in groupby(shown.steps, key=lambda step: step.heading):
        steps = list(section)
        is_list = len(steps) > 1 and not any(step.work for step in steps)
        say("\n", (heading, "bold"))
        for step in steps:
            views.step(step, lead="• " if is_list else "")
    widest = max(map(cells, shown.terms), default=0)
    for term, meaning in shown.terms.items():
        if widest > width() // 3:
            say((f"{term}: ", views.MATHS), meaning)
        else:
            gap = " " * (widest - cells(term))
            say(meaning, lead=(f"  {term}{gap}  ", views.MATHS))
    if shown.drills:
        say("\n", ("Drill it: ", "bold"), f"tutor practice --topic {shown.topic}")
        say((" ".join(shown.drills), "dim"))
