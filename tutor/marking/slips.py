"""Which slip gives the learner's value, and which of those their working bears out.

Slips that give the same value are told apart by trying the working on other numbers. With the
gradients 3 and 4, `3 + 4` is read as `g_1 + g_2`. On negative gradients that still gives what
dropping the square gives, and no longer what an absolute value does.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice, product

from msgspec.structs import replace

from tutor.course.rules import RuleLines
from tutor.course.valuation import Valuation
from tutor.errors import DividesByZero, NotationError
from tutor.marking.compare import (
    CLOSE,
    Values,
    compare,
    is_close,
    is_correct,
    is_rounded,
    is_value_of_a_slip,
    values_at,
)
from tutor.marking.findings import NamedSlip, SlipsMade
from tutor.marking.slip_candidates import Candidate, Rank, likely_candidates, unlikely_candidates
from tutor.marking.target import Target
from tutor.maths.evaluate import at_each_place
from tutor.maths.numbers import is_whole, within
from tutor.maths.tree import (
    ONE,
    Name,
    Node,
    Number,
    Power,
    T,
    children,
    difference,
    free_names,
    names,
    with_children,
)
from tutor.maths.vectors import built, label

MOST_READINGS = 16
LONGEST_WORKING = 12  # in names and numbers

Slipped = Callable[[Candidate, Valuation], Decimal]


def _agreeing_with_the_working(
    working: Node, candidates: list[Candidate], target: Target, slipped: Slipped
) -> list[Candidate]:
    """Return the candidates that still agree with the working when its givens are changed.

    The first reading of the working that any agrees with decides. Return [] if the working has more
    than `LONGEST_WORKING` names and numbers.
    """
    if not candidates or _size(working) > LONGEST_WORKING:
        return []
    for formula in islice(_readings(working, target), MOST_READINGS):
        probes = _probes(formula, target)
        typed = list(values_at(formula, probes, gaps=(NotationError,)))
        if any(value is not None for value in typed):
            agreeing = [each for each in candidates if _agrees(each, typed, probes, slipped)]
            if agreeing:
                return agreeing
    return []


def _agrees(
    candidate: Candidate, typed: list[Decimal | None], probes: list[Valuation], slipped: Slipped
) -> bool:
    """Say whether the candidate's slip gives the `typed` value, within 0.1%, at each probe.

    A value of None is skipped. An "other-quantity" slip is tried only at the first probe, where it
    needs a value.
    """
    if candidate.slip == "other-quantity":
        # Its working may hold 3 for √(g²) as well as for g, so the negated gradients say nothing.
        typed, probes = typed[:1], probes[:1]
        if typed == [None]:
            return False
    pairs = zip(typed, probes, strict=True)
    values = (None if value is None else slipped(candidate, probe) for value, probe in pairs)
    try:
        return not compare(typed, values, lambda a, b: within(a, b, CLOSE / 10))
    except NotationError:
        return False


def _size(node: Node) -> int:
    """Return how many names and numbers a formula has."""
    return 1 if isinstance(node, Name | Number) else sum(map(_size, children(node)))


def _readings(node: Node, target: Target) -> Iterator[Node]:
    """Yield each way of reading the working's numbers as the givens that they equal."""
    match node:
        case Number(value):
            meanings = list(_meanings(value, target))
            yield from meanings
            if not meanings or value in (0, 1, 2):  # which any formula may hold
                yield node
        case Name():
            yield node
        case Power(base, Number() as exponent):
            yield from (Power(each, exponent) for each in _readings(base, target))
        case _:
            options = (islice(_readings(each, target), MOST_READINGS) for each in children(node))
            yield from (with_children(node, each) for each in product(*options))


def _meanings(value: Decimal, target: Target) -> Iterator[Node]:
    """Yield each given, such as ρ, and each complement, such as 1 − ρ, that has this value."""
    for name, given in target.variant.given.items():
        if 0 < given < 1 and value == 1 - given:
            yield difference(ONE, target.namespace.parse(name))
        if value == given:
            yield target.namespace.parse(name)


def _probes(formula: Node, target: Target) -> list[Valuation]:
    """Return two points: the formula's givens moved a little, and its gradients also negated.

    Return [] if the formula uses no givens.
    """
    used, namespace = set(names(formula)), target.namespace
    gradients = {
        name for run in namespace.runs.values() for g in run.gradients for name in names(g)
    }
    moved, turned = {}, {}
    for place, (name, value) in enumerate(target.variant.given.items(), 2):
        if (term := namespace.parse(name)) in used:
            # A whole number may be a count, and a fraction may have to stay below 1.
            moved[name] = value + place if is_whole(value) else value * (1 - Decimal(place) / 50)
            turned[name] = -moved[name] if term in gradients else moved[name]
    return [target.points[0].altered(values=values) for values in (moved, turned) if moved]


MOST_POWERS_OF_TEN = 12
BY_CHANCE = (Rank.ANOTHER_PART, Rank.OFF_BY_ONE)  # any slip may land on another step's value


def name_the_slips(
    target: Target, values: Values | None, working: Node | None = None
) -> SlipsMade | None:
    """Return the one or two likeliest slips that give `values`, or None if no slip does.

    Slips that the `working` bears out come first, and a wrong power of ten is the last resort. If
    `values` is None, the answer had no finite value, and slips that have none are sought.
    """
    fitting: list[Candidate] = []
    for candidates in (likely_candidates, unlikely_candidates):
        found = [
            candidate
            for candidate in candidates(target.sought)
            if explains(candidate, target, values)
        ]
        if working and (
            shown := _agreeing_with_the_working(
                working, found, target, partial(slipped_value, target)
            )
        ):
            return _likeliest(shown)
        fitting += found
        if fitting and not working:
            break
    if working and free_names(working):  # working in names would have borne these out
        fitting = [candidate for candidate in fitting if candidate.rank not in BY_CHANCE]
    if fitting:
        return _likeliest(fitting)
    if values and _is_power_of_ten_out(values, target):
        return SlipsMade((NamedSlip("power-of-ten"),))
    return None


def is_rounded_to_one_digit(target: Target, values: Values) -> bool:
    """Say whether the values are the right ones rounded to one digit, as 0.05 is 0.0474.

    Return False in a formula or an exact part, or if a slip that the author foresaw gives the
    values. Other slips may give so round a number by chance, so they are passed over, except a
    likely one that gives whole numbers: 10 is seldom meant for 10.9.
    """
    if target.is_formula or target.part.precision == "exact" or None in values:
        return False

    def is_rough(value: Decimal, exact: Decimal) -> bool:
        """Say whether one entry is close, or is a long value rounded to one digit."""
        is_long = not is_rounded(exact, exact, 2)  # nobody rounds 25 or 0.16
        return is_close(target.part, value, exact) or (is_long and is_rounded(value, exact, 1))

    if compare(values, target.exact, is_rough):
        return False
    are_whole = all(is_whole(value) for value in values if value)
    return not any(
        explains(candidate, target, values)
        for candidate in likely_candidates(target.sought)
        if are_whole or candidate.rank == Rank.FORESEEN
    )


def slipped_value(target: Target, candidate: Candidate, point: Valuation) -> Decimal:
    """Return the value that the answer would have at the point if the slip were made."""
    if candidate.changes:
        return point.altered(changes=candidate.changes)(candidate.formula)
    if not candidate.rule_slip:
        return point(candidate.formula)
    # What the answer is in terms of keeps its true value: the slip is in the last step.
    kept = target.kept + candidate.kept
    changes = _at_their_true_values(kept, point) if kept else None
    return point.altered(candidate.rule_slip, changes)(candidate.formula)


@lru_cache(maxsize=32)  # as one slip after another asks for the same
def _at_their_true_values(terms: tuple[Name, ...], point: Valuation) -> dict[str, RuleLines]:
    """Return, for each run, lines that fix each of `terms` at its true value."""
    changes: dict[str, RuleLines] = {}
    for term in terms:
        step = int(point(term.index or T))
        for entry in at_each_place([point.at_place(())], term):
            for run in point.namespace.runs:
                own = changes.setdefault(label(run, entry.place), {})
                own[term.name, step] = Number(entry(term))
    return changes


def explains(candidate: Candidate, target: Target, values: Values | None) -> bool:
    """Say whether the slip gives `values`, and the true rule would not have given them too.

    A candidate that `needs_every_entry` explains nothing if any of the values is None.
    """
    if candidate.needs_every_entry and values and None in values:
        return False
    if not _gives(candidate, target, values):
        return False
    is_in_the_rule = candidate.rule_slip or candidate.changes
    unslipped = replace(candidate, rule_slip="", changes={})
    return not (is_in_the_rule and _gives(unslipped, target, values))


def foreseen(target: Target) -> Iterator[tuple[str, Node]]:
    """Yield (slip name, wrong value) for each slip that its value would identify.

    A value is left out if it could be taken for the right one, even rounded to one digit, or for a
    likelier slip's. So is one that is not the same at every sample point.
    """
    first = at_each_place(target.points[:1], target.answer)
    taken = [target.exact[: len(first)]]
    for candidate in (*likely_candidates(target.sought), *unlikely_candidates(target.sought)):
        try:
            values = {point.place: slipped_value(target, candidate, point) for point in first}
        except NotationError:
            continue
        typed: Values = [values[point.place] for point in target.points]
        if not explains(candidate, target, typed) or is_rounded_to_one_digit(target, typed):
            continue
        if not any(_is_mistakable(target, list(values.values()), each) for each in taken):
            numbers = {place: Number(value) for place, value in values.items()}
            yield candidate.slip, built(target.shape, numbers.__getitem__)
        taken.append(list(values.values()))


def _is_mistakable(target: Target, values: list[Decimal], others: list[Decimal]) -> bool:
    """Say whether `values` would be marked correct or close if `others` were the answer."""
    pairs = zip(values, others, strict=True)
    return all(is_correct(target.part, a, b) or is_close(target.part, a, b) for a, b in pairs)


def _likeliest(fitting: list[Candidate]) -> SlipsMade:
    """Return the first slip, and a second if one is ranked ANOTHER_QUANTITY or likelier.

    A second of just that rank is preferred. An author's own slip stands alone.
    """
    first, *rest = fitting
    rivals = [
        candidate
        for candidate in rest
        if candidate.slip != first.slip and candidate.rank <= Rank.ANOTHER_QUANTITY
    ]
    if first.rank == Rank.FORESEEN or not rivals:
        return SlipsMade((first.named,))
    # Mistaking the quantity is so common that a second slip in the rule must not crowd it out.
    second = min(rivals, key=lambda candidate: candidate.rank != Rank.ANOTHER_QUANTITY)
    return SlipsMade((first.named, second.named))


def _gives(candidate: Candidate, target: Target, values: Values | None) -> bool:
    """Say whether the candidate has these values, skipping any entry that is None.

    If `values` itself is None, say whether the candidate divides by zero and is ranked
    ANOTHER_QUANTITY or likelier.
    """
    try:
        if values is None:
            slipped_value(target, candidate, target.points[0])
            return False
        for value, point in zip(values, target.points, strict=True):
            if value is None:
                continue
            if not is_value_of_a_slip(target.part, value, slipped_value(target, candidate, point)):
                return False
        return True
    except DividesByZero:
        return values is None and candidate.rank <= Rank.ANOTHER_QUANTITY
    except NotationError:
        return False


def _is_power_of_ten_out(values: Values, target: Target) -> bool:
    """Say whether the values are the right ones times 10ⁿ, for 0 < |n| ≤ `MOST_POWERS_OF_TEN`."""
    pairs = [
        (value, right) for value, right in zip(values, target.exact, strict=True) if value and right
    ]
    if not pairs:
        return False
    gap = pairs[0][0].adjusted() - pairs[0][1].adjusted()
    return any(
        not target.difference(values, (value.scaleb(shift) for value in target.exact))
        for shift in (gap - 1, gap, gap + 1)
        if 0 < abs(shift) <= MOST_POWERS_OF_TEN
    )
