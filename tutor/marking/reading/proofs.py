"""A proof as its statements. Words are commentary, apart from a few cues."""

import re
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import NotationError, PastLimit
from tutor.marking.reading.chains import MOST_STATEMENTS, ChainReader, Helper, Neighbours, ReadChain
from tutor.marking.reading.lines import line_tokens, lines_of
from tutor.marking.reading.spans import Aside, Piece, Span, pieces
from tutor.maths import words
from tutor.maths.tokens import Token
from tutor.maths.tree import Chain, Name, Node, free_names, whole
from tutor.maths.vocabulary import Vocabulary

CONDITIONS_LAST = 2  # lines, after one that holds nothing else

_M_AS_AN_INDEX = re.compile(r"(?:_|_\{|_\(|\[)m\b|ₘ")
_LIST_LABEL = re.compile(r"^\s*\((?:[a-e]|[ivx]+)\)\s+(?=[\w|])")
_SIGNS = {"positive": ">", "negative": "<", "zero": "=", "0": "="}
_DENIED_SIGNS = {">": "≤", "<": "≥", "=": "≠"}
_NUMBERED_CASE = re.compile(r"(?i)\bcase \w[:.)]")
_SIGN_IN_WORDS = re.compile(
    r"(?i)\b(if|when|suppose|assume|case(?: \w[:.)])?) (\S+) is "
    r"(non-?|not )?(positive|negative|zero|0(?!\.\d))\b"
)
_BACKWARD_ARROWS = (
    "⇔",
    "⟺",
    "↔",
    "⇐",
    "⟸",
    "<=",
    "<->",
    "\\iff",
    "\\Left",
    "\\Longleft",
    "\\impliedby",
)


class Stance(Enum):
    """How a statement is put forward."""

    FACT = auto()
    CLAIM = auto()
    ASSUMPTION = auto()
    CONDITION = auto()  # "if …", which is an assumption when it is about the run


class Statement(Struct, frozen=True):
    """One chain of a proof, and what the words around it say of it."""

    at: int  # the place in the text where its line begins
    read: ReadChain
    stance: Stance = Stance.FACT
    conditions: tuple[Chain, ...] = ()  # on the index letters, such as t = 1
    after_assuming: bool = False  # a hypothesis has been made or used in words
    is_a_case: bool = False  # it comes straight after "Case 1:" or the like
    is_listed: bool = False  # it is in a sentence such as "either … or …"


class EndOfCase(Struct, frozen=True):
    """A word that ends a case: "in both cases", or "otherwise", which opens the opposite one."""

    at: int
    is_otherwise: bool = False


class NeverNegative(Struct, frozen=True):
    """A reason in words for `G_{t-1} ≥ 0`, such as "it is a sum of squares"."""

    at: int


class Contradiction(Struct, frozen=True):
    """A word that says the lines above contradict what was assumed."""

    at: int


class Start(Struct, frozen=True):
    """A value that is given for a base case, as in "at t = 1 both sides are c^2"."""

    value: Node


class Unread(Struct, frozen=True):
    """Mathematics that could not be read."""

    at: int
    error: NotationError


Item = Statement | EndOfCase | NeverNegative | Contradiction | Start | Unread


class Proof(Struct, frozen=True):
    """A proof as it was read: its items in order, and what its words say of the whole."""

    items: list[Item]
    helpers: dict[str, Helper]
    words_at: list[int]  # the lines that have words
    works_backwards: bool  # so that a line may rest on those below it
    sufficient: list[Chain]  # what it says is enough for the goal
    uses_symmetry: bool  # so that one case may stand for its mirror image


def read_proof(text: str, vocabulary: Vocabulary, subject: str) -> Proof:
    """Return the proof as its items and cues. `subject` is the quantity that it is about.

    Unreadable mathematics becomes an `Unread` item. Raise PastLimit if there are too many items.
    """
    if "m" in vocabulary.sequences and _M_AS_AN_INDEX.search(text):
        vocabulary = vocabulary.extended([words.OTHER_M])
        vocabulary.spellings["m"] = words.OTHER_M
    reader = _ProofReader(vocabulary, subject)
    for at, line in lines_of(text):
        reader.read_line(at, line)
        if len(reader.items) > MOST_STATEMENTS:
            raise PastLimit(f"That is past the limit of {MOST_STATEMENTS} statements.")
    return Proof(
        reader.items,
        reader.chains.helpers,
        reader.words_at,
        reader.works_backwards,
        reader.sufficient,
        reader.uses_symmetry,
    )


class _ProofReader:
    """Reads a proof line by line, remembering the cues that bear on what comes next."""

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
        self.line = ""
        self.word_before = ""
        self.case_is_next = False
        self.is_listing = False
        self.is_labelled_case = False
        self.uses_symmetry = False
        self.is_a_remark = False  # on when a bound is reached
        self.has_unread_condition = False  # as in "if the gradient vanishes, then …"
        self.is_in_an_unread_case = False  # as after "Case 2: the gradient is not tiny."
        self.signed = "it"
        self.works_backwards = False
        self.sufficient_is_next = False
        self.sufficient: list[Chain] = []

    def read_line(self, at: int, line: str) -> None:
        """Add the items of one line of text, which begins at offset `at`."""
        self.at, first = at, len(self.items)
        line = _LIST_LABEL.sub(lambda label: " " * len(label[0]), line)
        line = _SIGN_IN_WORDS.sub(self._sign_in_symbols, line)
        self.line, self.word_before = line, ""
        self.is_a_remark = self.has_unread_condition = False
        self.is_about_the_base = self.case_is_next = self.is_listing = False
        self.is_labelled_case = False
        if re.search(words.NEVER_NEGATIVE, line.lower()):
            self.items.append(NeverNegative(at))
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
            is_a_range = not any("=" in each.relations for each in self.conditions)
            if is_a_range and (is_alone or self.is_labelled_case):  # as in "Case t > 1:"
                self.conditions_last = MOST_STATEMENTS
        elif any(
            isinstance(item, EndOfCase) and not item.is_otherwise for item in self.items[first:]
        ):
            self.conditions_last = 0
        else:
            self.conditions, self.conditions_last = carried, self.conditions_last - 1
        new = [item for item in self.items[first:] if isinstance(item, Statement)]
        # As in "to show X we need Y".
        self.works_backwards |= sum(item.stance is Stance.CLAIM for item in new) > 1
        for place, item in enumerate(self.items[first:], first):
            if isinstance(item, Statement):
                self.items[place] = replace(item, conditions=tuple(self.conditions))

    def _sign_in_symbols(self, match: re.Match[str]) -> str:
        """Return "if g_t is positive" as "if g_t > 0". "It" is what last had its sign named."""
        cue, subject, denial, sign = match.groups()
        relation = _DENIED_SIGNS[_SIGNS[sign.lower()]] if denial else _SIGNS[sign.lower()]
        self.signed = self.signed if subject == "it" else subject
        condition = f"{cue} {self.signed} {relation} 0"
        return match[0] if self.signed == "it" else condition.ljust(len(match[0]))

    def _read(self, line: list[Piece], is_aside: bool = False) -> None:
        """Add the items of a line, or of what stands in brackets in it."""
        # A reason is put before the statement that it is given for.
        reason_goes_at = None
        statement_at = None
        is_a_detour = False  # as in "assume g_t ≠ 0, since otherwise …", which comes back
        for place, piece in enumerate(line):
            count = len(self.items)
            match piece:
                case Token(text=text):
                    self._note_word(piece)
                    if text.lower() in words.BEFORE_A_REASON and reason_goes_at is None:
                        reason_goes_at = statement_at
                    elif text.lower() in words.OTHERWISE and (
                        is_aside or reason_goes_at is not None
                    ):
                        is_a_detour, reason_goes_at, statement_at = True, None, None
                    elif text in (".", ";"):
                        self.items += [EndOfCase(self.at, is_otherwise=True)] * is_a_detour
                        is_a_detour, reason_goes_at, statement_at = False, None, None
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
        self.items += [EndOfCase(self.at, is_otherwise=True)] * is_a_detour

    def _read_aside(self, aside: Aside) -> None:
        """Add the items in a bracket, which are facts whatever the sentence around it is."""
        outside = self.stance, self.last_side
        self.stance = Stance.FACT
        self._read(aside.pieces, is_aside=True)
        self.stance, self.last_side = outside

    def _move_back(self, count: int, place: int | None) -> int | None:
        """Move the items after the first `count` to `place`, and return their new end.

        If `place` is None or any of them is not a statement, move nothing and return `place`.
        """
        new = self.items[count:]
        if place is None or not all(isinstance(item, Statement) for item in new):
            return place
        self.items[place:] = new + self.items[place:count]
        return place + len(new)

    def _note_word(self, token: Token) -> None:
        """Record what a word or a stop says about the statements that follow it.

        A word that ends a case, declares a contradiction or says the start is 0 also adds an item.
        """
        word = (token.word or token.text).lower()
        if token.kind == "word" and self.at not in self.words_at:
            self.words_at.append(self.at)
        self.is_about_the_base |= word in words.BASE
        before, self.word_before = self.word_before, word
        is_past_the_condition = word in (".", "then") and before not in ("case", ":")
        if is_past_the_condition and self.case_is_next and _NUMBERED_CASE.search(self.line):
            self.is_in_an_unread_case = True
        self._note_case(before, word)
        if word == ".":
            self.is_a_remark = self.has_unread_condition = False
        self.is_a_remark |= (
            word in ("if", "iff", "when")
            and "equality" in self.line[: token.at].lower().split(".")[-1]
        )
        self.has_unread_condition |= self.stance is Stance.CONDITION and token.text == ";"
        self.uses_symmetry |= word in words.SYMMETRY
        is_an_arrow = token.text == ";" and self.line.startswith(_BACKWARD_ARROWS, token.at)
        if is_an_arrow or word in words.BACKWARDS or (before, word) in words.BACKWARD_PHRASES:
            self.works_backwards = True
            is_first = not any(isinstance(item, Statement) for item in self.items)
            self.sufficient_is_next |= is_first or word in words.SUFFICING
            if self.stance is Stance.CONDITION:  # the first "if" of "if and only if"
                self.stance = Stance.FACT
        elif word in words.ASSUMING:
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

    def _note_case(self, before: str, word: str) -> None:
        """Record a word that opens or ends a case. `before` is the word before it."""
        if word in words.OTHERWISE or (before, word) == ("if", "not"):
            self.items.append(EndOfCase(self.at, is_otherwise=True))
        elif word in ("case", "cases", "way") and before in words.ALL_CASES:
            self.items.append(EndOfCase(self.at))
            self.is_listing = self.is_in_an_unread_case = False
        elif word in ("either", "cases", "whether", "."):
            self.is_listing = word != "."
        elif word in words.CASE and before not in words.BEFORE_NO_NEW_CASE:
            self.case_is_next = self.is_labelled_case = True
            self.is_in_an_unread_case = False

    def _is_at_the_start(self) -> bool:
        """Say whether the current line is about the base case, or step 0 or 1."""
        return self.is_about_the_base or any(map(_is_a_first_step, self.conditions))

    def _read_span(self, span: Span, neighbours: Neighbours) -> None:
        """Add a span's statements to the items, and its conditions on t to `conditions`.

        An unreadable side adds an `Unread`, and the value of "both sides" in a base case a `Start`.
        """
        is_a_base = self._is_at_the_start() and words.BOTH_SIDES.intersection(neighbours.before)
        if is_a_base and (value := self.chains.lone_value(span.tokens)):
            self.items.append(Start(value))
        for found in self.chains.read(span.tokens, neighbours, self.last_side):
            if isinstance(found, NotationError):
                self.items.append(Unread(self.at, found))
            elif _is_about_indices(found.chain):
                self.conditions.append(found.chain)
                self.case_is_next = False
                if self.stance is Stance.CONDITION:
                    self.stance = Stance.FACT
            elif found.chain.relations or found.is_labelled:
                stance = Stance.CONDITION if neighbours.before[-1:] == ["for"] else self.stance
                links = range(len(found.chain.relations))
                found.worded.update(links if self.is_a_remark else ())
                is_conditional = self.has_unread_condition or self.is_in_an_unread_case
                found.doubtful.update(links if is_conditional else ())
                cues = self.after_assuming, self.case_is_next, self.is_listing
                self.items.append(Statement(self.at, found, stance, (), *cues))
                self.sufficient += [found.chain] * self.sufficient_is_next
                self.case_is_next = self.sufficient_is_next = self.is_a_remark = False
                self.word_before = ""
                self.stance, self.last_side = Stance.FACT, found.chain.sides[-1]


def _neighbours(line: list[Piece], place: int) -> Neighbours:
    """Return the words just before and just after the span at this place in the line."""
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
    """Say whether a condition is `t = 0` or `t = 1`."""
    return condition.relations == ("=",) and condition.sides[1] in (whole(0), whole(1))


def _is_about_indices(chain: Chain) -> bool:
    """Say whether a chain only says which step is meant, as `t ≥ 1` and `k < t` do."""
    used = [name for side in chain.sides for name in free_names(side)]
    is_index = (name == Name(name.name) and name.name in words.INDEX_LETTERS for name in used)
    has_lone_letter = any(isinstance(side, Name) for side in chain.sides)
    return bool(chain.relations) and has_lone_letter and all(is_index)
