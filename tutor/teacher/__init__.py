"""Starts and verifies packs, writes worksheets, and sets and marks homework."""
