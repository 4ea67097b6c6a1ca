"""The commands that hold a session at the prompt: `learn`, `practice` and `review`."""

from typing import Annotated

import typer

from tutor.cli.context import Ids, Level, Topic, Worked, pack_of, store_of, warn_of_broken_files
from tutor.cli.screen import is_interactive
from tutor.cli.session import run_dialogue
from tutor.errors import TutorError
from tutor.study import plans
from tutor.study.exam import Exam
from tutor.study.learning import Learning
from tutor.study.progress import Progress
from tutor.study.session import Session


def learn_command(
    ctx: typer.Context,
    topic: Annotated[str, typer.Argument(metavar="[TOPIC]", help="Only this unit.")] = "",
) -> None:
    """Be taught, from where you left off.

    Each unit is a lesson, a worked example and exercises. If you know one, test out of it.

    \b
    Examples:
      tutor learn
      tutor learn adam
    """
    pack = pack_of(ctx)
    warn_of_broken_files(pack)
    run_dialogue(Learning(pack, store_of(pack), topic, is_interactive()))


def practice_command(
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
    warn_of_broken_files(pack)
    entries, store = pack.select(ids or (), level, worked, topic), store_of(pack)
    if exam:
        run_dialogue(Exam(pack, store, plans.exam(entries, store.clock())))
    else:
        plan = plans.practice(Progress(pack, store), entries, fresh, resume=not ids)
        run_dialogue(Session(pack, store, plan, is_interactive()))


def review_command(
    ctx: typer.Context,
    cards: Annotated[bool, typer.Option("--cards", help="Only the cards.")] = False,
) -> None:
    """Go over what is due, with fresh numbers.

    \b
    Examples:
      tutor review
      tutor review --cards
    """
    pack = pack_of(ctx)
    warn_of_broken_files(pack)
    if cards and not pack.cards:
        raise TutorError("This pack has no cards. `tutor review` goes over its exercises.")
    store = store_of(pack)
    run_dialogue(Session(pack, store, plans.review(Progress(pack, store), cards), is_interactive()))
