"""Vectors as NumPy prints them, as LaTeX sets them and as people type them."""

import re
from collections.abc import Iterator
from functools import partial

from tutor.maths.spellings import DASHES

# These are compiled at their first use, which most commands never reach.
_SIGN = f"[-+{DASHES}]"
_THOUSANDS = r"(?:[\u2009\u202f]\d{3}(?!\d))*"  # after thin spaces
_NUMBER = rf"{_SIGN}?(?:\d+{_THOUSANDS}(?:\.\d*)?|\.\d+)(?:[eE]{_SIGN}?\d+)?(?:/\d+)?"
_GAP = r"[^\S\n\u2009\u202f]"
_SPACED_ROW = rf"([\[(;]\s*)({_NUMBER}(?:{_GAP}+{_NUMBER})+)(?=\s*[\]);])"
_ROWS_WITHOUT_COMMAS = r"\[\s*\[[^][]*,[^][]*\](?:\s*\[[^][]*,[^][]*\])+\s*\]"
_MATRIX = (
    r"(?s)(?:\\left[\[(]\s*)?\\begin\{(?:(?:[pbB]|small)?matrix\}|array\}\{[\w ]+\})(.*?)"
    r"(?:\\\\\s*)?\\end\{\w+\}(?:\s*\\right[\])])?"
)
_BREAK_BEFORE_A_MATRIX = (
    r"(=|\\[dt]?frac\{[^\n=]*\})([^\S\n]*)\n(?=\s*(?:\[\s*\[|(?:\\left.\s*)?\\begin))"
)
_ARRAY_DETAILS = r",\s*(?:dtype|device|requires_grad|grad_fn)=(?:[\w.]+|'[\w:]+'|<\w+>)"
_RESPELT = {
    _ARRAY_DETAILS: "",
    r"\\langle|⟨|(?:^|(?<== ))<(?=[^<>]*,[^<>]*>$)": "[",
    r"\\rangle|⟩|>$": "]",
    r"\|\||\\\||\\[lr]Vert": "‖",
    r"·|⋅|∙|\\cdot(?!s)": "@",  # between two vectors, their dot product
}
_HAS_VECTOR = rf"(?s)\[.*[,;].*\]|\[\s*{_NUMBER}\s+{_NUMBER}|matrix\}}|\{{array\}}|\([^()]*,\s"
_IN_SQUARE_BRACKETS = r"\[[^][]*[,;]"
_DECIMAL_COMMA = r"(?<![\d.])(0|\d+(?!,\d{3}(?!\d))),(\d+)(?![\d.])"


def has_vector(text: str) -> bool:
    """Say whether the text seems to have a vector or a matrix written in it."""
    return bool(re.search(_HAS_VECTOR, text))


def in_square_brackets(text: str) -> str:
    """Return the text with each vector written as `[a, b]`, and each matrix on one line.

    Characters keep their places, so that a fault can be pointed at.
    """
    text = re.sub(_BREAK_BEFORE_A_MATRIX, r"\1\2 ", text)
    text = re.sub(_MATRIX, _from_latex, text)
    for pattern, spelling in _RESPELT.items():
        text = re.sub(pattern, partial(_as_long, spelling), text)
    text = re.sub(_SPACED_ROW, _with_commas, _on_one_line(text))
    return re.sub(_ROWS_WITHOUT_COMMAS, _with_rows_parted, _round_ones_squared(text))


def other_readings(text: str) -> Iterator[str]:
    """Yield rewritings to try when an answer has the wrong shape.

    The first has decimal commas as points, and may be the text unchanged. The second puts square
    brackets round what follows the last `=`, if that has no names or square brackets.
    """
    pointed = re.sub(_DECIMAL_COMMA, r"\1.\2", text)
    if len(re.findall(_IN_SQUARE_BRACKETS, pointed)) < len(re.findall(_IN_SQUARE_BRACKETS, text)):
        pointed = text  # [0,4] is a vector, whatever is asked for
    yield pointed
    label, equals, values = text.rpartition("=")
    if not re.search(r"[^\W\d_e]|\[", values):  # as in "22 6" above "6 6"
        yield f"{label}{equals}[{values.strip()}]"


def _as_long(new: str, old: re.Match[str]) -> str:
    """Return `new`, padded with spaces to the length of what it replaces."""
    return new.ljust(len(old[0]))


def _from_latex(matrix: re.Match[str]) -> str:
    """Return a LaTeX matrix as `[a, b; c, d]`, padded to the same length."""
    before, after = matrix.start(1) - matrix.start(), matrix.end() - matrix.end(1)
    rows = matrix[1].replace("&", ",")
    if "\\\\" in rows:
        rows = re.sub(r"\\\\(?:\[[\d.]+\w\w\])?", partial(_as_long, ";"), rows.replace("\n", " "))
    return "[".ljust(before) + rows + "]".rjust(after)


def _with_commas(row: re.Match[str]) -> str:
    """Return a row such as `[1 2` with a comma in place of the first space after each number."""
    return row[1] + re.sub(rf"(?<=\S){_GAP}", ",", row[2])


def _with_rows_parted(matrix: re.Match[str]) -> str:
    """Return a matrix such as `[[1,2] [3,4]]` as `[ 1,2;  3,4 ]`."""
    rows = matrix[0][1:-1].replace("[", " ").replace("]", ";", matrix[0].count("]") - 2)
    return f"[{rows.replace(']', ' ')}]"


def _on_one_line(text: str) -> str:
    """Return the text with no line break inside square brackets, or inside round ones of numbers.

    A break between two entries or rows becomes a semicolon, and any other becomes a space.
    """
    if "\n" not in text:
        return text
    opened: list[int] = []
    for place, character in enumerate(text):
        if character in "([":
            opened.append(place)
        elif character in ")]" and opened:
            start = opened.pop()
            inside, pair = text[start + 1 : place], text[start] + character
            if pair == "[]" or (pair == "()" and not re.search("[A-Za-df-z=<>]", inside)):
                text = text[: start + 1] + _without_breaks(inside) + text[place:]
    return text


def _without_breaks(inside: str) -> str:
    """Return what is inside a pair of brackets, with each line break as a space or a semicolon.

    A break between two entries becomes a semicolon, unless the text looks like one row that NumPy
    has wrapped: it has no commas, semicolons or brackets, and its last line has fewer entries than
    its first.
    """
    if "\n" not in inside:
        return inside
    lengths = [len(line.split()) for line in inside.strip().splitlines()]
    is_wrapped = not re.search(r"[][,;]", inside) and lengths[-1:] < lengths[:1]  # as by NumPy
    if not is_wrapped:
        inside = re.sub(r"([^\s,;+*/-][^\S\n]*)\n(?=\s*[^\s,;])", r"\1;", inside)
    return inside.replace("\n", " ")


def _round_ones_squared(text: str) -> str:
    """Return the text with `(a, b)` as `[a, b]`, unless the bracket follows a function's name."""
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
