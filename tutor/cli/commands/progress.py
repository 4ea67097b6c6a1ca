import math

import typer

from tutor.api.progress import Report, report
from tutor.cli.context import AsJson, pack_of, store_of
from tutor.cli.screen import finish, say, stream_json, width
from tutor.notation.numbers import count
from tutor.study.progress import CARD, Mastery


def command(ctx: typer.Context, as_json: AsJson = False) -> None:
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
    if store.trouble:
        finish(2)
    if as_json:
        stream_json(result, "history", store.history())
    else:
        _show(result)
    if store.trouble:
        finish(2)


def _show(progress: Report) -> None:
    whole, levels, topics, slips = progress.whole, progress.levels, progress.topics, progress.slips
    say(
        (f"{whole.mastered} of {count(whole.parts, 'part')} mastered", "bold"),
        f", {whole.solved} solved, in {count(progress.attempts, 'attempt')}.",
    )
    widest = max((len(mastery.name) for mastery in levels + topics), default=0)
    for heading, rows in (("By level", levels), ("By topic", topics)):
        _bars(heading, rows, widest)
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
        gap = "  " if len(slip.title + drill) + 9 <= width() else "\n"
        say(slip.title, gap, (drill, "dim"), lead=f"{slip.count:5}× ")
    say("\n", _due(progress))


def _bars(heading: str, rows: tuple[Mastery, ...], widest: int) -> None:
    length = max(min(width() - widest - 12, 24), 4)
    if rows:
        say("\n", (heading, "bold"), ("  █ mastered  ▒ solved", "dim"))
    for row in filter(lambda row: row.parts, rows):
        full, some = (math.ceil(length * done / row.parts) for done in (row.mastered, row.solved))
        bar = ("█" * full + "▒" * (some - full), "green"), ("·" * (length - some), "dim")
        say(*bar, f" {row.mastered}/{row.parts}", lead=f"  {row.name:{widest}} ")


def _due(progress: Report) -> str:
    exercises = [item for item in progress.due if not item.startswith(CARD)]
    cards = len(progress.due) - len(exercises)
    if progress.due:
        listed = ", ".join([*exercises, count(cards, "card")] if cards else exercises)
        return f"Due now: {listed}. Run `tutor review`."
    if waits := progress.days_until_due.values():
        return f"Nothing is due. The next review is in {count(min(waits), 'day')}."
    return "Nothing is due. Begin with `tutor practice`."
