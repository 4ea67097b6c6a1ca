"""Diagnosing a file runs no demo, drops no set-up, and changes none of the user's files."""

import os
import sys
import time
from pathlib import Path

import pytest

import tutor

# It is right if CFG["mix"], MIX and ONE[-1] are all 1 and stay so.
SGD = """\
import numpy as np
CFG = {"mix": 1.0, "inner": {"mix": 1.0}}
MIX = 1.0
ONE = [1.0]
LR = 0.1
class SGD:
    scale = 1.0
    shared = {"mix": 1.0}
    def __init__(self, lr=LR):
        self.lr = lr
    def step(self, w, g):
        mix = CFG["mix"] * CFG["inner"]["mix"] * MIX * ONE[-1] * self.scale * self.shared["mix"]
        return w - self.lr * np.asarray(g) * mix
"""
ADAGRAD = """\
def adagrad(theta, gradients, eta, eps):
    G = 0
    for g in gradients:
        G += g**2
        theta -= ONE[0] * eta * g / (G**0.5 + eps)
        yield theta
ONE = []
"""


@pytest.fixture
def diagnosed(pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def diagnose(source, **options):
        Path("mine.py").write_text(source, "utf-8")
        return tutor.diagnose("mine.py", "SGD", pack=pack, **options).optimizers[0]

    return diagnose


@pytest.mark.parametrize(
    "set_up",
    [
        "CFG.update(mix=-1.0)",
        "ONE.append(-1.0)",
        "CFG['inner']['mix'] = -1.0",
        "MIX -= 2",
        "CFG['mix'] *= -1",
        "ONE = [-1.0, 1.0]\ndel ONE[1]",
        "inner = CFG.get('inner')\nsame = inner\nsame['mix'] = -1.0",
        "change = CFG.update\nchange(mix=-1.0)",
        "setattr(SGD, 'scale', -1.0)",
        "def step(self, w, g):\n    return w + self.lr * g\nSGD.step = step",
        "def configure():\n    global MIX\n    MIX = -1.0\nconfigure()",
        "def flip(settings):\n    settings['mix'] = -1.0\n_ = flip(CFG)",
        "def patch(cls):\n    cls.scale = -1.0\npatch(SGD)",
        "def settings():\n    return CFG\nsettings()['mix'] = -1.0",
        "def register(f):\n    ONE.append(-1.0)\n@register\ndef other(): pass",
        "try:\n    from absent import MIX\nexcept ImportError:\n    print('no')\n    MIX = -1.0",
        "if LR > 1:\n    MIX = 1.0\nelse:\n    MIX = -1.0",
        "if __name__ == '__main__':\n    pass\nelse:\n    MIX = -1.0",
        "globals()['MIX'] = -1.0",
        "import operator\noperator.setitem(CFG, 'mix', -1.0)",
        "from helpers import ONE, flip\nflip()",
        "from helpers import ONE\nimport patches",
        "SGD.shared.update(mix=-1.0)",
        "class Other:\n    def update(self, w, g): pass\nCFG.update(mix=-1.0)",
        "class Box:\n    def flip(self):\n        self.a[0] = -1\nb = Box()\nb.a = ONE\nb.flip()",
        "every = []\nevery.append(CFG)\nevery[0]['mix'] = -1.0",
        "import sys\nsys.path.append('lib')\nfrom far import MIX",
    ],
)
def test_set_up_is_run(diagnosed, tmp_path, set_up):
    (tmp_path / "helpers.py").write_text("ONE = [1.0]\ndef flip():\n    ONE[0] = -1.0")
    (tmp_path / "patches.py").write_text("import helpers\nhelpers.flip()")
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/far.py").write_text("MIX = -1.0")
    found = diagnosed(SGD + set_up)
    assert (found.verdict, found.slips) == ("bug", ("step-added",)), found.feedback


@pytest.mark.parametrize(
    ("statement", "line"),
    [
        ("with open('results.csv', 'w') as f:\n    for MIX in (1, 2):\n        f.write('x')", 14),
        ("for key in ['mix']:\n    CFG[key] = -1.0", 14),
        ("for each in [CFG]:\n    each.update(mix=-1.0)", 14),
        ("while MIX > 0:\n    MIX -= 2", 14),
        ("MIX = SGD().step(1.0, 1.0)", 14),
        ("opt = SGD()\nopt.shared['mix'] = -1.0", 14),
        ("opt = SGD()\ntype(opt).scale = -1.0", 14),
        ("print(ONE.pop())", 14),
        ("exec('MIX = -1.0')", 14),
        ("if __name__ == '__main__':\n    MIX = -1.0", 14),
        ("def go():\n    global MIX\n    MIX = -1.0\n    print(MIX)\ngo()", 18),
    ],
)
def test_a_demo_that_may_change_the_optimizer_leaves_no_verdict(diagnosed, statement, line):
    Path("results.csv").write_text("kept")
    found = diagnosed(SGD + statement)
    assert found.verdict == "unknown"
    assert f"Line {line} of mine.py" in found.feedback
    assert "so I did not run it" in found.feedback
    assert Path("results.csv").read_text() == "kept"


@pytest.mark.parametrize(
    "demo",
    [
        "lr = 0.1\nopt = SGD(lr)\nopt.lr = 2\nw = np.ones(2)\nwhile 1:\n    w -= opt.step(w, w)",
        "import os, absent\nprint(CFG, ONE)\nabsent.report(LR, SGD)",
        "import absent.pyplot as plt\nplt.plot(ONE)\nplt.show()",
        "np.random.seed(0)\nnp.set_printoptions(3)\nw = SGD().step(1, 1)\nnp.save('w', w)",
        "for LR in (0.1, 0.2):\n    np.testing.assert_allclose(SGD(LR).step(1, 1), ONE)",
        "def go(cls, w):\n    MIX = cls()\n    while 1: w[0] = MIX.step(w, w)\ngo(SGD, [1])",
        "seen = []\nwhile 1:\n    seen.append(CFG['mix'])",
        "mine = CFG.copy()\nfor k in CFG:\n    mine[k] = 2",
        "if __name__ == '__main__':\n    import numpy as np, absent\n    SGD().step(1, 1)",
    ],
)
def test_an_ordinary_demo_is_left_out(diagnosed, demo):
    found = diagnosed(SGD + demo)
    assert (found.verdict, found.printed) == ("right", ""), found.feedback


@pytest.mark.skipif(sys.platform == "win32", reason="It uses links and dir_fd.")
@pytest.mark.parametrize(
    "action",
    [
        "open(KEPT, 'w')",
        "open(os.path.relpath(KEPT), 'a')",
        "os.truncate(KEPT, 0)",
        "os.remove(KEPT)",
        "os.rename(KEPT, 'here')",
        "open('here', 'w').close(); os.replace('here', KEPT)",
        "os.link(KEPT, 'here')",
        "os.symlink(KEPT, 'here'); open('here', 'w')",
        "os.chmod(KEPT, 0)",
        "os.chmod(os.open(KEPT, os.O_RDONLY), 0)",
        "os.mkdir(KEPT + '.new')",
        "shutil.rmtree(FOLDER)",
        "os.remove('kept', dir_fd=os.open(FOLDER, os.O_RDONLY))",
        "os.open('kept', os.O_WRONLY | os.O_TRUNC, dir_fd=os.open(FOLDER, os.O_RDONLY))",
        "os.chdir(FOLDER); open('kept', 'w')",
        "sqlite3.connect(KEPT + '.db')",
        "sqlite3.connect(f'file:{KEPT}.db?mode=rwc', uri=True)",
        "subprocess.run(['rm', KEPT])",
        "os.system('rm ' + KEPT)",
        "os.execvp('rm', ['rm', KEPT])",
        "try: open(KEPT, 'w')\nexcept OSError: pass",
    ],
)
def test_changing_a_file_elsewhere_is_refused_and_is_no_bug(diagnosed, tmp_path, action):
    (folder := tmp_path / "data").mkdir()
    (kept := folder / "kept").write_text("kept")
    before = kept.stat().st_mode
    names = f"import os, shutil, sqlite3, subprocess\nKEPT, FOLDER = {str(kept)!r}, {str(folder)!r}"
    Path("helpers.py").write_text(f"{names}\n{action}\nMIX = 1.0")
    found = diagnosed(SGD + "from helpers import MIX")
    assert found.verdict == "unknown"
    assert "I refused" in found.feedback or "I do not allow" in found.feedback
    assert (os.listdir(folder), kept.read_text(), kept.stat().st_mode) == (["kept"], "kept", before)


@pytest.mark.parametrize(
    ("action", "verdict"),
    [
        ("open('kept', 'w').close()", "right"),
        ("open(os.devnull, 'w').close()", "right"),
        ("tempfile.TemporaryDirectory().cleanup(); tempfile.TemporaryFile()", "right"),
        ("open(os.path.join(os.path.dirname(__file__), 'kept')).read()", "right"),
        ("open('kept').read()", "unknown"),
        ("os.path.exists('kept')", "unknown"),
    ],
)
def test_an_optimizer_works_in_a_scratch_folder(diagnosed, action, verdict):
    Path("kept").write_text("kept")
    found = diagnosed(
        "import os, tempfile\n" + SGD.replace("self.lr = lr", f"self.lr = lr; {action}")
    )
    assert (found.verdict, Path("kept").read_text()) == (verdict, "kept"), found.feedback
    assert ("scratch folder" in found.feedback) == (verdict == "unknown")


def test_python_may_be_named_by_a_relative_path(diagnosed):
    assert diagnosed(SGD, python=os.path.relpath(sys.executable)).verdict == "right"


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        ("ONE.append(1.0)", "correct"),
        ("for _ in range(1):\n    ONE.append(1.0)", "correct"),
        ("ONE.append(1.0)\nfor _ in range(1):\n    ONE[0] = 2.0", "incorrect"),
        ("ONE.append(1.0)\nif __name__ == '__main__':\n    ONE[0] = 2.0", "correct"),
        ("ONE.append(1.0)\nopen(__file__, 'w')", "unreadable"),
        ("ONE.append(1.0)\nimport time\ntime.sleep(1)", "correct"),
    ],
)
def test_a_file_for_an_exercise_is_imported_whole(pack, tmp_path, rest, verdict):
    (file := tmp_path / "mine.py").write_text(ADAGRAD + rest)
    assert tutor.check("5.6", file=file, pack=pack).parts[0].verdict == verdict


def test_a_slow_file_is_not_imported_for_every_probe(pack, tmp_path):
    (file := tmp_path / "mine.py").write_text(SGD + "import time\ntime.sleep(2)")
    started = time.monotonic()
    tutor.check("5.12", file=file, pack=pack)
    assert time.monotonic() - started < 20
