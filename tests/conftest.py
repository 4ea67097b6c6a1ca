import os
import shutil
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

from tutor import check
from tutor.course.files import BUILT_IN
from tutor.packs.pack import open_pack
from tutor.study.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def warm_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    open_pack(BUILT_IN, folder)
    return folder


@pytest.fixture(scope="session")
def pack(warm_cache):
    return open_pack(BUILT_IN, warm_cache)


@pytest.fixture
def told(pack):
    """What a learner is told of one answer."""
    return lambda exercise, part, text: check(exercise, text, part=part, pack=pack).parts[0]


@pytest.fixture
def home(tmp_path, warm_cache):
    """A new learner's folder, with the references already derived."""
    shutil.copytree(warm_cache, tmp_path / "home" / "cache")
    return tmp_path / "home"


@pytest.fixture
def environment(home):
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "TUTOR_PACK")}
    return inherited | {"TUTOR_HOME": str(home), "NO_COLOR": "1"}


@pytest.fixture
def tutor(environment, tmp_path):
    """Runs the real program, and fails on any traceback."""

    def run(*arguments, typed="", **variables):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "tutor", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env=environment | variables,
            cwd=tmp_path,
            timeout=120,
        )
        assert "Traceback" not in done.stderr
        return done

    return run


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "progress.sqlite3", "optimizers", pytest.fail, Clock())


@pytest.fixture
def make_pack(tmp_path):
    """Writes files, given as text or bytes, into a pack and opens it."""

    def make(files, **options):
        folder = tmp_path / "pack"
        for name, content in {"pack.yaml": "format: 1\nname: trial\n", **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            (folder / name).write_bytes(textwrap.dedent(content).encode() if is_text else content)
        return open_pack(folder, tmp_path / "cache", **options)

    return make
