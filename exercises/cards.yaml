adagrad-accumulator:
  exercise: "1.1"
  front: How is AdaGrad's accumulator updated?
  back: "`G_t = G_{t-1} + g_t^2`: a sum of squared gradients, which never falls."
rmsprop-accumulator:
  exercise: "1.2"
  front: How is RMSprop's accumulator updated?
  back: "`E_t = rho*E_{t-1} + (1-rho)*g_t^2`: a moving average of squared gradients."
adagrad-rate:
  exercise: "3.1"
  front: Under a constant gradient `c > 0`, what is AdaGrad's effective rate at step t?
  back: "{{rate}}, which tends to {{limit}}."
rmsprop-rate:
  exercise: "3.2"
  front: Under a constant gradient `c > 0`, what does RMSprop's effective rate settle at?
  back: "{{rate}}, because the accumulator settles at {{steady}}."
bias-correction:
  exercise: "4.2"
  front: Why does Adam divide `v_t` by `1 - beta_2^t`?
  back: >-
    The average starts at 0, so it is too low at first. Under a constant gradient c it is {{v}}, and
    the division restores {{v_hat}}.
first-steps:
  exercise: C1
  front: Two parameters have very different gradients. How do their first AdaGrad steps compare?
sign-flip:
  exercise: C2
  front: The gradient flips its sign. What does RMSprop's accumulator make of that?
long-run:
  exercise: C3
  front: Under a constant gradient, what becomes of AdaGrad's step, and of RMSprop's?
zero-gradient:
  exercise: C4
  front: RMSprop meets a gradient of 0. Does it move, and does it forget?
epsilon:
  exercise: C5
  front: What is `eps` for, and when does it matter?
spike:
  exercise: C6
  front: >-
    RMSprop has `rho = {{rho}}`, and a gradient {{g_1/usual}} times the usual size arrives. Why is its step
    not as many times longer?
rare-features:
  exercise: C7
  front: Why does AdaGrad suit sparse data?
  back: >-
    Each parameter's accumulator grows only when it has a gradient. A rare feature's stays small, so
    its rate is still high when it does appear.
memory:
  exercise: C8
  front: What does RMSprop's `rho` control?
adagrad-step-100:
  exercise: C3
  front: With `eta = {{eta}}` and a constant `g = {{g_1}}`, what is AdaGrad's step at `t = {{N}}`?
  back: "{{adagrad}}, which is `eta/sqrt(t)`."
rmsprop-steady-step:
  exercise: C3
  front: With `eta = {{eta}}` and a constant `g = {{g_1}}`, what does RMSprop's step settle at?
  back: "{{rmsprop}}, which is `eta`."
window-of-20:
  exercise: C8
  front: Which `rho` gives a memory window of 20 steps?
  back: "{{1 - 1/20}}, since the window is `1/(1 - rho)`."
decay-at-zero:
  exercise: C4
  front: What happens to RMSprop's accumulator on a step with `g = 0`?
  back: It is multiplied by `rho`.
