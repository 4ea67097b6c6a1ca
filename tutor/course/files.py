"""The files of a pack, read without leaving its folder."""

import os
from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from tutor.course.errors import Problem
from tutor.errors import TutorError

MAX_BYTES = 1_000_000
BUILT_IN = Path(import_module("tutor.exercises").__path__[0])


def read_bounded(path: str | Path) -> bytes:
    """The file, or just enough of it to show that it is past the limit."""
    with open(path, "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)


def read_folder(
    folder: Path, roles: Collection[str] = ()
) -> tuple[dict[str, bytes], list[Problem]]:
    """Each YAML file under its path within the pack, and the ones that could not be read."""
    root = folder.resolve()
    if not roles and not any(_is_inside(root / f"pack.{end}", root) for end in ("yaml", "yml")):
        raise TutorError(f'"{folder}" is not a pack: it has no pack.yaml. `tutor new` starts one.')
    sources: dict[str, bytes] = {}
    problems: list[Problem] = []
    for parent, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        prefix = parent[len(str(root)) + 1 :].replace(os.sep, "/")
        for name in sorted(files):
            if name.startswith(".") or not name.lower().endswith((".yaml", ".yml")):
                continue
            path, file = os.path.join(parent, name), f"{prefix}/{name}".lstrip("/")
            if roles and role(file) not in roles:
                continue
            if fault := _fault(path, file, root):
                problems.append(Problem(file.encode(errors="replace").decode(), 1, fault))
                continue
            try:
                sources[file] = read_bounded(path)
            except OSError as error:
                problems.append(Problem(file, 1, f"It cannot be read: {error.strerror}."))
    return sources, problems


def _fault(path: str, file: str, root: Path) -> str:
    if file.encode(errors="replace").decode() != file:
        return "Its name is not UTF-8. Rename it."
    return "" if _is_inside(path, root) else "This links out of the pack. Copy the file in."


def _is_inside(path: str | Path, root: Path) -> bool:
    """Whether this is an ordinary file, and not a link that leads out of the pack."""
    escapes = os.path.islink(path) and root not in Path(os.path.realpath(path)).parents
    return os.path.isfile(path) and not escapes


def stem(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def role(file: str) -> str:
    """What a file holds, which its place in the pack decides."""
    folder, _, rest = file.partition("/")
    if rest:
        return folder if folder in ("rules", "lessons", "figures") else "exercise"
    return stem(file) if stem(file) in ("pack", "symbols", "slips", "cards") else "exercise"
