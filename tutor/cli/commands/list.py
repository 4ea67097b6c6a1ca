import typer

from tutor.api.progress import Listed, catalogue
from tutor.cli.context import AsJson, Level, Topic, Worked, mention_problems, pack_of, store_of
from tutor.cli.screen import print_json, say


def command(
    ctx: typer.Context,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    as_json: AsJson = False,
) -> None:
    """List the exercises.

    \b
    Examples:
      tutor list
      tutor list --topic adam
    """
    pack = pack_of(ctx)
    mention_problems(pack)
    result = catalogue(pack, store_of(pack), level, worked, topic)
    if as_json:
        print_json(result)
    else:
        _show(result.exercises)


def _show(exercises: tuple[Listed, ...]) -> None:
    widest = max(len(each.exercise) for each in exercises)
    for group in dict.fromkeys(each.group for each in exercises):
        say((group, "bold"))
        for each in exercises:
            if each.group == group:
                topics = (f"  {', '.join(each.topics)}", "dim")
                say(each.title, topics, lead=f"{_sign(each)} {each.exercise:{widest}}  ")
    if any(each.begun for each in exercises):
        say(("✓ mastered   · begun", "dim"))


def _sign(listed: Listed) -> str:
    if listed.mastered:
        return "✓"
    return "·" if listed.begun else " "
