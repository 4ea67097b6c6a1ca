"""References derived by SymPy, and the cache that keeps them."""
