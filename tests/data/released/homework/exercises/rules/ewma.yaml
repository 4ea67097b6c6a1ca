title: Moving average
means: Keeps a share of its old value, and gives the rest of the weight to the newest.
given: {rho: 0.9}
steps:
  A_t: rho*A_{t-1} + (1-rho)*g_t
slips:  # likeliest first, since at most two are named
  swapped-weights:
    A_t: (1-rho)*A_{t-1} + rho*g_t
  weight-dropped:
    A_t: rho*A_{t-1} + g_t
  no-history:
    A_t: (1-rho)*g_t
  not-decayed:
    A_t: A_{t-1} + (1-rho)*g_t
  first-value:
    A_1: g_1
  needless-square:
    A_t: rho*A_{t-1} + (1-rho)*g_t^2
