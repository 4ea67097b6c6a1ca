title: How PyTorch, Keras and Optax differ
also_called: [pytorch, torch, keras, optax, jax, framework, defaults]
rule: adagrad
given: {eta: 0.05, eps: 1e-7, g_1: 2e-5}
runs:
  main: {gradients: [g_1]}
  Keras: {rule: rmsprop, gradients: [1], given: {rho: 0.9, eps: 0}}
  Torch: {rule: rmsprop, gradients: [1], given: {rho: 0.99, eps: 0}}
  Outside: {gradients: [[1e-8, 1e-4, 1]], given: {eps: 1e-8}}
  Inside: {rule: adagrad-inside, gradients: [[1e-8, 1e-4, 1]], given: {eps: 1e-8}}
  Matched: {gradients: [[1e-8, 1e-4, 1]], given: {eps: 1e-4}}
  Empty: {gradients: [0.01], given: {eps: 1e-10}}
  Primed: {rule: adagrad-inside, gradients: [0.01], given: {G_0: 0.1}}
  Penalty: {rule: adam-l2, gradients: [7], given: {eta: 0.1, eps: 0, decay: 0.5, theta_0: 3}}
  Apart: {rule: adamw, gradients: [7], given: {eta: 0.1, eps: 0, decay: 0.5, theta_0: 3}}
holds:
  - Keras.step_1 = eta/sqrt(1 - 0.9)
  - Keras.step_2 = eta/sqrt(1 - 0.9^2)
  - Torch.step_1 = eta/sqrt(1 - 0.99)
  - Torch.step_2 = eta/sqrt(1 - 0.99^2)
  - eta < Keras.step_300 < Torch.step_300 < 1.03*eta
  - Torch.step_40/Keras.step_40 < Torch.step_10/Keras.step_10 < Torch.step_1/Keras.step_1
  - Outside.step_1[1] = eta/2
  - Inside.step_1[2] < 0.75*eta < 0.99*eta < Outside.step_1[2]
  - abs(Inside.step_1[3]/Outside.step_1[3] - 1) < 0.001
  - abs(Inside.step_1[1]/Matched.step_1[1] - 1) < 0.001
  - abs(Inside.step_1[3]/Matched.step_1[3] - 1) < 0.001
  - 1 < Inside.step_1[2]/Matched.step_1[2] < 1.5
  - abs(Primed.step_1/eta - 0.01/sqrt(0.1 + 0.01^2)) < 1e-6
  - 0.999*eta < Empty.step_1 < eta
  - Penalty.step_1 = 0.1
  - Apart.step_1 = 0.1 + 0.1*0.5*3
sections:
  - heading: One name, two runs
    steps:
      - say: >-
          A framework is a library for training models, such as PyTorch, Keras or Optax. Suppose that
          you port a model from Keras to PyTorch, which means that you rewrite it there. You ask for
          RMSprop in both, and carefully copy the learning rate.
        figure: frameworks-port
      - say: >-
          Neither has a bug. Each has filled in the settings that you left out with values of its own,
          called defaults. The frameworks differ in those, in where they put `eps`, and in where the
          accumulator starts.
  - heading: The decay rate that you did not set
    steps:
      - say: >-
          Under a constant gradient c, RMSprop's average is `c^2*(1 - rho^t)`. So the size of its step
          is `eta/sqrt(1 - rho^t)`. Keras has `rho = 0.9`, and its first step is {{1/sqrt(1 - 0.9)}}
          times `eta`. PyTorch has 0.99, and its first is {{1/sqrt(1 - 0.99)}} times `eta`.
      - say: >-
          Both steps tend to `eta`, so their ratio keeps changing, and no other learning rate can make
          up for it. You have to set the decay rate itself. PyTorch calls it alpha, and calls the
          learning rate lr.
    questions:
      second:
        ask: >-
          With PyTorch's `rho = 0.99` and a constant gradient, how many times `eta` is the second step?
        answer: 1/sqrt(1 - 0.99^2)
        hints: Find the share of the squared gradient that the average holds after two steps.
        why: An average from 0 is too small at first, and a small divisor makes a long step.
        note: Keras's second step is only {{1/sqrt(1 - 0.9^2)}} times `eta`.
  - heading: Where ε goes
    steps:
      - say: >-
          If every gradient so far is 0, the step would be 0/0. A tiny `eps` in the divisor makes it a
          plain 0. This course adds it outside the root, as PyTorch does: `eta/(sqrt(G_t) + eps)`. In
          AdaGrad and RMSprop, Keras and Optax add it inside: `eta/sqrt(G_t + eps)`.
      - say: >-
          After one gradient g, the accumulator is `g^2`. Outside, `eps` is set beside the size of g,
          and matters once g is as small as `eps`. Inside, it is set beside `g^2`, and matters once g is
          as small as `sqrt(eps)`, which is far larger.
        figure: frameworks-eps
    questions:
      carried:
        ask: >-
          A model has `eps = 1e-6` inside the root. Which `eps` outside gives the same divisor when the
          accumulator is 0?
        answer: sqrt(1e-6)
        hints: Write both divisors with an empty accumulator, and make them equal.
        why: >-
          Inside the root, `eps` is added to squares. So it stands for the square of a gradient's size.
        note: >-
          The two forms now agree for tiny gradients and for large ones, and differ a little between.
    explore: true
  - heading: An example
    steps:
      - say: >-
          Here is AdaGrad's first step from `G_0 = 0`, with `eta = {{eta}}`, `eps = {{eps}}` and the
          tiny gradient `g_1 = {{g_1}}`: first with `eps` outside the root, and then inside.
        work: [eta*g_1/(sqrt(G_1) + eps), eta*g_1/sqrt(G_1 + eps)]
  - heading: The defaults
    steps:
      - say: |
          You need not learn these, which are from PyTorch 2.13, Keras 3.16 and Optax 0.2.9.

          | Rule | Framework | η | ε | Also |
          |---|---|---|---|---|
          | AdaGrad | PyTorch | 0.01 | 1e-10 outside | G₀ = 0 |
          | AdaGrad | Keras | 0.001 | 1e-7 inside | G₀ = 0.1 |
          | AdaGrad | Optax | none | 1e-7 inside | G₀ = 0.1 |
          | RMSprop | PyTorch | 0.01 | 1e-8 outside | ρ = 0.99, called alpha |
          | RMSprop | Keras | 0.001 | 1e-7 inside | ρ = 0.9 |
          | RMSprop | Optax | none | 1e-8 inside | ρ = 0.9, called decay |
          | Adam | PyTorch | 0.001 | 1e-8 outside | root of the corrected v |
          | Adam | Keras | 0.001 | 1e-7 outside | root of the uncorrected v |
          | Adam | Optax | none | 1e-8 outside | root of the corrected v |
      - say: >-
          Where `eta` is "none", you must give it yourself. For Adam, all three have `beta_1 = 0.9` and
          `beta_2 = 0.999`. Notice AdaGrad's start in Keras and Optax. With the gradient 0.01, their
          first step is only {{0.01/sqrt(0.1 + 0.01^2)}} times `eta`, where PyTorch's is all but `eta`.
  - heading: Two kinds of weight decay
    steps:
      - say: >-
          Weight decay pulls each parameter, or weight, towards 0. An L2 penalty does it by adding
          `decay*theta` to the gradient. In SGD that adds `eta*decay*theta` to the step, so it makes no
          difference whether we add to the gradient or to the step.
      - say: >-
          In Adam it does. Whatever joins the gradient is divided by `sqrt(v_hat)`, so the penalty's
          part of the step is about `eta*decay*theta/sqrt(v_hat)`. A weight with large gradients is
          hardly pulled at all. And the first step still has the size `eta`, since the sum is divided by
          its own size. AdamW runs Adam on the gradient alone, and then adds `eta*decay*theta` to the
          step. In PyTorch, weight_decay means the penalty by default in Adam, and this second kind in
          AdamW.
    questions:
      pulled:
        ask: >-
          With `eta = 0.1` and `decay = 0.5`, a weight of 3 has the gradient 7. What is AdamW's whole
          first step?
        answer: 0.1 + 0.1*0.5*3
        hints: Take Adam's first step as usual, and add the decay's own term.
        why: The decay goes round the averages, so the divisor never touches it.
        note: With an L2 penalty the step would be just `eta`, as if there were no decay.
  - heading: A rule in Python
    steps:
      - say: |
          In a coding exercise you write a rule in the language Python. Here is momentum.

          ```python
          def momentum(theta, gradients, eta, mu):
              m = 0.0
              path = []
              for g in gradients:
                  m = mu * m + g
                  theta = theta - eta * m
                  path.append(theta)
              return path
          ```
      - say: >-
          The word def begins a function, and names its inputs. An = stores the value on its right under
          the name on its left, so the old m is replaced by the new. The lines that are indented under
          "for" run once for each gradient. Each time, append adds `theta` to the list path, which
          return hands back at the end.
      - say: >-
          A power is written with two stars. So a square is g**2, and a root is G**0.5.
  - heading: Writing one yourself
    steps:
      - say: |
          A library takes one step at each call. Here is AdaGrad, written in that way as a class.

          ```python
          import numpy as np

          class AdaGrad:
              def __init__(self, eta, eps):
                  self.eta, self.eps = eta, eps
                  self.G = 0.0

              def step(self, theta, g):
                  self.G = self.G + g**2
                  theta -= self.eta * g / (np.sqrt(self.G) + self.eps)
                  return theta
          ```
      - say: >-
          The first function runs once, to make the state. Whatever is stored under self lasts between
          calls of step. NumPy is a library for vectors and matrices, which it calls arrays. Its
          arithmetic is elementwise, so no loop is needed. The -= changes the caller's array itself,
          which is called updating in place.
  - heading: Several arrays
    steps:
      - say: >-
          A model has several such arrays, called tensors. Each needs its own state. So let the first
          function make an empty table, with self.m = {}.
      - say: |
          Here is momentum's step for a list of arrays.

          ```python
          def step(self, params, grads):
              for i, (theta, g) in enumerate(zip(params, grads)):
                  self.m.setdefault(i, 0.0)
                  self.m[i] = self.mu * self.m[i] + g
                  theta -= self.eta * self.m[i]
          ```
      - say: >-
          Here zip pairs each array with its gradient, and enumerate numbers the pairs. The state of
          array i is self.m[i], which setdefault starts at 0 if it is not there yet.
      - say: >-
          For Adam, advance t once for each call, before the loop, so that it is 1 at the first step.
          Store the raw averages, and never the corrected ones.
  - heading: Finding a bug
    steps:
      - say: >-
          A wrong optimizer often still lowers the loss, so that is no test. Work out two steps by hand,
          with two different gradients, and compare. If the first step is wrong, look at what one step
          does: the order of the lines, the square, the weights and the corrections. If only the second
          is wrong, look at what is carried over. Use a large `eps` too, so that you can see where it
          went.
    questions:
      symptom:
        ask: An Adam's first step is right, and its second is wrong. Which bug could that be?
        options:
          - {text: Its counter starts at 2, tempting: That would spoil the first step too.}
          - {text: It never squares the gradient, tempting: The first divisor would be wrong already.}
          - {text: It stores the corrected averages, right: true}
        hints: Which of these does no harm until something is carried over?
        why: The first step starts from empty state, so it cannot show a fault in what is kept.
        note: The stored values are first read at the second step, where they are corrected again.
  - heading: Where it stops being true
    steps:
      - say: >-
          Defaults can change from one version to the next, so check your own. While gradients are far
          larger than `sqrt(eps)`, the place of `eps` hardly matters. And no value makes the two forms
          agree exactly, because the root of a sum is not the sum of the roots.
  - heading: Key facts
    steps:
      - say: One name does not mean one rule. When you port a model, set every value yourself.
      - say: An `eps` outside the root is best matched by its square inside.
      - say: PyTorch's alpha is RMSprop's decay rate, and not its learning rate.
      - say: An L2 penalty goes through Adam's divisor, and AdamW's decay does not.
  - heading: Sources
    steps:
      - say: >-
          The documentation and code of torch.optim, keras.optimizers and optax, in the versions above.
      - say: Loshchilov and Hutter, "Decoupled Weight Decay Regularization", ICLR 2019.
terms:
  coding: An exercise that is answered with a Python file.
  tensor: An array of parameters, such as one layer's weights.
  NaN: >-
    Not a number. Code gives it for 0/0, for the root of a negative number, and for what follows an
    overflow. The usual causes are a missing ε, a missing square, and a rate so high that the run diverges.
  port: To rewrite a model for another framework.
  in place: By changing an array's own entries, and not by making a new array.
  default: The value that a setting takes if you do not give one.
  array: A vector, a matrix or a larger block of numbers, as a program stores it.
  NumPy: Python's library for arrays. Its arithmetic is elementwise.
  class: In Python, a bundle of functions and of the state that they keep between calls.
explore:
  run:
    rules: [adagrad, adagrad-inside]
    gradients: 0.00001
    steps: 10
    set: {eps: 1e-8}
  look_for: >-
    Both have the same `eps`, outside the root and inside. How small must it be for them to agree?
