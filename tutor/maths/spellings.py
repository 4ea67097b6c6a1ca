"""The spellings of the notation. The grammar knows only the right-hand sides."""


def spelled(table: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, text in table.items() for spelling in text.split()}


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrases(text: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in text.split(",")]


GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "eps": "ε", "eta": "η", "theta": "θ",
    "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π", "rho": "ρ", "sigma": "σ",
    "tau": "τ", "phi": "φ", "psi": "ψ", "omega": "ω", "Delta": "Δ",
}  # fmt: skip

SYMBOLS = spelled({
    "+": "+", "-": "- − – — ‐ ‑", "*": r"* · ⋅ ∙ • ∗ ⊙ \cdot \ast \odot", "×": r"× ✕ \times",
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
    ";": r"; \\ ⇒ ⟹ => ==> ∴ ⇔ <=> \Rightarrow \implies \therefore \iff",
})  # fmt: skip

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

FUNCTIONS = spelled({
    "sqrt": "sqrt", "abs": "abs fabs absolute", "exp": "exp", "ln": "ln", "log": "log",
    "min": "min minimum", "max": "max maximum", "sign": "sign sgn", "ceil": "ceil",
    "floor": "floor", "pow": "pow power", "square": "square", "float": "float tensor array",
    "limit": "limit lim", "solve": "solve", "sum": "sum", "norm": "norm hypot",
    "sin": "sin", "cos": "cos",
})  # fmt: skip
# These are functions only where there are vectors.
OF_VECTORS = spelled({
    "dot": "dot matmul inner", "outer": "outer", "transpose": "transpose", "diag": "diag",
    "clip": "clip clamp", "eigenvalues": "eigenvalues", "inv": "inv inverse", "sqrtm": "sqrtm",
})  # fmt: skip
OF_A_MATRIX = {"eigenvalues": "eigenvalue", "inv": "inverse_entry", "sqrtm": "root_entry"}
OF_A_LOSS = ("loss", "gradient", "hessian")  # for authors alone
# The fewest and the most arguments, where that is not one.
ARGUMENTS = {
    "min": (1, 99), "max": (1, 99), "pow": (2, 2), "log": (1, 2), "norm": (1, 99), "diag": (1, 99),
    "dot": (2, 2), "outer": (2, 2), "clip": (3, 3),
}  # fmt: skip
TAKES_SEVERAL = frozenset({*ARGUMENTS, "sum", "solve", "range", "matmul", "inner", "clamp"})

CONSTANTS = frozenset({"e", "pi", "inf", "undefined"})
NUMBER_WORDS = {
    "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10,
}  # fmt: skip
OPERATOR_WORDS = spelled({"+": "plus", "-": "minus negative", "×": "times", "%": "percent"})
SUM_WORDS = frozenset({"for", "from", "over", "to", "of", "in", "range"})
