"""What the dots in `a + … + z` stand for."""

from decimal import Decimal

from tutor.errors import NotationError
from tutor.maths.calls import USAGE
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.tree import (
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
    added,
    children,
    degree,
    difference,
    multiplied,
    names,
    shifted,
    whole,
    with_children,
)


def with_dots(terms: list[Node], last: Node, at: int, has_t: bool) -> list[Node]:
    """`terms + … + last`. Terms that are all alike are taken to be one for each of t steps."""
    start = terms[:1] if _is_a_start(terms[0]) else []
    if has_t and set(terms[len(start) :]) == {last}:
        return [*start, Sum(last, _counter(last).name, ONE, T)]
    return [*terms[:-1], _progression(terms[-1], last, at)]


def _is_a_start(term: Node) -> bool:
    """True of 0 and of G_0, which come before the first step."""
    return whole(0) == (term.index if isinstance(term, Name) else term)


def _counter(*terms: Node) -> Name:
    used = {name.name for term in terms for name in names(term)}
    return Name(next((letter for letter in "kji" if letter not in used), "…"))


def _progression(before: Node, after: Node, at: int) -> Sum:
    """`before + … + after`, where subscripts and exponents move by one from term to term."""
    for match in (_Progression.by_factors, _Progression.by_shape):
        progression = _Progression(_counter(before, after))
        body = match(progression, before, after)
        if body and len(progression.counts) == 1:
            ((size, count),) = progression.counts.items()
            if size >= 2:
                return Sum(body, progression.counter.name, whole(0), count)
    raise NotationError(f"I cannot tell what the dots stand for. {USAGE}", at)


class _Progression:
    """Makes the general term. `counts` holds how far each moving piece goes, under its size."""

    def __init__(self, counter: Name) -> None:
        self.counter = counter
        self.counts: dict[Decimal, Node] = {}

    def by_factors(self, before: Node, after: Node) -> Node | None:
        """A factor may be missing from one end, where its exponent is 0."""
        first, last = _powers(before), _powers(after)
        factors: list[Node] = []
        for key in first | last:
            start, start_power = first.get(key, (key, whole(0)))
            end, end_power = last.get(key, (key, whole(0)))
            base = self.by_shape(start, end)
            if base is None:
                return None
            power = self.moving(start_power, end_power)
            factors.append(base if power == ONE else Power(base, power))
        return multiplied(factors)

    def by_shape(self, before: Node, after: Node) -> Node | None:
        match before, after:
            case Name(name, Node() as start, run), Name(other, Node() as end) if name == other:
                return Name(name, self.moving(start, end), run)
            case Power(base, start), Power(other_base, end):
                below = self.by_shape(base, other_base)
                return below and Power(below, self.moving(start, end))
            case (Power(), _) | (_, Power()):
                return self.by_shape(_as_a_power(before), _as_a_power(after))
        pairs = list(zip(children(before), children(after), strict=False))
        is_alike = type(before) is type(after) and with_children(after, children(before)) == before
        if not pairs or not is_alike:
            return before if before == after else None
        matched = [node for pair in pairs if (node := self.by_shape(*pair))]
        is_whole = len(matched) == len(children(before)) == len(children(after))
        return with_children(before, tuple(matched)) if is_whole else None

    def moving(self, start: Node, end: Node) -> Node:
        change = difference(end, start)
        # Which way it moves is read off with every name large.
        size = evaluate(change, Environment({name.name: Decimal(1000) for name in names(change)}))
        if not size:
            return start
        self.counts[size.copy_abs()] = _tidied(change if size > 0 else Negate(change))
        return _tidied(Add((start, self.counter if size > 0 else Negate(self.counter))))


def _as_a_power(node: Node) -> Power:
    return node if isinstance(node, Power) else Power(node, ONE)


def _tidied(index: Node) -> Node:
    """`-(0 - (t - 2))` as `t - 2`, where each name is added or subtracted once."""
    letters = list(dict.fromkeys(names(index)))
    zeros = {letter.name: Decimal(0) for letter in letters}
    if any(letter.index or degree(index, letter) != 1 for letter in letters) or not letters:
        return index
    constant = evaluate(index, Environment(zeros))
    signs = [
        evaluate(index, Environment(zeros | {each.name: Decimal(1)})) - constant for each in letters
    ]
    if constant != constant.to_integral_value() or not set(signs) <= {1, -1}:
        return index
    terms = [each if sign > 0 else Negate(each) for each, sign in zip(letters, signs, strict=True)]
    return shifted(added(terms), int(constant))


def _powers(term: Node) -> dict[Node, tuple[Node, Node]]:
    """Each factor's base and exponent, under the base without its subscript."""
    powers: dict[Node, tuple[Node, Node]] = {}
    for factor in term.factors if isinstance(term, Multiply) else (term,):
        base, exponent = children(_as_a_power(factor))
        if isinstance(base, Divisor):
            base, exponent = base.operand, Negate(ONE)
        key = Name(base.name) if isinstance(base, Name) else base
        if key in powers:
            return {term: (term, ONE)}
        if base != ONE:
            powers[key] = base, exponent
    return powers
