"""Why a run on floats could not take a step. Decimals take it again, as they name the cause."""

from contextlib import suppress

from tutor.notation.errors import DividesByZero, NotationError
from tutor.notation.evaluate import Arithmetic, evaluate
from tutor.notation.printer import unicode
from tutor.notation.tree import Divisor, Node, names, walk
from tutor.runs.columns import Columns
from tutor.runs.losses import Loss

FADED = 1e-290
TOO_LARGE = "A value is too large for a float, whose limit is 1e308."


def has_faded(coordinates: list[Columns]) -> bool:
    """Whether some state was lately so small that it may have been rounded to 0."""
    state = (each.columns[name] for each in coordinates for name in each.rule.state)
    return any(0 < abs(value) < FADED for column in state for value in column[-3:])


def why_stopped(coordinates: list[Columns], loss: Loss | None, t: int, error: Exception) -> str:
    if loss and (cause := _in_the_loss(coordinates, loss, t)):
        return cause
    for coordinate in coordinates:
        if cause := _in_the_rule(coordinate, t):
            return cause
    if isinstance(error, NotationError):
        return str(error)
    return TOO_LARGE if isinstance(error, OverflowError) else "It has no value in floats."


def _in_the_loss(coordinates: list[Columns], loss: Loss, t: int) -> str:
    paths = [each.columns["theta"] for each in coordinates]
    formulas = [("The gradient", slope, t - 1) for slope in loss.slopes.values()]
    if all(len(path) > t for path in paths):
        formulas.append(("The loss", loss.formula, t))
    for called, formula, step in formulas:
        try:
            evaluate(formula, loss.bound(path[step] for path in paths))
        except NotationError as error:
            return f"{called} has no value there. {error}"
    return ""


def _in_the_rule(coordinate: Columns, t: int) -> str:
    unfilled = [name for name, column in coordinate.columns.items() if len(column) <= t]
    if "g" in unfilled:
        return ""
    for name in unfilled:
        try:
            with Arithmetic():
                coordinate.at(name, t)
        except DividesByZero as error:
            return _zero_divisor(coordinate, coordinate.rule.line(name, t), t) or str(error)
        except NotationError as error:
            return str(error)
    return ""


def _zero_divisor(coordinate: Columns, line: Node, t: int) -> str:
    divisors = (node.operand for node in walk(line) if isinstance(node, Divisor))
    for divisor in divisors:
        with suppress(NotationError), Arithmetic():
            if not coordinate.formula_at(divisor, t):
                cause = _cause(coordinate, divisor, t)
                return f"It divides by {unicode(divisor)}, which is 0{cause}"
    return ""


def _cause(coordinate: Columns, divisor: Node, t: int) -> str:
    """A decay rate of 1 keeps an average at 0. Failing that, a guard of 0 is to blame."""
    constants, rule = coordinate.constants, coordinate.rule
    lines = (rule.line(each.name, t) for each in names(divisor) if each.name in rule.state)
    behind = (name for formula in (divisor, *lines) for name in names(formula))
    if ones := [name for name in behind if name.index is None and constants.get(name.name) == 1]:
        return f" as {unicode(ones[0])} = 1."
    guards = [name.name for name in names(divisor) if constants.get(name.name) == 0]
    return f". Try --set {guards[0]}=1e-8." if guards else "."
