title: Three runs in one bowl, whose bottom is at 0. Only the learning rate differs.
rule: sgd
given: {a: 6, theta_0: 5, low: 0.01, high: 0.28, wild: 0.35}
gradients: "a*theta_{t-1}"
runs:
  Low: {given: {eta: low}}
  High: {given: {eta: high}}
  Wild: {given: {eta: wild}}
steps: 10
x: t - 1
panels:
  - y: parameter θ
    curves: {low rate: "Low.theta_{t-1}", high rate: "High.theta_{t-1}"}
  - y: parameter θ, at an even higher rate
    curves: {even higher rate: "Wild.theta_{t-1}"}
