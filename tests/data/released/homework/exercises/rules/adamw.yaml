title: AdamW
means: Adam with weight decay added to the step, outside the averages.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0, decay: 0.01}
steps:
  m_t: beta_1*m_{t-1} + (1-beta_1)*g_t
  v_t: beta_2*v_{t-1} + (1-beta_2)*g_t^2
  m_hat_t: m_t/(1 - beta_1^t)
  v_hat_t: v_t/(1 - beta_2^t)
  rate_t: eta/(sqrt(v_hat_t) + eps)
  step_t: rate_t*m_hat_t + eta*decay*theta_{t-1}
slips:
  no-decay:
    step_t: rate_t*m_hat_t
  decay-added:
    step_t: rate_t*m_hat_t - eta*decay*theta_{t-1}
  l2-for-decay:
    m_t: beta_1*m_{t-1} + (1-beta_1)*(g_t + decay*theta_{t-1})
    v_t: beta_2*v_{t-1} + (1-beta_2)*(g_t + decay*theta_{t-1})^2
    step_t: rate_t*m_hat_t
  no-correction:
    m_hat_t: m_t
    v_hat_t: v_t
  no-eta:
    step_t: rate_t*m_hat_t + decay*theta_{t-1}
  step-added:
    theta_t: theta_{t-1} + step_t
late_slips: [no-decay, decay-added]
like: adam
code_slips:
  decay-after-step:
    - theta_t: theta_{t-1} - step_t + eta*decay*rate_t*m_hat_t
  decay-without-rate:
    - step_t: rate_t*m_hat_t + decay*theta_{t-1}
