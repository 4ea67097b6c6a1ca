import sqlite3
from contextlib import closing

import pytest

from tutor.study.store import HELP_LASTS, Attempt, Store


@pytest.mark.parametrize(
    ("outcomes", "solved", "mastered"),
    [
        ("correct", True, True),
        ("close unfinished follows correct", True, True),
        ("incorrect correct", True, False),
        ("hint correct", True, False),
        ("reveal correct correct", True, False),
        ("reveal", False, False),
        ("correct incorrect", True, False),
        ("reveal fresh correct", True, True),
        ("hint later correct", True, True),
    ],
)
def test_a_part_is_mastered_only_when_solved_unaided(store, outcomes, solved, mastered):
    numbers = "g=1"
    for outcome in outcomes.split():
        if outcome == "fresh":
            numbers = "g=2"
        elif outcome == "later":
            store.clock.now += HELP_LASTS + 1
        else:
            store.record(Attempt("4.1", "E", outcome, numbers=numbers))
    standing = store.part_records()["4.1", "E"]
    assert (standing.solved, standing.mastered) == (solved, mastered)


def test_packs_are_kept_apart(store):
    other = Store(store.database.path, "other", pytest.fail)
    for each in (store, other):
        each.record(Attempt("1.1", "a", "correct", answer="'); DROP TABLE attempts; --"))
    other.forget()
    assert (len(list(store.history())), list(other.history())) == (1, [])


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer tutor"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "not the tutor's"),
    ],
)
def test_a_store_that_cannot_be_trusted_is_left_alone_with_one_warning(store, spoil, advice):
    store.record(Attempt("4.1", "E", "correct"))
    spoil(store.database.path)
    before, warnings = store.database.path.read_bytes(), []
    again = Store(store.database.path, store.pack, warnings.append)
    again.record(Attempt("4.1", "E", "correct"))
    again.forget()
    assert store.database.path.read_bytes() == before
    assert len(warnings) == 1
    assert advice in warnings[0]


def test_a_full_disk_warns_once_and_keeps_what_was_there(store, monkeypatch):
    store.record(Attempt("4.1", "E", "correct"))
    connect = sqlite3.connect

    def without_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_room)
    full = Store(store.database.path, store.pack, (warnings := []).append)
    for _ in range(2):
        full.record(Attempt("4.1", "E", "correct", answer="1" * 50_000))
    assert len(warnings) == 1
    assert "disk is full" in warnings[0]
    assert len(list(full.history())) == 1


def test_a_locked_store_is_waited_for_once_and_catches_up_afterwards(store, monkeypatch):
    store.record(Attempt("4.1", "E", "correct"))
    connect, waits, warnings = sqlite3.connect, [], []

    def without_waiting(path, timeout, **options):
        waits.append(timeout)
        return connect(path, timeout=0, **options)

    locked = Store(store.database.path, store.pack, warnings.append)
    with closing(connect(store.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", without_waiting)
        for _ in range(3):
            locked.record(Attempt("4.1", "rate", "incorrect"))
    locked.record(Attempt("4.1", "rate", "correct"))
    assert 0 < waits[0] == sum(waits) <= 3
    assert ["locked by another program" in warning for warning in warnings] == [True]
    assert len(list(locked.history())) == 5
