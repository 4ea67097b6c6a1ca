"""Code in the shapes that courses hand out and hobbyists write, each right and then broken."""

import json
import re

import pytest

import tutor

LAYERS_OF_A_MODEL = """\
import numpy as np
class RMSprop:
    def __init__(self, model, lr=0.01, rho=0.9, eps=1e-8):
        self.layers, self.lr, self.rho, self.eps = model.layers, lr, rho, eps
        self.s_W = [np.zeros(each.W.shape) for each in self.layers]
        self.s_b = [np.zeros(each.b.shape) for each in self.layers]
    def step(self):
        for i, layer in enumerate(self.layers):
            self.s_W[i] = self.rho * self.s_W[i] + (1 - self.rho) * layer.dLdW**2
            self.s_b[i] = self.rho * self.s_b[i] + (1 - self.rho) * layer.dLdb**2
            layer.W -= self.lr * layer.dLdW / (np.sqrt(self.s_W[i]) + self.eps)
            layer.b -= self.lr * layer.dLdb / (np.sqrt(self.s_b[i]) + self.eps)
"""
INITIALISED_LATER = """\
import numpy as np
class RMSPropLearningRule:
    def __init__(self, learning_rate=1e-3, beta=0.9, epsilon=1e-8):
        self.learning_rate, self.beta, self.epsilon = learning_rate, beta, epsilon
    def initialise(self, params):
        self.params = params
        self.means = [np.zeros_like(each) for each in params]
    def update_params(self, grads_wrt_params):
        for param, mean, grad in zip(self.params, self.means, grads_wrt_params):
            mean *= self.beta
            mean += (1 - self.beta) * grad**2
            param -= self.learning_rate * grad / (np.sqrt(mean) + self.epsilon)
"""
A_COURSES_TENSORS = """\
class RMSprop:
    def __init__(self, params, lr=0.01, rho=0.9, eps=1e-8):
        self.params, self.lr, self.rho, self.eps, self.s = params, lr, rho, eps, {}
    def step(self):
        for p in self.params:
            old = 0 if self.s.get(p) == None else self.s[p]
            self.s[p] = self.rho * old + (1 - self.rho) * p.grad.detach()**2
            p.cached_data -= (self.lr * p.grad / (self.s[p] ** 0.5 + self.eps)).cached_data
"""
AN_UPDATE_RETURNED = """\
import numpy as np
class RMSprop:
    def __init__(self, gradient_size, lr=0.01, rho=0.9, eps=1e-8):
        self.lr, self.rho, self.eps, self.mean = lr, rho, eps, np.zeros(gradient_size)
    def get_update(s, gradient):
        s.mean = s.rho * s.mean + (1 - s.rho) * gradient**2
        return -s.lr * gradient / (np.sqrt(s.mean) + s.eps)
"""
A_TRAINING_LOOP = """\
import numpy as np
def fit_rmsprop(X, y, lr=0.01, rho=0.9, eps=1e-8, epochs=100):
    w, mean = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for epoch in range(epochs):
        grad = X.T @ (X @ w - y) / len(y)
        mean = rho * mean + (1 - rho) * grad**2
        w = w - lr * grad / (np.sqrt(mean) + eps)
    return w
"""
A_STEP_ON_DATA = """\
import logging
import numpy as np
log = logging.getLogger(__name__)
def rmsprop(w, data, labels, cache, lr=0.01, rho=0.9, eps=1e-8):
    grad = backward(w, data, labels)
    log.debug("one step")
    cache = rho * cache + (1 - rho) * grad**2
    return w - lr * grad / (np.sqrt(cache) + eps), cache
"""
CHOSEN_BY_A_STRING = """\
import numpy as np
def update(w, grad, cache, method, lr=0.01, rho=0.9, eps=1e-8):
    if method == "rmsprop":
        cache = rho * cache + (1 - rho) * grad**2
        w = w - lr * grad / (np.sqrt(cache) + eps)
    elif method == "sgd":
        w = w - lr * grad
    return w, cache
"""
A_LAYER_AT_A_TIME = """\
import numpy as np
class Adam:
    def __init__(self, lr=0.001, b1=0.9, b2=0.999, eps=1e-8):
        self.lr, self.b1, self.b2, self.eps = lr, b1, b2, eps
        self.m, self.v, self.t = {}, {}, {}
    def update(self, layer):
        k = id(layer)
        t = self.t[k] = self.t.get(k, 0) + 1
        m = self.m[k] = self.b1 * self.m.get(k, 0) + (1 - self.b1) * layer.grad_W
        v = self.v[k] = self.b2 * self.v.get(k, 0) + (1 - self.b2) * layer.grad_W**2
        layer.W -= self.lr * m / (1 - self.b1**t) / (np.sqrt(v / (1 - self.b2**t)) + self.eps)
"""
GRADIENTS_AND_VARIABLES = """\
import numpy as np
class RMSprop:
    def __init__(self, lr=0.01, rho=0.9, eps=1e-8):
        self.lr, self.rho, self.eps, self.s = lr, rho, eps, {}
    def apply_gradients(self, grads_and_vars):
        for g, v in grads_and_vars:
            self.s[id(v)] = self.rho * self.s.get(id(v), 0) + (1 - self.rho) * g**2
            v -= self.lr * g / (np.sqrt(self.s[id(v)]) + self.eps)
"""
ONE_ARRAY = """\
import numpy as np
class RMSprop:
    def __init__(self, lr=0.01, rho=0.9, eps=1e-8):
        self.lr, self.rho, self.eps, self.s, self.t = lr, rho, eps, None, 0
    def __call__(self, x, grad):
        if self.s is None:
            self.s = np.zeros_like(x)
        self.t += 1
        self.s = self.rho * self.s + (1 - self.rho) * grad**2
        return x - self.lr * grad / (np.sqrt(self.s) + self.eps)
"""
SHAPES = [
    GRADIENTS_AND_VARIABLES,
    ONE_ARRAY,
    LAYERS_OF_A_MODEL,
    INITIALISED_LATER,
    A_COURSES_TENSORS,
    AN_UPDATE_RETURNED,
    A_TRAINING_LOOP,
    A_STEP_ON_DATA,
    CHOSEN_BY_A_STRING,
]


@pytest.fixture
def diagnosed(pack, tmp_path):
    def diagnose(source, name="mine.py"):
        (file := tmp_path / name).write_text(source, "utf-8")
        return tutor.diagnose(file, pack=pack).optimizers[0]

    return diagnose


@pytest.mark.parametrize("source", SHAPES, ids=range(len(SHAPES)))
def test_each_shape_is_called_and_a_bug_in_it_is_traced_to_its_line(diagnosed, source):
    assert diagnosed(source).verdict == "right"
    broken = re.sub(r"\(1 - [\w.]+\) \* ", "", source)
    lines = zip(source.splitlines(), broken.splitlines(), strict=True)
    changed = [number for number, (old, new) in enumerate(lines, 1) if old != new]
    found = diagnosed(broken)
    assert found.verdict == "bug"
    assert found.lines
    assert set(found.lines) <= set(changed)


def test_state_that_is_kept_by_shape_is_a_bug(diagnosed):
    assert diagnosed(GRADIENTS_AND_VARIABLES.replace("id(v)", "v.shape")).verdict == "bug"


def test_a_bug_that_single_numbers_would_hide_is_found_on_arrays(diagnosed):
    assert diagnosed(ONE_ARRAY.replace("grad**2", "np.dot(grad, grad)")).verdict == "bug"


def test_a_line_that_overwrites_right_state_is_the_one_blamed(diagnosed):
    overwriting = "self.s /= 1 - self.rho**self.t\n        return x"
    assert diagnosed(ONE_ARRAY.replace("return x", overwriting)).lines == (10,)


def test_one_count_for_every_layer_is_a_bug(diagnosed):
    assert diagnosed(A_LAYER_AT_A_TIME).verdict == "right"
    shared = A_LAYER_AT_A_TIME.replace("self.t[k] = self.t.get(k,", "self.t[0] = self.t.get(0,")
    assert diagnosed(shared).slips == ("layers-differ",)


def test_state_that_starts_at_zero_is_not_taken_for_theta(diagnosed):
    source = AN_UPDATE_RETURNED.replace("np.zeros(gradient_size)", "0")
    assert diagnosed(source).verdict == "right"


def test_an_unknown_option_that_may_be_a_constant_is_not_called_a_bug(diagnosed):
    source = """\
import numpy as np
def lion(w, g, m, lr=0.1, beta1=0.9, beta2=0.99, pull=1):
    w = w - lr * (np.sign(beta1 * m + (1 - beta1) * g) + pull * w)
    return w, beta2 * m + (1 - beta2) * g
"""
    assert diagnosed(source).verdict != "bug"


def test_a_notebook_is_read_and_the_line_is_given_by_its_cell(diagnosed):
    broken = A_TRAINING_LOOP.replace("grad**2", "grad")
    sources = ["%matplotlib inline\n!pip install absent", broken, "fit_rmsprop(absent, absent)"]
    cells = [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    found = diagnosed(json.dumps({"cells": cells}), "mine.ipynb")
    assert found.verdict == "bug"
    assert "cell 2" in found.feedback.lower()


@pytest.mark.parametrize("saved", ["[]", "[" * 200_000], ids=["a list", "nested too deeply"])
def test_other_json_is_said_not_to_be_a_notebook(diagnosed, saved):
    assert "not a notebook" in diagnosed(saved, "other.ipynb").feedback


@pytest.mark.parametrize("heading", ["# ── cell 7", "# ── notebook cell two"])
def test_a_comment_in_a_notebook_does_not_renumber_its_cells(diagnosed, heading):
    broken = heading + "\n" + A_TRAINING_LOOP.replace("grad**2", "grad")
    cells = [{"cell_type": "code", "source": [broken]}]
    assert "cell 1" in diagnosed(json.dumps({"cells": cells}), "mine.ipynb").feedback.lower()


def test_a_module_may_import_its_own_package(diagnosed, tmp_path):
    (tmp_path / "net").mkdir()
    (tmp_path / "net/__init__.py").touch()
    (tmp_path / "net/base.py").write_text("class Rule: pass\n")
    for importing in ("from net.base import Rule", "from .base import Rule"):
        source = importing + "\n" + INITIALISED_LATER.replace("LearningRule:", "(Rule):")
        assert diagnosed(source, "net/rules.py").verdict == "right"


def test_what_cannot_be_called_gets_a_wrapper_that_works_once_it_is_filled_in(pack, tmp_path):
    source = """\
def adagrad(job, lr):
    theta, grad, total = job.unpack("with a password")
    total += grad**2
    return theta - lr * grad / (total**0.5 + 1e-10)
"""
    (file := tmp_path / "mine.py").write_text(source)
    (found,) = tutor.diagnose(file, pack=pack).optimizers
    assert found.verdict == "unknown"
    job = """
class Job:
    def __init__(self, *held): self.held = held
    def unpack(self, _): return self.held
"""
    wrapper = re.sub(r"job=.*", "job=Job(theta, grad, self.total),", found.wrapper)
    wrapper = wrapper.replace("return ...", "return result")
    wrapper = wrapper.replace("self.t += 1", "self.total = getattr(self, 'total', 0 * theta)")
    file.write_text(f"{source}{job}\n{wrapper}\n")
    assert tutor.diagnose(file, "Wrapped_adagrad", pack=pack).optimizers[0].verdict == "right"


CLIPS_WARMS_UP_AND_SPARES_BIASES = """\
import numpy as np
class AdamW:
    def __init__(self, params, lr=3e-4, betas=(0.9, 0.95), eps=1e-8, weight_decay=0.1,
                 warmup_steps=100, max_grad_norm=1.0):
        self.params, self.lr, self.betas, self.eps, self.t = params, lr, betas, eps, 0
        self.wd, self.warmup, self.limit = weight_decay, warmup_steps, max_grad_norm
        self.m, self.v = ([np.zeros_like(p) for p in params] for _ in "mv")
    def step(self, grads):
        self.t += 1
        b1, b2 = self.betas
        scale = min(1, self.limit / (np.sqrt(sum((g**2).sum() for g in grads)) + 1e-6))
        lr = self.lr * min(1, self.t / self.warmup)
        for p, g, m, v in zip(self.params, grads, self.m, self.v):
            m[...] = b1 * m + (1 - b1) * scale * g
            v[...] = b2 * v + (1 - b2) * (scale * g)**2
            if p.ndim >= 2:
                p *= 1 - lr * self.wd
            p -= lr * m / (1 - b1**self.t) / (np.sqrt(v / (1 - b2**self.t)) + self.eps)
"""
SETTINGS_IN_A_DATACLASS = """\
from dataclasses import dataclass
import numpy as np
@dataclass
class RMSpropConfig:
    lr: float = 0.01
    rho: float = 0.9
    eps: float = 1e-8
class RMSprop:
    def __init__(self, cfg):
        self.cfg, self.v = cfg, 0
    def step(self, w, g):
        self.v = self.cfg.rho * self.v + (1 - self.cfg.rho) * g**2
        return w - self.cfg.lr * g / (np.sqrt(self.v) + self.cfg.eps)
"""


@pytest.mark.parametrize("source", [CLIPS_WARMS_UP_AND_SPARES_BIASES, SETTINGS_IN_A_DATACLASS])
def test_what_a_training_recipe_adds_is_no_bug_and_hides_none(tmp_path, home, monkeypatch, source):
    monkeypatch.setenv("TUTOR_HOME", str(home))
    broken = source.replace("g)**2", "g)**4").replace("* g**2", "* g**4")
    for text, verdict in ((source, "right"), (broken, "bug")):
        (tmp_path / "mine.py").write_text(text)
        (found,) = tutor.diagnose(tmp_path / "mine.py").optimizers
        assert found.verdict == verdict
