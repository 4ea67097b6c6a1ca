import math

import pytest

import tutor


@pytest.fixture
def check(pack):
    return lambda exercise, *answers: tutor.check(exercise, *answers, pack=pack).parts[0]


@pytest.mark.parametrize(
    "answers",
    [
        ["eta=0.17, rho=0.95"],
        ["eta=0.17", "rho=0.95"],
        ["lr: 0.17 and ρ = 0.95."],
        [r"$\eta = 0,17$; \rho=0.95"],
        ["settings=learning rate = 17/100,rho=.95"],
        ["--set eta=0.17 --set rho=0.95"],
    ],
)
def test_settings_are_read_as_people_type_them(check, answers):
    marked = check("3.8", *answers)
    assert (marked.verdict, marked.read_as) == ("correct", "η = 0.17, ρ = 0.95")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("0.17", "Name each setting"),
        ("not eta=0.17", "Name each setting"),
        ("eta=0.17 or 0.3", "cannot read the value"),
        ("eta=0.17, eps=1", "eps is fixed"),
        ("eta=0.17, lr=0.3", "twice"),
        ("eta=1/t", "must be a number"),
        ("mu=0.5", "not used here"),
        ("eta=0.17, theta_0=0", "not used here"),
    ],
)
def test_other_answers_are_asked_for_again(check, answer, cause):
    marked = check("3.8", answer)
    assert (marked.verdict, cause in marked.feedback) == ("unreadable", True)


@pytest.mark.parametrize(
    ("exercise", "answer", "verdict", "said"),
    [
        ("3.8", "eta=0.002", "incorrect", "crawling"),
        ("3.8", "eta=1", "incorrect", "bouncing"),
        ("3.8", "rho=1", "incorrect", "as ρ = 1"),
        ("3.9", "0.01", "incorrect", "SGD diverged"),
        ("3.9", "3", "correct", "AdaGrad converged"),
        ("4.7", "eta_t = 0.1*(1 + cos(pi*t/100))/2", "correct", "RMSprop"),
        ("4.7", "0.5/t", "correct", "RMSprop"),
        ("4.8", "0.9", "incorrect", "bouncing"),
    ],
)
def test_feedback_says_what_the_run_did_and_has_its_curve(check, exercise, answer, verdict, said):
    marked = check(exercise, answer)
    assert (marked.verdict, said in marked.feedback) == (verdict, True)
    assert bool(marked.plot) == (answer != "rho=1")


def test_the_verdict_is_that_of_a_plain_loop(check):
    for eta in (n / 100 for n in range(1, 40)):
        loss = 0
        for theta, curvature in ((3, 1), (1, 10)):
            average = 0
            for _ in range(40):
                g = 2 * curvature * theta
                average = 0.9 * average + 0.1 * g * g
                theta -= eta * g / math.sqrt(average)
            loss += curvature * theta**2
        assert (check("3.8", f"eta={eta}").verdict == "correct") == (loss < 1e-4), eta


def test_no_constant_rate_settles(check):
    assert {check("4.7", n / 1000).verdict for n in range(1, 120)} == {"incorrect"}
