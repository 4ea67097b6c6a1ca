"""Variant N: new givens, drawn from SHA-256 so that they are the same everywhere."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from msgspec import Struct

from tutor.course.errors import ContentError, at
from tutor.course.namespace import Namespace
from tutor.course.recurrences import number
from tutor.course.schema import Exercise
from tutor.notation.errors import NotationError, Undefined
from tutor.notation.evaluate import at_each_place
from tutor.notation.numbers import is_whole, within
from tutor.notation.sampling import seeded
from tutor.notation.tree import Node, Number
from tutor.notation.vectors import entry, label, places, shape, unlabelled
from tutor.runs.valuation import Valuation
from tutor.runs.variant import AGREEMENT, Variant

SHORTLIST = 6
MAX_DRAWS = 400
MAX_CHOICES = 1_000
MISTAKABLE = Decimal("0.012")  # a little more than the band of `close`


class Pool(Struct, frozen=True):
    """What a given, or an entry of one, may become. Pools of one `seed` are drawn in step."""

    seed: str
    choices: list[Node]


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
            choice = pool.choices[seeded(base.exercise.id, n, draw, pool.seed) % len(pool.choices)]
            with at("vary", unlabelled(name)):
                variant.given[name] = variant.valuation()(choice)
        if _keeps_the_point(variant):
            yield variant


def choices(namespace: Namespace) -> dict[str, Pool]:
    """Numbers, or formulas in the givens drawn before. A vector is drawn whole, or by entries."""
    pools: dict[str, Pool] = {}
    vary = namespace.declarations.vary if isinstance(namespace.declarations, Exercise) else {}
    for name, texts in vary.items():
        with at("vary", name):
            if name not in namespace.shapes or not texts:
                raise ContentError(f'"{name}" must be one of the givens, and list some values.')
            listed = [
                namespace.expansion(each) for text in texts for each in _listed(text, namespace)
            ]
            is_drawn_whole = any(map(shape, listed))
            for place in places(namespace.shapes[name]):
                seed = name if is_drawn_whole else label(name, place)
                pools[label(name, place)] = Pool(seed, [entry(each, place) for each in listed])
    return pools


def _listed(text: str, namespace: Namespace) -> list[Node]:
    """One formula, or the whole numbers of a range such as `2..9`."""
    first, dots, last = text.partition("..")
    if re.fullmatch(r"[\d.]+ *[-–] *[\d.]+", text):
        raise ContentError(f'Write the range "{text}" with two dots, as in 2..9.')
    if not dots:
        return [namespace.parse(text)]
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
    first = variant.points()[:1]
    try:
        return all(
            within(point(variant.reference(name)), point(variant.answer(name)), AGREEMENT)
            for name in variant.number_parts
            for point in at_each_place(first, variant.answer(name))
        )
    except NotationError:
        return False


def _values(variant: Variant, valuation: Valuation) -> dict[str, list[Decimal]]:
    values = {}
    for name in variant.number_parts:
        with suppress(NotationError):
            values[name] = _entries(variant.answer(name), valuation)
    return values


def _entries(formula: Node, valuation: Valuation) -> list[Decimal]:
    return [point(formula) for point in at_each_place([valuation], formula)]


def _coincidences(variant: Variant, usual: dict[str, list[Decimal]]) -> int:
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
        for slip in variant.number_parts[name].slips:
            with suppress(NotationError):
                rivals.append((name, _entries(variant.slipped_answer(name, slip), valuation)))
    for name in right:
        rivals += [(name, values) for other, values in right.items() if other != name]
    return sum(name in right and _would_pass(values, right[name]) for name, values in rivals)


def _would_pass(values: list[Decimal], right: list[Decimal]) -> bool:
    pairs = zip(values, right, strict=False)
    return len(values) == len(right) and all(within(a, b, MISTAKABLE) for a, b in pairs)
