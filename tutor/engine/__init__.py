"""Derive exact formulas with SymPy, which no other folder imports. Trees go in and come out."""
