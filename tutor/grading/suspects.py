"""Every wrong answer that a slip could lead to, as a formula. Each is run, and none is stored."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import partial
from itertools import permutations

from msgspec import Struct

from tutor.course.parts import RangePart
from tutor.course.reach import slips_that_reach
from tutor.course.recurrences import Lines
from tutor.grading.findings import (
    AuthorSays,
    Detail,
    NamedSlip,
    OtherPart,
    OtherQuantity,
    WrongName,
)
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
    Number,
    Sum,
    T,
    difference,
    names,
    quotient,
    replace,
    rewrite,
    shifted,
    single_changes,
)
from tutor.runs.run import LEAPS_FROM

OTHER_RULE = "other-rule"  # which also confuses one rule's step t with the other's limit


class Rank(IntEnum):
    """The likeliest first."""

    FORESEEN = auto()
    IN_THE_RULE = auto()
    ANOTHER_QUANTITY = auto()
    ANOTHER_PART = auto()
    IN_THE_FORMULA = auto()
    OFF_BY_ONE = auto()
    SIGN = auto()
    LEFT_OUT = auto()


MISCOPY_RANKS = {
    "off-by-one": Rank.OFF_BY_ONE,
    "sign": Rank.SIGN,
    "factor-dropped": Rank.LEFT_OUT,
    "term-dropped": Rank.LEFT_OUT,
}


class Suspect(Struct, frozen=True):
    rank: Rank
    slip: str
    formula: Node
    rule_slip: str = ""  # the slip to make in the runs before evaluating the formula
    detail: Detail | None = None
    kept: tuple[Name, ...] = ()  # quantities that have their true values in spite of the slip
    changes: Mapping[str, Lines] = {}  # lines for each coordinate's run, in place of `rule_slip`

    @property
    def named(self) -> NamedSlip:
        return NamedSlip(self.slip, self.detail)


def likely_suspects(target: Target) -> list[Suspect]:
    found = [
        *_own_slips(target),
        *_in_a_ratio(target.answer),
        *_roots_dropped(target),
        *_rule_slips(target),
        *_other_quantities(target),
        *_other_steps(target),
        *_across_coordinates(target),
    ]
    return sorted(found, key=lambda suspect: suspect.rank)


def unlikely_suspects(target: Target) -> list[Suspect]:
    found = [*_other_parts(target), *_in_the_last_step(target), *_miscopies(target)]
    return sorted(found, key=lambda suspect: suspect.rank)


def _own_slips(target: Target) -> Iterator[Suspect]:
    for slip, own in target.part.slips.items():
        detail = AuthorSays(own.say) if own.say else None
        yield Suspect(
            Rank.FORESEEN, slip, target.variant.slipped_answer(target.name, slip), detail=detail
        )


def _rule_slips(target: Target) -> Iterator[Suspect]:
    for slip in slips_that_reach(target.answer, target.namespace):
        yield Suspect(Rank.IN_THE_RULE, slip, target.answer, slip)


def _across_coordinates(target: Target) -> Iterator[Suspect]:
    if not target.namespace.has_vectors or isinstance(target.part, RangePart):
        return
    from tutor.grading import coordinates  # which most exercises do without

    for slip, changes in coordinates.mixed(target):
        yield Suspect(Rank.IN_THE_RULE, slip, target.answer, changes=changes)
    for formula in coordinates.swapped(target):
        yield Suspect(Rank.ANOTHER_QUANTITY, "coordinates-swapped", formula)


def _roots_dropped(target: Target) -> Iterator[Suspect]:
    """In a formula, this one miscopy is as likely as any slip in the rule."""
    if target.is_formula:
        for wrong in single_changes(target.reference, MISCOPIES["no-root"]):
            yield Suspect(Rank.IN_THE_RULE, "no-root", wrong)


def _in_the_last_step(target: Target) -> Iterator[Suspect]:
    """The rule's slips, made only after the earlier steps were got right."""
    namespace, term = target.namespace, target.answer
    step = target.variant.step_of(target.name)
    if isinstance(term, Name) and namespace.subject(term) and step and 1 < step <= LEAPS_FROM:
        state = namespace.runs[namespace.run_of(term, None)].rule.state
        kept = tuple(Name(name, Number(step - 1), term.run) for name in sorted(state))
        for slip in slips_that_reach(term, namespace):
            yield Suspect(Rank.IN_THE_FORMULA, slip, term, slip, kept=kept)


def _in_a_ratio(answer: Node) -> Iterator[Suspect]:
    if isinstance(answer, Multiply) and isinstance(answer.factors[-1], Divisor):
        top, bottom = Multiply(answer.factors[:-1]), answer.factors[-1].operand
        yield Suspect(Rank.IN_THE_RULE, "upside-down", quotient(bottom, top))
        yield Suspect(Rank.ANOTHER_QUANTITY, "difference-for-ratio", difference(top, bottom))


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
        if name != target.name and target.fits(target.variant.answer(name)):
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
        rank = MISCOPY_RANKS.get(slip, Rank.IN_THE_FORMULA)
        # Nobody works a run's number out from its closed form, so cannot have miscopied that.
        is_from_a_run = target.namespace.terms(target.answer) and not target.is_formula
        sources = [target.answer if is_from_a_run or target.shape else reference]
        if is_from_a_run and not target.shape and rank == Rank.OFF_BY_ONE:
            sources.append(reference)
        for source in sources:
            yield from (Suspect(rank, slip, wrong) for wrong in single_changes(source, change))
    for name, other in _look_alikes(target):
        if name in names(reference):
            wrong, detail = replace(reference, name, other), WrongName(other, name)
            yield Suspect(Rank.SIGN, "wrong-name", wrong, detail=detail)
    yield Suspect(Rank.SIGN, "sign", Negate(reference))
    yield Suspect(Rank.SIGN, "upside-down", quotient(ONE, reference))


def _look_alikes(target: Target) -> Iterator[tuple[Name, Name]]:
    """Pairs of givens that differ only in their subscripts, such as g_a and g_b."""
    for name, other in permutations(target.variant.given, 2):
        if name.partition("_")[0] == other.partition("_")[0]:
            terms = target.namespace.parse(name), target.namespace.parse(other)
            if isinstance(terms[0], Name) and isinstance(terms[1], Name):
                yield terms[0], terms[1]


def _step_moved(by: int, node: Node) -> Node | None:
    if isinstance(node, Sum):
        return Sum(node.body, node.variable, node.first, shifted(node.last, by))
    if isinstance(node, Name) and node.index:
        return Name(node.name, shifted(node.index, by), node.run)
    return None
