"""Trees to trees, by SymPy."""
