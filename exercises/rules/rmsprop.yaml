title: RMSprop
means: Divides each gradient by the root of a moving average of its squares.
given: {eta: 0.1, rho: 0.9, eps: 0}
steps:
  E_t: rho*E_{t-1} + (1-rho)*g_t^2
  rate_t: eta/(sqrt(E_t) + eps)
  step_t: rate_t*g_t
slips:  # likeliest first, since at most two are named
  no-root:
    rate_t: eta/(E_t + eps)
  no-square:
    E_t: rho*E_{t-1} + (1-rho)*g_t
  swapped-weights:
    E_t: (1-rho)*E_{t-1} + rho*g_t^2
  other-rule:
    E_t: E_{t-1} + g_t^2
  weight-dropped:
    E_t: rho*E_{t-1} + g_t^2
  stale-accumulator:
    rate_t: eta/(sqrt(E_{t-1}) + eps)
  no-history:
    E_t: (1-rho)*g_t^2
  not-decayed:
    E_t: E_{t-1} + (1-rho)*g_t^2
  plain-sgd:
    rate_t: eta
  no-eta:
    rate_t: 1/(sqrt(E_t) + eps)
  first-average:
    E_1: g_1^2
  abs-for-square:
    E_t: rho*E_{t-1} + (1-rho)*abs(g_t)
  doubled:
    E_t: rho*E_{t-1} + (1-rho)*2*g_t
  square-for-root:
    rate_t: eta/(E_t^2 + eps)
  times-root:
    rate_t: eta*(sqrt(E_t) + eps)
  eta-in-accumulator:
    E_t: rho*E_{t-1} + (1-rho)*eta*g_t^2
  step-in-accumulator:
    E_t: rho*E_{t-1} + (1-rho)*(eta*g_t)^2
  weight-squared:
    E_t: rho*E_{t-1} + ((1-rho)*g_t)^2
  eps-inside:
    rate_t: eta/sqrt(E_t + eps)
  no-eps:
    rate_t: eta/sqrt(E_t)
  step-added:
    theta_t: theta_{t-1} + step_t
late_slips: [weight-squared]
code_slips:
  corrected-rmsprop:
    - rate_t: eta/(sqrt(E_t/(1 - rho^t)) + eps)
    - rate_t: eta/sqrt(E_t/(1 - rho^t) + eps)
  warm-start:
    - E_1: rho + (1-rho)*g_1^2
  root-stored-back:
    - E_t: rho*sqrt(E_{t-1}) + (1-rho)*g_t^2
