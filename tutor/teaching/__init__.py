"""What the learner reads: questions, hints, solutions and feedback, with their numbers in."""
