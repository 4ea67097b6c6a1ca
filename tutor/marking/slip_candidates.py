"""Every wrong answer that a slip could lead to, as a formula to compare the learner's with."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import lru_cache, partial
from itertools import combinations, permutations

from msgspec import Struct

from tutor.course.parts import RangePart
from tutor.course.rules import RuleLines
from tutor.course.run import LEAPS_FROM
from tutor.marking.findings import (
    AuthorSays,
    Detail,
    NamedSlip,
    OtherPart,
    OtherQuantity,
    WrongName,
)
from tutor.marking.formula_changes import MISCOPIES
from tutor.marking.target import Sought
from tutor.maths.tree import (
    ONE,
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Sum,
    T,
    Vector,
    difference,
    free_names,
    names,
    quotient,
    replace,
    rewrite,
    shifted,
    single_changes,
    whole,
)
from tutor.maths.vectors import label, places, shape

OTHER_RULE = "other-rule"  # which also confuses one rule's step t with the other's limit
NO_ETA = "no-eta"
ETA = Name("eta")


class Rank(IntEnum):
    """How likely a kind of slip is. The likeliest comes first."""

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


class Candidate(Struct, frozen=True):
    """A slip that may explain an answer, and the formula that gives its value."""

    rank: Rank
    slip: str
    formula: Node
    rule_slip: str = ""  # the slip to make in the runs before evaluating the formula
    detail: Detail | None = None
    kept: tuple[Name, ...] = ()  # quantities that have their true values in spite of the slip
    changes: Mapping[str, RuleLines] = {}  # for each coordinate's run, in place of `rule_slip`
    needs_every_entry: bool = False  # and so cannot explain one entry alone

    @property
    def named(self) -> NamedSlip:
        """Return the slip's name and details, as a finding holds them."""
        return NamedSlip(self.slip, self.detail)


@lru_cache(maxsize=256)
def likely_candidates(sought: Sought) -> list[Candidate]:
    """Return the slips of understanding that the part allows, the likeliest first."""
    found = [
        *_own_slips(sought),
        *_in_a_ratio(sought.answer),
        *_roots_dropped(sought),
        *_rule_slips(sought),
        *_rate_dropped(sought),
        *_other_quantities(sought),
        *_other_steps(sought),
        *_across_coordinates(sought),
    ]
    return sorted(found, key=lambda candidate: candidate.rank)


@lru_cache(maxsize=256)
def unlikely_candidates(sought: Sought) -> list[Candidate]:
    """Return the slips of copying and arithmetic that the part allows, the likeliest first."""
    found = [
        *_other_parts(sought),
        *_in_the_last_step(sought),
        *_miscopies(sought),
        *_givens_misread(sought),
    ]
    return sorted(found, key=lambda candidate: candidate.rank)


def _own_slips(sought: Sought) -> Iterator[Candidate]:
    """Yield the slips that the author wrote for this part."""
    for slip, own in sought.part.slips.items():
        detail = AuthorSays(own.say) if own.say else None
        yield Candidate(
            Rank.FORESEEN, slip, sought.namespace.slipped_answer(sought.name, slip), detail=detail
        )


def _rule_slips(sought: Sought) -> Iterator[Candidate]:
    """Yield a candidate for each slip in a rule's lines that could change the answer."""
    for slip in sought.rule_slips:
        yield Candidate(Rank.IN_THE_RULE, slip, sought.answer, slip)


def _rate_dropped(sought: Sought) -> Iterator[Candidate]:
    """Yield the answer with η left out, if it comes from a rule that lists no such slip."""
    is_from_a_run = sought.namespace.terms(sought.answer)
    is_unlisted = NO_ETA in sought.namespace.library.slips and NO_ETA not in sought.rule_slips
    if is_from_a_run and is_unlisted and ETA in names(sought.reference):
        yield Candidate(Rank.IN_THE_RULE, NO_ETA, replace(sought.reference, ETA, ONE))


def _across_coordinates(sought: Sought) -> Iterator[Candidate]:
    """Yield the slips that only a vector allows: coordinates mixed together, or swapped."""
    if not sought.namespace.has_vectors or isinstance(sought.part, RangePart):
        return

    for slip, changes in _mixed_coordinates(sought):
        yield Candidate(Rank.IN_THE_RULE, slip, sought.answer, changes=changes)
    for formula in _swapped_entries(sought):
        yield Candidate(
            Rank.ANOTHER_QUANTITY, "coordinates-swapped", formula, needs_every_entry=True
        )


def _roots_dropped(sought: Sought) -> Iterator[Candidate]:
    """Yield the reference with each square root in turn left out, if the part is a formula."""
    if sought.part.is_formula:
        for wrong in single_changes(sought.reference, MISCOPIES["no-root"]):
            yield Candidate(Rank.IN_THE_RULE, "no-root", wrong)


def _in_the_last_step(sought: Sought) -> Iterator[Candidate]:
    """Yield the rule's slips as made in the last step only, after right earlier steps.

    Yield nothing unless the answer is one quantity of a run, at a step from 2 to `LEAPS_FROM`.
    """
    namespace, term = sought.namespace, sought.answer
    step = sought.step
    if isinstance(term, Name) and namespace.subject(term) and step and 1 < step <= LEAPS_FROM:
        state = namespace.runs[namespace.run_of(term, None)].rule.state
        kept = tuple(Name(name, Number(step - 1), term.run) for name in sorted(state))
        for slip in sought.rule_slips:
            yield Candidate(Rank.IN_THE_FORMULA, slip, term, slip, kept=kept)


def _in_a_ratio(answer: Node) -> Iterator[Candidate]:
    """Yield a/b as b/a and as a − b, or nothing if the answer is not a ratio."""
    if isinstance(answer, Multiply) and isinstance(answer.factors[-1], Divisor):
        top, bottom = Multiply(answer.factors[:-1]), answer.factors[-1].operand
        yield Candidate(Rank.IN_THE_RULE, "upside-down", quotient(bottom, top))
        yield Candidate(Rank.ANOTHER_QUANTITY, "difference-for-ratio", difference(top, bottom))


def _other_quantities(sought: Sought) -> Iterator[Candidate]:
    """Yield the answer with another of the rule's quantities in the asked one's place.

    The square root of each quantity that the rule keeps is tried there too. Yield nothing unless
    the answer uses exactly one term of a run.
    """
    namespace, answer = sought.namespace, sought.answer
    terms = set(namespace.terms(answer))
    if len(terms) != 1:
        return
    (term,) = terms
    rule = namespace.runs[namespace.run_of(term, None)].rule
    for quantity in rule.shown:
        other = Name(quantity, term.index, term.run)
        if quantity != term.name:
            formula, detail = replace(answer, term, other), OtherQuantity(quantity, term.name)
            yield Candidate(Rank.ANOTHER_QUANTITY, "other-quantity", formula, detail=detail)
        if quantity in rule.state:
            root = replace(answer, term, Call("sqrt", (other,)))
            yield Candidate(Rank.ANOTHER_QUANTITY, "root-of-accumulator", root)


def _other_parts(sought: Sought) -> Iterator[Candidate]:
    """Yield the answer to each other part that has the same shape."""
    order = list(sought.namespace.maths_parts)
    earlier = order[: order.index(sought.name)]
    for name in order:
        formula = sought.namespace.answer(name)
        if name != sought.name and shape(sought.namespace.expansion(formula)) == sought.shape:
            detail = OtherPart(name if name in earlier else "")
            yield Candidate(Rank.ANOTHER_PART, "other-quantity", formula, detail=detail)


def _other_steps(sought: Sought) -> Iterator[Candidate]:
    """Yield one step's value where a limit or a total is asked for, and the reverse."""
    namespace, rank = sought.namespace, Rank.ANOTHER_QUANTITY
    match sought.answer:
        case Call("limit", (body,)):
            yield Candidate(rank, "first-step-for-limit", replace(body, T, ONE))
            if "t" in namespace.symbols:
                yield Candidate(rank, "step-t-for-limit", body)
                yield Candidate(Rank.IN_THE_RULE, OTHER_RULE, body, OTHER_RULE)
        case Sum(body, variable, first, last):
            yield Candidate(rank, "last-for-total", replace(body, Name(variable), last))
            count = shifted(difference(last, first), 1)
            repeated = Multiply((count, replace(body, Name(variable), first)))
            yield Candidate(rank, "first-step-repeated", repeated)
        case Name(quantity, index, run) as term if index != ONE and namespace.subject(term):
            settled = Call("limit", (Name(quantity, T, run),))
            if namespace.runs[namespace.run_of(term, None)].gradients:
                yield Candidate(rank, "limit-for-step", settled)
                yield Candidate(Rank.IN_THE_RULE, OTHER_RULE, settled, OTHER_RULE)


def _miscopies(sought: Sought) -> Iterator[Candidate]:
    """Yield the answer with one small change, such as a sign, a step or a dropped term."""
    reference = sought.reference
    for by in (-1, 1):
        moved = rewrite(sought.answer, partial(_step_moved, by))
        yield Candidate(Rank.OFF_BY_ONE, "off-by-one", moved)
    for slip, change in MISCOPIES.items():
        rank = MISCOPY_RANKS.get(slip, Rank.IN_THE_FORMULA)
        # Nobody works a run's number out from its closed form, so cannot have miscopied that.
        is_from_a_run = sought.namespace.terms(sought.answer) and not sought.part.is_formula
        sources = [sought.answer if is_from_a_run or sought.shape else reference]
        if is_from_a_run and not sought.shape and rank == Rank.OFF_BY_ONE:
            sources.append(reference)
        if not is_from_a_run and sought.answer not in sources:
            sources.append(sought.answer)  # as the learner works it out, from earlier parts
        for source in sources:
            yield from (Candidate(rank, slip, wrong) for wrong in single_changes(source, change))
    for name, other in _look_alikes(sought):
        if name in names(reference):
            wrong, detail = replace(reference, name, other), WrongName(other, name)
            yield Candidate(Rank.SIGN, "wrong-name", wrong, detail=detail)
    yield Candidate(Rank.SIGN, "sign", Negate(reference))
    yield Candidate(Rank.SIGN, "upside-down", quotient(ONE, reference))


def _givens_misread(sought: Sought) -> Iterator[Candidate]:
    """Yield a number's reference with each given in turn taken without its minus sign."""
    for name in () if sought.part.is_formula else dict.fromkeys(free_names(sought.reference)):
        yield Candidate(Rank.SIGN, "sign", replace(sought.reference, name, Call("abs", (name,))))


def _look_alikes(sought: Sought) -> Iterator[tuple[Name, Name]]:
    """Yield the pairs of givens that differ only in their subscripts, such as g_a and g_b."""
    for name, other in permutations(sought.namespace.given, 2):
        if name.partition("_")[0] == other.partition("_")[0]:
            terms = sought.namespace.parse(name), sought.namespace.parse(other)
            if isinstance(terms[0], Name) and isinstance(terms[1], Name):
                yield terms[0], terms[1]


def _step_moved(by: int, node: Node) -> Node | None:
    """Return a subscripted name, or a sum's upper limit, moved `by` steps. Else return None."""
    if isinstance(node, Sum):
        return Sum(node.body, node.variable, node.first, shifted(node.last, by))
    if isinstance(node, Name) and node.index:
        return Name(node.name, shifted(node.index, by), node.run)
    return None


MOST_COORDINATES = 6  # a longer vector is not worked out by hand
SQUARE = Power(Name("g", T), whole(2))


def _mixed_coordinates(sought: Sought) -> Iterator[tuple[str, dict[str, RuleLines]]]:
    """Yield (slip name, lines for each coordinate's run) where coordinates share one rate.

    Only runs with 2 to `MOST_COORDINATES` coordinates are tried.
    """
    namespace = sought.namespace
    for run, parsed in namespace.runs.items():
        size = namespace.expansion.shape_of_run(run)
        coordinates = [label(run, place) for place in places(size)]
        if not 1 < len(coordinates) <= MOST_COORDINATES:
            continue
        squares = Add(tuple(Power(Name("g", T, each), whole(2)) for each in coordinates))
        pooled = {
            "coordinates-mixed": [squares, Call("sqrt", (squares,))],
            "one-rate": [quotient(squares, whole(len(coordinates)))],
        }
        for slip, forms in pooled.items():
            for form in forms:
                lines = {
                    key: replace(line, SQUARE, form) for key, line in parsed.rule.lines.items()
                }
                yield slip, dict.fromkeys(coordinates, lines)
        for lender in coordinates if "rate" in parsed.rule.quantities else ():
            lent: RuleLines = {("rate", None): Name("rate", T, lender)}
            yield "one-rate", {each: lent for each in coordinates if each != lender}


def _swapped_entries(sought: Sought) -> Iterator[Node]:
    """Yield the answer with each two of its entries, or rows, swapped, and its transpose.

    Only a square matrix is transposed. Yield nothing for a number, or past `MOST_COORDINATES` rows.
    """
    if not sought.shape or sought.shape[0] > MOST_COORDINATES:
        return
    rows = [Call("entry", (sought.answer, whole(row + 1))) for row in range(sought.shape[0])]
    for first, second in combinations(range(len(rows)), 2):
        order = {first: second, second: first}
        yield Vector(tuple(rows[order.get(place, place)] for place in range(len(rows))))
    if sought.shape[1:] == sought.shape[:1]:
        yield Call("transpose", (sought.answer,))
