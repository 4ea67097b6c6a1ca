title: Nesterov
means: Momentum that looks one update ahead, and so turns sooner.
given: {eta: 0.1, mu: 0.9}
steps:
  m_t: mu*m_{t-1} + g_t
  step_t: eta*(g_t + mu*m_t)
like: momentum
code_slips:
  rate-in-velocity:
    - m_t: mu*m_{t-1} + eta*g_t
      step_t: eta*g_t + mu*m_t
  new-velocity-for-old:
    - step_t: eta*(mu^2*m_t + (1 + mu)*g_t)
  no-look-ahead:
    - step_t: eta*m_t
