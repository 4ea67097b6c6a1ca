"""Settings, with which a run down a loss must reach a goal."""

from collections.abc import Iterator

from tutor.course.errors import ContentError, Faults
from tutor.course.parts import Goal, TuningPart
from tutor.grading.tuning import Task
from tutor.grading.verdict import Mark, Verdict
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.notation.printer import plain
from tutor.notation.tree import Chain, Name, Node, Number, Prose, joined
from tutor.reading.assignments import assignments
from tutor.runs.settings import Settings, own_name, setting


def validate(question: Question[TuningPart], faults: Faults) -> None:
    part = question.part
    with faults.at("parts", question.name, "loss"):
        task = Task(question.variant, part)
        for place, goal in enumerate(part.goals):
            with faults.at("parts", question.name, "goals", place):
                if bool(goal.below) == bool(goal.above) or not 0 <= goal.since <= part.steps:
                    raise ContentError('A goal has "below" or "above", and "since" is a step.')
                _goal(task, goal)
        with faults.at("parts", question.name, "tune"):
            known = _defaults(task)
            if not part.goals or not part.tune or not set(part.tune) <= known.keys():
                raise ContentError(
                    'Give some "goals", and list in "tune" constants of their rules.'
                )


def ask(question: Question[TuningPart]) -> Form:
    part, task = question.part, Task(question.variant, question.part)
    start = dict(zip(task.loss.slopes, map(Number, task.loss.start), strict=True))
    defaults = {name: each for name, each in _defaults(task).items() if not name.endswith("_0")}
    items = [
        ("Loss:", (task.loss.formula, ", from ", *_equations(start))),
        ("Defaults:", _equations(defaults)),
        *(("Goal:", _goal(task, goal)) for goal in part.goals),
    ]
    how = ", ".join(f"{name}=…" for name in part.tune)
    return Form((how, "; a number or a formula in t" if part.schedules else ""), items)


def mark(question: Question[TuningPart], answer: str, context: Context) -> Mark:
    task, goals = Task(question.variant, question.part), question.part.goals
    settings = _read(answer, task)
    runs = tuple(task.tried(goal, settings) for goal in goals)
    checklist = tuple(
        (run.is_met, _goal(task, goal)) for run, goal in zip(runs, goals, strict=True)
    )
    verdict: Verdict = "correct" if all(run.is_met for run in runs) else "incorrect"
    return Mark(question.name, verdict, _equations(settings), runs, checklist=checklist)


def model(question: Question[TuningPart]) -> Model:
    settings = Task(question.variant, question.part).model()
    return Model(_typed(settings), [_equations(settings)])


def wrong_answers(question: Question[TuningPart]) -> Iterator[WrongAnswer]:
    """The defaults should miss the goal."""
    defaults = _defaults(Task(question.variant, question.part))
    yield WrongAnswer(_typed({name: defaults[name] for name in question.part.tune}))


def _read(answer: str, task: Task) -> dict[str, Node]:
    part, aliases = task.part, task.variant.namespace.library.aliases
    settings: dict[str, Node] = {}
    for typed, text in assignments(answer, part.tune):
        name, value = own_name(typed, _defaults(task), aliases), _value(typed, text)
        if name not in part.tune and value != _defaults(task)[name]:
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


def _defaults(task: Task) -> dict[str, Node]:
    defaults = {
        name: each for goal in task.part.goals for name, each in task.defaults(goal).items()
    }
    del defaults["theta_0"]  # the loss has its own start
    return defaults


def _goal(task: Task, goal: Goal) -> Prose:
    side, last = "below" if goal.below else "above", task.part.steps
    when = f"at every step from {goal.since} to {last}" if goal.since else f"at step {last}"
    return (f"{task.rule(goal).title}'s loss is {side} ", Number(task.level(goal)), f" {when}")


def _equations(settings: Settings) -> Prose:
    return joined([(Chain((Name(name), each), ("=",)),) for name, each in settings.items()], ", ")


def _typed(settings: Settings) -> str:
    return ", ".join(f"{name}={plain(value)}" for name, value in settings.items())
