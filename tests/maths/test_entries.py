import pytest

from tutor.errors import NotationError
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.expand import expand
from tutor.maths.parser import parse
from tutor.maths.vocabulary import Vocabulary

GIVEN = {"z": "[1, 2, 4]", "A": "[[1, 2], [3, 4]]", "n": "3", "rho": "0.5", "g": "[5, 6]"}
either_writer = pytest.mark.parametrize("for_author", [True, False])


def value(text, for_author):
    names = Vocabulary({*GIVEN, "t"}, ["g"], for_author=for_author, has_vectors=True)
    scalar = expand(
        parse(text, names),
        lambda name: parse(GIVEN[name.name], names) if name.name in GIVEN else name,
    )
    return evaluate(scalar, Environment())


@either_writer
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(z[k]^2, k, 1, 3)", 21), ("sum(k*z_k, k, 1, 3)", 17), ("sum(z[t], t, 1, 2)", 3),
        ("sum(z[k+1] - z[k], k, 1, 2)", 3), ("sum(z_{k+1}, k, 1, 2)", 6),
        ("sum(z[2*k - 1], k, 1, 2)", 5), ("sum((2*z)[k], k, 1, 2)", 6), ("sum(z[k], k, 1, 0)", 0),
        ("sum(sum(i*A[i][j], j, 1, 2), i, 1, 2)", 17), ("sum(sum(A[i]), i, 2, 2)", 7),
        ("sum(sum(z[j], j, 1, i), i, 1, 3)", 11), ("sum(g_1[i], i, 1, 2)", 11),
        ("sum(z[k] for k in range(1, 3))", 3), ("sum(z*k, k, 1, 2)@z", 63), ("sum(z)/n*3", 7),
    ],
)  # fmt: skip
def test_a_counter_in_brackets_picks_entries(text, expected, for_author):
    assert float(value(text, for_author)) == pytest.approx(expected)


@either_writer
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("sum(z[k], k, 0, 2)", "no entry 0"), ("sum(z[k+1], k, 1, 3)", "no entry 4"),
        ("sum(z[k], k, 1, n)", "whole numbers as its limits"), ("z[t]", "place must be"),
        ("sum(rho[k], k, 1, 2)", "single number"), ("sum(z[k][k], k, 1, 2)", "single number"),
        ("sum(A[i, i], i, 1, 2)", r"A\[i\]\[j\]"), ("sum(z [k], k, 1, 2)", "space"),
        ("sum(z^2[k], k, 1, 2)", "power"), ("sum(g_{1,i}, i, 1, 2)", "add up a vector"),
        ("sum(g[1][i], i, 1, 2)", "add up a vector"), ("z_t", "no subscript"),
        ("sum(g_k^2)", "both limits"), ("sum(rho)", "takes a vector"),
        ("sum(sum(z[1 + 0*i*j], i, 1, 999), j, 1, 999)", "past the limit"),
    ],
)  # fmt: skip
def test_an_entry_that_cannot_be_picked_is_refused(text, says, for_author):
    with pytest.raises(NotationError, match=says):
        value(text, for_author)


def test_a_learners_square_brackets_still_multiply():
    assert value("n[1 - rho]", for_author=False) == 1.5
