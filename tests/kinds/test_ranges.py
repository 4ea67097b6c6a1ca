import pytest

from tutor import check

STABLE = {  # 3.11 stable is 0 < eta < 0.125
    "correct": [
        "0 < eta < 0.125", "0<η<1/8", "eta < 0.125", "< 1/8", "0.125 > lr > 0", "(0, 0.125)",
        "(0,0.125)", "]0; 0,125[", "eta in (0, 2/16)", r"$\eta \in \left(0, \frac18\right)$",
        "eta > 0 and eta < 0.125", "0 < eta < 2/16 = 0.125", "0 < eta < 2/max(16, 4)",
        "between 0 and 0.125", "eta less than 0.125", "any learning rate below 0.125",
        "|1 - 16 eta| < 1, so 0 < eta < 1/8", "top = 2/16\n0 < eta < top",
    ],
    "close": ["eta < 0.13"],
    "incorrect": [
        "0 < eta <= 0.125", "0 ≤ eta < 0.125", "(0, 0.125]", "[0, 0.125]", "eta > 0.125",
        "(-inf, inf)", "(-inf, 0.125)", "0 < eta < 0.5", "0.01 < eta < 0.125", "(0.125, 0)",
        "eta < 2/4 = 0.125", "eta <= 0.13", "no more than 0.125",
    ],
    "unfinished": [
        "0.125", "0 < rho < 0.125", "0 < eta > 0.125", "eta = 0.125", "eta > 0",
        "eta < 0.125 and eta < 0.5", "for y we need eta < 0.5", "it diverges for eta > 0.125",
    ],
    "unreadable": [
        "eta < 0.125 or eta > 1", "not eta < 0.125", "eta <", "eta < [0.125, 1]", "is eta < 0.125",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("verdict", "text"), [(v, text) for v in STABLE for text in STABLE[v]])
def test_a_range_is_its_ends_and_whether_they_are_in_it(told, verdict, text):
    assert told("3.11", "stable", text).verdict == verdict


@pytest.mark.parametrize(
    ("exercise", "part", "text", "says"),
    [
        ("3.11", "stable", "eta <= 0.125", "you include the upper end"),
        ("3.11", "stable", "eta < 0.5", "keeps the flat direction stable"),
        ("3.11", "stable", "eta < 0.777", "The lower end is right"),
        ("4.11", "small_enough", "eta < 0.01", "the upper end is not left out"),
    ],
)
def test_feedback_says_which_end_is_wrong(told, exercise, part, text, says):
    assert says in told(exercise, part, text).feedback


def test_a_range_may_be_in_symbols_and_endless(make_pack):
    exercise = """
        title: T
        question: Q
        symbols: {eta: positive, a: positive}
        parts: {p: {ask: A, answer: eta >= 2/a, range_of: eta, in_terms_of: a}}
    """
    pack = make_pack({"x.yaml": exercise})
    texts = ("2/a <= eta", "[2/a, ∞)", "eta > 2/a", "eta >= 1/a", "2/a <= eta < 9")
    verdicts = [check("x", text, pack=pack).parts[0].verdict for text in texts]
    assert verdicts == ["correct"] * 2 + ["incorrect"] * 3
