# yaml-language-server: $schema=../schemas/exercise.json
title: One RMSprop step
level: 1

# Any pack may use the built-in rules, and with them come their slips. Your own go in rules/.
rule: rmsprop
given: {eta: 0.1, rho: 0.9, g_1: 3}
vary:
  eta: [0.01, 0.05, 0.2]
  rho: [0.8, 0.9, 0.95]
  g_1: 2..9

question: >-
  RMSprop with `eta = {{eta}}`, `rho = {{rho}}` and `eps = 0` starts from `E_0 = 0`, and sees the
  gradient `g_1 = {{g_1}}`.

parts:
  E:
    ask: What is the accumulator afterwards?
    answer: E_1
    hints: The old value fades, and a share of the new square is added.
  step:
    ask: What is the step?
    answer: step_1
    hints: The step is the effective rate times the gradient.

solution:
  - say: The gradient enters the accumulator first.
    work: E_1
  - say: Its root scales the learning rate, and the rate scales the gradient.
    work: [rate_1, step_1]
