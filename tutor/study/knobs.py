"""From `--set` and `--sweep` to the settings of each run."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct

from tutor.course.library import Library
from tutor.course.recurrences import Recurrences, number, numbers
from tutor.errors import TutorError, suggestion
from tutor.notation.numbers import rounded
from tutor.notation.tree import Node, Number
from tutor.runs.settings import fixed, own_name, settable, setting

SWEPT_VALUES = 25
MOST_SWEPT = 200


class Knob(Struct, frozen=True):
    """`sgd.eta` is for one rule, and `eta` for all."""

    rule: str
    name: str

    def is_for(self, rule: str) -> bool:
        return self.rule in ("", rule.casefold())


class Knobs:
    """What is set, and the one knob that is `varied` over some values, if there is one."""

    def __init__(self, typed: Mapping[str, str | float], sweep: str | None) -> None:
        self.turned = {knob(name): setting(str(value)) for name, value in typed.items()}
        self.varied: Knob | None = None
        self.values: list[Decimal] = []
        if sweep is not None:
            self.varied, self.values = swept(sweep)

    def numbers_for(self, rule: str) -> dict[str, Decimal]:
        """A typed rule may use any name that is set. A schedule or a sweep counts here as 1."""
        own = self._settings_for(rule)
        varied = [self.varied.name] if self.varied and self.varied.is_for(rule) else []
        return dict.fromkeys([*own, *varied], Decimal(1)) | fixed(own)

    def resolve(self, rules: Mapping[str, Recurrences], library: Library) -> None:
        self.turned = {resolved(each, rules, library): v for each, v in self.turned.items()}
        self.varied = self.varied and resolved(self.varied, rules, library)

    def for_each_run(self, name: str, rule: Recurrences) -> list[dict[str, Node]]:
        settings, varied = self._settings_for(name), self.varied
        if varied and varied.is_for(name) and varied.name in settable(rule):
            return [settings | {varied.name: Number(value)} for value in self.values]
        return [settings]

    def start(self) -> Decimal | None:
        """Of each variable of a loss, if it is set as theta_0."""
        is_uneven = any(each.rule and each.name == "theta_0" for each in self.turned)
        if is_uneven or (self.varied and self.varied.name == "theta_0"):
            raise TutorError("Down a loss, all the runs have one start. Give it with --start.")
        return fixed(self._settings_for("")).get("theta_0")

    def _settings_for(self, rule: str) -> dict[str, Node]:
        """What is set for the one rule overrides what is set for all."""
        general_first = sorted(self.turned, key=lambda each: bool(each.rule))
        return {each.name: self.turned[each] for each in general_first if each.is_for(rule)}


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
