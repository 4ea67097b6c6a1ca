from contextlib import suppress
from typing import Annotated

import typer

from tutor.api.reveal import Revealed, reveal
from tutor.cli import views
from tutor.cli.context import AsJson, Id, VariantNumber, pack_of, store_of
from tutor.cli.screen import is_interactive, print_json, say
from tutor.reading.commands import is_quit


def command(
    ctx: typer.Context,
    exercise: Id,
    at_once: Annotated[bool, typer.Option("--all", help="Do not wait for Enter.")] = False,
    variant: VariantNumber = 0,
    as_json: AsJson = False,
) -> None:
    """Show a solution, a step for each Enter.

    \b
    Examples:
      tutor reveal 2.2
      tutor reveal C3 --all
    """
    pack = pack_of(ctx)
    result = reveal(exercise, variant=variant, pack=pack, record=store_of(pack))
    if as_json:
        print_json(result)
        return
    with suppress(EOFError, KeyboardInterrupt):
        _show(result, waits=is_interactive() and not at_once)


def _show(result: Revealed, waits: bool) -> None:
    views.heading(result)
    if result.forecast:
        say("\n", ("Forecast: ", "bold"), result.forecast)
    if waits:
        say(("Press Enter for each step, or q and Enter to stop.", "dim"))
    for number, step in enumerate(result.steps, 1):
        if not step.heading:
            _pause(waits)
            views.step(step, lead=(f"{number}. ", "bold"))
    _pause(waits)
    say(("Answers", "bold"))
    for name, lines in result.answer_lines.items():
        views.answer(f"  {name}", lines)
    _show_ending(result)


def _show_ending(result: Revealed) -> None:
    for step in result.steps:
        if step.heading:
            say("\n", (f"{step.heading}.", "bold"))
            views.step(step)
    if result.lesson:
        say()
        views.moral(result.outcome, result.lesson)
    if topics := result.lessons:
        say("\n", (f"Related topics: {', '.join(topics)}. Try tutor explain {topics[0]}.", "dim"))


def _pause(waits: bool) -> None:
    """Enter leaves the blank line between steps."""
    if not waits:
        say()
    elif is_quit(input().strip()):
        raise EOFError
