title: NAdam
means: >-
  Adam with Nesterov's look ahead. Its momentum coefficient `b` warms up, `b_next` is the next one,
  and `B` is one less the product of all so far.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0, psi: 0.004}
steps:
  b_t: beta_1*(1 - 0.96^(psi*t)/2)  # the momentum warms up from half of β₁
  b_next_t: beta_1*(1 - 0.96^(psi*(t+1))/2)
  B_t: 1 - (1 - B_{t-1})*b_t  # one less the product of every b, so that it starts at 0
  m_t: beta_1*m_{t-1} + (1-beta_1)*g_t
  v_t: beta_2*v_{t-1} + (1-beta_2)*g_t^2
  m_hat_t: b_next_t*m_t/(1 - (1 - B_t)*b_next_t) + (1 - b_t)*g_t/B_t
  v_hat_t: v_t/(1 - beta_2^t)
  rate_t: eta/(sqrt(v_hat_t) + eps)
  step_t: rate_t*m_hat_t
like: adam
code_slips:
  quick-warm-up:
    - b_t: beta_1*(1 - 0.96^t/2)
      b_next_t: beta_1*(1 - 0.96^(t+1)/2)
  no-warm-up:
    - m_hat_t: beta_1*m_t/(1 - beta_1^(t+1)) + (1 - beta_1)*g_t/(1 - beta_1^t)
    - m_hat_t: (beta_1*m_t + (1 - beta_1)*g_t)/(1 - beta_1^t)
