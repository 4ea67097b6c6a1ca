"""The `pack` and `record` options, which most of the public functions share."""

import warnings
from os import PathLike
from pathlib import Path

from tutor.course.files import BUILT_IN
from tutor.packs.pack import Pack, open_pack
from tutor.study import home
from tutor.study.store import Store

PackOption = Pack | str | PathLike[str] | None  # a folder; by default, the built-in course
RecordOption = bool | Store


def pack_from(option: PackOption) -> Pack:
    """Return the pack that is given, or open the one in a folder, or for None the built-in one."""
    if isinstance(option, Pack):
        return option
    folder = BUILT_IN if option is None else Path(option).expanduser()
    return open_pack(folder, home.cache_folder())


def store_from(option: RecordOption, pack: Pack) -> Store | None:
    """Return the store that is given, or open the learner's for True. Return None for False."""
    if isinstance(option, Store):
        return option
    return home.open_store(pack, warnings.warn) if option else None
