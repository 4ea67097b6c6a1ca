import pytest

from tutor import check
from tutor.api.show import starter
from tutor.programs import calling

ADAGRAD = """\
from math import sqrt
def adagrad(theta, gradients, eta, eps):
    G, path = 0, []
    for g in gradients:
        old = G
        G = G + g**2
        theta -= eta * g / (sqrt(G) + eps)
        path.append(theta)
    return path
"""
RMSPROP = (
    ADAGRAD.replace("adagrad", "rmsprop")
    .replace("eta, eps", "eta, rho, eps")
    .replace("G + g**2", "rho * G + (1 - rho) * g**2")
)
ADAM = """\
import numpy as np
def adam(theta, gradients, eta, b1, b2, eps):
    m = v = 0
    for t, g in enumerate(np.array(gradients), 1):
        m = b1 * m + (1 - b1) * g
        v = b2 * v + (1 - b2) * g**2
        mh, vh = m / (1 - b1**t), v / (1 - b2**t)
        print("step", t)
        theta = theta - eta * mh / (np.sqrt(vh) + eps)
        yield theta
"""
EXERCISES = {ADAGRAD: "5.6", RMSPROP: "5.7", ADAM: "5.8"}


@pytest.fixture
def marked(pack, tmp_path):
    def mark(source, old="", new=""):
        assert old in source
        (file := tmp_path / "mine.py").write_text(source.replace(old, new), "utf-8")
        return check(EXERCISES.get(source, "5.6"), file=file, pack=pack).parts[0]

    return mark


@pytest.mark.parametrize("source", EXERCISES, ids=EXERCISES.get)
def test_right_code_is_correct_in_plain_python_and_numpy(marked, source):
    assert marked(source).verdict == "correct"


BUGS = [
    ("no-root", ADAGRAD, "sqrt(G)", "G"),
    ("no-square", ADAGRAD, "g**2", "g"),
    ("abs-for-square", ADAGRAD, "g**2", "abs(g)"),
    ("square-for-root", ADAGRAD, "sqrt(G)", "G**2"),
    ("no-history", ADAGRAD, "G + g**2", "g**2"),
    ("stale-accumulator", ADAGRAD, "sqrt(G)", "sqrt(old)"),
    ("other-rule", ADAGRAD, "G + g**2", "0.9 * G + 0.1 * g**2"),
    ("plain-sgd", ADAGRAD, " / (sqrt(G) + eps)", ""),
    ("no-eta", ADAGRAD, "eta * g", "g"),
    ("eta-in-accumulator", ADAGRAD, "g**2", "eta * g**2"),
    ("step-in-accumulator", ADAGRAD, "g**2", "(eta * g)**2"),
    ("times-root", ADAGRAD, "g / (", "g * ("),
    ("eps-inside", ADAGRAD, "(sqrt(G) + eps)", "sqrt(G + eps)"),
    ("no-eps", ADAGRAD, " + eps", ""),
    ("step-added", ADAGRAD, "-=", "+="),
    ("swapped-weights", RMSPROP, "rho * G + (1 - rho)", "(1 - rho) * G + rho"),
    ("weight-dropped", RMSPROP, "(1 - rho) * ", ""),
    ("not-decayed", RMSPROP, "rho * G", "G"),
    ("first-average", RMSPROP, "(1 - rho) * g**2", "(1 - rho) * g**2 if path else g**2"),
    ("other-rule", RMSPROP, "rho * G + (1 - rho) * ", "G + "),
    ("no-correction", ADAM, "m / (1 - b1**t), v / (1 - b2**t)", "m, v"),
    ("times-correction", ADAM, " / (1 - b", " * (1 - b"),
    ("fixed-correction", ADAM, "**t", ""),
    ("stored-back", ADAM, "mh, vh =", "m, v = mh, vh ="),
    ("counter-from-zero", ADAM, ", 1):", "):"),
    ("counter-from-zero", ADAM, "np.array(gradients), 1", "gradients"),
    ("counter-from-two", ADAM, ", 1):", ", 2):"),
    ("eps-inside", ADAM, "(np.sqrt(vh) + eps)", "np.sqrt(vh + eps)"),
]


@pytest.mark.parametrize(("slip", "source", "old", "new"), BUGS, ids=[bug[0] for bug in BUGS])
def test_each_bug_is_named(marked, slip, source, old, new):
    result = marked(source, old, new)
    assert (result.verdict, result.slips[:1]) == ("incorrect", (slip,))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("G + g**2", "G / 2 + g**2", "Step 2 is the first that differs"),
        ("old = G", "old = Q", "Line 5 of mine.py, `old = Q`, raised NameError"),
        ("old = G", "old = = G", "Line 5 of mine.py, `old = = G`, raised SyntaxError"),
        ("old = G", "raise SystemExit", "raised SystemExit"),
        ("old = G", "import os; os._exit(0)", "stopped before"),
        ("return path", "return theta", "Return a list"),
        ("0, []", "0, [theta]", "7 values for 6 gradients"),
        ("def adagrad", "def mine", "no function called adagrad"),
    ],
)
def test_other_faults_are_described(marked, old, new, says):
    result = marked(ADAGRAD, old, new)
    assert (result.verdict, result.slips) == ("incorrect", ())
    assert says in result.feedback


def test_an_endless_loop_is_stopped(marked, monkeypatch):
    monkeypatch.setattr(calling, "CPU_LIMIT", 1)
    assert "stopped at the limit" in marked(ADAGRAD, "old = G", "while 1: print(G)").feedback


def test_the_starter_runs_but_is_not_the_answer(pack, marked):
    assert "Step 1 is the first" in marked(starter("5.6", pack=pack).starter).feedback
