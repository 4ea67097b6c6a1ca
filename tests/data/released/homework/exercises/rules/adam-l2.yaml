title: Adam with L2
means: Adam with weight decay added to the gradient, so that it goes through the averages.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0, decay: 0.01}
steps:
  d_t: g_t + decay*theta_{t-1}
  m_t: beta_1*m_{t-1} + (1-beta_1)*d_t
  v_t: beta_2*v_{t-1} + (1-beta_2)*d_t^2
  m_hat_t: m_t/(1 - beta_1^t)
  v_hat_t: v_t/(1 - beta_2^t)
  rate_t: eta/(sqrt(v_hat_t) + eps)
  step_t: rate_t*m_hat_t
slips:  # likeliest first, since at most two are named
  decay-for-l2:
    d_t: g_t
    step_t: rate_t*m_hat_t + eta*decay*theta_{t-1}
  penalty-not-squared:
    v_t: beta_2*v_{t-1} + (1-beta_2)*g_t^2
  no-correction:
    m_hat_t: m_t
    v_hat_t: v_t
  no-root:
    rate_t: eta/(v_hat_t + eps)
  step-added:
    theta_t: theta_{t-1} + step_t
like: adam
