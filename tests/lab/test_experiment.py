import json
import statistics
from decimal import Decimal
from pathlib import Path

import pytest

import tutor
from tutor.course.run import Run
from tutor.lab.charts import run_plots, sketch
from tutor.lab.settings import read_loss, read_rule
from tutor.maths.environment import Budget
from tutor.maths.evaluate import Arithmetic

RECORDED = json.loads((Path(__file__).parents[1] / "data/torch_trajectories.json").read_text())
OUR_NAMES = {
    "lr": "eta", "momentum": "mu", "alpha": "rho", "initial_accumulator_value": "G_0",
    "weight_decay": "decay", "momentum_decay": "psi",
}  # fmt: skip


@pytest.fixture
def run(pack):
    return lambda *rules, **options: tutor.run(*rules, pack=pack, **options).runs


def column(run, name):
    return [step[name] for step in run.steps]


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["optimizer"])
def test_every_rule_matches_pytorch_or_optax(run, case):
    params = {OUR_NAMES.get(name, name): v for name, v in case["params"].items() if v is not True}
    params |= dict(zip(("beta_1", "beta_2"), params.pop("betas", ()), strict=False))
    params["theta_0"] = case["theta0"]
    (ours,) = run(case["optimizer"], gradients=case["gradients"], set=params)
    assert column(ours, "theta") == pytest.approx(case["theta"], rel=0, abs=1e-12)


def test_adam_on_rosenbrock_matches_pytorch(run):
    (ours,) = run("adam", loss="rosenbrock", steps=300, set={"eta": 0.01, "eps": 1e-8})
    in_pytorch = [-0.9549206026906814, 0.9180900298947485]
    assert ours.steps[-1].theta == pytest.approx(in_pytorch, rel=0, abs=1e-12)


@pytest.mark.parametrize(
    "rule",
    [
        "step_t = eta*g_t/sqrt(sum(g_k^2, k, 1, t))",
        "step_t = g_t - g_{t-1}/2 + g_{t-3} + theta_{t-2}/9",
        "step_t = eta*g_t/sqrt(E_t); E_t = rho*E_{t-1} + (1-rho)*g_t^2; E_1 = g_1^2",
        "a_t = b_1*g_t; b_t = abs(g_t) + 1; step_t = a_t/g_1",
        "m_t = m_{t-1}/2 + g_t; m_0 = 3; step_t = min(m_t, 2)*sign(g_t)/ceil(t/3)",
        "step_t = exp(-t/4)*ln(2 + cos(g_t)) + floor(t/2)*sin(pi*t/5)^2 + e^(-abs(g_t))",
    ],
)
def test_floats_agree_with_decimals_on_any_line(run, pack, rule):
    gradients = [Decimal(each) for each in ("2", "-1", "0.5", "7", "-3", "1", "0.1")]
    parsed = read_rule(rule, pack.library, {})
    with Arithmetic():
        exact = Run.on(parsed, parsed.defaults, gradients, Budget())
        thetas = [float(exact.at("theta", t)) for t in range(1, 11)]
    (ours,) = run(rule, gradients=gradients, steps=10)
    assert column(ours, "theta") == pytest.approx(thetas, rel=1e-12)


def test_each_gradient_is_taken_where_all_the_variables_were(run):
    (ours,) = run("sgd", loss="x^2 + x*y + 10y^2", start="3 1", steps=2, set={"eta": 0.01})
    x, y = 3 - 0.01 * 7, 1 - 0.01 * 23
    assert ours.steps[1].theta == pytest.approx([x - 0.01 * (2 * x + y), y - 0.01 * (x + 20 * y)])


@pytest.mark.parametrize(
    ("rule", "options", "stopped", "kept"),
    [
        ("step_t = 3*g_t", {"loss": "x^2"}, "Diverged at step 9.", 8),
        ("step_t = -9*theta_{t-1} - 1", {"steps": 999}, "Diverged at step 151.", 150),
        ("step_t = g_t/(3 - t)", {"loss": "w_1^2 + w_2^2"}, "step 3. It divides by 3 − t", 2),
        ("adam", {"set": {"beta_1": 1}}, "1 − β₁ᵗ, which is 0 as β₁ = 1.", 0),
        ("rmsprop", {"set": {"rho": 1}}, "which is 0 as ρ = 1.", 0),
        ("adagrad", {"gradients": "0 1"}, "Try --set eps=1e-8.", 0),
        ("step_t = 0.6", {"loss": "ln(x)"}, "step 2. The loss has no value there.", 1),
        ("step_t = sqrt(2 - t)", {}, "step 3. It takes the square root", 2),
        ("adagrad", {"gradients": "1 1e200"}, "step 2. A value is too large", 1),
        ("step_t = g_{t+1}", {}, "step 1. A rule cannot use g from a later step", 0),
        ("step_t = g_t*(1/0)", {}, "step 1. It divides by zero", 0),
    ],
)
def test_a_run_that_fails_says_when_and_why_and_keeps_what_came_before(
    run, rule, options, stopped, kept
):
    (ours,) = run(rule, **options)
    assert stopped in ours.stopped
    assert len(ours.steps) == kept


@pytest.mark.parametrize("rho", [0.9, 0.5, 0.01])
def test_an_average_that_fades_to_nothing_stops_no_run(run, rho):
    (ours,) = run("rmsprop", gradients="1 0", steps=10_000, set={"rho": rho})
    assert (ours.stopped, ours.steps[-1].theta) == (None, ours.steps[0].theta)


@pytest.mark.parametrize(
    ("rule", "loss", "eta", "outcome"),
    [
        ("sgd", "valley", 0.09, "converged"),
        ("sgd", "x^2 + 10y^2 + 500", 0.09, "converged"),
        ("sgd", "valley", 0.02, "descending"),
        ("sgd", "valley", 0.0001, "crawling"),
        ("sgd", "rosenbrock", 0.001, "crawling"),
        ("sgd", "valley", 0.1, "bouncing"),
        ("sgd", "valley", 0.102, "diverged"),
        ("sgd", "valley", 1, "diverged"),
        ("sign", "bowl", 0.7, "bouncing"),
    ],
)
def test_what_happened(run, rule, loss, eta, outcome):
    assert run(rule, loss=loss, set={"eta": eta})[0].summary.outcome == outcome


def test_a_setting_for_one_rule_overrides_one_for_all(run):
    runs = run("sgd", "adam", set={"SGD.lr": 0.5, "eta": 0.2})
    assert [each.values["eta"] for each in runs] == ["0.5", "0.2"]


def test_a_schedule_is_a_formula_in_t(run):
    (ours,) = run("sgd", steps=4, set={"eta": "1/t"})
    assert column(ours, "step") == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4])


def test_a_sweep_runs_each_rule_that_has_the_setting_at_each_value(run):
    runs = run("sgd", "momentum", loss="bowl", sweep="mu=0.01..1")
    values = [each.values.get("mu") for each in runs]
    assert (len(values), values[:2], values[13], values[-1]) == (26, [None, "0.01"], "0.1", "1")


def test_noise_is_seeded_shared_by_the_rules_and_averaged_by_a_batch(run):
    def noisy(**options):
        runs = run("sgd", "adam", gradients=3, steps=4000, noise=2, **options)
        return [column(each, "g") for each in runs]

    first, second = noisy(batch=16)
    assert first == second == noisy(batch=16)[0] != noisy(batch=16, seed=1)[0]
    assert statistics.mean(first) == pytest.approx(3, abs=0.03)
    assert statistics.stdev(first) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": {"adm.eta": 1}}, "not one of the rules"),
        ({"set": {"adam.mu": 1}}, "not used here"),
        ({"set": {"m_0": "t"}}, "cannot depend on t"),
        ({"sweep": "eta=1..2"}, "needs --loss"),
        ({"sweep": "eta=1", "loss": "bowl"}, "from 2 to"),
        ({"sweep": "theta_0=1..2", "loss": "bowl"}, "one start"),
        ({"batch": 4}, "needs --noise"),
        ({"noise": float("nan")}, "standard deviation"),
        ({"loss": "rosenbrok"}, "rosenbrock"),
        ({"loss": "ln(x)", "start": -1}, "no value at its start"),
        ({"loss": "sum(x*k, k, 1, 3)"}, "cannot hold a sum"),
        ({"loss": "*".join(["x"] * 1500)}, "limit"),
    ],
)
def test_bad_options_are_refused_with_their_cause(run, options, message):
    with pytest.raises(tutor.TutorError, match=message):
        run("adam", **options)


def test_a_diverging_run_leaves_the_frame_of_the_others(run):
    runs = [each.steps.trajectory for each in run("adam", "momentum", loss="rosenbrock")]
    losses, paths = run_plots([sketch(each, "", is_alone=False) for each in runs], runs[0].loss)
    assert max(losses.points_to_frame()[1]) < 100 < losses.curves[1].ys[-1]
    assert max(paths.points_to_frame()[0]) < 2 < paths.curves[1].xs[-1]


def test_clipping_shortens_the_whole_gradient_for_the_rule_that_it_is_set_for(run):
    settings = {"sgd.clip": 5}
    clipped, plain = run("sgd", "momentum", loss="3*x^2 + 4*y^2", steps=1, set=settings)
    assert (clipped.steps[0].g, plain.steps[0].g) == ([3, 4], [6, 8])
    assert column(run("sgd", gradients="1 -9", set=settings)[0], "g") == [1, -5]


def test_a_few_values_are_compared_on_listed_gradients(run):
    runs = run("adam", gradients="1 50 1", steps=60, sweep="beta_2=0.9 0.999")
    assert runs.plan.labels() == ["Adam, β₂ = 0.9", "Adam, β₂ = 0.999"]
    assert runs[0].steps[-1].rate > runs[1].steps[-1].rate


def test_a_map_finds_momentums_edge_of_stability(run):
    for each in run("momentum", loss="x^2", steps=400, sweep=["eta=0.15..2.55", "mu=0 0.5 0.8"]):
        is_stable = float(each.values["eta"]) < 1 + float(each.values["mu"])
        assert (each.summary.outcome != "diverged") == is_stable


def test_a_comma_separates_the_start_of_a_loss_with_two_variables():
    assert read_loss("x^2 + y^2", "3,1", None).start == read_loss("x^2 + y^2", "3 1", None).start
