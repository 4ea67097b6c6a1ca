"""A seat belt for the learner's code: it works in a scratch folder, and changes nothing outside.

It is not a sandbox. Python reports its own operations to an audit hook, but compiled code does not.
"""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import unquote, urlsplit

from tutor.diagnosis.harness.crashes import NoVerdict, line_of
from tutor.diagnosis.harness.introspection import LIBRARY_FOLDERS

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# For each event, the places among its arguments of (a path that it changes, that path's dir_fd).
CHANGED_PATHS: dict[str, list[tuple[int, int | None]]] = {
    "os.chflags": [(0, None)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.removexattr": [(0, None)],
    "os.rename": [(0, 2), (1, 3)],
    "os.rmdir": [(0, 1)],
    "os.setxattr": [(0, None)],
    "os.symlink": [(1, 2)],
    "os.truncate": [(0, None)],
    "os.utime": [(0, 3)],
    "shutil.rmtree": [(0, None)],
    "_winapi.CopyFile2": [(1, None)],
}
# These act on a link itself, so its folder matters as well as where it leads.
ON_THE_LINK = ("os.remove", "os.rename")
STARTING_A_PROGRAM = (
    "os.exec", "os.posix_spawn", "os.spawn", "os.startfile", "os.system", "subprocess.Popen",
    "_winapi.CreateProcess",
)  # fmt: skip


class Refused(NoVerdict, PermissionError):
    """The guard has stopped an operation.

    It is an OSError too, so that a library that can do without its cache carries on.
    """


class Guard:
    """Refuses to let this process start programs, or change files outside a scratch folder.

    `refusals` holds the message of each refusal, as the code may catch the exception.
    """

    def __init__(self, scratch: str, file: str) -> None:
        self.scratch = os.path.realpath(scratch)
        self.file = file
        self.origin = os.getcwd()
        self.refusals: list[str] = []

    def install(self) -> None:
        """Move to the scratch folder, and guard this process for the rest of its life."""
        os.chdir(self.scratch)
        os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.scratch))
        tempfile.tempdir = self.scratch
        # Python audits neither a test of whether a file exists, nor the dir_fd of os.open.
        # A partial, like a built-in function, does not become a method when a class holds it.
        os.stat = partial(self._stat, os.stat)
        os.open = partial(_open_by_whole_path, os.open)
        sys.addaudithook(self._audit)

    def _stat(self, stat: Callable[..., Any], path: Any, **options: Any) -> Any:
        """Stand in for os.stat: check the path as for reading, then return the real result."""
        if options.get("dir_fd") is None:
            self._check_reading(path)
        return stat(path, **options)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise Refused if an audit event is a file operation or program that is not allowed."""
        if event == "open":
            self._check_opening(arguments[0], arguments[2])
        elif event in CHANGED_PATHS:
            for path_at, folder_at in CHANGED_PATHS[event]:
                path = _absolute(arguments[path_at], arguments[folder_at] if folder_at else None)
                if event == "os.mkdir" and os.path.isdir(path):
                    continue  # making a folder that exists changes nothing
                self._check_changing(path)
                if event in ON_THE_LINK:
                    self._check_changing(os.path.dirname(path))
        elif event == "sqlite3.connect":
            self._check_database(os.fsdecode(arguments[0]))
        elif event in STARTING_A_PROGRAM:
            self._refuse("starts another program, which I do not allow. Take that out.")
        elif event in ("os.listdir", "os.scandir") and arguments[0] is not None:
            self._check_reading(arguments[0])
        elif event == "import":  # so that sys.path.append("lib") means what it did
            sys.path[:] = [os.path.join(self.origin, each) for each in sys.path]

    def _check_opening(self, path: Any, flags: int) -> None:
        """Raise Refused if the path may not be opened with these os.open flags."""
        if isinstance(path, int):  # a file that is open already
            return
        if flags & WRITING:
            self._check_changing(_absolute(path))
        else:
            self._check_reading(path)

    def _check_database(self, name: str) -> None:
        """Raise Refused if an SQLite path or URI names a file outside the scratch folder."""
        path = unquote(urlsplit(name).path) if name.startswith("file:") else name
        if path != ":memory:":
            self._check_changing(_absolute(path))

    def _check_changing(self, path: str) -> None:
        """Raise Refused unless the path leads into the scratch folder, or is the null device."""
        real = os.path.realpath(path)
        is_inside = os.path.join(real, "").startswith(os.path.join(self.scratch, ""))
        if not is_inside and real != os.path.realpath(os.devnull):
            self._refuse(
                f"would change {real}. I let code write only in a scratch folder, so I refused. "
                "Take that out, or use a plain file name."
            )

    def _check_reading(self, path: Any) -> None:
        """Raise Refused for a relative path that is missing from the working folder.

        It does so only if the path exists in the original working folder, or beside the learner's
        file. Any other read is allowed.
        """
        if isinstance(path, int) or os.path.isabs(path) or os.path.lexists(path):
            return
        name = os.fsdecode(path)
        folders = (self.origin, os.path.dirname(self.file))
        if name and any(os.path.lexists(os.path.join(each, name)) for each in folders):
            self._refuse(
                f"looks for {name} in the working folder, but I run code in an empty scratch "
                f"folder. Give the whole path, as in Path(__file__).parent / {name!r}."
            )

    def _refuse(self, reason: str) -> None:
        """Raise Refused with the learner's line and the reason, and note it in `refusals`.

        It is not noted if an installed library is being imported.
        """
        frames = [(each.f_code, line) for each, line in traceback.walk_stack(sys._getframe())]
        lines = [line for code, line in frames if code.co_filename == self.file]
        message = f"{line_of(self.file, lines[0]) if lines else 'The code'} {reason}"
        # A library may try its cache while it is imported, and carry on without it.
        modules = [code.co_filename for code, _ in frames if code.co_name == "<module>"]
        importing = modules[0] if modules[1:] else ""  # the outermost is the harness's own script
        if not LIBRARY_FOLDERS & set(importing.split(os.sep)):
            self.refusals.append(message)
        raise Refused(message)


def _open_by_whole_path(
    open_: Callable[..., int], path: Any, flags: int, mode: int = 0o777, dir_fd: int | None = None
) -> int:
    """Stand in for os.open: return the descriptor, opened by a path that includes `dir_fd`."""
    return open_(path if dir_fd is None else _absolute(path, dir_fd), flags, mode)


def _absolute(path: Any, dir_fd: int | None = None) -> str:
    """Return the whole path of a file that is given by its name or by its descriptor."""
    if isinstance(path, int):
        return _path_of(path)
    folder = os.getcwd() if dir_fd is None or dir_fd < 0 else _path_of(dir_fd)
    return os.path.join(folder, os.fsdecode(path))


def _path_of(descriptor: int) -> str:
    """Return the path of an open file or, if that is unknown, one outside the scratch folder."""
    if sys.platform == "darwin":
        import fcntl  # Windows has no such module

        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return os.path.realpath(f"/proc/self/fd/{descriptor}")
