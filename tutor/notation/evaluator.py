"""The walk from a tree to its value, whatever kind of number that is held in."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from tutor.notation.tree import Add, Call, Divisor, Multiply, Negate, Node, Power

V = TypeVar("V")


class Evaluator(ABC, Generic[V]):
    def of(self, node: Node) -> V:
        match node:
            case Negate(operand):
                return self.negation(self.of(operand))
            case Add(terms):
                return self.addition([self.of(term) for term in terms])
            case Multiply((first, *rest)):
                return self.multiplication(self.of(first), [self._factor(each) for each in rest])
            case Power(base, exponent):
                return self.power(self.of(base), self.of(exponent))
            case Call(function, arguments) if function not in ("limit", "solve"):
                return self.application(function, [self.of(each) for each in arguments])
        return self.leaf(node)

    def _factor(self, node: Node) -> tuple[bool, V]:
        if isinstance(node, Divisor):
            return True, self.of(node.operand)
        return False, self.of(node)

    @abstractmethod
    def leaf(self, node: Node) -> V:
        """A number, a name, a sum, a limit or an equation."""

    @abstractmethod
    def negation(self, operand: V) -> V: ...

    @abstractmethod
    def addition(self, terms: list[V]) -> V: ...

    @abstractmethod
    def multiplication(self, first: V, rest: list[tuple[bool, V]]) -> V:
        """Each of `rest` comes after whether it divides."""

    @abstractmethod
    def power(self, base: V, exponent: V) -> V: ...

    @abstractmethod
    def application(self, function: str, arguments: list[V]) -> V: ...
