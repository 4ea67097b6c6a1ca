"""Reading the files that homework.html saves: one at a time, in a folder, or in a zip.

A file that is damaged, for other homework, or in doubt as to its student is reported, and counts
for nobody. A zip is read where it is, and nothing is unpacked.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from tutor.errors import TutorError
from tutor.teacher.matching import Directory
from tutor.teacher.record import Assignment, PartKey
from tutor.teacher.roster import is_from_canvas

MAX_FILE_BYTES = 1_000_000
MAX_BYTES = 100_000_000  # of all the files in one folder or zip
MAX_FILES = 20_000
MAX_ZIP_BYTES = 2_000_000_000  # as it may also hold scans, which are not read

# How a download of all submissions says who uploaded a file.
_CANVAS_USER_ID = re.compile(r"(?:^|/)[^/_]*_(?:LATE_)?(\d+)_\d+_[^/]*$")
_MOODLE_FULL_NAME = re.compile(r"([^/_]+)_\d+_assignsubmission_")


class Saved(Struct, frozen=True):
    """What the page saves. It also writes the title and the student, for people to read."""

    homework: str  # its `public_id`
    sheet: str  # the student's `sheet_id`
    answers: dict[str, str]  # by the part's name, such as "2.1 G1"


class HandIn(Struct, frozen=True):
    """One student's answers, and the name of the file that they came from."""

    file: str
    answers: dict[PartKey, str]


class _NotCounted(Exception):
    """A file counts for nobody. The message, which follows the file's name, says why."""


def holds_hand_ins(path: Path) -> bool:
    """Say whether a path is a folder, a zip or a file that the page saved, and so is no table."""
    return path.is_dir() or path.suffix.lower() in (".zip", ".json")


class HandIns:
    """The files that a class handed in.

    `by_student` has those that count, and `refused` has a note for each that does not. If no
    file is for this homework, the paths are surely the wrong ones, and TutorError is raised.
    """

    def __init__(
        self, paths: list[Path], assignment: Assignment, directory: Directory, parts: list[PartKey]
    ) -> None:
        self.assignment, self.directory = assignment, directory
        self.by_student: dict[str, HandIn] = {}
        self.refused: list[str] = []
        self._parts = {" ".join(part): part for part in parts}
        self._students = {assignment.sheet_id(each): each.student for each in assignment.students}
        claims: dict[str, list[HandIn]] = defaultdict(list)
        for name, content in chain.from_iterable(map(_files_at, paths)):
            try:
                student, hand_in = self._read(name, content)
                claims[student].append(hand_in)
            except _NotCounted as why:
                self.refused.append(f"{name} {why}")
        if not claims:
            problem = f"{paths[0]} holds no answers saved from this homework's page"
            raise TutorError(f"{problem}. {self.refused[0] if self.refused else 'It is empty.'}")
        for student, own in claims.items():
            if all(each.answers == own[0].answers for each in own):
                self.by_student[student] = own[0]
            else:
                whose = directory.with_name(student)
                problem = f"is one of {len(own)} different files with the answers of {whose}"
                self.refused += [f"{each.file} {problem}. Keep only one." for each in own]

    def _read(self, name: str, content: bytes | str) -> tuple[str, HandIn]:
        """Return whose a file is, and its answers. Raise _NotCounted if it cannot count.

        `content` is a string if the file could not be read, and then says why.
        """
        if isinstance(content, str):
            raise _NotCounted(content)
        try:
            saved = msgspec.json.decode(content.decode("utf-8-sig"), type=Saved)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise _NotCounted("is damaged, or was not saved from the page.") from None
        if saved.homework != self.assignment.public_id:
            raise _NotCounted("is for another homework.")
        student = self._students.get(saved.sheet)
        if student is None or saved.answers.keys() - self._parts.keys():
            raise _NotCounted("names a sheet or a part that this homework does not have.")
        uploaders = self._uploaders(name)
        if uploaders and student not in uploaders:
            who = " or ".join(map(self.directory.with_name, sorted(uploaders)))
            whose = self.directory.with_name(student)
            raise _NotCounted(f"was handed in by {who}, but answers the sheet of {whose}.")
        answers = {self._parts[part]: text.strip() for part, text in saved.answers.items()}
        return student, HandIn(name, {part: text for part, text in answers.items() if text})

    def _uploaders(self, name: str) -> set[str]:
        """Return the students who, by the name that Canvas or Moodle gave a file, uploaded it."""
        if moodle := _MOODLE_FULL_NAME.search(name):
            return self.directory.find(moodle[1])
        canvas = _CANVAS_USER_ID.search(name)
        if canvas and is_from_canvas(self.assignment.columns):
            ids = (each for each in self.directory.columns if each.heading.casefold() == "id")
            return {student for column in ids for student in column.find(canvas[1])}
        return set()


def _files_at(path: Path) -> Iterator[tuple[str, bytes | str]]:
    """Yield the name of each file at a path, with its bytes or else why it was not read.

    Hidden files are skipped. Raise TutorError past the limits on files and on their total size.
    """
    total = 0
    for name, content in _zipped(path) if path.suffix.lower() == ".zip" else _loose(path):
        total += len(content)
        if total > MAX_BYTES:
            raise TutorError(f"{path} is past the limit of 100 MB of answers.")
        yield name, content


def _loose(path: Path) -> Iterator[tuple[str, bytes | str]]:
    """Yield (name, bytes or why not) for one file, or for each in a folder and its subfolders."""
    if not path.is_dir():
        yield str(path), _why_not_read(path.name, path.stat().st_size) or path.read_bytes()
        return
    files = []
    for number, file in enumerate(path.rglob("*"), 1):
        _check_number_of_files(number, path)
        if file.is_file() and not _is_hidden(file.relative_to(path).as_posix()):
            files.append(file)
    for file in sorted(files):
        yield file.as_posix(), _why_not_read(file.name, file.stat().st_size) or file.read_bytes()


def _zipped(path: Path) -> Iterator[tuple[str, bytes | str]]:
    """Yield (name, bytes or why not) for each file in a zip. Raise TutorError if it is damaged."""
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise TutorError(f"{path} is past the limit of 2 GB.")
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
        except Exception:  # a damaged zip raises errors of many classes
            raise TutorError(f"{path} is damaged, or is not a zip. Download it again.") from None
        _check_number_of_files(len(archive.infolist()), path)
        for entry in archive.infolist():
            if not entry.filename.endswith("/") and not _is_hidden(entry.filename):
                why_not = _why_not_read(entry.filename, entry.file_size)
                yield f"{path}/{entry.filename}", why_not or _unzipped(archive, entry)


def _unzipped(archive: ZipFile, entry: ZipInfo) -> bytes | str:
    """Return the bytes of a file in a zip, or why they cannot be read."""
    # Python limits how far deflated data expands, but not data packed in the rarer ways.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is packed in an unusual way. Unpack the zip, and give me the folder."
    try:
        with archive.open(entry) as file:
            return file.read(MAX_FILE_BYTES)
    except Exception:  # as for the zip itself
        return "is damaged, or needs a password."


def _why_not_read(name: str, size: int) -> str:
    """Return why a file of this name and size is not one that the page saved, or else ""."""
    if ".json" not in PurePosixPath(name).name.lower():  # a phone may make it .json.txt
        return "was not saved from the page, whose files end in .json."
    return "is past the limit of 1 MB." if size > MAX_FILE_BYTES else ""


def _is_hidden(name: str) -> bool:
    """Say whether a relative path is of something that a system added, such as .DS_Store."""
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "__MACOSX")) for part in parts) or name.endswith("Thumbs.db")


def _check_number_of_files(number: int, path: Path) -> None:
    """Raise TutorError if a folder or a zip has too many files in it."""
    if number > MAX_FILES:
        raise TutorError(f"{path} is past the limit of {MAX_FILES:,} files.")
