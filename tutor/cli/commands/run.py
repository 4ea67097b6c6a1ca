import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from tutor.api.run import Experiment, run
from tutor.cli import trajectories as views
from tutor.cli.context import (
    AsJson,
    pack_of,
    tracked,
)
from tutor.cli.screen import complain, finish, print_json, verbatim
from tutor.errors import TutorError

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
    if as_csv and as_json:
        raise TutorError("Give either --csv or --json.")
    if save:
        _check_can_save(save)
    with ExitStack() as bars:

        def progress(span: range) -> Iterable[int]:
            bars.close()
            shown = len(span) * len(rules) > LONG_RUN
            return bars.enter_context(closing(tracked(span, "Running", shown)))

        result = run(
            *rules,
            gradients=gradients,
            loss=loss,
            start=start,
            steps=steps,
            set=dict(map(_assignment, settings or ())),
            pack=pack_of(ctx),
            progress=progress,
        )
    _show(result, save, as_csv, as_json)
    finish(1 if any(each.stopped for each in result.runs) else 0)


def _show(result: Experiment, save: Path | None, as_csv: bool, as_json: bool) -> None:
    runs = [each.steps.trajectory for each in result.runs]
    loss = runs[0].loss
    if as_json:
        print_json(result)
    elif as_csv:
        verbatim(views.as_csv([(each.rule, each.steps.trajectory) for each in result.runs], loss))
    else:
        views.show(runs, loss)
    if save:
        views.save(save, runs, loss)
    for each in runs:
        if each.stopped and (as_json or as_csv):
            complain(f"{each.title}: {each.stopped}")


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise TutorError(f'Write "{text}" as NAME=VALUE, as in --set eta=0.01.')
    return name.strip(), value


def _check_can_save(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise TutorError("--save needs a file name that ends in .png or .svg.")
    if not find_spec("matplotlib"):
        raise TutorError(
            "--save needs the plot extra. In the tutor's checkout, run:\n"
            f'  {sys.executable} -m pip install ".[plot]"\n'
            f"or, from anywhere:\n  {sys.executable} -m pip install matplotlib"
        )
