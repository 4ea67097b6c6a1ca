from typing import Annotated

import typer

from tutor.api.authoring import make_worksheet
from tutor.authoring.worksheet import Content
from tutor.cli.context import (
    AsJson,
    Ids,
    Level,
    Title,
    Topic,
    VariantNumber,
    Worked,
    mention_problems,
    pack_of,
)
from tutor.cli.screen import print_json, verbatim
from tutor.cli.views import figure_as_text
from tutor.errors import TutorError


def command(
    ctx: typer.Context,
    ids: Ids = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    variant: VariantNumber = 0,
    solutions: Annotated[bool, typer.Option("--solutions", help="Add the solutions.")] = False,
    key: Annotated[bool, typer.Option("--key", help="Print the answers alone.")] = False,
    title: Title = "",
    as_json: AsJson = False,
) -> None:
    """Print exercises as Markdown with LaTeX mathematics.

    \b
    Examples:
      tutor worksheet --level 2 --variant 17 > sheet.md
      tutor worksheet --level 2 --variant 17 --key > key.md
    """
    pack = pack_of(ctx)
    mention_problems(pack)
    entries = pack.select(ids or (), level, worked, topic)
    if solutions and key:
        raise TutorError("Give either --key or --solutions, not both.")
    content: Content = "key" if key else "questions"
    result = make_worksheet(
        pack, entries, variant, "solutions" if solutions else content, figure_as_text, title
    )
    if as_json:
        print_json(result)
    else:
        verbatim(result.markdown)
