"""The part of the grammar that reads sums, with their limits before or after their terms."""

from decimal import Decimal

from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.grammar import Grammar
from tutor.notation.tables import BRACKETS
from tutor.notation.tokens import Token, closing
from tutor.notation.tree import (
    ONE,
    Add,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Power,
    Sum,
    T,
    names,
    shifted,
    whole,
)

USAGE = "Give the sum its counter and both limits, as in sum(g_k^2, k, 1, t)."
Limits = tuple[str, Node, Node]


def read_sum(parser: Grammar, start: Token) -> Sum:
    parser.accept("_", "from", "over", "for")
    opening = parser.accept(*BRACKETS) if _limits_are_next(parser, 1) else None
    if opening or _limits_are_next(parser, 0):
        body, limits = _limits_then_body(parser, opening)
    else:
        body, limits = _body_then_limits(parser)
    parser.bind(limits[0], start.at)
    return Sum(body, *limits)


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
    if parser.peek().kind != "word":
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
    terms = [Negate(parser.script()) if parser.accept("-") else parser.script()]
    while sign := parser.accept("+", "-"):
        terms.append(parser.script() if sign.text == "+" else Negate(parser.script()))
    if parser.peek().text == "*" or (parser.peek().kind == "word" and not parser.peek().spaced):
        raise parser.error("Put a limit that is a product in brackets.")
    return terms[0] if len(terms) == 1 else Add(tuple(terms))


def with_dots(terms: list[Node], last: Node, at: int, has_t: bool) -> list[Node]:
    """`terms + … + last`. Terms that are all alike are taken to be one for each of t steps."""
    if has_t and set(terms) == {last}:
        return [Sum(last, _counter(last).name, ONE, T)]
    return [*terms[:-1], _progression(terms[-1], last, at)]


def _counter(*terms: Node) -> Name:
    used = {name.name for term in terms for name in names(term)}
    return Name(next((letter for letter in "kji" if letter not in used), "…"))


def _progression(before: Node, after: Node, at: int) -> Sum:
    """`before + … + after`, where subscripts and exponents move by one from term to term."""
    unclear = NotationError(f"I cannot tell what the dots stand for. {USAGE}", at)
    counter = _counter(before, after)
    counts: dict[Decimal, Node] = {}

    def moving(start: Node, end: Node) -> Node:
        change = Add((end, Negate(start)))
        # Which way it moves is read off with every name large.
        size = evaluate(change, Environment({name.name: Decimal(1000) for name in names(change)}))
        if not size:
            return start
        counts[size.copy_abs()] = change if size > 0 else Negate(change)
        return Add((start, counter if size > 0 else Negate(counter)))

    first, last = _powers(before), _powers(after)
    factors: list[Node] = []
    for key in first | last:
        start, start_power = first.get(key, (key, whole(0)))
        end, end_power = last.get(key, (key, whole(0)))
        if isinstance(start, Name) and isinstance(end, Name) and start.index and end.index:
            start = Name(start.name, moving(start.index, end.index), start.run)
        elif start != end:
            raise unclear
        factors.append(Power(start, moving(start_power, end_power)))
    if len(counts) != 1 or min(counts) < 2:
        raise unclear
    body = factors[0] if len(factors) == 1 else Multiply(tuple(factors))
    return Sum(body, counter.name, whole(0), counts[min(counts)])


def _powers(term: Node) -> dict[Node, tuple[Node, Node]]:
    """Each factor's base and exponent, under the base without its subscript."""
    powers: dict[Node, tuple[Node, Node]] = {}
    for factor in term.factors if isinstance(term, Multiply) else (term,):
        base, exponent = (
            (factor.base, factor.exponent) if isinstance(factor, Power) else (factor, ONE)
        )
        if isinstance(base, Divisor):
            base, exponent = base.operand, Negate(ONE)
        key = Name(base.name) if isinstance(base, Name) else base
        if key in powers:
            return {term: (term, ONE)}
        if base != ONE:
            powers[key] = base, exponent
    return powers
