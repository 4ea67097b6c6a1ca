"""Writing a user's files. Each is replaced whole, so no failure leaves one cut short."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident

from tutor.errors import TutorError

LOCK_FILE = ".lock"
LOCK_WAIT = 600  # seconds: setting homework for the largest class takes minutes


def save(path: Path, content: str | bytes) -> None:
    """Write `content` to `path`. If that fails, the file that was there is left as it was."""
    target = path.resolve() if path.is_symlink() else path
    draft = target.with_name(f".draft-{os.getpid()}-{get_ident()}")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if target.exists():
            shutil.copymode(target, draft)  # a private gradebook stays private
        draft.replace(target)
    except OSError as error:
        # The user knows nothing of the draft, so the message names their own file.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def save_new(path: Path, content: str | bytes) -> None:
    """Write a file that is not there yet, and its folders. Raise FileExistsError if it is there."""
    if os.path.lexists(path):
        raise FileExistsError(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    save(path, content)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other tutor commands out of `folder`, first waiting for any that is working in it.

    Raise TutorError if the folder is still locked after `LOCK_WAIT` seconds.
    """
    from filelock import FileLock, Timeout  # slow to load, and most commands take no lock

    try:
        lock = FileLock(folder / LOCK_FILE).acquire(timeout=LOCK_WAIT)
    except Timeout:
        raise TutorError(f'Another tutor command is still working in "{folder}".') from None
    with lock:
        yield
