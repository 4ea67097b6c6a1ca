title: Sign descent
given: {eta: 0.1}
steps:
  step_t: eta*sign(g_t)
like: sgd
