title: "Tune: just enough momentum"
level: 4
topics: [momentum, tuning]
given: {eta: 0.01, mu: 0.9, size: 1, steepness: 100}
vary:
  size: [0.5, 2..40]
  steepness: [40, 50, 80, 100, 125]
  eta: [1/steepness]
question: >-
  The learning rate is fixed at plain SGD's edge of stability in this valley. Too little
  momentum crawls along the floor, and too much swings past the bottom. Find an amount that gets
  there and stays.
parts:
  settings:
    ask: Which momentum coefficient do you choose?
    tune: [mu]
    loss: x^2 + steepness*y^2
    start: {x: 3*size, y: size}
    steps: 80
    goals:
      - {rule: momentum, below: size^2/10000, since: 70}
    model: {mu: (1 - sqrt(2*eta))^2 + 0.01}
    hints:
      - A curve with dips in it is swinging, and a smooth one is crawling. The best lies where they meet.
      - Once it swings, the loss fades by the factor `mu` at each step, so take the least `mu` that swings.
      - Along a direction of curvature h, the swinging begins where `sqrt(mu) = 1 - sqrt(eta*h)`.
solution:
  - say: >-
      Along the floor the curvature is 2. There x crawls without crossing the bottom until `mu`
      reaches this value, which is called critical damping.
    work: (1 - sqrt(2*eta))^2
  - say: >-
      Above it x swings, and the loss fades by only the factor `mu` at each step. Over 70 steps the
      default leaves this share of it.
    work: mu^70
  - say: So the best coefficient is at, or just above, the critical one.
lesson: >-
  More momentum is not always faster. Past critical damping, `mu` itself sets how slowly the swings
  die away.
