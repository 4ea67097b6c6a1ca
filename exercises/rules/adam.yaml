title: Adam
means: >-
  Divides an average of the gradients by the root of an average of their squares, both corrected for
  their start at 0.
given: {eta: 0.1, beta_1: 0.9, beta_2: 0.999, eps: 0}
steps:
  m_t: beta_1*m_{t-1} + (1-beta_1)*g_t
  v_t: beta_2*v_{t-1} + (1-beta_2)*g_t^2
  m_hat_t: m_t/(1 - beta_1^t)
  v_hat_t: v_t/(1 - beta_2^t)
  rate_t: eta/(sqrt(v_hat_t) + eps)
  step_t: rate_t*m_hat_t
slips:  # likeliest first, since at most two are named
  no-correction:
    m_hat_t: m_t
    v_hat_t: v_t
  no-root:
    rate_t: eta/(v_hat_t + eps)
  no-square:
    v_t: beta_2*v_{t-1} + (1-beta_2)*g_t
  times-correction:
    m_hat_t: m_t*(1 - beta_1^t)
    v_hat_t: v_t*(1 - beta_2^t)
  fixed-correction:
    m_hat_t: m_t/(1 - beta_1)
    v_hat_t: v_t/(1 - beta_2)
  counter-from-zero:
    m_hat_t: m_t/(1 - beta_1^(t-1))
    v_hat_t: v_t/(1 - beta_2^(t-1))
  counter-from-two:
    m_hat_t: m_t/(1 - beta_1^(t+1))
    v_hat_t: v_t/(1 - beta_2^(t+1))
  stored-back:
    m_t: beta_1*m_hat_{t-1} + (1-beta_1)*g_t
    v_t: beta_2*v_hat_{t-1} + (1-beta_2)*g_t^2
  swapped-weights:
    m_t: (1-beta_1)*m_{t-1} + beta_1*g_t
    v_t: (1-beta_2)*v_{t-1} + beta_2*g_t^2
  weight-dropped:
    m_t: beta_1*m_{t-1} + g_t
    v_t: beta_2*v_{t-1} + g_t^2
  no-history:
    m_t: (1-beta_1)*g_t
    v_t: (1-beta_2)*g_t^2
  not-decayed:
    m_t: m_{t-1} + (1-beta_1)*g_t
    v_t: v_{t-1} + (1-beta_2)*g_t^2
  half-corrected:
    m_hat_t: m_t
  momentum-only-corrected:
    v_hat_t: v_t
  other-rule:
    v_t: v_{t-1} + g_t^2
  beta-1-for-beta-2:
    v_t: beta_1*v_{t-1} + (1-beta_1)*g_t^2
  beta-2-for-beta-1:
    m_t: beta_2*m_{t-1} + (1-beta_2)*g_t
  weight-squared:
    v_t: beta_2*v_{t-1} + ((1-beta_2)*g_t)^2
  power-for-bias:
    m_hat_t: m_t/beta_1^t
    v_hat_t: v_t/beta_2^t
  first-average:
    v_1: g_1^2
  abs-for-square:
    v_t: beta_2*v_{t-1} + (1-beta_2)*abs(g_t)
  stale-accumulator:
    rate_t: eta/(sqrt(v_hat_{t-1}) + eps)
  plain-sgd:
    step_t: eta*g_t
  no-eta:
    rate_t: 1/(sqrt(v_hat_t) + eps)
  square-for-root:
    rate_t: eta/(v_hat_t^2 + eps)
  times-root:
    rate_t: eta*(sqrt(v_hat_t) + eps)
  eps-inside:
    rate_t: eta/sqrt(v_hat_t + eps)
  no-eps:
    rate_t: eta/sqrt(v_hat_t)
  step-added:
    theta_t: theta_{t-1} + step_t
late_slips: [beta-1-for-beta-2, beta-2-for-beta-1, weight-squared, power-for-bias]
code_slips:
  folded-step:
    - rate_t: eta/(sqrt(v_hat_t) + eps/sqrt(1 - beta_2^t))
    - rate_t: eta/sqrt(v_hat_t + eps/(1 - beta_2^t))
  spare-eps:
    - m_hat_t: m_t/(1 - beta_1^t + eps)
      v_hat_t: v_t/(1 - beta_2^t + eps)
  eps-on-top:
    - step_t: rate_t*(m_hat_t + eps)
  correction-outside-root:
    - rate_t: eta/(sqrt(v_t)/(1 - beta_2^t) + eps)
    - rate_t: eta*(1 - beta_2^t)/(sqrt(v_t) + eps)
    - v_hat_t: v_t/(1 - beta_2^t)^2  # the first again, in a form that merges with other slips
  state-aliased:
    - m_t: beta_1*v_{t-1} + (1-beta_1)*g_t
      v_t: beta_2*m_t + (1-beta_2)*g_t^2
      m_hat_t: v_t/(1 - beta_1^t)
    - m_t: beta_1*v_{t-1} + (1-beta_1)*g_t
      v_t: beta_2*m_t + (1-beta_2)*g_t^2
  wrong-constant:
    - m_hat_t: m_t/(1 - beta_2^t)
      v_hat_t: v_t/(1 - beta_1^t)
    - m_t: beta_2*m_{t-1} + (1-beta_2)*g_t
      v_t: beta_1*v_{t-1} + (1-beta_1)*g_t^2
  exponent-moved-out:
    - m_hat_t: m_t/(1 - beta_1)^t
      v_hat_t: v_t/(1 - beta_2)^t
  not-from-zero:
    - m_1: beta_1 + (1-beta_1)*g_1
      v_1: beta_2 + (1-beta_2)*g_1^2
  root-stored-back:
    - v_t: beta_2*sqrt(v_{t-1}) + (1-beta_2)*g_t^2
  fixed-correction:
    - m_hat_t: m_t/(1 - beta_1^2)
      v_hat_t: v_t/(1 - beta_2^2)
