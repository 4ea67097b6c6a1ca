"""Calling a learner's code, and comparing what it does with a rule."""
