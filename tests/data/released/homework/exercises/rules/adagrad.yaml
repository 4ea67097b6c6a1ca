title: AdaGrad
means: Divides each gradient by the root of the sum of all its squares so far.
given: {eta: 0.1, eps: 0, rho: 0.9}  # ρ is only for the slip that borrows RMSprop's line
steps:
  G_t: G_{t-1} + g_t^2
  rate_t: eta/(sqrt(G_t) + eps)
  step_t: rate_t*g_t
slips:  # likeliest first, since at most two are named
  no-root:
    rate_t: eta/(G_t + eps)
  no-square:
    G_t: G_{t-1} + g_t
  no-history:
    G_t: g_t^2
  plain-sgd:
    rate_t: eta
  no-eta:
    rate_t: 1/(sqrt(G_t) + eps)
  other-rule:
    G_t: rho*G_{t-1} + (1-rho)*g_t^2
  stale-accumulator:
    rate_t: eta/(sqrt(G_{t-1}) + eps)
  abs-for-square:
    G_t: G_{t-1} + abs(g_t)
  squared-sum:
    S_t: S_{t-1} + g_t
    G_t: S_t^2
  doubled:
    G_t: G_{t-1} + 2*g_t
  square-for-root:
    rate_t: eta/(G_t^2 + eps)
  times-root:
    rate_t: eta*(sqrt(G_t) + eps)
  eta-in-accumulator:
    G_t: G_{t-1} + eta*g_t^2
  step-in-accumulator:
    G_t: G_{t-1} + (eta*g_t)^2
  eps-inside:
    rate_t: eta/sqrt(G_t + eps)
  no-eps:
    rate_t: eta/sqrt(G_t)
  step-added:
    theta_t: theta_{t-1} + step_t
code_slips:
  warm-start:
    - G_1: 0.1 + g_1^2
  not-from-zero:
    - G_1: 1 + g_1^2
  root-stored-back:
    - G_t: sqrt(G_{t-1}) + g_t^2
