"""From `--set` and `--sweep` to the settings of each run."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct

from tutor.course.library import Library
from tutor.course.recurrences import Recurrences, number, numbers
from tutor.errors import TutorError, suggestion
from tutor.notation.numbers import rounded
from tutor.notation.tree import Node
from tutor.runs.settings import own_name, settable

SWEPT_VALUES = 25
MOST_SWEPT = 200


class Knob(Struct, frozen=True):
    """`sgd.eta` is for one rule, and `eta` for all."""

    rule: str
    name: str

    def is_for(self, rule: str) -> bool:
        return self.rule in ("", rule.casefold())


def knob(text: str) -> Knob:
    rule, _, name = text.strip().rpartition(".")
    return Knob(rule.casefold(), name)


def resolved(typed: Knob, rules: Mapping[str, Recurrences], library: Library) -> Knob:
    """The knob under the name that its rules have for it."""
    chosen = [rule for name, rule in rules.items() if typed.is_for(name)]
    if not chosen:
        hint = suggestion(typed.rule, rules)
        raise TutorError(f'"{typed.rule}" is not one of the rules that are run.{hint}')
    known = list(dict.fromkeys(name for rule in chosen for name in settable(rule)))
    return Knob(typed.rule, own_name(typed.name, known, library.aliases))


def settings_for(rule: str, knobs: Mapping[Knob, Node]) -> dict[str, Node]:
    """What is set for the one rule overrides what is set for all."""
    general_first = sorted(knobs, key=lambda each: bool(each.rule))
    return {each.name: knobs[each] for each in general_first if each.is_for(rule)}


def swept(text: str) -> tuple[Knob, list[Decimal]]:
    name, equals, values = text.partition("=")
    if not equals or not name.strip():
        raise TutorError("Write a sweep as NAME=FROM..TO, as in --sweep eta=1e-3..1.")
    ends = re.split(r"\.{2,3}|…", values)
    found = _between(*map(number, ends)) if len(ends) == 2 else numbers(values)
    distinct = sorted(set(found))
    if not 2 <= len(distinct) <= MOST_SWEPT:
        raise TutorError(f"A sweep needs from 2 to {MOST_SWEPT} values, as in eta=1e-3..1.")
    return knob(name), distinct


def _between(first: Decimal, last: Decimal) -> list[Decimal]:
    """Evenly spaced; in ratio, if they span a power of ten."""
    low, high = sorted((first, last))
    shares = [Decimal(place) / (SWEPT_VALUES - 1) for place in range(1, SWEPT_VALUES - 1)]
    if low > 0 and high >= 10 * low:
        return [low, *(rounded(low * (high / low) ** share, 3) for share in shares), high]
    return [low, *(low + rounded((high - low) * share, 3) for share in shares), high]
