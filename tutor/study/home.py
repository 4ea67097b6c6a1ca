"""Where the progress file and the cache are kept, and which attempts belong to which pack."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from tutor.course.files import BUILT_IN
from tutor.packs.pack import Pack, open_pack
from tutor.study.progress import CARD
from tutor.study.store import Store

APP = "optimizer-tutor"
BUILT_IN_NAME = "optimizers"
NAMESAKE = "optimizers (not built in)"  # where another pack of the same name keeps its progress


def progress_file() -> Path:
    """Return the path of the progress file, in TUTOR_HOME or the user's data folder."""
    if home := _tutor_home():
        return home / "progress.sqlite3"
    return platformdirs.user_data_path(APP, appauthor=False) / "progress.sqlite3"


def cache_folder() -> Path:
    """Return the folder of compiled packs, in TUTOR_HOME or the user's cache folder."""
    if home := _tutor_home():
        return home / "cache"
    return platformdirs.user_cache_path(APP, appauthor=False)


def open_store(pack: Pack, warn: Callable[[str], None]) -> Store:
    """Return the store of this pack's attempts. `warn` is called if they cannot be saved.

    Attempts are filed under the pack's name, except that no other pack may share the built-in
    course's.
    """
    if pack.is_built_in or pack.name != BUILT_IN_NAME:
        return Store(progress_file(), pack.name, warn)
    store = Store(progress_file(), NAMESAKE, warn)
    # Version 0.1.0 filed such a pack's attempts with the course's.
    course = open_pack(BUILT_IN, cache_folder())
    store.take_over(BUILT_IN_NAME, _parts_and_cards(pack) - _parts_and_cards(course))
    return store


def _parts_and_cards(pack: Pack) -> set[tuple[str, str]]:
    """Return (exercise id, part name) for each part, and ("card:NAME", "") for each card."""
    parts = {(entry.id, part) for entry in pack.exercises for part in entry.parts}
    return parts | {(CARD + name, "") for name in pack.cards}


def _tutor_home() -> Path | None:
    """Return the folder that TUTOR_HOME names, or None if it is unset or empty."""
    home = os.environ.get("TUTOR_HOME")
    return Path(home).expanduser() if home else None
