import json
from decimal import Decimal
from pathlib import Path

import pytest

from tutor.runs.experiment import take_steps
from tutor.study import experiments

TORCH = json.loads((Path(__file__).parents[1] / "data/torch_trajectories.json").read_text())
OUR_NAMES = {
    "lr": "eta", "momentum": "mu", "alpha": "rho", "initial_accumulator_value": "G_0",
    "weight_decay": "decay",
}  # fmt: skip


def thetas(run):
    return [[row["theta"] for row in rows] for rows in run.rows]


@pytest.mark.parametrize("case", TORCH, ids=lambda case: case["optimizer"])
def test_every_rule_matches_pytorch(pack, case):
    params = {OUR_NAMES.get(name, name): value for name, value in case["params"].items()}
    params |= dict(zip(("beta_1", "beta_2"), params.pop("betas", ()), strict=False))
    params["theta_0"] = case["theta0"]
    settings = {name: Decimal(str(v)) for name, v in params.items() if v is not True}
    gradients = [Decimal(str(g)) for g in case["gradients"]]
    run = take_steps(pack.library.rule(case["optimizer"]), settings, gradients, range(1, 13))
    assert [theta for (theta,) in thetas(run)] == pytest.approx(case["theta"], rel=0, abs=1e-12)


def descend(pack, rule, loss, start, steps, **settings):
    values = {name: Decimal(value) for name, value in settings.items()}
    source = experiments.loss(loss, start, Decimal(1), pack.library)
    return take_steps(experiments.rule(rule, pack.library, {}), values, source, range(1, steps + 1))


def test_each_gradient_is_taken_where_all_the_variables_were(pack):
    run = descend(pack, "sgd", "x^2 + x*y + 10y^2", "3 1", 2, eta="0.01")
    x, y = 3 - 0.01 * 7, 1 - 0.01 * 23
    assert thetas(run)[1] == pytest.approx([x - 0.01 * (2 * x + y), y - 0.01 * (x + 20 * y)])


@pytest.mark.parametrize(
    ("rule", "loss", "start", "stopped", "kept"),
    [
        ("step_t = 3*g_t", "x^2", "1", "Diverged at step 9.", 8),
        ("step_t = g_t/(3 - t)", "w_1^2 + w_2^2", "1 1", "Stopped at step 3. It divides", 2),
    ],
)
def test_a_run_that_fails_says_when_and_keeps_what_came_before(
    pack, rule, loss, start, stopped, kept
):
    run = descend(pack, rule, loss, start, 50)
    assert run.stopped.startswith(stopped)
    assert len(run.rows) == kept
