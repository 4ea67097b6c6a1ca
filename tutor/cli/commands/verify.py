from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tutor.api.authoring import verify_pack
from tutor.cli.context import AsJson, deriving, pack_folder, tracked
from tutor.cli.screen import finish, print_json, say
from tutor.notation.numbers import count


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
    verifying = partial(tracked, doing="Verifying")
    result = verify_pack(folder or pack_folder(ctx), variants, deriving, verifying)
    if as_json:
        print_json(result)
    elif result.problems:
        for problem in result.problems:
            say((f"{problem.file}:{problem.line}: ", "bold"), problem.message)
        say(count(len(result.problems), "problem") + ".", lead=("✗ ", "red"))
    else:
        exercises, others = count(result.exercises, "exercise"), count(variants, "variant")
        say(f"Verified {exercises}, and {others} of each that varies.", lead=("✓ ", "green"))
    finish(1 if result.problems else 0)
