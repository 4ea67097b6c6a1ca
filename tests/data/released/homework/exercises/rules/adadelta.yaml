title: Adadelta
means: RMSprop with the root of `D`, an average of its own squared steps, in place of a learning rate.
given: {eta: 1, rho: 0.9, eps: 1e-6}  # with ε = 0 it would never start
steps:
  E_t: rho*E_{t-1} + (1-rho)*g_t^2
  rate_t: eta*sqrt(D_{t-1} + eps)/sqrt(E_t + eps)
  step_t: rate_t*g_t
  D_t: rho*D_{t-1} + (1-rho)*(D_{t-1} + eps)/(E_t + eps)*g_t^2
like: rmsprop
code_slips:
  no-square:
    - D_t: rho*D_{t-1} + (1-rho)*sqrt(D_{t-1} + eps)/sqrt(E_t + eps)*g_t
