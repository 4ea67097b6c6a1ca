"""Opening a pack: reading its files, having SymPy derive them, and caching the result."""
