title: Centred RMSprop
means: RMSprop that divides by the gradients' scatter, with their mean taken out.
given: {eta: 0.1, rho: 0.9, eps: 1e-8}  # a steady gradient has no variance to divide by
steps:
  E_t: rho*E_{t-1} + (1-rho)*g_t^2
  A_t: rho*A_{t-1} + (1-rho)*g_t
  rate_t: eta/(sqrt(max(E_t - A_t^2, 0)) + eps)  # rounding can take the variance below 0
  step_t: rate_t*g_t
like: rmsprop
code_slips:
  eps-inside:
    - rate_t: eta/sqrt(max(E_t - A_t^2, 0) + eps)
