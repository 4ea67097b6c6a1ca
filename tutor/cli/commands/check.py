"""The commands `check` and `calc`."""

from pathlib import Path
from typing import Annotated

import typer

from tutor.api.check import Checked, calc, check
from tutor.cli import verdicts
from tutor.cli.context import AsJson, Id, PythonPath, VariantNumber, pack_of, store_of
from tutor.cli.screen import complain, finish, print_json, say, show
from tutor.errors import NotationError


def check_command(
    ctx: typer.Context,
    exercise: Id,
    answers: Annotated[
        list[str] | None, typer.Argument(metavar="ANSWER...", help="One for each part.")
    ] = None,
    part: Annotated[str | None, typer.Option(metavar="NAME", help="The part answered.")] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your Python, for a coding exercise.")
    ] = None,
    python: PythonPath = None,
    variant: VariantNumber = 0,
    as_json: AsJson = False,
) -> None:
    """Mark answers.

    Exit status is 0 if all are correct, 1 if one is not, and 2 if one cannot be read.

    \b
    Examples:
      tutor check 4.1 0.0303
      tutor check 4.1 E=10.9 'rate=0.1/sqrt(10.9)'
      tutor check 3.1 --part G 't*c^2'
    """
    pack = pack_of(ctx)
    is_coding = not pack.entry(exercise).typed_parts
    if is_coding and not file and answers and answers[0].endswith((".py", ".ipynb")):
        file = Path(answers.pop(0))
    result = check(
        exercise,
        *answers or (),
        part=part,
        file=file,
        python=python,
        variant=variant,
        pack=pack,
        record=store_of(pack),
    )
    if as_json:
        print_json(result)
    else:
        _show_verdicts(result)
    found = {marked.verdict for marked in result.parts}
    if "unreadable" in found:
        finish(2)
    finish(0 if found == {"correct"} else 1)


def _show_verdicts(result: Checked) -> None:
    """Print each part's verdict and what is still open, or why the answers could not be read."""
    if result.advice:
        for part in result.parts:
            show(*verdicts.unreadable(part.answer, part.feedback, part.at), errors=True)
        complain(result.advice)
        return
    for part in result.parts:
        show(*verdicts.verdict(part, f"{part.part} ({part.called})" if part.called else part.part))
    remaining = ", ".join(result.remaining)
    say((f"Still open: {remaining}." if remaining else "Nothing is left open.", "dim"))


def calc_command(
    text: Annotated[list[str], typer.Argument(help="An expression, or a chain of working.")],
    as_json: AsJson = False,
) -> None:
    """Evaluate an expression, or check working link by link.

    Any short name is a real variable. Exit status is 1 if a link is false.

    \b
    Examples:
      tutor calc '0.1/sqrt(10.9)'
      tutor calc '(a+b)^2 = a^2 + 2ab + b^2'
    """
    typed = " ".join(text).strip()
    try:
        result = calc(typed)
    except NotationError as error:
        if as_json:
            nothing = {"read_as": "", "value": None, "holds": None}
            print_json(nothing | {"error": str(error), "at": error.at})
        else:
            show(*verdicts.calculation_error(typed, error), errors=True)
        finish(2)
    if as_json:
        print_json(result)
    else:
        show(*verdicts.calculation(result))
    finish(1 if result.holds is False else 0)
