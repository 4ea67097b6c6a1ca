"""The commands for teachers: `worksheet`, `assign`, `grade`, `new` and `verify`."""

import shlex
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from tutor.api.teacher import (
    assign,
    grade,
    make_worksheet,
    new_pack,
    select_for_homework,
    verify_pack,
)
from tutor.cli.context import (
    AsJson,
    Ids,
    Level,
    Title,
    Topic,
    VariantNumber,
    Worked,
    pack_folder,
    pack_of,
    show_derivation_progress,
    warn_of_broken_files,
    with_progress_bar,
)
from tutor.cli.images import figure_as_picture, how_to_install_matplotlib
from tutor.cli.screen import (
    TableCell,
    complain,
    finish,
    print_json,
    print_table,
    print_verbatim,
    say,
)
from tutor.cli.views import figure_as_text
from tutor.errors import TutorError
from tutor.maths.numbers import count
from tutor.processes import collect_often
from tutor.teacher.assigning import SHEETS
from tutor.teacher.grading import Graded
from tutor.teacher.hand_ins import holds_hand_ins
from tutor.teacher.worksheet import SheetContent
from tutor.teaching.markdown import Draw

SLIPS_SHOWN = 5
VERDICTS = ("correct", "close", "follows", "incorrect", "blank")


def worksheet_command(
    ctx: typer.Context,
    ids: Ids = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    variant: VariantNumber = 0,
    solutions: Annotated[bool, typer.Option("--solutions", help="Add the solutions.")] = False,
    key: Annotated[bool, typer.Option("--key", help="Print the answers alone.")] = False,
    title: Title = "",
    as_html: Annotated[bool, typer.Option("--html", help="Print a web page.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print exercises as Markdown with LaTeX, or as a web page.

    \b
    Examples:
      tutor worksheet --level 2 --variant 17 --html > sheet.html
      tutor worksheet --level 2 --variant 17 --key > key.md
    """
    pack = pack_of(ctx)
    warn_of_broken_files(pack)
    entries = pack.select(ids or (), level, worked, topic)
    if solutions and key:
        raise TutorError("Give either --key or --solutions, not both.")
    content: SheetContent = "key" if key else "solutions" if solutions else "questions"
    draw = _drawer_for_html() if as_html else figure_as_text
    result = make_worksheet(pack, entries, variant, content, draw, title, as_html)
    if as_json:
        print_json(result)
    else:
        print_verbatim(result.html or result.markdown)


def _drawer_for_html() -> Draw:
    """Return what draws a web page's figures: matplotlib or, if it is missing, characters."""
    if how_to_install := how_to_install_matplotlib():
        complain(f"Any figure is drawn in characters. Pictures need matplotlib. {how_to_install}")
        return figure_as_text
    return figure_as_picture


def assign_command(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The homework's folder.")],
    ids: Ids = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The students, as CSV or .xlsx.")
    ] = None,
    level: Level = None,
    worked: Worked = False,
    topic: Topic = "",
    title: Title = "",
    due: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="The due date, which is shown as you type it."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Set homework, with each student's own numbers.

    It writes one page for the whole class. Run it again with a longer roster to add a student.

    \b
    Examples:
      tutor assign hw1 2.1 4.1 --roster class.csv
      tutor assign hw2 --topic vectors --roster class.csv --due "5 March"
    """
    pack = pack_of(ctx)
    exercises = select_for_homework(pack, ids or [], level, worked, topic)
    writing = partial(with_progress_bar, doing="Setting homework")
    collect_often()
    result = assign(
        folder, pack, exercises, roster, title, figure_as_text, _drawer_for_html(), writing, due
    )
    if as_json:
        print_json(result)
        return
    for note in result.notes:
        say(note, lead=("! ", "unsure"))
    if not pack.is_built_in:
        for exercise in exercises:
            whose = f"your “{pack.entry(exercise).title}”" if pack.has(exercise) else "built in"
            say(f"{exercise} is {whose}.")
    if result.page:
        students = count(len(result.students), "student")
        say(f"Wrote {result.page}, for {students}.", lead=("✓ ", "right"))
        say("Post that page. Each student answers on it, and hands in the file that it saves.")
        say("Collect those files in a folder or a zip, and then:")
        _show_grade_command(folder, [Path("submissions.zip")])
    if not result.added:
        say("Everyone on this roster has a sheet already.")
        return
    key, responses = result.files[-2:]
    say("\n", f"For paper or a form, I wrote {count(result.added, 'sheet')} in {folder / SHEETS}.")
    say(f"Collect those answers in a file like {responses}, and then:")
    _show_grade_command(folder, sorted(folder.glob("responses*.csv"), key=lambda path: path.stem))
    say("\n", f"Keep the rest of the folder to yourself. The key is {key}.")


def _show_grade_command(folder: Path, files: list[Path]) -> None:
    """Print the command that marks these files."""
    say((shlex.join(["tutor", "grade", *map(str, (folder, *files))]), "accent"), lead="  ")


def grade_command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The homework's folder.")],
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="All that was handed in: a zip or a folder of the page's files, or CSV or .xlsx.",
        ),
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
      tutor grade hw1 submissions.zip
      tutor grade hw1 responses.csv --follows 1
    """
    marking = partial(with_progress_bar, doing="Marking")
    result = grade(folder, files, close, follows, _drawer_for_html(), marking, student_column)
    if as_json:
        print_json(result)
    else:
        _show_grades(result, has_tables=not all(map(holds_hand_ins, files)))


def _show_grades(result: Graded, has_tables: bool) -> None:
    """Print a class's mean, verdicts by part, commonest slips, and what is left to do by hand."""
    # There may be thousands of notes, which wrapping would take long over.
    print_verbatim("".join(f"! {' '.join(note.split())}\n" for note in result.notes))
    scores = [student.score for student in result.students if not student.is_missing]
    mean = f" The mean is {fmean(scores):.3g} of {result.students[0].out_of:g}." if scores else ""
    say((f"Marked {len(scores):,} of {count(len(result.students), 'student')}.", "bold"), mean)
    rows: list[list[TableCell]] = []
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
        remedy = (
            "Each counts as 0 until you enter its mark there, and grade again. "
            "Hand out the feedback only after that."
        )
        say(f"{waiting} {remedy}", lead=("! ", "unsure"))
    if result.unmatched:
        how_many = "1 row or file" if result.unmatched == 1 else f"{result.unmatched} rows or files"
        unmatched = f"Nobody was given the marks of {how_many}, listed above."
        remedy = "If one should count, put it right and grade again."
        if has_tables:
            remedy += " If a whole column is wrong, name the right one with --student-column."
        say(f"{unmatched} {remedy}", lead=("! ", "unsure"))


def new_command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")],
    as_json: AsJson = False,
) -> None:
    """Start a pack of your own exercises. Nothing is overwritten.

    \b
    Example:
      tutor new my-pack
    """
    written = new_pack(folder)
    if as_json:
        print_json(written)
        return
    say("Wrote:")
    for path in written.files:
        say(path, lead="  ")
    say("Edit an exercise, and then:")
    say(f"tutor verify {shlex.quote(str(folder))}", lead="  ")
    say(f"tutor --pack {shlex.quote(str(folder))} practice", lead="  ")


def verify_command(
    ctx: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A pack; by default, the one in use.")
    ] = None,
    variants: Annotated[
        int, typer.Option(metavar="N", min=0, help="Check variants 1 to N of each exercise.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Check a pack's answers, variants, hints and working.

    Exit status is 1 if there are problems.

    \b
    Examples:
      tutor verify
      tutor verify my-pack --variants 50
    """
    verifying = partial(with_progress_bar, doing="Verifying")
    result = verify_pack(folder or pack_folder(ctx), variants, show_derivation_progress, verifying)
    if as_json:
        print_json(result)
    elif result.problems:
        for problem in result.problems:
            say((f"{problem.file}:{problem.line}: ", "bold"), problem.message)
        say(count(len(result.problems), "problem") + ".", lead=("✗ ", "wrong"))
    else:
        exercises, others = count(result.exercises, "exercise"), count(variants, "variant")
        say(f"Verified {exercises}, and {others} of each that varies.", lead=("✓ ", "right"))
    finish(1 if result.problems else 0)
