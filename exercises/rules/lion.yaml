title: Lion
means: Steps by the sign of a blend of the gradient and its average.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.99, decay: 0}
steps:
  m_t: beta_2*m_{t-1} + (1-beta_2)*g_t
  step_t: eta*(sign(beta_1*m_{t-1} + (1-beta_1)*g_t) + decay*theta_{t-1})
like: sgd
code_slips:
  average-updated-first:
    - step_t: eta*(sign(beta_1*m_t + (1-beta_1)*g_t) + decay*theta_{t-1})
