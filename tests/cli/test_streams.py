"""Every command, with streams and settings that are less than ideal."""

import os
import subprocess
import sys

import pytest

CALLS = [
    "", "practice 2.2", "practice --exam", "check 4.1 0.303", "reveal C6", "show 3.3 --hints 3",
    "list", "review", "progress", "reset", "explain adam", "calc 1/3", "run adam sgd --steps 30",
    "worksheet 2.2", "new fresh",
]  # fmt: skip


@pytest.mark.parametrize("call", CALLS)
def test_a_narrow_colourless_legacy_terminal_is_enough(tutor, call):
    done = tutor(*call.split(), COLUMNS="40", LANG="C", LC_ALL="C", PYTHONIOENCODING="cp1252")
    assert done.returncode in (0, 1)
    assert done.stdout
    assert "\x1b" not in done.stdout
    if not call.startswith("worksheet"):
        assert max(map(len, done.stdout.splitlines())) <= 40


@pytest.mark.parametrize("call", CALLS)
def test_a_closed_pipe_and_no_input_end_quietly(environment, tmp_path, call):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tutor", *call.split()],
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=subprocess.PIPE,
        env=environment,
        cwd=tmp_path,
    )
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It writes to /dev/full.")
def test_a_full_disk_is_reported_once(environment):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "tutor", "calc", "1/3"],
            stdout=full,
            stderr=subprocess.PIPE,
            env=environment | {"PYTHONUNBUFFERED": ""},
        )
    assert (done.returncode, done.stderr) == (2, b"The system said: No space left on device.\n")


@pytest.mark.parametrize("text", ["[bold]G[t][/]", "\x1b]0;title\x07\x1b[2J1", "\x9b2J", ":smile:"])
def test_what_a_user_types_stays_text(tutor, text):
    for done in (
        tutor("check", "4.1", text),
        tutor("check", text, "1"),
        tutor("calc", text, "--json"),
        tutor("check", "4.1", f"--{text}"),
        tutor("practice", "2.2", typed=text + "\n"),
    ):
        assert not set(done.stdout + done.stderr) & set("\x1b\x07\x9b😄")
    assert (text in done.stdout) == text.isprintable()
