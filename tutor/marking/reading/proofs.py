"""A proof as its statements. Words are commentary, apart from a few cues."""

import re
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import NotationError, PastLimit
from tutor.marking.reading.chains import ChainReader, Helper, Neighbours, ReadChain
from tutor.marking.reading.spans import Aside, Piece, Span, line_tokens, pieces
from tutor.maths import words
from tutor.maths.tokens import Token
from tutor.maths.tree import Chain, Name, Node, free_names, whole
from tutor.maths.vocabulary import Vocabulary

MOST_STATEMENTS = 100
CONDITIONS_LAST = 2  # lines, after one that holds nothing else

_LINE_BREAK = re.compile(r"\n|(?<!\\);|\\\\")
_M_AS_AN_INDEX = re.compile(r"(?:_|_\{|_\(|\[)m\b|ₘ")
_RUNS_ON = re.compile(r"[+=*/]\s*$")


class Stance(Enum):
    FACT = auto()
    CLAIM = auto()
    ASSUMPTION = auto()
    CONDITION = auto()  # "if …", which is an assumption when it is about the run


class Statement(Struct, frozen=True):
    at: int  # the place in the text where its line begins
    read: ReadChain
    stance: Stance = Stance.FACT
    conditions: tuple[Chain, ...] = ()  # on the index letters, such as t = 1
    after_assuming: bool = False  # a hypothesis has been made or used in words


class Contradiction(Struct, frozen=True):
    at: int


class Start(Struct, frozen=True):
    """A value that is given for a base case, as in "at t = 1 both sides are c^2"."""

    value: Node


class Unread(Struct, frozen=True):
    at: int
    error: NotationError


Item = Statement | Contradiction | Start | Unread


class Proof(Struct, frozen=True):
    items: list[Item]
    helpers: dict[str, Helper]
    words_at: list[int]  # the lines that have words


def read_proof(text: str, vocabulary: Vocabulary, subject: str) -> Proof:
    """`subject` is the quantity that is to be proved something of."""
    if "m" in vocabulary.sequences and _M_AS_AN_INDEX.search(text):
        vocabulary = vocabulary.extended([words.OTHER_M])
        vocabulary.spellings["m"] = words.OTHER_M
    reader = _ProofReader(vocabulary, subject)
    for at, line in _lines(text):
        reader.read_line(at, line)
        if len(reader.items) > MOST_STATEMENTS:
            raise PastLimit(f"That is past the limit of {MOST_STATEMENTS} statements.")
    return Proof(reader.items, reader.chains.helpers, reader.words_at)


def _lines(text: str) -> list[tuple[int, str]]:
    """Each with its place. One that breaks at an operator is joined to the next."""
    lines: list[tuple[int, str]] = []
    at = 0
    for match in [*_LINE_BREAK.finditer(text), None]:
        line = text[at : match.start() if match else None]
        if lines and (_RUNS_ON.search(lines[-1][1]) or re.match(r"[\s&]*\+[^=]*$", line)):
            start, above = lines.pop()
            lines.append((start, above.ljust(at - start) + line))
        else:
            lines.append((at, line))
        at = match.end() if match else at
    return lines


class _ProofReader:
    def __init__(self, vocabulary: Vocabulary, subject: str) -> None:
        self.chains = ChainReader(vocabulary, subject)
        self.items: list[Item] = []
        self.words_at: list[int] = []
        self.stance = Stance.FACT  # of the next statement
        self.after_assuming = False
        self.last_side: Node | None = None
        self.at = 0
        self.is_about_the_base = False
        self.conditions: list[Chain] = []
        self.conditions_last = 0

    def read_line(self, at: int, line: str) -> None:
        self.at, first = at, len(self.items)
        self.is_about_the_base = False
        carried = self.conditions if self.conditions_last > 0 else []
        self.conditions = []
        self._read(pieces(line_tokens(line), self.chains.vocabulary))
        if self.stance is Stance.ASSUMPTION:
            self.after_assuming = True
        elif self.stance is Stance.CONDITION:
            self.stance = Stance.FACT
        if self.conditions:
            is_alone = not any(isinstance(item, Statement) for item in self.items[first:])
            self.conditions_last = CONDITIONS_LAST if is_alone else 0
        else:
            self.conditions, self.conditions_last = carried, self.conditions_last - 1
        for place, item in enumerate(self.items[first:], first):
            if isinstance(item, Statement):
                self.items[place] = replace(item, conditions=tuple(self.conditions))

    def _read(self, line: list[Piece]) -> None:
        # A reason is put before the statement that it is given for.
        reason_goes_at = None
        statement_at = None
        for place, piece in enumerate(line):
            count = len(self.items)
            match piece:
                case Token(text=text):
                    self._note_word(piece)
                    if text.lower() in words.BEFORE_A_REASON and reason_goes_at is None:
                        reason_goes_at = statement_at
                    elif text in (".", ";"):
                        reason_goes_at = statement_at = None
                case Aside():
                    self._read_aside(piece)
                    self._move_back(count, statement_at)
                case Span():
                    last_side = self.last_side
                    self._read_span(piece, _neighbours(line, place))
                    if reason_goes_at is not None:
                        reason_goes_at = self._move_back(count, reason_goes_at)
                        self.last_side = last_side
                    elif len(self.items) > count:
                        statement_at = count

    def _read_aside(self, aside: Aside) -> None:
        outside = self.stance, self.last_side
        self.stance = Stance.FACT
        self._read(aside.pieces)
        self.stance, self.last_side = outside

    def _move_back(self, count: int, place: int | None) -> int | None:
        """Moves the statements after the first `count` to `place`, and returns their new end."""
        new = self.items[count:]
        if place is None or not all(isinstance(item, Statement) for item in new):
            return place
        self.items[place:] = new + self.items[place:count]
        return place + len(new)

    def _note_word(self, token: Token) -> None:
        word = (token.word or token.text).lower()
        if token.kind == "word" and self.at not in self.words_at:
            self.words_at.append(self.at)
        self.is_about_the_base |= word in words.BASE
        if word in words.ASSUMING:
            self.stance = Stance.ASSUMPTION
            self.after_assuming |= word in words.HYPOTHESIS
        elif word in words.CLAIMING:
            is_assuming = self.stance is Stance.ASSUMPTION
            self.after_assuming |= is_assuming
            if not (is_assuming and word == "claim"):  # as in "assume the claim for k"
                self.stance = Stance.CLAIM
        elif word in words.CONDITIONS and self.stance is Stance.FACT:
            self.stance = Stance.CONDITION
        elif word in words.VANISHING and self._is_at_the_start():
            self.items.append(Start(whole(0)))
        elif word in words.CONTRADICTING:
            self.items.append(Contradiction(self.at))
        elif token.text == ";" and self.stance is not Stance.CLAIM:  # "so" and "then" end a cue
            self.after_assuming |= self.stance is Stance.ASSUMPTION
            self.stance = Stance.FACT

    def _is_at_the_start(self) -> bool:
        return self.is_about_the_base or any(map(_is_a_first_step, self.conditions))

    def _read_span(self, span: Span, neighbours: Neighbours) -> None:
        is_a_base = self._is_at_the_start() and words.BOTH_SIDES.intersection(neighbours.before)
        if is_a_base and (value := self.chains.lone_value(span.tokens)):
            self.items.append(Start(value))
        for found in self.chains.read(span.tokens, neighbours, self.last_side):
            if isinstance(found, NotationError):
                self.items.append(Unread(self.at, found))
            elif _is_about_indices(found.chain):
                self.conditions.append(found.chain)
                if self.stance is Stance.CONDITION:
                    self.stance = Stance.FACT
            elif found.chain.relations or found.is_labelled:
                stance = Stance.CONDITION if neighbours.before[-1:] == ["for"] else self.stance
                self.items.append(Statement(self.at, found, stance, (), self.after_assuming))
                self.stance, self.last_side = Stance.FACT, found.chain.sides[-1]


def _neighbours(line: list[Piece], place: int) -> Neighbours:
    before: list[str] = []
    for piece in reversed(line[:place]):
        if not isinstance(piece, Token) or not (piece.kind == "word" or piece.text in "'×+-"):
            break
        before.insert(0, (piece.word or piece.text).lower())
    following = line[place + 1] if place + 1 < len(line) else None
    is_word = isinstance(following, Token) and (
        following.kind == "word" or following.word or following.text == "-"
    )
    after = (following.word or following.text).lower() if isinstance(following, Token) else ""
    is_aside = isinstance(following, Aside)
    return Neighbours(before, after if is_word else "(" if is_aside else "")


def _is_a_first_step(condition: Chain) -> bool:
    return condition.relations == ("=",) and condition.sides[1] in (whole(0), whole(1))


def _is_about_indices(chain: Chain) -> bool:
    used = [name for side in chain.sides for name in free_names(side)]
    is_index = (name == Name(name.name) and name.name in words.INDEX_LETTERS for name in used)
    has_lone_letter = any(isinstance(side, Name) for side in chain.sides)
    return bool(chain.relations) and has_lone_letter and all(is_index)
