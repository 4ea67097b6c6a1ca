from collections.abc import Iterable, Mapping
from decimal import Decimal

from tutor.api.experiment import Entrant, Experiment, Runs
from tutor.api.options import PackOption, pack_from
from tutor.course.recurrences import numbers
from tutor.errors import TutorError, system_errors
from tutor.notation.evaluate import ONE
from tutor.notation.tree import Node, Number, T
from tutor.runs.experiment import MAX_STEPS, Noise, Problem
from tutor.runs.losses import Loss
from tutor.runs.settings import fixed, settable, setting, with_defaults
from tutor.study import experiments, knobs

DEFAULT_STEPS = 50

Numbers = str | float | Iterable[float]


@system_errors()
def run(
    *rules: str,
    gradients: Numbers | None = None,
    loss: str | None = None,
    start: Numbers | None = None,
    steps: int | None = None,
    set: Mapping[str, str | float] | None = None,
    sweep: str | None = None,
    noise: float = 0,
    batch: int = 1,
    seed: int = 0,
    pack: PackOption = None,
) -> Experiment:
    """Runs each rule on the gradients, or down the loss from its start.

    With a `sweep`, such as "eta=1e-3..1", each rule is run once for each value.
    """
    if None not in (gradients, loss) or (start is not None and loss is None):
        raise TutorError("Give either --gradients, or --loss with its --start.")
    if sweep is not None and loss is None:
        raise TutorError("A sweep compares losses, so it needs --loss.")
    library = pack_from(pack).library
    typed = {knobs.knob(name): setting(str(value)) for name, value in (set or {}).items()}
    varied, values = knobs.swept(sweep) if sweep is not None else (None, [])
    chosen = {}
    for name in map(str.strip, rules):
        own = knobs.settings_for(name, ({varied: T} if varied else {}) | typed)
        chosen[name] = experiments.rule(name, library, dict.fromkeys(own, ONE) | fixed(own))
    turned = {knobs.resolved(each, chosen, library): value for each, value in typed.items()}
    varied = varied and knobs.resolved(varied, chosen, library)
    if varied and varied.name == "theta_0":
        raise TutorError("A sweep keeps to one start. Give it with --start.")

    entrants = []
    for name in map(str.strip, rules):
        rule, settings = chosen[name], knobs.settings_for(name, turned)
        changes: list[dict[str, Node]] = [{}]
        if varied and varied.is_for(name) and varied.name in settable(rule):
            changes = [{varied.name: Number(value)} for value in values]
        entrants += [Entrant(name, rule, with_defaults(rule, settings | each)) for each in changes]

    source = _source(gradients, loss, start, turned)
    if steps is None:
        steps = len(source) if gradients is not None and isinstance(source, list) else DEFAULT_STEPS
    if not 0 < steps <= MAX_STEPS:
        raise TutorError(f"The steps must be from 1 to the limit of {MAX_STEPS:,}.")
    problem = Problem(source, steps, _noise(noise, batch, seed))
    return Experiment(varied.name if varied else None, Runs(entrants, problem))


def _source(
    gradients: Numbers | None,
    loss: str | None,
    start: Numbers | None,
    turned: Mapping[knobs.Knob, Node],
) -> list[Decimal] | Loss:
    if loss is None:
        return numbers(_as_text(1 if gradients is None else gradients))
    if any(each.rule and each.name == "theta_0" for each in turned):
        raise TutorError("Down a loss, all the rules have one start. Give it with --start.")
    theta = turned.get(knobs.Knob("", "theta_0"))
    default = theta.value if isinstance(theta, Number) else None
    return experiments.loss(loss, None if start is None else _as_text(start), default)


def _noise(deviation: float, batch: int, seed: int) -> Noise:
    if not 0 <= deviation < 1e100:
        raise TutorError("--noise is a standard deviation: give a number from 0 to 1e100.")
    if not 1 <= batch <= 10**9:
        raise TutorError("--batch is a number of examples, from 1 to a billion.")
    if batch > 1 and not deviation:
        raise TutorError("A batch averages the noise away, so it needs --noise too.")
    return Noise(deviation, batch, seed)


def _as_text(listed: Numbers) -> str:
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        return str(listed)
    return " ".join(map(str, listed))
