from typing import Annotated

import typer

from tutor.cli.context import mention_problems, pack_of, store_of
from tutor.cli.screen import is_interactive
from tutor.cli.session import converse
from tutor.study.learning import Learning


def command(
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
    mention_problems(pack)
    converse(Learning(pack, store_of(pack), topic, is_interactive()))
