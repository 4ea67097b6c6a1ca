from pathlib import Path
from typing import Annotated

import typer

from tutor.cli import views
from tutor.cli.context import AsJson, Id, VariantNumber, pack_of, store_of
from tutor.cli.screen import complain, finish, print_json, say
from tutor.errors import TutorError
from tutor.grading.routing import TooManyAnswers, mark_all, part_named
from tutor.grading.verdict import Mark
from tutor.runs.variant import Variant
from tutor.study.sitting import Sitting


def command(
    ctx: typer.Context,
    exercise: Id,
    answers: Annotated[
        list[str] | None, typer.Argument(metavar="ANSWER...", help="One for each part.")
    ] = None,
    part: Annotated[str | None, typer.Option(metavar="NAME", help="The part answered.")] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your Python, for a coding exercise.")
    ] = None,
    variant: VariantNumber = 0,
    as_json: AsJson = False,
) -> None:
    """Mark answers.

    Exit status is 0 if all are correct, 1 if one is not, and 2 if one cannot be read.

    \b
    Examples:
      tutor check 4.1 0.0303
      tutor check 4.1 E=10.9 'rate=0.1/sqrt(10.9)'
      tutor check 3.1 --part G 't*c^2'
    """
    pack = pack_of(ctx)
    chosen = pack.variant(exercise, variant)
    part = None if part is None else part_named(chosen, part)
    if file:
        marked = [(file.name, _mark_file(chosen, file, answers))]
    else:
        marked = _mark_texts(chosen, [answer.strip() for answer in answers or ()], part)
    unread = [(text, mark) for text, mark in marked if mark.verdict == "unreadable"]
    sitting = Sitting(chosen, store_of(pack))
    for text, mark in [] if unread else marked:
        sitting.keep(text, mark)
    remaining = [name for name in chosen.exercise.parts if name not in sitting.solved]
    if as_json:
        parts = [_as_json(mark) for _, mark in unread or marked]
        about = {"exercise": chosen.exercise.id, "variant": variant}
        print_json(about | {"remaining": remaining, "parts": parts})
    elif unread:
        for text, mark in unread:
            views.unreadable(text, mark.feedback, mark.at, errors=True)
        complain(f"Nothing was marked. {_usage(chosen)}")
    else:
        for _, mark in marked:
            views.verdict(mark, views.quantity(chosen, mark.part))
        say(
            (
                f"Still open: {', '.join(remaining)}." if remaining else "Nothing is left open.",
                "dim",
            )
        )
    finish(2 if unread else int(len(sitting.solved) < len(marked)))


def _mark_texts(variant: Variant, texts: list[str], part: str | None) -> list[tuple[str, Mark]]:
    if not texts:
        raise TutorError(f"Give an answer to mark. {_usage(variant)}")
    try:
        return mark_all(variant, texts, part)
    except TooManyAnswers as error:
        return [("", Mark(part or variant.main, "unreadable", feedback=str(error)))]


def _mark_file(variant: Variant, file: Path, answers: list[str] | None) -> Mark:
    from tutor.grading.programs import mark_program
    from tutor.study.programs import run_program
    from tutor.teaching.code import coding_part

    if answers:
        raise TutorError("Give either answers or --file, not both.")
    name = coding_part(variant)
    return mark_program(variant, name, run_program(file, variant.exercise.parts[name]))


def _usage(variant: Variant) -> str:
    exercise = variant.exercise
    if exercise.parts[variant.main].kind == "code":
        return f"Name your file: tutor check {exercise.id} --file mine.py"
    return (
        f"Put each answer in single quotes, as in: tutor check {exercise.id} '{variant.main}=…'. "
        f"The parts are {', '.join(exercise.parts)}."
    )


def _as_json(mark: Mark) -> dict[str, object]:
    fields = {
        name: getattr(mark, name)
        for name in ("part", "read_as", "verdict", "slips", "feedback", "at")
    }
    return fields | {"checklist": [{"met": met, "claim": claim} for met, claim in mark.checklist]}
