"""Bringing a pack's cache up to date: only what has changed is compiled again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from tutor.course import files
from tutor.packs import cache
from tutor.packs.cache import Compiled
from tutor.packs.compiling import Progress, compile_entries, compile_shared

LOCK_WAIT = 30  # seconds, after which the other command may be suspended


def built(folder: Path, path: Path, stamp: str, progress: Progress, retry_broken: bool) -> Compiled:
    """An exercise or a lesson is compiled on its own. All else is shared, and is in the key."""
    sources, unread = files.read_folder(folder)
    own = {file: text for file, text in sources.items() if files.role(file) in files.DERIVED}
    shared = [(file, text) for file, text in sources.items() if file not in own]
    if folder != files.BUILT_IN:
        lent, _ = files.read_folder(files.BUILT_IN, files.LENT_TO_EVERY_PACK)
        shared = [*lent.items(), *shared]
    key = cache.digest(cache.code_digest().encode(), *(f.encode() + text for f, text in shared))
    digests = {file: cache.digest(file.encode(), text) for file, text in own.items()}

    with _in_turn(path):
        # Another command may have filled the cache while this one waited.
        base = cache.read(path)
        if base is None or base.key != key:
            base = compile_shared(key, shared)
        kept = {
            each: entry for each, entry in base.entries.items() if not entry.is_due(retry_broken)
        }
        stale = {file: own[file] for file, digest in digests.items() if digest not in kept}
        fresh = compile_entries(stale, base.library, progress) if stale else {}
        entries = {digest: kept.get(digest) or fresh[file] for file, digest in digests.items()}
        compiled = replace(base, entries=entries, stamp=stamp, unread=unread)
        cache.write(path, compiled)
    return compiled


@contextmanager
def _in_turn(cache_file: Path) -> Iterator[None]:
    """Waits for any other command that is compiling the same pack. Without a lock, both do."""
    with ExitStack() as held:
        with suppress(OSError):  # which includes the lock's time-out
            held.enter_context(FileLock(cache_file.with_suffix(".lock"), timeout=LOCK_WAIT))
        yield
