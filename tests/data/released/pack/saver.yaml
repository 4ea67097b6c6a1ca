title: A regular saver
rule: savings
given: {r: 0.05, g_1: 100}
vary: {g_1: 50..150}
question: You pay in {{g_1}} at the end of each year, at {{r as percent}}.
parts:
  balance: {ask: "What do you have after ten years?", answer: B_10}
  why:
    ask: Why is that more than ten deposits?
    precision: 2
    options:
      - {text: The deposits grow each year, tempting: Every deposit is the same.}
      - {text: Earlier deposits earn interest, right: true}
