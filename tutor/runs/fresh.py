"""Variant N: new givens, drawn from SHA-256 so that they are the same everywhere."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import cycle, islice

from msgspec import Struct

from tutor.course.errors import ContentError, at
from tutor.course.namespace import Namespace
from tutor.course.recurrences import number
from tutor.course.schema import Exercise
from tutor.notation.decimals import CONTEXT
from tutor.notation.errors import Undefined
from tutor.notation.numbers import is_whole
from tutor.notation.sampling import seeded
from tutor.notation.tree import Node, Number
from tutor.notation.vectors import entry, label, places, shape, unlabelled
from tutor.runs.candidates import Candidate, Rival, rivals_in
from tutor.runs.shared import SharedRuns
from tutor.runs.variant import Variant

SHORTLIST = 6
MAX_DRAWS = 400
MAX_CHOICES = 1_000
REMEMBERED = 3_000
REFUSALS_REMEMBERED = 20_000


class Pool(Struct, frozen=True):
    """What a given, or an entry of one, may become. Pools of one `seed` are drawn in step."""

    seed: str
    choices: list[Node]


class Drawer:
    """It remembers what it has found of each set of numbers, as a class meets many again."""

    def __init__(self, base: Variant) -> None:
        self.base = base
        self._candidate = lru_cache(maxsize=REMEMBERED)(self._new_candidate)
        # Draws that fail "holds" can be so many that they would push every candidate out.
        self._refused: set[tuple[int, ...]] = set()

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return choices(self.base.namespace)

    @cached_property
    def rivals(self) -> Counter[Rival]:
        """With how often each has hidden. Trying the likeliest first changes only the time."""
        return Counter(dict.fromkeys(rivals_in(self.base), 0))

    @cached_property
    def shared(self) -> SharedRuns:
        return SharedRuns(self.base.namespace, self.pools)

    def variant(self, n: int) -> Variant:
        variant = Variant(self.base.namespace, self.base.derive, n)
        if n and self.base.exercise.vary:
            variant.given = dict(self._best(n).variant.given)
        return variant

    def _best(self, n: int) -> Candidate:
        """Of a few draws that keep the exercise's point, the first in which fewest slips hide.

        In turn, each must show one more that hides in it. The first that cannot is the best.
        """
        others = (each for each in self.draws(n) if each.variant.given != self.base.given)
        shortlist = islice((each for each in others if each.has_answers), SHORTLIST)
        likeliest = [rival for rival, _ in self.rivals.most_common()]
        for candidate, hidden in cycle((each, each.hidden(likeliest)) for each in shortlist):
            rival = next(hidden, None)
            if rival is None:
                return candidate
            self.rivals[rival] += 1
        raise ContentError('No new numbers in "vary" satisfy "holds". Widen one.', ("vary",))

    def draws(self, n: int) -> Iterator[Candidate]:
        """The candidates for variant `n` that satisfy the exercise's conditions."""
        exercise, pools = self.base.exercise.id, self.pools.values()
        for draw in range(MAX_DRAWS):
            picks = tuple(
                seeded(exercise, n, draw, each.seed) % len(each.choices) for each in pools
            )
            if picks in self._refused:
                continue
            if candidate := self._candidate(picks):
                yield candidate
            elif len(self._refused) < REFUSALS_REMEMBERED:
                self._refused.add(picks)

    def _new_candidate(self, picks: tuple[int, ...]) -> Candidate | None:
        variant = Variant(self.base.namespace, self.base.derive)
        for (name, pool), pick in zip(self.pools.items(), picks, strict=True):
            choice = pool.choices[pick]
            if isinstance(choice, Number):
                variant.given[name] = CONTEXT.plus(choice.value)
            else:
                with at("vary", unlabelled(name)):
                    variant.given[name] = variant.valuation()(choice)
        points = variant.points()
        points[0].shared = self.shared
        try:
            keeps_the_point = all(variant.holds(each, points) for each in variant.exercise.holds)
        except Undefined:
            return None
        return Candidate(variant, points[0]) if keeps_the_point else None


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
