title: AMSGrad
means: Adam that divides by the root of `M`, the largest average of squares so far.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0}
steps:
  m_t: beta_1*m_{t-1} + (1-beta_1)*g_t
  v_t: beta_2*v_{t-1} + (1-beta_2)*g_t^2
  M_t: max(M_{t-1}, v_t)
  rate_t: eta/(sqrt(M_t/(1 - beta_2^t)) + eps)
  step_t: rate_t*m_t/(1 - beta_1^t)
like: adam
code_slips:
  amsgrad-as-published:
    - rate_t: eta/(sqrt(M_t) + eps)
      step_t: rate_t*m_t
    - rate_t: eta/sqrt(M_t + eps)
      step_t: rate_t*m_t
  maximum-of-corrected:
    - M_t: max(M_{t-1}, v_t/(1 - beta_2^t))
      rate_t: eta/(sqrt(M_t) + eps)
  eps-inside:
    - rate_t: eta/sqrt(M_t/(1 - beta_2^t) + eps)
  folded-step:
    - rate_t: eta/(sqrt(M_t/(1 - beta_2^t)) + eps/sqrt(1 - beta_2^t))
