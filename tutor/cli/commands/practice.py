from typing import Annotated

import typer

from tutor.cli.context import Ids, Level, Topic, Worked, mention_problems, pack_of, store_of
from tutor.cli.screen import is_interactive
from tutor.cli.session import converse
from tutor.study import plans
from tutor.study.exam import Exam
from tutor.study.progress import Progress
from tutor.study.session import Session


def command(
    ctx: typer.Context,
    ids: Ids = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    fresh: Annotated[bool, typer.Option("--fresh", help="Use new numbers.")] = False,
    exam: Annotated[
        bool, typer.Option("--exam", help="A mixed paper, with no verdicts until the end.")
    ] = False,
) -> None:
    """Be quizzed, from where you left off.

    At the prompt, type an answer, or hint, skip, reveal, explain, calc or quit.

    \b
    Examples:
      tutor practice --level 3
      tutor practice 4.1 C6 --fresh
      tutor practice --exam
    """
    pack = pack_of(ctx)
    mention_problems(pack)
    entries, store = pack.select(ids or (), level, worked, topic), store_of(pack)
    if exam:
        converse(Exam(pack, store, plans.exam(entries, store.clock())))
    else:
        plan = plans.practice(Progress(pack, store), entries, fresh, resume=not ids)
        converse(Session(pack, store, plan, is_interactive()))
