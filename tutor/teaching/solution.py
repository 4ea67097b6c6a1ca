"""The steps of a solution or a lesson, and an exercise's answers."""

from decimal import Decimal

from msgspec import Struct

from tutor.course.errors import Where, at
from tutor.course.recurrences import Recurrences
from tutor.course.schema import Step
from tutor.notation.numbers import is_short, written
from tutor.notation.printer import plain, unicode
from tutor.notation.tree import Chain, Name, Number, T, whole
from tutor.runs.variant import Variant
from tutor.teaching.code import model_program
from tutor.teaching.figures import Drawing, drawing
from tutor.teaching.prose import Prose, prose
from tutor.teaching.working import authored_chain, exact_form, worked

LONGEST_EXACT_FORM = 44


class ShownStep(Struct, frozen=True):
    say: Prose
    work: list[Prose]
    figure: Drawing | None = None


def shown_step(step: Step, variant: Variant, where: Where = ()) -> ShownStep:
    work: list[Prose] = []
    with at(*where, "rule"):
        if step.rule:
            work += [(line,) for line in rule_lines(variant.setting.library.rule(step.rule))]
    for place, text in enumerate(step.work):
        with at(*where, "work", place):
            work.append(worked(text, variant))
    with at(*where, "figure"):
        figure = drawing(step.figure, variant) if step.figure else None
    with at(*where, "say"):
        return ShownStep(prose(step.say, variant), work, figure)


def solution(variant: Variant) -> list[ShownStep]:
    """The author's steps or, without any, the working of each part."""
    exercise = variant.exercise
    steps = exercise.solution or [
        Step(say=part.ask, work=(name,)) for name, part in exercise.parts.items() if part.answer
    ]
    return [shown_step(step, variant, ("solution", place)) for place, step in enumerate(steps)]


def closing_check(variant: Variant) -> ShownStep | None:
    check = variant.exercise.check
    return shown_step(check, variant, ("check",)) if check else None


def step_for(variant: Variant, part: str) -> ShownStep | None:
    """The solution's step that works one part out, less any working that comes after it."""
    if not variant.exercise.parts[part].answer:
        return None
    for step in variant.exercise.solution:
        for place, text in enumerate(step.work):
            if authored_chain(text, variant).sides[0] in (variant.answer(part), Name(part)):
                # Working with numbers in it could answer a later part of a formula's exercise.
                work = (
                    ()
                    if variant.exercise.parts[part].in_terms_of and variant.given
                    else step.work[: place + 1]
                )
                return shown_step(Step(say=step.say, work=work), variant)
    return None


def rule_lines(rule: Recurrences) -> list[Chain]:
    order = sorted(rule.lines, key=lambda key: key[0] == "theta" and "theta" not in rule.shown)
    return [
        Chain((Name(name, T if step is None else whole(step)), rule.lines[name, step]), ("=",))
        for name, step in order
    ]


def typed_answer(variant: Variant, name: str) -> str:
    """A right answer, as `tutor check` takes it. A coding part has none to type."""
    part = variant.exercise.parts[name]
    match part.kind:
        case "number":
            return written(variant.value(name), 40 if part.precision == "exact" else 12)
        case "formula":
            return plain(variant.reference(name))
        case "choice":
            return variant.letter(name, variant.right_option(name))
    return "; ".join(part.model)


def shown_answer(variant: Variant, name: str) -> list[Prose]:
    """A right answer for reading: exact and decimal, or a line for each line of a model."""
    part = variant.exercise.parts[name]
    match part.kind:
        case "number":
            value, exact = variant.value(name), exact_form(variant.reference(name), variant)
            decimal = Number(Decimal(written(value)))
            if is_short(value):
                return [(decimal,)]
            if isinstance(exact, Number) or len(unicode(exact)) > LONGEST_EXACT_FORM:
                is_exact = is_short(value, 12)
                return [(Number(Decimal(written(value, 12))),) if is_exact else ("≈ ", decimal)]
            return [(Chain((exact, decimal), ("≈",)),)]
        case "formula":
            return [(variant.reference(name),)]
        case "choice":
            right = variant.right_option(name)
            return [(f"{variant.letter(name, right)}. ", *prose(right.text, variant))]
        case "code":
            return [(line,) for line in model_program(variant, name)]
    return [prose(f"`{line}`", variant) for line in part.model]
