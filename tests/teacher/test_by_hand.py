"""What a person writes in to-mark.csv."""

import pytest

from tutor.errors import TutorError
from tutor.teacher.by_hand import HEADER, ByHand


@pytest.fixture
def key(homework):
    """The right answers of three students, each with one explanation for a person to mark."""
    homework.assign(3, ["4.1"])
    return homework.rows("key.csv")


def write(homework, row, **cells):
    """Fill in cells of a row of the list. Row 0 is a new one, and a new heading adds a column."""
    header, *rows = homework.rows("to-mark.csv")
    header += [heading for heading in cells if heading not in header]
    rows = [each + [""] * (len(header) - len(each)) for each in [*rows, []]]
    for heading, text in cells.items():
        rows[row - 1][header.index(heading)] = text
    homework.saved("hw/to-mark.csv", [header, *rows])


def feedback(homework, student):
    return sorted((homework.folder / "feedback").glob("*.md"))[student].read_text("utf-8")


def test_marks_comments_and_other_columns_survive(homework, key):
    assert homework.grade(key).waiting == 3
    write(homework, 1, Mark="0,5", Comment="- say why")
    write(homework, 2, **{"Second marker": "agrees"})
    write(homework, 0, Comment="Finish on Monday")
    for _ in range(2):
        result = homework.grade(key)
        assert ([each.score for each in result.students], result.waiting) == ([3.5, 3, 3], 2)
    header, _, second, _, remark = homework.rows("to-mark.csv")
    assert (header[-1], second[-1], remark[2]) == ("Second marker", "agrees", "Finish on Monday")
    assert "\n\\- say why" in feedback(homework, 0)


def test_a_mark_is_kept_but_not_counted_while_the_answer_is_another(homework, key):
    homework.grade(key)
    write(homework, 1, Mark="1")
    result = homework.grade([key[0], [*key[1][:-1], "Another explanation."], *key[2:]])
    assert (result.students[0].score, "not here" in result.notes[0]) == (3, True)
    assert homework.scores(key)[0] == 4


def test_marks_that_are_saved_while_the_class_is_marked_count(homework, key):
    homework.grade(key)

    def saving_meanwhile(students):
        write(homework, 1, Mark="1")
        return students

    assert homework.scores(key, progress=saving_meanwhile) == [4, 3, 3]


def test_marks_that_are_saved_just_after_the_list_is_read_count(homework, key, monkeypatch):
    homework.grade(key)
    mark_for = ByHand.mark_for

    def saving_meanwhile(*arguments):
        write(homework, 1, Mark="1")
        monkeypatch.undo()
        return mark_for(*arguments)

    monkeypatch.setattr(ByHand, "mark_for", saving_meanwhile)
    assert homework.scores(key) == [4, 3, 3]


@pytest.mark.parametrize(
    ("before", "after"),
    [("a\r\nb", "a\nb"), ("a\nb", "a\r\nb"), ("a \nb", "a\rb"), ("0.50", "0.5")],
)
def test_a_mark_still_counts_when_a_spreadsheet_saves_the_answer_again(
    homework, key, before, after
):
    homework.grade([key[0], [*key[1][:-1], before]])
    write(homework, 1, Mark="1")
    assert homework.scores([key[0], [*key[1][:-1], after]])[0] == 4


def test_a_teacher_can_override_any_mark(homework, key):
    responses = [key[0], [key[1][0], "777", *key[1][2:]], key[2]]
    assert homework.scores(responses)[1:] == [3, None]
    before = homework.scores(responses)[0]
    write(homework, 0, Mark="1", Student="N 0", Part="4.1 E", Comment="Appeal upheld")
    write(homework, 0, Mark="0", Student="S1@example.org", Part="4.1 rate")
    write(homework, 0, Mark="0.5", Student="s2@example.org", Part="4.1 why")
    for _ in range(2):
        assert homework.scores(responses) == [before + 1, 2, 0.5]
    assert "Appeal upheld" in feedback(homework, 0)
    assert "incorrect" not in feedback(homework, 0).lower()


@pytest.mark.parametrize(
    ("row", "cells", "cause"),
    [
        (1, {"Mark": "2"}, "not a mark from 0 to 1"),
        (1, {"Mark": "1", "Student": "s1@example.org"}, "the Key is of another answer"),
        (1, {"Mark": "1", "Part": "4.1 E"}, "the Key is of another answer"),
        (0, {"Mark": "1", "Student": "N", "Part": "4.1 E"}, "not one student"),
        (0, {"Mark": "1", "Student": "N 1", "Part": "E"}, "the Part must be"),
    ],
)
def test_a_mark_that_is_in_doubt_is_refused_and_the_list_left_alone(
    homework, key, row, cells, cause
):
    homework.grade(key)
    write(homework, row, **cells)
    before = homework.rows("to-mark.csv")
    with pytest.raises(TutorError, match=cause):
        homework.grade(key)
    assert homework.rows("to-mark.csv") == before


def test_equal_answers_to_one_question_sit_together(homework, key):
    answers = [("?!", "It brakes."), ("?!", "No idea"), (key[3][1], "it  brakes.")]
    rows = [
        [row[0], first, *row[2:-1], last]
        for row, (first, last) in zip(key[1:], answers, strict=True)
    ]
    homework.grade([key[0], *rows])
    listed = [row[HEADER.index("Answer")] for row in homework.rows("to-mark.csv")[1:]]
    assert listed == ["?!", "?!", "It brakes.", "it  brakes.", "No idea"]
