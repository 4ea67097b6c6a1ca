"""Reading what a learner typed and judging it. Marking returns findings, and never words."""
