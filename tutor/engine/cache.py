"""A pack's compiled files on disk. A cache that is missing, damaged or unwritable is just empty."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from tutor.course.errors import Problem
from tutor.course.library import Library
from tutor.course.schema import Card, Kind

PACKAGE = Path(__file__).parent.parent
DERIVING_LAYERS = ("notation", "course", "runs", "teaching", "grading", "engine")


class Entry(Struct, frozen=True):
    """One exercise or lesson: what lists show, and the rest left undecoded until it is opened."""

    file: str
    id: str
    title: str = ""
    level: int | None = None
    worked: bool = False
    topics: tuple[str, ...] = ()
    parts: dict[str, Kind] = {}
    varies: bool = False
    problems: list[Problem] = []
    setup: Raw = Raw(b"null")
    formulas: Raw = Raw(b"{}")


class Compiled(Struct, frozen=True):
    """`key` digests the code and the shared files; each entry is under its own file's digest."""

    key: str
    library: Library
    cards: dict[str, Card]
    problems: list[Problem]
    entries: dict[str, Entry]


def digest(*pieces: bytes) -> str:
    hashed = sha256()
    for piece in pieces:
        hashed.update(b"%d:%b" % (len(piece), piece))
    return hashed.hexdigest()


def code_digest() -> str:
    sources = []
    for layer in DERIVING_LAYERS:
        for file in sorted(os.listdir(PACKAGE / layer)):
            if file.endswith(".py"):
                with open(os.path.join(PACKAGE, layer, file), "rb") as source:
                    sources.append(source.read())
    return digest(*sources)


def read(path: Path, key: str) -> Compiled | None:
    with suppress(OSError, msgspec.DecodeError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum.decode(errors="replace") == digest(key.encode(), body):
            return msgspec.json.decode(body, type=Compiled)
    return None


def write(path: Path, compiled: Compiled) -> None:
    body = msgspec.json.encode(compiled)
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(digest(compiled.key.encode(), body).encode() + b"\n" + body)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
