title: Adamax
means: Adam with `u`, a fading maximum of the gradients' sizes, in place of the root of an average.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0}
steps:
  m_t: beta_1*m_{t-1} + (1-beta_1)*g_t
  u_t: max(beta_2*u_{t-1}, abs(g_t) + eps)
  m_hat_t: m_t/(1 - beta_1^t)
  rate_t: eta/u_t
  step_t: rate_t*m_hat_t
like: adam
code_slips:
  eps-after-maximum:
    - u_t: max(beta_2*u_{t-1}, abs(g_t))
      rate_t: eta/(u_t + eps)
    - u_t: max(beta_2*u_{t-1}, abs(g_t))
