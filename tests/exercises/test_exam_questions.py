"""The exam-style exercises, worked in NumPy from their questions and not from their formulas."""

import json

import numpy as np
import pytest

from tutor.maths.printer import plain

SAMPLES = 50_000
SAMPLING_ERROR = {"3.13": 0.03, "3.14": 0.02}  # about three standard errors


def gradient(loss, point):
    """Central differences, which are exact for a quadratic at any width."""
    return np.array([(loss(*(point + h)) - loss(*(point - h))) / 2 for h in np.eye(2)])


def hessian(loss):
    return np.array([(gradient(loss, h) - gradient(loss, -h)) / 2 for h in np.eye(2)])


def edge(holds, inside, outside):
    """Where a condition stops holding, by bisection."""
    for _ in range(45):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def least(cost, *ranges):
    """The settings of least cost, on a grid that closes in on its best point."""
    best, reach = np.mean(ranges, axis=1), np.ptp(ranges, axis=1) / 2
    for _ in range(80):
        axes = np.linspace(best - reach, best + reach, 21).T
        points = np.reshape(np.meshgrid(*axes), (len(ranges), -1))
        best, reach = points[:, cost(*points).argmin()], reach * 0.75
    return best


def long_run_factor(curvatures, eta, mu=0.0):
    """The spectral radius of the map that one step applies to [theta, m]."""
    h, eta, mu = np.broadcast_arrays(np.reshape(curvatures, (-1, 1)), eta, mu)
    maps = np.moveaxis([[1 - eta * h, -eta * mu], [h, mu]], (0, 1), (-2, -1))
    return abs(np.linalg.eigvals(maps)).max(axis=(0, -1))


def stable_range(curvatures, mu=0.0):
    def converges(eta):
        return long_run_factor(curvatures, eta, mu).item() < 1

    return [edge(converges, 1e-4, -1), edge(converges, 1e-4, 10)]


def averaged(values, keep, start=0.0):
    for value in values:
        start = keep * start + (1 - keep) * value
    return start


def corrected(values, keep):
    return averaged(values, keep) / averaged([1] * len(values), keep)


def adagrad_step(gradients, eta):
    return eta * gradients[-1] / np.linalg.norm(gradients, axis=0)


def rmsprop_step(g, eta, rho, start=0.0):
    return eta * g / np.sqrt(averaged([g * g], rho, start))


def adam_step(gradients, eta, beta_1=0.9, beta_2=0.999):
    return eta * corrected(gradients, beta_1) / np.sqrt(corrected(np.square(gradients), beta_2))


def batch_noise(rng, sigma, B):
    return rng.normal(0, sigma, (SAMPLES, B)).mean(axis=1)


def counting_updates(N, B, epochs):
    batches = range(0, N, B)
    return {"per_epoch": len(batches), "in_all": sum(1 for _ in range(epochs) for _ in batches)}


def adagrad_on_a_vector(eta, theta_0, g_1, g_2):
    first, second = adagrad_step([g_1], eta), adagrad_step([g_1, g_2], eta)
    return {"G2": g_1**2 + g_2**2, "step2": second, "theta2": theta_0 - first - second}


def rmsprop_on_a_vector(eta, rho, E_0, g_1):
    return {"E": averaged([g_1**2], rho, E_0), "step": rmsprop_step(g_1, eta, rho, E_0)}


def steady_and_noisy(eta, beta_1, beta_2, a, b):
    gradients = np.array([[a, b], [a, -b]])
    return {
        "mean": corrected(gradients, beta_1),
        "square": corrected(gradients**2, beta_2),
        "step2": adam_step(gradients, eta, beta_1, beta_2),
    }


def clipping(c, g):
    scale = edge(lambda scale: np.linalg.norm(scale * g) <= c, 0, 1)
    return {"by_norm": scale * g, "by_value": np.clip(g, -c, c)}


def loss_to_step(eta, a, b, theta_0):
    g = gradient(lambda x, y: a * x**2 + b * x * y + y**2, theta_0)
    return {"g1": g, "sgd": theta_0 - eta * g, "adagrad": theta_0 - adagrad_step([g], eta)}


def warm_up_and_cosine(peak, W, N, early, late):
    climb = np.linspace(0, peak, W, endpoint=False)
    decay = peak * (1 + np.cos(np.linspace(0, np.pi, N - W + 1))) / 2
    rates = np.concatenate([climb, decay])
    return {"warming": rates[early], "decayed": rates[late]}


def nesterov_brakes(eta, mu, m_0, g_1):
    m = mu * m_0 + g_1
    return {"plain": eta * m, "nesterov": eta * (g_1 + mu * m)}


def optimizer_state(rows, columns):
    weight, bias = np.broadcast_to(0.0, (rows, columns)), np.zeros(rows)
    kept = {
        "adam": [weight, weight, bias, bias],
        "adafactor": [weight.mean(axis=0), weight.mean(axis=1), bias],
    }
    return {rule: sum(array.size for array in arrays) for rule, arrays in kept.items()}


def lion(eta, beta_1, beta_2, m_0, g_1):
    return {"step": eta * np.sign(averaged([g_1], beta_1, m_0)), "m1": averaged([g_1], beta_2, m_0)}


def curvature(a, b, c):
    H = hessian(lambda x, y: a * x**2 + b * x * y + c * y**2)
    flat, steep = np.linalg.eigvalsh(H)
    return {"H": H, "steep": steep, "flat": flat, "kappa": np.linalg.cond(H)}


def best_rate(a, b):
    H = hessian(lambda x, y: (a * x**2 + b * y**2) / 2)
    curvatures = np.linalg.eigvalsh(H)
    (best,) = least(lambda eta: long_run_factor(curvatures, eta), (0, 1))
    start = np.array([0.6, 0.8])  # at a distance of 1
    factor = np.linalg.norm(start - best * H @ start)
    return {"stable": stable_range(curvatures), "best": best, "factor": factor}


def preconditioner(a, b, theta_0):
    def loss(x, y):
        return (a * x**2 + b * y**2) / 2

    g = gradient(loss, theta_0)
    P = np.diag(adagrad_step([g], eta=1) / g)
    return {"P": P, "after": np.linalg.cond(P @ hessian(loss))}


def noise_floor(eta, a, sigma, B):
    rng = np.random.default_rng(0)
    noise = batch_noise(rng, sigma, B)
    theta = np.ones(SAMPLES)
    for _ in range(60):
        theta -= eta * (a * theta + rng.choice(noise, SAMPLES))
    return {"noise": noise.std(), "level": np.mean(a * theta**2 / 2)}


def noisy_accumulator(eta, c, sigma, B):
    noise = batch_noise(np.random.default_rng(0), sigma, B)
    gradients = c + np.concatenate([noise, -noise])  # mirrored, or it would swamp the small mean
    E = np.mean(gradients**2)
    return {"E": E, "drift": np.mean(eta * gradients / np.sqrt(E))}


def amsgrad(eta, beta_2, g_1, g_2):
    v = [averaged([g_1**2], beta_2), averaged([g_1**2, g_2**2], beta_2)]
    rates = eta / np.sqrt(v)
    return {"adam": rates[-1], "amsgrad": rates.min()}


def adadelta(rho, E_0, D_0, g_1):
    step = rmsprop_step(g_1, np.sqrt(D_0), rho, E_0)
    return {"step": step, "D": averaged([step**2], rho, D_0)}


def whose_curve(eta, g_1, **_):
    return {"adam": adam_step([g_1] * 24, eta)}


def three_memories(high, c, N, **_):
    squares = [c**2] * N + [0] * N
    return {"peak": max(averaged(squares[:t], high) for t in range(len(squares)))}


def no_memory(eta, E_0, g_1):
    return {"step": rmsprop_step(g_1, eta, 0, E_0)}


def only_formulas():
    return {}


def momentum_in_a_valley(steep, flat, mu):
    def factor(eta, mu):
        return long_run_factor([steep, flat], eta, mu)

    # The best mu may be very near 1, so the search is over its number of nines.
    best_eta, nines = least(lambda eta, nines: factor(eta, 1 - 0.1**nines), (0, 5 / steep), (0, 2))
    best_mu = 1 - 0.1**nines
    return {
        "stable": stable_range([steep, flat], mu),
        "factor": factor(best_eta, best_mu).item(),
        "best_mu": best_mu,
        "best_eta": best_eta,
    }


def diagonal_valley(eta, a, b, theta_0):
    def loss(x, y):
        return a * (x - y) ** 2 + b * (x + y) ** 2

    H, g = hessian(loss), gradient(loss, theta_0)
    return {"H": H, "kappa": np.linalg.cond(H), "rates": adagrad_step([g], eta) / g}


def never_settles(eta, a, goal, cut):
    def bounce(eta):
        theta, E = 7 * eta, 0.0  # the question leaves the start and the decay rate open
        for _ in range(500):
            E = averaged([(a * theta) ** 2], 0.8, E)
            theta -= eta * a * theta / E**0.5
        return abs(theta)

    def level(eta):
        return a * bounce(eta) ** 2 / 2

    return {
        "A": bounce(eta),
        "level": level(eta),
        "small_enough": [0, edge(lambda eta: level(eta) <= goal, 0, 1)],
        "schedule": level(eta) / level(eta / cut),
    }


def saddle(eta, rho, a, b, s):
    def loss(x, y):
        return (a * x**2 - b * y**2) / 2

    start = np.array([1, s])
    theta, steps = start, 0
    while theta[1] < 1:
        theta, steps = theta - eta * gradient(loss, theta), steps + 1
    return {"sgd": steps, "rmsprop": start - rmsprop_step(gradient(loss, start), eta, rho)}


def adam_warm_up(eta, n, W, small):
    noise = np.random.default_rng(0).normal(0, small, SAMPLES)  # stands for all n gradients

    def length(rate):
        return np.sqrt(n * np.mean(adam_step([noise], rate) ** 2))

    return {"first": adam_step([small], eta), "length": length(eta), "warmed": length(eta / W)}


def what_went_wrong(wild, **_):
    # With a = 1, one step from theta = 1 ends at 1 - eta.
    return {"too_high": edge(lambda eta: (1 - eta) ** 2 < wild, 1e-4, 10)}


def full_matrix(eta, p, q):
    gradients = np.array([[p, p], [q, -q]])
    S = gradients.T @ gradients
    values, vectors = np.linalg.eigh(S)
    return {
        "S": S,
        "full": eta * vectors @ np.diag(values**-0.5) @ vectors.T @ gradients[-1],
        "diagonal": adagrad_step(gradients, eta),
    }


def shampoo_and_muon(rows, columns, p, q):
    layer = np.zeros((rows, columns), np.float32)
    M = np.array([[3 * p, -4 * q], [4 * p, 3 * q]])
    left, _, right = np.linalg.svd(M)
    return {
        "shampoo": (layer @ layer.T).size + (layer.T @ layer).size,
        "R": M.T @ M,
        "muon": left @ right,
    }


def rmsprop_ceiling():
    runs = np.random.default_rng(0).standard_cauchy((20, 100))  # 20 steps each, with spikes

    def longest_step(rho):
        before = [averaged(runs[:t] ** 2, rho) for t in range(len(runs))]
        return max(abs(rmsprop_step(g, 1, rho, E)).max() for g, E in zip(runs, before, strict=True))

    return {"at_most_double": [0, edge(lambda rho: longest_step(rho) <= 2, 0, 1)]}


WORKED = {
    "1.7": counting_updates,
    "2.8": adagrad_on_a_vector,
    "2.9": rmsprop_on_a_vector,
    "2.10": steady_and_noisy,
    "2.11": clipping,
    "2.12": loss_to_step,
    "2.13": warm_up_and_cosine,
    "2.14": nesterov_brakes,
    "2.15": optimizer_state,
    "2.16": lion,
    "3.10": curvature,
    "3.11": best_rate,
    "3.12": preconditioner,
    "3.13": noise_floor,
    "3.14": noisy_accumulator,
    "3.15": amsgrad,
    "3.16": adadelta,
    "3.17": whose_curve,
    "3.18": three_memories,
    "3.19": no_memory,
    "3.20": only_formulas,
    "3.21": only_formulas,
    "4.9": momentum_in_a_valley,
    "4.10": diagonal_valley,
    "4.11": never_settles,
    "4.12": saddle,
    "4.13": adam_warm_up,
    "4.14": what_went_wrong,
    "5.17": full_matrix,
    "5.18": shampoo_and_muon,
    "5.20": rmsprop_ceiling,
}


def number(tree):
    value = json.loads(plain(tree))
    return np.array(value) if isinstance(value, list) else value


@pytest.mark.parametrize("n", [0, 1, 2])
@pytest.mark.parametrize("exercise", WORKED)
def test_every_number_agrees_with_numpy(pack, exercise, n):
    variant = pack.variant(exercise, n)
    givens = {name: number(variant.given_value(name)) for name in variant.exercise.given}
    expected = WORKED[exercise](**givens)
    assert set(expected) == set(variant.number_parts)
    tolerance = SAMPLING_ERROR.get(exercise, 1e-7)
    for part, value in expected.items():
        close = pytest.approx(np.array(value), rel=tolerance, abs=1e-12)
        assert np.array(number(variant.value(part))) == close, part
