"""The steps of a solution or a lesson.

All the rules on one page, found by running each.
"""

from decimal import Decimal

from msgspec import Struct

from tutor.course.parts import ChoicePart, MatchPart, SelectPart
from tutor.course.rules import FiledRule, Library, Recurrences, as_equation
from tutor.course.run import Run
from tutor.course.schema import Step
from tutor.course.variant import Instance, Variant
from tutor.errors import NotationError, Where, at
from tutor.maths.environment import Budget
from tutor.maths.evaluate import Arithmetic
from tutor.maths.numbers import written
from tutor.maths.tree import Chain, Name, joined
from tutor.teaching.passage import Passage, TextTable
from tutor.teaching.prose import said
from tutor.teaching.question import Drawing, figure_of
from tutor.teaching.working import authored_chain, worked


class ShownStep(Struct, frozen=True):
    say: Passage
    work: tuple[Passage, ...]
    figure: Drawing | None = None
    heading: str = ""  # of the section that it is in


def shown_step(step: Step, instance: Instance, where: Where = (), heading: str = "") -> ShownStep:
    work: list[Passage] = []
    with at(*where, "rule"):
        if step.rule:
            rule = instance.namespace.library.rule(step.rule)
            work += [Passage([line]) for line in rule_lines(rule)]
    for place, text in enumerate(step.work):
        with at(*where, "work", place):
            work.append(Passage(worked(text, instance)))
    with at(*where, "figure"):
        figure = figure_of(step.figure, instance)
    with at(*where, "say"):
        return ShownStep(said(step.say, instance), tuple(work), figure, heading)


def solution(variant: Variant) -> list[ShownStep]:
    """The author's steps or, without any, the working of each part."""
    parts = variant.namespace.maths_parts
    steps = variant.exercise.solution or [
        Step(say=part.ask, work=(name,)) for name, part in parts.items()
    ]
    return [shown_step(step, variant, ("solution", place)) for place, step in enumerate(steps)]


def closing_check(variant: Variant) -> ShownStep | None:
    check = variant.exercise.check
    return shown_step(check, variant, ("check",), heading="The check") if check else None


def step_for(variant: Variant, part: str) -> ShownStep | None:
    """The solution's step that works one part out, less any working that comes after it."""
    if part not in variant.namespace.maths_parts:
        return None
    for step in variant.exercise.solution:
        for place, text in enumerate(step.work):
            if authored_chain(text, variant).sides[0] in (variant.answer(part), Name(part)):
                # Working with numbers in it could answer a later part of a formula's exercise.
                may_spoil = variant.in_terms_of(part) and variant.given
                work = () if may_spoil else step.work[: place + 1]
                return shown_step(Step(say=step.say, work=work), variant)
    return None


def reasons_for(variant: Variant, name: str) -> tuple[Passage, ...]:
    """Of a part with options: its note or, without one, what is wrong with the others."""
    part = variant.exercise.parts[name]
    if isinstance(part, ChoicePart) and not part.note:
        wrong = (each for each in part.options if each.tempting and not (each.right or each.when))
        return tuple(said(f"Not “{each.text}”: {each.tempting}", variant) for each in wrong)
    has_options = isinstance(part, ChoicePart | SelectPart | MatchPart)
    return (said(part.note, variant),) if has_options and part.note else ()


def rule_lines(rule: Recurrences) -> list[Chain]:
    """A line for θ that the rule leaves unsaid comes last."""
    order = sorted(rule.lines, key=lambda key: key[0] not in rule.shown)
    return [as_equation(key, rule.lines[key]) for key in order]


GRADIENT, LATER, LARGER = Decimal(2), 100, 100
KEY = (
    f"Each rule sees the gradient {GRADIENT} at every step, and its steps are in multiples of "
    f"η. The last column is step {LATER} again, with a gradient {LARGER} times as large."
)


def comparison(library: Library) -> tuple[ShownStep, ...]:
    usable = (library.rule(name) for name in library.rules if name not in library.broken_rules)
    rules = sorted(
        (rule for rule in usable if "step" in rule.quantities), key=lambda rule: len(rule.shown)
    )
    header = ["Rule", "Keeps", "Step 1", str(LATER), f"g × {LARGER}"]
    table = TextTable([list(map(Passage, header)), *map(_row, rules)])
    return (
        ShownStep(Passage((KEY, "\n", table)), (), heading="What they do"),
        *(ShownStep(_lines(rule), (), heading="Their lines") for rule in rules),
    )


def _row(rule: FiledRule) -> list[Passage]:
    kept = joined([(Name(name),) for name in rule.shown if name in rule.state], " ")
    steps = [
        _step(rule, GRADIENT, 1),
        _step(rule, GRADIENT, LATER),
        _step(rule, GRADIENT * LARGER, LATER),
    ]
    return [Passage(rule.title), Passage(kept or "–"), *map(Passage, steps)]


def _step(rule: FiledRule, gradient: Decimal, t: int) -> str:
    try:
        with Arithmetic():
            step = Run.on(rule, rule.defaults, [gradient], Budget()).at("step", t)
            return written(step / rule.defaults.get("eta", 1), 2)
    except NotationError:
        return "–"


def _lines(rule: FiledRule) -> Passage:
    own = rule_lines(rule)[: len(rule.shown)]
    return Passage((f"{rule.title}: ", *joined([(line,) for line in own], ";  ")))
