title: SGD
means: Steps against the gradient, with one fixed rate for every parameter.
given: {eta: 0.1}
steps:
  rate_t: eta
  step_t: eta*g_t
slips:
  no-eta: {rate_t: 1, step_t: g_t}
  step-added:
    theta_t: theta_{t-1} + step_t
