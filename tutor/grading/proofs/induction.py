"""A hypothesis, and whether its base case and its step have been shown."""

from itertools import combinations, product

from msgspec import Struct, field

from tutor.grading.proofs.steps import moved, with_letter
from tutor.grading.proofs.testing import Tester
from tutor.notation.tree import (
    PREVIOUS,
    Add,
    Chain,
    Divisor,
    Multiply,
    Name,
    Node,
    T,
    names,
    replace,
    shifted,
    walk,
    whole,
)

MOST_TERMS = 6


class Hypothesis(Struct):
    link: Chain
    step_goes_to: tuple[str, int] | None = None  # the letter and offset after the hypothesis's own
    has_rule: bool = False  # written for that step, since the hypothesis was made
    has_step: bool = False
    consequences: list[Chain] = field(default_factory=list)


def at_t(link: Chain, tester: Tester) -> Chain:
    """The link with its latest step as t."""
    return moved(link, -max(tester.steps(*link.sides).offsets, default=0))


def has_base(hypothesis: Hypothesis, starts: set[int], tester: Tester) -> bool:
    """`starts` are those of the steps 0 and 1 that the proof has worked out."""
    general = at_t(hypothesis.link, tester)
    return any(tester.is_true(with_letter(general, "t", whole(step))) for step in starts)


def completes_the_step(link: Chain, hypothesis: Hypothesis, tester: Tester) -> bool:
    """Whether the link follows from the hypothesis a step earlier, and gives it back."""
    offsets = tester.steps(*link.sides).offsets
    if len(offsets) != 1 or not tester.follows(link, [hypothesis.link], min(offsets) - 1):
        return False
    return tester.follows(hypothesis.link, [link])


def shows_the_substitution(link: Chain, tester: Tester) -> bool:
    """Whether it is the rule's line for some state, with a formula put in for the old value."""
    left, right = link.sides
    if not isinstance(left, Name) or left.name not in tester.state:
        return False
    offsets = tester.steps(left).offsets
    if not offsets or tester.steps(right).is_general:
        return False
    old_state, new_term = _terms_of_the_rule(left.name, min(offsets), tester)
    return _has_term(right, new_term, tester) or any(
        tester.are_equal(node, old_state) for node in walk(right) if not isinstance(node, Divisor)
    )


def is_the_rule_worked_out(link: Chain, tester: Tester) -> bool:
    """True of `k*c^2 + c^2 = (k + 1)*c^2`, which is an induction's step without its names."""
    left, right = link.sides
    if tester.steps(left, right).is_general or link.relations != ("=",):
        return False
    for name, offset in product(sorted(tester.state), (0, 1)):
        if tester.are_equal(left, Name(name, shifted(T, offset))):
            _, new_term = _terms_of_the_rule(name, offset, tester)
            return _has_term(left, new_term, tester) and not _has_term(right, new_term, tester)
    return False


def decays_the_old_state(link: Chain, tester: Tester) -> bool:
    """True of `rho*E_{t-1} = …`, which is half of the rule."""
    left = link.sides[0]
    offsets = tester.steps(left).offsets
    if isinstance(left, Name) or len(offsets) != 1:
        return False
    for name in tester.state_behind(link):
        _, new_term = _terms_of_the_rule(name, min(offsets) + 1, tester)
        if tester.are_equal(Add((left, new_term)), Name(name, shifted(T, min(offsets) + 1))):
            return True
    return False


def _terms_of_the_rule(name: str, offset: int, tester: Tester) -> tuple[Node, ...]:
    """The old state, and what the rule adds to it, at step t + `offset`."""
    assert tester.run is not None
    old, line = Name(name, PREVIOUS), tester.namespace.runs[tester.run].rule.lines[name, None]
    return moved(Chain((old, replace(line, old, whole(0)))), offset).sides


def _has_term(side: Node, wanted: Node, tester: Tester) -> bool:
    """Whether some terms in a row come to that, if need be with a factor that they share."""
    factors = side.factors if isinstance(side, Multiply) else ()
    # The 1 of (k + 1)*c^2 is a count of steps, and not the rule's new term.
    brackets = [each for each in factors if isinstance(each, Add) and set(names(each)) - {T}]
    for total in [side] if isinstance(side, Add) else brackets:
        count = len(total.terms)
        for start, end in combinations(range(min(count, MOST_TERMS) + 1), 2):
            some = replace(side, total, Add(total.terms[start:end]))
            if end - start < count and tester.are_equal(some, wanted):
                return True
    return False
