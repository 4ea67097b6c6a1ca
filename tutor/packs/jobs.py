"""The messages between the tutor and its SymPy worker."""

from msgspec import Struct

from tutor.course.errors import Where
from tutor.course.library import Library
from tutor.course.schema import Exercise, Lesson


class UseLibrary(Struct, tag=True):
    library: Library
    cpu_limit: float


class DeriveExercise(Struct, tag=True):
    declarations: Exercise


class DeriveLesson(Struct, tag=True):
    declarations: Lesson


Job = UseLibrary | DeriveExercise | DeriveLesson


class Reply(Struct):
    formulas: dict[str, str] = {}
    faults: list[tuple[str, Where]] = []
    retry_at: float | None = None  # for a failure that may have been the machine's
