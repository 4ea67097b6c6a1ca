"""The steps that explain something: a solution, a lesson, or the comparison of all the rules."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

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
from tutor.teaching.prose import filled_passage
from tutor.teaching.question import Drawing, figure_of
from tutor.teaching.working import authored_chain, line_of_working

# The table that compares the rules.
GRADIENT = Decimal(2)
LATE_STEP = 100
SCALE = 100
TABLE_CAPTION = (
    f"Each rule sees the gradient {GRADIENT} at every step, and its steps are in multiples of "
    f"η. The last column is step {LATE_STEP} again, with a gradient {SCALE} times as large."
)


class ShownStep(Struct, frozen=True):
    """One step of a solution or a lesson: what it says, its lines of working, and any figure."""

    say: Passage
    work: tuple[Passage, ...]
    figure: Drawing | None = None
    heading: str = ""  # of the section that it is in
    command: str = ""  # for the reader to run


def solution(variant: Variant, with_figures: bool = True) -> list[ShownStep]:
    """Return the author's solution steps, with the variant's numbers filled in.

    If the author wrote none, there is a step that works out each part with a mathematical answer.
    """
    parts = variant.namespace.maths_parts
    steps = variant.exercise.solution or [
        Step(say=part.ask, work=(name,)) for name, part in parts.items()
    ]
    if not with_figures:
        steps = [replace(step, figure="") for step in steps]
    return [shown_step(step, variant, ("solution", place)) for place, step in enumerate(steps)]


def closing_check(variant: Variant) -> ShownStep | None:
    """Return the step with which a worked example checks its result, or None if it has none."""
    check = variant.exercise.check
    return shown_step(check, variant, ("check",), heading="The check") if check else None


def shown_step(step: Step, instance: Instance, where: Where = (), heading: str = "") -> ShownStep:
    """Return an author's step with its numbers filled in and its working carried to a value.

    If the step names a rule, that rule's lines come before its working. `where` is the step's place
    in its file, for the message if it has an error.
    """
    work: list[Passage] = []
    with at(*where, "rule"):
        if step.rule:
            rule = instance.namespace.library.rule(step.rule)
            work += [Passage([line]) for line in rule_lines(rule)]
    for place, text in enumerate(step.work):
        with at(*where, "work", place):
            work.append(Passage(line_of_working(text, instance)))
    with at(*where, "figure"):
        figure = figure_of(step.figure, instance)
    with at(*where, "say"):
        return ShownStep(filled_passage(step.say, instance), tuple(work), figure, heading)


def step_for(variant: Variant, part: str) -> ShownStep | None:
    """Return the step of the author's solution that works out one part, or None if none does.

    Its figure is left out, and so is working after that part's line, which could answer a later
    part.
    """
    steps = _steps_towards(variant, part)
    return shown_step(steps[-1], variant) if steps else None


def way_to(variant: Variant, part: str) -> list[ShownStep]:
    """Return the part's share of the solution, one idea or line at a time, short of its answer.

    If no line of the solution works out the part, that is only the words of the step that comes
    next after the earlier parts.
    """
    pieces = []
    steps = _steps_towards(variant, part) or _next_words(variant, part)
    for step in steps:
        shown = shown_step(step, variant)
        work = shown.work[:-1] if step is steps[-1] else shown.work
        pieces += [ShownStep(shown.say, ())] if shown.say else []
        pieces += [ShownStep(Passage(), (line,)) for line in work]
    return pieces


def _next_words(variant: Variant, part: str) -> list[Step]:
    """Return the first step after all the working for earlier parts, with its words alone."""
    order, steps = list(variant.exercise.parts), variant.exercise.solution
    earlier = set(order[: order.index(part)])
    start = 0
    for place, step in enumerate(steps, 1):
        if any(earlier.intersection(_parts_worked_out(text, variant)) for text in step.work):
            start = place
    return [Step(say=step.say) for step in steps[start : start + 1]]


def _parts_worked_out(text: str, variant: Variant) -> list[str]:
    """Return the parts whose answer is the subject of this line of the solution's working."""
    subject, parts = authored_chain(text, variant).sides[0], variant.namespace.maths_parts
    return [part for part in parts if subject in (variant.answer(part), Name(part))]


def _steps_towards(variant: Variant, part: str) -> list[Step]:
    """Return the solution's steps from the last line about another part up to this part's line.

    Return [] if no line works out the part. If it asks for a formula and the exercise has givens,
    the steps have no working, since its numbers could answer a later part.
    """
    if part not in variant.namespace.maths_parts:
        return []
    may_spoil = variant.in_terms_of(part) and variant.given
    steps: list[Step] = []
    for step in variant.exercise.solution:
        work: list[str] = []
        for text in step.work:
            answered = _parts_worked_out(text, variant)
            work.append(text)
            if part in answered:
                steps.append(Step(say=step.say, work=tuple(work)))
                return [Step(say=each.say) for each in steps] if may_spoil else steps
            if answered:
                steps, work = [], []
        if work or not step.work:
            steps.append(Step(say=step.say, work=tuple(work)))
    return []


def reasons_for(variant: Variant, name: str) -> tuple[Passage, ...]:
    """Return the passages that explain the answer to a part, once it has been revealed.

    For a part with options that is its note or, for a choice with no note, the `tempting` text of
    each option that is wrong in every variant. For another part it is the note, but only if there
    is no solution to explain it, as in a lesson.
    """
    part = variant.exercise.parts[name]
    if isinstance(part, ChoicePart) and not part.note:
        wrong = (each for each in part.options if each.tempting and not (each.right or each.when))
        return tuple(
            filled_passage(f"Not “{each.text}”: {each.tempting}", variant) for each in wrong
        )
    has_options = isinstance(part, ChoicePart | SelectPart | MatchPart)
    is_needed = has_options or not variant.exercise.solution
    return (filled_passage(part.note, variant),) if is_needed and part.note else ()


def rule_lines(rule: Recurrences) -> list[Chain]:
    """Return a rule's lines as equations, with any that is only implied, as for θ, last."""
    order = sorted(rule.lines, key=lambda key: key[0] not in rule.shown)
    return [as_equation(key, rule.lines[key]) for key in order]


def comparison(library: Library) -> tuple[ShownStep, ...]:
    """Return steps that compare the rules: a table of step sizes, then each rule's lines.

    Rules with fewer lines come first. A rule that is broken, or has no step_t, is left out.
    """
    usable = (library.rule(name) for name in library.rules if name not in library.broken_rules)
    rules = sorted(
        (rule for rule in usable if "step" in rule.quantities), key=lambda rule: len(rule.shown)
    )
    header = ["Rule", "Keeps", "Step 1", str(LATE_STEP), f"g × {SCALE}"]
    table = TextTable([list(map(Passage, header)), *map(_comparison_row, rules)])
    return (
        ShownStep(Passage((TABLE_CAPTION, "\n", table)), (), heading="What they do"),
        *(_titled_lines(rule) for rule in rules),
    )


def _comparison_row(rule: FiledRule) -> list[Passage]:
    """Return a rule's row of the comparison: its title, its state, and three step sizes."""
    kept = joined([(Name(name),) for name in rule.shown if name in rule.state], " ")
    steps = [
        _relative_step(rule, GRADIENT, 1),
        _relative_step(rule, GRADIENT, LATE_STEP),
        _relative_step(rule, GRADIENT * SCALE, LATE_STEP),
    ]
    return [Passage(rule.title), Passage(kept or "–"), *map(Passage, steps)]


def _relative_step(rule: FiledRule, gradient: Decimal, t: int) -> str:
    """Return step `t` under a constant gradient, over η, to 2 digits; or "–" if it has no value."""
    try:
        with Arithmetic():
            step = Run.on(rule, rule.defaults, [gradient], Budget()).at("step", t)
            return written(step / rule.defaults.get("eta", 1), 2)
    except NotationError:
        return "–"


def _titled_lines(rule: FiledRule) -> ShownStep:
    """Return a step that has a rule's title, and the equations that its author wrote."""
    own = tuple(Passage([line]) for line in rule_lines(rule)[: len(rule.shown)])
    return ShownStep(Passage(rule.title), own, heading="Their lines")
