from typing import Annotated

import typer

from tutor.authoring.worksheet import worksheet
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
    chosen = [pack.variant(e.id, variant) for e in pack.select(ids or (), level, worked, topic)]
    sheet = worksheet(pack, chosen, solutions)
    if as_json:
        print_json({"variant": variant, "markdown": sheet})
    else:
        verbatim(sheet)
