"""The part of the parser that reads function calls, limits, equations to solve, and sums.

Each function takes tokens from the parser, from its current place, and returns what they mean.
"""

from tutor.errors import NotationError
from tutor.maths.functions import FUNCTIONS, VectorFunction, applied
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

SUM_USAGE = "Give the sum its counter and both limits, as in sum(g_k^2, k, 1, t)."
LIMIT_WORDS = frozenset({"for", "from", "over"})
Limits = tuple[str, Node, Node]  # a sum's counter, and its first and last values


def read_call(parser: Grammar) -> Node:
    """Read a function with its arguments, such as `ln(x)`, `√2` or a sum, and return its tree."""
    function = parser.function() or "sqrt"
    token = parser.take()
    if function == "sum":
        return _read_sum(parser, token)
    if function == "solve":
        return _read_solve(parser, token)
    if function == "limit" and (parser.accept("_") or parser.peek(2).text == "→"):
        return _read_limit(parser)
    if function == "sqrt" and parser.peek().text == "[" and parser.peek(3).text == "{":
        degree = parser.group()
        return Power(parser.group(), quotient(ONE, degree))
    base = _read_log_base(parser) if function == "log" else []
    exponent = parser.script() if parser.accept("^") else None  # as in ln^2(x)
    known = FUNCTIONS[function]
    takes_one_matrix = isinstance(known, VectorFunction) and known.arguments[1] == 1
    is_bare = takes_one_matrix and parser.peek().text == "["  # as in det [[1, 2], [3, 4]]
    arguments = [parser.group()] if is_bare else parser.arguments() + base
    if function == "norm" or (function in ("min", "max") and len(arguments) == 1):
        parser.note_a_vector(token)
    _check_count(function, arguments, token)
    value = applied(function, arguments)
    return Power(value, exponent) if exponent else value


def _read_limit(parser: Grammar) -> Node:
    """Read the `{t → ∞} x` that follows `lim`, and return the call `limit(x)`."""
    opening = parser.take()
    if not parser.accept_all("t", "→", "inf"):
        raise NotationError("The only limit that I know is for t → ∞.", opening.at)
    parser.close(opening)
    return Call("limit", (parser.product(),))


def _read_log_base(parser: Grammar) -> list[Node]:
    """Read the base in `log_2 x` or `log2(x)`. Return it in a list, which is empty if none."""
    is_written_on = parser.peek().kind == "number" and parser.peek(1).text == "("
    return [parser.script()] if parser.accept("_") or is_written_on else []


def _read_solve(parser: Grammar, start: Token) -> Node:
    """Read the `(left = right, unknown)` that follows `solve`, and return the call."""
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


def _read_sum(parser: Grammar, start: Token) -> Node:
    """Read what follows the word `sum`. Return a `Sum`, or the call `sum(v)` for a vector."""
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
    """Say whether the sum that comes next is like `sum(v)`: one bracket, and no limits anywhere.

    Where the vocabulary has no vectors, the bracket must hold a written one, as `sum([1, 2])` does.
    """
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
    """Say whether the sum that comes next states its limits: it has `=`, a comma, `for` or such."""
    rest = parser.tokens[parser.place :]
    if rest[0].text == "(":
        rest = rest[: closing(rest, 0) + 2]
    return any(token.text in ("=", ",", *LIMIT_WORDS) for token in rest)


def _from_one_to_t(parser: Grammar, start: Token) -> Sum:
    """Read a sum with no limits, and return it as going from 1 to t, with its counter guessed.

    The counter is the first k, i, j, s or n in the sum's subscript, or in its body if it has none.
    Failing that it is t if a name in the body has the subscript t, and otherwise k.
    """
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
    """Say whether `k =` or `k from` begins `ahead` tokens from the parser's place."""
    return parser.peek(ahead).kind == "word" and parser.peek(ahead + 1).text in ("=", "from")


def _limits_then_body(parser: Grammar, opening: Token | None) -> tuple[Node, Limits]:
    """Read a sum whose limits come first, and return (body, (counter, first, last)).

    The forms are `Σ_{k=1}^t …`, `Σ(k=1..t) …`, `sum(k=1..t, …)` and `sum from k=1 to t of …`.
    `opening` is the bracket before the limits, if one has been taken.
    """
    variable = parser.take().text
    parser.take()
    first = _read_sum_limit(parser)
    if opening and parser.accept(BRACKETS[opening.text]):
        opening = None
    raised = parser.expect("^", "..", "…", "to", "→", ",", ":", problem=SUM_USAGE).text == "^"
    limits = variable, first, parser.script() if raised else _read_sum_limit(parser)
    if opening and parser.accept(",", "of", ":"):
        body = parser.expression()
        parser.close(opening)
        return body, limits
    if opening:
        parser.close(opening)
    parser.accept("of")
    return parser.product(), limits


def _body_then_limits(parser: Grammar) -> tuple[Node, Limits]:
    """Read a sum whose body comes first, and return (body, (counter, first, last)).

    The forms are like `sum(…, k, 1, t)`, `Sum(…, (k, 1, t))` and `sum(… for k in range(1, t+1))`.
    """
    parser.accept("of")
    # In "sum of (1-rho)*… for k = …", the bracket is the term's and not the sum's.
    inside = parser.tokens[parser.place : closing(parser.tokens, parser.place)]
    holds_limits = any(token.text in (",", *LIMIT_WORDS) for token in inside)
    openings = [parser.accept("(", "[") if holds_limits else None]
    if openings[0] and parser.peek().text == "[":
        openings.append(parser.take())
    body = parser.expression()
    parser.expect(",", *LIMIT_WORDS, problem=SUM_USAGE)
    openings.append(parser.accept(*BRACKETS))
    if parser.peek().kind != "word" and parser.peek().text != "_":
        raise parser.error(SUM_USAGE)
    variable = parser.take().text
    parser.expect(",", "=", "in", "from", problem=SUM_USAGE)
    if parser.accept("range"):
        stops = parser.arguments()
        if len(stops) > 2:
            raise parser.error(SUM_USAGE)
        first, last = stops[0] if len(stops) == 2 else whole(0), shifted(stops[-1], -1)
    else:
        first = _read_sum_limit(parser)
        parser.expect(",", "..", "…", "to", ":", problem=SUM_USAGE)
        last = _read_sum_limit(parser)
    for opening in filter(None, reversed(openings)):
        parser.close(opening)
    return body, (variable, first, last)


def _read_sum_limit(parser: Grammar) -> Node:
    """Read a sum's lower or upper limit, such as `t - 1`, and return its tree.

    A limit holds no bare product, so that the body after `k=1 to t` is not taken for a factor.
    """
    terms = [Negate(_read_limit_term(parser)) if parser.accept("-") else _read_limit_term(parser)]
    while sign := parser.accept("+", "-"):
        terms.append(
            _read_limit_term(parser) if sign.text == "+" else Negate(_read_limit_term(parser))
        )
    if parser.peek().text == "*" or (parser.peek().kind == "word" and not parser.peek().spaced):
        raise parser.error("Put a limit that is a product in brackets.")
    return added(terms)


def _read_limit_term(parser: Grammar) -> Node:
    """Read one term of a sum's limit, and return its tree.

    In `1..10^2` the 2 is an exponent, but in `Σ_k=1^t` the t is the upper limit and is not taken.
    """
    base = parser.script()
    is_power = parser.peek().text == "^" and parser.peek(2).text in (",", ")", "}", "")
    if not is_power:
        return base
    parser.take()
    return Power(base, parser.script())
