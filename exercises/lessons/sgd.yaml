title: Stochastic gradient descent (SGD)
also_called: [gradient-descent, stochastic-gradient-descent]
rule: sgd
given: {eta: 0.05, a: 6, theta_0: 5, steep: 50}
runs:
  main: {gradients: "a*theta_{t-1}"}
  narrow: {gradients: "steep*theta_{t-1}"}
sections:
  - heading: The idea
    steps:
      - say: >-
          The gradient points uphill, so we take a small step the other way. "Stochastic" means that
          each gradient comes from a random batch of the data, which makes it cheap but noisy. SGD
          is the baseline that the other rules here modify.
  - heading: The rule
    steps:
      - say: >-
          There is no accumulator and no memory. Every parameter has the same rate, and the step is
          subtracted from `theta`.
        rule: sgd
  - heading: An example
    steps:
      - say: >-
          The loss `a*theta^2/2` is a bowl, whose gradient is `a*theta`. Take `a = {{a}}` and
          `eta = {{eta}}`, and start from `theta_0 = {{theta_0}}`.
        work: [g_1, step_1, theta_1]
      - say: Nearer the bottom the slope is gentler, so the step shrinks by itself.
        work: [g_2, step_2, theta_2]
  - heading: The usual traps
    steps:
      - say: Subtract the step. A negative gradient gives a negative step, so `theta` rises.
      - say: >-
          A higher rate is not always faster. Each step multiplies `theta` by `1 - eta*a`, so it
          diverges once `eta > 2/a`. With `a = {{steep}}` the same rate takes `theta` from
          {{theta_0}} to {{narrow.theta_1}}, and then to {{narrow.theta_2}}.
      - say: >-
          The same rate does not mean the same step. The steepest direction limits `eta`, and the
          shallow ones then crawl. That is why AdaGrad and RMSprop give each parameter its own rate.
      - say: >-
          A good `eta` for SGD need not suit those rules. Multiplying the loss by a positive number
          multiplies SGD's step by it, but with `eps = 0` leaves theirs as they were.
