"""Every way in which code may differ from a rule, likeliest first, and how they combine."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import takewhile

from msgspec import Struct

from tutor.course.rules import FiledRule, Library, RuleLines
from tutor.marking.formula_changes import miscodings
from tutor.maths.tree import (
    ONE,
    PREVIOUS,
    Add,
    Call,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    T,
    children,
    names,
    replace,
    rewrite,
    shifted,
    single_changes,
    walk,
    whole,
    with_children,
)

GRADIENT = Name("g", T)
ETA = Name("eta")
# What each slip puts in place of the step counter t.
COUNTERS = {
    "counter-from-zero": shifted(T, -1),
    "counter-from-two": shifted(T, 1),
    "fixed-correction": ONE,
}


class Difference(Struct, frozen=True):
    """One way in which code departs from a rule: a slip's name, and its edit to the rule's lines.

    A slip that no line can express, such as state shared between tensors, has only its name.
    """

    slip: str
    changes: RuleLines = {}  # the lines that it replaces or adds
    everywhere: tuple[Name, Node] | None = None  # (old, new), substituted in every line
    exchange: tuple[Node, Node] | None = None  # (right, wrong), for the feedback to quote

    @property
    def edits_the_rule(self) -> bool:
        """Say whether the difference changes any line."""
        return bool(self.changes or self.everywhere)


def apply_differences(lines: RuleLines, differences: Sequence[Difference]) -> RuleLines | None:
    """Return the lines with all the differences made, or None if two change the same piece."""
    result = dict(lines)
    for each in differences:
        for key, line in each.changes.items():
            both = _merged(lines[key], result[key], line) if key in lines else line
            if both is None:
                return None
            result[key] = both
    substitutions = [each.everywhere for each in differences if each.everywhere]
    for old, new in substitutions:
        result = {key: _substitute(line, old, new) for key, line in result.items()}
    return result if len(dict(substitutions)) == len(substitutions) else None


@cache
def _merged(base: Node, first: Node, second: Node) -> Node | None:
    """Return `base` with the edits of both `first` and `second`, or None if they conflict."""
    if first == base or second == base:
        return second if first == base else first
    parts = children(base)
    if parts and all(_has_the_form_of(base, each) for each in (first, second)):
        both = tuple(filter(None, map(_merged, parts, children(first), children(second))))
        return with_children(base, both) if len(both) == len(parts) else None
    for outer, inner in ((first, second), (second, first)):
        if base in walk(outer):
            return replace(outer, base, inner)
    return None


def _has_the_form_of(base: Node, other: Node) -> bool:
    """Say whether two nodes are the same operation, whatever their operands are."""
    is_alike = type(other) is type(base) and len(children(other)) == len(children(base))
    return is_alike and with_children(other, children(base)) == base


@cache
def _substitute(line: Node, old: Name, new: Node) -> Node:
    """Return the line with `new` in place of the name `old`, except within subscripts."""
    return rewrite(line, lambda n: (new if n == old else n) if isinstance(n, Name) else None)


def counts_steps(lines: RuleLines) -> bool:
    """Say whether any line uses the step number t other than as a subscript, as in β^t."""
    return any(_substitute(line, T, ONE) != line for line in lines.values())


def likely_differences(
    rule: FiledRule, library: Library, hard_coded: Mapping[str, list[float]]
) -> list[Difference]:
    """Return the common ways in which code differs from the rule, conventions first.

    `hard_coded` has, for each constant that the code is given, the numbers in the code that it may
    be using instead, such as {"eps": [1e-7]}.
    """
    authored = list(_authored_differences(rule, library))
    found = [each for each in authored if library.slips[each.slip].convention]
    if counts_steps(rule.lines):
        found += [Difference(slip, everywhere=(T, count)) for slip, count in COUNTERS.items()]
    state = [name for name in rule.quantities if name in rule.state - {"theta"}]
    lines = {name: rule.lines[name, None] for name in state}
    for lost in dict.fromkeys([tuple(state), *((name,) for name in state)]) if state else ():
        found.append(Difference("no-history", _without_history(rule.lines, lost)))
    found += [each for each in authored if each not in found]
    added: RuleLines = {(n, None): Add((Name(n, PREVIOUS), line)) for n, line in lines.items()}
    if added:
        found.append(Difference("added-to-itself", added))
    for constant, values in hard_coded.items():
        slip = "eps-hard-coded" if constant == "eps" else "hard-coded"
        pairs = ((Name(constant), _number(value)) for value in values)
        found += [Difference(slip, everywhere=pair, exchange=pair) for pair in pairs]
    return found


def clippings(limits: Sequence[float]) -> list[Difference]:
    """Return a difference for each limit, in which the gradient is first clipped to that size."""
    found = []
    for limit in map(_number, limits):
        clipped = Call("max", (Negate(limit), Call("min", (GRADIENT, limit))))
        found.append(Difference("clipped-gradient", everywhere=(GRADIENT, clipped)))
    return found


def own_schedule(shares: Sequence[float]) -> Difference:
    """Return the difference in which the rate is multiplied by these shares, one for each step."""
    share: RuleLines = {("share", t): _number(each) for t, each in enumerate(shares, 1)}
    share["share", None] = _number(shares[-1])
    return Difference("own-schedule", share, (ETA, Multiply((ETA, Name("share", T)))))


def with_weight_decay(lines: RuleLines, strength: float) -> Iterator[RuleLines]:
    """Yield the lines with weight decay in each usual form: in the gradient, or beside the step."""
    pull = Multiply((_number(strength), Name("theta", PREVIOUS)))
    for penalty in (pull, Multiply((whole(2), pull))):  # of λθ²/2, or of λθ²
        yield {
            key: _substitute(line, GRADIENT, Add((GRADIENT, penalty)))
            for key, line in lines.items()
        }
    theta = lines["theta", None]
    after_the_step = Multiply((_number(strength), theta))
    for decay in (pull, after_the_step):
        for scaled in (Multiply((ETA, decay)), decay):
            yield lines | {("theta", None): Add((theta, Negate(scaled)))}


def _number(value: float) -> Number:
    """Return the node for a float."""
    return Number(Decimal(repr(value)))


def _without_history(lines: RuleLines, lost: tuple[str, ...]) -> RuleLines:
    """Return the lines that change when the previous values of the `lost` quantities are 0."""
    zeros: dict[Node, Node] = {Name(name, PREVIOUS): whole(0) for name in lost}
    forgetful = {key: rewrite(line, zeros.get) for key, line in lines.items()}
    return {key: line for key, line in forgetful.items() if line != lines[key]}


def unlikely_differences(
    rule: FiledRule, library: Library, likely: list[Difference]
) -> list[Difference]:
    """Return the rarer differences: a likely slip in just one line, or one small edit to a line.

    A likely slip is split up only if it is no convention, changes several lines and adds none.
    """
    found = []
    for each in likely:
        if library.slips[each.slip].convention:
            continue
        result = apply_differences(rule.lines, [each]) or {}
        own = {key: line for key, line in result.items() if line != rule.lines.get(key)}
        if len(own) > 1 and own.keys() <= rule.lines.keys():
            found += [
                Difference(each.slip, {k: line}, exchange=each.exchange) for k, line in own.items()
            ]
    for key, line in rule.lines.items():
        for slip, old, new in _exchanges(rule, key[0], line):
            forms = _with_one_or_all(line, old, new)
            found += [Difference(slip, {key: form}, exchange=(old, new)) for form in forms]
    return found


def _with_one_or_all(line: Node, old: Node, new: Node) -> list[Node]:
    """Return the distinct lines with `new` for `old`: everywhere, then in each single place."""
    singly = single_changes(line, lambda node: [new] if node == old else [])
    return list(dict.fromkeys([replace(line, old, new), *singly]))


def _exchanges(rule: FiledRule, quantity: str, line: Node) -> Iterator[tuple[str, Node, Node]]:
    """Yield (slip, old, new) for each piece of the quantity's line that code may get wrong."""
    computed = ["g", *takewhile(lambda name: name != quantity, rule.shown)]
    changes = miscodings(rule.constants, computed, rule.state)
    for old in dict.fromkeys(walk(line)):
        for slip, change in changes.items():
            yield from ((slip, old, new) for new in change(old))


def _authored_differences(rule: FiledRule, library: Library) -> Iterator[Difference]:
    """Yield the slips that the rule's file lists, then any that carry over from its `like` rule.

    A slip carries over if its edits merge with this rule's lines and use only this rule's names.
    """
    yield from (Difference(slip, changes) for slip, changes in rule.slips_in_code())
    if not rule.source.like:
        return
    other = library.rule(rule.source.like)
    known = {"g", "t", *rule.quantities, *rule.defaults}
    for slip, changes in other.slips_in_code():
        carried = {
            key: _merged(other.lines[key], rule.lines[key], line) if key in rule.lines else line
            for key, line in changes.items()
        }
        lines = {key: line for key, line in carried.items() if line and key[0] in known}
        used = {name.name for line in lines.values() for name in names(line)}
        if len(lines) == len(changes) and used <= known:
            yield Difference(slip, lines)
