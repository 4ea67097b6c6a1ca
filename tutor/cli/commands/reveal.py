from contextlib import suppress
from typing import Annotated

import typer

from tutor.cli import views
from tutor.cli.context import AsJson, Id, VariantNumber, pack_of, store_of
from tutor.cli.screen import is_interactive, print_json, say
from tutor.engine.pack import Pack
from tutor.runs.variant import Variant
from tutor.study.sitting import Sitting
from tutor.teaching.prose import said, text_of
from tutor.teaching.solution import closing_check, shown_answer, solution, typed_answer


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
    chosen = pack.variant(exercise, variant)
    Sitting(chosen, store_of(pack)).look_up("reveal", chosen.exercise.parts)
    if as_json:
        print_json(_as_json(chosen))
        return
    with suppress(EOFError, KeyboardInterrupt):
        _show(pack, chosen, waits=is_interactive() and not at_once)


def _show(pack: Pack, variant: Variant, waits: bool) -> None:
    exercise = variant.exercise
    views.heading(variant)
    if exercise.forecast:
        say("\n", ("Forecast: ", "bold"), said(exercise.forecast.ask, variant))
    if waits:
        say(("Press Enter for each step, or q and Enter to stop.", "dim"))
    for number, step in enumerate(solution(variant), 1):
        _pause(waits)
        views.step(step, lead=(f"{number}. ", "bold"))
    _pause(waits)
    say(("Answers", "bold"))
    for name in exercise.parts:
        views.answer(f"  {name}", shown_answer(variant, name))
    if check := closing_check(variant):
        say("\n", ("The check.", "bold"))
        views.step(check)
    if exercise.lesson:
        say()
        views.moral(variant)
    if topics := [topic for topic in exercise.topics if pack.lesson(topic)]:
        say("\n", (f"Related topics: {', '.join(topics)}. Try tutor explain {topics[0]}.", "dim"))


def _pause(waits: bool) -> None:
    """Enter leaves the blank line between steps."""
    if not waits:
        say()
    elif input().strip().casefold() in ("q", "quit"):
        raise EOFError


def _as_json(variant: Variant) -> dict[str, object]:
    exercise = variant.exercise
    typed = [name for name, part in exercise.parts.items() if part.kind != "code"]
    steps = [*solution(variant), *filter(None, [closing_check(variant)])]
    return {
        "exercise": exercise.id,
        "variant": variant.number,
        "answers": {name: typed_answer(variant, name) for name in typed},
        "steps": [{"say": text_of(s.say), "work": [*map(text_of, s.work)]} for s in steps],
        "lesson": said(exercise.lesson, variant),
        "topics": exercise.topics,
    }
