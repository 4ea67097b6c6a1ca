"""What homework was set and for whom: assignment.json, and a copy of the exercises."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tutor import saving
from tutor.course import files
from tutor.course.variant import Variant
from tutor.errors import TutorError
from tutor.packs.pack import Pack

FORMAT = 1
RECORD, EXERCISES = "assignment.json", "exercises"
BORROWED = "built-in"  # the folder, within that copy, of exercises borrowed from the course

PartKey = tuple[str, str]  # (exercise id, part name)
GivensByVariant = dict[str, dict[int, list[Decimal]]]  # exercise -> variant -> its givens


class Student(Struct, frozen=True):
    """A student of a homework, with the number of their variant of each exercise."""

    student: str
    file: str  # the name of their sheet, and of their feedback
    cells: list[str]  # their row of the roster
    variants: dict[str, int]


ProgressBar = Callable[[list[Any]], Iterable[Any]]  # yields each item, showing progress


class Batch(Struct, frozen=True):
    """The students whom one `tutor assign` added. They share a key and a file of responses."""

    first: int  # the place of the first of them in `Assignment.students`
    ending: str  # of those two files' names: "" for key.csv, and "-2" for key-2.csv


class Assignment(Struct):
    """All that assignment.json holds. `columns` and `points_row` are from the roster."""

    format: int
    title: str
    secret: str  # seeds the variants' numbers, so that students cannot guess one another's
    checksum: str  # of the copy of the exercises
    columns: list[str]
    points_row: list[str] | None
    numbers: GivensByVariant
    students: list[Student]
    unfinished: Batch | None = None  # set until all of that batch's files have been written
    due: str = ""  # as the teacher wrote it

    @property
    def public_id(self) -> str:
        """Return the id by which the page and the files that it saves name this homework."""
        return self._id_of("the homework")

    def sheet_id(self, student: Student) -> str:
        """Return the id by which the page and the files that it saves name a student's sheet."""
        return self._id_of(f"the sheet of {student.student}")

    def _id_of(self, thing: str) -> str:
        """Return a short hash that gives away neither the secret nor what it stands for."""
        return sha256(f"{self.secret} {thing}".encode()).hexdigest()[:20]


class Variants:
    """A homework's variants, with the recorded numbers, whatever the tutor would draw today."""

    def __init__(self, pack: Pack, numbers: GivensByVariant) -> None:
        self.pack = pack
        self.numbers = numbers

    def of(self, exercise: str, number: int) -> Variant:
        """Return a variant of an exercise, with the givens that were recorded for that number."""
        variant = self.pack.variant(exercise)
        variant.number = number
        try:
            variant.given = dict(zip(variant.given, self.numbers[exercise][number], strict=True))
        except (KeyError, ValueError):
            raise TutorError(f"{exercise} no longer has the givens that it was set with.") from None
        return variant

    def points(self) -> dict[PartKey, Decimal]:
        """Return what each part of the homework is worth, in order."""
        exercises = (self.pack.variant(name).exercise for name in self.numbers)
        return {
            (each.id, name): part.worth for each in exercises for name, part in each.parts.items()
        }

    def parts(self) -> list[PartKey]:
        """Return (exercise id, part name) for every part of the homework, in order."""
        return list(self.points())


def require_homework_in(folder: Path) -> None:
    """Raise TutorError unless homework has been set in the folder."""
    if not (folder / RECORD).is_file():
        raise TutorError(f'"{folder}" has no {RECORD}. `tutor assign` sets homework in a folder.')


def load(folder: Path) -> Assignment:
    """Read a folder's assignment.json. Raise TutorError if it is damaged, or of a newer format."""
    path = folder / RECORD
    try:
        assignment = msgspec.json.decode(path.read_bytes(), type=Assignment)
    except msgspec.DecodeError as error:
        raise TutorError(f"{path} is damaged, or is from a newer tutor: {error}.") from None
    if assignment.format != FORMAT:
        raise TutorError(f"{path} is from a newer tutor. Upgrade.")
    return assignment


def save(folder: Path, assignment: Assignment) -> None:
    """Write the assignment to the folder's assignment.json."""
    saving.save(folder / RECORD, msgspec.json.encode(assignment))


def copy_of(pack: Pack, exercises: list[str], built_in: Pack) -> dict[str, bytes]:
    """Return {path: content} for a pack of just these exercises, and the shared files they need.

    An exercise that `pack` lacks is borrowed from `built_in`. All shared files are included, used
    or not: the pack's own, and the built-in ones that it does not override. Raise TutorError if a
    rule or a figure that the pack overrides could change a borrowed exercise.
    """
    lent, _ = files.read_folder(files.BUILT_IN, files.LENT_TO_EVERY_PACK)
    wanted = {pack.entry(exercise).file for exercise in exercises if pack.has(exercise)}
    own = {
        file: source
        for file, source in pack.sources.items()
        if file in wanted or files.role(file) in (*files.LENT_TO_EVERY_PACK, "pack")
    }
    own_names = {(files.role(file), files.stem(file)) for file in own}
    overridden = [file for file in lent if (files.role(file), files.stem(file)) in own_names]
    borrowed = [built_in.entry(exercise) for exercise in exercises if not pack.has(exercise)]
    for file in overridden:
        if borrowed and files.role(file) in ("rules", "figures") and own.get(file) != lent[file]:
            raise TutorError(
                f"Your pack has its own {file}, which could change the built-in exercise "
                f"{borrowed[0].id}. Give your file another name, or set the two separately."
            )
    copies = {f"{BORROWED}/{entry.file}": built_in.sources[entry.file] for entry in borrowed}
    return {file: text for file, text in lent.items() if file not in overridden} | copies | own


def checksum(sources: dict[str, bytes]) -> str:
    """Return a hex digest of the files' names and contents, to tell later if any was edited."""
    return sha256(repr(sorted(sources.items())).encode()).hexdigest()
