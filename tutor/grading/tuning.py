"""Whether a rule, with the learner's settings, reaches an exercise's goal on its loss."""

from decimal import Decimal

from tutor.course.errors import ContentError
from tutor.course.parts import Goal, TuningPart
from tutor.course.recurrences import Recurrences
from tutor.grading.findings import TunedRun
from tutor.notation.environment import Environment
from tutor.notation.evaluate import evaluate
from tutor.notation.parser import parse
from tutor.notation.shown import shown_number
from tutor.notation.tree import Divisor, Name, Node, Number, T, free_names, rewrite
from tutor.notation.vocabulary import Vocabulary
from tutor.runs.experiment import Problem, take_steps
from tutor.runs.losses import Loss, loss_from
from tutor.runs.outcomes import summary
from tutor.runs.settings import Settings, settable, with_defaults
from tutor.runs.variant import Variant

MAX_STEPS = 10_000
STATED_DIGITS = 3  # of a goal, so that what is asked for is exactly what is marked


class Task:
    """A tuning part with one variant's numbers."""

    def __init__(self, variant: Variant, part: TuningPart) -> None:
        self.variant = variant
        self.part = part
        if not 0 < part.steps <= MAX_STEPS:
            raise ContentError(f"A tuning part has from 1 to {MAX_STEPS:,} steps.", ("steps",))
        self.loss = self._loss()

    def rule(self, goal: Goal) -> Recurrences:
        rule = self.variant.namespace.library.rule(goal.rule)
        if "step" not in rule.quantities:
            raise ContentError(f"{rule.title} has no line step_t, so there is no step to take.")
        return rule

    def defaults(self, goal: Goal) -> dict[str, Node]:
        rule, given = self.rule(goal), self.variant.given
        own = {name: self._formula(name) for name in settable(rule) if name in given}
        return with_defaults(rule, own)

    def level(self, goal: Goal) -> Decimal:
        return shown_number(self._number(goal.below or goal.above), STATED_DIGITS).value

    def model(self) -> dict[str, Node]:
        """Each number in it is rounded, as a learner's would be."""

        def worked_out(node: Node) -> Node | None:
            if T in free_names(node) or isinstance(node, Divisor):
                return None
            return shown_number(evaluate(node, Environment()), STATED_DIGITS)

        model = self.part.model.items()
        return {name: rewrite(self._formula(text, "t"), worked_out) for name, text in model}

    def tried(self, goal: Goal, settings: Settings) -> TunedRun:
        problem = Problem(self.loss, self.part.steps)
        run = take_steps(self.rule(goal), self.defaults(goal) | dict(settings), problem)
        level, since = float(self.level(goal)), goal.since or self.part.steps
        judged = range(since, run.steps + 1)
        if goal.below:
            miss = max(judged, key=run.losses.__getitem__, default=None)
            is_met = not run.stopped and all(run.losses[t] < level for t in judged)
        else:
            miss = min(judged, key=run.losses.__getitem__, default=None)
            has_ended = run.has_diverged or not run.stopped
            is_met = has_ended and all(run.losses[t] > level for t in judged)
        return TunedRun(run, summary(run).outcome, level, miss or run.steps, is_met)

    def _loss(self) -> Loss:
        variables = sorted(self.part.start)
        start = [self._number(self.part.start[name]) for name in variables]
        return loss_from(self._formula(self.part.loss, *variables), start)

    def _number(self, text: str) -> Decimal:
        return evaluate(self._formula(text), Environment())

    def _formula(self, text: str, *variables: str) -> Node:
        """With the givens' numbers put in."""
        given = self.variant.given

        def put_in(node: Node) -> Node | None:
            if isinstance(node, Name) and node.name in given and node.name not in variables:
                self.variant.namespace.parse(node.name)  # which notes that the given is used
                return Number(given[node.name])
            return None

        return rewrite(parse(text, Vocabulary({*given, *variables})), put_in)
