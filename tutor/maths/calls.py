"""The part of the grammar that reads functions, limits and equations.

The part of the grammar that reads sums, with their limits before or after their terms.
"""

from tutor.errors import NotationError
from tutor.maths.functions import FUNCTIONS, applied
from tutor.maths.grammar import Grammar, read_bare_name
from tutor.maths.spellings import BRACKETS
from tutor.maths.tokens import Token, closing, top_level
from tutor.maths.tree import (
    ONE,
    Call,
    Name,
    Negate,
    Node,
    Power,
    Sum,
    T,
    added,
    names,
    quotient,
    shifted,
    whole,
)

USAGE = "Give the sum its counter and both limits, as in sum(g_k^2, k, 1, t)."
LIMIT_WORDS = frozenset({"for", "from", "over"})
Limits = tuple[str, Node, Node]  # a sum's counter, and its first and last values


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
    _check_count(function, arguments, token)
    value = applied(function, arguments)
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


def _check_count(function: str, arguments: list[Node], token: Token) -> None:
    """Raise NotationError if the function has been given too few or too many arguments."""
    fewest, most = FUNCTIONS[function].arguments
    if not fewest <= len(arguments) <= most:
        amount = "one argument" if most == 1 else f"{max(fewest, 2)} arguments"
        raise NotationError(f"{function} takes {amount}.", token.at)


def read_sum(parser: Grammar, start: Token) -> Node:
    if parser.implied_limits and not _has_limits(parser):
        return _from_one_to_t(parser, start)
    if _is_sum_of_a_vector(parser):
        bracket = parser.peek()
        vector = parser.group()
        parser.note_a_vector(start)
        parser.vector_sums.append((bracket, parser.previous()))
        return Call("sum", (vector,))
    parser.accept("_", "from", "over", "for")
    opening = parser.accept(*BRACKETS) if _limits_are_next(parser, 1) else None
    if opening or _limits_are_next(parser, 0):
        body, limits = _limits_then_body(parser, opening)
    else:
        body, limits = _body_then_limits(parser)
    parser.bind(limits[0], start.at)
    return Sum(body, *limits)


def _is_sum_of_a_vector(parser: Grammar) -> bool:
    """Say whether the sum that comes next is like `sum(v)`: one bracket, and no limits anywhere."""
    if parser.peek().text != "(":
        return False
    end = closing(parser.tokens, parser.place)
    inside, after = parser.tokens[parser.place + 1 : end], parser.tokens[end + 1 :]
    if not parser.vocabulary.has_vectors and not {"[", ","} <= {token.text for token in inside}:
        return False
    outermost = _outside_brackets(inside)
    # Python's form has its limits inside a list: sum([… for k in range(3)]).
    in_a_list = _outside_brackets(inside[1:-1]) if outermost == ["["] else []
    following = _outside_brackets(after)
    if "," in outermost or "=" in outermost + in_a_list:
        return False
    if following[:1] == [","] and following[2:3] == ["="]:  # sum(g_k), k = 1..t
        return False
    return LIMIT_WORDS.isdisjoint(outermost + in_a_list + following)


def _outside_brackets(tokens: list[Token]) -> list[str]:
    """Return the texts of the tokens that no bracket encloses, with each opening bracket."""
    return [tokens[place].text for place in top_level(tokens)]


def _has_limits(parser: Grammar) -> bool:
    rest = parser.tokens[parser.place :]
    if rest[0].text == "(":
        rest = rest[: closing(rest, 0) + 2]
    return any(token.text in ("=", ",", *LIMIT_WORDS) for token in rest)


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
    holds_limits = any(token.text in (",", *LIMIT_WORDS) for token in inside)
    openings = [parser.accept("(", "[") if holds_limits else None]
    if openings[0] and parser.peek().text == "[":
        openings.append(parser.take())
    body = parser.expression()
    parser.expect(",", *LIMIT_WORDS, problem=USAGE)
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
