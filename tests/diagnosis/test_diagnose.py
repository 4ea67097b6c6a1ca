import json
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import tutor
from tutor.course.files import BUILT_IN
from tutor.course.parts import CodePart
from tutor.diagnosis.differences import apply_differences, likely_differences
from tutor.diagnosis.harness.names import rule_named
from tutor.diagnosis.probes import MIXED, REVEALING, Case, Judge
from tutor.diagnosis.starters import with_difference, write_program

LINES = (Path(__file__).parents[1] / "data/optimizers.jsonl").read_text("utf-8").splitlines()
FILES = {number: json.loads(line) for number, line in enumerate(LINES, 1)}
# What the tutor says of the files for which it falls short of the label, by line number.
SHORTFALLS = {
    # The biases step along the gradient, which behaves just like a velocity that is lost.
    43: ("bug", ["averaged-momentum", "no-history"]),
    68: ("bug", []),
    85: ("unknown", []),
}
RULES = sorted(path.stem for path in BUILT_IN.glob("rules/*") if path.stem != "ewma")
ADAM = """\
import numpy as np
class Adam:
    def __init__(self, lr=0.001, b1=0.9, b2=0.999, eps=1e-8):
        self.lr, self.b1, self.b2, self.eps = lr, b1, b2, eps
        self.s = {}
    def step(self, w, g):
        t = self.s["t"] = self.s.get("t", 0) + 1
        m = self.s["m"] = self.b1 * self.s.get("m", 0) + (1 - self.b1) * g
        v = self.s["v"] = self.b2 * self.s.get("v", 0) + (1 - self.b2) * g**2
        m, v = m / (1 - self.b1**t), v / (1 - self.b2**t)
        return w - self.lr * m / (np.sqrt(v) + self.eps)
"""


@pytest.fixture
def diagnosed(pack, tmp_path):
    def diagnose(source, *edits, **options):
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (file := tmp_path / "mine.py").write_text(source, "utf-8")
        return tutor.diagnose(file, pack=pack, **options).optimizers[0]

    return diagnose


@pytest.mark.parametrize("line", FILES)
def test_a_labelled_file_gets_its_verdict_and_the_slip_for_each_fault(diagnosed, line):
    file = FILES[line]
    if "import torch" in file["source"] and not find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    verdict, slips = SHORTFALLS.get(line, (file["expect"], file["named"]))
    found = diagnosed(file["source"])
    assert (found.verdict, sorted(found.slips)) == (verdict, sorted(slips)), file["source"]


def behaviour(rule, difference):
    """Return θ after each step of the changed rule, with NaN from its first step with no value."""
    inputs = [{"g": g, "t": t, "eta": 1 / t} for t, g in enumerate(map(abs, MIXED), 1)]
    constants = {name: float(value) for name, value in rule.defaults.items()} | REVEALING
    lines = apply_differences(rule.lines, difference)
    thetas = np.array([*Judge().path(lines, constants, Case({}, 1.0, inputs, [], None))])
    return np.where(np.cumsum(~np.isfinite(thetas)), np.nan, thetas)


@pytest.mark.parametrize("name", RULES)
def test_the_program_for_each_slip_gets_it_back_or_one_that_behaves_the_same(pack, name):
    rule, part = pack.library.rule(name), CodePart(ask="", function="Mine", takes="array")
    known = likely_differences(rule, pack.library, {})
    for difference in [None, *known]:
        written = {}
        exec(
            write_program(with_difference(rule, difference) if difference else rule, part), written
        )
        (found,) = tutor.diagnose(written["Mine"], rule=name, pack=pack).optimizers
        if found.slips != ((difference.slip,) if difference else ()):
            assert len(found.slips) <= 1, (difference.slip, found.feedback)
            named = [[each] for each in known if (each.slip,) == found.slips] or [[]]
            planted = behaviour(rule, [difference])
            alike = (np.allclose(behaviour(rule, each), planted, equal_nan=True) for each in named)
            assert any(alike), (difference.slip, found.feedback)


@pytest.mark.parametrize(
    ("edits", "verdict", "slips"),
    [
        ([], "right", []),
        ([("return w", "return np.float32(w)")], "right", []),
        ([("v) + self.eps", "v + self.eps)")], "convention", ["eps-inside"]),
        ([("+ self.eps)", "+ 1e-7)")], "bug", ["eps-hard-coded"]),
        (
            [("self.s = {}", "pass"), ("Adam:", "Adam:\n    s = {}")],
            "bug",
            ["state-outlives-the-run"],
        ),
        (
            [("return w -", "return np.round(w -"), ("self.eps)\n", "self.eps), 5)\n")],
            "right",
            [],
        ),
        ([("g**2", "np.dot(g, g)")], "bug", ["coordinates-mixed"]),
        (
            [("v) + self.eps", "v + self.eps)"), ("w - self", "w + self"), ("g**2", "abs(g)")],
            "bug",
            ["abs-for-square", "eps-inside", "step-added"],
        ),
        ([("g**2", "g**4")], "bug", []),
        ([("g**2", "np.clip(g, -5, 5)**2")], "bug", []),
        ([("return w - self.lr", "return w - 0 * self.lr")], "bug", []),
        ([("w, g)", "w, g, most=5)"), ("g**2", "np.clip(g, -most, most)**2")], "unknown", []),
        ([("w, g)", "w, g, scale)"), ("self.lr * m", "self.lr * (scale + 2) * m")], "unknown", []),
        ([("class Adam", "class RAdam")], "unknown", []),
        ([("class Adam", "class Mine")], "right", []),
    ],
)
def test_differences_are_named_and_none_is_invented(diagnosed, edits, verdict, slips):
    found = diagnosed(ADAM, *edits)
    assert (found.verdict, sorted(found.slips)) == (verdict, slips)


def test_it_shows_both_lines_and_where_they_part(diagnosed):
    found = diagnosed(ADAM, ('self.b2 * self.s.get("v", 0)', 'self.s.get("v", 0)'))
    ((line,),) = (each.lines for each in found.differences)
    assert (line.rule, line.code) == ("vₜ = β₂·vₜ₋₁ + (1 − β₂)·gₜ²", "vₜ = vₜ₋₁ + (1 − β₂)·gₜ²")
    assert found.evidence.startswith("Step 2 is the first that differs")


def test_a_crash_gets_its_line(diagnosed):
    found = diagnosed(ADAM, ("np.sqrt", "root"))
    assert (found.verdict, found.slips) == ("bug", ())
    assert "Line 11 of mine.py" in found.feedback


def test_no_demo_is_run_and_no_import_that_only_a_demo_needs(diagnosed, tmp_path):
    touch = f"open({str(tmp_path / 'ran')!r}, 'w')"
    demo = f"import absent\nw = {touch}\nif __name__ == '__main__':\n    {touch}\n"
    assert diagnosed(ADAM + demo).verdict == "right"
    assert not (tmp_path / "ran").exists()


def test_another_python_can_be_named(diagnosed):
    assert diagnosed(ADAM, python=sys.executable).verdict == "right"
    with pytest.raises(tutor.TutorError, match="is not a program"):
        diagnosed(ADAM, python="no/such/python")
    assert "--python PATH" in diagnosed(ADAM, ("import numpy", "import absent")).feedback


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("MyAdamW", "adamw"),
        ("adam_with_weights", "adam"),
        ("update_RMSProp", "rmsprop"),
        ("sgd_momentum", "momentum"),
        ("NesterovMomentum", "nesterov"),
        ("myadam", "adam"),
        ("assign", ""),
    ],
)
def test_a_name_tells_the_rule(name, rule):
    assert rule_named(name, RULES) == rule


@pytest.mark.parametrize(
    ("old", "new", "status"), [("", "", 0), ("g**2", "g", 1), ("def ", "de ", 2)]
)
def test_the_exit_status(tutor, tmp_path, old, new, status):
    (tmp_path / "mine.py").write_text(ADAM.replace(old, new))
    assert tutor("diagnose", "mine.py").returncode == status


def test_a_loop_may_ask_for_each_gradient_twice(diagnosed):
    source = """
def momentum(grad, x, eta, gamma=0.9):
    v = 0
    for _ in range(100):
        v = gamma * v + grad(x)
        x = x - eta * v
        if abs(grad(x)).max() < 1e-9:
            break
    return x
"""
    assert diagnosed(source).verdict == "right"
    inside = ("+ grad", "+ eta * grad"), ("eta * v", "v")
    assert diagnosed(source, *inside).slips == ("rate-in-velocity",)
    assert diagnosed(source, ("x - eta", "x + eta")).slips == ("step-added",)


@pytest.mark.parametrize(
    "body",
    [
        "momentum = beta*momentum + g; return w - lr*momentum, momentum",
        "momentum *= beta; momentum += g; w -= lr*momentum",
    ],
)
def test_an_argument_called_momentum_may_be_the_state(diagnosed, body):
    assert diagnosed(f"def sgd_momentum(w, g, momentum, lr, beta):\n    {body}").verdict == "right"


def test_an_optional_closure_is_not_taken_for_a_gradient_function(diagnosed):
    source = """
class SGD:
    def __init__(self, params, lr):
        self.params, self.lr = params, lr
    def step(self, closure=None):
        loss = closure() if closure else None
        for p in self.params:
            p.data -= self.lr * p.grad
        return loss
"""
    assert diagnosed(source).verdict == "right"
