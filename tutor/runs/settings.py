"""A rule's knobs, each set to a number or to a schedule: a formula in t."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal

from tutor.course.recurrences import Recurrences
from tutor.errors import suggestion
from tutor.notation.environment import Environment
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.parser import parse
from tutor.notation.tree import Name, Node, Number, T, free_names, rewrite
from tutor.notation.vocabulary import Vocabulary, spelling

Settings = Mapping[str, Node]


def setting(text: str) -> Node:
    """A `Number`, unless it is a schedule."""
    formula = parse(text, Vocabulary({"t"}))
    return formula if T in free_names(formula) else Number(evaluate(formula, Environment()))


def settable(rule: Recurrences) -> list[str]:
    return [*rule.constants, *(f"{name}_0" for name in rule.quantities if name in rule.state)]


def own_name(typed: str, known: Collection[str], aliases: Mapping[str, Iterable[str]]) -> str:
    """`lr` and `η` both name `eta`."""
    name = Vocabulary(known, aliases=aliases).spellings.get(spelling(typed))
    if name is None or name not in known:
        hint = suggestion(typed, known)
        raise NotationError(f'"{typed}" is not used here.{hint} You can set {", ".join(known)}.')
    return name


def with_defaults(rule: Recurrences, settings: Settings) -> dict[str, Node]:
    """A value for each of the rule's knobs, and for nothing else."""
    values = {
        name: settings.get(name, Number(rule.defaults.get(name, Decimal(0))))
        for name in settable(rule)
    }
    for name, value in values.items():
        if name not in rule.constants and not isinstance(value, Number):
            raise NotationError(f"{name} is a starting value, so it cannot depend on t.")
    return values


def fixed(settings: Settings) -> dict[str, Decimal]:
    return {name: each.value for name, each in settings.items() if isinstance(each, Number)}


def scheduled(rule: Recurrences, settings: Settings) -> Recurrences:
    """The rule with each schedule in place of its constant."""
    schedules: dict[Node, Node] = {
        Name(name): each for name, each in settings.items() if not isinstance(each, Number)
    }
    return rule.changed({key: rewrite(line, schedules.get) for key, line in rule.lines.items()})
