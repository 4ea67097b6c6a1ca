from typing import Annotated

import typer

from tutor.cli import aids
from tutor.cli.context import AsJson, pack_of
from tutor.cli.screen import print_json
from tutor.study.explanations import explanation


def command(
    ctx: typer.Context,
    topic: Annotated[
        list[str] | None, typer.Argument(metavar="[TOPIC]", help="A topic, a symbol, or: symbols.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read a lesson, or look up a symbol.

    \b
    Examples:
      tutor explain rmsprop
      tutor explain rho
      tutor explain symbols
    """
    page = explanation(pack_of(ctx), " ".join(topic or ()))
    if as_json:
        print_json(page)
    else:
        aids.page(page)
