import pytest

from tutor.errors import NotationError
from tutor.marking.reading.working import read_working
from tutor.maths.printer import plain
from tutor.maths.vocabulary import Vocabulary

NAMES = Vocabulary(["c", "wait", "t"], ["G", "g"])


def read(text):
    lines = read_working(text, NAMES)
    return "; ".join("?" if isinstance(x, NotationError) else plain(x.chain) for x in lines)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("about 3 per visit", "3"),
        ("3 times as far", "3"),
        ("wait: 3", "3"),
        ("c is 2, so c^2 is 4", "c = 2; c^2 = 4"),
        ("after 2 steps it is at 1.8 (to 2 s.f.)", "1.8"),
        ("1. G_1 = 9\n2. G_2: 25", "G_{1} = 9; G_{2} = 25"),
        ("n_batches = 391  # rounded up\n= 391", "n_batches = 391 = 391"),
        ("a, b = 1, 2", "a = 1; b = 2"),
        ("G += g^2", "G = G + g^2"),
        ("1.25 million", "1250000"),
        ("minus 0.4", "-0.4"),
        ("100:1", "100/1"),
        ("3 ± 1", "?"),
        (r"\foo 3", "?"),
    ],
)
def test_words_are_commentary_and_the_mathematics_is_read(text, reading):
    assert read(text) == reading


def test_an_error_has_its_place_in_the_whole_text():
    _, error = read_working("c = 2\n3 * * 4", NAMES)
    assert error.at == 10
