title: "Design: never speeds up and never dies"
level: 5
topics: [design, adagrad, rmsprop]
given: {eta: 0.1, rho: 0.9, beta_1: 0.9, beta_2: 0.999, eps: 0}
vary:
  eta: [0.01, 0.02, 0.03, 0.05, 0.2, 0.3, 0.5]
  rho: [0.6, 0.7, 0.8, 0.9, 0.95]
  beta_1: [0.5, 0.8, 0.9]
  beta_2: [0.9, 0.99, 0.999]
runs:
  RMSprop: {rule: rmsprop, gradients: [10, 1]}
  AdaGrad: {rule: adagrad, gradients: 1}
question: >-
  AdaGrad's rate never rises, but it dies away. RMSprop's survives, but it can rise. Design a rule
  with the best of both. Type it as recurrences, of which one defines step_t, the amount subtracted
  from `theta`. For example, momentum is: m_t = rho*m_{t-1} + g_t; step_t = eta*m_t. Name any state
  that you like; it starts at 0. You may use g_t, t, `eta = {{eta}}`, `rho = {{rho}}`,
  `beta_1 = {{beta_1}}`, `beta_2 = {{beta_2}}`, and functions such as sqrt, abs, min and max. No
  gradient will be 0, so leave out `eps`.
parts:
  rule:
    ask: What is your rule?
    properties:
      - say: The rate, which is the step divided by the gradient, is positive and never rises
        gradients: [10 1, 1 3 -2 0.5 8 -0.1 4, -5 -0.2 7 7 0.03 -40 1, 2, 0.01 0.02 0.001]
        since: 2
        steps: 40
        holds: 0 < rate_t <= rate_{t-1}
      # A rate that dies, however slowly, loses as large a share each time that t is squared. One
      # that levels off loses less and less. Where far steps cannot be estimated, t is doubled.
      - say: Under a constant gradient the rate levels off above 0, within a billion steps
        gradients: 2
        in_the_limit: >-
          ln(rate_{10^9}/rate_{10^18}) <= 0.6*abs(ln(rate_30000/rate_{10^9})) + 1e-20
        since: 1200
        steps: 1200
        holds: ln(rate_600/rate_1200) <= 0.85*ln(rate_300/rate_600) + 1e-9
      - say: Multiplying all the gradients by a positive number changes no step
        gradients: [1 3 -2 0.5 8 -0.1 4, -5 -0.2 7 7 0.03 -40 1]
        scale: 1000
        holds: scaled.step_t = step_t
      - say: Multiplying all the gradients by a positive number changes no step
        gradients: [1 3 -2 0.5 8 -0.1 4, 2 0.1 0.1 6 -9 3]
        scale: 0.003
        holds: scaled.step_t = step_t
      - say: A sudden gradient 1,000 times the usual cuts the rate by a tenth or more
        gradients: [1 1 1 1 1 1 1 1 1 1 1 1000, -3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -3000]
        since: 12
        steps: 12
        holds: abs(rate_t) < 0.9*abs(rate_{t-1})
    model:
      - M_t = max(M_{t-1}, g_t^2)
      - step_t = eta*g_t/sqrt(M_t)
    hints:
      - You need a divisor that never falls, and yet stops growing when the gradients do.
      - A sum never falls but always grows. What else combines the old state with a new value?
      - Let the state keep whichever is larger, and divide as AdaGrad does.
    why: >-
      Each demand on the rate is a demand on its divisor, turned upside down. The divisor is easier to
      design, since it is just a summary of the gradients so far. If it is in the same units as a
      gradient, their scale cancels from the step.
solution:
  - say: >-
      The rate is `eta` over a divisor, so the divisor must never fall. RMSprop's does: after a
      gradient of 10, a gradient of 1 lets its rate rise.
    work: [RMSprop.rate_1, RMSprop.rate_2]
  - say: >-
      AdaGrad's divisor never falls, but it grows even when nothing new happens. Here is its rate
      after 10,000 gradients of 1.
    work: AdaGrad.rate_10000
  - say: >-
      A running maximum, `M_t = max(M_{t-1}, g_t^2)`, never falls, and under a constant gradient it
      stays put. Its root scales with the gradients, so the step `eta*g_t/sqrt(M_t)` does not.
  - say: >-
      The price is that one spike lowers the rate for good. AMSGrad softens that by taking the maximum
      of an average. That idea passes here too, if you leave out AMSGrad's momentum and bias correction.
