"""The numbers that an answer depends on, and that its question never shows."""

from decimal import Decimal

from tutor.authoring.leaks import stated_numbers
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import worked_out
from tutor.notation.numbers import within
from tutor.notation.shown import numbers_in
from tutor.notation.tree import Node
from tutor.notation.vectors import unlabelled
from tutor.runs.valuation import Valuation
from tutor.runs.variant import AGREEMENT, Variant
from tutor.teaching.prose import figures_in, said


def unshown(variant: Variant, part: str) -> list[str]:
    """A number is shown if it stands in the text so far, or goes into a figure that does."""
    if variant.kept(part):
        return []
    exercise = variant.exercise
    order = list(exercise.parts)
    asked = [exercise.parts[name] for name in order[: order.index(part) + 1]]
    text = "\n".join([exercise.question, *(each.ask for each in asked)])
    stated = {abs(number) for number in stated_numbers(said(text, variant))}
    drawn = filter(None, (exercise.figure, *(each.figure for each in asked)))
    in_drawings = {name for each in drawn for name in variant.namespace.library.figures[each].given}
    shown = figures_in(text, variant)

    point = variant.points(variant.namespace.symbols if variant.in_terms_of(part) else ())[0]
    hidden = []
    for name, value in _numbers(variant).items():
        is_stated = not value or abs(value) in stated or abs(value) * 100 in stated
        if is_stated or name in point.free or unlabelled(name) in in_drawings:
            continue
        is_needed = _moves_with(variant.answer(part), point, name, value)
        if is_needed and not any(_moves_with(each, point, name, value) for each in shown):
            hidden.append(unlabelled(name))
    return hidden


def _numbers(variant: Variant) -> dict[str, Decimal]:
    """The givens, and the defaults of the rules that nothing replaces."""
    namespace = variant.namespace
    defaults = {
        name: value
        for run in namespace.runs.values()
        for name, value in run.rule.defaults.items()
        if name not in namespace.definitions
    }
    return defaults | variant.given


def _moves_with(formula: Node, point: Valuation, name: str, value: Decimal) -> bool:
    is_count = value == int(value) and abs(value) > 1
    moved = point.altered(values={name: value + 1 if is_count else value * Decimal("0.99")})
    try:
        before, after = (numbers_in(worked_out(formula, each)) for each in (point, moved))
    except NotationError:
        return False
    return not all(within(a, b, AGREEMENT) for a, b in zip(before, after, strict=True))
