import os
import subprocess
import sys

import pytest

from tutor.saving import save, save_new

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs links and limits.")


def test_a_picture_that_does_not_fit_on_the_disk_leaves_the_old_one(environment, tmp_path):
    import resource

    (tmp_path / "out").mkdir()
    (tmp_path / "out/plot.svg").write_text("the old picture")
    done = subprocess.run(
        [sys.executable, "-P", "-B", "-m", "tutor", "run", "adam", "--save", "out/plot.svg"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000)),
        env=environment | {"MPLCONFIGDIR": str(tmp_path / "settings")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "out/plot.svg: File too large" in done.stderr) == (2, True)
    assert os.listdir(tmp_path / "out") == ["plot.svg"]
    assert (tmp_path / "out/plot.svg").read_text() == "the old picture"


def test_a_file_keeps_its_permissions_and_its_link(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    save(tmp_path / "link", "new")
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_a_new_file_never_replaces_one(tmp_path):
    save_new(tmp_path / "folder/file", "first")
    with pytest.raises(FileExistsError):
        save_new(tmp_path / "folder/file", "second")
    assert (tmp_path / "folder/file").read_text() == "first"
