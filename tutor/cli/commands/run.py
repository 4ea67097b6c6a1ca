"""The commands `run` and `explore`."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from tutor.api.run import Experiment, RuleRun, experiment_for
from tutor.cli import images
from tutor.cli.context import AsJson, pack_of, with_progress_bar
from tutor.cli.runs import ComparisonView, MapView, SweepView, show_steps
from tutor.cli.screen import complain, finish, is_interactive, is_terminal, print_verbatim, say
from tutor.course.schema import RunOptions
from tutor.errors import TutorError
from tutor.lab.planning import RunPlan
from tutor.lab.plots import Plot

LONG_RUNS = 200_000  # steps in all, beyond which several runs show their progress
LONG_TRAINING = 30_000
_BETAS = re.compile(r"betas *= *[(\[]?([^, ]+)[, ]+([^,)\] ]+)[)\]]?")
_BETWEEN_SETTINGS = re.compile(r"[,; ]+(?=[\w.]+ *=)")

RunsView = ComparisonView | SweepView

RULE_HELP = "A name, recurrences, or a file."
Rules = Annotated[list[str], typer.Argument(metavar="RULE...", help=RULE_HELP)]
Gradients = Annotated[
    str | None, typer.Option(metavar="LIST", help="The gradients; the last one repeats.")
]
LossFormula = Annotated[
    str | None, typer.Option(metavar="FORMULA", help="A loss to descend, or its name.")
]
Start = Annotated[
    str | None, typer.Option(metavar="LIST", help="Its variables' starts, alphabetically.")
]
ModelName = Annotated[
    str | None, typer.Option(metavar="NAME", help="A model to train: words or spirals.")
]
Steps = Annotated[int | None, typer.Option(metavar="N", min=1, help="How many steps.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="As in eta=0.01, sgd.eta=1/t or clip=1."),
]
LearningRate = Annotated[
    str | None, typer.Option("--lr", metavar="VALUE", help="Short for --set eta=VALUE.")
]
NoiseSize = Annotated[
    float, typer.Option(metavar="SD", help="Normal noise on each example's gradient.")
]
Batch = Annotated[
    int | None,
    typer.Option("--batch", "--batch-size", metavar="N", help="Examples in each gradient."),
]
Seed = Annotated[int, typer.Option(metavar="N", help="The seed of the noise, or of the data.")]


def run_command(
    ctx: typer.Context,
    rules: Rules,
    gradients: Gradients = None,
    loss: LossFormula = None,
    start: Start = None,
    model: ModelName = None,
    steps: Steps = None,
    settings: Settings = None,
    lr: LearningRate = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=A..B", help="Try a range or a list. Twice, it draws a map."),
    ] = None,
    noise: NoiseSize = 0,
    batch: Batch = None,
    seed: Seed = 0,
    table: Annotated[bool, typer.Option("--table", help="List every step too.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a PNG or SVG.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run optimizers side by side: a summary and plots.

    The rules are sgd, momentum, nesterov, adagrad, rmsprop, rmsprop-momentum, rmsprop-centred,
    adadelta, adam, amsgrad, adamw, adamax, nadam, lion and sign. The named losses are bowl, valley,
    rotated-valley, saddle, rosenbrock and ripples.

    \b
    Examples:
      tutor run adagrad rmsprop --gradients '1 1 10 1' --steps 40
      tutor run sgd adam --loss 'x^2 + 10y^2' --start '3 1' --set sgd.eta=0.09
      tutor run sgd adagrad --model words --sweep eta=1e-3..10
      tutor run momentum --loss valley --sweep eta=1e-3..1 --sweep mu=0..0.96
      tutor run 'M_t = max(M_{t-1}, abs(g_t)); step_t = eta*g_t/M_t'
    """
    if as_csv and as_json:
        raise TutorError("Give either --csv or --json.")
    if save:
        _check_can_save(save)
    experiment = experiment_for(_options(ctx), pack_of(ctx))
    plan = experiment.runs.plan
    view = ComparisonView(plan) if plan.is_overlaid else SweepView(plan)
    if plan.swept[1:]:
        view = MapView(plan)
    # In a sweep, a run that fails is no error.
    stops = view.stops if isinstance(view, ComparisonView) and not plan.swept else []
    if as_json or as_csv:
        from tutor.cli.run_data import print_runs_as_csv, print_runs_as_json

        print_runs = print_runs_as_json if as_json else print_runs_as_csv
        print_runs(experiment, _recorded_runs(experiment, view))
        for stop in stops:
            complain(stop)
    else:
        plan.has_every_loss = plan.is_overlaid or table
        _show_runs(plan, view, table)
    if save:
        _save(save, view.plots())
    finish(1 if stops else 0)


def explore_command(
    ctx: typer.Context,
    rules: Annotated[list[str] | None, typer.Argument(metavar="[RULE...]", help=RULE_HELP)] = None,
    gradients: Gradients = None,
    loss: LossFormula = None,
    start: Start = None,
    model: ModelName = None,
    steps: Steps = None,
    settings: Settings = None,
    lr: LearningRate = None,
    noise: NoiseSize = 0,
    batch: Batch = None,
    seed: Seed = 0,
) -> None:
    """Turn an optimizer's constants, and watch its run change.

    The up and down arrows turn a constant, and Tab chooses another. Left and right step through
    time. g keeps a run as a ghost to compare with, and q leaves. With no rule, it shows AdaGrad
    and RMSprop. With no loss, gradients or model, it descends the valley.

    \b
    Examples:
      tutor explore sgd --set eta=0.05
      tutor explore adagrad rmsprop --gradients '1 1 10 1' --steps 40
      tutor explore sgd adagrad --model words
    """
    from tutor.cli.explore import explore  # slow: it loads prompt_toolkit and NumPy
    from tutor.lab.exploring import Exploration, command_for

    options, pack = _options(ctx), pack_of(ctx)
    if not rules:
        options = replace(options, rules=("adagrad", "rmsprop"))
    if gradients is None and loss is None and model is None:
        options = replace(options, loss="valley")
    if not (is_interactive() and is_terminal()):
        raise TutorError(
            f"explore needs a terminal. Here, use: {command_for(options, pack.option)}"
        )
    exploration = Exploration(options, pack.library)
    explore(exploration)
    print_verbatim(command_for(exploration.on_the_screen(), pack.option) + "\n")


def _options(ctx: typer.Context) -> RunOptions:
    """Return the options that `run` or `explore` was called with."""
    given = ctx.params
    as_typed = ("gradients", "loss", "start", "model", "steps", "batch", "seed")
    rate = [f"eta={given['lr']}"] if given["lr"] else []
    return RunOptions(
        rules=tuple(given["rules"] or ()),
        set=_parse_settings([*(given["settings"] or []), *rate]),
        sweep=tuple(given.get("sweep") or ()),
        noise=str(given["noise"] or 0),
        **{name: given[name] for name in as_typed},
    )


def _recorded_runs(experiment: Experiment, view: RunsView) -> Iterator[RuleRun]:
    """Yield each run of the experiment, after adding it to `view`."""
    for each in experiment.runs:
        view.add(each.steps.trajectory)
        yield each


def _show_runs(plan: RunPlan, view: RunsView, has_table: bool) -> None:
    """Take the runs, and print their results and plots; with `has_table`, every step too.

    A single run with no loss, and no `has_table`, gets an abridged table of steps in place of the
    summary.
    """
    from tutor.cli.plots import show_plots  # slow: it loads uniplot and NumPy

    is_long = len(plan) * plan.setup.steps > (LONG_TRAINING if plan.setup.training else LONG_RUNS)
    with closing(with_progress_bar(plan, "Running", is_long)) as taken:
        for run in taken:
            view.add(run)
    if isinstance(view, ComparisonView) and not (plan.planned[1:] or run.losses or has_table):
        show_steps(run, view.labels[0], is_abridged=True)
        for stop in view.stops:
            say((stop, "wrong"))
    else:
        view.show()
    if not isinstance(view, MapView):  # which has drawn itself
        show_plots(view.plots())
    for planned, run in zip(plan.planned, plan, strict=True) if has_table else ():
        say()
        show_steps(run, plan.titles()[planned.name], is_abridged=False)


def _parse_settings(texts: list[str]) -> dict[str, str]:
    """Return {"eta": "0.01"} for ["eta=0.01"]. Raise TutorError if one has no name or no "=".

    One text may hold several, as "lr=0.1,eps=0" does, and "betas=0.9,0.99" sets both. A name with
    two different values is refused too, with the way to compare them.
    """
    settings: dict[str, str] = {}
    spelt_out = (_BETAS.sub(r"beta_1=\1,beta_2=\2", each.strip()) for each in texts)
    for text in (piece for each in spelt_out for piece in _BETWEEN_SETTINGS.split(each)):
        name, equals, value = map(str.strip, text.partition("="))
        if not equals or not name:
            raise TutorError(f'Write "{text}" as NAME=VALUE, as in --set eta=0.01.')
        if settings.setdefault(name, value) != value:
            both = f"--sweep '{name}={settings[name]} {value}'"
            raise TutorError(f"{name} is set twice. To compare the two, use {both}.")
    return settings


def _check_can_save(path: Path) -> None:
    """Raise TutorError unless `path` ends in .png or .svg and matplotlib is installed."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise TutorError("--save needs a file name that ends in .png or .svg.")
    if how_to_install := images.how_to_install_matplotlib():
        raise TutorError(f"--save needs matplotlib. {how_to_install}")


def _save(path: Path, plots: list[Plot]) -> None:
    """Save the plots as an image if there are any, and say on standard error what was done."""
    if not plots:
        complain("There is nothing to draw, so nothing was saved.")
        return
    replaced = ", overwriting the file that was there" if path.exists() else ""
    images.save_plots(path, plots)
    complain(f"Saved {path}{replaced}.")
