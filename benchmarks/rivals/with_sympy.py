"""The obvious script, on Typer, Rich and SymPy: with_sympy.py REFERENCE ANSWER"""

import rich
import sympy
import typer


def check(reference: str, answer: str) -> None:
    """Print whether the answer is within 0.1% of the reference."""
    ratio = sympy.simplify(sympy.sympify(answer) / sympy.sympify(reference))
    rich.print("[green]correct" if ratio.is_number and abs(ratio - 1) < 0.001 else "[red]wrong")


typer.run(check)
