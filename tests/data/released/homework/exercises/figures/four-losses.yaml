title: The mean loss of four runs of SGD in one bowl.
given: {slow: 0.99, good: 0.75, wild: 1.08, quick: 0.5, level: 0.003}
steps: 40
panels:
  - y: loss
    log: true
    curves:
      rate too low: slow^t
      rate well chosen: good^t
      rate too high: wild^t
      noisy: level + (1 - level)*quick^t
