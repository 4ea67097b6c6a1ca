"""Marking a proof: each line must be true, and must follow from the rule and the lines above."""
