from typing import Annotated

import typer

from tutor.api.authoring import make_worksheet
from tutor.cli.context import (
    AsJson,
    Ids,
    Level,
    Topic,
    VariantNumber,
    Worked,
    mention_problems,
    pack_of,
)
from tutor.cli.screen import print_json, verbatim
from tutor.cli.views import figure_as_text


def command(
    ctx: typer.Context,
    ids: Ids = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    variant: VariantNumber = 0,
    solutions: Annotated[bool, typer.Option("--solutions", help="Print the key.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print exercises as Markdown with LaTeX mathematics.

    \b
    Examples:
      tutor worksheet --level 2 --variant 17 > sheet.md
      tutor worksheet --level 2 --variant 17 --solutions > key.md
    """
    pack = pack_of(ctx)
    mention_problems(pack)
    entries = pack.select(ids or (), level, worked, topic)
    result = make_worksheet(pack, entries, variant, solutions, figure_as_text)
    if as_json:
        print_json(result)
    else:
        verbatim(result.markdown)
