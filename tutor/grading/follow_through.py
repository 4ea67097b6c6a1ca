"""The runs as they would have gone had the learner's earlier wrong values been right."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from tutor.course.recurrences import Lines
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import at_each_place
from tutor.notation.tree import Name, Node, Number
from tutor.notation.vectors import label
from tutor.runs.valuation import Valuation
from tutor.runs.variant import Variant


def carried(
    variant: Variant, part: str, earlier: Mapping[str, Node], points: list[Valuation]
) -> Iterator[tuple[tuple[str, ...], list[Valuation]]]:
    """Points that take on each wrong value in turn, then all of them, after whose they are."""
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
    namespace = variant.namespace
    values: dict[str, Decimal] = {}
    changes: dict[str, Lines] = {}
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
