"""From a roster to a gradebook."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import sqrt

import pytest

from tutor import saving
from tutor.errors import TutorError

HEADER = ["Email", "2.1 G1", "2.1 G2", "2.1 step1", "2.1 step2"]
SECOND_STEPS = {
    "": lambda eta, a, b: eta * b / sqrt(a * a + b * b),
    "no-root": lambda eta, a, b: eta * b / (a * a + b * b),
    "no-square": lambda eta, a, b: eta * b / sqrt(a + b),
    "stale-accumulator": lambda eta, a, b: eta * b / a,
}


def verdicts(student):
    return [part.verdict for part in student.parts]


def test_every_planted_slip_is_found_and_the_gradebook_keeps_the_roster(tutor, homework, home):
    emails = [f"s{n}@example.org" for n in range(120)]
    roster = homework.saved("roster.csv", [["Group", "Email"], *(["B", e] for e in emails)])
    said = tutor("assign", "hw", "2.1", "--roster", roster).stdout
    planted, rows = [], [HEADER]
    for n, (email, sheet) in enumerate(
        zip(emails, sorted((homework.folder / "sheets").iterdir()), strict=True)
    ):
        found = re.search(r"eta = ([\d.]+).*g_\{1\} = (\d+).*g_\{2\} = (\d+)", sheet.read_text())
        eta, a, b = map(float, found.groups())
        planted.append(list(SECOND_STEPS)[n % 4])
        rows.append([email, a * a, a * a + b * b, eta, SECOND_STEPS[planted[-1]](eta, a, b)])
    assert len({tuple(homework.givens(n, "2.1")) for n in range(120)}) == 120
    assert not re.search(r"\d{5}", said)

    result = json.loads(tutor("grade", "hw", homework.saved("r.csv", rows), "--json").stdout)

    for slip, student in zip(planted, result["students"], strict=True):
        last = student["parts"][-1]
        assert slip in last["slips"] if slip else last["verdict"] == "correct"
    likeliest = Counter(s for each in result["students"] for s in each["parts"][-1]["slips"][:1])
    assert {each["slip"]: each["students"] for each in result["slips"]} == likeliest
    assert homework.rows("gradebook.csv") == [
        ["Group", "Email", "hw"],
        *(["B", email, "3" if slip else "4"] for email, slip in zip(emails, planted, strict=True)),
    ]
    assert not (home / "progress.sqlite3").exists()


def test_a_formula_earns_nothing_and_a_slip_is_followed_through(homework):
    homework.assign(2, ["2.1"])
    eta, a, b = homework.givens(1, "2.1")
    wrong = a * a + b * b + 37
    rows = [
        HEADER,
        ["s0@example.org", "g_1^2", "g_1^2 + g_2^2", "eta", "eta*g_2/sqrt(g_1^2 + g_2^2)"],
        ["s1@example.org", f"{a}^2", wrong, "", eta * b / sqrt(wrong)],
    ]
    symbolic, slipped = homework.grade(rows, follows=0.75).students
    assert symbolic.score == 0
    assert verdicts(slipped) == ["correct", "incorrect", "blank", "follows"]
    assert slipped.score == 1.75


def test_a_latecomer_changes_nothing_that_was_written(homework):
    homework.assign(3)
    files = [p for p in homework.folder.rglob("*.*") if p.stem not in ("assignment", "homework")]
    before = [path.read_bytes() for path in files]
    assert homework.assign(4, []).added == 1
    assert [path.read_bytes() for path in files] == before
    assert [row[0] for row in homework.rows("key-2.csv")] == ["Student", "s3@example.org"]
    assert len({tuple(homework.givens(n, "2.1")) for n in range(4)}) == 4
    with pytest.raises(TutorError, match="name a new folder"):
        homework.assign(4, ["2.2"])


def test_too_few_sets_of_numbers_are_said_to_be(homework):
    assert "share" in homework.assign(3, ["3.2"]).notes[0]


def test_an_edit_of_what_was_set_is_reported(homework):
    homework.assign(1)
    with (homework.folder / "exercises/level-2/2.1.yaml").open("a") as file:
        file.write("# edited\n")
    assert "edited" in homework.grade(homework.rows("key.csv")).notes[0]


def test_a_broken_copy_of_what_was_set_is_named(homework):
    homework.assign(1, ["2.1"])
    (homework.folder / "exercises/level-2/2.1.yaml").write_text("title: [")
    with pytest.raises(TutorError, match=r"2\.1\.yaml"):
        homework.grade(homework.rows("key.csv"))


def test_code_is_never_run(homework):
    homework.assign(1, ["5.6"])
    header, row = homework.rows("key.csv")
    trace = homework.root / "ran"
    answers = [row[0], *[f"open({str(trace)!r}, 'w')"] * (len(row) - 1)]
    assert homework.grade([header, answers]).waiting
    assert not trace.exists()


def test_a_students_text_becomes_no_formula_markup_or_path(homework):
    name = "../../=cmd|<b>"
    homework.assign([["Name"], [name], ["=1+1"]], ["4.1"])
    homework.grade([["Name", "4.1 interpret"], [name, "=SUM(A1) <script> [a](b) \x1b[2J"]])
    written = list(homework.root.rglob("*.md"))
    assert {path.parent.name for path in written} == {"sheets", "feedback"}
    assert not any(re.search(r"(?<!\\)[<\[]|\x1b", path.read_text()) for path in written)
    for file in ("gradebook.csv", "to-mark.csv", "key.csv", "responses.csv"):
        assert not any(cell.startswith("=") for row in homework.rows(file) for cell in row)
    assert homework.grade(homework.rows("key.csv")).students[1].score == 3


def test_a_latecomer_is_marked_with_the_rest_and_has_a_name(tutor, homework):
    homework.assign(2, ["2.2"])
    late = homework.saved("late.csv", "Mail\nlate@example.org\n")
    assert "responses.csv hw/responses-2.csv" in tutor("assign", "hw", "--roster", late).stdout
    homework.grade(homework.rows("key.csv"), homework.rows("key-2.csv"))
    assert homework.rows("gradebook.csv")[2:] == [
        ["N 1", "s1@example.org", "2"],
        ["", "late@example.org", "2"],
    ]


def test_a_sheet_has_the_starter_of_its_code(homework):
    homework.assign(1, ["5.6"])
    sheet = next((homework.folder / "sheets").iterdir()).read_text()
    assert "def adagrad(" in sheet
    assert "variant" not in sheet


def test_the_tutors_own_files_are_not_responses(tutor, homework):
    homework.assign(2, ["2.2"])
    for _ in range(2):  # the second time, the gradebook and the list to mark are among them
        done = tutor("grade", "hw", *homework.folder.glob("*.csv"), "--json")
        assert [each["is_missing"] for each in json.loads(done.stdout)["students"]] == [True, True]
    for name in ("key.csv", "gradebook.csv"):
        assert "another name" in tutor("grade", "hw", f"hw/{name}").stderr


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ("Name\nAnn\nBen\n", "Name,Email\nAnn,a@x.org\nBen,b@x.org\nCy,c@x.org\n", "c@x.org"),
        ("ID\n007\n008\n", "Email,ID\na@x.org,7\nb@x.org,8\nc@x.org,9\n", "c@x.org"),
        ("Login\nal1\nbe2\n", "Email\nal1@x.org\nbe2@x.org\ncy3@x.org\n", "cy3@x.org"),
        ("Name,Email\nAnn,a@x.org\nBen,b@x.org\n", "Name,Email\nAnn,c@x.org\n", "c@x.org"),
        ("Name\nAnn Lee\nBen Roy\n", "First,Last\nAnn,Lee\nAnn,Roy\n", "Ann Roy"),
    ],
)
def test_only_the_latecomer_gets_a_sheet_whatever_the_rosters_columns(
    homework, first, second, added
):
    homework.assign(first, ["2.2"])
    assert [each.student for each in homework.assign(second, []).students[2:]] == [added]
    assert homework.assign(second, []).added == 0
    assert homework.scores(homework.rows("key.csv"), homework.rows("key-2.csv")) == [2, 2, 2]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("Email,ID\na@x.org,502\n", "whether row 2 is a new student"),
        ("Email,ID\nnew@x.org,502\n", "whether row 2 is a new student"),
        ("Name\nAnn Lee\n", "cannot tell who is new"),
    ],
)
def test_a_latecomer_who_may_have_a_sheet_already_is_asked_about(homework, second, cause):
    homework.assign("Email,ID\na@x.org,501\nb@x.org,502\n", ["2.2"])
    with pytest.raises(TutorError, match=cause):
        homework.assign(second, [])


def test_assigning_twice_at_once_loses_no_student(tutor, homework):
    emails = [[f"{group}{n}@x.org" for n in range(30)] for group in "abc"]
    rosters = [homework.saved(f"{each[0]}.csv", "\n".join(each)) for each in emails]
    with ThreadPoolExecutor() as threads:
        done = threads.map(lambda file: tutor("assign", "hw", "2.2", "--roster", file), rosters)
    assert [each.returncode for each in done] == [0, 0, 0]
    keys = [homework.rows(path.name) for path in homework.folder.glob("key*.csv")]
    assert homework.scores(*keys) == [2] * 90


@pytest.mark.parametrize("file", ["slips.yaml", "assignment.json", "002-", "key", "responses"])
def test_an_interrupted_assign_is_finished_by_running_it_again(homework, monkeypatch, file):
    real_save, failures = saving.save, count()

    def save_until_interrupted(path, content):
        if path.name.startswith(file) and next(failures) == 0:
            raise KeyboardInterrupt
        real_save(path, content)

    monkeypatch.setattr(saving, "save", save_until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        homework.assign(3, ["2.2"])
    assert homework.assign(3, ["2.2"]).added == 3
    assert {path.name for path in homework.folder.glob("*.csv")} == {"key.csv", "responses.csv"}
    assert len(list((homework.folder / "sheets").iterdir())) == 3
    assert homework.scores(homework.rows("key.csv")) == [2, 2, 2]
