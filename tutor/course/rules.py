"""Optimizer rules as parsed recurrences, and how they are read from a pack's files.

`Library` holds a pack's rules, with everything else that its files share.
"""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from tutor.course.schema import Figure, Manifest, Rule, Slip, Symbol
from tutor.errors import ContentError, NotationError, alternatives, at
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.parser import parse
from tutor.maths.tree import (
    PREVIOUS,
    Add,
    Chain,
    Name,
    Negate,
    Node,
    T,
    added,
    at_step,
    children,
    names,
    whole,
    with_children,
)
from tutor.maths.vocabulary import Vocabulary

# (quantity, step) -> formula. The step is None for the usual line, which serves every step that has
# no line of its own: {("G", None): G_{t-1} + g_t^2, ("G", 1): g_1^2}.
RuleLines = dict[tuple[str, int | None], Node]

DESCENT = Add((Name("theta", PREVIOUS), Negate(Name("step", T))))  # θ_t, unless a rule defines it


class Recurrences:
    """A rule: the formula of each quantity at step t, and its constants' default values.

    A rule that defines `step` and not `theta` gets the line θ_t = θ_{t−1} − step_t.
    """

    def __init__(self, title: str, lines: RuleLines, defaults: Mapping[str, Decimal]) -> None:
        self.title = title
        self.defaults = defaults
        self.shown = [name for name, step in lines if step is None]  # without an implied θ
        self.lines = {("theta", None): DESCENT, **lines} if ("step", None) in lines else lines
        self.quantities = [name for name, step in self.lines if step is None]

    @cached_property
    def state(self) -> frozenset[str]:
        """Return the quantities whose values a later step reads, such as G and theta, but not g."""
        used = (name for line in self.lines.values() for name in names(line))
        return frozenset(name.name for name in used if name.index not in (None, T)) - {"g"}

    @cached_property
    def constants(self) -> list[str]:
        """Return the names in `defaults` that the rule's lines use."""
        used = {name.name for line in self.lines.values() for name in names(line)}
        return [name for name in self.defaults if name in used]

    @cached_property
    def last_special_step(self) -> int:
        """Return the last step that has a line of its own, such as `G_1 = ...`, or else 0."""
        return max(step or 0 for _, step in self.lines)

    def line(self, name: str, t: int) -> Node:
        """Return a quantity's formula at step `t`: that step's own line, or else the usual one."""
        return self.lines.get((name, t)) or self.lines[name, None]

    def changed(self, lines: RuleLines) -> "Recurrences":
        """Return a new rule in which `lines` replace, or are added to, this one's lines."""
        return Recurrences(self.title, self.lines | lines, self.defaults)

    def check(self) -> None:
        """Raise NotationError if a quantity has no line, or lines need each other within a step."""
        used = {name.name for line in self.lines.values() for name in names(line) if name.index}
        if missing := sorted((used | {name for name, _ in self.lines}) - {*self.quantities, "g"}):
            raise NotationError(f"The rule needs a line {missing[0]}_t = …")
        needs: dict[str, set[str]] = {name: set() for name, _ in self.lines}
        for (name, _), line in self.lines.items():
            needs[name] |= {each.name for each in names(line) if each.index == T}
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as cycle:
            name = cycle.args[1][0]
            raise NotationError(
                f"{name}_t is defined in terms of itself. For its last value, write {name}_{{t-1}}."
            ) from None


class FiledRule(Recurrences):
    """A rule parsed from its file in rules/, with its slips. `source` is the file's content."""

    def __init__(self, name: str, rule: Rule) -> None:
        self.name = name
        self.source = rule
        forms = [*rule.slips.values(), *(each for own in rule.code_slips.values() for each in own)]
        keys = [*rule.steps, *(key for form in forms for key in form)]
        sequences = {_split_index(key)[0] for key in keys} | {"g", "theta"}
        scalars = {*rule.given, "t"} - {f"{name}_0" for name in sequences}
        self.vocabulary = Vocabulary(scalars, sequences, for_author=True)
        with at("given"):
            defaults = {key: parse_number(text) for key, text in rule.given.items()}
        super().__init__(rule.title or name, self._parse(rule.steps, "steps"), defaults)
        self._slipped: dict[str, Recurrences] = {}
        self._unchanged = cache(self._unchanged_by_lines)  # many slips change the same line

    def slipped(self, slip: str) -> Recurrences:
        """Return the rule with a slip's lines put in, or the rule itself if it has no such slip."""
        if slip not in self.source.slips:
            return self
        if slip not in self._slipped:
            self._slipped[slip] = self.changed(self._parse(self.source.slips[slip], "slips", slip))
        return self._slipped[slip]

    def unchanged_by(self, slip: str) -> frozenset[str]:
        """Return the quantities that a slip cannot change, provided that the gradients stay put."""
        return self._unchanged(*self.source.slips.get(slip, ()))

    def _unchanged_by_lines(self, *keys: str) -> frozenset[str]:
        """Return the quantities that do not depend on the lines with these keys, such as `G_t`."""
        unchanged = {"g", *self.quantities} - {_split_index(key)[0] for key in keys}
        for _ in self.quantities:  # a change may pass through every quantity in turn
            for (quantity, _), line in self.lines.items():
                if any(name.index and name.name not in unchanged for name in names(line)):
                    unchanged.discard(quantity)
        return frozenset(unchanged)

    def slips_in_code(self) -> Iterator[tuple[str, RuleLines]]:
        """Yield (slip, changed lines) for each form of each slip that a program may have.

        The rule's `code_slips` come first, and then all of its ordinary `slips`.
        """
        for slip, forms in self.source.code_slips.items():
            yield from ((slip, self._parse(form, "code_slips", slip)) for form in forms)
        for slip, form in self.source.slips.items():
            yield slip, self._parse(form, "slips", slip)

    def constants_added_by(self, slip: str) -> set[str]:
        """Return the constants that a slip adds to the line of a quantity in `state`.

        Only constants that the true rule uses on some other line count. The set is empty if the
        rule has no such slip.
        """
        return {
            name.name
            for key, line in self.slipped(slip).lines.items()
            if key in self.lines and line is not self.lines[key]
            for name in set(names(line)) - set(names(self.lines[key]))
            if name.name in self.constants and key[0] in self.state
        }

    def only_moves_a_zero(self, slip: str, named: Collection[str]) -> bool:
        """Say whether a slip only moves or drops an added constant, such as ε, that is 0 here.

        A constant counts as 0 if that is its default and it is not among `named`. It is also True
        if the slip changes no line, or the rule has no such slip.
        """
        zeros = {
            Name(name) for name in self.constants if not self.defaults[name] and name not in named
        }
        changed = self.slipped(slip).lines.items() - self.lines.items()
        for key, line in changed:
            own = self.lines.get(key)
            if own is None or zeros.isdisjoint(names(own)):
                return False
            if _without_terms(line, zeros) != _without_terms(own, zeros):
                return False
        return True

    def _parse(self, texts: Mapping[str, str], *where: str) -> RuleLines:
        """Return the parsed lines of {'G_t': text, ...}. `where` locates any error in the file."""
        lines: RuleLines = {}
        for key, text in texts.items():
            name, index = _split_index(key)
            with at(*where, key):
                is_step = index == "t" or (index.isdecimal() and len(index) < 7)
                if name in ("", "g") or not is_step:
                    raise ContentError(f'"{key}" must name a new quantity at a step, as in G_t.')
                line = at_step(parse(text, self.vocabulary), self.vocabulary.sequences, T)
                lines[name, None if index == "t" else int(index)] = line
        return lines


class Library(Struct, dict=True):
    """What all the files of a pack share: its manifest, rules, slips, symbols and figures."""

    manifest: Manifest
    rules: dict[str, Rule] = {}
    slips: dict[str, Slip] = {}
    symbols: dict[str, Symbol] = {}
    figures: dict[str, Figure] = {}
    broken_rules: list[str] = []

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """Return each symbol's other spellings, by its name."""
        return {name: symbol.aliases for name, symbol in self.symbols.items()}

    @cached_property
    def _parsed(self) -> dict[str, FiledRule]:
        """Return the cache of the rules parsed so far, which is not stored with the struct."""
        return {}

    def rule(self, name: str) -> FiledRule:
        """Return the parsed rule of that name, ignoring upper and lower case.

        Raise ContentError if there is none, or if its file has a problem.
        """
        if name not in self.rules:
            name = next((each for each in self.rules if each.casefold() == name.casefold()), name)
        if name in self.broken_rules:
            raise ContentError(f'The rule "{name}" has a problem. Mend its file in rules/ first.')
        if name not in self.rules:
            remedy = alternatives(name, self.rules, "rules")
            raise ContentError(f'There is no rule "{name}".{remedy}')
        if name not in self._parsed:
            self._parsed[name] = FiledRule(name, self.rules[name])
        return self._parsed[name]

    def slip_title(self, slip: str) -> str:
        """Return a slip's title from slips.yaml, or else its name with spaces for hyphens."""
        return self.slips[slip].title if slip in self.slips else slip.replace("-", " ")

    def called(self, name: str) -> str:
        """Return what symbols.yaml calls a name in words, or the name itself if it is not there."""
        return self.symbols[name].called if name in self.symbols else name


def parse_number(text: str) -> Decimal:
    """Return the value of a number or of plain arithmetic, such as `1e-8` or `1/3`."""
    return evaluate(parse(text, Vocabulary()), Environment())


def parse_numbers(text: str) -> list[Decimal]:
    """Return the numbers in a list written as `1 1 10`, `1, 1, 10` or `[1,1,10]`.

    Where spaces separate the values, a comma inside one is a decimal comma. Raise NotationError for
    an empty list, and for `1,5`, which could be one number or two.
    """
    text = text.strip().strip("[]")
    # With spaces between the values, a comma inside one is a decimal comma.
    pieces = text.replace(";", " ").split()
    if len(pieces) == 1 and text.count(",") == 1:
        raise NotationError(f'Is "{text}" one number or two? Use a point, or a space.')
    if len(pieces) == 1:
        pieces = text.split(",")
    values = [parse_number(piece.rstrip(",")) for piece in pieces if piece.strip(",")]
    if not values:
        raise NotationError("Give at least one number, as in '1 1 10'.")
    return values


def as_equation(key: tuple[str, int | None], line: Node) -> Chain:
    """Return an entry of `RuleLines` as an equation to print, such as G_t = G_{t-1} + g_t^2."""
    name, step = key
    return Chain((Name(name, T if step is None else whole(step)), line), ("=",))


def _split_index(key: str) -> tuple[str, str]:
    """Return (name, subscript) of a line's key: ("v_hat", "t") for `v_hat_t`."""
    name, _, index = key.rpartition("_")
    return name, index


def _without_terms(node: Node, zeros: Collection[Node]) -> Node:
    """Return `node` with the terms in `zeros` dropped from every sum that has other terms."""
    inner = tuple(_without_terms(child, zeros) for child in children(node))
    if isinstance(node, Add) and (terms := tuple(each for each in inner if each not in zeros)):
        return added(terms)
    return with_children(node, inner)
