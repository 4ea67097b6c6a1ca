"""`tutor` on its own."""

import typer

from tutor.cli.context import pack_of, store_of
from tutor.cli.screen import count, print_json, say
from tutor.study.progress import Progress


def command(ctx: typer.Context, as_json: bool) -> None:
    pack = pack_of(ctx)
    progress = Progress(pack, store_of(pack))
    whole, steps = progress.mastery("", pack.exercises), _next_steps(progress)
    if as_json:
        print_json({"pack": pack.name, "due": progress.due, "next": next(iter(steps))})
        return
    if progress.standings:
        say(
            (f"{pack.title}: ", "bold"),
            f"{whole.mastered} of {count(whole.parts, 'part')} mastered. Next:",
        )
    else:
        say((f"Welcome to tutor: {pack.title}.", "bold"))
        size = count(len(pack.exercises), "exercise")
        say(f"It asks you {size}, marks your working and names your slips.")
    widest = max(map(len, steps))
    for call, reason in steps.items():
        say(reason, lead=(f"  {call:{widest}}  ", "cyan"))


def _next_steps(progress: Progress) -> dict[str, str]:
    """Commands and the reasons for them, the most useful first."""
    pack = progress.pack
    if not progress.standings:
        reading = {"tutor explain": "read a lesson first"} if pack.lessons else {}
        return {"tutor practice": "start here", **reading, "tutor --help": "see all that it does"}
    steps = {}
    if progress.due:
        steps["tutor review"] = f"{count(len(progress.due), 'item')} due"
    if unfinished := progress.unfinished(pack.exercises):
        steps["tutor practice"] = f"go on with {unfinished[0].id}, {unfinished[0].title}"
    else:
        steps["tutor practice --exam"] = "all is solved, so sit a mixed paper"
    for slip in [slip for slip in progress.frequent_slips() if slip.drill][:1]:
        steps[f"tutor practice {slip.drill} --fresh"] = f"drill your usual slip: {slip.title}"
    return steps
