from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tutor.authoring.verify import verify
from tutor.cli.context import AsJson, deriving, pack_folder, tracked
from tutor.cli.screen import count, finish, print_json, say
from tutor.course.errors import BrokenFile, Problem
from tutor.engine.pack import open_pack
from tutor.study import home


def command(
    ctx: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A pack; by default, the one in use.")
    ] = None,
    variants: Annotated[
        int, typer.Option(metavar="N", min=0, help="Check variants 1 to N of each exercise.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Check a pack's answers, variants, hints and working.

    Exit status is 1 if there are problems.

    \b
    Examples:
      tutor verify
      tutor verify my-pack --variants 50
    """
    folder = folder or pack_folder(ctx)
    try:
        pack = open_pack(folder, home.cache_folder(), deriving, retry_broken=True)
        problems = verify(pack, variants, partial(tracked, doing="Verifying"))
        exercises = len(pack.exercises)
    except BrokenFile as broken:
        problems, exercises = broken.problems, 0
    problems = [Problem(str(folder / each.file), each.line, each.message) for each in problems]
    if as_json:
        print_json({"exercises": exercises, "variants": variants, "problems": problems})
    elif problems:
        for problem in problems:
            say((f"{problem.file}:{problem.line}: ", "bold"), problem.message)
        say(count(len(problems), "problem") + ".", lead=("✗ ", "red"))
    else:
        checked = (
            f"{count(exercises, 'exercise')}, and {count(variants, 'variant')} of each that varies"
        )
        say(f"Verified {checked}.", lead=("✓ ", "green"))
    finish(int(bool(problems)))
