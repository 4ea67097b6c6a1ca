"""The names that a learner brings into a line of working, such as `denom`, `n_batches` or `l1`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tutor.errors import NotationError
from tutor.marking.reading.spans import DOTS, OPERATORS
from tutor.maths import spellings
from tutor.maths.parser import Parser
from tutor.maths.tokens import Token, closing, top_level
from tutor.maths.tree import Name, Node
from tutor.maths.vocabulary import Vocabulary

_D = r"(?:d|∂|\\partial ?)"
_DERIVATIVE = re.compile(
    rf"(?:\\d?frac\{{)?{_D}(?:\^?2|²)? ?[LfJ](?:\}}\{{| ?/ ?)"
    rf"((?:{_D} ?(?:\\?theta|[a-zθ])(?:\^?2|²)? ?){{1,2}})(?<! )\}}?"
)
DERIVATIVE_NAME = re.compile(r"dLd(.+?)(?:d(.+))?")  # its groups are the variables
_EDGE = Token("end", "", 0, True)


def with_derivatives_named(text: str) -> str:
    """Return the text with `∂L/∂x` as the name `dLdx`, and `∂²L/∂x²` as `dLdxdx`.

    Each is padded to its old length, so that the rest of the text keeps its place.
    """

    def as_a_name(derivative: re.Match[str]) -> str:
        """Return the name for one derivative."""
        below = re.sub(r"[ \\]", "", re.sub(r"\\partial|∂", "d", derivative[1]))
        below = re.sub(r"^(.+?)(?:\^?2|²)$", r"\1\1", below)
        return f"dL{below}".ljust(len(derivative[0]))

    return _DERIVATIVE.sub(as_a_name, text)


def derivative_as_written(node: Node) -> Name | None:
    """Return the name `dLdx` as it is shown, `∂L/∂x`, or None if the node is no such name."""
    by = DERIVATIVE_NAME.fullmatch(node.name) if isinstance(node, Name) else None
    if by is None:
        return None
    first, second = (spellings.GREEK.get(each, each) for each in by.groups(""))
    if not second:
        return Name(f"∂L/∂{first}")
    return Name(f"∂²L/∂{first}²" if first == second else f"∂²L/∂{first}∂{second}")


def one_at_a_time(tokens: list[Token]) -> list[Token]:
    """Return Python's `a, b = 1, 2` as `a = 1; b = 2`, and any other line as it is."""
    stops = [place for place in top_level(tokens) if tokens[place].text in (",", "=")]
    commas = len(stops) // 2
    if not commas or [tokens[at].text for at in stops] != [*"," * commas, "=", *"," * commas]:
        return tokens
    groups = [tokens[start + 1 : end] for start, end in pairwise([-1, *stops, len(tokens)])]
    names, values = groups[: commas + 1], groups[commas + 1 :]
    if not all(list(_identifiers(name)) == [(0, len(name))] for name in names):
        return tokens
    equals, stop = tokens[stops[commas]], Token("symbol", ";", tokens[-1].at)
    pairs = zip(names, values, strict=True)
    return [token for name, value in pairs for token in (*name, equals, *value, stop)]


def new_names(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[str]:
    """Yield each name that the line assigns or calculates with, and that means nothing yet.

    A line with a sum, `solve` or dots yields only the names that it assigns.
    """
    has_counters = any(token.text in ("sum", "solve", *DOTS) for token in tokens)
    padded = [_EDGE, *tokens, _EDGE]
    for start, end in _identifiers(tokens):
        name, before, after = tokens[start:end], padded[start], padded[end + 1]
        if vocabulary.match_run(tokens, start) or any(each.text == "," for each in name):
            continue
        if _is_assigned(before, after):
            is_new = not isinstance(_parsed(name, vocabulary), Name)  # `acc`, and not a·c·c
        else:
            word = name[0].text
            is_reserved = word == "T" or word.lower() in (
                *vocabulary.functions,
                *spellings.SUM_WORDS,
            )
            is_used = not (has_counters or is_reserved) and _is_an_operand(name[0], before, after)
            is_new = is_used and _parsed(name, vocabulary) is None
        if is_new:
            yield "".join(token.text for token in name if token.text not in "{}")


def _identifiers(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Yield (start, end) for each word, with what is written on to it: `n_batches`, `l1`."""
    start = 0
    while start < len(tokens):
        end = start + 1
        if tokens[start].kind == "word":
            while end < len(tokens) and not tokens[end].spaced:
                if tokens[end].text == "{" and tokens[end - 1].text == "_":
                    end = closing(tokens, end) + 1
                elif tokens[end].text == "_" or tokens[end].text.isalnum():
                    end += 1
                else:
                    break
            yield start, min(end, len(tokens))
        start = end


def _is_assigned(before: Token, after: Token) -> bool:
    """Say whether a name between these tokens stands alone on the left of an equals sign."""
    ends_a_formula = before.kind == "number" or before.text in (*OPERATORS, *"=≈)]}|")
    return after.text in ("=", "≈") and not after.word and not ends_a_formula


def _is_an_operand(word: Token, before: Token, after: Token) -> bool:
    """Say whether a word between these tokens is calculated with, and so is not English."""
    is_a_letter = len(word.text) == 1 or word.text in spellings.GREEK
    if before.kind == "number" and word.spaced and (word.text == "x" or not is_a_letter):
        return False  # a times sign, or a unit
    if after.text == "(" and not is_a_letter:
        return False  # a function
    if before.text in ("(", "|", "√") and not before.spaced and after.text in (")", "|"):
        return True
    signs = (*OPERATORS, *spellings.RELATIONS) if is_a_letter else ("+", "*", "/", "^")
    return any(each.text in signs and not each.word for each in (before, after))


def _parsed(tokens: list[Token], vocabulary: Vocabulary) -> Node | None:
    """Return the first side of the chain that the tokens make, or None if they do not parse."""
    try:
        return Parser(tokens, vocabulary).chain().sides[0]
    except NotationError:
        return None
