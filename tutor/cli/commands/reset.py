from typing import Annotated

import typer

from tutor.cli.context import OptionalId, pack_of, store_of
from tutor.cli.prompt import confirm
from tutor.cli.screen import finish, say
from tutor.notation.numbers import count


def command(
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
    if store.trouble:
        finish(2)
    what = f"{count(attempts, 'attempt')} in {chosen or f'all of {pack.title}'}"
    agreed = yes or confirm(f"Forget {what}?")
    if agreed:
        store.forget(chosen)
    if store.trouble:
        finish(2)
    say(f"Forgot {what}." if agreed else "Nothing was forgotten.")
