"""The part of the grammar that reads functions, limits and equations.

The part of the grammar that reads sums, with their limits before or after their terms.
"""

from tutor.errors import NotationError
from tutor.maths import spellings
from tutor.maths.grammar import Grammar, read_bare_name
from tutor.maths.spellings import BRACKETS
from tutor.maths.tokens import Token, closing
from tutor.maths.tree import (
    ONE,
    Call,
    Name,
    Negate,
    Node,
    Power,
    Sum,
    T,
    Vector,
    added,
    names,
    quotient,
    shifted,
    whole,
)


def read_call(parser: Grammar) -> Node:
    function = parser.function() or "sqrt"
    token = parser.take()
    if function == "sum":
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
    fewest, most = spellings.ARGUMENTS.get(function, (1, 1))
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


USAGE = "Give the sum its counter and both limits, as in sum(g_k^2, k, 1, t)."
Limits = tuple[str, Node, Node]


def read_sum(parser: Grammar, start: Token) -> Sum:
    if parser.implied_limits and not _has_limits(parser):
        return _from_one_to_t(parser, start)
    parser.accept("_", "from", "over", "for")
    opening = parser.accept(*BRACKETS) if _limits_are_next(parser, 1) else None
    if opening or _limits_are_next(parser, 0):
        body, limits = _limits_then_body(parser, opening)
    else:
        body, limits = _body_then_limits(parser)
    parser.bind(limits[0], start.at)
    return Sum(body, *limits)


def _has_limits(parser: Grammar) -> bool:
    rest = parser.tokens[parser.place :]
    if rest[0].text == "(":
        rest = rest[: closing(rest, 0) + 2]
    return any(token.text in ("=", ",", "from", "for", "over") for token in rest)


def _from_one_to_t(parser: Grammar, start: Token) -> Sum:
    parser.has_guessed = True
    named = parser.script() if parser.accept("_") else None
    parser.accept("of")
    body = parser.product()
    letters = [name.name for name in names(named or body) if name.name in ("k", "i", "j", "s", "n")]
    indexed_by_t = any(name.index == T for name in names(body))
    counter, *_ = [*letters, "t" if indexed_by_t else "k"]
    parser.bind(counter, start.at)
    return Sum(body, counter, ONE, T)


def _limits_are_next(parser: Grammar, ahead: int) -> bool:
    return parser.peek(ahead).kind == "word" and parser.peek(ahead + 1).text in ("=", "from")


def _limits_then_body(parser: Grammar, opening: Token | None) -> tuple[Node, Limits]:
    """`Σ_{k=1}^t …`, `Σ(k=1..t) …`, `sum(k=1..t, …)` and `sum from k=1 to t of …`."""
    variable = parser.take().text
    parser.take()
    first = _limit_of_a_sum(parser)
    if opening and parser.accept(BRACKETS[opening.text]):
        opening = None
    raised = parser.expect("^", "..", "…", "to", "→", ",", ":", problem=USAGE).text == "^"
    limits = variable, first, parser.script() if raised else _limit_of_a_sum(parser)
    if opening and parser.accept(",", "of", ":"):
        body = parser.expression()
        parser.close(opening)
        return body, limits
    if opening:
        parser.close(opening)
    parser.accept("of")
    return parser.product(), limits


def _body_then_limits(parser: Grammar) -> tuple[Node, Limits]:
    """`sum(…, k, 1, t)`, `Sum(…, (k, 1, t))`, `sum(… for k in range(1, t+1))` and their kin."""
    parser.accept("of")
    # In "sum of (1-rho)*… for k = …", the bracket is the term's and not the sum's.
    inside = parser.tokens[parser.place : closing(parser.tokens, parser.place)]
    holds_limits = any(token.text in (",", "for", "from", "over") for token in inside)
    openings = [parser.accept("(", "[") if holds_limits else None]
    if openings[0] and parser.peek().text == "[":
        openings.append(parser.take())
    body = parser.expression()
    parser.expect(",", "for", "from", "over", problem=USAGE)
    openings.append(parser.accept(*BRACKETS))
    if parser.peek().kind != "word" and parser.peek().text != "_":
        raise parser.error(USAGE)
    variable = parser.take().text
    parser.expect(",", "=", "in", "from", problem=USAGE)
    if parser.accept("range"):
        stops = parser.arguments()
        if len(stops) > 2:
            raise parser.error(USAGE)
        first, last = stops[0] if len(stops) == 2 else whole(0), shifted(stops[-1], -1)
    else:
        first = _limit_of_a_sum(parser)
        parser.expect(",", "..", "…", "to", ":", problem=USAGE)
        last = _limit_of_a_sum(parser)
    for opening in filter(None, reversed(openings)):
        parser.close(opening)
    return body, (variable, first, last)


def _limit_of_a_sum(parser: Grammar) -> Node:
    """A limit has no products, so that the term after `k=1 to t` is not taken for a factor."""
    terms = [Negate(_term(parser)) if parser.accept("-") else _term(parser)]
    while sign := parser.accept("+", "-"):
        terms.append(_term(parser) if sign.text == "+" else Negate(_term(parser)))
    if parser.peek().text == "*" or (parser.peek().kind == "word" and not parser.peek().spaced):
        raise parser.error("Put a limit that is a product in brackets.")
    return added(terms)


def _term(parser: Grammar) -> Node:
    """In `Σ_k=1^t` the raised t is the upper limit, and in `1..10^2` the 2 is an exponent."""
    base = parser.script()
    is_power = parser.peek().text == "^" and parser.peek(2).text in (",", ")", "}", "")
    if not is_power:
        return base
    parser.take()
    return Power(base, parser.script())
