"""Sessions as state machines, progress and scheduling, with no terminal."""
