"""Where progress and the cache are kept, and whose progress is whose."""

import os
from collections.abc import Callable
from pathlib import Path

from tutor.course.files import BUILT_IN
from tutor.packs.pack import Pack, open_pack
from tutor.study.store import Store

APP = "optimizer-tutor"
BUILT_IN_NAME = "optimizers"
NAMESAKE = "optimizers (not built in)"


def progress_file() -> Path:
    if home := _moved():
        return home / "progress.sqlite3"
    import platformdirs

    return platformdirs.user_data_path(APP, appauthor=False) / "progress.sqlite3"


def cache_folder() -> Path:
    if home := _moved():
        return home / "cache"
    import platformdirs

    return platformdirs.user_cache_path(APP, appauthor=False)


def open_store(pack: Pack, warn: Callable[[str], None]) -> Store:
    """Progress is kept under the pack's name, but no other pack can share the course's."""
    if pack.is_built_in or pack.name != BUILT_IN_NAME:
        return Store(progress_file(), pack.name, warn)
    store = Store(progress_file(), NAMESAKE, warn)
    # Version 0.1.0 filed such a pack's attempts with the course's.
    course = open_pack(BUILT_IN, cache_folder())
    store.take_over(BUILT_IN_NAME, _tasks(pack) - _tasks(course))
    return store


def _tasks(pack: Pack) -> set[tuple[str, str]]:
    parts = {(entry.id, part) for entry in pack.exercises for part in entry.parts}
    return parts | {(f"card:{name}", "") for name in pack.cards}


def _moved() -> Path | None:
    home = os.environ.get("TUTOR_HOME")
    return Path(home).expanduser() if home else None
