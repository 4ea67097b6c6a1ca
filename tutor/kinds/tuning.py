"""The tuning kind: settings with which a rule must reach the part's goals, on a loss or a model."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from tutor.course.parts import Goal, TuningPart
from tutor.course.rules import Recurrences
from tutor.course.schema import RunOptions
from tutor.course.variant import Variant
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.lab.experiment import MODELS, RunSetup, Training
from tutor.lab.losses import Loss, loss_from
from tutor.lab.outcomes import summary
from tutor.lab.planning import take_runs
from tutor.lab.settings import (
    Settings,
    canonical_name,
    parse_setting,
    settable_names,
    with_defaults,
)
from tutor.marking.findings import TunedRun
from tutor.marking.reading.assignments import assignments
from tutor.marking.verdict import Mark, Verdict
from tutor.maths.display import shown_number, shown_numbers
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

MAX_STEPS, MAX_TRAINING_STEPS = 10_000, 2_000
STATED_DIGITS = 3  # of a goal, so that what is asked for is exactly what is marked
SETTING_DIGITS = 8  # that are shown, since a setting may be typed as a root


class Challenge:
    """A tuning part with one variant's numbers, on which settings can be tried."""

    def __init__(self, variant: Variant, part: TuningPart) -> None:
        """Build the part's loss. Raise ContentError if it has too many steps."""
        self.variant = variant
        self.part = part
        most = MAX_STEPS if part.start else MAX_TRAINING_STEPS
        if not 0 < part.steps <= most:
            raise ContentError(f"This tuning part may have from 1 to {most:,} steps.", ("steps",))
        self.source = self._source()

    def rule(self, goal: Goal) -> Recurrences:
        """Return the rule that a goal is about. Raise ContentError if it has no step_t line."""
        rule = self.variant.namespace.library.rule(goal.rule)
        if "step" not in rule.quantities:
            raise ContentError(f"{rule.title} has no line step_t, so there is no step to take.")
        return rule

    def defaults(self, goal: Goal) -> dict[str, Node]:
        """Return the default settings of a goal's rule, overridden by the exercise's givens."""
        rule, given = self.rule(goal), self.variant.given
        own = {name: self._formula(name) for name in settable_names(rule) if name in given}
        return with_defaults(rule, own)

    def level(self, goal: Goal) -> Decimal:
        """Return the loss that a goal must be below or above, rounded as it is stated."""
        return shown_number(self._number(goal.below or goal.above), STATED_DIGITS).value

    def model(self) -> dict[str, Node]:
        """Return the author's right settings by name, rounded as a learner's would be."""

        def worked_out(node: Node) -> Node | None:
            """Return a piece of a setting as a rounded number, or None if it must be kept."""
            if T in free_names(node) or isinstance(node, Divisor):
                return None
            return shown_number(evaluate(node, Environment()), STATED_DIGITS)

        model = self.part.model.items()
        return {name: rewrite(self._formula(text, "t"), worked_out) for name, text in model}

    def attempt(self, goal: Goal, settings: Settings) -> TunedRun:
        """Run a goal's rule with these settings. Return the run, and whether it met the goal.

        A run that ends early misses a `below` goal, and can meet an `above` goal only by diverging.
        The step reported is the worst of those judged, or the run's last if it reached none.
        """
        setup = RunSetup(self.source, self.part.steps)
        (run,) = take_runs(self.rule(goal), [self.defaults(goal) | dict(settings)], setup)
        level, since = float(self.level(goal)), goal.since or self.part.steps
        judged = range(since, run.steps + 1)
        if goal.below:
            worst = max(judged, key=run.losses.__getitem__, default=None)
            is_met = not run.stopped and all(run.losses[t] < level for t in judged)
        else:
            worst = min(judged, key=run.losses.__getitem__, default=None)
            has_ended = run.has_diverged or not run.stopped
            is_met = has_ended and all(run.losses[t] > level for t in judged)
        return TunedRun(run, summary(run).outcome, level, worst or run.steps, is_met)

    def options(self) -> RunOptions:
        """Return the options of `tutor run` that take the goals' runs with the default settings."""
        rules = tuple(dict.fromkeys(goal.rule for goal in self.part.goals))
        settings = {
            f"{goal.rule}.{name}": plain(value)
            for goal in self.part.goals
            for name, value in self.defaults(goal).items()
            if name != "theta_0"
        }
        options = RunOptions(rules=rules, steps=self.part.steps, set=settings)
        if isinstance(self.source, Training):
            return replace(options, model=self.source.model)
        start = " ".join(plain(Number(each)) for each in self.source.start)
        return replace(options, loss=plain(self.source.formula), start=start)

    def _source(self) -> Loss | Training:
        """Return the part's model, or its loss and start with the givens' numbers put in."""
        if not self.part.start:
            if self.part.loss not in MODELS:
                raise ContentError(f'Give a "start", or a model for "loss": {" or ".join(MODELS)}.')
            return Training(self.part.loss)
        variables = sorted(self.part.start)
        start = [self._number(self.part.start[name]) for name in variables]
        return loss_from(self._formula(self.part.loss, *variables), start)

    def _number(self, text: str) -> Decimal:
        """Return the value of a formula in the givens."""
        return evaluate(self._formula(text), Environment())

    def _formula(self, text: str, *variables: str) -> Node:
        """Parse a formula in the givens and `variables`, and put in the givens' numbers."""
        given = self.variant.given

        def put_in(node: Node) -> Node | None:
            """Return the number of a given's name, or None for any other node."""
            if isinstance(node, Name) and node.name in given and node.name not in variables:
                self.variant.namespace.parse(node.name)  # records that the given is used
                return Number(given[node.name])
            return None

        return rewrite(parse(text, Vocabulary({*given, *variables})), put_in)


def validate(question: Question[TuningPart], faults: Faults) -> None:
    """Check the part's loss and goals, and that what is to be tuned belongs to their rules."""
    part = question.part
    with faults.at("parts", question.name, "loss"):
        challenge = Challenge(question.variant, part)
        for place, goal in enumerate(part.goals):
            with faults.at("parts", question.name, "goals", place):
                if bool(goal.below) == bool(goal.above) or not 0 <= goal.since <= part.steps:
                    raise ContentError('A goal has "below" or "above", and "since" is a step.')
                _goal_words(challenge, goal)
        with faults.at("parts", question.name, "tune"):
            known = _all_defaults(challenge)
            if not part.goals or not part.tune or not set(part.tune) <= known.keys():
                raise ContentError(
                    'Give some "goals", and list in "tune" constants of their rules.'
                )


def ask(question: Question[TuningPart]) -> Form:
    """Return instructions that name the settings to tune, with the loss, defaults and goals."""
    part, challenge = question.part, Challenge(question.variant, question.part)
    defaults = {
        name: each for name, each in _all_defaults(challenge).items() if not name.endswith("_0")
    }
    items = [
        _source_words(challenge.source),
        ("Defaults:", _equations(defaults)),
        *(("Goal:", _goal_words(challenge, goal)) for goal in part.goals),
    ]
    how = ", ".join(f"{name}=…" for name in part.tune)
    return Form((how, "; a number or a formula in t" if part.schedules else ""), items)


def mark(question: Question[TuningPart], answer: str, context: Context) -> Mark:
    """Run each goal's rule with the typed settings, and mark them correct if every goal is met."""
    challenge, goals = Challenge(question.variant, question.part), question.part.goals
    settings = _read_settings(answer, challenge)
    runs = tuple(challenge.attempt(goal, settings) for goal in goals)
    checklist = tuple(
        (run.is_met, _goal_words(challenge, goal)) for run, goal in zip(runs, goals, strict=True)
    )
    verdict: Verdict = "correct" if all(run.is_met for run in runs) else "incorrect"
    return Mark(question.name, verdict, _equations(settings), runs, checklist=checklist)


def model(question: Question[TuningPart]) -> Model:
    """Return the author's settings as a right answer."""
    settings = Challenge(question.variant, question.part).model()
    return Model(_typed(settings), [_equations(settings)])


def wrong_answers(question: Question[TuningPart]) -> Iterator[WrongAnswer]:
    """Yield the default settings, which should miss a goal."""
    defaults = _all_defaults(Challenge(question.variant, question.part))
    yield WrongAnswer(_typed({name: defaults[name] for name in question.part.tune}))


def _read_settings(answer: str, challenge: Challenge) -> dict[str, Node]:
    """Parse an answer such as "eta=0.1, beta=0.9" into settings by name.

    Raise NotationError if it names an unknown setting, changes a fixed one, sets one twice, or
    gives a schedule where the part wants a number.
    """
    part, library = challenge.part, challenge.variant.namespace.library
    settings: dict[str, Node] = {}
    assigned = assignments(answer, part.tune)
    for typed, text in assigned:
        name = canonical_name(typed, _all_defaults(challenge), library, dict(assigned))
        value = _read_value(typed, text)
        if name not in part.tune and value != _all_defaults(challenge)[name]:
            raise NotationError(f"Here {name} is fixed. You can set {', '.join(part.tune)}.")
        if name in settings:
            raise NotationError(f"That sets {name} twice. Give it one value.")
        if not part.schedules and not isinstance(value, Number):
            raise NotationError(f"Here {name} must be a number, and not depend on t.")
        settings[name] = value
    return settings


def _read_value(name: str, text: str) -> Node:
    """Parse one setting's value. Raise NotationError, naming the setting, if it cannot be read."""
    try:
        return parse_setting(text)
    except NotationError as error:
        raise NotationError(f"I cannot read the value of {name}. {error}") from None


def _all_defaults(challenge: Challenge) -> dict[str, Node]:
    """Return the default settings of all the goals' rules, by name, leaving out `theta_0`.

    Where two rules share a name, the later goal's default wins.
    """
    defaults = {
        name: each
        for goal in challenge.part.goals
        for name, each in challenge.defaults(goal).items()
    }
    defaults.pop("theta_0", None)  # the loss has its own start
    return defaults


def _source_words(source: Loss | Training) -> tuple[str, Prose]:
    """Return a heading, and the loss with its start or else the model with its batches."""
    if isinstance(source, Training):
        return "Model:", (f"{source.model}, in batches of {source.batch}",)
    start = dict(zip(source.slopes, map(Number, source.start), strict=True))
    return "Loss:", (source.formula, ", from ", *_equations(start))


def _goal_words(challenge: Challenge, goal: Goal) -> Prose:
    """Return a goal in words, such as "Adam's loss is below 0.01 at step 100"."""
    side, last = "below" if goal.below else "above", challenge.part.steps
    when = f"at every step from {goal.since} to {last}" if goal.since else f"at step {last}"
    return (
        f"{challenge.rule(goal).title}'s loss is {side} ",
        Number(challenge.level(goal)),
        f" {when}",
    )


def _equations(settings: Settings) -> Prose:
    """Return settings as equations to show, such as η = 0.1, β = 0.9."""
    shown = {name: shown_numbers(each, SETTING_DIGITS) for name, each in settings.items()}
    return joined([(Chain((Name(name), each), ("=",)),) for name, each in shown.items()], ", ")


def _typed(settings: Settings) -> str:
    """Return settings as a learner would type them, such as "eta=0.1, beta=0.9"."""
    return ", ".join(f"{name}={plain(value)}" for name, value in settings.items())
