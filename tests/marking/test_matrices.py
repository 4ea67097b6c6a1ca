import pytest

from tutor import calc
from tutor.errors import NotationError
from tutor.kinds import mark, wrong_answers
from tutor.marking.reading.vectors import in_square_brackets

A, B = "[[1, 2], [3, 4]]", "[[0, 1], [1, 0]]"
PRINTED = [
    "[[22. 6.] [6. 6.]]", "[[ 22  6]\n [  6   6]]", "[[22 6][6 6]]", "[[22,6] [6,6]]",
    "[22 6\n6 6]", "[\n  [22, 6],\n  [6, 6],\n]", "((22, 6),\n (6, 6))", "[[22 6]\r\n [6 6]]",
    "[[2.2e+01 6.0e+00]\n [6.0e+00 6.0e+00]]", "[[22\xa0\xa06]\n\xa0[\xa06\xa0\xa06]]",
    "array([[22.,  6.],\n       [ 6.,  6.]],\n      dtype=float32)", "H =\n[[22 6]\n [6 6]]",
    "tensor([[22.,  6.],\n        [ 6.,  6.]], device='cuda:0', grad_fn=<MmBackward0>)",
    "np.array(\n  [[22, 6],\n   [6, 6]]\n)",
    "\\begin{bmatrix}\n22 & 6 \\\\\n6 & 6\n\\end{bmatrix}",
    "H =\n\\begin{pmatrix}\n  22 & 6 \\\\[2pt]\n  6 & 6 \\\\\n\\end{pmatrix}",
    "\\frac{1}{2}\n\\left[\n\\begin{array}{cc}\n44 & 12 \\\\\n12 & 12\n\\end{array}\n\\right]",
    "1/2 [[44 12] [12 12]]",
]  # fmt: skip


@pytest.mark.parametrize("text", PRINTED)
def test_a_matrix_is_read_as_it_is_printed(told, text):
    assert told("3.10", "H", text).verdict == "correct"
    wrong = text.replace("22", "23").replace("44", "46").replace("2.2", "2.3")
    assert told("3.10", "H", wrong).verdict == "incorrect"


@pytest.mark.parametrize("text", PRINTED)
def test_a_matrix_is_put_on_one_line_of_the_same_length(text):
    rewritten = in_square_brackets(text)
    assert len(rewritten) == len(text)
    assert "\n" not in rewritten


@pytest.mark.parametrize("text", ["[1, 2]\n[3, 4]", "[0, 1)\n(2, 3]", "(see\nbelow)"])
def test_other_lines_stay_apart(text):
    assert in_square_brackets(text) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (A + B, "[[2, 1], [4, 3]]"), (f"2*{A} {B}", "[[4, 2], [8, 6]]"),
        (f"{A} × {B}", "[[2, 1], [4, 3]]"), (f"{A}*{B}", "[[0, 2], [3, 0]]"),
        (f"{A} {B} ⊙ {B}", "[[0, 1], [4, 0]]"), (f"{A}^T ⊙ {A}", "[[1, 6], [6, 16]]"),
        (f"{A}^2", "[[7, 10], [15, 22]]"), (f"{A}**2", "[[1, 4], [9, 16]]"),
        (f"{A}⁻¹", "[[-2, 1], [1.5, -0.5]]"), (f"{A}^0", "[[1, 0], [0, 1]]"),
        ("[[5, 4], [4, 5]]^{1/2}", "[[2, 1], [1, 2]]"),
        ("[[4, 0], [0, 16]]^-0.5 [2, 4]", "[1, 1]"),
        ("[1, 2]^2", "[1, 4]"),
        ("[[1, 2, 3], [4, 5, 6]] [[1, 0], [0, 1], [0, 0]]", "[[1, 2], [4, 5]]"),
        ("1/5 [[3,-4],[4,3]]", "[[0.6, -0.8], [0.8, 0.6]]"), ("3.5/7 [2, -3, 6]", "[1, -1.5, 3]"),
        ("1/sqrt(4)(2, -4)", "[1, -2]"), ("[1. 2. 3.\n 4.]", "[1, 2, 3, 4]"),
        ("[1. ‒2.]", "[1, -2]"),
        (f"trace({A})", "5"), (f"tr {A}", "5"), (f"np.linalg.det({A})", "-2"),
        ("det([[2, 0, 1], [1, 3, 2], [1, 1, 4]])", "18"),
    ],
)  # fmt: skip
def test_products_and_powers_are_those_of_matrices(text, value):
    assert calc(text).value == value


def test_what_acts_on_each_entry_is_shown_so():
    assert "⊙" in calc(f"{A}**2").read_as
    assert "⊙" not in calc(f"{A}^2 {B}").read_as


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{A}*{B} = [[2, 1], [4, 3]]", "whole matrices"),
        (f"{A}**2 = [[7, 10], [15, 22]]", "whole matrices"),
        ("sqrt([[5, -4], [-4, 5]]) = [[2, -1], [-1, 2]]", "whole matrices"),
        (f"{A}^0.5", "symmetric"), ("[[1, 1], [1, 1]]^(-1/2)", "no inverse"),
        (f"{A}^(10^30)", "limit"), (f"{A}^(10^14)", "limit"), (f"{A}^-1/2 [1, 2]", "divisor"),
        ("det([1, 2])", "square"),
    ],
)  # fmt: skip
def test_what_is_unclear_or_has_no_value_is_asked_about(text, says):
    with pytest.raises(NotationError, match=says):
        calc(text)


@pytest.mark.parametrize(
    ("exercise", "part", "text", "verdict"),
    [
        ("5.17", "full", "0.1 S^(-1/2) w = [0.0707, -0.0707]", "correct"),
        ("5.17", "full", "0.1*[[17, 15], [15, 17]]^{-1/2}*[1, -1]", "correct"),
        ("5.17", "full", "0.1 [[17, 15], [15, 17]]^-1 [1, -1]", "incorrect"),
        ("5.17", "full", "0.1/sqrt(2) [1, -1]", "correct"),
        ("5.17", "full", "0.1*[[17, 15], [15, 17]]**(-1/2) @ [1, -1]", "unreadable"),
        ("5.17", "full", "0.1/sqrt([[17, 15], [15, 17]]) * [1, -1]", "unreadable"),
        ("5.17", "full", "eta*inv(sqrt(S))*w", "unreadable"),
        ("5.18", "muon", "M/sqrt(R)", "unreadable"),
        ("5.18", "R", "[[6,8],[-0.8,0.6]][[6,-0.8],[8,0.6]]", "correct"),
        ("5.18", "R", "[[6,-0.8],[8,0.6]][[6,8],[-0.8,0.6]]", "incorrect"),
        ("5.18", "R", "[[6,8],[-0.8,0.6]]*[[6,-0.8],[8,0.6]]", "unreadable"),
        ("5.18", "R", "[[6,8],[-0.8,0.6]] ⊙ [[6,-0.8],[8,0.6]]", "incorrect"),
        ("5.18", "muon", "M R^(-1/2) = [[0.6, -0.8], [0.8, 0.6]]", "correct"),
        ("5.18", "muon", "[[6,-0.8],[8,0.6]]/sqrt([[100, 0], [0, 1]])", "unreadable"),
        ("3.10", "steep", "(tr(H) + sqrt(trace(H)^2 - 4 det(H)))/2 = 24", "correct"),
    ],
)
def test_a_right_answer_in_matrices_is_accepted_or_asked_about(told, exercise, part, text, verdict):
    assert told(exercise, part, text).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "value"),
    [("(A^2)[1][2]", 4), ("(A A)[1][2]", 4), ("B[1][2]", 4), ("det(A)", -2), ("trace(1 + 1)", 14)],
)
def test_an_authors_products_and_powers_act_on_each_entry(make_pack, answer, value):
    exercise = f"""
        title: T
        question: Q
        given: {{A: {A}, B: "{A}^2", trace: 7}}
        parts:
          p: {{ask: A, answer: "{answer}"}}
    """
    assert make_pack({"x.yaml": exercise}).variant("x").value("p").value == value


def test_an_authors_slip_of_squaring_each_entry_stays_wrong(make_pack):
    exercise = """
        title: T
        question: Q
        symbols: {a: positive}
        parts:
          p:
            ask: A
            answer: "[[a, 1], [1, a]]@[[a, 1], [1, a]]"
            shape: [2, 2]
            in_terms_of: [a]
            slips: {each-entry: {answer: "[[a, 1], [1, a]]^2", say: S}}
    """
    variant = make_pack({"x.yaml": exercise}).variant("x")
    (wrong,) = wrong_answers(variant, "p")
    assert mark(variant, "p", wrong.answer).verdict != "correct"
    assert mark(variant, "p", "[[a, 1], [1, a]]^2").verdict == "correct"
