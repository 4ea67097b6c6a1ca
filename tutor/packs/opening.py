"""From a folder to a pack. While none of its files has been touched, none is even read."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from tutor.packs import cache
from tutor.packs.pack import Pack

_last_opened: dict[Path, Pack] = {}  # for a program that calls the tutor again and again


def open_pack(
    folder: Path,
    cache_folder: Path,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    retry_broken: bool = False,
) -> Pack:
    path = cache_folder / f"{cache.digest(os.fsencode(folder.resolve()))}.msgpack"
    stamp = cache.stamp_of(folder)
    last = _last_opened.get(path)
    if last and last.folder == folder and last.compiled.is_current(stamp, retry_broken):
        return last
    compiled = cache.read(path)
    if not compiled or not compiled.is_current(stamp, retry_broken):
        from tutor.packs.building import built  # PyYAML, which a warm cache does without

        compiled = built(folder, path, stamp, progress, retry_broken)
    pack = Pack(folder, compiled)
    _last_opened.clear()
    _last_opened[path] = pack
    return pack
