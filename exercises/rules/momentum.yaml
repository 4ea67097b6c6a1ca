title: Momentum
means: Steps along a fading sum of the gradients so far.
given: {eta: 0.1, mu: 0.9}
steps:
  m_t: mu*m_{t-1} + g_t
  step_t: eta*m_t
slips:
  averaged-momentum:
    m_t: mu*m_{t-1} + (1-mu)*g_t
  not-decayed:
    m_t: m_{t-1} + g_t
  no-history:
    m_t: g_t
  coefficient-on-gradient:
    m_t: m_{t-1} + mu*g_t
  no-eta:
    step_t: m_t
  step-added:
    theta_t: theta_{t-1} + step_t
late_slips: [coefficient-on-gradient]
code_slips:
  rate-in-velocity:
    - m_t: mu*m_{t-1} + eta*g_t
      step_t: m_t
  rate-on-old-velocity:
    - m_t: eta*mu*m_{t-1} + g_t
  swapped-weights:
    - m_t: (1-mu)*m_{t-1} + mu*g_t
