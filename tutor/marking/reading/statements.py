"""Where one answer ends and the next begins, and the same for lines of working."""

import re
from itertools import pairwise

from tutor.marking.reading.remarks import is_remark, trimmed
from tutor.maths import spellings
from tutor.maths.tokens import Token, top_level
from tutor.maths.vocabulary import Vocabulary
from tutor.maths.words import ASIDES, REASONS, tokens_of


def split_answers(text: str, vocabulary: Vocabulary) -> list[str]:
    """`9, 25` as two answers. A remark stays with its answer."""
    starts = [0] + [answer[0].at + 1 for answer in _answers(tokens_of(text), vocabulary)[1:]]
    return [text[start:end].removesuffix(",") for start, end in pairwise([*starts, len(text)])]


def statements(text: str, vocabulary: Vocabulary) -> list[list[Token]]:
    """Each line's tokens, without its list marker, its dropped words and its remarks."""
    answers = _answers(tokens_of(text), vocabulary)
    lines = [line for answer in answers for line in _lines(answer, vocabulary)]
    are_bulleted = len(lines) > 1 and all(line[0].text in ("-", "*") for line in lines)
    unmarked = (line[_marker_length(line, are_bulleted) :] for line in lines)
    return [kept for line in unmarked if (kept := trimmed(line, vocabulary))]


def has_several_statements(text: str) -> bool:
    """Whether it has more than one line or sentence with a relation in it, as a proof has."""
    pieces = re.split(r"[;\n]|[.,]\s", text)
    return sum(bool(spellings.RELATIONS.intersection(piece)) for piece in pieces) > 1


def first_relation(tokens: list[Token]) -> int | None:
    """The place of the first relation or colon that no bracket encloses."""
    for place in top_level(tokens):
        if tokens[place].text == "sum":  # the = of "sum from k=1" is the sum's own
            return None
        if tokens[place].text in spellings.RELATIONS or tokens[place].text == ":":
            return place
    return None


def _answers(tokens: list[Token], vocabulary: Vocabulary) -> list[list[Token]]:
    """Each answer after the first begins with its comma."""
    commas = [
        place
        for place in top_level(tokens[:-1])
        if tokens[place].text == "," and tokens[place + 1].spaced and tokens[place + 1].text != ","
    ]
    answers: list[list[Token]] = []
    for start, end in pairwise([0, *commas, len(tokens)]):
        piece = tokens[start:end]
        if answers and piece[1].text in (";", "which", *REASONS):
            answers[-1] += piece[1:]
        elif answers and is_remark(piece[1:], vocabulary, after=answers[-1]):
            continue
        elif trimmed(piece, vocabulary):
            answers.append(piece)
    return answers


def _lines(tokens: list[Token], vocabulary: Vocabulary) -> list[list[Token]]:
    places = top_level(tokens)
    equals = [place for place in places if tokens[place].text in ("=", "≈", "≤", "≥")]

    def separates(place: int) -> bool:
        if tokens[place].text == "→":  # between two equations, an arrow means "so"
            is_between = bool(equals) and equals[0] < place < equals[-1]
            return is_between and tokens[place + 1].text != "inf"
        return tokens[place].text.lower() in (";", "and", *REASONS)

    lines = []
    for start, end in pairwise([-1, *filter(separates, places), len(tokens)]):
        line = tokens[start + 1 : end]
        is_reason = start > 0 and tokens[start].text in REASONS
        if is_reason and is_remark(line, vocabulary, after=tokens[start - 1 : start]):
            continue
        if line and tuple(token.text.lower() for token in line) not in ASIDES:
            lines.append(line)
    return lines


def _marker_length(line: list[Token], is_bulleted: bool) -> int:
    """How many tokens a list's `1.`, `1)`, `(1)` or bullet takes, before a line of working."""
    shape = "".join("1" if token.kind == "number" else token.text for token in line[:3])
    if shape == "(1)":
        length = 3
    elif shape.startswith("1)"):
        length = 2
    elif is_bulleted or (line[0].kind == "number" and line[0].text.endswith(".")):
        length = 1
    else:
        return 0
    rest = line[length:]
    is_working = first_relation(rest) is not None and rest[0].spaced
    return length if is_working and rest[0].text not in "+-*/^×=" else 0
