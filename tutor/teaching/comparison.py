"""All the rules on one page, found by running each."""

from decimal import Decimal

from tutor.course.library import Library
from tutor.course.recurrences import FiledRule
from tutor.notation.environment import Budget
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Arithmetic
from tutor.notation.numbers import written
from tutor.notation.tree import Name, joined
from tutor.runs.run import Run
from tutor.teaching.passage import Passage, Table
from tutor.teaching.solution import ShownStep, rule_lines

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
    table = Table([list(map(Passage, header)), *map(_row, rules)])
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
