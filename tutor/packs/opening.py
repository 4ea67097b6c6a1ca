"""From a folder to a pack: whatever has changed since the cache was written is compiled."""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from tutor.course import files
from tutor.packs import cache
from tutor.packs.cache import Compiled, Entry
from tutor.packs.pack import Pack

LENT_TO_EVERY_PACK = ("rules", "slips", "symbols", "figures")


def open_pack(
    folder: Path,
    cache_folder: Path,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    retry_broken: bool = False,
) -> Pack:
    sources, unread = files.read_folder(folder)
    build = _Build(folder, sources, cache_folder, retry_broken)
    compiled = build.cached()
    if not compiled or not build.is_whole(compiled):
        compiled = build.compile(progress)
    return Pack(folder, sources, compiled, unread)


class _Build:
    """An exercise or a lesson is compiled on its own. All else is shared, and is in `key`."""

    def __init__(
        self, folder: Path, sources: dict[str, bytes], cache_folder: Path, retry_broken: bool
    ) -> None:
        self.retry_broken = retry_broken
        self.own: dict[str, bytes] = {}
        self.shared: list[tuple[str, bytes]] = []
        if folder != files.BUILT_IN:
            lent, _ = files.read_folder(files.BUILT_IN, LENT_TO_EVERY_PACK)
            self.shared += lent.items()
        for file, source in sources.items():
            if files.role(file) in ("exercise", "lessons"):
                self.own[file] = source
            else:
                self.shared.append((file, source))
        named = (file.encode() + source for file, source in self.shared)
        self.key = cache.digest(cache.code_digest().encode(), *named)
        self.digests = {file: cache.digest(file.encode(), text) for file, text in self.own.items()}
        self.path = cache_folder / f"{cache.digest(os.fsencode(folder.resolve()))}.json"

    def cached(self) -> Compiled | None:
        """What the cache holds, less the failures that are due to be tried again."""
        compiled = cache.read(self.path, self.key)
        if compiled is None:
            return None
        kept = {key: entry for key, entry in compiled.entries.items() if not self._is_due(entry)}
        return replace(compiled, entries=kept)

    def is_whole(self, compiled: Compiled) -> bool:
        return compiled.entries.keys() == set(self.digests.values())

    def compile(self, progress: Callable[[list[str]], Iterable[str]]) -> Compiled:
        from tutor.packs import compiling  # PyYAML, which a warm cache does without

        with compiling.in_turn(self.path):
            # Another command may have filled the cache while this one waited.
            base = self.cached() or compiling.compile_shared(self.key, self.shared)
            stale = {
                file: self.own[file]
                for file, key in self.digests.items()
                if key not in base.entries
            }
            fresh = compiling.compile_entries(stale, base.library, progress) if stale else {}
            entries = {
                key: base.entries.get(key) or fresh[file] for file, key in self.digests.items()
            }
            compiled = replace(base, entries=entries)
            cache.write(self.path, compiled)
        return compiled

    def _is_due(self, entry: Entry) -> bool:
        return entry.retry_at is not None and (self.retry_broken or entry.retry_at <= time.time())
