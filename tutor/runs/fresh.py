"""Variant N: new givens, drawn from SHA-256 so that they are the same everywhere."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from tutor.course.errors import ContentError, at
from tutor.course.namespace import Namespace
from tutor.course.recurrences import number
from tutor.course.schema import Exercise
from tutor.notation.errors import NotationError, Undefined
from tutor.notation.numbers import is_whole, within
from tutor.notation.sampling import seeded
from tutor.notation.tree import Node, Number
from tutor.runs.valuation import Valuation
from tutor.runs.variant import AGREEMENT, Variant

SHORTLIST = 6
MAX_DRAWS = 400
MAX_CHOICES = 1_000
MISTAKABLE = Decimal("0.012")  # a little more than the band of `close`


def fresh_variant(base: Variant, n: int) -> Variant:
    """Of a few draws that keep the exercise's point, the one in which fewest slips can hide."""
    if n == 0 or not base.exercise.vary:
        return Variant(base.namespace, base.derive, n)
    usable = (variant for variant in draws(base, n) if variant.given != base.given)
    shortlist = list(islice(filter(_has_answers, usable), SHORTLIST))
    if not shortlist:
        raise ContentError('No new numbers in "vary" satisfy "holds". Widen one.', ("vary",))
    usual = _values(base, base.points()[0])
    return min(shortlist, key=lambda variant: _coincidences(variant, usual))


def draws(base: Variant, n: int) -> Iterator[Variant]:
    """The candidates for variant `n` that satisfy the exercise's conditions."""
    pools = choices(base.namespace)
    for draw in range(MAX_DRAWS):
        variant = Variant(base.namespace, base.derive, n)
        for name, pool in pools.items():
            choice = pool[seeded(base.exercise.id, n, draw, name) % len(pool)]
            with at("vary", name):
                variant.given[name] = variant.valuation()(choice)
        if _keeps_the_point(variant):
            yield variant


def choices(namespace: Namespace) -> dict[str, list[Node]]:
    """What each given may become: numbers, or formulas in the givens drawn before it."""
    pools: dict[str, list[Node]] = {}
    vary = namespace.declarations.vary if isinstance(namespace.declarations, Exercise) else {}
    for name, entries in vary.items():
        with at("vary", name):
            if name not in namespace.given or not entries:
                raise ContentError(f'"{name}" must be one of the givens, and list some values.')
            pools[name] = [value for entry in entries for value in _expanded(entry, namespace)]
    return pools


def _expanded(entry: str, namespace: Namespace) -> list[Node]:
    """One formula, or the whole numbers of a range such as `2..9`."""
    first, dots, last = entry.partition("..")
    if re.fullmatch(r"[\d.]+ *[-–] *[\d.]+", entry):
        raise ContentError(f'Write the range "{entry}" with two dots, as in 2..9.')
    if not dots:
        return [namespace.parse(entry)]
    low, high = number(first), number(last)
    if not is_whole(low) or not is_whole(high):
        raise ContentError("A range holds whole numbers. List other values, as in [0.1, 0.2].")
    if not 0 <= high - low < MAX_CHOICES:
        raise ContentError(f"A range must rise, by less than the limit of {MAX_CHOICES:,}.")
    return [Number(low + step) for step in range(int(high - low) + 1)]


def _keeps_the_point(variant: Variant) -> bool:
    points = variant.points()
    try:
        return all(variant.holds(condition, points) for condition in variant.exercise.holds)
    except Undefined:
        return False


def _has_answers(variant: Variant) -> bool:
    """Whether each number has a value, on which the rule and the derived formula agree."""
    valuation = variant.points()[0]
    try:
        return all(
            within(valuation(variant.reference(name)), valuation(variant.answer(name)), AGREEMENT)
            for name in variant.number_parts
        )
    except NotationError:
        return False


def _values(variant: Variant, valuation: Valuation) -> dict[str, Decimal]:
    values = {}
    for name in variant.number_parts:
        with suppress(NotationError):
            values[name] = valuation(variant.answer(name))
    return values


def _coincidences(variant: Variant, usual: dict[str, Decimal]) -> int:
    """How often a slip, another part's answer or the remembered answer would pass for right."""
    valuation = variant.points()[0]
    right = _values(variant, valuation)
    rivals = [
        pair
        for slip in variant.namespace.steering_slips
        for pair in _values(variant, valuation.altered(slip)).items()
    ]
    rivals += usual.items()
    for name in right:
        for slip in variant.number_parts[name].slips.values():
            with suppress(NotationError):
                rivals.append((name, valuation(variant.namespace.parse(slip.answer))))
    for name in right:
        rivals += [(name, value) for other, value in right.items() if other != name]
    return sum(name in right and within(value, right[name], MISTAKABLE) for name, value in rivals)
