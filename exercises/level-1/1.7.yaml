title: Counting updates
level: 1
topics: [minibatches, sgd]
given: {N: 50000, B: 128, epochs: 10}
vary:
  N: [5000, 10000, 12000, 25000, 45000, 50000, 60000, 75000, 100000]
  B: [32, 48, 64, 96, 128, 256, 512]
  epochs: [3, 5, 8, 10, 12, 20, 30]
holds: [N/B != floor(N/B)]
padding: [updates, batches]
question: >-
  A training set has {{N}} examples, and is split into minibatches of {{B}}. The last batch of an
  epoch is smaller, and is used too. Each batch's mean gradient gives one update.
parts:
  per_epoch:
    ask: How many updates are there in one epoch?
    called: the updates in an epoch
    answer: ceil(N/B)
    precision: exact
    why: >-
      The optimizer moves once for each gradient that it is handed. A batch is boiled down to one mean
      gradient, however many examples it holds. So counting updates is the same as counting batches.
    hints:
      - An epoch is one pass through the data. How many batches does that take?
      - Divide the examples by the batch size, and decide what becomes of the remainder.
      - Work out `{{N}}/{{B}}`. The examples that are left over still make a batch.
    slips:
      last-batch-dropped:
        answer: floor(N/B)
        say: That drops the last, smaller batch. Here it is used, and gives an update like any other.
      part-of-an-update:
        answer: N/B
        say: There is no such thing as part of an update. A smaller batch still gives a whole one.
      examples-for-batches:
        answer: N
        say: That is one update for each example. Here a whole batch shares one.
    steps:
      - ask: How many full batches of {{B}} are there?
        answer: floor(N/B)
  in_all:
    ask: Adam counts its updates in t. What is t after {{epochs}} epochs?
    called: the step counter
    answer: epochs*per_epoch
    precision: exact
    labels: [t]
    why: >-
      Adam uses t to tell how many gradients have gone into its averages. Those averages are carried
      from one epoch to the next, so the count must be carried with them. Every epoch splits the data
      into the same number of batches.
    hints:
      - The counter belongs to the optimizer, which knows nothing of epochs.
      - It goes up by 1 at every update, and is never reset.
      - Multiply the updates in one epoch by {{epochs}}.
    slips:
      epochs-for-steps:
        answer: epochs
        say: That counts epochs. The counter goes up with every batch.
      epochs-run-together:
        answer: ceil(epochs*N/B)
        say: That lets a batch straddle two epochs. Each epoch ends with a smaller batch of its own.
  doubled:
    ask: You double the batch size, and keep the number of epochs. Which of these follow?
    select:
      - text: There are about half as many updates
        right: true
      - text: Each gradient is less noisy
        right: true
      - text: The model sees twice as many examples in all
        tempting: Each update sees more, but an epoch is still one pass through the data.
      - text: Each gradient is about twice as large
        tempting: It would be if the batch's gradients were added up. They are averaged.
    why: >-
      The batch size decides only how the examples are grouped. So each claim is either about counting
      the groups, or about what averaging does within one group. Taking those two questions apart keeps
      them from being confused.
    hints:
      - An epoch uses every example once, whatever the batch size.
      - A batch's gradient is the mean of its examples' gradients.
      - Think of averaging more measurements. What happens to the mean, and to its scatter?
    note: The same examples make half as many batches, and a mean of more terms scatters less.
solution:
  - say: The batches do not come out evenly, and the leftover examples make one more.
    work: per_epoch
  - say: >-
      The optimizer sees only a stream of gradients. Its counter, and any schedule in t, run on
      from one epoch to the next.
    work: in_all
  - say: >-
      A batch twice as large gives half as many updates from the same examples. Each gradient is a
      mean of twice as many terms, so it is no larger, but it is steadier.
