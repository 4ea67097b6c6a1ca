from typing import Annotated

import typer

from tutor.api.show import Shown, show, starter
from tutor.cli import views
from tutor.cli.context import AsJson, Id, VariantNumber, pack_of, store_of
from tutor.cli.screen import print_json, say, verbatim


def command(
    ctx: typer.Context,
    exercise: Id,
    hints: Annotated[
        int, typer.Option(metavar="N", min=0, help="Also show each part's first N hints.")
    ] = 0,
    as_starter: Annotated[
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
    if as_starter:
        file = starter(exercise, variant=variant, pack=pack)
        if as_json:
            print_json(file)
        else:
            verbatim(file.starter)
        return
    result = show(exercise, hints=hints, variant=variant, pack=pack, record=store_of(pack))
    if as_json:
        print_json(result)
    else:
        _show(result)


def _show(result: Shown) -> None:
    views.heading(result)
    if result.forecast:
        say("\n", ("Forecast: ", "bold"), result.forecast)
    for part in result.parts:
        say()
        views.ask(part, label=part.part)
        for number, rung in enumerate(part.hints, 1):
            views.hint(number, part.hints_in_all, rung)
        views.coding_steps(result.exercise, result.variant, part)
