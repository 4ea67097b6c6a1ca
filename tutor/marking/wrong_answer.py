"""Why a number or a formula is wrong: it follows from an earlier mistake, or a slip explains it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal

from tutor.course.rules import RuleLines
from tutor.course.valuation import Valuation
from tutor.course.variant import Variant
from tutor.errors import DividesByZero, NoSuchStep, NotationError, Undefined
from tutor.marking.compare import CLOSE, Values, compare, is_shortened, values_at, values_of_names
from tutor.marking.findings import (
    Counterexample,
    Finding,
    Remark,
    TooFewDigits,
    Trouble,
    WrongEntries,
)
from tutor.marking.slips import is_rounded_to_one_digit, name_the_slips
from tutor.marking.target import Target
from tutor.maths.evaluate import at_each_place
from tutor.maths.numbers import within
from tutor.maths.tree import Name, Node, Number, is_number
from tutor.maths.vectors import label, places

Findings = list[Finding | None]


def with_earlier_mistakes(
    variant: Variant, part: str, earlier: Mapping[str, Node], points: list[Valuation]
) -> Iterator[tuple[tuple[str, ...], list[Valuation]]]:
    """Yield (part names, sample points) with the learner's earlier wrong answers put in.

    They are put in one at a time, the latest first, and then all together.
    """
    order = list(variant.exercise.parts)
    wrong = {name: earlier[name] for name in order[: order.index(part)] if name in earlier}
    groups = [{name: value} for name, value in reversed(wrong.items())]
    if len(wrong) > 1:
        groups.append(wrong)
    for group in groups:
        try:
            changed = [_taking(group, variant, point) for point in points]
        except NotationError:
            continue
        yield tuple(group), changed


def _taking(wrong: Mapping[str, Node], variant: Variant, point: Valuation) -> Valuation:
    """Return the point, changed so that each part in `wrong` has the learner's value."""
    namespace = variant.namespace
    values: dict[str, Decimal] = {}
    changes: dict[str, RuleLines] = {}
    for part, formula in wrong.items():
        answer = variant.answer(part)
        view = point.focused(namespace.focus(answer), variant.step_of(part)).at_place(())
        for entry in at_each_place([view], answer):
            if part in namespace.definitions:
                values[label(part, entry.place)] = entry(formula)
            if subject := namespace.subject(answer):
                step = (
                    int(view(answer.index)) if isinstance(answer, Name) and answer.index else None
                )
                run = label(namespace.run_of(subject, None), entry.place)
                changes.setdefault(run, {})[subject.name, step] = Number(entry(formula))
    return point.altered(changes=changes, values=values)


def name_the_cause(
    target: Target, sides: list[Node], values: Values, has_a_false_link: bool
) -> Findings:
    """Return what explains a wrong attempt: rounding, a slip, wrong entries or a counterexample.

    `sides` are those of the attempt's chain, and `values` are the last one's at each point. With a
    false link, only a slip in the last wrong side is sought. The list may hold None.
    """
    fitting = [side for side in sides if target.fits(side)]
    if has_a_false_link:  # where the last value is right, the slip is in an earlier side
        wrong_sides = (side for side in reversed(fitting) if not target.is_met_by(side))
        with suppress(NotationError, StopIteration):
            return [name_the_slips(target, target.values(next(wrong_sides)))]
        return []
    if not target.is_formula and not compare(values, target.exact, is_shortened):
        return [Remark.WAS_ROUNDED]
    worked = (side for side in fitting if not is_number(side) and not target.results_used(side))
    working = None if target.is_formula else next(worked, None)
    if not working and is_rounded_to_one_digit(target, values):
        return [TooFewDigits(target.part.precision)]
    if slips := name_the_slips(target, values, working):
        return [slips]
    wrong = target.wrong_places(values)
    if len(wrong) < len(places(target.shape)):
        paired = zip(values, target.points, strict=True)
        own = [value if point.place in wrong else None for value, point in paired]
        return [WrongEntries(tuple(wrong)), name_the_slips(target, own)]
    difference = target.difference(values, target.exact)
    if not target.is_formula or not difference:
        return [Remark.NO_SLIP_FITS]
    formulas = [*target.variant.in_terms_of(target.name), sides[-1]]
    where = values_of_names(formulas, target.points[difference.place])
    is_near = within(difference.left, difference.right, CLOSE)
    example = Counterexample(where, difference.left, difference.right)
    return [example, Remark.MUST_BE_EXACT if is_near else None]


def why_infinite(target: Target) -> Findings:
    """Return [the slips that would leave the answer with no finite value], or [None]."""
    return [name_the_slips(target, None)]


def why_undefined(target: Target, final: Node, error: Undefined) -> Findings:
    """Return the error, with where the formula has no value and any slip that explains it.

    A place is given only if some points have values. If none has, a slip is sought only for a
    division by zero.
    """
    values = list(values_at(final, target.points, (Undefined, NoSuchStep)))
    gaps = values.count(None)
    if gaps == len(values) and isinstance(error, DividesByZero):
        return [Trouble(str(error)), *why_infinite(target)]
    if 0 < gaps < len(values):  # as with 1/(t − 1)
        where = values_of_names([final], target.points[values.index(None)])
        return [Trouble(str(error), where), name_the_slips(target, values)]
    return [Trouble(str(error))]
