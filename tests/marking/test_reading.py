import pytest

from tutor.errors import NotationError
from tutor.marking.reading.working import read_working
from tutor.maths.printer import plain
from tutor.maths.vocabulary import Vocabulary

NAMES = Vocabulary(["c", "wait"], padding=["times as far"])


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("about 3 per visit", "3"),
        ("3 times as far", "3"),
        ("wait: 3", "3"),
        ("c is 2, so c^2 is 4", "c = 2; c^2 = 4"),
    ],
)
def test_words_that_change_nothing_are_dropped(text, reading):
    assert "; ".join(plain(line.chain) for line in read_working(text, NAMES)) == reading


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("0.1 or 0.2", "one answer"),
        ("3 per thousand", '"per"'),
        ("3 times farther", '"farther"'),
        ("maybe: 3", '"maybe"'),
    ],
)
def test_words_that_may_change_it_get_a_question_back(text, question):
    with pytest.raises(NotationError, match=question):
        read_working(text, NAMES)
