import pytest

from tutor import calc, check
from tutor.errors import NotationError
from tutor.kinds import mark

STEP = {  # 2.8 step2 is [0.3, 0.447214]
    "correct": [
        "[0.3, 0.447]", "(0.3, 0.447)", "(0.3,0.447)", "[0.3,0.447]", "0.3, 0.447", "0.3 0.447",
        "[0.3        0.4472136]", "array([0.3      , 0.4472136])", "np.array([3/10, 1/sqrt(5)])",
        "tensor([0.3000, 0.4472], dtype=torch.float64)", "[np.float64(0.3), np.float64(0.4472)]",
        r"\begin{pmatrix} 0.3 \\ 0.447 \end{pmatrix}", r"\left(0.3,\ \frac{1}{\sqrt5}\right)",
        r"\begin{bmatrix}0.3 & 0.447\end{bmatrix}^\top", r"\langle 0.3, 0.447 \rangle",
        "[0.3; 0.447]", "(0,3; 0,447)", "[0,3, 0,447]", "[[0.3], [0.447]]", "[0.3, 0.447]ᵀ",
        "step_2 = 0.5*[3, 2]/sqrt([25, 5]) = [0.3, 0.447]", "eta*g_2/sqrt(g_1^2 + g_2^2)",
        "[0.1, 0.2236] ⊙ [3, 2]", "G_2 = [25, 5], so step = (0.3, 0.447)", "step2 = 0.3, 0.447",
    ],
    "close": ["[0.3, 0.45]"],
    "unfinished": ["eta*g_2/sqrt(G_2)"],
    "incorrect": [
        "[0.3, -0.447]", "[0.447, 0.3]", "[0.3, 0.3]", "[0.3, 0.447] = [0.3, 0.5]", "[0.3, 1/0]",
        "G_2 = [25, 4]; [0.3, 0.447]",
    ],
    "unreadable": [
        "0.3", "[0.3, 0.447, 0]", "[[0.3, 0.447], [0.3, 0.447]]", "[0.3, [0.447, 1]]", "[0.3,",
        "[0.3, 0.447] or [0.447, 0.3]", "[0.1, 0.2236]·[3, 2]", "[g_2[1]/10, 0.447]", "[]",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("verdict", "text"), [(v, text) for v in STEP for text in STEP[v]])
def test_a_vector_is_read_as_people_type_it(told, verdict, text):
    assert told("2.8", "step2", text).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "[[22, 6], [6, 6]]", "((22,6),(6,6))", "[22 6; 6 6]", "[[22.  6.]\n [ 6.  6.]]",
        "array([[22,  6],\n       [ 6,  6]])", r"\begin{bmatrix} 22 & 6 \\ 6 & 6 \\ \end{bmatrix}",
        "H = 2*[[11, 3], [3, 3]]", "22 6; 6 6", "diag(16, 0) + 6",
    ],
)  # fmt: skip
def test_a_matrix_is_read_by_rows(told, text):
    assert told("3.10", "H", text).verdict == "correct"


@pytest.mark.parametrize(
    ("exercise", "part", "text", "slip"),
    [
        ("2.8", "G2", "[30, 30]", "coordinates-mixed"),
        ("2.8", "step2", "0.5*[3, 2]/sqrt(30)", "coordinates-mixed"),
        ("2.8", "step2", "0.5*g_2/sqrt(g_1·g_1 + 13)", "coordinates-mixed"),
        ("2.8", "step2", "[0.3, 0.2]", "one-rate"),
        ("2.8", "G2", "[5, 25]", "coordinates-swapped"),
        ("2.8", "G2", "[7, 1]", "no-square"),
        ("2.8", "step2", "[0.06, 0.2]", "no-root"),
        ("2.8", "step2", "[0.3, 0.2236]", "other-quantity"),
        ("2.8", "step2", "[3, 4.47]", "power-of-ten"),
        ("2.12", "slopes", "[6x, 2y]", "cross-term-dropped"),
    ],
)
def test_a_slip_is_named_on_a_vector(told, exercise, part, text, slip):
    assert told(exercise, part, text).slips[0] == slip


def test_feedback_names_the_entry_and_not_its_value(told):
    assert (
        told("2.8", "G2", "[25, 77]").feedback == "Look again at coordinate 2. The rest is right."
    )
    assert "row 2, column 1" in told("3.10", "H", "[[22, 6], [77, 6]]").feedback


@pytest.mark.parametrize(
    ("exercise", "first", "wrong", "second", "text"),
    [
        ("2.8", "G2", "[25, 4]", "step2", "[0.3, 0.5]"),
        ("2.12", "g1", "[10, 3]", "sgd", "[1, -1.3]"),
        ("3.10", "H", "[[11, 3], [3, 3]]", "steep", "12"),
    ],
)
def test_a_later_part_follows_from_a_wrong_vector(pack, exercise, first, wrong, second, text):
    variant = pack.variant(exercise)
    earlier = {first: mark(variant, first, wrong).value}
    assert mark(variant, second, text, earlier).verdict == "follows"


def test_round_brackets_are_read_by_what_the_part_asks_for(told):
    assert told("3.10", "kappa", "(6,0)").verdict == "correct"
    assert told("3.10", "kappa", "[6,0]").verdict == "unreadable"
    assert told("2.2", "E1", "norm([0.24, 0.32])").verdict == "correct"


@pytest.mark.parametrize("answers", [["0.3, 0.447"], ["[25, 5], (0.3, 0.447)"], ["G_2=[25,5]"]])
def test_check_finds_the_part_that_a_vector_is_for(pack, answers):
    assert {part.verdict for part in check("2.8", *answers, pack=pack).parts} == {"correct"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[1,2]*2", "[2, 4]"), ("[1, 2] ⊙ [3, 4]", "[3, 8]"), ("[1, 2]·[3, 4]", "11"),
        ("dot([1, 2], [3, 4])", "11"), ("[1, 2]^T [3, 4]", "11"), ("||[3, 4]||", "5"),
        ("[[1, 2], [3, 4]] @ [1, 1]", "[3, 7]"), ("[[1, 2], [3, 4]][1, 1]", "[3, 7]"),
        ("[1, 2][3, 4]^T", "[[3, 4], [6, 8]]"), ("sqrt([4, 9]) + 1", "[3, 4]"),
        ("(3, 4)/norm((3, 4))", "[0.6, 0.8]"), ("np.clip([-9, 1], -2, 2)", "[-2, 1]"),
        ("eigenvalues([[2, 1], [1, 2]])", "[3, 1]"), ("max([1, 5, 2])", "5"),
        ("inv([[1, 2], [0, 1]])", "[[1, -2], [0, 1]]"), ("(0,5)*2", "1"),
        ("sqrtm([[5, 4], [4, 5]])", "[[2, 1], [1, 2]]"), (f"norm([{'1,' * 899}1])", "30"),
    ],
)  # fmt: skip
def test_calc_works_on_vectors(text, value):
    assert calc(text).value == value


def test_calc_checks_a_link_in_every_entry():
    assert calc("[a, b]·[a, b] = norm([a, b])^2").holds
    assert "coordinate 2" in calc("2*[1, 2] = [2, 5]").links[0].why


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"[{'1,' * 1000}1]", "1,000 entries"), (f"outer([{'1,' * 40}1], [{'1,' * 40}1])", "1,000"),
        ("[[1, 2], [3]]", "rows of one length"), ("[[1, 2], [3, 4]]**-1", "inv"),
        ("inv([[1, 2], [2, 4]])", "no inverse"), ("eigenvalues([[1, 2], [3, 4]])", "symmetric"),
        ("[[1, 2], [3, 4]] @ [1, 2, 3]", "multiplies a 2 × 2 matrix"), ("g_{[1, 2]}", "subscript"),
        ("[1, 2, 3]/norm(" * 20 + "[1, 2, 3]" + ")" * 20, "limit"),
    ],
)  # fmt: skip
def test_what_does_not_fit_is_refused_with_its_cause(text, says):
    with pytest.raises(NotationError, match=says):
        calc(text)


def test_entries_may_be_joined_by_and(told):
    assert told("2.12", "g1", "10 and 2").verdict == "correct"
    assert told("2.12", "g1", "2 and 10").verdict == "incorrect"
