"""Every wrong answer that a slip could lead to, as a formula. Each is run, and none is stored."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import partial

from msgspec import Struct

from tutor.grading.findings import AuthorSays, NamedSlip, OtherPart, OtherQuantity
from tutor.grading.miscopies import MISCOPIES
from tutor.grading.target import Target
from tutor.notation.tree import (
    ONE,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Sum,
    T,
    difference,
    quotient,
    replace,
    rewrite,
    shifted,
    single_changes,
)

OTHER_RULE = "other-rule"  # which also confuses one rule's step t with the other's limit


class Rank(IntEnum):
    """The likeliest first."""

    IN_THE_RULE = auto()
    ANOTHER_QUANTITY = auto()
    ANOTHER_PART = auto()
    IN_THE_FORMULA = auto()
    OFF_BY_ONE = auto()
    SIGN = auto()


class Suspect(Struct, frozen=True):
    rank: Rank
    slip: str
    formula: Node
    rule_slip: str = ""  # the slip to make in the runs before evaluating the formula
    detail: AuthorSays | OtherQuantity | OtherPart | None = None

    @property
    def named(self) -> NamedSlip:
        return NamedSlip(self.slip, self.detail)


def suspects(target: Target) -> list[Suspect]:
    found = [
        *_own_slips(target),
        *_in_a_ratio(target.answer),
        *_rule_slips(target),
        *_other_quantities(target),
        *_other_parts(target),
        *_other_steps(target),
        *_miscopies(target),
    ]
    return sorted(found, key=lambda suspect: suspect.rank)


def _own_slips(target: Target) -> Iterator[Suspect]:
    for slip, own in target.part.slips.items():
        detail = AuthorSays(own.say) if own.say else None
        yield Suspect(Rank.IN_THE_RULE, slip, target.namespace.parse(own.answer), detail=detail)


def _rule_slips(target: Target) -> Iterator[Suspect]:
    for slip in target.namespace.slips:
        yield Suspect(Rank.IN_THE_RULE, slip, target.answer, slip)


def _in_a_ratio(answer: Node) -> Iterator[Suspect]:
    if isinstance(answer, Multiply) and isinstance(answer.factors[-1], Divisor):
        top, bottom = Multiply(answer.factors[:-1]), answer.factors[-1].operand
        yield Suspect(Rank.IN_THE_RULE, "upside-down", quotient(bottom, top))
        yield Suspect(Rank.IN_THE_FORMULA, "difference-for-ratio", difference(top, bottom))


def _other_quantities(target: Target) -> Iterator[Suspect]:
    namespace, answer = target.namespace, target.answer
    terms = set(namespace.terms(answer))
    if len(terms) != 1:
        return
    (term,) = terms
    rule = namespace.runs[namespace.run_of(term, None)].rule
    for quantity in rule.shown:
        other = Name(quantity, term.index, term.run)
        if quantity != term.name:
            formula, detail = replace(answer, term, other), OtherQuantity(quantity, term.name)
            yield Suspect(Rank.ANOTHER_QUANTITY, "other-quantity", formula, detail=detail)
        if quantity in rule.state:
            root = replace(answer, term, Call("sqrt", (other,)))
            yield Suspect(Rank.ANOTHER_QUANTITY, "root-of-accumulator", root)


def _other_parts(target: Target) -> Iterator[Suspect]:
    order = list(target.namespace.maths_parts)
    earlier = order[: order.index(target.name)]
    for name in order:
        if name != target.name:
            formula, detail = (
                target.variant.answer(name),
                OtherPart(name if name in earlier else ""),
            )
            yield Suspect(Rank.ANOTHER_PART, "other-quantity", formula, detail=detail)


def _other_steps(target: Target) -> Iterator[Suspect]:
    """One step for a limit or a total, and the reverse."""
    namespace, rank = target.namespace, Rank.ANOTHER_QUANTITY
    match target.answer:
        case Call("limit", (body,)):
            yield Suspect(rank, "first-step-for-limit", replace(body, T, ONE))
            if "t" in namespace.symbols:
                yield Suspect(rank, "step-t-for-limit", body)
                yield Suspect(Rank.IN_THE_RULE, OTHER_RULE, body, OTHER_RULE)
        case Sum(body, variable, first, last):
            yield Suspect(rank, "last-for-total", replace(body, Name(variable), last))
            count = shifted(difference(last, first), 1)
            repeated = Multiply((count, replace(body, Name(variable), first)))
            yield Suspect(rank, "first-step-repeated", repeated)
        case Name(quantity, index, run) as term if index != ONE and namespace.subject(term):
            settled = Call("limit", (Name(quantity, T, run),))
            if namespace.runs[namespace.run_of(term, None)].gradients:
                yield Suspect(rank, "limit-for-step", settled)
                yield Suspect(Rank.IN_THE_RULE, OTHER_RULE, settled, OTHER_RULE)


def _miscopies(target: Target) -> Iterator[Suspect]:
    reference = target.reference
    for by in (-1, 1):
        moved = rewrite(target.answer, partial(_step_moved, by))
        yield Suspect(Rank.OFF_BY_ONE, "off-by-one", moved)
    for slip, change in MISCOPIES.items():
        rank = {"off-by-one": Rank.OFF_BY_ONE, "sign": Rank.SIGN}.get(slip, Rank.IN_THE_FORMULA)
        # Nobody works a run's number out from its closed form, so cannot have miscopied that.
        if target.is_formula or rank == Rank.OFF_BY_ONE or not target.namespace.runs:
            yield from (Suspect(rank, slip, wrong) for wrong in single_changes(reference, change))
    yield Suspect(Rank.SIGN, "sign", Negate(reference))
    yield Suspect(Rank.SIGN, "upside-down", quotient(ONE, reference))


def _step_moved(by: int, node: Node) -> Node | None:
    if isinstance(node, Sum):
        return Sum(node.body, node.variable, node.first, shifted(node.last, by))
    if isinstance(node, Name) and node.index:
        return Name(node.name, shifted(node.index, by), node.run)
    return None
