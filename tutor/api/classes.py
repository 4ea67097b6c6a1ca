"""Setting homework for a class, and marking it. Neither touches the teacher's own progress."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path

from tutor.classroom import record
from tutor.classroom.assigning import Assigned, add_students, begin
from tutor.classroom.grading import Graded, Grading
from tutor.classroom.roster import read_roster
from tutor.errors import TutorError
from tutor.packs.opening import open_pack
from tutor.packs.pack import Pack
from tutor.study import home
from tutor.teaching.markdown import Draw


def assign(
    folder: Path,
    pack: Pack,
    exercises: list[str],
    roster_file: Path,
    title: str,
    draw: Draw,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> Assigned:
    """In a folder that has homework already, this adds those who are new on the roster."""
    roster = read_roster(roster_file)
    if (folder / record.RECORD).exists():
        assignment = record.load(folder)
        if exercises and set(exercises) != assignment.numbers.keys():
            were_set = ", ".join(assignment.numbers)
            raise TutorError(
                f'"{folder}" has homework on {were_set}. For other exercises, name a new folder.'
            )
    elif exercises:
        assignment = begin(folder, pack, exercises, title, roster)
    else:
        raise TutorError(
            "Say which exercises to set: give their ids, --level, --topic or --worked."
        )
    return add_students(folder, assignment, _as_set(folder), roster, draw, progress)


def grade(
    folder: Path,
    files: list[Path],
    close: float,
    follows: float,
    progress: Callable[[list[record.Student]], Iterable[record.Student]] = iter,
) -> Graded:
    if not (0 <= close <= 1 and 0 <= follows <= 1):
        raise TutorError("The credit for a verdict is a share of the points, from 0 to 1.")
    credit = {"correct": Decimal(1), "close": Decimal(str(close)), "follows": Decimal(str(follows))}
    grading = Grading(folder, record.load(folder), _as_set(folder), files, credit)
    return grading.run(progress)


def _as_set(folder: Path) -> Pack:
    return open_pack(folder / record.EXERCISES, home.cache_folder())
