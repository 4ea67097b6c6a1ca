"""Rosters and responses as they really come."""

from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tutor.errors import TutorError

ROSTERS = {
    "byte-order mark": "\ufeffEmail,Name\r\na@x.org,Ä\r\nb@x.org,B\r\n",
    "semicolons": "Name;E-Mail;Note\nOne, A;a@x.org;1,5\nTwo, B;b@x.org;2,5\n",
    "tabs": "Name\tEmail\nOne, A\ta@x.org\nTwo, B\tb@x.org\n",
    "Excel's own line": "sep=;\nName;Email\nA;a@x.org\nB;b@x.org\n",
    "no header": "a@x.org\nb@x.org",
    "blank rows": "\nName,Email\n,\nA, a@x.org \n\nB,b@x.org\n,\n",
    "a title": "Class list,\nName,Email\nA,a@x.org\nB,b@x.org\n",
    "two rows of header": "Person,,Contact\nFirst,Last,Email\nA,One,a@x.org\nB,Two,b@x.org\n",
    "a row of explanations": "Name,Email\nin full,at work\nA,a@x.org\nB,b@x.org\n",
    "Canvas's other rows": (
        "Student,ID,SIS Login ID,Section,Quiz (1)\n,,,,Manual Posting\n Points Possible,,,,5\n"
        'A,11,a@x.org,S,1\nB,12,b@x.org,S,2\n"Student, Test",13,' + "0f" * 20 + ",S,\n"
    ),
    "a repeat": "Email\na@x.org\nb@x.org\nA@X.org\n",
}


@pytest.mark.parametrize("roster", ROSTERS.values(), ids=ROSTERS)
def test_a_roster_is_read_however_it_was_saved(homework, roster):
    students = homework.assign(roster, ["2.2"]).students
    assert [each.student for each in students] == ["a@x.org", "b@x.org"]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("", "is empty"),
        ("Name\nA\nA\n", "rows 2 and 3"),
        ("Name,Email\nAnn,a@x.org\nBen,a@x.org\n", "rows 2 and 3"),
        ("Student,ID,Section,hw (1),hw (2)\nA,11,S,,\n", "could each be this homework's"),
        ('Name,Email\n"A,a@x.org\n', "quotation mark"),
        ("Name,Email\nOne, A,a@x.org\nB,b@x.org\nC,c@x.org\n", "row 2 has more cells"),
        pytest.param("Name" + ",a" * 2_000, "2,000 columns", id="wide"),
        ("E\0m\0", "UTF-8"),
    ],
)
def test_a_roster_that_is_in_doubt_is_refused(homework, roster, cause):
    with pytest.raises(TutorError, match=cause):
        homework.assign(roster)
    assert not any(homework.folder.glob("[!.]*"))


def test_canvas_gets_its_own_layout_back(homework):
    roster = [["Student", "ID", "Section"], ["    Points Possible", "", ""], ["One, A", "007", "1"]]
    homework.assign(roster, ["2.2"])
    _, (_, first, second) = homework.rows("key.csv")
    homework.grade([["ID", "2.2 E1", "2.2 E2"], ["7", first, second]])
    header, points, student = homework.rows("gradebook.csv")
    assert header == [*roster[0], "hw"]
    assert (points[0].strip(), points[-1], student) == ("Points Possible", "2", [*roster[2], "2"])


def test_semicolons_and_decimal_commas_earn_the_same_marks(homework):
    homework.assign(30, ["2.1", "2.2"])
    lines = [";".join(row) for row in homework.rows("key.csv")]
    european = [lines[0], *(line.replace(".", ",").replace(",org", ".org") for line in lines[1:])]
    assert {each.score for each in homework.grade("\r\n".join(european)).students} == {6}


def test_whatever_is_odd_is_reported_by_row(homework):
    homework.assign(4, ["2.2"])
    _, first, second, third, _ = homework.rows("key.csv")
    result = homework.grade(
        [
            ["Timestamp", "Email Address", "2.2 e1: after one step", "2.2 E2"],
            ["1/2/2027", first[0].upper(), "1", "1"],
            [],
            ["1/2/2027", "stranger@example.org", "1", "1"],
            ["1/3/2027", *first],
            ["1/3/2027", second[0], "02-Jan", second[2]],
            ["1/3/2027", third[0], "0", "4", third[2]],
        ]
    )
    notes = "\n".join(result.notes)
    assert 'Row 4: "stranger@example.org" is not on the roster' in notes
    assert "Row 5 is a resubmission by s0@example.org, and replaces row 2" in notes
    assert 'Row 6: 2.2 E1 is "02-Jan", which looks like a date' in notes
    assert "Row 7 has more cells" in notes
    assert "s3@example.org is missing" in notes
    assert [row[-1] for row in homework.rows("gradebook.csv")] == ["hw", "2", "1", "0"]
    assert result.waiting == 3


@pytest.mark.parametrize(
    ("responses", "cause"),
    [
        ("Email,Q1\ns0@example.org,1\n", "no column is headed"),
        ("Email,2.2 E1,2.2 e1\ns0@example.org,1,2\n", "two columns"),
        ("Email,2.2 E1\nother@example.org,1\n", "no column holds students"),
    ],
)
def test_responses_that_are_in_doubt_are_refused(homework, responses, cause):
    homework.assign(1, ["2.2"])
    with pytest.raises(TutorError, match=cause):
        homework.grade(responses)


def test_columns_that_could_be_taken_for_each_other_go_by_their_headings(homework):
    homework.assign("Name,ID,SIS ID\nA,1,2\nB,2,3\nC,3,4\n", ["2.2"])
    students = homework.grade("SIS ID,2.2 E1\n2,1\n3,1\n").students
    assert [each.is_missing for each in students] == [False, False, True]
    result = homework.grade("Number,2.2 E1\n2,1\n3,1\n")
    assert (result.unmatched, all(each.is_missing for each in result.students)) == (2, True)


def test_a_partners_email_is_not_the_students(homework):
    homework.assign("Email\na@x.org\nb@x.org\nc@x.org\n", ["2.2"])
    result = homework.grade("Partner,Email,2.2 E1\nb@x.org,me@y.org,1\nc@x.org,a@x.org,1\n")
    assert [each.is_missing for each in result.students] == [False, True, True]


def test_a_quizs_own_columns_and_dashes_are_no_answers(homework):
    homework.assign(1, ["2.2"])
    result = homework.grade("Email,2.2 E1,2.2 E1 [Score],2.2 E2\ns0@example.org,-,0 / 1,77\n")
    assert [part.verdict for part in result.students[0].parts] == ["blank", "incorrect"]


def test_a_workbook_from_microsoft_forms_is_marked(homework):
    roster = [["ID", "Email"], [1, "a@x.org"], [2, "b@x.org"], [3, "c@x.org"]]
    homework.assign(homework.workbook("class.xlsx", roster), ["2.2"])
    key = homework.right_answers()
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Total points"]
    for part in ("2.2 E1", "2.2 E2"):
        header += [part, f"Points - {part}", f"Feedback - {part}"]

    def row(number, hour, email, first, second):
        times = datetime(2027, 1, 2, 8), datetime(2027, 1, 2, hour)
        return [number, *times, email, "", 2, float(first), 1, "Good", float(second), 1, None]

    rows = [row(2, 11, "b@x.org", *key["b@x.org"]), row(1, 9, "b@x.org", 777, 777)]
    rows.append(row(3, 9, "a@x.org", key["a@x.org"][0], 777))
    assert homework.scores(homework.workbook("r.xlsx", [header, *rows])) == [1, 2, None]


def test_a_workbook_that_is_damaged_or_too_large_is_refused(homework):
    with pytest.raises(TutorError, match="cannot be opened as an Excel workbook"):
        homework.assign(homework.saved("class.xlsx", "Email\na@x.org\n"))
    with ZipFile(homework.root / "class.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(50_000_001))
    with pytest.raises(TutorError, match="50 MB unpacked"):
        homework.assign(homework.root / "class.xlsx")


def test_moodles_numbered_responses_are_the_parts_in_order(homework):
    homework.assign("First name,Last name\nAnn,Lee\nAnn,Roy\n", ["2.2"])
    header = ["Surname", "First name", "State", "Grade/2.00", "Response 1", "Response 2"]
    row = ["Roy", "Ann", "Finished", "0.00", *homework.right_answers()["Ann Roy"]]
    assert homework.scores([header, row]) == [None, 2]
    with pytest.raises(TutorError, match="1 numbered responses, for 2 parts"):
        homework.grade([header[:-1], row[:-1]])


def test_the_name_of_a_sheet_keeps_its_accents(homework):
    students = homework.assign("Name\nJose\u0301 Núñez\n李明\n", ["2.2"]).students
    assert [each.sheet.rpartition("-")[2] for each in students] == ["José_Núñez.md", "李明.md"]
