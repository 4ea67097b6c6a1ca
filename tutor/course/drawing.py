"""One draw of numbers, and the wrong answers that would pass for right with them.

Variant N: new givens, drawn from SHA-256 so that they are the same everywhere.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import cycle, islice, zip_longest

from msgspec import Struct

from tutor.course.namespace import Namespace
from tutor.course.rules import parse_number
from tutor.course.schema import Exercise
from tutor.course.shared import SharedRuns
from tutor.course.valuation import Valuation
from tutor.course.variant import AGREEMENT, Variant
from tutor.errors import ContentError, NotationError, Undefined, at
from tutor.maths.decimals import CONTEXT
from tutor.maths.evaluate import evaluate
from tutor.maths.numbers import is_whole, within
from tutor.maths.sampling import seeded
from tutor.maths.tree import Node, Number
from tutor.maths.vectors import entry, label, places, shape, unlabelled

MISTAKABLE = Decimal("0.012")  # a little more than the band of `close`


class Rival(Struct, frozen=True, eq=False):
    """A wrong answer to a part: a formula, with any slip made in the runs; or else fixed values."""

    part: str
    formula: Node | None = None
    slip: str = ""
    values: list[Decimal] = []


class Candidate:
    def __init__(self, variant: Variant, valuation: Valuation) -> None:
        self.variant = variant
        self.valuation = valuation
        self._right: dict[str, list[Decimal]] = {}
        self._hidden: dict[Rival, bool] = {}

    @cached_property
    def has_answers(self) -> bool:
        """Whether each number has a value, on which the rule and the derived formula agree."""
        variant, valuation = self.variant, self.valuation
        try:
            for name in variant.number_parts:
                self._right[name] = list(_entries(variant.answer(name), valuation))
                derived = _entries(variant.reference(name), valuation)
                if not _are_within(derived, self._right[name], AGREEMENT):
                    return False
        except NotationError:
            return False
        return True

    def hidden(self, rivals: list[Rival]) -> Iterator[Rival]:
        """Each is tried only when the next is asked for. Parts share the runs of a slip."""
        assert self.has_answers  # which finds them
        slipped = {"": self.valuation}
        for rival in rivals:
            if rival not in self._hidden:
                if rival.slip not in slipped:
                    slipped[rival.slip] = self.valuation.altered(rival.slip)
                self._hidden[rival] = _passes(rival, slipped[rival.slip], self._right[rival.part])
            if self._hidden[rival]:
                yield rival


def _passes(rival: Rival, valuation: Valuation, right: list[Decimal]) -> bool:
    if rival.formula is None:
        return _are_within(rival.values, right, MISTAKABLE)
    try:
        return _are_within(_entries(rival.formula, valuation), right, MISTAKABLE)
    except NotationError:
        return False


def rivals_in(base: Variant) -> list[Rival]:
    """The slips, the other parts' answers, and the answer that is remembered from the course."""
    namespace, rivals = base.namespace, []
    for name, part in base.number_parts.items():
        answer = base.answer(name)
        for slip in namespace.slips_that_reach(answer):  # any other hides in every draw alike
            if slip in namespace.steering_slips:
                rivals.append(Rival(name, answer, slip))
        rivals += [Rival(name, namespace.slipped_answer(name, slip)) for slip in part.slips]
        rivals += [Rival(name, base.answer(other)) for other in base.number_parts if other != name]
        with suppress(NotationError):
            rivals.append(Rival(name, values=list(_entries(answer, base.points()[0]))))
    return rivals


def _entries(formula: Node, valuation: Valuation) -> Iterator[Decimal]:
    """One at a time, as the first may settle a comparison."""
    for place in places(shape(valuation.expanded(formula))):
        yield evaluate(formula, valuation.at_place(place))


def _are_within(values: Iterable[Decimal], right: list[Decimal], share: Decimal) -> bool:
    for value, target in zip_longest(values, right):
        if value is None or target is None or not within(value, target, share):
            return False
    return True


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
        return pools_of(self.base.namespace)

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


def pools_of(namespace: Namespace) -> dict[str, Pool]:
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
    low, high = parse_number(first), parse_number(last)
    if not is_whole(low) or not is_whole(high):
        raise ContentError("A range holds whole numbers. List other values, as in [0.1, 0.2].")
    if not 0 <= high - low < MAX_CHOICES:
        raise ContentError(f"A range must rise, by less than the limit of {MAX_CHOICES:,}.")
    return [Number(low + step) for step in range(int(high - low) + 1)]
