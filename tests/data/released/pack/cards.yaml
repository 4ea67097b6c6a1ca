growth: {exercise: saver, front: "What earns interest?", back: Every earlier deposit.}
