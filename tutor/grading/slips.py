"""Which slip gives the learner's value."""

from decimal import Decimal

from msgspec.structs import replace

from tutor.course.recurrences import Lines
from tutor.grading.compare import Values
from tutor.grading.findings import NamedSlip, SlipsMade
from tutor.grading.suspects import Rank, Suspect, suspects
from tutor.grading.target import Target
from tutor.notation.errors import DividesByZero, NotationError
from tutor.notation.tree import Number, T
from tutor.runs.valuation import Valuation

MOST_POWERS_OF_TEN = 12


def diagnose(target: Target, values: Values | None) -> SlipsMade | None:
    """The slips that give `values` or, without any, that have no finite value either."""
    fitting: dict[str, Suspect] = {}
    for suspect in suspects(target):
        if suspect.slip not in fitting and explains(suspect, target, values):
            fitting[suspect.slip] = suspect
    if fitting:
        return SlipsMade(tuple(suspect.named for suspect in _likeliest(list(fitting.values()))))
    if values and _is_power_of_ten_out(values, target):
        return SlipsMade((NamedSlip("power-of-ten"),))
    return None


def slipped_value(suspect: Suspect, target: Target, point: Valuation) -> Decimal:
    if not suspect.rule_slip:
        return point(suspect.formula)
    # What the answer is in terms of keeps its true value: the slip is in the last step.
    kept: Lines = {
        (term.name, int(point(term.index or T))): Number(point(term))
        for term in target.variant.kept(target.name)
    }
    changes = dict.fromkeys(target.namespace.runs, kept) if kept else None
    return point.altered(suspect.rule_slip, changes)(suspect.formula)


def _likeliest(fitting: list[Suspect]) -> list[Suspect]:
    """The first, and one more. A slip often lands on another part's or step's value by chance."""
    by_chance = (Rank.ANOTHER_PART, Rank.OFF_BY_ONE)
    others = [suspect for suspect in fitting[1:] if suspect.rank not in by_chance]
    # Mistaking the quantity is so common that a second slip in the rule must not crowd it out.
    others.sort(key=lambda suspect: suspect.rank != Rank.ANOTHER_QUANTITY)
    return fitting[:1] + others[:1]


def explains(suspect: Suspect, target: Target, values: Values | None) -> bool:
    """A slip in the rule explains nothing if the true rule gives the same."""
    if not _gives(suspect, target, values):
        return False
    return not (suspect.rule_slip and _gives(replace(suspect, rule_slip=""), target, values))


def _gives(suspect: Suspect, target: Target, values: Values | None) -> bool:
    try:
        if values is None:
            slipped_value(suspect, target, target.points[0])
            return False
        known = [place for place, value in enumerate(values) if value is not None]
        slipped = (slipped_value(suspect, target, target.points[place]) for place in known)
        return not target.difference([values[place] for place in known], slipped)
    except DividesByZero:
        return values is None and suspect.rank <= Rank.ANOTHER_QUANTITY
    except NotationError:
        return False


def _is_power_of_ten_out(values: Values, target: Target) -> bool:
    if not values[0] or not target.exact[0]:
        return False
    gap = values[0].adjusted() - target.exact[0].adjusted()
    return any(
        not target.difference(values, (value.scaleb(shift) for value in target.exact))
        for shift in (gap - 1, gap, gap + 1)
        if 0 < abs(shift) <= MOST_POWERS_OF_TEN
    )
