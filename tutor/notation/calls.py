"""The part of the grammar that reads functions, limits and equations."""

from tutor.notation import tables
from tutor.notation.errors import NotationError
from tutor.notation.grammar import Grammar
from tutor.notation.names import read_bare_name
from tutor.notation.tokens import Token
from tutor.notation.tree import ONE, Call, Name, Node, Power, Vector, quotient, whole


def read_call(parser: Grammar) -> Node:
    function = parser.function() or "sqrt"
    token = parser.take()
    if function == "sum":
        from tutor.notation.sums import read_sum  # which most answers do without

        return read_sum(parser, token)
    if function == "solve":
        return _equation(parser, token)
    if function == "limit" and (parser.accept("_") or parser.peek(2).text == "→"):
        return _limit(parser)
    if function == "sqrt" and parser.peek().text == "[" and parser.peek(3).text == "{":
        degree = parser.group()
        return Power(parser.group(), quotient(ONE, degree))
    base = _base(parser) if function == "log" else []
    exponent = parser.script() if parser.accept("^") else None  # as in ln^2(x)
    arguments = parser.arguments() + base
    if function == "norm" or (function in ("min", "max") and len(arguments) == 1):
        parser.note_a_vector(token)
    value = _applied(function, arguments, token)
    return Power(value, exponent) if exponent else value


def _limit(parser: Grammar) -> Node:
    opening = parser.take()
    if not parser.accept_all("t", "→", "inf"):
        raise NotationError("The only limit that I know is for t → ∞.", opening.at)
    parser.close(opening)
    return Call("limit", (parser.product(),))


def _base(parser: Grammar) -> list[Node]:
    """That of `log_2 x` or `log2(x)`, if there is one."""
    is_written_on = parser.peek().kind == "number" and parser.peek(1).text == "("
    return [parser.script()] if parser.accept("_") or is_written_on else []


def _equation(parser: Grammar, start: Token) -> Node:
    usage = "Write solve(left = right, unknown)."
    opening = parser.expect("(", problem=usage)
    left = parser.expression()
    parser.expect("=", problem=usage)
    right = parser.expression()
    parser.expect(",", problem=usage)
    unknown = read_bare_name(parser)
    parser.close(opening)
    parser.bind(unknown, start.at)
    return Call("solve", (left, right, Name(unknown)))


def _applied(function: str, arguments: list[Node], token: Token) -> Node:
    """Functions that are another operation in disguise become that operation."""
    fewest, most = tables.ARGUMENTS.get(function, (1, 1))
    if not fewest <= len(arguments) <= most:
        amount = "one argument" if most == 1 else f"{max(fewest, 2)} arguments"
        raise NotationError(f"{function} takes {amount}.", token.at)
    match function, arguments:
        case "pow", [base, exponent]:
            return Power(base, exponent)
        case "square", [base]:
            return Power(base, whole(2))
        case "norm" | "diag", [_, _, *_]:
            return Call(function, (Vector(tuple(arguments)),))
        case "clip", [value, low, high]:
            return Call("min", (Call("max", (value, low)), high))
        case "float", [value]:
            return value
        case "log", [value, base]:
            return quotient(Call("ln", (value,)), Call("ln", (base,)))
    return Call("ln" if function == "log" else function, tuple(arguments))
