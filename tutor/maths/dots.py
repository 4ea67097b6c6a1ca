"""Read the dots in `g_1^2 + … + g_t^2` as a sum with a counter and limits."""

from decimal import Decimal

from tutor.errors import NotationError
from tutor.maths.calls import SUM_USAGE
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
    """Return the terms of `terms + … + last`, with the stretch that the dots cover as a `Sum`.

    The sum goes from the term just before the dots to `last`. But if `has_t`, terms that are all
    alike, apart from a leading 0 or G_0, become one sum over t steps. If no pattern fits, raise
    NotationError at the offset `at`.
    """
    start = terms[:1] if _is_a_start(terms[0]) else []
    if has_t and set(terms[len(start) :]) == {last}:
        return [*start, Sum(last, _unused_counter(last).name, ONE, T)]
    return [*terms[:-1], _progression_as_sum(terms[-1], last, at)]


def _is_a_start(term: Node) -> bool:
    """Say whether a term is 0 or is like G_0, and so comes before the first step."""
    return whole(0) == (term.index if isinstance(term, Name) else term)


def _unused_counter(*terms: Node) -> Name:
    """Return the first of k, j and i that the terms do not use, or else the name "…"."""
    used = {name.name for term in terms for name in names(term)}
    return Name(next((letter for letter in "kji" if letter not in used), "…"))


def _progression_as_sum(before: Node, after: Node, at: int) -> Sum:
    """Return the `Sum` for `before + … + after`, or raise NotationError if no pattern fits.

    Subscripts and exponents must move by one from term to term.
    """
    for match in (_Progression.by_factors, _Progression.by_shape):
        progression = _Progression(_unused_counter(before, after))
        body = match(progression, before, after)
        if body and len(progression.counts) == 1:
            ((size, count),) = progression.counts.items()
            if size >= 2:
                return Sum(body, progression.counter.name, whole(0), count)
    raise NotationError(f"I cannot tell what the dots stand for. {SUM_USAGE}", at)


class _Progression:
    """Finds the general term of a progression from the terms at its two ends.

    `counts` maps a rough size to the formula for how far a subscript or an exponent moves. The ends
    fit one pattern only if all move equally far, which leaves one item in it.
    """

    def __init__(self, counter: Name) -> None:
        self.counter = counter
        self.counts: dict[Decimal, Node] = {}

    def by_factors(self, before: Node, after: Node) -> Node | None:
        """Return the general term, matching the ends factor by factor; None if they do not match.

        A factor may be missing from one end, where its exponent is 0.
        """
        first, last = _factors_as_powers(before), _factors_as_powers(after)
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
        """Return the general term, matching the two trees node by node.

        Return None if they differ in anything but subscripts and exponents.
        """
        match before, after:
            case Name(name, Node() as start, run), Name(other, Node() as end, other_run):
                is_the_same = (name, run) == (other, other_run)
                return Name(name, self.moving(start, end), run) if is_the_same else None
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
        """Return `start ± counter`, which moves towards `end`, and note how far in `counts`.

        If the two are equal, return `start`.
        """
        change = difference(end, start)
        # Which way it moves is read off with every name large.
        size = evaluate(change, Environment({name.name: Decimal(1000) for name in names(change)}))
        if not size:
            return start
        self.counts[size.copy_abs()] = _tidied(change if size > 0 else Negate(change))
        return _tidied(Add((start, self.counter if size > 0 else Negate(self.counter))))


def _as_a_power(node: Node) -> Power:
    """Return `node` if it is a power, and otherwise `node^1`."""
    return node if isinstance(node, Power) else Power(node, ONE)


def _tidied(index: Node) -> Node:
    """Return an index in its simplest form, as `t - 2` for `-(0 - (t - 2))`.

    It is returned unchanged unless it comes to one or more plain names, each added or subtracted
    once, plus a whole number.
    """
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


def _factors_as_powers(term: Node) -> dict[Node, tuple[Node, Node]]:
    """Return {base without its subscript: (base, exponent)} for each factor of a term.

    A divisor has the exponent -1, and a base of 1 is left out. If a base comes twice, the whole
    term is the only factor.
    """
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
