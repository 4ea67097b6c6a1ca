"""A typed sentence to statements, or a question back. All guessing at English is here.

The question back is a `NotationError`, whose message says what was unclear.
"""
