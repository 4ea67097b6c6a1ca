given: {r: 0.05}
steps:
  B_t: (1 + r)*B_{t-1} + g_t
slips:
  interest-on-deposit:
    B_t: (1 + r)*(B_{t-1} + g_t)
