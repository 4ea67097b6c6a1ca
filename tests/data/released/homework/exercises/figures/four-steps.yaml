title: The step of four optimizers under one constant gradient.
runs:
  SGD: {rule: sgd}
  Momentum: {rule: momentum}
  AdaGrad: {rule: adagrad}
  RMSprop: {rule: rmsprop}
given: {eta: 0.1, mu: 0.5, rho: 0.9, g_1: 2}
steps: 24
panels:
  - y: step
    curves:
      SGD: SGD.step_t
      momentum: Momentum.step_t
      AdaGrad: AdaGrad.step_t
      RMSprop: RMSprop.step_t
