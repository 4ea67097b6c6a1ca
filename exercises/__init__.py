"""The built-in course, installed as `tutor.exercises`."""
