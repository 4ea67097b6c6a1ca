"""Find and read the YAML files of a pack, without following a link out of its folder."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from tutor.errors import Problem, TutorError

MAX_BYTES = 1_000_000
DERIVED = ("exercise", "lessons")  # the roles of the files whose formulas SymPy derives
LENT_TO_EVERY_PACK = ("rules", "slips", "symbols", "figures")  # roles of built-in files
BUILT_IN = Path(import_module("tutor.exercises").__path__[0])


def read_folder(
    folder: Path, roles: Collection[str] = ()
) -> tuple[dict[str, bytes], list[Problem]]:
    """Return ({path within the pack: bytes}, problems with the files that could not be read).

    Given `roles`, read only the YAML files that have one of them. Otherwise read all, and raise
    TutorError if there is no pack.yaml.
    """
    root = folder.resolve()
    if not roles and not any(_is_inside(root / f"pack.{end}", root) for end in ("yaml", "yml")):
        raise TutorError(f'"{folder}" is not a pack: it has no pack.yaml. `tutor new` starts one.')
    sources: dict[str, bytes] = {}
    problems: list[Problem] = []
    for file, entry in yaml_files(str(root)):
        if roles and role(file) not in roles:
            continue
        if fault := _why_unreadable(entry, file, root):
            problems.append(Problem(file.encode(errors="replace").decode(), 1, fault))
            continue
        try:
            sources[file] = read_bounded(entry.path)
        except OSError as error:
            problems.append(Problem(file, 1, f"It cannot be read: {error.strerror}."))
    return sources, problems


def read_bounded(path: str | Path) -> bytes:
    """Return a file's bytes, up to MAX_BYTES + 1: enough to tell that it is past the limit."""
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        return file.read(min(size, MAX_BYTES) + 1)


def yaml_files(folder: str, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield (relative path, directory entry) for each YAML file in a folder, then its subfolders.

    Hidden files, and folders that are hidden, linked or named like `__pycache__`, are skipped.
    """
    entries = []
    with suppress(OSError):
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_dir(), entry.name))
    for entry in entries:
        if entry.is_dir():
            if not entry.is_symlink() and not entry.name.startswith((".", "__")):
                yield from yaml_files(entry.path, f"{prefix}{entry.name}/")
        elif not entry.name.startswith(".") and entry.name.lower().endswith((".yaml", ".yml")):
            yield prefix + entry.name, entry


def stem(file: str) -> str:
    """Return a file's name without its folders or extension: `4.1` for `level-4/4.1.yaml`."""
    return file.rpartition("/")[2].rpartition(".")[0]


def role(file: str) -> str:
    """Return the kind of content that a file holds, which its path within the pack decides.

    That is "pack", "symbols", "slips", "cards", "rules", "lessons", "figures" or "exercise".
    """
    folder, _, rest = file.partition("/")
    if rest:
        return folder if folder in ("rules", "lessons", "figures") else "exercise"
    return stem(file) if stem(file) in ("pack", "symbols", "slips", "cards") else "exercise"


def _why_unreadable(entry: os.DirEntry[str], file: str, root: Path) -> str:
    """Return why a file must not be read, or "" if it may be.

    Its name must be UTF-8, and it must be a regular file or a link to one inside the pack.
    """
    if file.encode(errors="replace").decode() != file:
        return "Its name is not UTF-8. Rename it."
    is_plain = entry.is_file(follow_symlinks=False) or _is_inside(entry.path, root)
    return "" if is_plain else "This links out of the pack. Copy the file in."


def _is_inside(path: str | Path, root: Path) -> bool:
    """Say whether `path` is a regular file that lies under `root` once links are followed."""
    return os.path.isfile(path) and root in Path(os.path.realpath(path)).parents
