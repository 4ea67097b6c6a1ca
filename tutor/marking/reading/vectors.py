"""Vectors as NumPy prints them, as LaTeX sets them and as people type them."""

import re
from collections.abc import Iterator
from functools import partial

# These are compiled at their first use, which most commands never reach.
_NUMBER = r"[-−+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:/\d+)?"
_SPACED_ROW = rf"([\[(;]\s*)({_NUMBER}(?:[ \t]+{_NUMBER})+)(?=\s*[\]);])"
_MATRIX = (
    r"(?s)(?:\\left[\[(]\s*)?\\begin\{(?:[pb]?matrix\}|array\}\{\w+\})(.*?)(?:\\\\\s*)?"
    r"\\end\{\w+\}(?:\s*\\right[\])])?"
)
_RESPELT = {
    r"\\langle|⟨|(?:^|(?<== ))<(?=[^<>]*,[^<>]*>$)": "[",
    r"\\rangle|⟩|>$": "]",
    r"\|\||\\\||\\[lr]Vert": "‖",
    r"·|⋅|∙|\\cdot(?!s)": "@",  # between two vectors, their dot product
    r",\s*dtype=[\w.]+": "",
}
_HAS_VECTOR = r"(?s)\[.*[,;].*\]|\[\s*-?[\d.]+\s+\d|matrix\}|\([^()]*,\s"
_IN_SQUARE_BRACKETS = r"\[[^][]*[,;]"
_DECIMAL_COMMA = r"(?<![\d.])(0|\d+(?!,\d{3}(?!\d))),(\d+)(?![\d.])"


def has_vector(text: str) -> bool:
    return bool(re.search(_HAS_VECTOR, text))


def in_square_brackets(text: str) -> str:
    """Each vector as `[a, b]`. Characters keep their places, so that a fault can be pointed at."""
    text = re.sub(_MATRIX, _from_latex, text)
    for pattern, spelling in _RESPELT.items():
        text = re.sub(pattern, partial(_as_long, spelling), text)
    text = re.sub(_SPACED_ROW, lambda row: row[1] + re.sub(r"(?<=\S)\s", ",", row[2]), text)
    return _round_ones_squared(text)


def other_readings(text: str) -> Iterator[str]:
    """For a text of the wrong shape: its commas may be decimal, or its brackets left out."""
    pointed = re.sub(_DECIMAL_COMMA, r"\1.\2", text)
    if len(re.findall(_IN_SQUARE_BRACKETS, pointed)) < len(re.findall(_IN_SQUARE_BRACKETS, text)):
        pointed = text  # [0,4] is a vector, whatever is asked for
    yield pointed
    named = [piece.partition("=") for piece in text.strip("()[] ").split(", ")]
    names = [name.strip() for name, equals, _ in named if equals]
    if len(named) > 1 and names == sorted(set(names)) and len(names) == len(named):
        yield f"[{', '.join(value for _, _, value in named)}]"  # as in x = 1, y = 2
        return
    for each in (text, pointed, text.replace(" and ", ", ")):
        label, equals, values = each.rpartition("=")
        yield f"{label}{equals}[{values.strip()}]"


def _as_long(new: str, old: re.Match[str]) -> str:
    return new.ljust(len(old[0]))


def _from_latex(matrix: re.Match[str]) -> str:
    before, after = matrix.start(1) - matrix.start(), matrix.end() - matrix.end(1)
    rows = matrix[1].replace("&", ",").replace("\\\\", "; ")
    return "[".ljust(before) + rows + "]".rjust(after)


def _round_ones_squared(text: str) -> str:
    """Round brackets with a comma of their own are a vector, unless they follow a name."""
    characters = list(text)
    opened: list[int] = []
    with_commas: set[int] = set()
    for place, character in enumerate(text):
        if character in "([{":
            opened.append(place)
        elif character in ",;" and opened and text[place - 1] != "\\":
            with_commas.add(opened[-1])
        elif character in ")]}" and opened:
            start = opened.pop()
            is_called = re.search(r"(?:[A-Za-zΣ∑]|_)$", text[:start].removesuffix("\\left")[-1:])
            if text[start] + character == "()" and start in with_commas and not is_called:
                characters[start], characters[place] = "[", "]"
    return "".join(characters)
