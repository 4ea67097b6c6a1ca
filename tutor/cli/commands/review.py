from typing import Annotated

import typer

from tutor.cli.context import mention_problems, pack_of, store_of
from tutor.cli.screen import is_interactive
from tutor.cli.session import converse
from tutor.errors import TutorError
from tutor.study import plans
from tutor.study.progress import Progress
from tutor.study.session import Session


def command(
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
    mention_problems(pack)
    if cards and not pack.cards:
        raise TutorError("This pack has no cards. `tutor review` goes over its exercises.")
    store = store_of(pack)
    converse(Session(pack, store, plans.review(Progress(pack, store), cards), is_interactive()))
