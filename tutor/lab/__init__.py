"""Rules run step by step, on an exercise's own numbers or on fresh ones."""
