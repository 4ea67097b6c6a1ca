"""Derived formulas as they are stored: plain text, under the text of what was asked."""

from functools import lru_cache

from tutor.course.namespace import Namespace
from tutor.notation.errors import Unbound
from tutor.notation.printer import plain
from tutor.notation.tree import Name, Node


@lru_cache(maxsize=1024)
def key(formula: Node, keep: tuple[Name, ...]) -> str:
    return "; ".join(map(plain, (formula, *keep)))


class References:
    def __init__(self, namespace: Namespace, formulas: dict[str, str]) -> None:
        self.namespace = namespace
        self.formulas = formulas

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        text = self.formulas.get(key(formula, keep))
        if text is None:
            raise Unbound(f"I cannot work out {plain(formula)[:60]} here. Give its value.")
        return self.namespace.parse(text)
