"""The runs as they would have gone had the learner's earlier wrong values been right."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from tutor.course.recurrences import Lines
from tutor.notation.errors import NotationError
from tutor.notation.tree import Name, Node, Number
from tutor.runs.scene import Scene
from tutor.runs.variant import Variant


def carried(
    variant: Variant, part: str, earlier: Mapping[str, Node], scenes: list[Scene]
) -> Iterator[tuple[str, list[Scene]]]:
    """Scenes that take on each wrong value in turn, then all of them, with whose they are."""
    order = list(variant.exercise.parts)
    wrong = {name: earlier[name] for name in order[: order.index(part)] if name in earlier}
    groups = [{name: value} for name, value in reversed(wrong.items())]
    for group in [*groups, wrong] if len(wrong) > 1 else groups:
        try:
            changed = [_taking(group, variant, scene) for scene in scenes]
        except NotationError:
            continue
        yield " and ".join(f'"{name}"' for name in group), changed


def _taking(wrong: Mapping[str, Node], variant: Variant, scene: Scene) -> Scene:
    setting = variant.setting
    values: dict[str, Decimal] = {}
    changes: dict[str, Lines] = {}
    for part, formula in wrong.items():
        answer = variant.answer(part)
        value = scene.focused(setting.focus(answer), variant.step_of(part))(formula)
        if part in setting.definitions:
            values[part] = value
        if subject := setting.subject(answer):
            step = int(scene(answer.index)) if isinstance(answer, Name) and answer.index else None
            run = setting.run_of(subject, None)
            changes.setdefault(run, {})[subject.name, step] = Number(value)
    return scene.altered(changes=changes, values=values)
