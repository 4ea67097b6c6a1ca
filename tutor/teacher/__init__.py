"""For teachers: verifying packs, starting new ones, and worksheets."""
