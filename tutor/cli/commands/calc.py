from typing import Annotated

import typer

from tutor.cli.aids import show_calculation
from tutor.cli.context import AsJson
from tutor.cli.screen import finish, print_json
from tutor.grading.calculator import calculate
from tutor.notation.errors import NotationError
from tutor.notation.numbers import written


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
    finish(_print_json(typed) if as_json else show_calculation(typed, errors=True))


def _print_json(typed: str) -> int:
    try:
        result = calculate(typed)
    except NotationError as error:
        print_json(
            {"read_as": "", "value": None, "holds": None, "error": str(error), "at": error.at}
        )
        return 2
    value = None if result.value is None else written(result.value, 30)
    links = [
        {"link": str(each), "holds": not each.failure, "why": each.failure} for each in result.links
    ]
    print_json({"read_as": result.read_as, "value": value, "holds": result.holds, "links": links})
    return int(result.holds is False)
