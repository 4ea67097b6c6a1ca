import pytest

from tutor import check, kinds
from tutor.api.show import starter
from tutor.diagnosis.sources import Listing
from tutor.packs.pack import open_pack
from tutor.study.store import Store
from tutor.teacher.verify import verify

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
        ("G, path = 0, []", "path, G = []", "Line 3 of mine.py, `path, G = []`, raised ValueError"),
        ("G + g**2", "sum(x*x for x in gradients[: len(path) + 1][-10:])", "Step 11 is the first"),
        ("old = G", "import numpy; theta = numpy.array(theta)", "Cannot cast"),
        ("return path", "return theta", "Return a list"),
        ("0, []", "0, [theta]", "7 values for 6 gradients"),
        ("def adagrad", "def mine", "no function or class called adagrad"),
    ],
)
def test_other_faults_are_described(marked, old, new, says):
    result = marked(ADAGRAD, old, new)
    assert (result.verdict, result.slips) == ("incorrect", ())
    assert says in result.feedback


def test_an_endless_loop_is_stopped_at_its_line(marked):
    result = marked(ADAGRAD, "old = G", "while 1: print(G)")
    assert "Line 5 of mine.py, `while 1: print(G)`, was stopped at the limit" in result.feedback


def test_the_starter_runs_but_is_not_the_answer(pack, marked):
    assert "never changes theta" in marked(starter("5.6", pack=pack).starter).feedback


def test_printing_is_shown_within_a_limit(marked):
    assert marked(ADAM).printed == "".join(f"step {t}\n" for t in range(1, 7))
    assert len(marked(ADAM, '"step"', '"x" * 9999').printed) == 1000


def test_a_file_beside_it_can_be_imported(marked, tmp_path):
    (tmp_path / "helpers.py").write_text("from math import sqrt")
    assert marked(ADAGRAD, "from math", "from helpers").verdict == "correct"


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (ADAGRAD.replace("from math", "from absent").encode(), "--python PATH"),
        (ADAGRAD.encode("utf-16"), "UTF-16"),
        (ADAGRAD.replace("old = G", "import os; os._exit(0)").encode(), "stopped before"),
    ],
    ids=["module", "encoding", "exit"],
)
def test_what_is_not_the_codes_fault_records_nothing(pack, tmp_path, source, says):
    (file := tmp_path / "mine.py").write_bytes(source)
    store = Store(tmp_path / "progress.sqlite3", "optimizers", print)
    (result,) = check("5.6", file=file, pack=pack, record=store).parts
    assert (result.verdict, says in result.feedback) == ("unreadable", True)
    assert not store.part_records()


@pytest.mark.parametrize("exercise", ["5.15", "5.16"])
def test_each_variant_to_debug_has_another_bug_which_is_not_given_away(pack, tmp_path, exercise):
    starters = [starter(exercise, variant=n, pack=pack).starter for n in range(7)]
    assert len({text.partition("import numpy")[2] for text in starters}) == 7
    for number, text in enumerate(starters):
        (file := tmp_path / "mine.py").write_text(text, "utf-8")
        (result,) = check(exercise, file=file, variant=number, pack=pack).parts
        assert (result.verdict, result.slips) == ("incorrect", ())
        assert "came with" in result.feedback


STEP = """\
import math, numpy as np
def rmsprop(w, dw, cache, lr, rho, eps):
    cache = rho * cache + (1 - rho) * dw**2
    return w - lr * dw / (np.sqrt(cache) + eps), cache
"""


@pytest.mark.parametrize(
    ("old", "new", "verdict", "says"),
    [
        ("", "", "correct", ""),
        ("np.sqrt", "math.sqrt", "incorrect", "must take an array"),
        ("dw**2", "np.sum(dw**2)", "incorrect", "One coordinate's gradient"),
        ("cache) + eps", "cache + eps)", "incorrect", "inside the root"),
    ],
)
def test_an_exercise_on_arrays_takes_any_style(pack, tmp_path, old, new, verdict, says):
    (file := tmp_path / "mine.py").write_text(STEP.replace(old, new))
    (result,) = check("5.12", file=file, pack=pack).parts
    assert (result.verdict, says in result.feedback) == (verdict, True)


def test_a_program_is_written_for_any_function_and_starting_state(tmp_path):
    (tmp_path / "pack.yaml").write_text("format: 1\nname: mine\n")
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/odd.yaml").write_text(
        "given: {eta: 0.1}\nsteps:\n  G_t: max(G_{t-1}, abs(g_t), 1)\n  step_t: eta*sign(g_t)/G_t\n"
    )
    (tmp_path / "odd.yaml").write_text(
        "title: Odd\nrule: odd\nquestion: Write it.\nparts:\n  code:\n    ask: Now.\n"
        "    function: odd\n    trials: [{given: {eta: 0.5, G_0: 3}, gradients: 1 -4 2}]\n"
    )
    assert verify(open_pack(tmp_path, tmp_path / ".cache"), variants=0) == []


def test_a_packs_text_never_becomes_code(make_pack, tmp_path):
    rule = """given: {eta: 0.1}\nsteps: {step_t: eta*g_t, 'open("ran","w");x_t': 1}\n"""
    exercise = (
        "title: Odd\nrule: odd\nquestion: Write it.\n"
        "parts: {code: {ask: Now., function: odd, takes: array}}\n"
    )
    (problem,) = verify(make_pack({"rules/odd.yaml": rule, "a.yaml": exercise}), variants=0)
    assert "cannot be the name" in problem.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.t += 1", "self.t += 1; np.stack(params)"),
        ("self.m.setdefault(i, 0)", "self.m.setdefault(i, np.zeros(len(g)))"),
        ("zip(params, grads)", "zip(params[:2], grads)"),
        ("self.m.setdefault(i, 0)", "self.m.setdefault(i, 0); g = abs(g) * np.sign(g.flat[0])"),
        ("self.m.setdefault(i, 0)", "self.m.setdefault(i, 0); g = np.clip(g, -100, 100)"),
        (", decay=0.01):", "):\n        decay = 0"),
        ("eta=0.1, beta_1=0.9, beta_2=0.999, eps=1e-08, decay=0.01):",
         "beta_1=0.9, beta_2=0.999, eps=1e-08, decay=0.01):\n        eta = 1"),
    ],
    ids=["ragged", "matrix", "third", "signs", "clipping", "no decay", "no rate"],
)  # fmt: skip
def test_a_bug_that_hides_from_plain_probes_is_incorrect(pack, old, new):
    variant = pack.variant("5.14")
    source = kinds.model(variant, "code").answer.source
    assert old in source
    assert kinds.mark(variant, "code", Listing(source.replace(old, new))).verdict == "incorrect"
