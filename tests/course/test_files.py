"""Files as people save them."""

import pytest

from tutor.kinds import mark

EXERCISE = """\
id: 4.10
title: Café prices
given: {price: 4.10, eps: 1e-8}
question: A crème costs {{price}}.
parts:
  total:
    ask: And ten?
    answer: 10*price + eps
  cheap:
    ask: Is that cheap?
    options:
      - {text: yes, right: no}
      - {text: no, right: yes}
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yaml", EXERCISE.encode()),
        ("a.yaml", EXERCISE.encode("utf-8-sig")),
        ("a.yaml", EXERCISE.replace("\n", "\r\n").encode()),
        ("a.yaml", f"---\n{EXERCISE}...\n".encode()),
        ("leçon 1/été.yml", EXERCISE.encode()),
    ],
)
def test_ordinary_ways_of_saving_give_the_same_exercise(make_pack, name, content):
    variant = make_pack({name: content}).variant("4.10")
    assert variant.exercise.title == "Café prices"
    assert str(variant.value("total").value) == "41.00000001"
    assert mark(variant, "cheap", "no").verdict == "correct"


BOMB = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 10)}]\n"
    for old, new in zip("abcdefg", "bcdefgh", strict=True)
)


@pytest.mark.parametrize(
    ("content", "line", "says"),
    [
        (EXERCISE.replace("  total", "\ttotal").encode(), 6, "tab"),
        (EXERCISE.encode("cp1252"), 2, "not UTF-8"),
        (EXERCISE.encode("utf-16"), 1, "not UTF-8"),
        (EXERCISE.replace("title", "titel").encode(), 2, 'Did you mean "title"'),
        ((EXERCISE + "title: Again\n").encode(), 14, "repeated"),
        (EXERCISE.replace("And ten?", "Note: ten").encode(), 7, "quote text"),
        (EXERCISE.replace("A crème costs ", "").replace("}.", "}").encode(), 4, "needs quotes"),
        (EXERCISE.replace("title: ", "title:\xa0").encode(), 3, "no-break space"),
        (b"", 1, "empty"),
        (b"- a list", 1, "key: value"),
        (b"#" * 1_000_001, 1, "1 MB"),
        (BOMB.encode(), 6, "aliases expanded"),
        (b"a: " + b"[" * 50 + b"]" * 50, 1, "20 levels"),
        (b"a: &a [*a]", 1, "needs quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause_and_spares_the_others(make_pack, content, line, says):
    pack = make_pack({"bad.yaml": content, "good.yaml": EXERCISE.replace("4.10\n", "good\n")})
    assert [entry.id for entry in pack.exercises] == ["good"]
    assert any((p.file, p.line) == ("bad.yaml", line) and says in p.message for p in pack.problems)


def test_a_python_tag_is_only_text(make_pack, tmp_path):
    call = f"!!python/object/apply:os.mkdir [{tmp_path / 'ran'}]"
    assert make_pack({"a.yaml": EXERCISE.replace("Café prices", call)}).problems
    assert not (tmp_path / "ran").exists()


def test_a_link_out_of_the_pack_is_not_followed(make_pack, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/a.yaml").write_text(EXERCISE, "utf-8")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/a.yaml").symlink_to(tmp_path / "outside/a.yaml")
    (tmp_path / "pack/folder").symlink_to(tmp_path / "outside")
    pack = make_pack({})
    assert not pack.exercises
    assert "links out of the pack" in pack.problems[0].message
