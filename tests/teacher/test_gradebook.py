"""The gradebook, as Canvas and Moodle would import it."""

import pytest

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Notes", "Quiz (11)", "hw (12)", "Final Score"],
    ["    Points Possible", "", "", "", "", "5.00", "10.00", "(read only)"],
    ["Lee, Ann", "501", "a@x.org", "A", "Ill", "4.00", "", "80.00"],
    ["Roy, Ben", "502", "b@x.org", "A", "", "3.00", "1.00", "60.00"],
    ["Fox, Cy", "503", "c@x.org", "B", "", "5.00", "EX", "100.00"],
]
MOODLE = [
    [
        *("First name", "Last name", "ID number", "Department", "Email address"),
        *("Quiz: Week 1 (Real)", "Assignment: hw (Real)", "Assignment: hw (Percentage)"),
        "Last downloaded from this course",
    ],
    ["Ann", "Lee", "501", "", "a@x.org", "4.00", "-", "-", "1798880000"],
    ["Ben", "Roy", "502", "", "b@x.org", "-", "-", "-", "1798880000"],
    ["Cy", "Fox", "503", "", "c@x.org", "5.00", "8.00", "80.00 %", "1798880000"],
]


def graded(homework, roster):
    """Mark a perfect paper by Ann, half of one by Ben, and none by Cy."""
    homework.assign(roster, ["2.2"])
    header, ann, ben, _ = homework.rows("key.csv")
    return homework.grade([header, ann, ben[:2]])


def test_canvas_gets_this_homeworks_marks_alone_and_scaled(homework):
    notes = graded(homework, CANVAS).notes
    assert homework.rows("gradebook.csv") == [
        ["Student", "ID", "SIS Login ID", "Section", "hw (12)"],
        ["Points Possible", "", "", "", "10"],
        ["Lee, Ann", "501", "a@x.org", "A", "10"],
        ["Roy, Ben", "502", "b@x.org", "A", "5"],
    ]
    assert "out of 10 in the roster, and the homework is out of 2" in notes[-1]


def test_canvas_gets_its_own_order_of_columns_and_no_test_student(homework):
    roster = [*CANVAS, ["Student, Test", "999", "0a" * 20, "A", "", "", "", ""]]
    graded(homework, [[row[0], *reversed(row[1:])] for row in roster])
    assert homework.rows("gradebook.csv")[2] == ["Lee, Ann", "501", "a@x.org", "A", "10"]


def test_moodle_gets_this_homeworks_marks_alone(homework):
    notes = graded(homework, MOODLE).notes
    assert homework.rows("gradebook.csv") == [
        ["First name", "Last name", "ID number", "Email address", "Assignment: hw (Real)"],
        ["Ann", "Lee", "501", "a@x.org", "2"],
        ["Ben", "Roy", "502", "b@x.org", "1"],
    ]
    assert "make its maximum grade 2" in notes[-1]


@pytest.mark.parametrize(
    ("roster", "header"),
    [
        (
            [MOODLE[0], MOODLE[1], ["Ben", "Roy", "", *MOODLE[2][3:]], MOODLE[3]],
            ["First name", "Last name", "Email address", "Assignment: hw (Real)"],
        ),
        (
            [["Vorname", "Nachname", "Nr", "Ort", "E-Mail", "A", "B", "C", "Zuletzt"], *MOODLE[1:]],
            ["E-Mail", "hw"],
        ),
    ],
    ids=["an id that one student lacks", "another language"],
)
def test_moodle_gets_no_column_that_would_spoil_the_import(homework, roster, header):
    graded(homework, roster)
    assert homework.rows("gradebook.csv")[0] == header
