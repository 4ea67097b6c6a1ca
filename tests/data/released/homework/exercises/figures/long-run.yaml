title: >-
  Figure 1. Under a constant gradient AdaGrad's rate decays and RMSprop's levels off
  (`eta = {{eta}}`, `rho = {{rho}}`, `g = {{g_1}}`).
runs:
  AdaGrad: {rule: adagrad}
  RMSprop: {rule: rmsprop}
given: {eta: 0.1, rho: 0.9, g_1: 1}
steps: 100
panels:
  - y: effective rate
    curves: {AdaGrad: AdaGrad.rate_t, RMSprop: RMSprop.rate_t}
