"""`tutor` on its own."""

import typer

from tutor.api.progress import welcome
from tutor.cli.context import pack_of, store_of
from tutor.cli.screen import print_json, say
from tutor.notation.numbers import count


def command(ctx: typer.Context, as_json: bool) -> None:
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
