title: Proving things about a rule
also_called: [proof, induction]
rule: adagrad
gradients: c
symbols: {c: positive, t: count}
sections:
  - heading: The idea
    steps:
      - say: >-
          A rule says what one step does, and a claim is about every step. To get from one to the other,
          unroll the rule into a sum, or use induction. For a bound, write the rule and drop a term that
          cannot be negative. Type a line at a time, and each is told whether it follows.
  - heading: An example
    forecast:
      ask: How many values of t must you check by hand, to prove a formula for all of them?
      outcome: One. The rule carries it from each step to the next.
    steps:
      - say: Under a constant gradient c, AdaGrad has `G_t = t*c^2`. For induction, check the start.
        work: G_0 = 0
      - say: Then assume the claim at step t − 1, and put it into the rule.
        work: G_t = G_{t-1} + c^2 = (t - 1)*c^2 + c^2 = t*c^2
  - heading: The usual traps
    steps:
      - say: A true line is not yet a shown one. Stating the result proves nothing.
      - say: >-
          Taking the reciprocals of two positive sides turns an inequality round, and the root of a
          square is an absolute value.
terms:
  induction: Proving a claim at the first step, and that it carries from each step to the next.
  unrolling: >-
    Putting a rule into itself again and again, until only the gradients and the start are left.
  recurrence: An equation that gives a quantity at step t from its value at step t − 1.
  closed form: A formula for step t that needs no earlier step, and no sum.
  geometric series: >-
    A sum in which each term is a fixed multiple of the last: `1 + r + r^2` and so on. Its first n
    terms add up to `(1 - r^n)/(1 - r)`.
