"""A pack's compiled files on disk. A cache that is missing, damaged or unwritable is just empty."""

import os
import time
from contextlib import suppress
from importlib.util import find_spec, source_hash
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from tutor.course.files import BUILT_IN, yaml_files
from tutor.course.rules import Library
from tutor.course.schema import Card
from tutor.errors import Problem
from tutor.saving import save

CHECKSUM_BYTES = len(source_hash(b""))
PACKAGE = Path(__file__).parent.parent
DERIVING_LAYERS = (
    "maths", "course", "engine", "marking", "lab", "teaching", "diagnosis", "kinds", "packs",
)  # fmt: skip


class Entry(Struct, frozen=True):
    """One exercise or lesson: what lists show, and the rest left undecoded until it is opened."""

    file: str
    id: str
    title: str = ""
    level: int | None = None
    worked: bool = False
    topics: tuple[str, ...] = ()
    parts: dict[str, str] = {}  # each one's kind
    quick_parts: tuple[str, ...] = ()
    typed_parts: tuple[str, ...] = ()
    self_marked_parts: tuple[str, ...] = ()
    terms: dict[str, str] = {}  # of a lesson
    varies: bool = False
    problems: list[Problem] = []
    strays: list[Problem] = []  # which do not stop it from being used
    retry_at: float | None = None
    declarations: Raw = Raw(msgspec.msgpack.encode(None))
    formulas: Raw = Raw(msgspec.msgpack.encode({}))

    @property
    def marked_parts(self) -> list[str]:
        return [name for name in self.parts if name not in self.self_marked_parts]

    def is_due(self, retry_broken: bool) -> bool:
        """Whether it failed in a way that may have been the machine's, and is to be tried again."""
        return self.retry_at is not None and (retry_broken or self.retry_at <= time.time())


class Compiled(Struct, frozen=True):
    """`key` digests the code and the shared files; each entry is under its own file's digest."""

    key: str
    library: Library
    cards: dict[str, Card]
    problems: list[Problem]
    entries: dict[str, Entry]
    stamp: str = ""
    unread: list[Problem] = []

    def is_current(self, stamp: str, retry_broken: bool) -> bool:
        is_due = (entry.is_due(retry_broken) for entry in self.entries.values())
        return self.stamp == stamp and not any(is_due)


def digest(*pieces: bytes) -> str:
    """The hash that Python checks its own cached bytecode with. hashlib takes longer to load."""
    return source_hash(b"".join(b"%d:%b" % (len(piece), piece) for piece in pieces)).hex()


def code_digest() -> str:
    """Changes whenever SymPy, or a file of the deriving code, is edited or installed again."""
    folders = (os.scandir(PACKAGE / layer) for layer in DERIVING_LAYERS)
    files = [file.path for folder in folders for file in folder if file.is_file()]
    # Asking SymPy, or importlib.metadata, for the version would take longer than a whole check.
    if (sympy := find_spec("sympy")) and sympy.origin:
        files.append(os.path.join(os.path.dirname(sympy.origin), "release.py"))
    return digest(repr(sorted(map(_stamp, files))).encode())


def stamp_of(folder: Path) -> str:
    """Changes whenever the code, or a file of the pack or of the built-in course, is touched."""
    folders = dict.fromkeys(map(str, (folder, BUILT_IN)))
    stamps = [_stamp(entry.path) for each in folders for _, entry in yaml_files(each)]
    return digest(code_digest().encode(), ascii(stamps).encode())


def _stamp(file: str) -> tuple[str | int, ...]:
    try:
        status = os.stat(file)
    except OSError:
        return (file,)
    return file, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def read(path: Path) -> Compiled | None:
    with suppress(OSError, msgspec.DecodeError), path.open("rb", buffering=0) as file:
        checksum, body = file.read(CHECKSUM_BYTES), file.read()
        if checksum == source_hash(body):
            return msgspec.msgpack.decode(body, type=Compiled)
    return None


def write(path: Path, compiled: Compiled) -> None:
    body = msgspec.msgpack.encode(compiled)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, source_hash(body) + body)
