"""For teachers: writing and verifying packs, worksheets, and setting and marking homework."""
