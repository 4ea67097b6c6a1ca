"""What was set, and for whom. It is kept in the class's folder, beside a copy of the exercises."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from tutor import saving
from tutor.course import files
from tutor.course.variant import Variant
from tutor.errors import TutorError
from tutor.packs.pack import Pack

FORMAT = 1
RECORD, EXERCISES = "assignment.json", "exercises"

GivensByVariant = dict[str, dict[int, list[Decimal]]]  # the givens of each exercise's variants


class Student(Struct, frozen=True):
    student: str
    file: str  # the name of their sheet, and of their feedback
    cells: list[str]  # of the roster
    variants: dict[str, int]


StudentProgressBar = Callable[[list[Student]], Iterable[Student]]  # yields each, showing progress


class Batch(Struct, frozen=True):
    """The students whom one `tutor assign` added. They share a key and a file of responses."""

    first: int  # the place of the first of them in `Assignment.students`
    ending: str  # of those two files' names: "" for key.csv, and "-2" for key-2.csv


class Assignment(Struct):
    format: int
    title: str
    secret: str
    checksum: str  # of the copy of the exercises
    columns: list[str]
    points_row: list[str] | None
    numbers: GivensByVariant
    students: list[Student]
    unfinished: Batch | None = None  # set until all of that batch's files have been written


class Variants:
    """Each with the numbers that were set, whatever this version of the tutor would draw."""

    def __init__(self, pack: Pack, numbers: GivensByVariant) -> None:
        self.pack = pack
        self.numbers = numbers

    def of(self, exercise: str, number: int) -> Variant:
        variant = self.pack.variant(exercise)
        variant.number = number
        try:
            variant.given = dict(zip(variant.given, self.numbers[exercise][number], strict=True))
        except (KeyError, ValueError):
            raise TutorError(f"{exercise} no longer has the givens that it was set with.") from None
        return variant

    def parts(self) -> list[tuple[str, str]]:
        exercises = (self.pack.variant(name).exercise for name in self.numbers)
        return [(exercise.id, part) for exercise in exercises for part in exercise.parts]


def require_homework_in(folder: Path) -> None:
    if not (folder / RECORD).is_file():
        raise TutorError(f'"{folder}" has no {RECORD}. `tutor assign` sets homework in a folder.')


def load(folder: Path) -> Assignment:
    path = folder / RECORD
    try:
        assignment = msgspec.json.decode(path.read_bytes(), type=Assignment)
    except msgspec.DecodeError as error:
        raise TutorError(f"{path} is damaged, or is from a newer tutor: {error}.") from None
    if assignment.format != FORMAT:
        raise TutorError(f"{path} is from a newer tutor. Upgrade.")
    return assignment


def save(folder: Path, assignment: Assignment) -> None:
    saving.save(folder / RECORD, msgspec.json.encode(assignment))


def copy_of(pack: Pack, exercises: list[str]) -> dict[str, bytes]:
    """The files of a pack that holds just these exercises, and all that they rest on."""
    lent, _ = files.read_folder(files.BUILT_IN, files.LENT_TO_EVERY_PACK)
    wanted = {pack.entry(exercise).file for exercise in exercises}
    own = {
        file: source
        for file, source in pack.sources.items()
        if file in wanted or files.role(file) in (*files.LENT_TO_EVERY_PACK, "pack")
    }
    overridden = {(files.role(file), files.stem(file)) for file in own}
    return {
        f: text for f, text in lent.items() if (files.role(f), files.stem(f)) not in overridden
    } | own


def checksum(sources: dict[str, bytes]) -> str:
    return sha256(repr(sorted(sources.items())).encode()).hexdigest()
