"""Sittings, progress and scheduling, with no terminal."""
