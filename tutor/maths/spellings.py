"""The ways in which each symbol and word may be typed, and the one form that the parser sees."""

from tutor.maths.functions import RESERVED, TABLE, function_spellings


def spelled(table: dict[str, str]) -> dict[str, str]:
    """Return {spelling: meaning}, given {meaning: its spellings, separated by spaces}."""
    return {spelling: meaning for meaning, text in table.items() for spelling in text.split()}


def words(text: str) -> frozenset[str]:
    """Return the set of the words in a text, which are separated by spaces."""
    return frozenset(text.split())


def phrases(text: str) -> list[tuple[str, ...]]:
    """Return each comma-separated phrase as its words: "a b, c" gives [("a", "b"), ("c",)]."""
    return [tuple(phrase.split()) for phrase in text.split(",")]


GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "eps": "ε", "eta": "η", "theta": "θ",
    "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π", "rho": "ρ", "sigma": "σ",
    "tau": "τ", "phi": "φ", "psi": "ψ", "omega": "ω", "Delta": "Δ",
}  # fmt: skip

SYMBOLS = spelled({
    "+": "+", "-": "-", "*": r"* · ⋅ ∙ • ∗ ⊙ \cdot \ast \odot", "×": r"× ✕ \times",
    "/": r"/ ÷ ⁄ ∕ \div", "^": "^ **", "_": r"_ \_", "%": r"% \%", "√": "√", "frac":
    r"\frac \dfrac \tfrac \cfrac", "(": "(", ")": ")", "[": "[", "]": "]", "{": r"{ \{",
    "}": r"} \}", "|": r"| ∣ │ \vert \mid \|", ",": ",", ":": ":", ".": ".",
    "@": "@", "‖": "‖", "'": "' ’", "!": "!", "?": "?", "⋆": r"⋆ \star", "over": r"\over",
    "∎": r"∎ ■ □ ✓ \blacksquare \square \qed", "..": "..",
    "…": r"... … ⋯ \dots \ldots \cdots",
    "=": r"= == := ≡ ← <- \equiv \leftarrow \gets",
    "≈": r"≈ ~ ~= =~ ≃ ≅ ∼ \approx \sim \simeq \cong",
    "≤": r"≤ <= ⩽ \le \leq \leqslant", "≥": r"≥ >= ⩾ \ge \geq \geqslant",
    "<": r"< \lt", ">": r"> \gt", "≠": r"≠ != \ne \neq",
    "→": r"→ -> --> ⟶ \to \rightarrow \longrightarrow",
    ";": r"; \\ ⇒ ⟹ => ==> ∴ ⇔ ⟺ ↔ <=> <==> <-> ⇐ ⟸ \Rightarrow \implies \therefore \iff "
    r"\Leftrightarrow \Longleftrightarrow \Leftarrow \impliedby",
})  # fmt: skip

# What a minus sign or a space may have become, in text that is pasted.
DASHES = "−–—‐‑‒―⁃˗﹘﹣➖"
SPACES = "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
ENTRYWISE = frozenset({"**", "⊙", r"\odot"})  # these act on each entry, even of a matrix
ROUNDING_OPENS = spelled({"ceil": r"⌈ \lceil", "floor": r"⌊ \lfloor"})
ROUNDING_CLOSES = spelled({"ceil": r"⌉ \rceil", "floor": r"⌋ \rfloor"})

RELATIONS = frozenset("=≈≤≥<>≠→")
BRACKETS = {"(": ")", "[": "]", "{": "}"}

WORDS = {letter: name for name, letter in GREEK.items()} | spelled({
    "eps": "epsilon varepsilon", "rho": "varrho", "inf": "∞ infty infinity oo",
    "sum": "Σ ∑ Sigma Sum SUM summation", "nabla": "∇", "T": "top ⊤ intercal",
})  # fmt: skip

# Quotes, and LaTeX that changes how mathematics looks and not what it says.
LAYOUT = words(
    r'$ ` & " “ ” \( \) \[ \] \, \; \: \! \quad \qquad \left \right \big \Big \bigl \bigr \Bigl '
    r"\Bigr \bigg \Bigg \biggl \biggr \limits \nolimits \displaystyle \textstyle"
)
HATS = words(r"\hat \widehat")
WRAPPERS = HATS | words(
    r"\boxed \fbox \text \textrm \textbf \textit \mbox \mathrm \mathbf \mathit \mathbb "
    r"\operatorname \boldsymbol \vec \mathsf"
)

FUNCTIONS = function_spellings()  # those that need no vectors
RESERVED_WORDS = frozenset(word for word, name in FUNCTIONS.items() if name in RESERVED)
# In the brackets after these words a comma separates arguments, and is not a decimal comma.
TAKES_SEVERAL = frozenset({"sum", "solve", "range"}).union(
    *((function.name, *function.aliases) for function in TABLE if function.arguments[1] > 1)
)

CONSTANTS = frozenset({"e", "pi", "inf", "undefined"})
NUMBER_WORDS = {
    "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10,
}  # fmt: skip
OPERATOR_WORDS = spelled({"+": "plus", "-": "minus negative", "×": "times", "%": "percent"})
SUM_WORDS = frozenset({"for", "from", "over", "to", "of", "in", "range"})
