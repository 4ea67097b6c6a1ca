"""Variants for a class: each with numbers of its own, for as long as the exercise has any."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count, cycle

from tutor.notation.sampling import seeded
from tutor.runs.fresh import Drawer
from tutor.runs.variant import Variant

LAST_DEALT = 10**9
PATIENCE = 500  # draws in a row with nothing new, after which there is taken to be no more


def dealt(base: Variant, secret: str, numbers: dict[int, list[Decimal]]) -> Iterator[int]:
    """Variants without end. The givens of each new one are added to those in `numbers`."""
    drawer, taken = Drawer(base), set(map(tuple, numbers.values()))
    repeats = 0
    for draw in count():
        number = seeded(secret, base.exercise.id, draw) % LAST_DEALT + 1
        if number in numbers:  # it went to a student who was here earlier
            repeats = 0
            continue
        given = tuple(drawer.variant(number).given.values())
        if given not in taken:
            taken.add(given)
            numbers[number], repeats = list(given), 0
            yield number
        elif (repeats := repeats + 1) > PATIENCE:
            break
    yield from cycle(list(numbers))
