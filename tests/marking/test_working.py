"""The scratchpad: what is working, what is an attempt, and what is said of each line."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.kinds import mark
from tutor.marking.findings import Standing
from tutor.maths.tree import Name
from tutor.study.sheet import AnswerSheet


@pytest.mark.parametrize(
    ("exercise", "part", "line", "says"),
    [
        ("3.10", "steep", "trace = 28", "the trace"),
        ("3.10", "steep", "det = 22*6 - 36 = 96", "the determinant"),
        ("3.10", "steep", "l^2 - 28l + 96 = 0", "satisfies"),
        ("2.1", "step2", "sum of squares so far: 9 + 16 = 25", "the accumulator G₂"),
        ("2.9", "step", "for the middle one E = 0.9*1 + 0.1*9 = 1.8", "coordinate 2"),
        ("2.9", "step", "E = rho*E + (1-rho)*g**2", "the accumulator"),
        ("2.12", "slopes", r"\frac{\partial L}{\partial y} = 2x + 2y", "coordinate 2"),
        ("3.11", "stable", "-1 < 1 - 16*eta < 1", "satisfies"),
        ("3.13", "level", "V = 0.36*V + 0.09", "satisfies"),
        ("1.7", "per_epoch", "390 full batches", "on the way"),
        ("5.11", "rmsprop", "after one step y is at 1 - 0.225 = 0.775", "θ₁"),
        ("1.7", "per_epoch", "full = 50000 // 128 = 390", "on the way"),
        ("1.7", "per_epoch", "50000/128 = 390.625", "on the way"),
        ("3.2", "steady", "E* = rho*E* + (1-rho)*c^2", "on the way"),
        ("4.5", "sgd", "Scaled.E_2 = k^2*Original.E_2", ""),
        ("4.12", "sgd", "log(10000) = 4", ""),
    ],
)
def test_a_true_line_is_confirmed_and_is_no_attempt(told, exercise, part, line, says):
    result = told(exercise, part, line)
    assert (result.verdict, result.lines[-1].standing) == ("unfinished", "true")
    assert says in result.lines[-1].why


@pytest.mark.parametrize(
    ("exercise", "part", "text", "says", "slip"),
    [
        ("2.1", "step2", "G2 = 3 + 4 = 7", "not the accumulator G₂", "no-square"),
        ("3.10", "steep", "trace = 27", "not the trace", None),
        ("3.10", "steep", "det = 22*6 - 6^2 = 168", "is false", "sign"),
        ("2.12", "slopes", "dL/dy = 2x + y", "not ∂L/∂y", None),
        ("3.10", "H", "∂²L/∂x² = 11", "not ∂²L/∂x²", None),
        ("3.1", "rate", "sqrt(t*c^2) = t*c", "is false", None),
        ("1.7", "per_epoch", "50000/128 = 390.625, so 390", "smaller batch", None),
        ("3.5", "steady", "m* = c/(1 + mu)", "sign", "sign"),
        ("3.3", "half_life", "0.9^n = 0.4", "does not satisfy", None),
        ("2.1", "step2", "d = 3*4\nstep = 0.5*4/d", "Look first at d = 3·4", None),
        ("2.1", "step2", "G = 9 + 16 = 24\n0.4", "9 + 16 = 24 is false", None),
    ],
)
def test_the_first_line_that_goes_astray_is_named(told, exercise, part, text, says, slip):
    result = told(exercise, part, text)
    assert (result.verdict, says in result.feedback) == ("incorrect", True)
    assert slip is None or slip in result.slips


@pytest.mark.parametrize(
    ("exercise", "part", "text"),
    [
        ("3.10", "steep", "so the steep one is (28 + sqrt(400))/2 = 24"),
        ("3.10", "steep", "eigenvalues are 24 and 4, so the larger is 24"),
        ("3.10", "steep", "22, no wait, 24"),
        ("3.10", "steep", "it's 24, not 22"),
        ("2.4", "corrected", "w = 1 - 0.8^3 = 0.49\n5.48/w"),  # w keeps its exact value
        ("2.1", "step2", "the step at t = 2 is 0.4, because G is 25"),
        ("2.1", "G2", "25 (9+16)"),
        ("2.12", "sgd", "(x, y) = (1, -1.2)"),
        ("2.12", "sgd", "x = 2 - 0.1*10 = 1\ny = -1 - 0.1*2 = -1.2"),
        ("3.10", "H", "22 6\n6 6"),
        ("3.1", "G", "t*c^2 = G_t"),
        ("1.1", "recurrence", "G = G + g^2"),
        ("2.15", "adam", "8.008 million"),
        ("3.2", "rate", "eta over c"),
        ("3.10", "flat", "tr = 28\ntr - 24"),
        ("3.5", "speed", "step = 0.05*30 = 1.5"),
        ("1.2", "history", "rho = 0.9"),
        ("4.1", "rate", "the effective learning rate is 0.0303"),
    ],
)
def test_a_right_answer_is_accepted_among_words_and_working(told, exercise, part, text):
    assert told(exercise, part, text).verdict == "correct"


@pytest.mark.parametrize(
    "text",
    [
        *("22 or 24", "4, 24", "22\n23\n24", "maybe 22, maybe 24", "between 24 and 25", "24 to 25"),
        *("24 # or 4", "24 +/- 5", "x = 24\ny = 23", "try 1: 24\ntry 2: 4", "is it 24?"),
        *("not 24", "I don't think it's 24", "anything but 24", "24 is not the answer"),
        *("it cannot be 24", "I doubt that it is 24", "neither 22 nor 24", "far from 24"),
        *("one over 24", "two over (20 + 4)"),
        *("24. no, that's wrong", "24\n# ignore that", "24, then halve it"),
        *("24\ntake that back", "24, just kidding", "24 is too big", "24 take away 4"),
        *("less than 24", "at least 24", "half of 24", "24 times two", "24 (squared)"),
        *("trace = 24", "the determinant is 24", "flat = 24", "the smaller eigenvalue is 24"),
    ],
)
def test_the_right_value_in_a_hedge_a_denial_or_a_wrong_name_gets_no_verdict(told, text):
    assert told("3.10", "steep", text).verdict in ("unfinished", "unreadable")


def test_the_right_value_under_a_wrong_name_is_not_given_away(told):
    (line,) = told("4.1", "rate", "the accumulator is 0.0303").lines
    assert (line.standing, line.why) == ("noted", "")


def test_a_dash_that_may_be_a_minus_sign_is_asked_about(told):
    assert "dash or a minus" in told("3.5", "eta_new", "lr - 0.01").feedback


@pytest.mark.parametrize(
    ("exercise", "part", "text"),
    [
        ("3.11", "stable", "we need both of the factors to be small"),
        ("2.12", "sgd", "not x = 1; y = -1.2"),
        ("2.3", "rate_b", "rate_a = 10"),
        ("2.3", "rate_b", "A.rate = 10"),
        ("C1", "step_a", r"\Delta\theta_A ."),
        ("4.2", "proof", "If g_t = 0 there is nothing to prove. Otherwise\nv_t = 2"),
    ],
)
def test_a_line_with_nothing_to_go_on_earns_nothing(told, exercise, part, text):
    assert told(exercise, part, text).verdict != "correct"


def test_dots_do_not_lead_from_one_run_to_another(told):
    result = told("4.5", "sgd", "Scaled.g_1 + ... + Original.g_t")
    assert (result.verdict, "dots" in result.feedback) == ("unreadable", True)


@pytest.mark.parametrize(
    ("exercise", "part", "line"),
    [
        ("4.3", "ceiling", "E_t <= (1-rho)*g_t^2"),  # which holds only at the first step
        ("3.10", "flat", "l^2 - 14l + 24 = 0"),  # whose roots are other values of the exercise
        ("3.10", "steep", "the determinant of the Hessian is 132"),
    ],
)
def test_a_false_line_is_not_confirmed_by_a_coincidence(told, exercise, part, line):
    assert told(exercise, part, line).lines[-1].standing != "true"


def test_names_cannot_double_a_formula_without_end(told):
    assert "limit" in told("4.1", "E", "a = 2\n" + "a = a*a + a\n" * 40).feedback


PIECES = [
    *("E", "rate", "x", "denom", "g_1", "eta", "0.1", "10.9", "3", "[1, 2]", "sqrt(", ")", "("),
    *(
        "=",
        "<",
        "+",
        "*",
        "/",
        "^",
        "->",
        ",",
        ":",
        "\n",
        "#",
        "is",
        "not",
        "or",
        "so",
        "the",
        "at",
    ),
]


@given(
    st.sampled_from([("4.1", "rate"), ("2.12", "sgd"), ("3.11", "stable"), ("3.1", "G")]),
    st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
)
def test_any_jumble_gets_a_verdict_and_is_never_correct(pack, question, text):
    exercise, part = question
    assert mark(pack.variant(exercise), part, text).verdict in (
        "unfinished",
        "unreadable",
        "incorrect",
    )


def test_labelled_working_is_never_misjudged_and_nearly_all_followed(pack):
    lines = (Path(__file__).parents[1] / "data/working.jsonl").read_text("utf-8").splitlines()
    shares = defaultdict(list)
    for row in map(json.loads, lines):
        result = mark(pack.variant(row["exercise"]), row["part"], row["answer"])
        is_told_wrong = result.verdict in ("incorrect", "close")
        assert not is_told_wrong or row["expect"] in ("incorrect", "not_correct"), row
        assert result.verdict != "correct" or row["expect"] == "correct", row
        if row["expect"] == "correct":
            shares["accepted"].append(result.verdict == "correct")
        elif row["expect"] == "on_the_way":
            shares["taken as working"].append(result.verdict == "unfinished")
            shares["confirmed"].append(any(each.standing is Standing.TRUE for each in result.lines))
        elif row["expect"] == "incorrect":
            shares["told so"].append(is_told_wrong)
    floors = {"accepted": 0.95, "taken as working": 0.97, "confirmed": 0.88, "told so": 0.78}
    assert {name for name in floors if mean(shares[name]) < floors[name]} == set()


@pytest.mark.parametrize(
    ("exercise", "part", "text", "verdict"),
    [
        ("2.2", "E1", "10% of 4", "correct"),
        ("2.2", "E1", "0.9 of 4", "incorrect"),
        ("2.1", "G2", "3 squared plus 4 squared", "correct"),
        ("3.5", "steady", "c divided by (1 - mu)", "correct"),
        ("4.1", "rate", "0.0303, which is 30% of the usual rate", "correct"),
        ("4.1", "rate", "0.0303, which is 3.3 times smaller", "correct"),
        ("4.1", "rate", "0.303, which is 30% of the usual rate", "incorrect"),
        ("4.1", "rate", "0.0303, which is 0.5 times 0.303", "incorrect"),
        ("4.1", "rate", "0.0303, so the rate is 30% of what it was", "unreadable"),
        ("4.1", "E", "0.9 + 10 = 11.9\noops, 10.9", "correct"),
        ("4.1", "E", "0.9 + 10 = 10.9, sorry I mean 11.9", "unreadable"),
        ("4.1", "E", "0.9 + 10 = 11.9\n10.9", "incorrect"),
        ("3.17", "adam", "just eta, 0.1", "correct"),
        ("3.8", "settings", "{'lr': 0.17, 'alpha': 0.9}", "correct"),
        ("4.8", "settings", "lets try 0.74", "correct"),
    ],
)
def test_shares_comparisons_and_corrections_are_read_as_meant(pack, exercise, part, text, verdict):
    assert mark(pack.variant(exercise), part, text, needs_numbers=True).verdict == verdict


@pytest.mark.parametrize(
    ("exercise", "part", "text", "verdict"),
    [
        ("4.1", "rate", "0.030 (0.03029)", "correct"),
        ("4.1", "rate", "0.03029 (0.030)", "correct"),
        ("4.1", "rate", "0.30 (0.03029)", "incorrect"),
        ("2.1", "G2", "3^2 = 9 + 16 = 25", "unreadable"),
        ("4.1", "rate", "0.9 + 10 = 10.9 + 1 = 11.9", "incorrect"),
        ("2.1", "G2", "3^2 = 6 + 19 = 25", "incorrect"),
        ("1.1", "recurrence", "Gt = Gt-1 + gt^2", "correct"),
        ("1.1", "recurrence", "G_t-1 + g_t", "incorrect"),
        ("3.4", "factor", "1 - na", "unreadable"),
        ("C4", "step", "zero since g is 0", "correct"),
        ("C4", "step", "one, since g is 0", "incorrect"),
        ("4.1", "rate", "0.1/sqrt(10.9) = 0.030", "close"),
        ("1.4", "theta2", "3 - 2 = 1", "incorrect"),
        ("3.10", "flat", "4. Since the trace = 28", "correct"),
        ("3.10", "flat", "5. since 28 - 24 = 4", "unreadable"),
        ("4.1", "rate", "7) E = 0.9 + 10 = 10.9", "unfinished"),
        ("4.1", "rate", "7. E = 0.9 + 10 = 10.9", "unfinished"),
    ],
)
def test_habits_from_paper_are_read_as_meant(pack, exercise, part, text, verdict):
    assert mark(pack.variant(exercise), part, text).verdict == verdict


def test_a_name_with_no_step_lasts_until_the_end_of_its_part(pack):
    sheet = AnswerSheet(pack.variant("4.1"), None)
    assert sheet.answer("rate", "E = 0.9 + 10").verdict == "unfinished"
    assert sheet.answer("rate", "eta/sqrt(E)").verdict == "correct"
    sheet = AnswerSheet(pack.variant("2.2"), None)
    assert sheet.answer("E1", "E = 0.4").verdict == "correct"
    assert Name("E") not in sheet.names


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        ("100*(1 - b/a)", "40%", "correct"),
        ("100*(1 - b/a)", "40", "correct"),
        ("100*(1 - b/a)", "1 - 3/5 = 0.4 = 40%", "correct"),
        ("100*(1 - b/a)", "0.4%", "incorrect"),
        ("1 - b/a", "40%", "correct"),
        ("1 - b/a", "0.4%", "incorrect"),
    ],
)
def test_a_percent_sign_means_what_the_question_means(make_pack, answer, typed, verdict):
    part = f"{{ask: By what percentage does it fall, answer: {answer}}}"
    text = f"title: A\ngiven: {{a: 5, b: 3}}\nquestion: From 5 to 3.\nparts:\n  drop: {part}\n"
    assert mark(make_pack({"x.yaml": text}).variant("x"), "drop", typed).verdict == verdict
