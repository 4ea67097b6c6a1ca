from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tutor.api.classes import assign
from tutor.cli.context import AsJson, Ids, Level, Title, Topic, Worked, pack_of, tracked
from tutor.cli.screen import print_json, say
from tutor.cli.views import figure_as_text
from tutor.cores import collect_often
from tutor.notation.numbers import count


def command(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The homework's folder.")],
    roster: Annotated[Path, typer.Option(metavar="FILE", help="The students, as CSV or .xlsx.")],
    ids: Ids = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    title: Title = "",
    as_json: AsJson = False,
) -> None:
    """Set homework, with each student's own numbers.

    Run it again with a longer roster to add a student. Nothing is overwritten.

    \b
    Examples:
      tutor assign hw1 2.1 4.1 --roster class.csv
      tutor assign hw2 --topic vectors --roster class.csv
    """
    pack = pack_of(ctx)
    is_selected = ids or level is not None or worked or topic
    entries = pack.select(ids or (), level, worked, topic) if is_selected else []
    writing = partial(tracked, doing="Setting homework")
    collect_often()
    result = assign(folder, pack, [e.id for e in entries], roster, title, figure_as_text, writing)
    if as_json:
        print_json(result)
        return
    for note in result.notes:
        say(note, lead=("! ", "yellow"))
    if not result.added:
        say("Everyone on this roster has a sheet already.")
        return
    key, responses = result.files[-2:]
    say(f"Wrote {count(result.added, 'sheet')} in {folder / 'sheets'}.", lead=("✓ ", "green"))
    say(f"Hand out only those. The key is {key}.")
    say(f"Collect the answers in a file like {responses}, and then:")
    every_file = " ".join(map(str, sorted(folder.glob("responses*.csv"), key=lambda p: p.stem)))
    say((f"tutor grade {folder} {every_file}", "cyan"), lead="  ")
