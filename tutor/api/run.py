from collections.abc import Iterable, Mapping
from decimal import Decimal

from tutor.api.experiment import Experiment, Runs
from tutor.api.options import PackOption, pack_from
from tutor.course.recurrences import numbers
from tutor.errors import TutorError, system_errors
from tutor.runs.experiment import MAX_STEPS, Noise, Problem
from tutor.runs.losses import Loss
from tutor.study import experiments
from tutor.study.knobs import Knobs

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
    knobs = Knobs(set or {}, sweep)
    entrants = experiments.entrants(
        [each.strip() for each in rules], knobs, pack_from(pack).library
    )
    source: list[Decimal] | Loss
    if loss is None:
        source = numbers(_as_text(1 if gradients is None else gradients))
    else:
        source = experiments.loss(loss, None if start is None else _as_text(start), knobs.start())
    if steps is None:
        steps = len(source) if gradients is not None and isinstance(source, list) else DEFAULT_STEPS
    if not 0 < steps <= MAX_STEPS:
        raise TutorError(f"The steps must be from 1 to the limit of {MAX_STEPS:,}.")
    problem = Problem(source, steps, _noise(noise, batch, seed))
    return Experiment(knobs.varied.name if knobs.varied else None, Runs(entrants, problem))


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
