import shlex
from pathlib import Path
from typing import Annotated

import typer

from tutor.api.authoring import new_pack
from tutor.cli.context import AsJson
from tutor.cli.screen import print_json, say


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")],
    as_json: AsJson = False,
) -> None:
    """Start a pack of your own exercises. Nothing is overwritten.

    \b
    Example:
      tutor new my-pack
    """
    written = new_pack(folder)
    if as_json:
        print_json(written)
        return
    say("Wrote:")
    for path in written.files:
        say(path, lead="  ")
    say("Edit an exercise, and then:")
    say(f"tutor verify {shlex.quote(str(folder))}", lead="  ")
    say(f"tutor --pack {shlex.quote(str(folder))} practice", lead="  ")
