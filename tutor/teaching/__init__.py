"""Questions, hints, solutions and figures, with their numbers filled in."""
