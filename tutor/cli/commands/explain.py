from typing import Annotated

import typer

from tutor.cli.aids import show_explanation
from tutor.cli.context import AsJson, pack_of
from tutor.cli.screen import print_json
from tutor.study.explanations import explanation
from tutor.teaching.prose import text_of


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
    pack, word = pack_of(ctx), " ".join(topic or ())
    if not as_json:
        show_explanation(pack, word)
        return
    page = explanation(pack, word)
    sections = [
        {"heading": heading, "say": text_of(step.say), "work": [*map(text_of, step.work)]}
        for heading, steps in page.sections
        for step in steps
    ]
    print_json({"title": page.title, "steps": sections, "terms": page.terms, "drills": page.drills})
