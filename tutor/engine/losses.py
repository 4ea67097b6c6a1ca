"""The gradient of a loss."""

import sympy

from tutor.course.errors import ContentError
from tutor.engine.algebra import CONSTANTS, Expr, to_sympy, to_tree
from tutor.notation.tree import Name, Node


def gradient(loss: Node, variables: list[str]) -> dict[str, Node]:
    symbols = {name: sympy.Symbol(name, real=True) for name in variables}

    def meaning(node: Node) -> Expr:
        if not isinstance(node, Name):
            raise ContentError("A loss cannot hold a sum, a limit or an equation.")
        return (symbols | CONSTANTS)[node.name]

    expr = to_sympy(loss, meaning)
    return {name: to_tree(_with_signs(sympy.diff(expr, symbols[name]))) for name in variables}


def _with_signs(slope: Expr) -> Expr:
    """SymPy writes the slope of `max` with a step function, which the notation lacks."""
    return slope.replace(sympy.Heaviside, lambda x, *_: (1 + sympy.sign(x)) / 2)
