"""Telling slips of one value apart, by trying the learner's working on other numbers.

With the gradients 3 and 4, `3 + 4` is read as `g_1 + g_2`. On negative gradients that still gives
what dropping the square gives, and no longer what an absolute value does.

Which slip gives the learner's value, and which of those their working bears out.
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
    is_value_of_a_slip,
    values_at,
)
from tutor.marking.findings import NamedSlip, SlipsMade
from tutor.marking.slip_candidates import Rank, Suspect, likely_suspects, unlikely_suspects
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

Slipped = Callable[[Suspect, Valuation], Decimal]


def borne_out(
    working: Node, suspects: list[Suspect], target: Target, slipped: Slipped
) -> list[Suspect]:
    """Those that go on agreeing with the working when the givens in it are changed."""
    if not suspects or _size(working) > LONGEST_WORKING:
        return []
    for formula in islice(_readings(working, target), MOST_READINGS):
        probes = _probes(formula, target)
        typed = list(values_at(formula, probes, gaps=(NotationError,)))
        if any(value is not None for value in typed):
            agreeing = [each for each in suspects if _agrees(each, typed, probes, slipped)]
            if agreeing:
                return agreeing
    return []


def _agrees(
    suspect: Suspect, typed: list[Decimal | None], probes: list[Valuation], slipped: Slipped
) -> bool:
    pairs = zip(typed, probes, strict=True)
    values = (None if value is None else slipped(suspect, probe) for value, probe in pairs)
    try:
        return not compare(typed, values, lambda a, b: within(a, b, CLOSE / 10))
    except NotationError:
        return False


def _size(node: Node) -> int:
    return 1 if isinstance(node, Name | Number) else sum(map(_size, children(node)))


def _readings(node: Node, target: Target) -> Iterator[Node]:
    """The working with its numbers as the givens that they may be."""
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
    for name, given in target.variant.given.items():
        if 0 < given < 1 and value == 1 - given:
            yield difference(ONE, target.namespace.parse(name))
        if value == given:
            yield target.namespace.parse(name)


def _probes(formula: Node, target: Target) -> list[Valuation]:
    """The givens in the formula moved a little, and then with its gradients turned round too."""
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


def diagnose(
    target: Target, values: Values | None, working: Node | None = None
) -> SlipsMade | None:
    """The slips that give `values` or, without any, that have no finite value either."""
    fitting: list[Suspect] = []
    for suspects in (likely_suspects, unlikely_suspects):
        found = [
            suspect for suspect in suspects(target.sought) if explains(suspect, target, values)
        ]
        if working and (shown := borne_out(working, found, target, partial(slipped_value, target))):
            return _likeliest(shown)
        fitting += found
        if fitting and not working:
            break
    if working and free_names(working):  # working in names would have borne these out
        fitting = [suspect for suspect in fitting if suspect.rank not in BY_CHANCE]
    if fitting:
        return _likeliest(fitting)
    if values and _is_power_of_ten_out(values, target):
        return SlipsMade((NamedSlip("power-of-ten"),))
    return None


def slipped_value(target: Target, suspect: Suspect, point: Valuation) -> Decimal:
    if suspect.changes:
        return point.altered(changes=suspect.changes)(suspect.formula)
    if not suspect.rule_slip:
        return point(suspect.formula)
    # What the answer is in terms of keeps its true value: the slip is in the last step.
    kept = target.kept + suspect.kept
    changes = _at_their_true_values(kept, point) if kept else None
    return point.altered(suspect.rule_slip, changes)(suspect.formula)


@lru_cache(maxsize=32)  # as one slip after another asks for the same
def _at_their_true_values(terms: tuple[Name, ...], point: Valuation) -> dict[str, RuleLines]:
    changes: dict[str, RuleLines] = {}
    for term in terms:
        step = int(point(term.index or T))
        for entry in at_each_place([point.at_place(())], term):
            for run in point.namespace.runs:
                own = changes.setdefault(label(run, entry.place), {})
                own[term.name, step] = Number(entry(term))
    return changes


def explains(suspect: Suspect, target: Target, values: Values | None) -> bool:
    """A slip in the rule explains nothing if the true rule gives the same."""
    if suspect.needs_every_entry and values and None in values:
        return False
    if not _gives(suspect, target, values):
        return False
    is_in_the_rule = suspect.rule_slip or suspect.changes
    unslipped = replace(suspect, rule_slip="", changes={})
    return not (is_in_the_rule and _gives(unslipped, target, values))


def foreseen(target: Target) -> Iterator[tuple[str, Node]]:
    """Each slip and its value, unless that is the right one or a likelier slip's."""
    first = at_each_place(target.points[:1], target.answer)
    taken = [target.exact[: len(first)]]
    for suspect in (*likely_suspects(target.sought), *unlikely_suspects(target.sought)):
        try:
            values = {point.place: slipped_value(target, suspect, point) for point in first}
        except NotationError:
            continue
        if not explains(suspect, target, [values[point.place] for point in target.points]):
            continue
        if not any(_is_mistakable(target, list(values.values()), each) for each in taken):
            numbers = {place: Number(value) for place, value in values.items()}
            yield suspect.slip, built(target.shape, numbers.__getitem__)
        taken.append(list(values.values()))


def _is_mistakable(target: Target, values: list[Decimal], others: list[Decimal]) -> bool:
    pairs = zip(values, others, strict=True)
    return all(is_correct(target.part, a, b) or is_close(target.part, a, b) for a, b in pairs)


def _likeliest(fitting: list[Suspect]) -> SlipsMade:
    """The first, and one more that is as likely. An author's own slip needs no second."""
    first, *rest = fitting
    rivals = [
        suspect
        for suspect in rest
        if suspect.slip != first.slip and suspect.rank <= Rank.ANOTHER_QUANTITY
    ]
    if first.rank == Rank.FORESEEN or not rivals:
        return SlipsMade((first.named,))
    # Mistaking the quantity is so common that a second slip in the rule must not crowd it out.
    second = min(rivals, key=lambda suspect: suspect.rank != Rank.ANOTHER_QUANTITY)
    return SlipsMade((first.named, second.named))


def _gives(suspect: Suspect, target: Target, values: Values | None) -> bool:
    try:
        if values is None:
            slipped_value(target, suspect, target.points[0])
            return False
        for value, point in zip(values, target.points, strict=True):
            if value is None:
                continue
            if not is_value_of_a_slip(target.part, value, slipped_value(target, suspect, point)):
                return False
        return True
    except DividesByZero:
        return values is None and suspect.rank <= Rank.ANOTHER_QUANTITY
    except NotationError:
        return False


def _is_power_of_ten_out(values: Values, target: Target) -> bool:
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
