"""The calculator and the lessons, which are the same in a session as outside one."""

from tutor.cli import views
from tutor.cli.screen import say
from tutor.engine.pack import Pack
from tutor.grading.calculator import calculate
from tutor.grading.links import with_value
from tutor.notation.errors import NotationError, PastLimit, Undefined
from tutor.study.explanations import explanation


def show_calculation(typed: str, errors: bool = False) -> int:
    try:
        result = calculate(typed)
    except (Undefined, PastLimit) as error:
        say(("No value", "bold yellow"), f": {error}", lead=("? ", "yellow"), errors=errors)
        return 2
    except NotationError as error:
        views.unreadable(typed, str(error), error.at, errors)
        return 2
    for link in result.links:
        if link.failure:
            say(("False", "bold red"), f": {link}, since {link.failure}.", lead=("✗ ", "red"))
        else:
            say(("Holds", "bold green"), f": {link}", lead=("✓ ", "green"))
    if not result.links:
        value = "" if result.value is None else with_value(result.last, result.value, 12)
        say((result.read_as + value, views.MATHS))
    return int(result.holds is False)


def show_explanation(pack: Pack, word: str) -> None:
    page = explanation(pack, word)
    say((page.title, "bold underline"))
    for heading, steps in page.sections:
        say("\n", (heading, "bold"))
        for step in steps:
            views.step(step, lead="• " if len(steps) > 1 and not any(s.work for s in steps) else "")
    widest = max(map(len, page.terms), default=0)
    for term, meaning in page.terms.items():
        say(meaning, lead=(f"  {term:{widest}}  ", views.MATHS))
    if page.drills:
        say("\n", ("Drill it: ", "bold"), f"tutor practice --topic {page.topic}")
        say((" ".join(page.drills), "dim"))
