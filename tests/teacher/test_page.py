"""What homework.html holds, the files that it saves, and the feedback that comes back."""

import json
import re
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tutor.api.teacher import assign, new_pack, select_for_homework
from tutor.cli.images import figure_as_picture
from tutor.errors import TutorError
from tutor.packs.pack import open_pack
from tutor.teacher import hand_ins, homework_page, html, record
from tutor.teacher.worksheet import worksheet_blocks
from tutor.teaching.markdown import escaped

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section"],
    ["Lee, Ann", "501", "ann@example.org", "A"],
    ["Ng, Bo", "502", "bo@example.org", "A"],
]


def saved_by(homework, place, answers, /, **changes):
    """Return the text of the file that the page saves for the student at this place."""
    assignment = record.load(homework.folder)
    sheet = assignment.sheet_id(assignment.students[place])
    return json.dumps(
        {"homework": assignment.public_id, "sheet": sheet, "answers": answers} | changes
    )


def right_file(homework, place, /, **changes):
    (_, *parts), *rows = homework.rows("key.csv")
    return saved_by(homework, place, dict(zip(parts, rows[place][1:], strict=True)), **changes)


def in_a_zip(homework, files, packing=ZIP_DEFLATED):
    with ZipFile(homework.root / "all.zip", "w", packing) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return homework.root / "all.zip"


def in_a_folder(homework, files):
    for name, text in files.items():
        path = homework.root / "all" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return homework.root / "all"


def feedback(homework):
    page = next((homework.folder / "feedback").glob("001*.html")).read_text(encoding="utf-8")
    return re.sub(r"<[^>]+>", "", page.partition("<main>")[2])


def test_the_page_holds_no_name_answer_secret_or_variant_number(homework):
    result = homework.assign(CANVAS, ["2.1"])
    page = (homework.folder / "homework.html").read_text(encoding="utf-8")
    private = [record.load(homework.folder).secret, "example.org", "Ann", "Solution"]
    private += [str(each.variants["2.1"]) for each in result.students]
    private += [answers[-1] for answers in homework.right_answers().values() if answers[-1][5:]]
    assert [each for each in private if each in page] == []
    assert "http" not in page.replace("https address", "").replace("http-equiv", "")


def test_the_page_is_written_again_for_a_latecomer_and_keeps_its_due_date(homework):
    homework.assign(2, ["2.2"], due="5 March")
    early = homework.saved("early.json", right_file(homework, 0))
    result = homework.assign(3, [])
    page = (homework.folder / "homework.html").read_text(encoding="utf-8")
    assert result.page
    assert "5 March" in page
    assignment = record.load(homework.folder)
    assert assignment.sheet_id(assignment.students[2]) in page
    assert homework.scores(early) == [2, None, None]


def test_the_due_date_can_be_moved_with_no_roster(homework):
    homework.assign(2, ["2.2"], due="5 March")
    result = assign(homework.folder, homework.pack, [], None, "", str, str, due="8 March")
    assert (result.added, len(result.students)) == (0, 2)
    assert "8 March" in (homework.folder / "homework.html").read_text(encoding="utf-8")


def test_a_teachers_own_file_of_that_name_is_left_alone(homework):
    homework.folder.mkdir()
    (homework.folder / "homework.html").write_text("mine")
    result = homework.assign(2)
    assert (result.page, (homework.folder / "homework.html").read_text()) == (None, "mine")
    assert "left alone" in result.notes[-1]


def test_a_class_past_the_limit_gets_sheets_but_no_page(homework, monkeypatch):
    monkeypatch.setattr(homework_page, "LARGEST_CLASS", 2)
    result = homework.assign(3)
    assert (result.page, result.added) == (None, 3)
    assert "limit of 2 students" in result.notes[-1]


@pytest.mark.parametrize("gathered", [in_a_zip, in_a_folder])
@pytest.mark.parametrize(
    "names",
    [
        ["leeann_501_9001_hw.json", "ngbo_LATE_502_9002_hw-1.json"],
        ["Ann Lee_7_assignsubmission_file/hw.json", "Bo Ng_8_assignsubmission_file_hw (1).json"],
        ["a/hw.JSON", "b/hw.json.txt"],
    ],
)
def test_files_are_marked_as_canvas_moodle_or_a_person_gathers_them(homework, gathered, names):
    homework.assign(CANVAS, ["2.2"])
    files = {names[0]: right_file(homework, 0), names[1]: "\ufeff" + right_file(homework, 1)}
    files |= {"__MACOSX/._hw.json": "x", ".DS_Store": "x", "again.json": right_file(homework, 0)}
    graded = homework.grade(gathered(homework, files))
    assert ([each.score for each in graded.students], graded.notes[:-1]) == ([2, 2], [])
    assert graded.unmatched == 0


@pytest.mark.parametrize("gathered", [in_a_zip, in_a_folder])
@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("b.json", lambda hw: right_file(hw, 1, homework="other"), "is for another homework"),
        ("b.json", lambda hw: right_file(hw, 1)[:-9], "is damaged"),
        ("b.json", lambda hw: "[" * 100_000, "is damaged"),
        ("b.json", lambda hw: saved_by(hw, 1, {"2.2 E1": 4}), "is damaged"),
        ("b.json", lambda hw: right_file(hw, 1, sheet="x"), "does not have"),
        ("b.json", lambda hw: saved_by(hw, 1, {"9.9 x": "1"}), "does not have"),
        ("b.json", lambda hw: right_file(hw, 1) + " " * 1_000_000, "limit of 1 MB"),
        ("scan.pdf", lambda hw: "%PDF", "was not saved from the page"),
        ("leeann_501_9_hw.json", lambda hw: right_file(hw, 1), "was handed in by ann@"),
        ("Ann Lee_7_assignsubmission_file/h.json", lambda hw: right_file(hw, 1), "handed in by"),
    ],
)
def test_a_file_in_doubt_is_reported_and_counts_for_nobody(homework, gathered, name, content, why):
    homework.assign(CANVAS, ["2.2"])
    files = {"a.json": right_file(homework, 0), name: content(homework)}
    graded = homework.grade(gathered(homework, files))
    assert [each.is_missing for each in graded.students] == [False, True]
    assert graded.unmatched == 1
    assert name in graded.notes[1]
    assert why in graded.notes[1]


def test_two_files_that_claim_one_student_are_both_reported(homework):
    homework.assign(CANVAS, ["2.2"])
    files = {"a.json": right_file(homework, 0), "b.json": saved_by(homework, 0, {"2.2 E1": "1"})}
    graded = homework.grade(in_a_zip(homework, files))
    assert graded.students[0].is_missing
    assert [note.count("2 different files") for note in graded.notes[2:4]] == [1, 1]


def test_a_damaged_file_given_by_name_does_not_stop_the_others(homework):
    homework.assign(CANVAS, ["2.2"])
    files = homework.saved("a.json", right_file(homework, 0)), homework.saved("b.json", "{")
    assert homework.scores(*files) == [2, None]


def test_a_file_and_a_row_that_differ_go_to_a_person(homework):
    homework.assign(CANVAS, ["2.2"])
    rows = [["Email", "2.2 E1"], ["ann@example.org", "-1"]]
    graded = homework.grade(rows, homework.saved("a.json", right_file(homework, 0)))
    assert (graded.students[0].score, graded.waiting) == (1, 1)


def test_an_answer_from_the_page_is_never_taken_for_a_date(homework):
    homework.assign(CANVAS, ["2.2"])
    graded = homework.grade(homework.saved("a.json", saved_by(homework, 0, {"2.2 E1": "45001"})))
    assert (graded.students[0].parts[0].verdict, graded.waiting) == ("incorrect", 0)


def test_the_wrong_zip_or_folder_leaves_the_gradebook_alone(homework, monkeypatch):
    homework.assign(CANVAS, ["2.2"])
    right = right_file(homework, 0)
    homework.grade(homework.saved("a.json", right))
    before = homework.rows("gradebook.csv")
    monkeypatch.setattr(hand_ins, "MAX_FILES", 3)
    monkeypatch.setattr(hand_ins, "MAX_BYTES", 5_000)
    for make, message in [
        (lambda: homework.saved("bad.zip", "PK"), "is not a zip"),
        (lambda: in_a_zip(homework, {}), "no answers saved"),
        (lambda: in_a_zip(homework, {"a.json": right}, ZIP_BZIP2), "unusual way"),
        (lambda: in_a_zip(homework, {"a.json": right + " " * 5_000}), "limit of 100 MB"),
        (lambda: in_a_zip(homework, dict.fromkeys("abcd", "")), "limit of 3 files"),
        (lambda: homework.folder, "limit of 3 files"),
    ]:
        with pytest.raises(TutorError, match=message):
            homework.grade(make())
    assert homework.rows("gradebook.csv") == before


def test_feedback_shows_the_question_the_working_the_slip_and_the_solution(homework):
    homework.assign(CANVAS, ["2.2"])
    variant = record.Variants(homework.pack, record.load(homework.folder).numbers).of(
        "2.2", record.load(homework.folder).students[0].variants["2.2"]
    )
    slipped = variant.valuation().altered("no-square")(variant.answer("E1"))
    working = f"E_0 = 0\nE_1 = {slipped}"
    homework.grade(homework.saved("a.json", saved_by(homework, 0, {"2.2 E1": working})))
    shown = feedback(homework)
    order = ["RMSprop warms up", "Incorrect, 0 of 1", working, "✓ True", "Yours:", "Solution"]
    assert sorted(order, key=shown.index) == order
    assert homework.right_answers()["ann@example.org"][1] in shown.partition("Solution")[2]


@pytest.mark.parametrize(
    ("exercise", "part"), [("1.1", "accumulates"), ("1.7", "doubled"), ("3.16", "repairs")]
)
def test_feedback_gives_an_option_in_words(homework, exercise, part):
    homework.assign(CANVAS, [exercise])
    header, own, _ = homework.rows("key.csv")
    letters = own[header.index(f"{exercise} {part}")]
    homework.grade(homework.saved("a.json", saved_by(homework, 0, {f"{exercise} {part}": letters})))
    assert re.search(r"You chose:\d?[A-Z]\. [^\n]{9}", feedback(homework))


def test_feedback_holds_the_solution_back_until_a_person_has_marked(homework):
    homework.assign(CANVAS, ["2.2"])
    file = homework.saved("a.json", saved_by(homework, 0, {"2.2 E1": "((0.4", "2.2 E2": "1"}))
    homework.grade(file)
    waiting = feedback(homework)
    header, row = homework.rows("to-mark.csv")
    homework.saved("hw/to-mark.csv", [header, ["0.5", row[1], "Mind <the> brackets", *row[3:]]])
    homework.grade(file)
    marked = feedback(homework)
    assert "To be marked by a person" in waiting
    assert "Solution" not in waiting
    assert "Solution" in marked
    assert "Your teacher says: Mind &lt;the&gt; brackets" in marked
    assert not re.search("nreadable|clos", waiting + marked.partition("Solution")[0])


def test_every_built_in_exercise_is_typeset_as_it_would_be_with_no_cache(pack):
    variants = [pack.variant(entry.id, 1) for entry in pack.exercises]
    blocks = worksheet_blocks(pack, variants, "solutions", lambda figure: "", "All")
    for block in filter(None, blocks[2:]):
        converted = html.html([block])
        assert converted == html._converted(block)
        if "<pre>" not in converted:
            assert not re.search(r"[$\\]|<code>|!--", converted), block


@pytest.mark.parametrize(
    "text",
    ["<b>x</b>", "[a](https://example.org)", "![a](data:image/svg+xml;base64,AA)", "$x$ {0}"],
)
def test_text_is_never_read_as_markup(text):
    assert html.html([escaped(text)]).striptags() == text
    assert html.html([escaped(text)]).count("<") == 2


def test_a_figure_is_a_picture_with_words_for_those_who_cannot_see_it(pack):
    blocks = worksheet_blocks(pack, [pack.variant("3.18")], "questions", figure_as_picture, "A")
    assert re.search(r'<img src="data:image/svg\+xml;[^"]+" alt="A plot of ', html.html(blocks))


def test_homework_mixes_a_packs_own_exercises_with_built_in_ones(homework, home):
    new_pack(homework.root / "mine")
    homework.pack = open_pack(homework.root / "mine", home / "cache")
    chosen = select_for_homework(homework.pack, ["4.1", "1.2", "c3"], None, False, "")
    assert chosen == ["4.1", "1.2", "C3"]
    homework.assign(CANVAS, chosen)
    sheet = next((homework.folder / "sheets").iterdir()).read_text(encoding="utf-8")
    assert escaped(homework.pack.entry("1.2").title) in sheet
    student = homework.grade(homework.saved("a.json", right_file(homework, 0))).students[0]
    assert {part.exercise for part in student.parts if part.verdict == "correct"} == set(chosen)


def test_a_built_in_exercise_is_not_borrowed_by_a_pack_that_changes_a_rule(homework, home, pack):
    new_pack(homework.root / "mine")
    (homework.root / "mine/rules").mkdir(exist_ok=True)
    (homework.root / "mine/rules/adagrad.yaml").write_bytes(pack.sources["rules/rmsprop.yaml"])
    homework.pack = open_pack(homework.root / "mine", home / "cache")
    with pytest.raises(TutorError, match=r"own rules/adagrad\.yaml"):
        homework.assign(CANVAS, ["2.1"])


def test_feedback_shows_how_one_line_was_read_and_keeps_several_lines_apart(homework):
    homework.assign(1, ["2.2"])
    homework.grade([["Email", "2.2 E1", "2.2 E2"], ["s0@example.org", "700*11", "5000\n6000"]])
    (page,), (summary,) = (homework.folder.glob(f"feedback/*.{each}") for each in ("html", "md"))
    assert "Read as" in page.read_text("utf-8")
    assert "5000 6000" not in summary.read_text("utf-8")
    assert "\n6000" in summary.read_text("utf-8")
