import sys
from contextlib import closing
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli import trajectories as views
from tutor.cli.context import AsJson, pack_of, tracked
from tutor.cli.screen import complain, finish, print_json, verbatim
from tutor.course.recurrences import numbers
from tutor.errors import TutorError
from tutor.notation.evaluate import ONE
from tutor.runs.experiment import MAX_STEPS, Loss, take_steps
from tutor.study import experiments

DEFAULT_STEPS = 50
LONG_RUN = 20_000  # steps, beyond which a run shows its progress


def command(
    ctx: typer.Context,
    rules: Annotated[
        list[str], typer.Argument(metavar="RULE...", help="A name, recurrences, or a file.")
    ],
    gradients: Annotated[
        str | None, typer.Option(metavar="LIST", help="The gradients; the last one repeats.")
    ] = None,
    loss: Annotated[str | None, typer.Option(metavar="FORMULA", help="A loss to descend.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="LIST", help="Its variables' starts, alphabetically.")
    ] = None,
    steps: Annotated[int | None, typer.Option(metavar="N", min=1, help="How many steps.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="As in eta=0.01.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a PNG or SVG.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run optimizers side by side: a table and a plot.

    The rules are sgd, momentum, nesterov, adagrad, rmsprop, adadelta, adam, amsgrad and adamw.

    \b
    Examples:
      tutor run adagrad rmsprop --gradients '1 1 10 1' --steps 40
      tutor run sgd adam --loss 'x^2 + 10y^2' --start '3 1' --set eta=0.09
      tutor run 'M_t = max(M_{t-1}, abs(g_t)); step_t = eta*g_t/M_t'
    """
    if None not in (gradients, loss) or (start is not None and loss is None):
        raise TutorError("Give either --gradients, or --loss with its --start.")
    if as_csv and as_json:
        raise TutorError("Give either --csv or --json.")
    if save:
        _check_can_save(save)
    library, typed = pack_of(ctx).library, experiments.settings(settings or [])
    chosen = [experiments.rule(text.strip(), library, typed) for text in rules]
    values = experiments.resolved(typed, chosen, library)
    if loss is None:
        source: list[Decimal] | Loss = numbers("1" if gradients is None else gradients)
    else:
        source = experiments.loss(loss, start, values.get("theta_0", ONE), library)
    steps = steps or (len(source) if gradients and isinstance(source, list) else DEFAULT_STEPS)
    if steps > MAX_STEPS:
        raise TutorError(f"That is past the limit of {MAX_STEPS:,} steps.")
    runs, span = [], range(1, steps + 1)
    for name, rule in zip(rules, chosen, strict=True):
        with closing(tracked(span, "Running", shown=steps * len(rules) > LONG_RUN)) as counted:
            runs.append((name.strip(), take_steps(rule, values, source, counted)))
    descent = source if isinstance(source, Loss) else None
    if as_json:
        print_json({"runs": [views.as_json(name, run) for name, run in runs]})
    elif as_csv:
        verbatim(views.as_csv(runs, descent))
    else:
        views.show([run for _, run in runs], descent)
    if save:
        views.save(save, [run for _, run in runs], descent)
    stopped = [f"{run.title}: {run.stopped}" for _, run in runs if run.stopped]
    if stopped and (as_json or as_csv):
        complain("\n".join(stopped))
    finish(int(bool(stopped)))


def _check_can_save(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise TutorError("--save needs a file name that ends in .png or .svg.")
    if not find_spec("matplotlib"):
        raise TutorError(
            "--save needs the plot extra. In the tutor's checkout, run:\n"
            f'  {sys.executable} -m pip install ".[plot]"\n'
            f"or, from anywhere:\n  {sys.executable} -m pip install matplotlib"
        )
