"""Print a tree as text.

`plain(tree)` gives it as it is typed, `unicode(tree)` gives it for the terminal, and `latex(tree)`
gives it for paper and notebooks.
"""

import unicodedata

from tutor.maths.functions import FUNCTIONS
from tutor.maths.numbers import written
from tutor.maths.spellings import GREEK
from tutor.maths.tree import (
    Add,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Sum,
    Vector,
    children,
)

# Precedences, from the loosest to the tightest.
SUM, SIGNED, PRODUCT, POWER, ATOM = range(5)

_RAISED = dict(zip("0123456789+−=ntkij", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼ⁿᵗᵏⁱʲ", strict=True))
_LOWERED = dict(zip("0123456789+−=ntkij", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₙₜₖᵢⱼ", strict=True))


def precedence(node: Node) -> int:
    """Return how tightly `node` binds, from SUM to ATOM, which decides where it needs brackets."""
    match node:
        case Add() | Call("limit" | "solve"):
            return SUM
        case Negate():
            return SIGNED
        case Number(value) if value < 0:
            return SIGNED
        case Multiply() | Sum() | Call("dot" | "odot"):
            return PRODUCT
        case Number(value) if "e" in written(value):
            return POWER
    return POWER if isinstance(node, Power) else ATOM


class Plain:
    """Prints a tree as it is typed, so that it parses back. Other styles override its methods."""

    minus = "-"
    times = "*"
    dot, odot = " @ ", " ⊙ "

    def __call__(self, item: Node | Chain) -> str:
        """Return the text of a formula or a chain."""
        match item:
            case Chain((first, *_)):
                links = (f" {self.relation(sign)} {self(side)}" for _, sign, side in item.links())
                return self(first) + "".join(links)
            case Number(value):
                return self.number(written(value, 50))
            case Name():
                return self.name(item)
            case Negate(operand):
                return self.minus + self.operand(operand, PRODUCT)
            case Add((first, *rest)):
                return self.operand(first, SIGNED) + "".join(map(self.later_term, rest))
            case Multiply(factors):
                return self.product(factors)
            case Power(base, exponent):
                return self.power(base, exponent)
            case Sum():
                return self.sum(item)
            case Call("solve", (left, right, unknown)):
                return self.solution(self(Chain((left, right), ("=",))), self(unknown))
            case Vector():
                return self.vector(item)
            case Call("dot" | "odot" as function, (left, right)):
                sign = self.dot if function == "dot" else self.odot
                return self.operand(left, SIGNED) + sign + self.operand(right, POWER)
            case Call("odot", (exponent,)):
                return self.odot.lstrip() + self.operand(exponent, SIGNED)
            case Call("entry", (vector, number)):
                return f"{self.operand(vector, ATOM)}[{self(number)}]"
            case Call(function, arguments):
                return self.call(function, arguments)
        raise AssertionError(item)

    def operand(self, node: Node, at_least: int) -> str:
        """Return the node's text, in brackets if its precedence is lower than `at_least`."""
        return self(node) if precedence(node) >= at_least else self.bracket(self(node))

    def later_term(self, term: Node) -> str:
        """Return the text of a term after the first, with its sign: " + x" or " - 2*x"."""
        match term:
            case Number(value) if value < 0:
                term = Negate(Number(value.copy_abs()))
            case Multiply((Number(value), *rest)) if value < 0:
                term = Negate(Multiply((Number(value.copy_abs()), *rest)))
        if isinstance(term, Negate):
            return f" {self.minus} {self.operand(term.operand, PRODUCT)}"
        return f" + {self.operand(term, PRODUCT)}"

    def product(self, factors: tuple[Node, ...]) -> str:
        """Return the text of the factors, multiplied and divided."""
        text = ""
        for place, factor in enumerate(factors):
            if isinstance(factor, Divisor):
                text += "/" + self.operand(factor.operand, POWER)
                continue
            # A sum reaches to the end of its product, so only the last factor may be a bare one.
            bare_place = len(factors) - 1 if isinstance(factor, Sum) else 0
            shown = self.operand(factor, SIGNED if place == bare_place else POWER)
            if place == 0 and isinstance(factor, Multiply | Negate) and _ends_in_sum(factor):
                shown = self.bracket(shown)
            text += (self.product_sign(factors[place - 1], factor) if place else "") + shown
        return text

    def product_sign(self, left: Node, right: Node) -> str:
        """Return the multiplication sign to print between these two factors, which may be ""."""
        return self.times

    def bracket(self, text: str) -> str:
        """Return the text in round brackets."""
        return f"({text})"

    def vector(self, node: Vector) -> str:
        """Return the text of a vector or a matrix."""
        return f"[{', '.join(map(self, node.entries))}]"

    def relation(self, relation: str) -> str:
        """Return how this style writes a relation such as "≤"."""
        return relation

    def number(self, text: str) -> str:
        """Return how this style writes a number that is given as plain text, such as "-1e-8"."""
        return text

    def name(self, node: Name) -> str:
        """Return the text of a name, with its subscript and its run."""
        run = f"{node.run}." if node.run else ""
        return run + node.name + (f"_{{{self(node.index)}}}" if node.index else "")

    def power(self, base: Node, exponent: Node) -> str:
        """Return the text of the base raised to the exponent."""
        return f"{self.operand(base, ATOM)}^{self.operand(exponent, ATOM)}"

    def sum(self, node: Sum) -> str:
        """Return the text of a sum, with its counter and limits."""
        limits = ", ".join(self.operand(limit, ATOM) for limit in (node.first, node.last))
        return f"sum({self(node.body)}, {node.variable}, {limits})"

    def solution(self, equation: str, unknown: str) -> str:
        """Return the text of a `solve` call, given the texts of its equation and its unknown."""
        return f"solve({equation}, {unknown})"

    def call(self, function: str, arguments: tuple[Node, ...]) -> str:
        """Return the text of the named function applied to the arguments."""
        inside = ", ".join(map(self, arguments))
        form = self.function_form(function)
        return form.replace("#", inside) if "#" in form else form + self.bracket(inside)

    def function_form(self, function: str) -> str:
        """Return what stands before a call's bracket, or a pattern with `#` for its arguments."""
        return function


def _ends_in_sum(node: Node) -> bool:
    """Say whether the node is a `Sum`, or a product or a negation that ends in one."""
    match node:
        case Multiply((*_, last)) | Negate(last):
            return _ends_in_sum(last)
    return isinstance(node, Sum)


class Unicode(Plain):
    """Prints a tree for the terminal, as in `η/(c√t)` and `gₜ²`."""

    minus = "−"
    times = dot = "·"

    def product_sign(self, left: Node, right: Node) -> str:
        """Return a dot, or nothing between a letter and a root, as in `c√t`."""
        is_root = isinstance(right, Call) and right.function == "sqrt"
        is_letter = isinstance(left, Name) and len(self(left)) == 1
        return "" if is_root and is_letter else self.times

    def number(self, text: str) -> str:
        """Return the number's text with any leading "-" as a true minus sign."""
        return self.minus + text[1:] if text.startswith("-") else text

    def name(self, node: Name) -> str:
        """Return the name with Greek letters, a hat and a lowered subscript, as in `v̂ₜ[A]`."""
        stem, _, tag = node.name.partition("_")
        text = {"inf": "∞"}.get(stem) or GREEK.get(stem, stem)
        if tag == "hat":
            text += "\N{COMBINING CIRCUMFLEX ACCENT}"
        elif tag:
            text += _script(tag, _LOWERED, "_") if tag.isdigit() else f"_{tag}"
        if node.index:
            text += _script(self(node.index), _LOWERED, "_")
        return text + (f"[{node.run}]" if node.run else "")

    def power(self, base: Node, exponent: Node) -> str:
        """Return the power with a raised exponent, as in `x²`, or with ^ if it cannot be raised."""
        is_root = isinstance(base, Call) and base.function == "sqrt"
        below = self.bracket(self(base)) if is_root else self.operand(base, ATOM)
        return below + _script(self(exponent), _RAISED, "^")

    def sum(self, node: Sum) -> str:
        """Return the sum's text, as in `Σ(k=1…t) gₖ²`."""
        first, last = (self.operand(limit, ATOM) for limit in (node.first, node.last))
        counter = self(Name(node.variable))
        return f"Σ({counter}={first}…{last}) {self.operand(node.body, PRODUCT)}"

    def solution(self, equation: str, unknown: str) -> str:
        """Return a `solve` call in words, as in "the x for which 2·x = 1"."""
        return f"the {unknown} for which {equation}"

    def call(self, function: str, arguments: tuple[Node, ...]) -> str:
        """Return the call's text, with signs such as √ and bars where there are any."""
        match function, arguments:
            case "sqrt", (Number() | Name() | Vector() as operand,):
                return "√" + self.operand(operand, ATOM)
            case "sqrt", (operand,):
                return f"√({self(operand)})"
            case "abs", (operand,) if "|" not in (inside := self(operand)):
                return f"|{inside}|"
            case "transpose", (operand,):
                return self.operand(operand, ATOM) + "ᵀ"
            case "limit", (operand,):
                return f"lim(t→∞) {self.operand(operand, PRODUCT)}"
        return super().call(function, arguments)

    def function_form(self, function: str) -> str:
        """Return the function's Unicode form from the table, or its name if it has none."""
        known = FUNCTIONS.get(function)
        return known.unicode if known and known.unicode else function


def _script(text: str, table: dict[str, str], mark: str) -> str:
    """Return the text in `table`'s raised or lowered characters, without its spaces.

    If the table lacks any of them, return `mark` (^ or _) and then the text, which is put in
    brackets unless it is one character or a number.
    """
    tight = text.replace(" ", "")
    if all(character in table for character in tight):
        return "".join(map(table.__getitem__, tight))
    is_single = len(text) == 1 or text.replace(".", "").isdigit()
    return mark + (text if is_single else f"({text})")


class Latex(Plain):
    """Prints a tree as LaTeX, without the dollar signs around it."""

    times = dot = r" \cdot "
    odot = r" \odot "

    def vector(self, node: Vector) -> str:
        """Return a vector as a row in square brackets, and a matrix as a `bmatrix`."""
        if not isinstance(node.entries[0], Vector):
            return rf"\left{super().vector(node)[:-1]}\right]"
        rows = (" & ".join(map(self, children(row))) for row in node.entries)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"

    def product(self, factors: tuple[Node, ...]) -> str:
        """Return the product's LaTeX, with a fraction bar for each divisor."""
        divisors = [place for place, factor in enumerate(factors) if isinstance(factor, Divisor)]
        if not divisors:
            return super().product(factors)
        place = divisors[-1]
        above, below, rest = factors[:place], factors[place], factors[place + 1 :]
        assert isinstance(below, Divisor)
        top = self(above[0]) if len(above) == 1 else self.product(above)
        after = "".join(self.times + self.operand(factor, POWER) for factor in rest)
        return rf"\frac{{{top}}}{{{self(below.operand)}}}{after}"

    def product_sign(self, left: Node, right: Node) -> str:
        """Return a dot before a number or a minus or between two words, else a thin space."""
        while isinstance(right, Power):
            right = right.base
        are_words = all(isinstance(n, Name) and r"\mathrm" in self(n) for n in (left, right))
        return self.times if isinstance(right, Number | Negate) or are_words else r"\,"

    def bracket(self, text: str) -> str:
        """Return the text in round brackets, which stretch around a fraction or a sum."""
        is_tall = r"\frac" in text or r"\sum" in text
        return rf"\left({text}\right)" if is_tall else f"({text})"

    def relation(self, relation: str) -> str:
        """Return the LaTeX command for a relation, or the sign itself if it needs none."""
        commands = {"≈": r"\approx", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "→": r"\to"}
        return commands.get(relation, relation)

    def number(self, text: str) -> str:
        """Return the number's LaTeX, with any e-notation written as a power of ten."""
        digits, _, exponent = text.partition("e")
        return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits

    def name(self, node: Name) -> str:
        """Return the name's LaTeX, with its hat, its subscripts and its run."""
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
        """Return the power's LaTeX, as in `x^{2}`."""
        return f"{self.operand(base, ATOM)}^{{{self(exponent)}}}"

    def sum(self, node: Sum) -> str:
        """Return the sum's LaTeX, with its limits below and above the sign."""
        limits = f"_{{{self(Name(node.variable))}={self(node.first)}}}^{{{self(node.last)}}}"
        return rf"\sum{limits} {self.operand(node.body, PRODUCT)}"

    def solution(self, equation: str, unknown: str) -> str:
        """Return the LaTeX of a `solve` call in words: "the x for which …"."""
        return rf"\text{{the }} {unknown} \text{{ for which }} {equation}"

    def call(self, function: str, arguments: tuple[Node, ...]) -> str:
        """Return the LaTeX of the named function applied to the arguments."""
        match function:
            case "limit":
                return rf"\lim_{{t \to \infty}} {self.operand(arguments[0], PRODUCT)}"
            case "transpose":
                return self.operand(arguments[0], ATOM) + r"^\top "
        return super().call(function, arguments)

    def function_form(self, function: str) -> str:
        """Return the function's LaTeX form from the table, or else its name as an operator."""
        known = FUNCTIONS.get(function)
        return known.latex if known and known.latex else rf"\operatorname{{{function}}}"


def _latex_word(word: str) -> str:
    """Return the LaTeX for one word of a name: a Greek letter, a single letter or upright text."""
    if word in GREEK or word == "inf":
        return "\\" + {"eps": "varepsilon", "inf": "infty"}.get(word, word)
    if set(word) & set("([∇∂"):  # such as f(x), which an author's text keeps as written
        return "{" + "".join(map(_latex_character, word)) + "}"
    # A name is an author's key, so nothing of it but letters and digits may reach LaTeX.
    safe = "".join(c if c.isalnum() else r"\_" for c in word)
    return safe if len(word) == 1 else rf"\mathrm{{{safe}}}"


def _latex_character(character: str) -> str:
    """Return the LaTeX for one character of a formula in Unicode, or "" if it is not safe there."""
    commands = {"∇": "nabla", "∂": "partial", "·": "cdot", "√": "surd"}
    commands |= {letter: name for name, letter in GREEK.items()} | {"ε": "varepsilon"}
    if character in commands:
        return rf"\{commands[character]} "
    place = unicodedata.decomposition(character).partition(" ")[0]
    bare = unicodedata.normalize("NFKC", character).replace("−", "-")
    if not (bare.isalnum() or bare in "()[],/+- "):
        return ""
    return {"<sub>": f"{{}}_{{{bare}}}", "<super>": f"{{}}^{{{bare}}}"}.get(place, bare)


plain, unicode, latex = Plain(), Unicode(), Latex()
