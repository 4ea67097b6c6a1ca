"""From what was typed after `tutor run` to the runs to take: rules, hyperparameters and loss.

A setting is a hyperparameter's value: a number, or a schedule, which is a formula in t.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import product
from pathlib import Path

from msgspec import Struct

from tutor.course.files import read_bounded
from tutor.course.rules import (
    FiledRule,
    Library,
    Recurrences,
    parse_number,
    parse_numbers,
)
from tutor.course.schema import Rule
from tutor.course.typed_rules import typed_rule
from tutor.errors import (
    BrokenFile,
    ContentError,
    NotationError,
    TutorError,
    alternatives,
    suggestion,
)
from tutor.lab.losses import NAMED, Loss, loss_from, read_formula, variables_of
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.numbers import rounded
from tutor.maths.parser import parse
from tutor.maths.spellings import GREEK
from tutor.maths.tree import Name, Node, Number, T, free_names, rewrite
from tutor.maths.vocabulary import Vocabulary, spelling

SWEPT_VALUES = 25, 13  # in the range of the first name that is swept, and of a second
CLIP = "clip"  # the longest that a gradient may be, which can be set for any rule
MOST_SWEPT = 200

Settings = Mapping[str, Node]


class Hyperparameter(Struct, frozen=True):
    """A name that can be set. `rule` is "sgd" for `sgd.eta`, and "" for `eta` in every rule."""

    rule: str
    name: str

    def is_for(self, rule: str) -> bool:
        """Say whether this applies to the named rule."""
        return self.rule in ("", rule.casefold())


class Hyperparameters:
    """The values from --set, and the values of each name that --sweep varies."""

    def __init__(self, typed: Mapping[str, str], sweeps: Sequence[str]) -> None:
        """Parse settings such as {"sgd.eta": "0.1"}, and sweeps such as "eta=1e-3..1"."""
        if len(sweeps) > len(SWEPT_VALUES):
            raise TutorError("Sweep one name, or two for a map.")
        self.settings = {_parse_name(name): parse_setting(value) for name, value in typed.items()}
        self.sweeps = list(map(_parse_sweep, sweeps, SWEPT_VALUES))

    def numbers_for(self, rule: str) -> dict[str, Decimal]:
        """Return a number for each name that is set for a rule, with 1 for a schedule or a sweep.

        A name that is both swept and set to a number keeps that number. A typed rule may use these
        names as its constants.
        """
        own = self.settings_for(rule)
        varied = [each.name for each, _ in self.sweeps if each.is_for(rule)]
        numbers = dict.fromkeys([*own, *varied], Decimal(1)) | fixed_values(own)
        numbers.pop(CLIP, None)
        return numbers

    def resolve(self, rules: Mapping[str, Recurrences], library: Library) -> None:
        """Replace each typed name by the rules' own, as lr by eta. Refuse one that none has."""
        resolved: dict[Hyperparameter, Node] = {}
        for typed, value in self.settings.items():
            own = _resolve_name(typed, rules, library, [each.name for each in self.settings])
            if resolved.setdefault(own, value) != value:
                raise TutorError(f"{own.name} is set twice, the second time as {typed.name}.")
        self.settings = resolved
        self.sweeps = [(_resolve_name(each, rules, library), v) for each, v in self.sweeps]
        if len({each.name for each, _ in self.sweeps}) < len(self.sweeps):
            raise TutorError("That sweeps one name twice. A map needs two different names.")

    def swept_settings(self, name: str, rule: Recurrences) -> list[dict[str, Node]]:
        """Return the swept values for each of a rule's runs, which is [{}] if it is not swept.

        A sweep counts only if it applies to the rule, and the rule has the swept name.
        """
        choices = [
            [(each.name, Number(value)) for value in values]
            for each, values in self.sweeps
            if each.is_for(name) and each.name in (*settable_names(rule), CLIP)
        ]
        return [dict(chosen) for chosen in product(*choices)]

    def start(self) -> Decimal | None:
        """Return the number set as theta_0, or None if there is none or it is a schedule.

        Raise TutorError if theta_0 is swept, or is set for one rule, as in `sgd.theta_0`.
        """
        is_uneven = any(each.rule and each.name == "theta_0" for each in self.settings)
        if is_uneven or any(each.name == "theta_0" for each, _ in self.sweeps):
            raise TutorError("Down a loss, all the runs have one start. Give it with --start.")
        return fixed_values(self.settings_for("")).get("theta_0")

    def settings_for(self, rule: str) -> dict[str, Node]:
        """Return the settings that apply to a rule. Its own override those for every rule."""
        general_first = sorted(self.settings, key=lambda each: bool(each.rule))
        return {each.name: self.settings[each] for each in general_first if each.is_for(rule)}


class PlannedRun(Struct, frozen=True):
    """A run that is yet to be taken: a rule, the name that it was typed as, and its settings."""

    name: str
    rule: Recurrences
    settings: dict[str, Node]
    swept: tuple[str, ...]  # the names among the settings that a sweep gave


def plan_runs(
    names: list[str], hyperparameters: Hyperparameters, library: Library
) -> list[PlannedRun]:
    """Return a planned run for each named rule, or one for each value if the rule is swept.

    The names in `hyperparameters` are changed in place to the rules' own, as lr to eta.
    """
    rules = {name: read_rule(name, library, hyperparameters.numbers_for(name)) for name in names}
    # A filed rule holds caches that cannot be pickled, and a run needs only its recurrences.
    rules = {
        name: Recurrences(each.title, each.lines, each.defaults) for name, each in rules.items()
    }
    hyperparameters.resolve(rules, library)
    planned = []
    for name in names:
        for swept in hyperparameters.swept_settings(name, rules[name]):
            settings = with_defaults(rules[name], hyperparameters.settings_for(name) | swept)
            planned.append(PlannedRun(name, rules[name], settings, tuple(swept)))
    return planned


def read_rule(text: str, library: Library, hyperparameters: Mapping[str, Decimal]) -> Recurrences:
    """Return the rule that `text` gives: a name, typed recurrences or the path of a file.

    They are tried in that order, and a name's case is ignored. Raise TutorError if the text is none
    of them, or the rule has no step_t line.
    """
    spelt = text.casefold().replace("centered", "centred")
    name = next((n for n in library.rules if n.casefold() in (text.casefold(), spelt)), None)
    if name:
        found: Recurrences = library.rule(name)
    elif "=" in text:
        found = _typed_rule(text, library, hyperparameters)
    elif text.endswith((".py", ".ipynb")):
        raise TutorError(f"The lab runs recurrences. To test Python, use: tutor diagnose {text}")
    elif Path(text[:250]).is_file():
        found = _rule_from_file(Path(text), library, hyperparameters)
    else:
        remedy = alternatives(text, library.rules, "rules")
        raise TutorError(f'"{text}" is not a rule, a file or recurrences.{remedy}')
    if "step" not in found.quantities:
        raise TutorError(f"{found.title} has no line step_t, so there is no step to take.")
    return found


def read_loss(text: str, start: str | None, default: Decimal | None) -> Loss:
    """Return the loss that `text` gives: a name such as "valley", or a formula.

    It starts at `start`, such as "3 1". Failing that, every variable starts at `default`, or else
    at a named loss's usual start, or else at 1.
    """
    name = text.strip().casefold().replace(" ", "-").replace("_", "-")
    if name not in NAMED and re.fullmatch(r"[a-z]{4,}(-[a-z]{4,})*", name) and name not in GREEK:
        remedy = alternatives(name, NAMED, "names")
        raise TutorError(f'"{text}" is not a formula or a named loss.{remedy}')
    text, usual_start = NAMED.get(name, (text, None))
    formula = read_formula(text)
    if start and " " not in start.strip() and len(variables_of(formula)) > 1:
        start = start.replace(",", " ")  # "3,1" is x and y here, and no decimal comma
    if start or (usual_start and default is None):
        return loss_from(formula, parse_numbers(start or usual_start or ""))
    each = Decimal(1) if default is None else default
    return loss_from(formula, [each] * len(variables_of(formula)))


def parse_setting(text: str) -> Node:
    """Parse a typed value into a `Number`, or into a formula if it depends on t."""
    formula = parse(text, Vocabulary({"t"}))
    return formula if T in free_names(formula) else Number(evaluate(formula, Environment()))


def settable_names(rule: Recurrences) -> list[str]:
    """Return the names that can be set for a rule: its constants, then starts such as G_0."""
    return [*rule.constants, *(f"{name}_0" for name in rule.quantities if name in rule.state)]


def canonical_name(
    typed: str, known: Collection[str], library: Library, beside: Iterable[str] = ()
) -> str:
    """Return the `known` name that was typed, as "eta" for "lr" or "η", or raise NotationError.

    A name that code uses, such as "momentum", will do if it can mean only one of them. `beside` has
    the other names that were typed, so "alpha" beside "lr" is RMSprop's decay rate.
    """
    spellings = Vocabulary(known, aliases=library.aliases).spellings
    name = spellings.get(spelling(typed))
    if name and name in known:
        return name
    free = set(known) & library.symbols.keys() - {spellings.get(spelling(each)) for each in beside}
    meant = [each for each in free if typed in library.symbols[each].in_code]
    # Some code calls any decay rate rho or momentum, but here those mean just what they say.
    is_another_constant = typed in ("rho", "mu") or (typed == "momentum" and meant != ["mu"])
    if len(meant) == 1 and not is_another_constant:
        return meant[0]
    hint = suggestion(typed, known)
    raise NotationError(f'"{typed}" is not used here.{hint} You can set {", ".join(known)}.')


def with_defaults(rule: Recurrences, settings: Settings) -> dict[str, Node]:
    """Return a value for each name that the rule can have set: from `settings`, its default, or 0.

    Other names in `settings` are dropped, except `clip`. Raise NotationError if a starting value
    depends on t, or if `clip` is not a number above 0.
    """
    values = {
        name: settings.get(name, Number(rule.defaults.get(name, Decimal(0))))
        for name in settable_names(rule)
    }
    for name, value in values.items():
        if name not in rule.constants and not isinstance(value, Number):
            raise NotationError(f"{name} is a starting value, so it cannot depend on t.")
    if CLIP in settings and CLIP not in values:
        values[CLIP] = longest = settings[CLIP]
        if not (isinstance(longest, Number) and float(longest.value) > 0):
            raise NotationError("clip is a length, so give it a number above 0.")
    return values


def fixed_values(settings: Settings) -> dict[str, Decimal]:
    """Return the settings that are plain numbers, leaving out the schedules."""
    return {name: each.value for name, each in settings.items() if isinstance(each, Number)}


def with_schedules(rule: Recurrences, settings: Settings) -> Recurrences:
    """Return the rule with each schedule's formula written in place of its constant."""
    schedules: dict[Node, Node] = {
        Name(name): each for name, each in settings.items() if not isinstance(each, Number)
    }
    return rule.changed({key: rewrite(line, schedules.get) for key, line in rule.lines.items()})


def _parse_name(text: str) -> Hyperparameter:
    """Split a typed name such as "sgd.eta" or "eta" into its rule, if any, and its name."""
    rule, _, name = text.strip().rpartition(".")
    return Hyperparameter(rule.casefold(), name)


def _resolve_name(
    typed: Hyperparameter,
    rules: Mapping[str, Recurrences],
    library: Library,
    beside: Sequence[str] = (),
) -> Hyperparameter:
    """Return a hyperparameter under the name that its rules use. Refuse an unknown one."""
    chosen = [rule for name, rule in rules.items() if typed.is_for(name)]
    if not chosen:
        hint = suggestion(typed.rule, rules)
        raise TutorError(f'"{typed.rule}" is not one of the rules that are run.{hint}')
    if typed.name.casefold() == CLIP:
        return Hyperparameter(typed.rule, CLIP)
    known = list(dict.fromkeys(name for rule in chosen for name in settable_names(rule)))
    return Hyperparameter(typed.rule, canonical_name(typed.name, known, library, beside))


def _parse_sweep(text: str, count: int) -> tuple[Hyperparameter, list[Decimal]]:
    """Return the hyperparameter and the sorted values of a sweep, such as "eta=1e-3..1".

    A range gives up to `count` values, and a list gives its own. Repeats are dropped, and
    TutorError is raised unless from 2 to 200 are left.
    """
    name, equals, values = text.partition("=")
    if not equals or not name.strip():
        raise TutorError("Write a sweep as NAME=FROM..TO, as in --sweep eta=1e-3..1.")
    ends = re.split(r"\.{2,3}|…", values)
    if len(ends) == 2:
        found = _values_between(parse_number(ends[0]), parse_number(ends[1]), count)
    else:
        found = parse_numbers(values)
    distinct = sorted(set(found))
    if not 2 <= len(distinct) <= MOST_SWEPT:
        raise TutorError(f"A sweep needs from 2 to {MOST_SWEPT} values, as in eta=1e-3..1.")
    return _parse_name(name), distinct


def _values_between(first: Decimal, last: Decimal, count: int) -> list[Decimal]:
    """Return `count` values from the lower end to the higher, evenly spaced and then rounded.

    The spacing is on a log scale if both ends are positive and differ by a factor of 10 or more.
    """
    low, high = sorted((first, last))
    shares = [Decimal(place) / (count - 1) for place in range(1, count - 1)]
    if low > 0 and high >= 10 * low:
        return [low, *(rounded(low * (high / low) ** share, 3) for share in shares), high]
    return [low, *(low + rounded((high - low) * share, 3) for share in shares), high]


def _typed_rule(text: str, library: Library, hyperparameters: Mapping[str, Decimal]) -> Recurrences:
    """Return the rule for typed recurrences.

    They may use any constant that is set, or any of the library's at its commonest default.
    """
    stated = [pair for source in library.rules.values() for pair in source.given.items()]
    defaults = {name: parse_number(value) for name, value in sorted(stated, key=stated.count)}
    known = Vocabulary(defaults, aliases=library.aliases).spellings
    own = {
        n: v
        for n, v in hyperparameters.items()
        if spelling(n) not in known and not n.endswith("_0")
    }
    return typed_rule(text, dict(sorted((defaults | own).items())), library.aliases)


def _rule_from_file(
    path: Path, library: Library, hyperparameters: Mapping[str, Decimal]
) -> Recurrences:
    """Return the rule in a file: a pack's YAML, or else plain recurrences with # comments."""
    from tutor.course.documents import Document  # loads PyYAML, which is slow

    source = read_bounded(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        lines = source.decode("utf-8-sig", errors="replace").splitlines()
        return _typed_rule(
            "\n".join(line.partition("#")[0] for line in lines), library, hyperparameters
        )
    document = Document(str(path), source)
    try:
        found = FiledRule(path.stem, document.read(Rule))
        found.check()
    except ContentError as error:
        raise BrokenFile([document.problem(error)]) from None
    return found
