import pytest

from tutor.kinds import mark

UNROLLED = "E_t = (1-rho)*sum(rho^(t-k)*g_k^2, k, 1, t)"


@pytest.mark.parametrize(
    ("exercise", "verdict", "text"),
    [
        ("3.1", "correct", "G_t = t*c^2; rate_t = eta/(c*sqrt(t))"),
        ("3.1", "correct", "G_t = G_{t-1} + c^2\n= (t-1)c^2 + c^2\n= tc^2\nη/√(tc²) = η/(c√t)"),
        ("3.1", "correct", "G_t = g_1^2 + ... + g_t^2 = tc^2, so eta/sqrt(G_t) = eta/(c√t)"),
        ("3.1", "unfinished", "rate_t = eta/(c*sqrt(t))"),
        ("3.1", "unfinished", "t*c^2 = c^2*t; rate_t = eta/(c*sqrt(t))"),
        ("3.1", "unfinished", "G_t = G_t; rate_t = rate_t"),
        ("3.1", "incorrect", "G_t = t*c; G_t = t*c^2; rate_t = eta/(c*sqrt(t))"),
        ("3.3", "correct", f"E_2 = rho(1-rho)g_1^2 + (1-rho)g_2^2; {UNROLLED}"),
        (
            "3.3",
            "correct",
            f"E_t = rho(rho E_{{t-2}} + (1-rho)g_{{t-1}}^2) + (1-rho)g_t^2; {UNROLLED}",
        ),
        ("3.3", "unfinished", UNROLLED),
        ("3.3", "unfinished", f"{UNROLLED}; {UNROLLED}"),
        ("4.2", "correct", r"v_t = c^2(1-\beta_2^t) \\ \hat{v}_t = \frac{v_t}{1-\beta_2^t} = c^2"),
        ("4.2", "unfinished", "v_hat_t = c^2"),
        ("5.2", "correct", "G_t >= G_1; G_1 = g_1^2; eta/|g_1| >= eta/sqrt(G_t)"),
        ("5.2", "correct", "g_k^2 >= 0; |g_1| <= sqrt(G_t); rate_t <= eta/abs(g_1)"),
        ("5.2", "unfinished", "G_t >= 0 <= g_1^2; rate_t <= eta/abs(g_1)"),
        ("5.2", "unfinished", "G_1 = g_1^2; rate_1 = eta/abs(g_1)"),
        ("5.2", "incorrect", "G_t > g_1^2; rate_t <= eta/abs(g_1)"),
        ("5.2", "incorrect", "G_t >= g_1^2; rate_t <= eta/g_1"),
        ("5.2", "incorrect", "G_t >= g_1^2; rate_t >= eta/abs(g_1)"),
        ("5.2", "unreadable", "it is obvious"),
    ],
)
def test_a_proof_needs_true_links_and_every_milestone(pack, exercise, verdict, text):
    assert mark(pack.variant(exercise), "proof", text).verdict == verdict


def test_feedback_points_at_the_first_false_link(told):
    result = told("3.1", "proof", "G_t = t*c^2 = t*c; rate_t = eta")
    assert result.feedback.startswith("The link t·c² = t·c is false: at t = 3, c = 3")
