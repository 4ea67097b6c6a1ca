# The words for each slip. A rule says which of its lines a slip changes.
no-root:
  title: no square root
  say: It looks as if a square root went missing. What brings a sum of squares back to the gradient's units?
  drill: "2.1"
no-square:
  title: no square
  say: It looks as if the gradient went in without its square.
  drill: "2.2"
abs-for-square:
  title: absolute value for the square
  say: It looks as if you used the gradient's absolute value. That drops the sign, but the rule also weighs large gradients more.
  drill: "1.1"
square-for-root:
  title: a square where the root belongs
  say: It looks as if you squared the accumulator. It already holds squares, so what undoes them?
  drill: "2.3"
doubled:
  title: doubling for squaring
  say: It looks as if the gradient was doubled. Squaring multiplies it by itself.
  drill: "2.1"
squared-sum:
  title: squaring the sum
  say: It looks as if you added the gradients and then squared. Each is squared on its own.
  drill: "2.1"
swapped-weights:
  title: the two weights swapped
  say: It looks as if the decay rate and 1 minus it changed places. Which of them belongs to the history?
  drill: "1.2"
weight-dropped:
  title: the new term's weight dropped
  say: It looks as if the newest term went in at full weight. In an average the weights add up to 1.
  drill: "2.2"
no-history:
  title: history dropped
  say: It looks as if only the newest gradient counted. The state carries over from step to step.
  in_code: The state is lost, so each step starts from 0 again. Store its new value where the next step will find it.
  drill: "2.1"
not-decayed:
  title: history not decayed
  say: It looks as if the old value was kept whole. It fades a little at every step.
  drill: C4
first-average:
  title: starting the average at the first square
  say: It looks as if the average was set to the squared gradient alone. Even the first step is an update like any other.
  drill: "2.2"
stale-accumulator:
  title: the accumulator from before the update
  say: It looks as if you divided by the accumulator as it stood before this gradient. The new gradient goes in first.
  drill: C6
other-rule:
  title: the other optimizer's rule
  say: It looks as if a sum and an average were mixed up. AdaGrad adds up its squares, and RMSprop averages them.
  in_code: >-
    A sum and an average are mixed up. AdaGrad adds up its squares, and RMSprop and Adam average
    them.
  drill: C3
plain-sgd:
  title: plain SGD
  say: That is what plain SGD would give. This rule adapts its rate to the gradients, from the first step on.
  drill: C1
no-eta:
  title: η left out
  say: It looks as if the learning rate was left out.
  drill: C1
eta-in-accumulator:
  title: η inside the accumulator
  say: It looks as if the learning rate got into the accumulator, which sees raw gradients only.
  drill: "2.1"
step-in-accumulator:
  title: squaring η·g
  say: It looks as if you squared the learning rate along with the gradient. The accumulator sees raw gradients only.
  drill: "2.1"
times-root:
  title: multiplying by the root
  say: It looks as if you multiplied by the root. Large gradients should slow a coordinate down.
  drill: "2.3"
eps-inside:
  title: ε inside the root
  say: ε is inside the root. In this course, as in PyTorch, it is added after the root is taken.
  convention: >-
    The AdaGrad and RMSprop of Optax, Keras 3 and Dive into Deep Learning put ε there too; PyTorch adds
    it after the root. It matters when gradients are below √ε, so 1e-8 inside is like 1e-4 outside.
  drill: "4.6"
no-eps:
  title: ε left out
  say: It looks as if ε was left out. What is it there to prevent?
  drill: C5
step-added:
  title: the step added to θ
  say: It looks as if the step was added to θ. The gradient points uphill, so descent subtracts it.
  drill: C2
counter-from-zero:
  title: the step counter starts at 0
  say: The step counter starts at 0. The first update is t = 1.
  in_code: At t = 0 the bias factor is 0. Advance the counter before you use it.
  drill: "2.6"
counter-from-two:
  title: the step counter starts at 2
  say: The step counter is one ahead. The first update is t = 1.
  drill: "2.6"
no-correction:
  title: no bias correction
  say: It looks as if the bias correction is missing. An average that starts at 0 is too low at first.
  drill: "2.6"
times-correction:
  title: multiplying by the bias factor
  say: It looks as if you multiplied by the bias factor. The raw average is already too low.
  drill: "2.6"
fixed-correction:
  title: a bias factor without t
  say: It looks as if the bias factor lost its exponent. The correction must fade as steps go by.
  in_code: Every step gets the same correction. Either the step counter never advances, or it is not the exponent.
  drill: "3.6"
half-corrected:
  title: correcting only the squares
  say: It looks as if only the average of squares was corrected. The average of gradients starts at 0 too.
  drill: "2.6"
momentum-only-corrected:
  title: correcting only the momentum
  say: It looks as if only the average of gradients was corrected. The average of squares starts at 0 too.
  drill: "2.6"
stored-back:
  title: the corrected moment stored back
  say: It looks as if the corrected average was carried into the next step. Only the raw one is stored.
  in_code: >-
    The corrected average is carried into the next step, so it is corrected again and again. Keep it
    in a variable of its own, and do not divide in place.
  drill: "3.6"
l2-for-decay:
  title: L2 taken for decoupled decay
  say: It looks as if the decay was added to the gradient, as L2 is. AdamW keeps it out of the averages.
  drill: "5.10"
averaged-momentum:
  title: momentum taken for an average
  say: It looks as if the new gradient was scaled down, as in an average. PyTorch's momentum adds it whole.
  convention: >-
    The Deep Learning Specialization teaches this form. Every step
    is 1 − μ times as long as PyTorch's, so the learning rate does not carry over.
  drill: "2.5"
first-value:
  title: starting the average at the first value
  say: It looks as if the average began at the first value. Here the first step is an update like any other.
  drill: "2.4"
needless-square:
  title: a square in a plain average
  say: It looks as if the values were squared, as RMSprop's are. This average takes them as they come.
  drill: "2.4"
eps-outside:
  title: ε outside the root
  say: It looks as if ε was added after the root. In this form it joins the accumulator first.
  drill: "4.6"
decay-for-l2:
  title: decoupled decay taken for L2
  say: It looks as if the decay was added to the step, as in AdamW. An L2 penalty goes through the averages.
  drill: "5.10"
penalty-not-squared:
  title: the penalty left out of the squares
  say: It looks as if the penalty reached only the average of gradients. The average of squares sees it too.
  drill: "5.10"
weight-squared:
  title: the weight squared along with the gradient
  say: It looks as if the weight got inside the square. Only the gradient is squared.
  drill: "2.2"
beta-1-for-beta-2:
  title: β₁ for β₂
  say: It looks as if β₁ went in where β₂ belongs. Each average has its own decay rate.
  drill: "2.6"
beta-2-for-beta-1:
  title: β₂ for β₁
  say: It looks as if β₂ went in where β₁ belongs. Each average has its own decay rate.
  drill: "2.6"
power-for-bias:
  title: dividing by βᵗ
  say: It looks as if you divided by βᵗ, the weight that is still on the starting 0. What have the gradients got?
  drill: "3.6"
no-decay:
  title: the weight decay left out
  say: It looks as if the weight decay was left out. AdamW adds it to Adam's step.
  drill: "5.10"
decay-added:
  title: the decay's sign
  say: It looks as if the decay pushes the weight away from 0. It should pull it in.
  drill: "5.10"
coefficient-on-gradient:
  title: μ on the gradient
  say: It looks as if μ multiplies the new gradient. It is the old momentum that fades.
  drill: "2.5"

# Slips that only a vector allows.
coordinates-mixed:
  title: a norm for a square
  say: One coordinate's gradient has got into another's accumulator. Square each on its own, with no norm, dot product, sum or mean.
  in_code: One coordinate's gradient changes another's step. Square each on its own, with no norm, dot product, sum or mean.
  drill: "2.8"
one-rate:
  title: one rate for all coordinates
  say: It looks as if one rate served for every coordinate. Each has its own accumulator, and so its own rate.
  drill: "2.8"
coordinates-swapped:
  title: coordinates swapped
  say: Those are the right values, in the wrong order.
  drill: "2.9"

# Slips and conventions that only programs have.
folded-step:
  title: the corrections folded into the step size
  say: The bias corrections are folded into the step size, so ε is added to the uncorrected root.
  convention: >-
    This is the efficient form in section 2 of the Adam paper, which Keras uses. ε is added to the
    uncorrected root, so it counts for more in the first steps. It matters only when gradients are
    nearly as small as ε.
  drill: "5.13"
rate-in-velocity:
  title: the learning rate inside the velocity
  say: The learning rate is inside the velocity, where PyTorch applies it afterwards.
  convention: >-
    Keras, CS231n and Sutskever's paper write it so. The steps are the same as PyTorch's until the
    rate changes, and then the old rate lingers in the velocity.
  drill: "2.5"
no-look-ahead:
  title: the look-ahead left to the caller
  say: This is plain momentum. Nesterov's step also looks ahead along the velocity.
  convention: >-
    This is plain momentum, and is Nesterov's rule, as Sutskever writes it, only if the caller takes
    each gradient at the look-ahead point. PyTorch's form needs no such care.
  drill: "2.5"
decay-after-step:
  title: the decay applied after the step
  say: The weight is decayed after Adam's step, where PyTorch decays it first.
  convention: >-
    The AdamW of Hugging Face's Transformers did so too; PyTorch decays first. The difference is η·λ
    of each step, which is seldom enough to matter.
  drill: "5.14"
decay-without-rate:
  title: the decay not scaled by the learning rate
  say: The decay is not multiplied by the learning rate, so it is 1/η times as strong as PyTorch's.
  convention: >-
    The AdamW paper writes it so. The same λ pulls 1/η times as hard as it does in PyTorch, so multiply
    PyTorch's λ by the learning rate before you use it here.
  drill: "5.14"
own-schedule:
  title: a schedule of its own
  say: The learning rate changes from step to step, by itself.
  convention: >-
    It changes its own learning rate as the steps go by. PyTorch leaves that to a separate scheduler.
    With the rate that it has at each step, it follows the rule.
  drill: "5.13"
clipped-gradient:
  title: the gradient is clipped
  say: The gradient is clipped before the rule sees it.
  convention: >-
    It clips large gradients first, as Keras does when it is given a limit. PyTorch leaves that to the
    training loop.
  drill: "5.13"
corrected-rmsprop:
  title: RMSprop with bias correction
  say: The average of squares is corrected for its start at 0, which RMSprop's is not.
  convention: >-
    Optax offers this, and it is Adam with no momentum. Its first steps are shorter than PyTorch's, and
    the two agree once the average has filled.
  drill: "2.6"
spare-eps:
  title: ε in the bias corrections too
  say: ε is added to 1 − β^t, which is never 0 when t counts from 1.
  convention: It also adds ε to 1 − β^t. That is not needed, and with a usual ε it changes nothing that you could see.
  drill: C5
quick-warm-up:
  title: NAdam with Keras's warm-up
  say: The momentum warms up within about a hundred steps, where PyTorch's takes thousands.
  convention: Keras 3 raises 0.96 to the power t, and PyTorch to 0.004·t, so its momentum warms up sooner.
  drill: "5.13"
warm-start:
  title: an accumulator that starts above 0
  say: The accumulator does not start at 0.
  convention: >-
    Keras and Optax start AdaGrad's at 0.1, and TensorFlow 1 starts RMSprop's at 1. It shortens the
    first steps.
  drill: "5.12"
amsgrad-as-published:
  title: AMSGrad without bias correction
  say: The averages are not corrected, as PyTorch's are.
  convention: The AMSGrad paper leaves the corrections out. It changes the length of the early steps.
  drill: "5.13"
maximum-of-corrected:
  title: the maximum of the corrected average
  say: The maximum is taken after the bias correction, where PyTorch takes it before.
  convention: Optax does so too. One large early gradient then slows the run for good.
  drill: "5.13"
no-warm-up:
  title: NAdam with a constant momentum
  say: The momentum does not warm up, as PyTorch's does.
  convention: Optax and most textbooks leave out PyTorch's warm-up. It matters for thousands of steps.
  drill: "5.13"
eps-after-maximum:
  title: ε added after the maximum
  say: ε is added after the maximum is taken, where PyTorch adds it to the gradient's size.
  convention: Keras does so too, and the Adam paper has no ε here. It matters only for tiny gradients.
  drill: "5.13"
correction-outside-root:
  title: the correction outside the root
  say: The root is divided by the bias factor. The factor corrects the average of squares, so it belongs under the root.
  drill: "5.16"
counter-per-tensor:
  title: the counter advances for each tensor
  say: The step counter advances once for each tensor. It should advance once for each step.
  drill: "5.14"
not-from-zero:
  title: state that starts at 1
  say: The state starts at 1, where it should start at 0.
  drill: "5.12"
root-stored-back:
  title: the root stored back
  say: The accumulator is replaced by its own root, as by an in-place sqrt_. Keep the root apart.
  drill: "5.12"
layers-differ:
  title: layers treated differently
  say: Two layers with the same values and gradients end up apart. Does the loop reach every layer, each with its own state, and does the count advance only once for all of them?
  drill: "5.14"
state-aliased:
  title: two averages in one array
  say: Both averages are the same object, so each update overwrites the other. Give each its own zeros.
  drill: "5.13"
state-shared:
  title: state shared between tensors
  say: One tensor's gradients change another's steps. Each tensor needs state of its own.
  drill: "5.14"
state-outlives-the-run:
  title: state left over from another run
  say: A second run from the same start goes differently. Look for state in a class attribute, a default argument or a global.
  drill: "5.12"
added-to-itself:
  title: += for =
  say: The old value is counted twice, as when += is written for =. The right side already holds it.
  drill: "5.15"
look-ahead-missing:
  title: no look ahead
  say: This is plain momentum. Nesterov's rule takes the gradient where the velocity is about to carry θ.
  drill: "2.5"
new-velocity-for-old:
  title: the new velocity in place of the old
  say: The look-ahead term was written for the velocity before its update, and it is given the one after.
  drill: "2.5"
average-updated-first:
  title: the average is updated before it is used
  say: The sign is taken of a blend with the average as it stood before this gradient. Update the average afterwards.
  drill: "2.16"
rate-on-old-velocity:
  title: the rate multiplies the old velocity
  say: The old velocity is multiplied by the learning rate again at every step, so almost none of it survives.
  drill: "2.5"
eps-on-top:
  title: ε in the numerator too
  say: ε is added above the line as well as below it, so θ moves even when every gradient has been 0.
  drill: C5
steps-repeated:
  title: the step is taken t times
  say: Told that this is step t, it takes t steps with the one gradient. One call should take one step.
  drill: "5.13"
gradient-overwritten:
  title: the caller's gradient is overwritten
  say: The gradient is changed in place, so whoever passed it in is left with other numbers. Work on a copy.
  drill: "5.14"
start-returned:
  title: the start is returned
  say: The loop takes its steps, and then returns the point that it began at.
  drill: "5.13"
absurd-defaults:
  title: a default that cannot be meant
  say: >-
    Called with its own defaults, it would not train. A decay rate lies between 0 and 1, β₂ is the
    one nearer to 1, and ε is tiny.
  drill: "5.13"
wrong-on-its-defaults:
  title: wrong on its own defaults
  say: It follows the rule when it is given every constant, but not when it is left to its defaults.
  drill: "5.13"
option-ignored:
  title: the weight decay is ignored
  say: Its weight decay is on by default, and with its defaults it makes no difference to θ.
  drill: "5.14"
wrong-weight-decay:
  title: a weight decay of no known form
  say: Its weight decay is on by default. It is neither added to the gradient nor taken off θ beside the step.
  drill: "5.14"
eps-hard-coded:
  title: a hard-coded ε
  say: The ε that is passed in is ignored.
  drill: "5.13"
hard-coded:
  title: a hard-coded constant
  say: The value that is passed in is ignored.
  drill: "5.13"
wrong-constant:
  title: one constant for another
  say: Check each factor of this line.
  drill: "5.16"
wrong-variable:
  title: one variable for another
  say: Check each name in this line, and the order of the lines.
  drill: "5.15"
wrong-sign:
  title: a wrong sign
  say: A term is added where it should be subtracted, or the other way round.
  drill: "5.15"
rounding:
  title: rounding
  say: The result is rounded, so small steps are lost. Round only what you print.
  drill: "5.12"

# Slips that are looked for in any answer, whatever the rule.
other-quantity:
  title: one quantity for another
  say: That is the value of a different quantity. Read the question again.
  drill: C6
root-of-accumulator:
  title: the accumulator's root
  say: That is the root of the accumulator. Read again which quantity is asked for.
  drill: "3.1"
first-step-for-limit:
  title: the first step for a limit
  say: That is the value at the first step. What happens after very many?
  drill: C3
step-t-for-limit:
  title: step t for a limit
  say: That is the value at step t. Now let t grow without end.
  drill: "3.2"
last-for-total:
  title: the last step for a total
  say: That is the last term alone. The question asks for all of them together.
  drill: "5.3"
first-step-repeated:
  title: every step taken as the first
  say: That treats every term as equal to the first. They change as the state does.
  drill: "5.3"
upside-down:
  title: a ratio upside down
  say: That fraction is upside down.
  drill: C7
difference-for-ratio:
  title: a difference for a ratio
  say: That is the difference. A ratio says how many times as large.
  drill: C3
no-absolute-value:
  title: a missing absolute value
  say: That holds only for positive values. What is the root of the square of a negative number?
  drill: "5.2"
frozen-counter:
  title: the wrong subscript in a sum
  say: Inside the sum every term has the same subscript. It should move with the sum's counter.
  drill: "3.3"
reversed-weights:
  title: weights in the wrong order
  say: That gives the oldest term the most weight. Which one has been decayed most often?
  drill: "3.3"
limit-for-step:
  title: the limit for one step
  say: That is where it is heading in the long run. The question is about a particular step.
  drill: C3
bracket-lost:
  title: a divisor without its brackets
  say: It looks as if part of the divisor slipped out of it. Without brackets, only what comes first after the slash divides.
  drill: "3.1"
exponent-moved-out:
  title: a power of the whole for a power of a term
  say: It looks as if an exponent moved outside a bracket. Which term alone is raised to it?
  drill: "4.2"
times-for-divided:
  title: multiplying by a divisor
  say: It looks as if you multiplied by something that should divide.
  drill: "2.3"
one-minus-dropped:
  title: a share for 1 minus it
  say: It looks as if a share stands where 1 minus that share belongs.
  drill: "1.2"
factor-dropped:
  title: a factor left out
  say: It looks as if a factor or a divisor was left out.
  drill: "2.1"
term-dropped:
  title: a term left out
  say: It looks as if one term of a sum was left out.
  drill: "2.2"
not-rounded:
  title: not made a whole number
  say: That is where the line is crossed, but only a whole number will do. Which way must it be rounded?
  drill: "4.4"
wrong-name:
  title: one given for another
  say: It looks as if one given went in where another belongs.
  drill: "2.7"
off-by-one:
  title: off by one step
  say: It looks as if the count of steps is off by one. Try the very first step by hand.
  drill: "3.1"
sign:
  title: the sign
  say: It looks as if a sign has slipped.
  drill: C2
power-of-ten:
  title: a power of ten
  say: It looks as if a power of ten has slipped. Check each decimal point.
  drill: C7

# Slips of single exercises, whose names would not do as titles in a summary.
times-depth:
  title: a product for a power
  say: That multiplies by the number of layers. The factor is applied again at each layer.
  drill: "1.6"
factor-alone:
  title: the factor without the gradient
  say: That is the factor for the whole network. What does it act on?
  drill: "1.6"
one-step-rate:
  title: the fastest rate for the largest stable one
  say: That rate lands on the minimum in one step. A higher one overshoots, but may still get closer.
  drill: "3.4"
share-removed:
  title: the share removed for the share left
  say: That is the share of θ that a step removes. The factor is the share that is left.
  drill: "3.4"
wrong-way:
  title: the rate rescaled the wrong way
  say: That raises the rate. More momentum already lengthens the step.
  drill: "3.5"
drop-too-many:
  title: one drop of the rate too many
  say: That is one drop too many. The block that is under way has not yet had its drop.
  drill: "3.7"
schedule-for-adagrad:
  title: a schedule's rate for AdaGrad's
  say: That counts steps, as the schedule does. AdaGrad's accumulator also feels the gradient's size.
  drill: "3.7"
steady-for-ceiling:
  title: the steady step for the longest
  say: That is AdaGrad's longest step, and RMSprop's steady one. Here the new square is not added whole.
  drill: "4.3"
whole-accumulator:
  title: the whole accumulator for its excess
  say: That is the whole accumulator. How much of it was there before?
  drill: "4.4"
square-alone:
  title: the spike's square for the excess
  say: That is what the spike put in. An ordinary gradient would have put in some of it too.
  drill: "4.4"
first-ratio:
  title: the first ratio for a later one
  say: That is the ratio at the first step. Both averages have warmed up since, at different speeds.
  drill: "5.9"
steady-ratio:
  title: the steady ratio for an early one
  say: The decay rate drops out only once both averages have settled. Has the port's?
  drill: "5.9"
sgd-with-penalty:
  title: SGD's step for Adam's
  say: That is plain SGD's step on the sum. Adam also divides by the root of an average of squares.
  drill: "5.10"
same-as-sgd:
  title: L2 and decay taken as equal
  say: Under plain SGD the two are the same. Adam rescales whatever arrives as a gradient.
  drill: "5.10"
place-for-distance:
  title: a position for a distance
  say: That is where y ends up. How far is that from its start?
  drill: "5.11"
one-step:
  title: stopping after the first step
  say: That is where the first step lands. There is one more to take.
  drill: "5.11"
recipe-rho:
  title: the recipe's ρ for the port's
  say: That uses the recipe's decay rate, which the port was never told.
  drill: "5.9"
