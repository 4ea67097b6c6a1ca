"""What to say of each line of working: that it is true, noted or false, and why."""

from contextlib import suppress
from itertools import islice

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.claims import Truth
from tutor.marking.compare import is_rounding
from tutor.marking.findings import (
    CheckedLine,
    FalseLink,
    IsQuantity,
    NamedSlip,
    Remark,
    SlipsMade,
    Standing,
    WrongQuantity,
)
from tutor.marking.formula_changes import MISCOPIES
from tutor.marking.links import Link, check_link
from tutor.marking.naming import Fit, are_the_exercises_words
from tutor.marking.quantities import Quantity, Recognised
from tutor.marking.reading.own_names import derivative_as_written
from tutor.marking.slips import name_the_slips
from tutor.marking.target import Target
from tutor.marking.working import Offer, WorkedLine, Working
from tutor.maths.display import numbers_in
from tutor.maths.numbers import significant_digits
from tutor.maths.tree import Chain, Name, Node, Number, free_names, rewrite, single_changes, whole
from tutor.maths.vectors import shape

MOST_MISCOPIES = 20  # of each kind, that are tried on a false link
USED_LOOSELY = {"theta", "step", "rate"}  # so they need not mean the exercise's own quantities
TELLING_DIGITS = 3  # a shorter number may equal a quantity by chance


class JudgedLine(Struct, frozen=True):
    """A line as it is reported. A false one that is not `is_sure` may use a name in its own way."""

    shown: CheckedLine
    slips: SlipsMade | None = None
    is_sure: bool = True


def judge_line(line: WorkedLine, working: Working) -> JudgedLine:
    """Return how a line of working stands. An attempt is judged here by its links alone."""
    at, chain = line.written.at, _as_read(line, working)
    if false := _false_link(line, working):
        slips = _slips_in_the_quantity(line, working) or _slip_in_the_link(false[1], working)
        return JudgedLine(CheckedLine(at, chain, Standing.FALSE, FalseLink(false[0])), slips)
    is_altered = line.naming.fit is Fit.ALTERED and not line.claims
    is_a_mention = isinstance(chain.sides[-1], Name) and not chain.relations
    if line.offer is not Offer.NONE or line.written.is_denied or is_altered or is_a_mention:
        return JudgedLine(CheckedLine(at, chain, Standing.NOTED))
    last = line.claims[-1].truth if line.claims else None
    if last is Truth.MISSED and not (line.written.is_supposed or line.written.after):
        return JudgedLine(
            CheckedLine(at, chain, Standing.FALSE, Remark.NOT_SATISFIED), is_sure=False
        )
    # The last side of an equation is no result.
    is_an_equation = not line.head and last not in (None, Truth.HOLDS)
    found = None if is_an_equation else working.recognised(line)
    if wrong := _wrong_quantity(line, working, found):
        return wrong
    truths = {claim.truth for claim in (*line.claims, line.head_claim) if claim}
    why: IsQuantity | Remark | None = None
    is_misnamed = _is_misnamed(line, found, working)
    if Truth.SOLVED in truths:
        why = Remark.SATISFIED
    elif found and not is_misnamed:
        why = _what_it_is(line, found, working)
    is_doubted = Truth.DOUBTED in {claim.truth for claim in line.claims} or is_misnamed
    if not line.is_an_equation and line.head_claim:  # a bound must hold, whatever its value is
        is_doubted |= line.head_claim.truth not in (Truth.HOLDS, Truth.SOLVED)
    noted = CheckedLine(at, chain, Standing.NOTED, why if line.is_an_equation else None)
    is_true = (why or Truth.HOLDS in truths) and not is_doubted
    return JudgedLine(CheckedLine(at, chain, Standing.TRUE, why) if is_true else noted)


def _as_read(line: WorkedLine, working: Working) -> Chain:
    """Return the line's chain, with ≈ for each = that holds only after rounding."""
    typed = line.written.chain
    relations = [*typed.relations[: bool(line.head)], *(each.link.relation for each in line.claims)]
    is_checked = len(relations) == len(typed.relations)
    sides = tuple(rewrite(side, derivative_as_written) for side in typed.sides)
    return working.target.variant.as_shown(
        Chain(sides, tuple(relations) if is_checked else typed.relations)
    )


def _false_link(line: WorkedLine, working: Working) -> tuple[Link, Link] | None:
    """Return the line's first false link as (typed link, link with names written out), or None.

    A doubted link is false too if it is an equality in an attempt, or misstates the run. In a
    supposition, a false link whose left side has variables is passed over.
    """
    typed = line.written.chain.sides[bool(line.head) :]
    for place, claim in enumerate(line.claims):
        link = claim.link
        # The links that lead to an attempt are all claimed, and are not conditions.
        is_claimed = line.offer is not Offer.NONE and link.relation in "=≈"
        is_supposed = line.written.is_supposed and working.claims.variables(link.left)
        if claim.truth is Truth.FALSE and not is_supposed:
            return Link(typed[place], link.relation, typed[place + 1], link.failure), link
        if claim.truth is Truth.DOUBTED and (is_claimed or _misstates_the_run(line, link, working)):
            return Link(typed[place], link.relation, typed[place + 1], link.failure), link
    return None


def _misstates_the_run(line: WorkedLine, link: Link, working: Working) -> bool:
    """Say whether a link such as `g^2 = [100, -9]` gives a value that no step of any run has.

    Return False if the value is 0, the line is supposed or begins with words, g is a symbol, or the
    left side has a name in `USED_LOOSELY`.
    """
    namespace, written = working.namespace, line.written
    variables = working.claims.variables(link.left)
    is_about_the_run = variables and variables <= namespace.sequences - USED_LOOSELY
    is_a_value = link.relation == "=" and not free_names(link.right) and link.right != whole(0)
    is_unqualified = not (written.is_supposed or written.before or "g" in namespace.symbols)
    if not (is_about_the_run and is_a_value and is_unqualified):
        return False
    return working.quantities.recognise(link.right) is None


def _is_misnamed(line: WorkedLine, found: Recognised | None, working: Working) -> bool:
    """Say whether the line gives one of the exercise's quantities a value that is not its own."""
    if line.naming.fit is not Fit.OTHER or line.value is None:
        return False
    if line.head_claim and line.head == line.naming.other:
        return line.head_claim.truth in (Truth.FALSE, Truth.DOUBTED)
    other, name = line.naming.other, found.quantity.name if found else None
    is_the_answer = working.target.is_met_by(line.value) and name != other
    is_another = name is None or other is None or name.name != other.name
    return is_another or is_the_answer


def _what_it_is(
    line: WorkedLine, found: Recognised, working: Working
) -> IsQuantity | Remark | None:
    """Return the quantity that a recognised value is, or else ON_THE_WAY.

    ON_THE_WAY is for a piece of a formula, a range's end, or a short number with no label or
    working to confirm it. Return None in its place if a plain number is labelled like the answer
    and is a slip's value, unless it is a range's end.
    """
    name, label = found.quantity.name, line.naming.other or line.head
    last = line.sides[-1]
    is_telling = (
        bool(line.claims)
        or not isinstance(last, Number)
        or significant_digits(last.value) >= TELLING_DIGITS
    )
    part = working.namespace.maths_parts.get(name.name) if name else None
    if part and part.kind == "range":  # the value is only one of its ends
        return Remark.ON_THE_WAY
    if name and (is_telling or (label and label.name == name.name) or line.naming.other):
        return IsQuantity(name, found.place)
    is_like_the_answer = line.is_plain and line.naming.fit in (Fit.PARTLY, Fit.RELATED)
    is_a_slip = is_like_the_answer and working.fits(last) and working.is_a_slip(last)
    return None if is_a_slip else Remark.ON_THE_WAY


def _wrong_quantity(
    line: WorkedLine, working: Working, found: Recognised | None
) -> JudgedLine | None:
    """Return the line as false if it gives a named quantity a wrong value, or else None.

    A supposition, a special case and the part's right answer are excused. So, usually, is a value
    on the way. The result `is_sure` only for a subscripted name or a derivative.
    """
    name, value, claim = line.naming.other or line.head, line.value, line.head_claim
    if name is None or line.written.is_supposed:
        return None
    if claim and claim.truth in (Truth.HOLDS, Truth.SOLVED, Truth.UNTRIED):
        return None
    namespace, target = working.namespace, working.target
    is_a_derivative = working.quantities.derivative_named(name) is not None
    is_a_bound = value is None and line.naming.fit is Fit.EXACT and bool(target.bound)
    slips = _slips_in_the_quantity(line, working)
    if is_a_bound:
        is_false = bool(claim and name.name in namespace.sequences)
    elif value is None or working.claims.unknowns(value) or target.is_met_by(value):
        return None
    elif is_a_derivative:
        meant = working.quantities.derivative_named(name)
        assert meant
        is_a_formula = bool(working.claims.variables(value))  # a number may be its value somewhere
        is_false = working.quantities.is_constant(meant) or (is_a_formula and not found)
    elif line.naming.fit is not Fit.OTHER or _may_be_a_case(name, value, working):
        return None
    elif slips:
        other = found.quantity.name if found else None
        is_false = other is None or bool(name.index and other.name != name.name)
    else:
        is_false = (
            not found and _differs(line, name, working) and _has_one_meaning(line, name, working)
        )
    if not is_false:
        return None
    chain, as_written = _as_read(line, working), derivative_as_written(name) or name
    shown = CheckedLine(line.written.at, chain, Standing.FALSE, WrongQuantity(as_written))
    return JudgedLine(shown, slips, is_sure=bool(name.index or is_a_derivative))


def _differs(line: WorkedLine, name: Name, working: Working) -> bool:
    """Say whether the line's value conflicts with the quantity `name`.

    Return True if `name` is the line's head and has a `head_claim`, which the caller has found to
    fail. Otherwise the value must have no names in it, and `name = value` must be doubted.
    """
    if line.head_claim and line.head == name:
        return True
    is_a_number = line.value is not None and not free_names(line.value)
    return is_a_number and working.claims.check(name, "=", line.sides[-1]).truth is Truth.DOUBTED


def _may_be_a_case(name: Name, value: Node, working: Working) -> bool:
    """Say whether the value is 0, or `name` is a sequence and the gradients are a free symbol.

    The line may then describe a special case, as `G = 0` or `E = (1-rho)*g^2` does.
    """
    has_any_gradients = (
        "g" in working.namespace.symbols and name.name in working.namespace.sequences
    )
    return has_any_gradients or value == whole(0)


def _has_one_meaning(line: WorkedLine, name: Name, working: Working) -> bool:
    """Say whether the learner can only have meant the exercise's own quantity by this name."""
    namespace = working.namespace
    if name.name in namespace.sequences and name.index:
        return True
    if not are_the_exercises_words(line.written.before, namespace):
        return False
    if name.name in namespace.sequences:
        return name.name in namespace.quantities - USED_LOOSELY
    is_shown = name.name in namespace.maths_parts or name in working.quantities.names_mentioned
    return is_shown and name.name in namespace.definitions


def _slips_in_the_quantity(line: WorkedLine, working: Working) -> SlipsMade | None:
    """Return the slips that would give the line's value to the quantity that it names."""
    name, value, target = line.naming.other, line.value, working.target
    if name is None or value is None:
        return None
    for part in working.namespace.maths_parts:
        if name in (Name(part), target.variant.answer(part)):
            with suppress(NotationError):
                other = Target(target.variant, part, target.budget)
                return name_the_slips(other, other.values(value)) if other.fits(value) else None
    if name.name not in working.namespace.quantities:
        return None
    quantities = working.quantities
    typed = quantities.value_of(Quantity(value, quantities.focus, target.step))
    for slip in working.namespace.slips_that_reach(name) if typed else ():
        slipped = quantities.value_of(Quantity(name, quantities.focus, target.step, slip=slip))
        true = quantities.value_of(Quantity(name, quantities.focus, target.step))
        if not typed or not slipped or slipped == true or shape(slipped) != shape(typed):
            continue
        if all(map(is_rounding, numbers_in(typed), numbers_in(slipped))):
            return SlipsMade((NamedSlip(slip),))
    return None


def _slip_in_the_link(link: Link, working: Working) -> SlipsMade | None:
    """Return the slip whose change to the left side makes it equal the right side, or None."""
    points = working.quantities.points()
    for slip, change in MISCOPIES.items():
        for changed in islice(single_changes(link.left, change), MOST_MISCOPIES):
            with suppress(NotationError):
                if not check_link(changed, "=", link.right, points).failure:
                    return SlipsMade((NamedSlip(slip),))
    return None
