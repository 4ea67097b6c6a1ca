from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from tutor.api.classes import grade
from tutor.classroom.grading import Graded
from tutor.cli.context import AsJson, tracked
from tutor.cli.screen import print_json, say, verbatim
from tutor.cli.tables import Cell, print_table
from tutor.notation.numbers import count

SLIPS_SHOWN = 5
VERDICTS = ("correct", "close", "follows", "incorrect", "blank")


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The homework's folder.")],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="All the responses, as CSV or .xlsx.")
    ],
    close: Annotated[
        float, typer.Option(metavar="SHARE", help="The credit for an answer that is close.")
    ] = 0.5,
    follows: Annotated[
        float, typer.Option(metavar="SHARE", help="The credit for one that follows from a slip.")
    ] = 0.5,
    student_column: Annotated[
        str,
        typer.Option(
            metavar="HEADING",
            help="Go by this column alone to tell whose each row is.",
            show_default=False,
        ),
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Mark a class's homework.

    It writes a gradebook, feedback for each student, and a list for a person to mark.

    \b
    Examples:
      tutor grade hw1 responses.csv
      tutor grade hw1 responses.csv --follows 1
    """
    result = grade(folder, files, close, follows, partial(tracked, doing="Marking"), student_column)
    if as_json:
        print_json(result)
    else:
        _show(result)


def _show(result: Graded) -> None:
    # There may be thousands of notes, which wrapping would take long over.
    verbatim("".join(f"! {' '.join(note.split())}\n" for note in result.notes))
    scores = [student.score for student in result.students if not student.is_missing]
    mean = f" The mean is {fmean(scores):.3g} of {result.students[0].out_of:g}." if scores else ""
    say((f"Marked {len(scores):,} of {count(len(result.students), 'student')}.", "bold"), mean)
    rows: list[list[Cell]] = []
    for each in result.parts:
        counts = [each.verdicts.get(verdict, 0) for verdict in VERDICTS]
        rows.append([f"{each.exercise} {each.part}", *counts, len(scores) - sum(counts)])
    print_table(["part", "right", "close", "follows", "wrong", "blank", "other"], rows)
    close, follows = result.credit["close"], result.credit["follows"]
    say(f"Close earns {close:.0%} of a part's points, and follows {follows:.0%}.")
    if result.slips:
        say("\n", ("The commonest slips", "bold"))
    for slip in result.slips[:SLIPS_SHOWN]:
        say(f"{slip.title}: {count(slip.students, 'student')}", lead="  ")
    gradebook, feedback, to_mark = result.files
    say("\n", f"Wrote {gradebook}, and each student's feedback in {feedback}.")
    if result.waiting:
        waiting = f"{to_mark} lists {count(result.waiting, 'answer')} for you to mark."
        remedy = "Each counts as 0 until you enter its mark there, and grade again."
        say(f"{waiting} {remedy}", lead=("! ", "yellow"))
    if result.unmatched:
        unmatched = f"Nobody was given the marks of {count(result.unmatched, 'row')}, listed above."
        remedy = (
            "Correct each in its file and grade again. If a whole column is wrong, name the right "
            "one with --student-column."
        )
        say(f"{unmatched} {remedy}", lead=("! ", "yellow"))
