"""Setting homework for a class, and marking it. Neither touches the teacher's own progress."""

from decimal import Decimal
from pathlib import Path

from tutor.classroom import record
from tutor.classroom.assigning import Assigned, Progress, add_students, begin
from tutor.classroom.grading import Graded, Grading
from tutor.classroom.roster import read_roster
from tutor.errors import TutorError
from tutor.packs.opening import open_pack
from tutor.packs.pack import Pack
from tutor.saving import locked
from tutor.study import home
from tutor.teaching.markdown import Draw


def assign(
    folder: Path,
    pack: Pack,
    exercises: list[str],
    roster_file: Path,
    title: str,
    draw: Draw,
    progress: Progress = iter,
) -> Assigned:
    """Set homework. In a folder that has homework already, add those who are new on the roster."""
    roster = read_roster(roster_file)
    if not exercises and not (folder / record.RECORD).exists():
        raise TutorError(
            "Say which exercises to set: give their ids, --level, --topic or --worked."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if (folder / record.RECORD).exists():
            assignment = record.load(folder)
        else:
            assignment = begin(folder, pack, exercises, title, roster)
        if exercises and set(exercises) != assignment.numbers.keys():
            were_set = ", ".join(assignment.numbers)
            raise TutorError(
                f'"{folder}" has homework on {were_set}. For other exercises, name a new folder.'
            )
        return add_students(folder, assignment, _as_set(folder), roster, draw, progress)


def grade(
    folder: Path,
    files: list[Path],
    close: float,
    follows: float,
    progress: Progress = iter,
    student_column: str = "",
) -> Graded:
    """Mark a class. `close` and `follows` are the shares of the points that those verdicts earn."""
    if not (0 <= close <= 1 and 0 <= follows <= 1):
        raise TutorError("The credit for a verdict is a share of the points, from 0 to 1.")
    credit = {"correct": Decimal(1), "close": Decimal(str(close)), "follows": Decimal(str(follows))}
    record.require_homework_in(folder)  # before a lock is left in some other folder
    with locked(folder):
        grading = Grading(folder, record.load(folder), _as_set(folder), credit)
        return grading.run(files, student_column, progress)


def _as_set(folder: Path) -> Pack:
    return open_pack(folder / record.EXERCISES, home.cache_folder())
