"""An answer as lines of working: labels, chains, and the few words that may be dropped."""

from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tutor.notation import tables
from tutor.notation.errors import NotationError
from tutor.notation.numbers import within
from tutor.notation.parser import Parser
from tutor.notation.tokens import Token, closing, tokenize, top_level
from tutor.notation.tree import Chain
from tutor.notation.vocabulary import Vocabulary

Tokens = list[Token]
ASIDES = (["t", "→", "inf"], ["qed"], ["∎"])
REASONS = ("and", "since", "because")


class Line(Struct, frozen=True):
    chain: Chain
    labels: tuple[str, ...] = ()  # the letters and digits of left sides that are not mathematics
    lead: str | None = None  # the relation before the first side, as in "≤ 1" or "bound ≤ 1"


@lru_cache(maxsize=16)  # one answer is tried against several parts
def read_working(
    text: str, vocabulary: Vocabulary, greedy_subscripts: bool = False, labels: bool = True
) -> list[Line]:
    """Without `labels`, only what stands before a colon is set aside."""
    answers = _answers(tokenize(text), vocabulary)
    statements = _unnumbered([s for answer in answers for s in _statements(answer, vocabulary)])
    statements = [kept for each in statements if (kept := _trimmed(each, vocabulary))]
    if not statements:
        raise NotationError("There is nothing here to mark. Type a number or a formula.")
    lines: list[Line] = []
    for tokens in statements:
        line = _line(tokens, vocabulary, greedy_subscripts, labels)
        if lines and line.lead and not line.labels:  # "= …" goes on from the line above
            above = lines.pop()
            relations = (*above.chain.relations, line.lead, *line.chain.relations)
            line = replace(above, chain=Chain(above.chain.sides + line.chain.sides, relations))
        elif lines and not (lines[-1].chain.relations or lines[-1].lead or lines[-1].labels):
            raise NotationError("Give one answer at a time.", tokens[0].at)
        lines.append(line)
    return lines


def split_answers(text: str, vocabulary: Vocabulary) -> list[str]:
    """`9, 25` as two answers. A remark stays with its answer."""
    starts = [0] + [answer[0].at + 1 for answer in _answers(tokenize(text), vocabulary)[1:]]
    return [text[start:end].removesuffix(",") for start, end in pairwise([*starts, len(text)])]


def _answers(tokens: Tokens, vocabulary: Vocabulary) -> list[Tokens]:
    """Each answer after the first begins with its comma."""
    places = [
        place
        for place in top_level(tokens[:-1])
        if tokens[place].text == "," and tokens[place + 1].spaced and tokens[place + 1].text != ","
    ]
    answers: list[Tokens] = []
    for start, end in pairwise([0, *places, len(tokens)]):
        piece = tokens[start:end]
        goes_on = start > 0 and piece[1].text in (";", "which", *REASONS[1:])
        if answers and (goes_on or not _trimmed(answers[-1], vocabulary)):
            answers[-1] += piece[1:]
        elif answers and _is_remark(piece[1:], vocabulary, after=answers[-1]):
            continue
        elif not answers or _trimmed(piece, vocabulary):
            answers.append(piece)
    return answers


def _statements(tokens: Tokens, vocabulary: Vocabulary) -> list[Tokens]:
    places = top_level(tokens)
    equals = [place for place in places if tokens[place].text in ("=", "≈", "≤", "≥")]

    def separates(place: int) -> bool:
        implies = tokens[place].text == "→" and equals and equals[0] < place < equals[-1]
        is_limit = place + 1 < len(tokens) and tokens[place + 1].text == "inf"
        return bool(tokens[place].text.lower() in (";", *REASONS) or (implies and not is_limit))

    statements = []
    for start, end in pairwise([-1, *filter(separates, places), len(tokens)]):
        statement = tokens[start + 1 : end]
        is_reason = start > 0 and tokens[start].text in REASONS[1:]
        is_aside = [token.text.lower() for token in statement] in ASIDES
        if (
            statement
            and not is_aside
            and not (is_reason and _is_remark(statement, vocabulary, tokens[:start]))
        ):
            statements.append(statement)
    return statements


def _unnumbered(statements: list[Tokens]) -> list[Tokens]:
    """Lines without the `1.`, `1)` or `(1)` of a list, or the bullets that they all have."""
    are_bulleted = len(statements) > 1 and all(s[0].text in ("-", "*") for s in statements)

    def marker(tokens: Tokens) -> int:
        shape = "".join("1" if t.kind == "number" else t.text for t in tokens[:3])
        length = 3 * (shape == "(1)") or 2 * shape.startswith("1)") or are_bulleted
        length = length or (tokens[0].kind == "number" and tokens[0].text.endswith("."))
        rest = tokens[length:]
        is_line = (
            _first_relation(rest) is not None and rest[0].spaced and rest[0].text not in "+-*/^×="
        )
        return length if length and is_line else 0

    return [statement[marker(statement) :] for statement in statements]


def _trimmed(tokens: Tokens, vocabulary: Vocabulary) -> Tokens:
    """`tokens` without the listed words and the remarks around the mathematics."""
    kept: Tokens = []
    place = 0
    while place < len(tokens):
        if tokens[place].kind != "word" and tokens[place].text != ",":
            kept.append(tokens[place])
            place += 1
            continue
        starts_side = not kept or kept[-1].text in tables.RELATIONS or kept[-1].text == ":"
        droppable = tables.ANYWHERE + (tables.BEFORE_A_VALUE if starts_side else [("which",)])
        pair = tuple(token.text.lower() for token in tokens[place : place + 2])
        if tokens[place].text == "," and not kept:
            place += 1
        elif length := _phrase(tokens[place : place + 6], droppable, vocabulary):
            place += length
        elif pair in tables.RELATION_PHRASES:
            if kept and kept[-1].text == "=":  # "is at most"
                kept.pop()
            kept.append(Token("symbol", tables.RELATION_PHRASES[pair], tokens[place].at))
            place += 2
        else:
            kept.append(tokens[place])
            place += 1
    for _ in range(4):
        kept = _without_ending(kept, vocabulary)
    return kept


def _phrase(tokens: Tokens, phrases: list[tuple[str, ...]], vocabulary: Vocabulary) -> int:
    """The length of the listed phrase that `tokens` begin with. A name in use is never one."""
    words = tuple(token.text.lower() for token in tokens)
    length = next((len(p) for p in phrases if p[0] == words[0] and words[: len(p)] == p), 0)
    return 0 if length == 1 and tokens[0].text in vocabulary.spellings else length


def _without_ending(tokens: Tokens, vocabulary: Vocabulary) -> Tokens:
    if len(tokens) < 2:
        return tokens
    for length in (3, 2, 1):
        if length < len(tokens):
            ending = tokens[-length:]
            is_factorial = ending[0].text == "!" and tokens[-2].text.isalnum()
            if _phrase(ending, tables.AFTER_A_VALUE, vocabulary) == length and not is_factorial:
                return tokens[:-length]
    start = top_level(tokens)[-1]
    if not start or tokens[start].text != "(" or closing(tokens, start) != len(tokens) - 1:
        return tokens
    before, inside = tokens[:start], tokens[start + 1 : -1]
    ends_value = before[-1].kind != "symbol" or before[-1].text in (")", "]", "}", "|", "%", "×")
    if not inside or not ends_value or before[-1].text.lower() in tables.FUNCTIONS:
        return tokens
    if inside[0].text in ("=", "≈"):
        return before + inside
    if tokens[start].spaced and _is_remark(inside, vocabulary, after=before):
        return before
    return tokens


def _is_remark(tokens: Tokens, vocabulary: Vocabulary, after: Tokens) -> bool:
    """Whether `tokens` are words alone, or restate the number before them as a percentage."""
    if not tokens or not after:
        return False
    restated = tokens[_phrase(tokens, tables.BEFORE_A_VALUE, vocabulary) :]
    first, last = _percentage(restated), _percentage(after[-2:])
    if first is not None or (last is not None and len(tokens) == 1 and tokens[0].kind == "number"):
        share, number = (first, after[-1]) if first is not None else (last, tokens[0])
        if number.kind == "number" and share is not None and within(Decimal(number.text), share):
            return True
        if tokens[0].at == after[-1].at + len(after[-1].text) or number.text == "%":
            return False
        raise NotationError("Is this a second answer, a factor or a remark?", tokens[0].at)
    if any(
        token.kind != "word" and token.text not in "'.!" and not _is_hyphen_or_is(token, tokens)
        for token in tokens
    ):
        return False
    words = [token.text for token in tokens if token.kind == "word"]
    changes_value = (tables.ALTERS_THE_VALUE, tables.NUMBER_WORDS, tables.FUNCTIONS)
    if any(word.lower() in table for word in words for table in changes_value):
        return False
    return any(len(word) > 1 and not _is_symbols(word, vocabulary) for word in words)


def _percentage(tokens: Tokens) -> Decimal | None:
    is_one = [token.kind for token in tokens] == ["number", "symbol"] and tokens[1].text == "%"
    return Decimal(tokens[0].text).scaleb(-2) if is_one else None


def _is_hyphen_or_is(token: Token, tokens: Tokens) -> bool:
    return token.text == "=" or (token.text == "-" and not token.spaced and token != tokens[0])


def _is_symbols(word: str, vocabulary: Vocabulary) -> bool:
    """Whether `word` is mathematics. `step` and `rate` are names, but English first."""
    is_english = len(word) > 3 and word in vocabulary.spellings and word not in tables.GREEK
    return word in tables.GREEK or (bool(vocabulary.split(word)) and not is_english)


def _line(tokens: Tokens, vocabulary: Vocabulary, greedy_subscripts: bool, labelled: bool) -> Line:
    labels: list[str] = []
    lead = None
    for _ in range(6):
        place = _first_relation(tokens)
        if place is None:
            break
        side, relation = tokens[:place], tokens[place].text
        if relation == ":" and side and side[-1].kind == "number" and side[0].kind == "number":
            tokens[place] = Token("symbol", "/", tokens[place].at)  # a ratio, 100:1
            continue
        is_maths = side and relation != ":" and (not labelled or _parses(side, vocabulary))
        if is_maths or (side and not _may_be_label(side)) or place == len(tokens) - 1:
            break
        labels += ["".join(token.text for token in side if token.kind != "symbol")] * bool(side)
        tokens = tokens[place + 1 :]
        lead = None if relation == ":" else relation
    chain = Parser(_single_relations(tokens), vocabulary, greedy_subscripts).chain()
    return Line(chain, tuple(labels), lead)


def _first_relation(tokens: Tokens) -> int | None:
    for place in top_level(tokens):
        if tokens[place].text == "sum":  # the = of "sum from k=1" is the sum's own
            return None
        if tokens[place].text in tables.RELATIONS or tokens[place].text == ":":
            return place
    return None


def _single_relations(tokens: Tokens) -> Tokens:
    """`= ≈`, as in "is ~0.3", is one relation."""
    doubled = {a.at for a, b in pairwise(tokens) if a.text == "=" and b.text in ("≈", "≤", "≥")}
    return [token for token in tokens if token.text != "=" or token.at not in doubled]


def _may_be_label(side: Tokens) -> bool:
    """A label may hold anything but arithmetic, a negation or a hedge."""
    outside = [side[place] for place in top_level(side)]
    numbers = [t for t in side if t.kind == "number"]
    has_number = any(b.kind == "number" and a.text != "_" for a, b in pairwise([side[0], *outside]))
    has_operator = any(
        token.text in ("+", "-", "*", "/", "×", "^", "√", "frac") for token in outside
    )
    words = {token.text.lower() for token in side if token.kind == "word"}
    return bool(
        words
        and side[-1].text not in ("+", "-", "/")
        and not (has_operator and has_number)
        and all(token.text.isdigit() for token in numbers)
        and not words & ({"not", "isn", "or", "maybe", "either", "sqrt"})
    )


def _parses(side: Tokens, vocabulary: Vocabulary) -> bool:
    try:
        Parser(side, vocabulary).chain()
    except NotationError:
        return False
    return True
