"""A tree to LaTeX, for paper and notebooks."""

from tutor.notation.printer import ATOM, POWER, PRODUCT, Plain
from tutor.notation.tables import GREEK
from tutor.notation.tree import Divisor, Name, Negate, Node, Number, Power, Sum, Vector, children


class Latex(Plain):
    times = dot = r" \cdot "
    odot = r" \odot "

    def vector(self, node: Vector) -> str:
        if not isinstance(node.entries[0], Vector):
            return rf"\left{super().vector(node)[:-1]}\right]"
        rows = (" & ".join(map(self, children(row))) for row in node.entries)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"

    def product(self, factors: tuple[Node, ...]) -> str:
        divisors = [place for place, factor in enumerate(factors) if isinstance(factor, Divisor)]
        if not divisors:
            return super().product(factors)
        place = divisors[-1]
        above, below, rest = factors[:place], factors[place], factors[place + 1 :]
        assert isinstance(below, Divisor)
        top = self(above[0]) if len(above) == 1 else self.product(above)
        after = "".join(self.times + self.operand(factor, POWER) for factor in rest)
        return rf"\frac{{{top}}}{{{self(below.operand)}}}{after}"

    def joint(self, left: Node, right: Node) -> str:
        while isinstance(right, Power):
            right = right.base
        return self.times if isinstance(right, Number | Negate) else r"\,"

    def bracket(self, text: str) -> str:
        is_tall = r"\frac" in text or r"\sum" in text
        return rf"\left({text}\right)" if is_tall else f"({text})"

    def relation(self, relation: str) -> str:
        commands = {"≈": r"\approx", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "→": r"\to"}
        return commands.get(relation, relation)

    def number(self, text: str) -> str:
        digits, _, exponent = text.partition("e")
        return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits

    def name(self, node: Name) -> str:
        stem, _, tag = node.name.partition("_")
        if len(stem) > 1 and len(tag) > 3:  # words, as in half_life, and not a subscript
            stem, tag = node.name, ""
        text, lowered = _latex_word(stem), []
        if tag == "hat":
            text = rf"\hat{{{text}}}"
        elif tag:
            lowered.append(_latex_word(tag))
        if node.index:
            lowered.append(self(node.index))
        text += f"_{{{','.join(lowered)}}}" if lowered else ""
        return text + (f"[{_latex_word(node.run)}]" if node.run else "")

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.operand(base, ATOM)}^{{{self(exponent)}}}"

    def sum(self, node: Sum) -> str:
        limits = f"_{{{self(Name(node.variable))}={self(node.first)}}}^{{{self(node.last)}}}"
        return rf"\sum{limits} {self.operand(node.body, PRODUCT)}"

    def solution(self, equation: str, unknown: str) -> str:
        return rf"\text{{the }} {unknown} \text{{ for which }} {equation}"

    def call(self, function: str, arguments: tuple[Node, ...]) -> str:
        match function:
            case "sqrt":
                return rf"\sqrt{{{self(arguments[0])}}}"
            case "abs":
                return rf"\left|{self(arguments[0])}\right|"
            case "limit":
                return rf"\lim_{{t \to \infty}} {self.operand(arguments[0], PRODUCT)}"
            case "norm":
                return rf"\left\|{self(arguments[0])}\right\|"
            case "transpose":
                return self.operand(arguments[0], ATOM) + r"^\top "
        of_a_loss = {"loss": "L", "gradient": r"\nabla L", "hessian": r"\nabla^2 L"}
        return super().call(of_a_loss.get(function, rf"\operatorname{{{function}}}"), arguments)


def _latex_word(word: str) -> str:
    if word in GREEK or word == "inf":
        return "\\" + {"eps": "varepsilon", "inf": "infty"}.get(word, word)
    # A name is an author's key, so nothing of it but letters and digits may reach LaTeX.
    safe = "".join(c if c.isalnum() else r"\_" for c in word)
    return safe if len(word) == 1 else rf"\mathrm{{{safe}}}"


latex = Latex()
