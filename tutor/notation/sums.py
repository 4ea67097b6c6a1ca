"""The part of the grammar that reads sums, with their limits before or after their terms."""

from tutor.notation.grammar import Grammar
from tutor.notation.tables import BRACKETS
from tutor.notation.tokens import Token, closing
from tutor.notation.tree import (
    ONE,
    Negate,
    Node,
    Power,
    Sum,
    T,
    added,
    names,
    shifted,
    whole,
)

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
    first = _limit(parser)
    if opening and parser.accept(BRACKETS[opening.text]):
        opening = None
    raised = parser.expect("^", "..", "…", "to", "→", ",", ":", problem=USAGE).text == "^"
    limits = variable, first, parser.script() if raised else _limit(parser)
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
        first = _limit(parser)
        parser.expect(",", "..", "…", "to", ":", problem=USAGE)
        last = _limit(parser)
    for opening in filter(None, reversed(openings)):
        parser.close(opening)
    return body, (variable, first, last)


def _limit(parser: Grammar) -> Node:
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
