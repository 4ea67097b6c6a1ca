import typer

from tutor.cli.context import AsJson, Level, Topic, Worked, mention_problems, pack_of, store_of
from tutor.cli.screen import print_json, say
from tutor.study.progress import Progress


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
    entries = pack.select((), level, worked, topic)
    if as_json:
        fields = ("level", "title", "worked", "topics", "parts")
        rows = [{"exercise": e.id} | {name: getattr(e, name) for name in fields} for e in entries]
        print_json({"exercises": rows})
        return
    progress, widest = Progress(pack, store_of(pack)), max(len(entry.id) for entry in entries)
    for heading, group in pack.groups(entries).items():
        say((heading, "bold"))
        for entry in group:
            own = progress.mastery(entry.id, [entry])
            mark = "✓" if own.mastered == own.parts else "·" if progress.last_at(entry) else " "
            topics = (f"  {', '.join(entry.topics)}", "dim")
            say(entry.title, topics, lead=f"{mark} {entry.id:{widest}}  ")
    if progress.standings:
        say(("✓ mastered   · begun", "dim"))
