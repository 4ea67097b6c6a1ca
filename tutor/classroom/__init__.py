"""Homework for a class: from a roster to sheets, and from responses to a gradebook."""
