# yaml-language-server: $schema=../schemas/exercise.json
# The file's name is the exercise's id. After each change, run: tutor verify DIR
title: Compound interest
level: 1
topics: [interest]

# The numbers of the question, and what they may become in a variant.
given: {P: 1000, r: 0.05, n: 10}
vary:
  P: [500, 800, 1200, 2000, 2500]
  r: [0.02, 0.03, 0.04, 0.06, 0.08]
  n: 3..12

# {{…}} is computed, and `…` is mathematics. Type no result yourself.
question: >-
  You invest {{P}} at {{r as percent}} a year, compounded yearly, for {{n}} years.

parts:
  balance:
    ask: What is the final balance?
    answer: P*(1 + r)^n
    # Give the idea. The hints with the formula and the substitution are derived.
    hints: Each year's interest is paid on all that is in the account by then.
    slips:
      simple-interest:
        answer: P*(1 + r*n)
        say: That is simple interest. Here the interest earns interest too.
  doubles:
    ask: Has the money doubled by then?
    options:
      # Exactly one option must be right, whatever the numbers.
      - {text: "Yes", when: balance >= 2*P, tempting: Compare the balance with twice the deposit.}
      - {text: "No", when: balance < 2*P, tempting: Compounding grows faster than it feels.}
    hints: Use your answer to the first part.

solution:
  - say: Each year multiplies the balance by `1 + r`, so {{n}} years do so {{n}} times.
    work: balance
  - say: To see whether it has doubled, we compare it with the deposit.
    work: balance/P
