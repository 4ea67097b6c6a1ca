"""Whether a rule, with the learner's settings, reaches an exercise's goal on its loss.

Settings, with which a run down a loss must reach a goal.
"""

from collections.abc import Iterator
from decimal import Decimal

from tutor.course.parts import Goal, TuningPart
from tutor.course.rules import Recurrences
from tutor.course.variant import Variant
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.lab.experiment import Problem, summary, take_steps
from tutor.lab.losses import Loss, loss_from
from tutor.lab.settings import Settings, own_name, settable, setting, with_defaults
from tutor.marking.findings import TunedRun
from tutor.marking.reading.assignments import assignments
from tutor.marking.verdict import Mark, Verdict
from tutor.maths.display import shown_number
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.parser import parse
from tutor.maths.printer import plain
from tutor.maths.tree import (
    Chain,
    Divisor,
    Name,
    Node,
    Number,
    Prose,
    T,
    free_names,
    joined,
    rewrite,
)
from tutor.maths.vocabulary import Vocabulary

MAX_STEPS = 10_000
STATED_DIGITS = 3  # of a goal, so that what is asked for is exactly what is marked


class Challenge:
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


def validate(question: Question[TuningPart], faults: Faults) -> None:
    part = question.part
    with faults.at("parts", question.name, "loss"):
        challenge = Challenge(question.variant, part)
        for place, goal in enumerate(part.goals):
            with faults.at("parts", question.name, "goals", place):
                if bool(goal.below) == bool(goal.above) or not 0 <= goal.since <= part.steps:
                    raise ContentError('A goal has "below" or "above", and "since" is a step.')
                _goal(challenge, goal)
        with faults.at("parts", question.name, "tune"):
            known = _defaults(challenge)
            if not part.goals or not part.tune or not set(part.tune) <= known.keys():
                raise ContentError(
                    'Give some "goals", and list in "tune" constants of their rules.'
                )


def ask(question: Question[TuningPart]) -> Form:
    part, challenge = question.part, Challenge(question.variant, question.part)
    start = dict(zip(challenge.loss.slopes, map(Number, challenge.loss.start), strict=True))
    defaults = {
        name: each for name, each in _defaults(challenge).items() if not name.endswith("_0")
    }
    items = [
        ("Loss:", (challenge.loss.formula, ", from ", *_equations(start))),
        ("Defaults:", _equations(defaults)),
        *(("Goal:", _goal(challenge, goal)) for goal in part.goals),
    ]
    how = ", ".join(f"{name}=…" for name in part.tune)
    return Form((how, "; a number or a formula in t" if part.schedules else ""), items)


def mark(question: Question[TuningPart], answer: str, context: Context) -> Mark:
    challenge, goals = Challenge(question.variant, question.part), question.part.goals
    settings = _read(answer, challenge)
    runs = tuple(challenge.tried(goal, settings) for goal in goals)
    checklist = tuple(
        (run.is_met, _goal(challenge, goal)) for run, goal in zip(runs, goals, strict=True)
    )
    verdict: Verdict = "correct" if all(run.is_met for run in runs) else "incorrect"
    return Mark(question.name, verdict, _equations(settings), runs, checklist=checklist)


def model(question: Question[TuningPart]) -> Model:
    settings = Challenge(question.variant, question.part).model()
    return Model(_typed(settings), [_equations(settings)])


def wrong_answers(question: Question[TuningPart]) -> Iterator[WrongAnswer]:
    """The defaults should miss the goal."""
    defaults = _defaults(Challenge(question.variant, question.part))
    yield WrongAnswer(_typed({name: defaults[name] for name in question.part.tune}))


def _read(answer: str, challenge: Challenge) -> dict[str, Node]:
    part, aliases = challenge.part, challenge.variant.namespace.library.aliases
    settings: dict[str, Node] = {}
    for typed, text in assignments(answer, part.tune):
        name, value = own_name(typed, _defaults(challenge), aliases), _value(typed, text)
        if name not in part.tune and value != _defaults(challenge)[name]:
            raise NotationError(f"Here {name} is fixed. You can set {', '.join(part.tune)}.")
        if name in settings:
            raise NotationError(f"That sets {name} twice. Give it one value.")
        if not part.schedules and not isinstance(value, Number):
            raise NotationError(f"Here {name} must be a number, and not depend on t.")
        settings[name] = value
    return settings


def _value(name: str, text: str) -> Node:
    try:
        return setting(text)
    except NotationError as error:
        raise NotationError(f"I cannot read the value of {name}. {error}") from None


def _defaults(challenge: Challenge) -> dict[str, Node]:
    defaults = {
        name: each
        for goal in challenge.part.goals
        for name, each in challenge.defaults(goal).items()
    }
    del defaults["theta_0"]  # the loss has its own start
    return defaults


def _goal(challenge: Challenge, goal: Goal) -> Prose:
    side, last = "below" if goal.below else "above", challenge.part.steps
    when = f"at every step from {goal.since} to {last}" if goal.since else f"at step {last}"
    return (
        f"{challenge.rule(goal).title}'s loss is {side} ",
        Number(challenge.level(goal)),
        f" {when}",
    )


def _equations(settings: Settings) -> Prose:
    return joined([(Chain((Name(name), each), ("=",)),) for name, each in settings.items()], ", ")


def _typed(settings: Settings) -> str:
    return ", ".join(f"{name}={plain(value)}" for name, value in settings.items())
