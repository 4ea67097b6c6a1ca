import json
from pathlib import Path

import pytest

from tutor.diagnosis.sources import Listing
from tutor.kinds import mark

DATA = Path(__file__).parents[1] / "data"
CASES = {
    "correct": [
        ("4.1", "rate", "0.03026"), ("4.1", "rate", "eta/sqrt(rho + (1-rho)*g^2)"),
        ("4.1", "rate", "E = 10.9 → rate = 0.1/sqrt(E) = 0.0303"),
        ("4.1", "rate", "the rate is about 0.0303."), ("4.1", "E", "9/10 + 0.1*100 + 0"),
        ("4.1", "E", "E_t = rho*E_{t-1} + (1-rho)*g_t^2\n= 0.9 + 10\n= 10.9"),
        ("3.1", "rate", "eta*sqrt(1/t)/c"), ("3.1", "rate", "eta/(sqrt(t*g^2) + eps)"),
        ("3.1", "rate", "0.5*eta/(c*sqrt(t)/2) + 0*t"), ("3.1", "limit", "eta/(c*sqrt(t)) → 0"),
        ("3.1", "limit", "3*(1/3) - 1"), ("3.2", "rate", "eta/sqrt(E) = eta/c"),
        ("3.2", "steady", "E = rho*E + (1-rho)*c^2, so E = c^2"),
        ("3.3", "half_life", "0.9^n = 0.5 → n = 6.58"), ("3.3", "half_life", "t = 6.6"),
        ("4.2", "v", "c^2(1 - rho^t)"), ("5.2", "bound", "rate_t <= eta/|g_1|"),
        ("C7", "ratio", "100:1"), ("C7", "frequent", "0.5/sqrt(G_10000) = 0.005"),
        ("C8", "rho", "1/(1-rho) = 100 => rho = 0.99"), ("1.2", "current", "10% (0.1)"),
        ("3.1", "limit", "t → ∞ ⇒ rate → 0"), ("3.3", "half_life", "t½ = 6.58"),
        ("3.3", "half_life", "half life = 6.58 (3 s.f.)"),
        ("2.1", "G1", "accumulator at step 1: 9"),
        ("5.2", "floor", "G_t = g_1^2 + sum(g_k^2, k, 2, t) >= g_1^2"),
        ("4.1", "E", "E = rho*E + (1-rho)*g^2 = 10.9"),
        ("4.1", "rate", "0.030289..."), ("4.1", "rate", "0.030 289"), ("3.3", "fade", "rhoˆn"),
        ("5.2", "floor", "g_1^2 <= G_t"), ("3.4", "edge", "eta < 0.25"),
        ("3.4", "edge", "0 < eta < 2/a"), ("1.1", "recurrence", "G_{t-1} + 〖g_t〗^2"),
        ("1.1", "recurrence", "G += g^2"), ("2.6", "step1", "-0.01 (so theta goes up)"),
        ("2.1", "G2", "25*ln^2(2)/ln(2)^2"), ("2.1", "G2", "sum(k,k,1,10^2)/202"),
        ("4.9", "best_mu", "√μ = 2/3 so μ = 4/9"),
        ("3.11", "best", "1 - 4 eta = 16 eta - 1, so eta = 0.1"),
        ("3.1", "G", "max(t, 1)*abs(c)^2"), ("5.2", "bound", "eta*sign(g_1)/g_1"),
    ],
    "close": [("4.1", "rate", "0.03"), ("4.1", "rate", "0.0305"), ("4.1", "E", "11")],
    "unfinished": [
        ("2.1", "G2", "G_1 + 16"), ("3.1", "rate", "eta/sqrt(G_t)"), ("3.3", "fade", "0.9^n"),
        ("3.1", "G", "sum(c^2, k, 1, t)"), ("3.2", "rate", "eta/sqrt(E)"),
        ("C3", "ratio", "rmsprop/adagrad"), ("3.1", "limit", "limit(eta/sqrt(t))"),
    ],
    "unreadable": [
        ("1.1", "recurrence", "g_{t-1} + g_t^2"),
        ("1.1", "recurrence", "G + g^2"), ("3.1", "G", "T*c^2"), ("4.1", "E", ""),
        ("4.1", "E", "1.9, 10.9"), ("1.2", "current", "0.1 (90%)"), ("4.1", "E", "not 10.9"),
        ("C4", "E", "0.5 or 0.45"), ("4.1", "E", "x = 1.9; x = 10.9"), ("4.1", "E", "10.9 (not)"),
        ("3.1", "limit", "1/∞"), ("4.1", "E", "9^9^9^9"), ("2.2", "E1", "[0,4]"),
        ("1.2", "history", "what is rho"), ("1.1", "accumulates", "what is a gradient"),
        ("2.1", "step1", r"1\frac12"), ("2.1", "step1", "1 1/2"), ("2.2", "E1", "0·4"),
        ("2.2", "E1", "0.(3)"), ("2.2", "E1", r"0.\overline{3}"),
        ("3.3", "half_life", "ln 1/2 / ln 0.9"), ("4.1", "E", "E = 10·9"),
        ("3.1", "G", "t*c^2*(1 + 1e-40)"),
    ],
    "incorrect": [
        ("2.1", "G2", "9 + 4 = 25"), ("C7", "ratio", "99 + 2 = 100"), ("C8", "rho", "0.9901"),
        ("C8", "newest", "0.01%"), ("C1", "step_a", r"0.1\sqrt(2)"), ("C4", "step", "1e-60"),
        ("3.1", "rate", "eta/(c*sqrt(t) + 1e-8)"), ("3.1", "rate", "1.0001*eta/(c*sqrt(t))"),
        ("4.1", "E", "sqrt(-1)"), ("5.2", "floor", "G_t <= g_1^2"), ("5.2", "bound", "eta/g_1"),
        ("3.2", "steady", "c^2*(1 - rho^t)"), ("3.1", "G", "min(t, 100)*c^2"),
        ("3.1", "G", "min(t, 1000)*c^2"), ("3.1", "G", "min(t, 10^12)*c^2"),
        ("3.1", "G", "t*c^2 + max(0, 1 - abs(t - 77))"), ("3.1", "G", "t*max(c, 1e-20)^2"),
        ("1.1", "recurrence", "G_{t-1} + min(g_t^2, 1e15)"), ("3.4", "edge", "eta < 0.125"),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("verdict", "exercise", "part", "text"), [(v, *case) for v in CASES for case in CASES[v]]
)
def test_each_kind_of_answer_gets_its_verdict(pack, verdict, exercise, part, text):
    assert mark(pack.variant(exercise), part, text).verdict == verdict


@pytest.mark.parametrize(
    ("file", "floor", "rightly_named", "wrongly_named"),
    [
        ("answers.jsonl", 0.98, 70, 2),
        ("more_answers.jsonl", 0.98, 265, 19),
        ("proofs_and_answers.jsonl", 0.98, 103, 8),
        ("proofs.jsonl", 0.97, 0, 0),
        ("exam_answers.jsonl", 0.99, 172, 4),
        ("later_answers.jsonl", 0.97, 0, 0),
    ],
)
def test_labelled_answers_are_never_misjudged_and_nearly_all_understood(
    pack, file, floor, rightly_named, wrongly_named
):
    lines = (DATA / file).read_text("utf-8").splitlines()
    accepted, named = [], []
    for row in map(json.loads, lines):
        result = mark(pack.variant(row["exercise"]), row["part"], row["answer"])
        is_right = row["expect"] == "correct"
        assert result.verdict not in (("incorrect", "close") if is_right else ("correct",)), row
        if pack.entry(row["exercise"]).parts[row["part"]] != "choice":
            accepted += [result.verdict == "correct"] * is_right
        if "named" in row and result.slips:
            named.append(row["named"] in result.slips)
    assert sum(accepted) >= floor * len(accepted) > 0
    assert named.count(True) >= rightly_named
    assert named.count(False) <= wrongly_named


def test_every_exercise_has_labelled_answers(pack):
    files = [*DATA.glob("*answers.jsonl"), DATA / "programs.jsonl"]
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    assert {json.loads(line)["exercise"] for line in lines} == {e.id for e in pack.exercises}


def test_labelled_programs_get_their_verdicts(pack):
    for row in map(json.loads, (DATA / "programs.jsonl").read_text("utf-8").splitlines()):
        result = mark(pack.variant(row["exercise"]), row["part"], Listing(row["source"]))
        assert result.verdict == row["expect"], row


def test_the_first_false_link_is_pointed_out_without_its_true_value(told):
    result = told("4.1", "E", "0.9*1 + 0.1*100 = 0.9 + 1 = 5 = 1.9")
    assert "0.9·1 + 0.1·100 = 0.9 + 1 is false" in result.feedback
    assert "10.9" not in result.feedback


def test_a_rounded_link_is_shown_as_approximate(told):
    assert told("4.1", "rate", "0.1/3.3 = 0.0303").read_as == "0.1/3.3 ≈ 0.0303"


def test_an_echo_is_not_told_its_value(told):
    result = told("2.1", "G2", "G_2")
    assert "25" not in result.read_as + result.feedback


def test_a_wrong_formula_that_no_slip_fits_gets_a_point_where_it_fails(told):
    result = told("3.1", "G", "t^3 + c")
    assert result.feedback == "For example, at t = 3, c = 3, it gives 30 and should give 27."


@pytest.mark.parametrize(
    ("exercise", "first", "wrong", "second", "text"),
    [
        ("4.1", "E", "1.9", "rate", "0.0725"),
        ("4.1", "E", "1.9", "rate", "eta/sqrt(E) = 0.1/sqrt(1.9) = 0.0725"),
        ("2.2", "E1", "0.2", "E2", "0.58"),
        ("3.1", "G", "t*c", "rate", "eta/sqrt(t*c)"),
        ("3.2", "steady", "c", "rate", "eta/sqrt(c)"),
        ("C7", "frequent", "0.05", "ratio", "10"),
        ("C8", "rho", "0.9", "newest", "0.1"),
        ("5.3", "rmsprop", "0.1", "farther", "AdaGrad"),
    ],
)
def test_what_follows_from_an_earlier_wrong_value_follows(
    pack, exercise, first, wrong, second, text
):
    variant = pack.variant(exercise)
    earlier = {first: mark(variant, first, wrong).value}
    assert mark(variant, second, text, earlier).verdict == "follows"
    assert mark(variant, second, text).verdict == "incorrect"


@pytest.mark.parametrize(
    ("exact", "typed", "verdict"),
    [
        ("5000", "5004", "incorrect"),
        ("5004", "5000", "correct"),
        ("5004", "5003", "incorrect"),
        ("5000", "5000.4", "correct"),
        ("1.245", "1.24", "correct"),
        ("1.245", "1.25", "correct"),
        ("1.2451", "1.24", "close"),
    ],
)
def test_whole_numbers_and_ties_are_rounded_as_on_paper(make_pack, exact, typed, verdict):
    exercise = f"title: T\nquestion: Q\nparts: {{p: {{ask: A, answer: {exact}}}}}"
    assert mark(make_pack({"x.yaml": exercise}).variant("x"), "p", typed).verdict == verdict


def test_an_error_quotes_only_what_was_typed(told):
    assert '"times"' in told("4.1", "E", "3 + times 2").feedback


@pytest.mark.parametrize("far", ["1" + "0" * 35, "1e60", "1e9000"])
def test_dots_from_an_enormous_subscript_get_a_verdict(told, far):
    line = f"G_t = g_1^2 + ... + g_{{t-{far}}}^2"
    assert told("5.2", "proof", line).verdict == "unreadable"
