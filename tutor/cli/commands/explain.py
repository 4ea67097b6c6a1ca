from typing import Annotated

import typer

from tutor.cli import views
from tutor.cli.context import AsJson, pack_of
from tutor.cli.screen import print_json, say
from tutor.engine.pack import Pack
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
