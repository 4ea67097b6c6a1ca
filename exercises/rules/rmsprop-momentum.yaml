title: RMSprop with momentum
means: Divides as RMSprop does, and then gathers the results as momentum.
given: {eta: 0.1, rho: 0.9, mu: 0.9, eps: 0}
steps:
  E_t: rho*E_{t-1} + (1-rho)*g_t^2
  m_t: mu*m_{t-1} + g_t/(sqrt(E_t) + eps)
  step_t: eta*m_t
like: rmsprop
code_slips:
  rate-in-velocity:
    - m_t: mu*m_{t-1} + eta*(g_t/(sqrt(E_t) + eps))
      step_t: m_t
  eps-inside:
    - m_t: mu*m_{t-1} + g_t/sqrt(E_t + eps)
