"""Draw the givens of variant N of an exercise.

Draws are seeded by SHA-256, so that variant N is the same everywhere. Of the first few usable
draws, the variant is the one in which the fewest wrong answers would be marked right. Released
numbers depend on every detail of that choice, so a change here must not alter its result.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from math import inf

from msgspec import Struct

from tutor.course.namespace import Namespace
from tutor.course.rules import parse_number
from tutor.course.schema import Exercise
from tutor.course.valuation import Valuation
from tutor.course.variant import AGREEMENT, Variant
from tutor.errors import ContentError, NotationError, Undefined, at
from tutor.maths.decimals import CONTEXT
from tutor.maths.display import numbers_in
from tutor.maths.evaluate import worked_out
from tutor.maths.numbers import is_whole, within
from tutor.maths.sampling import seeded
from tutor.maths.tree import Node, Number
from tutor.maths.vectors import entry, label, places, shape, unlabelled

MISTAKABLE = Decimal("0.012")  # a relative error a little wider than the verdict `close` allows
SHORTLIST = 6  # the usable draws that are compared for one variant
MAX_DRAWS = 400
MAX_CHOICES = 1_000
CACHED_DRAWS = 20_000

Picks = tuple[int, ...]  # a draw: for each pool, the position of the choice that it picks


class Pool(Struct, frozen=True):
    """The values that a given, or one entry of it, may take.

    Pools with the same `seed` pick the same position, which keeps a vector's entries together.
    """

    seed: str
    choices: list[Node]


class Distractor(Struct, frozen=True):
    """A wrong answer to a part, which a good draw keeps apart from the right one."""

    part: str
    formula: Node | None = None  # if None, the answer is `values` in every draw
    slip: str = ""  # made in the runs while `formula` is evaluated
    values: list[Decimal] = []


class Drawer:
    """Draws the variants of one exercise. `base` is its variant 0."""

    def __init__(self, base: Variant) -> None:
        self.base = base
        # A class of learners meets the same draws many times over.
        self._meets_conditions = lru_cache(CACHED_DRAWS)(self._meets_conditions_uncached)
        self._confusions = lru_cache(CACHED_DRAWS)(self._confusions_uncached)

    def variant(self, n: int) -> Variant:
        """Return variant `n`. It has the base's givens if `n` is 0 or there is nothing to vary."""
        variant = Variant(self.base.namespace, self.base.derive, n)
        if n and self.base.exercise.vary:
            variant.given = self._drawn(self._best(n)).given
        return variant

    def draws(self, n: int) -> Iterator[Variant]:
        """Yield a variant for each of the draws seeded by `n` that satisfies `holds`."""
        return map(self._drawn, self._allowed_picks(n))

    def _best(self, n: int) -> Picks:
        """Return the shortlisted draw in which the fewest wrong answers would be marked right.

        The earliest wins a tie. Raise ContentError if no draw is usable.
        """
        usable = (picks for picks in self._allowed_picks(n) if self._confusions(picks) < inf)
        shortlist = list(islice(usable, SHORTLIST))
        if not shortlist:
            raise ContentError('No new numbers in "vary" satisfy "holds". Widen one.', ("vary",))
        return min(shortlist, key=self._confusions)

    def _allowed_picks(self, n: int) -> Iterator[Picks]:
        """Yield the draws seeded by `n` that satisfy `holds`, out of MAX_DRAWS tries."""
        exercise, pools = self.base.exercise.id, self._pools.values()
        for draw in range(MAX_DRAWS):
            picks = tuple(
                seeded(exercise, n, draw, pool.seed) % len(pool.choices) for pool in pools
            )
            if self._meets_conditions(picks):
                yield picks

    def _drawn(self, picks: Picks) -> Variant:
        """Return a new variant whose givens are the picked choices."""
        variant = Variant(self.base.namespace, self.base.derive)
        for (name, pool), pick in zip(self._pools.items(), picks, strict=True):
            choice = pool.choices[pick]
            if isinstance(choice, Number):
                variant.given[name] = CONTEXT.plus(choice.value)
            else:
                with at("vary", unlabelled(name)):
                    variant.given[name] = variant.valuation()(choice)
        return variant

    def _meets_conditions_uncached(self, picks: Picks) -> bool:
        """Say whether every condition in the exercise's `holds` is true of a draw.

        A condition that is undefined for the draw counts as false.
        """
        variant = self._drawn(picks)
        points = variant.points()
        try:
            return all(variant.holds(condition, points) for condition in variant.exercise.holds)
        except Undefined:
            return False

    def _confusions_uncached(self, picks: Picks) -> float:
        """Return how many wrong answers would be marked right in a draw, or inf if it is unusable.

        A draw is unusable if it repeats the base's givens, or if some part has no sound answer.
        """
        variant = self._drawn(picks)
        if variant.given == self.base.given:
            return inf
        valuation = variant.points()[0]
        right = _right_answers(variant, valuation)
        if right is None:
            return inf
        slips = {each.slip for each in self._distractors if each.slip}
        slipped = {"": valuation} | {slip: valuation.altered(slip) for slip in slips}
        return sum(
            _looks_right(each, slipped[each.slip], right[each.part]) for each in self._distractors
        )

    @cached_property
    def _pools(self) -> dict[str, Pool]:
        """Return the pool of each given that varies, by name."""
        return pools_of(self.base.namespace)

    @cached_property
    def _distractors(self) -> list[Distractor]:
        """Return each numeric part's wrong answers: slips, other parts' answers and variant 0's.

        The rules' slips are included only if they can change the answer and are in
        `slips_for_drawing`. A part's own slips always are.
        """
        base, namespace = self.base, self.base.namespace
        found = []
        for name, part in base.number_parts.items():
            answer = base.answer(name)
            # A slip that cannot change the answer would count equally against every draw.
            for slip in namespace.slips_that_reach(answer):
                if slip in namespace.slips_for_drawing:
                    found.append(Distractor(name, answer, slip))
            for slip in part.slips:
                found.append(Distractor(name, namespace.slipped_answer(name, slip)))
            for other in base.number_parts:
                if other != name:
                    found.append(Distractor(name, base.answer(other)))
            with suppress(NotationError):
                found.append(Distractor(name, values=_entries(answer, base.points()[0])))
        return found


def pools_of(namespace: Namespace) -> dict[str, Pool]:
    """Return the pool of values of each given that the exercise lists under `vary`, by name.

    A vector has a pool for each entry, such as `g_1[2]`. A choice is a number, or a formula in
    other givens. A lesson or a figure has no pools.
    """
    pools: dict[str, Pool] = {}
    vary = namespace.declarations.vary if isinstance(namespace.declarations, Exercise) else {}
    for name, texts in vary.items():
        with at("vary", name):
            if name not in namespace.shapes or not texts:
                raise ContentError(f'"{name}" must be one of the givens, and list some values.')
            listed = [
                namespace.expansion(each)
                for text in texts
                for each in _parse_choices(text, namespace)
            ]
            is_drawn_whole = any(map(shape, listed))
            for place in places(namespace.shapes[name]):
                seed = name if is_drawn_whole else label(name, place)
                pools[label(name, place)] = Pool(seed, [entry(each, place) for each in listed])
    return pools


def _parse_choices(text: str, namespace: Namespace) -> list[Node]:
    """Return the choices in one item of `vary`: a formula, or each number of a range `2..9`.

    A range includes both ends. Raise ContentError if it is written with a dash, or its ends are not
    whole, or it falls, or it has more than MAX_CHOICES numbers.
    """
    first, dots, last = text.partition("..")
    if re.fullmatch(r"[\d.]+ *[-–] *[\d.]+", text):
        raise ContentError(f'Write the range "{text}" with two dots, as in 2..9.')
    if not dots:
        return [namespace.parse(text)]
    low, high = parse_number(first), parse_number(last)
    if not is_whole(low) or not is_whole(high):
        raise ContentError("A range holds whole numbers. List other values, as in [0.1, 0.2].")
    if not 0 <= high - low < MAX_CHOICES:
        raise ContentError(f"A range must rise, by less than the limit of {MAX_CHOICES:,}.")
    return [Number(low + step) for step in range(int(high - low) + 1)]


def _right_answers(variant: Variant, valuation: Valuation) -> dict[str, list[Decimal]] | None:
    """Return {part: entries of its answer} for the numeric parts.

    Return None if an answer has no value, or if the run and the derived formula disagree on it.
    """
    right = {}
    try:
        for name in variant.number_parts:
            right[name] = _entries(variant.answer(name), valuation)
            derived = _entries(variant.reference(name), valuation)
            if not _are_within(derived, right[name], AGREEMENT):
                return None
    except NotationError:
        return None
    return right


def _looks_right(distractor: Distractor, valuation: Valuation, right: list[Decimal]) -> bool:
    """Say whether each entry of a wrong answer is within MISTAKABLE, relatively, of `right`.

    It is False if the wrong answer has no value, or has another number of entries.
    """
    if distractor.formula is None:
        return _are_within(distractor.values, right, MISTAKABLE)
    try:
        return _are_within(_entries(distractor.formula, valuation), right, MISTAKABLE)
    except NotationError:
        return False


def _entries(formula: Node, valuation: Valuation) -> list[Decimal]:
    """Return the values of a formula's entries, row by row. A scalar has one entry."""
    return numbers_in(worked_out(formula, valuation))


def _are_within(values: list[Decimal], right: list[Decimal], share: Decimal) -> bool:
    """Say whether the lists are equally long and match to a relative error of `share`."""
    if len(values) != len(right):
        return False
    return all(within(value, target, share) for value, target in zip(values, right, strict=True))
