title: RMSprop's accumulator for three decay rates, as the gradient stops.
rule: rmsprop
given: {low: 0.5, middle: 0.9, high: 0.98, c: 2, N: 30}
gradients: "c*max(0, sign(N + 0.5 - t))"
runs:
  Low: {given: {rho: low}}
  Middle: {given: {rho: middle}}
  High: {given: {rho: high}}
steps: 60
panels:
  - y: accumulator E
    curves: {lowest ρ: Low.E_t, middle ρ: Middle.E_t, highest ρ: High.E_t}
