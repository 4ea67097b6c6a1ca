"""An answer as lines of working, each a chain with any labels set aside."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tutor.notation.errors import NotationError
from tutor.notation.parser import Parser
from tutor.notation.statements import first_relation, statements
from tutor.notation.tokens import Token, top_level
from tutor.notation.tree import Chain
from tutor.notation.vocabulary import Vocabulary

MOST_LABELS = 6
OPERATORS = ("+", "-", "*", "/", "×", "^", "√", "frac")
NEVER_IN_A_LABEL = {"not", "isn", "or", "maybe", "either", "sqrt"}


class Line(Struct, frozen=True):
    chain: Chain
    labels: tuple[tuple[str, ...], ...] = ()  # the words of left sides that are not mathematics
    lead: str | None = None  # the relation before the first side, as in "≤ 1" or "bound ≤ 1"


@lru_cache(maxsize=16)  # one answer is tried against several parts
def read_working(
    text: str, vocabulary: Vocabulary, greedy_subscripts: bool = False, labelled: bool = True
) -> list[Line]:
    """Unless `labelled`, only what stands before a colon is taken for a label."""
    lines: list[Line] = []
    for tokens in statements(text, vocabulary):
        labels, lead, rest = _set_labels_aside(_single_relations(tokens), vocabulary, labelled)
        line = Line(Parser(rest, vocabulary, greedy_subscripts).chain(), labels, lead)
        if lines and lead and not labels:  # "= …" goes on from the line above
            above = lines.pop()
            relations = (*above.chain.relations, lead, *line.chain.relations)
            line = replace(above, chain=Chain(above.chain.sides + line.chain.sides, relations))
        elif lines and not (lines[-1].chain.relations or lines[-1].lead):
            raise NotationError("Give one answer at a time.", tokens[0].at)
        lines.append(line)
    if not lines:
        raise NotationError("There is nothing here to mark. Type a number or a formula.")
    return lines


def _set_labels_aside(
    tokens: list[Token], vocabulary: Vocabulary, labelled: bool
) -> tuple[tuple[tuple[str, ...], ...], str | None, list[Token]]:
    """The labels, the relation after the last of them, and the tokens that are left."""
    labels, lead = [], None
    for _ in range(MOST_LABELS):
        place = first_relation(tokens)
        if place is None or place == len(tokens) - 1:
            break
        side, relation = tokens[:place], tokens[place].text
        if relation == ":" and side and side[0].kind == side[-1].kind == "number":
            tokens[place] = Token("symbol", "/", tokens[place].at)  # a ratio, 100:1
            continue
        if side:
            is_maths = relation != ":" and (not labelled or _parses(side, vocabulary))
            if is_maths or not _may_be_label(side):
                break
            labels.append(tuple(token.text for token in side if token.kind != "symbol"))
        tokens, lead = tokens[place + 1 :], None if relation == ":" else relation
    return tuple(labels), lead, tokens


def _single_relations(tokens: list[Token]) -> list[Token]:
    """Phrases such as "is ~0.3" and "is at most" hold one relation, not two."""
    doubled = {id(a) for a, b in pairwise(tokens) if a.text == "=" and b.text in "=≈≤≥"}
    return [token for token in tokens if id(token) not in doubled]


def _may_be_label(side: list[Token]) -> bool:
    """A label may hold anything but arithmetic, a negation or a hedge."""
    outside = [side[place] for place in top_level(side)]
    has_number = any(b.kind == "number" and a.text != "_" for a, b in pairwise([side[0], *outside]))
    is_arithmetic = has_number and any(token.text in OPERATORS for token in outside)
    has_decimal = any(token.kind == "number" and not token.text.isdigit() for token in side)
    words = {token.text.lower() for token in side if token.kind == "word"}
    if not words or words & NEVER_IN_A_LABEL:
        return False
    return not (is_arithmetic or has_decimal or side[-1].text in ("+", "-", "/"))


def _parses(side: list[Token], vocabulary: Vocabulary) -> bool:
    try:
        Parser(side, vocabulary).chain()
    except NotationError:
        return False
    return True
