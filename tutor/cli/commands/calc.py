from typing import Annotated

import typer

from tutor.api.calc import calc
from tutor.cli import aids
from tutor.cli.context import AsJson
from tutor.cli.screen import finish, print_json
from tutor.notation.errors import NotationError


def command(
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
            aids.not_calculated(typed, error, errors=True)
        finish(2)
    if as_json:
        print_json(result)
    else:
        aids.calculation(result)
    finish(1 if result.holds is False else 0)
