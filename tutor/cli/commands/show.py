from typing import Annotated

import typer

from tutor.cli import views
from tutor.cli.context import AsJson, Id, VariantNumber, pack_of, store_of
from tutor.cli.screen import print_json, say, verbatim
from tutor.notation.numbers import written
from tutor.runs.variant import Variant
from tutor.study.sitting import Sitting
from tutor.teaching.code import coding_part, starter
from tutor.teaching.hints import hints as ladder
from tutor.teaching.prose import said, text_of
from tutor.teaching.question import ask, statement


def command(
    ctx: typer.Context,
    exercise: Id,
    hints: Annotated[
        int, typer.Option(metavar="N", min=0, help="Also show each part's first N hints.")
    ] = 0,
    starter: Annotated[
        bool, typer.Option("--starter", help="Print the Python file for a coding exercise.")
    ] = False,
    variant: VariantNumber = 0,
    as_json: AsJson = False,
) -> None:
    """Show a question.

    \b
    Examples:
      tutor show 4.1
      tutor show 4.1 --variant 7 --hints 2
    """
    pack = pack_of(ctx)
    chosen = pack.variant(exercise, variant)
    if starter:
        _print_starter(chosen, as_json)
        return
    if hints:
        Sitting(chosen, store_of(pack)).look_up("hint", chosen.exercise.parts)
    if as_json:
        print_json(_as_json(chosen, hints))
        return
    views.heading(chosen)
    if forecast := chosen.exercise.forecast:
        say("\n", ("Forecast: ", "bold"), said(forecast.ask, chosen))
    for name, part in chosen.exercise.parts.items():
        say()
        views.ask(ask(chosen, name), label=name)
        rungs = ladder(chosen, name) if hints else []
        for number, rung in enumerate(rungs[:hints], 1):
            views.hint(number, len(rungs), rung)
        if part.kind == "code":
            views.coding_steps(chosen)


def _print_starter(variant: Variant, as_json: bool) -> None:
    source = starter(variant, coding_part(variant))
    if as_json:
        print_json({"exercise": variant.exercise.id, "starter": source})
    else:
        verbatim(source)


def _as_json(variant: Variant, hints: int) -> dict[str, object]:
    exercise = variant.exercise
    parts = [
        {
            "part": asked.part,
            "kind": asked.kind,
            "ask": text_of(asked.ask),
            "form": text_of(asked.form),
            "items": [f"{mark} {text_of(item)}" for mark, item in asked.items],
            "hints": [text_of(rung) for rung in ladder(variant, asked.part)[:hints]],
        }
        for asked in (ask(variant, name) for name in exercise.parts)
    ]
    return {
        "exercise": exercise.id,
        "variant": variant.number,
        "title": exercise.title,
        "question": text_of(statement(variant)),
        "given": {name: written(value, 50) for name, value in variant.given.items()},
        "main": variant.main,
        "parts": parts,
    }
