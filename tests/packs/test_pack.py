import os
from types import SimpleNamespace

import pytest

from tutor.errors import BrokenFile
from tutor.packs import cache, client

EXERCISE = (
    "title: One\nrule: mine\ngiven: {g_1: 3}\nquestion: Well?\nparts: {x: {ask: X, answer: x_2}}\n"
)
RULE = "steps:\n  x_t: x_{t-1} + g_t\n"
FILES = {"a.yaml": EXERCISE, "b.yaml": EXERCISE, "rules/mine.yaml": RULE}


@pytest.fixture
def derived(make_pack):
    """Opens the pack, and returns the files that had to be derived, and a's answer."""

    def reopen(changes):
        files = []
        pack = make_pack(FILES | changes, progress=lambda stale: files.extend(stale) or stale)
        return files, pack.variant("a").value("x").value

    return reopen


def test_only_what_has_changed_is_derived_again(derived):
    assert derived({}) == (["a.yaml", "b.yaml"], 6)
    assert derived({}) == ([], 6)
    assert derived({"a.yaml": EXERCISE.replace("x_2", "x_3")}) == (["a.yaml"], 9)
    assert derived({"rules/mine.yaml": RULE.replace("g_t", "g_t^2")}) == (["a.yaml", "b.yaml"], 18)


def test_new_code_derives_everything_again(derived, monkeypatch):
    derived({})
    monkeypatch.setattr(cache, "code_digest", lambda: "another version")
    assert derived({}) == (["a.yaml", "b.yaml"], 6)


@pytest.mark.parametrize(
    "damage", [lambda b: b[:100], lambda b: b.replace(b"2*g_1", b"7*g_1"), lambda b: b"\xff\x00"]
)
def test_a_damaged_cache_never_gives_a_wrong_answer(derived, tmp_path, damage):
    derived({})
    (file,) = (tmp_path / "cache").glob("*.msgpack")
    file.write_bytes(damage(file.read_bytes()))
    assert derived({}) == (["a.yaml", "b.yaml"], 6)


def test_an_unwritable_cache_is_no_error(derived, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert derived({})[1] == 6


def test_a_derivation_that_takes_too_long_is_stopped_and_spares_the_rest(make_pack, monkeypatch):
    monkeypatch.setattr(client, "CPU_LIMIT", 1)
    endless = EXERCISE.replace("x_2", '"(1 + 1/10^9)^(10^9)"')
    pack = make_pack(FILES | {"a.yaml": endless})
    assert [entry.id for entry in pack.exercises] == ["b"]
    assert "longer than the limit" in pack.problems[0].message


def test_a_worker_that_dies_is_not_remembered_as_a_broken_exercise(make_pack, derived, monkeypatch):
    ask = client.Worker._exchange

    def killed_first(worker, job):
        if not hasattr(job, "library"):
            worker._process.kill()
        return ask(worker, job)

    with monkeypatch.context() as patch:
        patch.setattr(client.Worker, "_exchange", killed_first)
        assert "SymPy was stopped" in make_pack(FILES).problems[0].message
    assert derived({}) == (["a.yaml", "b.yaml"], 6)


def test_a_pack_of_a_later_format_is_refused(make_pack):
    with pytest.raises(BrokenFile, match="Upgrade"):
        make_pack({"pack.yaml": "format: 2\nname: later\nnew_key: 1\n"})


def test_ids_are_in_teaching_order_and_ignore_case(pack):
    ids = [entry.id for entry in pack.exercises]
    assert ids.index("1.1") < ids.index("5.9") < ids.index("5.10") < ids.index("C1")
    assert pack.entry("c3").id == "C3"


def test_another_sympy_changes_the_caches_key(tmp_path, monkeypatch):
    (release := tmp_path / "release.py").write_text("__version__ = '1.9'")
    monkeypatch.setattr(cache, "find_spec", lambda _: SimpleNamespace(origin=str(release)))
    before = cache.code_digest()
    release.write_text("__version__ = '1.10'")
    assert cache.code_digest() != before


def test_editing_code_in_a_subfolder_changes_the_caches_key(tmp_path, monkeypatch):
    (file := tmp_path / "marking" / "reading" / "working.py").parent.mkdir(parents=True)
    file.write_text("")
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    before = cache.code_digest()
    file.write_text("# edited")
    assert cache.code_digest() != before


def test_a_file_whose_name_is_not_utf_8_is_left_out(make_pack):
    pack = make_pack(FILES | {os.fsdecode(b"caf\xe9.yaml"): EXERCISE})
    assert [entry.id for entry in pack.exercises] == ["a", "b"]
    assert [str(each) for each in pack.problems] == [
        "caf?.yaml:1: Its name is not UTF-8. Rename it."
    ]


def test_a_bug_in_the_worker_is_shown(make_pack, tmp_path, monkeypatch):
    bug = "import tutor.engine.derive as module; del module.to_tree"
    (tmp_path / "sitecustomize.py").write_text(bug)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "bug in the tutor: NameError: name 'to_tree'" in make_pack(FILES).problems[0].message
