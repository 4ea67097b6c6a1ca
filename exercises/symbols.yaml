theta:
  called: the parameter
  means: >-
    The number being trained. Each step is subtracted from it. A model has many, and the usual
    rules treat each of them separately.
g:
  called: the gradient
  means: >-
    The slope of the loss in one parameter at step t. Its sign says which way is uphill, and its
    size says how steep.
  aliases: [grad, gradient]
eta:
  called: the learning rate
  means: >-
    The number that you choose to set the scale of every step. An adaptive rule divides it by a
    measure of the gradients so far.
  aliases: [lr, learning_rate, learning rate]
  in_code: [lr, learning_rate, eta, η, step_size, learn_rate, l_rate, init_lr, base_lr, rate, alpha, α, a]
eps:
  called: the guard against dividing by zero
  means: >-
    A tiny constant added to the root of the accumulator. It matters only while that root is as
    tiny. In this course it is 0 unless a question gives it.
  in_code: [eps, epsilon, ε, ϵ, eps_stable, delta, fudge_factor, fudge, smoothing, tiny, e]
G:
  called: the accumulator
  means: >-
    AdaGrad's sum of every squared gradient so far. It starts at 0 and never falls.
E:
  called: the accumulator
  means: >-
    RMSprop's moving average of squared gradients, also written E[g²]. Old gradients fade from it,
    so it can fall as well as rise.
  aliases: ["E[g^2]", "E(g^2)", "E[g^{2}]", Eg2]
rho:
  called: the decay rate
  means: >-
    The share of its old value that a moving average keeps at each step. Nearer 1 means a longer,
    smoother memory. PyTorch calls it alpha.
  aliases: [beta, gamma, p]
  in_code: [rho, ρ, decay_rate, decay_factor, gamma, γ, beta, β, beta2, b2, alpha, decay, smoothing_constant,
            forgetting_factor, beta1, momentum]
rate:
  called: the effective rate
  means: >-
    What multiplies the gradient to give the step. For AdaGrad and RMSprop it is the learning rate
    divided by the root of the accumulator.
  aliases: [eff, effective rate, eta_eff, lr_eff, eff_lr]
step:
  called: the step
  means: >-
    The amount subtracted from the parameter. For AdaGrad and RMSprop it is the effective rate
    times the gradient, so it has the gradient's sign.
  aliases: [update]
mu:
  called: the momentum coefficient
  means: The share of the momentum that survives each step.
  aliases: [beta, gamma]
  in_code: [momentum, mu, μ, mom, momentum_factor, momentum_coef, gamma, γ, beta, β, beta1, rho, friction, mass,
            decay_rate, alpha]
m:
  called: the momentum
  means: >-
    A fading memory of signed gradients: a sum in SGD with momentum, an average in Adam.
v:
  called: the raw average of squared gradients
  means: Adam's name for RMSprop's accumulator. It starts at 0, so at first it is too low.
m_hat:
  called: the corrected momentum
  means: Adam's average of gradients, scaled up to undo its start at 0.
v_hat:
  called: the corrected average of squared gradients
  means: Adam's average of squared gradients, scaled up to undo its start at 0.
beta_1:
  called: Adam's decay rate for gradients
  means: The share of its old value that Adam's average of gradients keeps at each step.
  aliases: [b1]
  in_code: [beta1, b1, β1, rho1, decay1, decay_rate1, gamma1, beta_m, momentum, mu, beta]
beta_2:
  called: Adam's decay rate for squared gradients
  means: >-
    The share of its old value that Adam's average of squared gradients keeps at each step. It is
    RMSprop's ρ under another name.
  aliases: [b2]
  in_code: [beta2, b2, β2, rho2, decay2, decay_rate2, gamma2, beta_v, rho, decay_rate, gamma]
decay:
  called: the weight decay
  means: >-
    How strongly the parameter is pulled towards 0, often written λ. AdamW applies it outside the
    adaptive step.
  aliases: [lambda, wd, weight_decay]
  in_code: [weight_decay, wd, lambda, lambd, lam, lmbda, λ, decay, l2]
psi:
  called: NAdam's warm-up rate
  means: How quickly NAdam's momentum rises from half of β₁ to the whole of it.
  in_code: [momentum_decay, schedule_decay]
A:
  called: the moving average
  means: >-
    An exponentially weighted moving average of any values. Each update keeps the share ρ of it, and
    gives the rest of the weight to the newest value.
d:
  called: the gradient with the penalty added
  means: >-
    The gradient plus the weight decay times the parameter. Adam with an L2 penalty averages this in
    place of the gradient.
kappa:
  called: the condition number
  means: The largest curvature divided by the smallest.
sigma:
  called: the noise's standard deviation
  means: How far one example's gradient usually lies from the true one. Its square is the variance.
alpha:
  called: a name that varies
  means: PyTorch's RMSprop calls its decay rate α, and Adam's paper its learning rate.
variance:
  called: the variance
  means: The mean square of the distance from the mean. Its root is the standard deviation.
trace:
  called: the trace
  means: The sum of a matrix's diagonal. It is also the sum of its eigenvalues.
  aliases: [tr]
det:
  called: the determinant
  means: >-
    The product of a matrix's eigenvalues. With two rows, it is the product of the diagonal less that
    of the other two entries.
  aliases: [determinant]
