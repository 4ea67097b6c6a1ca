"""A compiled pack, how it is saved in the cache, and how to tell that it is out of date.

A cache that is missing, damaged or unwritable is treated as empty.
"""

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
# The folders of code on which a compiled pack depends.
DERIVING_FOLDERS = (
    "maths", "course", "engine", "marking", "lab", "teaching", "diagnosis", "kinds", "packs",
)  # fmt: skip


class Entry(Struct, frozen=True):
    """One compiled exercise or lesson: what lists show of it, and the rest still encoded."""

    file: str
    id: str
    title: str = ""
    level: int | None = None
    worked: bool = False
    topics: tuple[str, ...] = ()
    parts: dict[str, str] = {}  # the kind of each part, by its name
    quick_parts: tuple[str, ...] = ()
    typed_parts: tuple[str, ...] = ()
    self_marked_parts: tuple[str, ...] = ()
    terms: dict[str, str] = {}  # the words that a lesson defines, with their meanings
    varies: bool = False  # whether it has variants with other numbers
    problems: list[Problem] = []
    strays: list[Problem] = []  # faults that `verify` reports, but that do not stop its use
    retry_at: float | None = None  # when to derive it again, if the machine may be why it failed
    declarations: Raw = Raw(msgspec.msgpack.encode(None))
    formulas: Raw = Raw(msgspec.msgpack.encode({}))

    @property
    def marked_parts(self) -> list[str]:
        """Return the names of the parts that the tutor marks, which are all but the self-marked."""
        return [name for name in self.parts if name not in self.self_marked_parts]

    def needs_retry(self, retry_broken: bool) -> bool:
        """Say whether deriving this failed, perhaps by the machine's fault, and is due a retry.

        With `retry_broken` it does not wait until `retry_at`.
        """
        return self.retry_at is not None and (retry_broken or self.retry_at <= time.time())


class Compiled(Struct, frozen=True):
    """A whole compiled pack, as it is saved in the cache.

    `key` is a digest of the code and the shared files. `entries` is keyed by the digest of each
    entry's own file. `stamp` is from `stamp_of`, and `unread` lists the files that could not be
    read.
    """

    key: str
    library: Library
    cards: dict[str, Card]
    problems: list[Problem]
    entries: dict[str, Entry]
    stamp: str = ""
    unread: list[Problem] = []

    def is_current(self, stamp: str, retry_broken: bool) -> bool:
        """Say whether this was compiled with the same stamp, and no entry needs a retry."""
        needs_retry = (entry.needs_retry(retry_broken) for entry in self.entries.values())
        return self.stamp == stamp and not any(needs_retry)


def digest(*pieces: bytes) -> str:
    """Return a short hexadecimal hash of the pieces.

    It is the hash with which Python checks its cached bytecode, as hashlib is slow to load.
    """
    return source_hash(b"".join(b"%d:%b" % (len(piece), piece) for piece in pieces)).hex()


def code_digest() -> str:
    """Return a hash that changes when SymPy or the deriving code is edited or reinstalled."""
    files = [str(file) for folder in DERIVING_FOLDERS for file in (PACKAGE / folder).rglob("*.py")]
    # Asking SymPy, or importlib.metadata, for the version would take longer than a whole check.
    if (sympy := find_spec("sympy")) and sympy.origin:
        files.append(os.path.join(os.path.dirname(sympy.origin), "release.py"))
    return digest(repr(sorted(map(_file_stamp, files))).encode())


def stamp_of(folder: Path) -> str:
    """Return a hash that changes when the code, the pack or the built-in course is touched.

    It looks at the files' sizes and times, and reads none of them.
    """
    folders = dict.fromkeys(map(str, (folder, BUILT_IN)))
    stamps = [_file_stamp(entry.path) for each in folders for _, entry in yaml_files(each)]
    return digest(code_digest().encode(), ascii(stamps).encode())


def _file_stamp(file: str) -> tuple[str | int, ...]:
    """Return a file's (path, size, time modified, time changed), or (path,) if it is missing."""
    try:
        status = os.stat(file)
    except OSError:
        return (file,)
    return file, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def read(path: Path) -> Compiled | None:
    """Return the compiled pack saved at `path`, or None if the file is missing or damaged."""
    with suppress(OSError, msgspec.DecodeError), path.open("rb") as file:
        checksum, body = file.read(CHECKSUM_BYTES), file.read()
        if checksum == source_hash(body):
            return msgspec.msgpack.decode(body, type=Compiled)
    return None


def write(path: Path, compiled: Compiled) -> None:
    """Save a compiled pack at `path`, with a checksum. Do nothing if it cannot be written."""
    body = msgspec.msgpack.encode(compiled)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, source_hash(body) + body)
