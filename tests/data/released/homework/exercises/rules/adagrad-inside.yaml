title: AdaGrad (ε inside)
means: AdaGrad with ε under the root, as Keras and Optax have it.
given: {eta: 0.1, eps: 1e-7}
steps:
  G_t: G_{t-1} + g_t^2
  rate_t: eta/sqrt(G_t + eps)
  step_t: rate_t*g_t
slips:  # likeliest first, since at most two are named
  eps-outside:
    rate_t: eta/(sqrt(G_t) + eps)
  no-eps:
    rate_t: eta/sqrt(G_t)
  no-root:
    rate_t: eta/(G_t + eps)
  no-square:
    G_t: G_{t-1} + g_t
  no-eta:
    rate_t: 1/sqrt(G_t + eps)
  step-added:
    theta_t: theta_{t-1} + step_t
is_diagnosed: false  # in a program, this is AdaGrad with a convention
