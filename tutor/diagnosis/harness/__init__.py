"""Calling a learner's code. This may run in their own Python, so it needs nothing but NumPy."""
