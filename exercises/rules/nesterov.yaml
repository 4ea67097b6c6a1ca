title: Nesterov
given: {eta: 0.1, mu: 0.9}
steps:
  m_t: mu*m_{t-1} + g_t
  step_t: eta*(g_t + mu*m_t)
