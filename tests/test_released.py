"""What the released versions wrote, and what they drew, in tests/data/released."""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "data/released"
VARIANTS = [json.loads(line) for line in (RELEASED / "variants.jsonl").read_text().splitlines()]
PROGRESS = json.loads((RELEASED / "progress.json").read_text("utf-8"))


@pytest.fixture
def progress(tutor, home):
    shutil.copy(RELEASED / "progress.sqlite3", home)
    return lambda *options: json.loads(tutor(*options, "progress", "--json").stdout)


@pytest.mark.parametrize("row", VARIANTS, ids=lambda row: row["exercise"])
def test_parts_and_the_numbers_of_variants_are_as_released(pack, row):
    parts = list(pack.entry(row["exercise"]).parts.items())
    assert parts[: len(row["parts"])] == list(row["parts"].items())
    for number, numbers in row["numbers"].items():
        assert pack.variant(row["exercise"], int(number)).numbers == numbers


@pytest.mark.parametrize(
    ("name", "options"), [("built-in", ()), ("pack", ("--pack", RELEASED / "pack"))]
)
def test_released_progress_opens_whole(progress, name, options):
    now, then = progress(*options), PROGRESS[name]
    for field in ("attempts", "slips", "history"):
        assert now[field] == then[field]
    for field in ("solved", "mastered"):
        assert [level[field] for level in now["levels"]] == [each[field] for each in then["levels"]]


def test_a_released_pack_with_the_courses_name_takes_its_own_attempts_along(progress, tmp_path):
    folder = shutil.copytree(RELEASED / "pack/level-1", tmp_path / "optimizers")
    (folder / "pack.yaml").write_text("format: 1\nname: optimizers\n")
    *course, own = PROGRESS["built-in"]["history"]
    assert progress("--pack", folder)["history"] == [own]
    assert progress()["history"] == course


def test_a_released_pack_opens_whole(tutor):
    done = tutor("--pack", RELEASED / "pack", "list", "--json")
    assert len(json.loads(done.stdout)["exercises"]) == 10
    assert "Left out" not in done.stderr
    for exercise in ("1.1", "1.2", "saver", "3.1", "3.3", "4.2", "5.2", "5.4", "5.5"):
        options = ("--pack", RELEASED / "pack")
        answers = json.loads(tutor(*options, "reveal", exercise, "--json").stdout)["answers"]
        assert tutor(*options, "check", exercise, *answers.values()).returncode == 0


def test_a_released_homework_opens_whole_with_its_marks(tutor, tmp_path):
    folder = shutil.copytree(RELEASED / "homework", tmp_path / "hw")
    then = json.loads((RELEASED / "graded.json").read_text("utf-8"))
    for _ in range(2):
        now = json.loads(tutor("grade", "hw", "hw/responses.csv", "--json").stdout)
        assert (now["students"], now["waiting"]) == (then["students"], 0)
    assert "\\- say why" in next(folder.glob("feedback/002*.md")).read_text("utf-8")
    assert not any("edited" in note for note in now["notes"])

    (tmp_path / "late.csv").write_text("Email\nann@example.org\ndee@example.org\n")
    assigned = json.loads(tutor("assign", "hw", "--roster", "late.csv", "--json").stdout)
    assert [each["student"] for each in assigned["students"][3:]] == ["dee@example.org"]
