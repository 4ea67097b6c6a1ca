"""Where progress and the cache are kept."""

import os
from pathlib import Path

import platformdirs

APP = "optimizer-tutor"


def progress_file() -> Path:
    return (_moved() or platformdirs.user_data_path(APP, appauthor=False)) / "progress.sqlite3"


def cache_folder() -> Path:
    return home / "cache" if (home := _moved()) else platformdirs.user_cache_path(APP, False)


def _moved() -> Path | None:
    home = os.environ.get("TUTOR_HOME")
    return Path(home).expanduser() if home else None
