import json
import time
from datetime import datetime

import pytest

from tutor.study.home import BUILT_IN_NAME
from tutor.study.progress import Progress
from tutor.study.store import Attempt

DAY = 86_400
EXERCISE = "title: One\nquestion: Well?\nparts: {x: {ask: X, answer: 1}}\n"


@pytest.fixture
def in_london(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        yield
    time.tzset()


def attempts(tutor, *options):
    return json.loads(tutor(*options, "progress", "--json").stdout)["attempts"]


def test_no_pack_can_erase_the_courses_progress(pack, tutor, tmp_path):
    assert pack.name == BUILT_IN_NAME
    tutor("check", "4.1", "0.0303")
    tutor("new", "optimizers")
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/pack.yaml").write_text("format: 1\nname: optimizers\n")
    (tmp_path / "copy/4.1.yaml").write_text(EXERCISE.replace("x:", "rate:"))
    for folder in ("optimizers", "copy"):
        assert attempts(tutor, "--pack", folder) == 0
        assert tutor("--pack", folder, "reset", "--yes").returncode == 0
    assert attempts(tutor) == 1


def test_new_packs_in_folders_of_one_name_are_different_packs(tutor):
    for folder in ("a/loans", "b/loans"):
        tutor("new", folder)
    tutor("--pack", "a/loans", "check", "1.1", "1629")
    tutor("--pack", "b/loans", "reset", "--yes")
    assert [attempts(tutor, "--pack", folder) for folder in ("a/loans", "b/loans")] == [1, 0]


def test_an_attempt_from_a_clock_that_ran_ahead_holds_nothing_up(pack, store):
    store.clock.now += 3650 * DAY
    store.record(Attempt("2.2", "E1", "incorrect"))
    store.clock.now -= 3650 * DAY
    store.record(Attempt("2.2", "E1", "correct"))
    progress = Progress(pack, store)
    assert progress.part_record("2.2", "E1").mastered
    assert 1 < progress.days_until_due["2.2"] < 7


@pytest.mark.usefixtures("in_london")
def test_a_past_day_keeps_its_own_offset(pack, store):
    store.clock.now = datetime(2027, 3, 27, 23, 30).timestamp()
    store.record(Attempt("2.2", "E1", "incorrect"))
    for hour in (0, 12, 23):
        store.clock.now = datetime(2027, 3, 28, hour, 30).timestamp()
        assert Progress(pack, store).days_until_due["2.2"] == 0


def test_the_gap_comes_from_the_whole_history(pack, store):
    for outcome in ["incorrect"] * 10 + ["correct"] * 20:
        store.clock.now += DAY
        store.record(Attempt("2.2", "E1", outcome))
    assert Progress(pack, store).days_until_due["2.2"] == 11


def test_progress_ignores_the_case_of_an_id(make_pack, store):
    store.record(Attempt("é", "x", "incorrect", numbers="a=1", slips=("own",)))
    store.record(Attempt("É", "x", "correct", numbers="a=2"))
    progress = Progress(make_pack({"É.yaml": EXERCISE}), store)
    assert (progress.part_record("É", "x").attempts, progress.part_record("É", "x").mastered) == (
        2,
        True,
    )
    assert progress.days_until_due == {"É": 1}
    assert progress.frequent_slips()[0].drill == "É"
    store.forget("É")
    assert list(store.history()) == []


def test_an_exercise_that_is_gone_is_never_recommended(make_pack, store):
    store.record(Attempt("b", "x", "incorrect", slips=("own",)))
    progress = Progress(make_pack({"c.yaml": EXERCISE}), store)
    assert [slip.drill for slip in progress.frequent_slips()] == [""]
