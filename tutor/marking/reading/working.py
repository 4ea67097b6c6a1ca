"""An answer as lines of working, each a chain with any labels set aside."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import NotationError
from tutor.marking.reading.labels import Label, may_be_label
from tutor.marking.reading.statements import first_relation, statements
from tutor.marking.reading.vectors import in_square_brackets
from tutor.maths.parser import Parser
from tutor.maths.tokens import Token, tokenize
from tutor.maths.tree import PREVIOUS, Chain, Node, at_step
from tutor.maths.vocabulary import Vocabulary
from tutor.maths.words import refuse_a_question

MOST_LABELS = 6
POINT_OR_TIMES = "Is · a decimal point or a times sign? Type . or *."

_RAISED_POINT = re.compile(r"(?:[^=·]*=)? *-?[0-9]+·[0-9]+ *")


class Line(Struct, frozen=True):
    chain: Chain
    labels: tuple[Label, ...] = ()  # the words of left sides that are not mathematics
    lead: str | None = None  # the relation before the first side, as in "≤ 1" or "bound ≤ 1"


Lines = tuple[Line, ...]


def read_answer(text: str, vocabulary: Vocabulary) -> Lines:
    refuse_a_question(text)
    if _RAISED_POINT.fullmatch(text):
        raise NotationError(POINT_OR_TIMES, text.index("·"))
    return read_working(text, vocabulary)


@lru_cache(maxsize=16)  # one answer is tried against several parts
def read_working(
    text: str, vocabulary: Vocabulary, greedy_subscripts: bool = False, labelled: bool = True
) -> Lines:
    """Unless `labelled`, only what stands before a colon is taken for a label."""
    lines: list[Line] = []
    if vocabulary.has_vectors:
        text = in_square_brackets(text)
    for tokens in statements(text, vocabulary):
        labels, lead, rest = _set_labels_aside(
            _single_relations(_increment_written_out(tokens)), vocabulary, labelled
        )
        _refuse_alternatives(rest)
        line = Line(Parser(rest, vocabulary, greedy_subscripts).chain(), labels, lead)
        if lines and lead and not labels:  # "= …" goes on from the line above
            above = lines.pop()
            line = replace(above, chain=above.chain.joined(lead, line.chain))
        elif lines and not (lines[-1].chain.relations or lines[-1].lead):
            raise NotationError("Give one answer at a time.", tokens[0].at)
        lines.append(line)
    if not lines:
        raise NotationError("There is nothing here to mark. Type a number or a formula.")
    return tuple(lines)


def _refuse_alternatives(tokens: list[Token]) -> None:
    for before, token in pairwise(tokens):
        if token.text.lower() == "or" and before.text != ",":
            raise NotationError("Give one answer, not a choice of two.", token.at)


def _set_labels_aside(
    tokens: list[Token], vocabulary: Vocabulary, labelled: bool
) -> tuple[tuple[Label, ...], str | None, list[Token]]:
    """The labels, the relation after the last of them, and the tokens that are left."""
    labels, lead = [], None
    for _ in range(MOST_LABELS):
        place = first_relation(tokens)
        if place is None or place == len(tokens) - 1:
            break
        side, relation = tokens[:place], tokens[place].text
        if _is_ratio(side, relation):
            tokens[place] = Token("symbol", "/", tokens[place].at)
            continue
        if side:
            if not _is_label(side, relation, vocabulary, labelled):
                break
            labels.append(tuple(token.text for token in side if token.kind != "symbol"))
        tokens = tokens[place + 1 :]
        lead = None if relation == ":" else relation
    return tuple(labels), lead, tokens


def _is_ratio(side: list[Token], relation: str) -> bool:
    """True of 100:1."""
    return relation == ":" and bool(side) and side[0].kind == side[-1].kind == "number"


def _is_label(side: list[Token], relation: str, vocabulary: Vocabulary, labelled: bool) -> bool:
    is_maths = relation != ":" and (not labelled or _parses(side, vocabulary))
    return not is_maths and may_be_label(side, vocabulary)


def _increment_written_out(tokens: list[Token]) -> list[Token]:
    """`G += x` as `G = G_{t-1} + (x)`."""
    match tokens:
        case [name, Token(text="+" | "-") as sign, Token(text="=", spaced=False) as equals, *rest]:
            old = [replace(token, at=sign.at) for token in tokenize("_{t-1}")]
            opening, closing = (Token("symbol", bracket, equals.at) for bracket in "()")
            return [name, equals, name, *old, sign, opening, *rest, closing]
    return tokens


def _single_relations(tokens: list[Token]) -> list[Token]:
    """Phrases such as "is ~0.3" and "is at most" hold one relation, not two."""
    kept: list[Token] = []
    for token in tokens:
        if kept and kept[-1].text == "=" and token.text in ("=", "≈", "≤", "≥"):
            kept.pop()
        kept.append(token)
    return kept


def _parses(side: list[Token], vocabulary: Vocabulary) -> bool:
    try:
        Parser(side, vocabulary).chain()
    except NotationError:
        return False
    return True


def a_step_back(formula: Node, vocabulary: Vocabulary) -> Node:
    """`rho*E + g^2` as code means it: the E is the one from the step before."""
    return at_step(formula, vocabulary.sequences - {"g"}, PREVIOUS)
