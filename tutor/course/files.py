"""The files of a pack, read without leaving its folder."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from tutor.errors import Problem, TutorError

MAX_BYTES = 1_000_000
DERIVED = ("exercise", "lessons")  # the roles of the files that SymPy works on
LENT_TO_EVERY_PACK = ("rules", "slips", "symbols", "figures")
BUILT_IN = Path(import_module("tutor.exercises").__path__[0])


def read_bounded(path: str | Path) -> bytes:
    """The file, or just enough of it to show that it is past the limit."""
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        return file.read(min(size, MAX_BYTES) + 1)


def read_folder(
    folder: Path, roles: Collection[str] = ()
) -> tuple[dict[str, bytes], list[Problem]]:
    """Each YAML file under its path within the pack, and the ones that could not be read."""
    root = folder.resolve()
    if not roles and not any(_is_inside(root / f"pack.{end}", root) for end in ("yaml", "yml")):
        raise TutorError(f'"{folder}" is not a pack: it has no pack.yaml. `tutor new` starts one.')
    sources: dict[str, bytes] = {}
    problems: list[Problem] = []
    for file, entry in yaml_files(str(root)):
        if roles and role(file) not in roles:
            continue
        if fault := _fault(entry, file, root):
            problems.append(Problem(file.encode(errors="replace").decode(), 1, fault))
            continue
        try:
            sources[file] = read_bounded(entry.path)
        except OSError as error:
            problems.append(Problem(file, 1, f"It cannot be read: {error.strerror}."))
    return sources, problems


def yaml_files(folder: str, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """A folder's own, and then its folders'. An entry knows its type without asking the disk."""
    entries = []
    with suppress(OSError):
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_dir(), entry.name))
    for entry in entries:
        if entry.is_dir():
            if not entry.is_symlink() and not entry.name.startswith((".", "__")):
                yield from yaml_files(entry.path, f"{prefix}{entry.name}/")
        elif not entry.name.startswith(".") and entry.name.lower().endswith((".yaml", ".yml")):
            yield prefix + entry.name, entry


def _fault(entry: os.DirEntry[str], file: str, root: Path) -> str:
    if file.encode(errors="replace").decode() != file:
        return "Its name is not UTF-8. Rename it."
    is_plain = entry.is_file(follow_symlinks=False) or _is_inside(entry.path, root)
    return "" if is_plain else "This links out of the pack. Copy the file in."


def _is_inside(path: str | Path, root: Path) -> bool:
    """Whether this is an ordinary file, and not a link that leads out of the pack."""
    return os.path.isfile(path) and root in Path(os.path.realpath(path)).parents


def stem(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def role(file: str) -> str:
    """What a file holds, which its place in the pack decides."""
    folder, _, rest = file.partition("/")
    if rest:
        return folder if folder in ("rules", "lessons", "figures") else "exercise"
    return stem(file) if stem(file) in ("pack", "symbols", "slips", "cards") else "exercise"
