"""The commands `progress` and `reset`, and the welcome that `tutor` prints on its own."""

import math
from typing import Annotated

import typer

from tutor.api.progress import ProgressReport, report, welcome
from tutor.cli.context import AsJson, OptionalId, pack_of, store_of
from tutor.cli.prompt import confirm
from tutor.cli.screen import StreamedJson, finish, print_json, say, wrap_width
from tutor.maths.numbers import count
from tutor.study.progress import CARD, Mastery
from tutor.study.store import Store


def welcome_command(ctx: typer.Context, as_json: bool) -> None:
    """Print a welcome or the learner's progress, and the commands to try next."""
    pack = pack_of(ctx)
    result = welcome(pack, store_of(pack))
    if as_json:
        print_json(result)
        return
    if result.whole:
        mastered = f"{result.whole.mastered} of {count(result.whole.parts, 'part')} mastered."
        say((f"{result.title}: ", "bold"), f"{mastered} Next:")
    else:
        say((f"Welcome to tutor: {result.title}.", "bold"))
        size = count(result.exercises, "exercise")
        say(f"It has {size}. It marks your working and names your slips.")
    widest = max(map(len, result.steps))
    for call, reason in result.steps.items():
        say(reason, lead=(f"  {call:{widest}}  ", "cyan"))


def progress_command(ctx: typer.Context, as_json: AsJson = False) -> None:
    """See what you have mastered, your usual slips, and what is due.

    A part is mastered when you solve it at the first try, with no hint and no reveal.

    \b
    Examples:
      tutor progress
      tutor progress --json > history.json
    """
    pack = pack_of(ctx)
    store = store_of(pack)
    result = report(pack, store)
    _stop_if_failed(store)
    if as_json:
        print_json(StreamedJson(result, "history", store.history()))
    else:
        _show_report(result)
    _stop_if_failed(store)


def _show_report(progress: ProgressReport) -> None:
    """Print mastery in all, by level and by topic, then frequent slips and what is due."""
    whole, levels, topics, slips = progress.whole, progress.levels, progress.topics, progress.slips
    say(
        (f"{whole.mastered} of {count(whole.parts, 'part')} mastered", "bold"),
        f", {whole.solved} solved, in {count(progress.attempts, 'attempt')}.",
    )
    widest = max((len(mastery.name) for mastery in levels + topics), default=0)
    for heading, rows in (("By level", levels), ("By topic", topics)):
        _show_bars(heading, rows, widest)
    if (own := progress.self_marked).parts:
        tried = f"{own.tried} of {count(own.parts, 'explanation')} written"
        say(
            "\n",
            ("Self-marked: ", "bold"),
            f"{tried}, {own.with_every_point} with every key point.",
        )
    if slips:
        say("\n", ("Your most frequent slips", "bold"))
    for slip in slips:
        drill = progress.drills.get(slip.slip, "no longer made")
        gap = "  " if len(slip.title + drill) + 9 <= wrap_width() else "\n"
        say(slip.title, gap, (drill, "dim"), lead=f"{slip.count:5}× ")
    say("\n", _due_message(progress))


def _show_bars(heading: str, rows: tuple[Mastery, ...], widest: int) -> None:
    """Print a bar of parts mastered and solved for each row, with names padded to `widest`."""
    length = max(min(wrap_width() - widest - 12, 24), 4)
    if rows:
        say("\n", (heading, "bold"), ("  █ mastered  ▒ solved", "dim"))
    for row in filter(lambda row: row.parts, rows):
        full, some = (math.ceil(length * done / row.parts) for done in (row.mastered, row.solved))
        bar = ("█" * full + "▒" * (some - full), "green"), ("·" * (length - some), "dim")
        say(*bar, f" {row.mastered}/{row.parts}", lead=f"  {row.name:{widest}} ")


def _due_message(progress: ProgressReport) -> str:
    """Return a message that says what is due for review now, or else what comes next."""
    exercises = [item for item in progress.due if not item.startswith(CARD)]
    cards = len(progress.due) - len(exercises)
    if progress.due:
        listed = ", ".join([*exercises, count(cards, "card")] if cards else exercises)
        return f"Due now: {listed}. Run `tutor review`."
    if waits := progress.days_until_due.values():
        return f"Nothing is due. The next review is in {count(min(waits), 'day')}."
    return "Nothing is due. Begin with `tutor practice`."


def reset_command(
    ctx: typer.Context,
    exercise: OptionalId = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Forget your progress, in one exercise or in the whole pack.

    \b
    Examples:
      tutor reset 4.1
      tutor reset
    """
    pack = pack_of(ctx)
    store = store_of(pack)
    chosen = None if exercise is None else pack.entry(exercise).id
    attempts = store.count(chosen)
    _stop_if_failed(store)
    what = f"{count(attempts, 'attempt')} in {chosen or f'all of {pack.title}'}"
    agreed = yes or confirm(f"Forget {what}?")
    if agreed:
        store.forget(chosen)
    _stop_if_failed(store)
    say(f"Forgot {what}." if agreed else "Nothing was forgotten.")


def _stop_if_failed(store: Store) -> None:
    """Exit with status 2 if the store could not be read or written. It has already said why."""
    if store.trouble:
        finish(2)
