"""An answer as lines of working. Words are commentary, and the learner may name things.

Only the few words that change a meaning are read: a denial, a hedge between two values, a bound and
a scale. The rest are kept beside each line, as they may say which quantity it is about.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import NotationError, PastLimit
from tutor.marking.reading.chains import MOST_STATEMENTS, read_side, read_sides, split_sides
from tutor.marking.reading.cues import CONTRASTS, carries_on, takes_back, words_after
from tutor.marking.reading.lines import comment_of, is_relation, line_tokens, lines_of
from tutor.marking.reading.own_names import new_names, one_at_a_time, with_derivatives_named
from tutor.marking.reading.spans import DOTS, Aside, Piece, Span, pieces
from tutor.marking.reading.vectors import in_square_brackets
from tutor.maths import spellings, words
from tutor.maths.tokens import Token, tokenize
from tutor.maths.tree import Chain, Name, Node, Vector, is_number
from tutor.maths.vocabulary import Vocabulary

POINT_OR_TIMES = "Is · a decimal point or a times sign? Type . or *."
UNNAMED = "…"  # put in a line's label, so that it cannot be taken for a bare value
ENDS_A_CLAUSE = spellings.words(", . ; → ? ! ∎ and or but which where as because since vs")
JOINS = {",": "and", "and": "and", "→": "→", ";": "so"}
DOUBTS = spellings.words("neither nor nobody false impossible unlikely doubt")
DENYING = words.NEGATIONS | words.WITHDRAWING | DOUBTS | {"instead", "rather", "except"}
REACH_OF_A_DENIAL = 6  # in words

_RAISED_POINT = re.compile(r"(?:[^=·]*=)? *-?[0-9]+·[0-9]+ *")
# Remarks whose numbers and letters would otherwise be taken for mathematics.
_REMARKS = re.compile(
    r"\b(?:to )?\d\d? ?(?:s\.?f\b|d\.?p\b|sig\w*|decimal\w*|digits)|\b[a-z]\.[a-z]\.(?!\w)"
    r"|(?<![{(])\b[tn] *(?:→|-+>|\\to|goes to|tends to) *(?:∞|\\?inf\w*|oo)|,\s*dtype=[\w.]+"
    r"|(?im:(?:^ *|(?<=\. ))step \d\d?[:.)](?= ))"
    # A comparison of the value before it with something else: "which is 30% of the usual rate".
    r"|(?<=[\d)])[,.]? *\(?(?:(?:[Ww]hich|[Tt]hat|[Tt]his)(?: is|'s)|or) (?:[a-z]+ ){0,2}[\d./]+ ?"
    r"(?:(?:%|percent|times|x) (?!plus|minus|times)[a-z]{2}| of\b)(?:[^,;().=]|\.\d)*\)?"
)
# The star in `E* = rho*E* + c^2` marks a best or a settled value, and multiplies nothing.
_STAR = re.compile(r"(?<=[^\W\d])\^?\*(?= +[=≈+−-] |\))")
_MEANS_NOT = re.compile(
    r"\b(?:(?:any|every)thing but|other than|(?:different|far) from|[Nn]o way)\b"
)
_COMMITTING = re.compile(r"(?i)\b(?:go(?:ing)? (?:with|for)|settl(?:e|ing) on)\b")
_NUMBERING = re.compile(r"(?m)^ *(?:\(?(?:\d\d?|[a-d])\)|\d\d?\.|-) +(?=\S)")

Clause = list[Span | Token]


class WrittenLine(Struct, frozen=True):
    """One chain that the learner wrote, or one bare value, and the words of its clause."""

    at: int  # where it begins in the text
    chain: Chain
    greedy: Node  # its last side, with `G_t-1` read as `G_{t-1}`
    before: tuple[str, ...] = ()  # the words before it, with any left side that is not mathematics
    after: tuple[str, ...] = ()
    lead: str = ""  # the relation or colon between those words and its first side
    joined_by: str = ""  # "or", "and" in a list, "→" or "so", if it is joined to the one before
    remarks: tuple[str, ...] = ()  # later words about it, which give no value of their own
    row: int = 0  # where its line of text begins
    is_denied: bool = False
    is_supposed: bool = False  # its line has a word such as "if", so it need not always be true

    def with_chain(self, chain: Chain) -> "WrittenLine":
        """Return the same words around another chain."""
        return replace(self, chain=chain, greedy=chain.sides[-1])


LineOrError = WrittenLine | NotationError  # the error is that of a line that cannot be read


@lru_cache(maxsize=16)  # one answer is tried against several parts
def read_working(text: str, vocabulary: Vocabulary) -> tuple[LineOrError, ...]:
    """Return a line or a NotationError for each statement in the text, in order.

    Raise NotationError for a lone `0·4`, and PastLimit if there are too many statements.
    """
    if _RAISED_POINT.fullmatch(text):
        raise NotationError(POINT_OR_TIMES, text.index("·"))
    text = with_derivatives_named(_STAR.sub(_blank, _REMARKS.sub(_blank, text)))
    text = _MEANS_NOT.sub(lambda found: "not".ljust(len(found[0])), text)
    text = _COMMITTING.sub(lambda found: "answer".ljust(len(found[0])), text)
    if _has_numbered_lines(text):
        text = _NUMBERING.sub(_blank, text)
    # A phone makes the first letter of a line a capital.
    capitalised = {key.capitalize(): name for key, name in vocabulary.spellings.items() if key[2:]}
    reader = _WorkingReader(vocabulary.extended(spellings=capitalised))
    for at, line in lines_of(in_square_brackets(text) if vocabulary.has_vectors else text):
        reader.read_line(at, line)
        if len(reader.found) > MOST_STATEMENTS:
            raise PastLimit(f"That is past the limit of {MOST_STATEMENTS} statements.")
    return tuple(reader.found)


def _has_numbered_lines(text: str) -> bool:
    """Say whether marks such as "2." or "b)" number the text's lines, and are not values.

    A session is given one line of a list at a time, so one mark will do before an equation. But
    "24. That is…", "- 3" and "5. Because 9 - 4 = 5" each begin with a value.
    """
    markers = _NUMBERING.findall(text)
    if len(markers) != 1:
        return bool(markers)
    lead_in, equals, _ = text.partition("=")
    is_in_a_short_list = re.fullmatch("[1-9a-d]", markers[0].strip(" (.)"))
    gives_a_reason = "." in markers[0] and any(each in lead_in.lower() for each in words.REASONS)
    return bool(equals and is_in_a_short_list and not gives_a_reason)


def gathered(readings: Sequence[LineOrError], count: int) -> list[LineOrError]:
    """Return the lines, with the last `count` values made into a vector, or [] if they cannot be.

    That reads `0.3, 0.4` and `x = 0.3; y = 0.4`, but not alternatives, or names out of alphabetical
    order. The vector replaces those lines, or follows them if any but the first has a label.
    """
    last = [each for each in readings[-count:] if isinstance(each, WrittenLine)]
    firsts = [each.chain.sides[0] for each in last if each.chain.relations]
    heads = [side.name for side in firsts if isinstance(side, Name)]
    is_unclear = any(each.joined_by in ("or", "→") for each in last[1:])
    if len(last) < count or is_unclear or heads != sorted(heads) or any(x.is_denied for x in last):
        return []
    vector = Vector(tuple(each.chain.sides[-1] for each in last))
    if any(each.chain.relations or set(each.before) - {UNNAMED} for each in last[1:]):
        # Each has a label of its own, so only its value can show that it is the answer.
        return [*readings, WrittenLine(last[-1].at, Chain((vector,)), vector, (UNNAMED,))]
    chain = Chain((*last[0].chain.sides[:-1], vector), last[0].chain.relations)
    return [*readings[:-count], last[0].with_chain(chain)]


class _WorkingReader:
    """Reads one text from top to bottom. Its vocabulary grows by each name that is brought in."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.found: list[LineOrError] = []
        self.at = 0  # where the current line begins
        self.joined_by = ""  # of the next line that is found
        self.last_break = ""  # the word or stop that ended the clause before, on this line
        self.is_after_words = False  # a clause with no value has come since the last line
        self.is_supposing = False

    @property
    def last(self) -> WrittenLine | None:
        """Return the line that was found last, unless there is none or it could not be read."""
        return self.found[-1] if self.found and isinstance(self.found[-1], WrittenLine) else None

    @property
    def beside(self) -> WrittenLine | None:
        """Return the line that was found last, if it is on the line of text that is being read."""
        return self.last if self.last and self.last.at >= self.at else None

    def read_line(self, at: int, line: str) -> None:
        """Add what one line of text holds to `found`."""
        self.at, self.joined_by, self.last_break, self.is_after_words = at, "", "", False
        tokens = [_as_in_an_answer(token) for token in one_at_a_time(line_tokens(line))]
        try:
            self._refuse_what_may_be_mathematics(tokens, line)
        except NotationError as error:
            self._add_error(error)
            return
        supposing = words.ASSUMING | words.CONDITIONS | {"case"}
        self.is_supposing = any(token.text.lower() in supposing for token in tokens)
        self.vocabulary = self.vocabulary.extended(new_names(tokens, self.vocabulary))
        cut = pieces(tokens, self.vocabulary)
        opening = list(takewhile(lambda token: token.text not in ENDS_A_CLAUSE, tokens))
        # As in "zero, since g is 0", or "about ten".
        if len(opening) == 1 or not any(isinstance(piece, Span) for piece in cut):
            values = [token for token in opening if len(opening) <= 4 and _is_a_value(token)]
            cut = [Span([x]) if isinstance(x, Token) and x in values else x for x in cut]
        self._read_clauses(cut)
        if comment := comment_of(line):  # which may hold a hedge, or take the value back
            tokens = line_tokens(re.sub(r"\+/?-|±", lambda sign: "or".ljust(len(sign[0])), comment))
            self._read_aside(Aside(pieces(tokens, self.vocabulary)))

    def _refuse_what_may_be_mathematics(self, tokens: list[Token], line: str) -> None:
        """Raise NotationError for an unknown LaTeX command, or a number such as 1,895."""
        known = {
            *self.vocabulary.functions,
            *self.vocabulary.spellings,
            *spellings.GREEK,
            "hat",
            "T",
        }
        for token in tokens:
            if token.kind == "word" and line[token.at] == "\\" and token.text not in known:
                raise NotationError(f'I do not know "{token.text[:40]}" here.', token.at)
            if token.kind == "junk" and token.text[0].isdigit():
                tokenize(" " * token.at + line[token.at :])  # which raises the reason

    def _read_clauses(self, line: list[Piece]) -> None:
        """Read each clause of a line. An aside is read after the clause that it is in."""
        clause: Clause = []
        asides: list[Aside] = []
        for piece in [*line, Token("symbol", "", 0)]:
            if isinstance(piece, Aside):
                asides.append(piece)
            elif isinstance(piece, Token) and piece.text == "→" and self._is_a_label(clause):
                clause.append(replace(piece, text=":"))
            elif isinstance(piece, Span) or piece.text.lower() not in ("", *ENDS_A_CLAUSE):
                clause.append(piece)
            else:
                self._read_clause(_with_spans_joined(clause, self.vocabulary))
                for aside in asides:
                    self._read_aside(aside)
                clause, asides = [], []
                self._note_break(piece.text.lower())

    def _is_a_label(self, clause: Clause) -> bool:
        """Say whether the clause so far is words, or a quantity's name, with no value yet."""
        spans = [piece for piece in clause if isinstance(piece, Span)]
        return bool(clause) and all(_is_a_quantity(span, self.vocabulary) for span in spans)

    def _read_aside(self, aside: Aside) -> None:
        """Read a bracket or a comment. What cannot be read there is commentary."""
        said = [piece.text for piece in aside.pieces if isinstance(piece, Token)]
        if self.beside and len(said) == len(aside.pieces) < 3:  # as in "10.9 (squared)"
            self.found[-1] = replace(self.beside, after=(*self.beside.after, *said))
        count, self.last_break = len(self.found), ""
        self._read_clauses(aside.pieces)
        lines = (each for each in self.found[count:] if isinstance(each, WrittenLine))
        self.found[count:] = [replace(line, before=(*line.before, UNNAMED)) for line in lines]

    def _note_break(self, word: str) -> None:
        """Record how the word or stop that ends a clause joins the next line to the last."""
        self.last_break = word
        is_between = word == "and" and self.beside and "between" in self.beside.before
        if word in ("or", "vs") or is_between:
            self.joined_by = "" if self.is_after_words and not self.beside else "or"
        elif self.joined_by != "or":
            self.joined_by = JOINS.get(word, "") if self.beside else ""

    def _read_clause(self, clause: Clause) -> None:
        """Read each span of a clause. A clause of words alone may take back the line before."""
        said = _words_of(clause)
        before: list[str] = []
        has_a_value = False
        for place, piece in enumerate(clause):
            rest = clause[place + 1 :]
            if isinstance(piece, Token):
                before.append(said[place])
            elif self._is_part_of_a_label(piece, before, rest):
                before += _words_in(piece.tokens)
            else:
                after = words_after(said[place + 1 :])
                if before == ["to"] and has_a_value:  # "6 to 7"
                    self.joined_by = "or"
                if has_a_value and not rest and not piece.tokens[1:]:  # "24 take away 4"
                    self._add_remark(["it is", *before])
                self._read_span(piece.tokens, [UNNAMED] * has_a_value + before, after)
                if is_relation(piece.tokens[-1]):  # "24 is too big"
                    self._add_remark(["it is", *after])
                before, has_a_value = [], True
        if before and not has_a_value:
            self.is_after_words = True
            if self.last and takes_back(before, self.last_break in CONTRASTS):
                self.found[-1] = replace(self.last, is_denied=True)
            self._add_remark([self.last_break.strip(",.;!"), *before])

    def _add_remark(self, said: list[str]) -> None:
        """Keep the words with the line that was found last, if there is one."""
        if self.last:
            remark = " ".join(said).replace(" ' ", "'").strip().lower()
            self.found[-1] = replace(self.last, remarks=(*self.last.remarks, remark))

    def _is_part_of_a_label(self, span: Span, before: list[str], rest: Clause) -> bool:
        """Say whether a span only helps to name a value, as the 2 does in "after 2 steps"."""
        first, last = span.tokens[0], span.tokens[-1]
        later = [piece for piece in rest if isinstance(piece, Span)]
        if all(map(is_relation, span.tokens)):
            return True
        if any(map(is_relation, span.tokens[:-1])):
            return False
        is_before_a_colon = bool(rest) and isinstance(rest[0], Token) and rest[0].text == ":"
        if later and (is_relation(later[0].tokens[0]) or is_relation(last) or is_before_a_colon):
            return True
        if span.tokens[1:]:
            return False
        if first.kind == "word":
            is_known = first.text in self.vocabulary.spellings or self.vocabulary.split(first.text)
            return bool(later) or not (is_known or _is_a_value(first))
        word = before[-1].lower() if before else ""
        is_counting = word in words.PREPOSITIONS and word != "to" and bool(rest)
        is_numbering = is_counting or word in words.BEFORE_AN_INDEX
        return bool(later or self.beside) and first.text.isdigit() and is_numbering

    def _read_span(self, tokens: list[Token], before: list[str], after: list[str]) -> None:
        """Add the span's chain to `found`, or else the error of a side that cannot be read."""
        at, ending = self.at + tokens[0].at, tokens[-1]
        if ending.text in ("x", "×") and ending.text not in self.vocabulary.spellings:
            tokens = tokens[:-1] or tokens  # "10x"
        elif is_relation(ending):  # "0.4 is the step"
            tokens, before = tokens[:-1], before + after + ["not"] * (ending.text in "<>≤≥")
            after = []
        sides, relations = split_sides(tokens)
        lead = ":" if before[-1:] == [":"] else ""
        while relations and (label := self._label(sides[0], relations, before)) is not None:
            before, lead = before + label, relations[0].text
            sides, relations = sides[1:], relations[1:]
        try:
            read = read_sides(sides, self.vocabulary)
        except NotationError as error:
            self._add_error(error)
            return
        chain = Chain(tuple(side.tree for side in read), tuple(each.text for each in relations))
        self._add(WrittenLine(at, chain, read[-1].greedy, tuple(before), tuple(after), lead))

    def _label(
        self, side: list[Token], relations: list[Token], before: list[str]
    ) -> list[str] | None:
        """Return the words of a chain's first side if it only names the value, or else None."""
        if not side or side[0].text in DOTS:
            return []
        word = before[-1].lower() if before else ""
        is_a_condition = word in (*words.PREPOSITIONS, *words.BEFORE_AN_INDEX, "when")
        if is_a_condition and not relations[0].word and any(each.word for each in relations):
            return ["at"]  # so that the next side goes too, up to the "is" of "at t = 2 is 0.4"
        try:
            tree = read_side(side, self.vocabulary).tree
        except NotationError:
            is_a_formula = any(
                each.kind == "symbol" and each.text not in "_{}()[]" for each in side
            )
            return [UNNAMED] if is_a_formula or side[0].kind == "number" else _words_in(side)
        if relations[0].text not in "=≈":
            return None
        # In "the root of 25 = 5" and "the slope at θ₁ is 12", the words are part of the left side.
        is_an_operand = word in (*words.BEFORE_AN_OPERAND, "-", "×") and not isinstance(tree, Name)
        is_a_place = word in ("at", "of", "in", "on", "by", "to", "after") and relations[0].word
        if is_an_operand or is_a_place:
            return _words_in(side) + [UNNAMED] * bool(is_an_operand)
        return _words_in(side) if is_number(tree) and word not in ("", ":") else None  # "step 2 ="

    def _add(self, line: WrittenLine) -> None:
        """Add a line, noting any join or denial. One that begins with "=" may extend the last."""
        may_continue = self.last_break in ("", ",", "which", "and") and not self.is_after_words
        self.is_after_words = False
        if line.lead and not line.before and may_continue and self.last:
            chain = self.last.chain.joined(line.lead, line.chain)
            self.found[-1] = replace(self.last, chain=chain, greedy=line.greedy, after=line.after)
            return
        said = [word.lower() for word in line.before]
        if self.beside and {"maybe", "perhaps", "possibly"}.intersection(said):
            self.joined_by = "or"
        if self.last and not line.chain.relations and carries_on(said):
            self.found[-1] = replace(self.last, after=("multiplied", *self.last.after))
        is_bare = not (line.before or line.chain.relations)
        joined_by = self.joined_by if is_bare or self.joined_by == "or" else ""
        if is_bare and (beside := self.beside) and joined_by not in ("", "so"):
            is_a_sequence = joined_by == "→" and is_number(beside.chain.sides[-1])
            if is_a_sequence or (beside.before and joined_by != "→"):  # or it shares the label
                line = replace(line, before=(UNNAMED,))
        is_denied = bool(DENYING.intersection(said[-REACH_OF_A_DENIAL:]))
        is_denied |= takes_back(line.after[:3])
        if is_bare and joined_by == "or" and self.beside:  # "not 5 or 6"
            is_denied |= self.beside.is_denied
        self.found.append(
            replace(
                line,
                row=self.at,
                joined_by=joined_by,
                is_denied=is_denied,
                is_supposed=self.is_supposing,
            )
        )
        self.joined_by = ""

    def _add_error(self, error: NotationError) -> None:
        """Add an error, with its place counted from the start of the whole text."""
        self.found.append(type(error)(str(error), self.at + (error.at or 0)))


def _with_spans_joined(clause: Clause, vocabulary: Vocabulary) -> Clause:
    """Return the clause with `rate = about 0.3` as one span, and `G_2: 25` as an equation."""
    kept: Clause = []
    for piece in clause:
        between = list(takewhile(_is_a_small_word, reversed(kept)))
        place = len(kept) - len(between) - 1
        last = kept[place] if place >= 0 else None
        if not isinstance(piece, Span) or not isinstance(last, Span):
            kept.append(piece)
        elif is_relation(last.tokens[-1]):
            left = last.tokens[:-1] if is_relation(piece.tokens[0]) else last.tokens
            kept[place:] = [Span(left + piece.tokens)]
        elif (
            _words_of(between) == [":"] and place == 0 and _names_the_value(last, piece, vocabulary)
        ):
            equals = Token("symbol", "=", piece.tokens[0].at)
            kept[place:] = [Span([*last.tokens, equals, *piece.tokens])]
        else:
            kept.append(piece)
    return kept


def _names_the_value(label: Span, value: Span, vocabulary: Vocabulary) -> bool:
    """Say whether `label: value` gives a quantity of the run its value, and names nothing else."""
    is_named_again = value.tokens[0].kind == "word" and any(map(is_relation, value.tokens))
    return (
        _is_a_quantity(label, vocabulary)
        and not is_named_again
        and not is_relation(value.tokens[0])
    )


def _is_a_quantity(span: Span, vocabulary: Vocabulary) -> bool:
    """Say whether the span is just a quantity of the run, such as `E_1`."""
    try:
        tree = read_side(span.tokens, vocabulary).tree
    except NotationError:
        return False
    return isinstance(tree, Name) and tree.name in vocabulary.sequences


def _words_of(clause: Clause) -> list[str]:
    """Return each piece as the word that was typed, or as "" if it is a span. "N't" is "not"."""
    said = [(each.word or each.text) if isinstance(each, Token) else "" for each in clause]
    for place, word in enumerate(said):
        if said[place - 1 : place + 1] == ["'", "t"] or re.fullmatch("(is|do|does|ca|wo)nt", word):
            said[place] = "not"
    return said


def _words_in(tokens: list[Token]) -> list[str]:
    """Return the words and numbers among the tokens."""
    return [token.text for token in tokens if token.kind != "symbol"]


def _is_a_small_word(piece: Span | Token) -> bool:
    """Say whether the piece is a colon, or a word such as "about" that says nothing of a value."""
    return isinstance(piece, Token) and piece.text.lower() in (*words.SMALL_WORDS, ":")


def _is_a_value(token: Token) -> bool:
    """Say whether a word is a number, such as "ten" or "infinity"."""
    return token.text.lower() in (*spellings.NUMBER_WORDS, "inf", "nan", "undefined")


def _as_in_an_answer(token: Token) -> Token:
    """Return "tends to" as a relation, and an unknown sign as mathematics if it is no emoji."""
    if token.kind == "junk" and not token.text[0].isdigit():
        is_an_emoji = (
            unicodedata.category(token.text[0]) in ("So", "Mn", "Sk") and token.text != "°"
        )
        return token if is_an_emoji else replace(token, kind="symbol")
    return replace(token, word="limit") if token.text == "→" and token.word else token


def _blank(found: re.Match[str]) -> str:
    """Return as many spaces as the match is long, so that the rest keeps its place."""
    return " " * len(found[0])
