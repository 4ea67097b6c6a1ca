title: Sign descent
means: Moves every parameter by the learning rate, against the sign of its gradient.
given: {eta: 0.1}
steps:
  step_t: eta*sign(g_t)
like: sgd
