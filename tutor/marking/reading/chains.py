"""One span of a proof's mathematics as chains, with any helper names that it brings in."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct, field

from tutor.errors import NotationError, PastLimit
from tutor.marking.reading.lines import is_relation
from tutor.marking.reading.spans import DOTS, OPERATORS
from tutor.maths import spellings, words
from tutor.maths.grammar import refuse_two_coordinates
from tutor.maths.parser import Parser
from tutor.maths.tokens import Token, top_level
from tutor.maths.tree import (
    PREVIOUS,
    Chain,
    Name,
    Node,
    T,
    at_step,
    free_names,
    rewrite,
    substituted,
)
from tutor.maths.vocabulary import Vocabulary

MOST_NAMES = 200
MOST_STATEMENTS = 100


class Helper(Struct, frozen=True):
    """A name that a proof defines. `let d_k = …` has the letter k, and `let S = …` has none."""

    letter: str
    body: Node


class Neighbours(Struct, frozen=True):
    """The words just before a span, and the one just after it."""

    before: list[str]
    after: str


class ReadChain(Struct):
    """A chain of a proof, with what the words around it mean for each of its links.

    A link is `worded` if it may be only English, and `doubtful` if words may change its meaning.
    """

    chain: Chain
    greedy: Chain  # with `G_t-1` as `G_{t-1}`
    is_labelled: bool = False  # by a left side that is not mathematics, before `lead`
    is_qualified: bool = False  # as in "the corrected v = …", which may be about the goal
    lead: str = "="
    continues: bool = False  # its first side is the last of the line above
    worded: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)
    defines: Name | None = None
    is_let: bool = False
    has_dots: bool = False  # as in G_1 <= G_2 <= … <= G_t


class Side(Struct, frozen=True):
    """One side of a chain, as it was read."""

    tree: Node
    greedy: Node  # with `G_t-1` read as `G_{t-1}`
    is_guessed: bool  # a sum's limits were left out, and have been filled in
    coordinates: tuple[Token, ...] = ()  # the i of each `g_{t,i}`


def expanded(node: Node, helpers: dict[str, Helper]) -> Node:
    """Return the formula with each helper's name replaced by what it stands for."""

    def change(each: Node) -> Node | None:
        """Return what a helper's name stands for, or None for any other node."""
        if not isinstance(each, Name) or each.name not in helpers:
            return None
        helper = helpers[each.name]
        if not helper.letter:
            return helper.body
        return substituted(helper.body, helper.letter, expanded(each.index or T, helpers))

    return rewrite(node, change) if helpers else node


def read_side(tokens: list[Token], vocabulary: Vocabulary) -> Side:
    """Return one side of a chain as a tree, or raise NotationError."""
    parser = Parser(tokens, vocabulary, implied_limits=True)
    tree = greedy = parser.expression()
    parser.finish()
    if any(token.text in "+-" and not token.spaced for token in tokens):
        with suppress(NotationError):
            (greedy,) = Parser(tokens, vocabulary, True, implied_limits=True).chain().sides
    return Side(tree, greedy, parser.has_guessed, tuple(parser.coordinates))


def read_sides(sides: list[list[Token]], vocabulary: Vocabulary) -> list[Side]:
    """Return each side of a chain. Raise NotationError if they are about different coordinates."""
    read = [read_side(side, vocabulary) for side in sides]
    refuse_two_coordinates([letter for side in read for letter in side.coordinates])
    return read


def a_step_back(formula: Node, vocabulary: Vocabulary) -> Node:
    """Return `rho*E + g^2` as code means it, with the E of the step before."""
    return at_step(formula, vocabulary.sequences - {"g"}, PREVIOUS)


class ChainReader:
    """Reads the spans of one proof. Its vocabulary grows by each helper that is defined."""

    def __init__(self, vocabulary: Vocabulary, subject: str) -> None:
        self.subject = subject
        self.helpers: dict[str, Helper] = {}
        self.vocabulary = vocabulary.extended(
            scalars=words.INDEX_LETTERS - vocabulary.spellings.keys(),
            spellings={name.swapcase(): name for name in vocabulary.sequences if len(name) == 1},
        )

    def read(
        self, span: list[Token], neighbours: Neighbours, last_side: Node | None
    ) -> Iterator[ReadChain | NotationError]:
        """Yield each chain in a span, or the error of a side that had to be read.

        A span with no relation yields nothing. One that begins with a relation continues from
        `last_side`, unless words come before it. A new name on the left of = becomes a helper.
        """
        sides, relations = split_sides(span)
        if not relations:
            return
        is_introduced = not sides[0] and relations[0].word and relations[1:]
        if is_introduced and self._helper_head(sides[1], neighbours):  # "the limit is L = …"
            sides, relations = sides[1:], relations[1:]
        if self._gives_a_letter_a_formula(*sides[:2]):
            neighbours = Neighbours(["let", *neighbours.before], neighbours.after)
        first, current = sides[0], self._opening(sides[0], relations[0], neighbours, last_side)
        if isinstance(current, NotationError):
            if self._must_be_read(first, sides, ""):
                yield current
            current = None
        is_label = current is None and self._is_label(first, neighbours)
        for place, (relation, tokens) in enumerate(zip(relations, sides[1:], strict=True)):
            is_last = place == len(relations) - 1
            try:
                side = read_side(tokens, self.vocabulary)
            except NotationError as error:
                if current:
                    yield current
                after = neighbours.after if is_last else ""
                if not relation.word and self._must_be_read(tokens, sides, after):
                    yield error
                current, is_label = None, False
                continue
            if current:
                _extend(current, relation, side)
            else:
                current = _begun(side)
                current.is_labelled, current.lead = is_label, relation.text
                if is_label and relation.text == "=" and not relation.word:
                    current.defines = self._define(first, side.tree, neighbours)
                    current.is_let = bool(words.DEFINING.intersection(neighbours.before))
        if current:
            self._weigh(current, span, neighbours)
            yield current

    def lone_value(self, span: list[Token]) -> Node | None:
        """Return the span's last side as a tree, or None if it is not mathematics."""
        sides, _ = split_sides(span)
        try:
            return read_side(sides[-1], self.vocabulary).tree
        except NotationError:
            return None

    def _gives_a_letter_a_formula(self, left: list[Token], right: list[Token]) -> bool:
        """Say whether an index letter is given a formula: `T = 1 - rho^t`, not `T = t + 1`."""
        is_letter = len(left) == 1 and left[0].text in words.INDEX_LETTERS - {"t"}
        named = {token.text for token in right} - words.INDEX_LETTERS
        return is_letter and not named.isdisjoint(self.vocabulary.spellings)

    def _opening(
        self, tokens: list[Token], relation: Token, neighbours: Neighbours, last_side: Node | None
    ) -> ReadChain | NotationError | None:
        """Return a chain of the first side alone, its error, or None if it is a label or new name.

        If the side is empty or dots, begin with `last_side`. Return None if that is None or words
        come before the span.
        """
        if not tokens or tokens[0].text in DOTS:
            if last_side is None or neighbours.before:
                return None
            begun = _begun(Side(last_side, last_side, False))
            begun.continues = True
            return begun
        if self._helper_head(tokens, neighbours) and relation.text == "=":
            return None
        try:
            begun = _begun(read_side(tokens, self.vocabulary))
        except NotationError as error:
            is_cut_by_words = tokens[0].text in OPERATORS and neighbours.before
            return None if is_cut_by_words or self._is_label(tokens, neighbours) else error
        if _is_one_word([*tokens, relation]) and begun.chain.sides[0] != Name(self.subject):
            begun.worded.add(0)
        word = neighbours.before[-1] if neighbours.before else ""
        if word in words.BEFORE_AN_OPERAND:
            begun.worded.add(0)
        if word in words.QUALIFIERS and len(tokens) == 1:
            begun.is_qualified = True
            begun.doubtful.add(0)
        return begun

    def _is_label(self, tokens: list[Token], neighbours: Neighbours) -> bool:
        """Say whether a side is words, or a name of the learner's own such as `eta_t`."""
        if not tokens:
            return bool(neighbours.before)
        outside = (tokens[place] for place in top_level(tokens))
        has_operator = any(token.text in OPERATORS - {"_", "^"} for token in outside)
        return tokens[0].kind == "word" and not has_operator and not self._is_function(tokens[0])

    def _is_function(self, token: Token) -> bool:
        """Say whether the token names a function, and no quantity of the exercise."""
        return token.text in spellings.FUNCTIONS and token.text not in self.vocabulary.spellings

    def _must_be_read(self, tokens: list[Token], sides: list[list[Token]], after: str) -> bool:
        """Say whether a side that could not be read matters, or is only commentary.

        Commentary is a side that runs into words or dots, a line about indices alone, or a general
        fact in letters of its own, such as x^2 >= 0.
        """
        if not tokens or tokens[-1].text in DOTS or (after and tokens[-1].text in OPERATORS):
            return False
        named = {token.text for side in sides for token in side if token.kind == "word"}
        known = self.vocabulary.spellings
        is_of_the_run = any(known.get(word) in self.vocabulary.sequences for word in named)
        has_own_letters = any(len(word) == 1 and word not in known for word in named)
        if has_own_letters and not is_of_the_run:
            return False
        return bool(named - words.INDEX_LETTERS - spellings.SUM_WORDS)

    def _helper_head(self, tokens: list[Token], neighbours: Neighbours) -> Name | None:
        """Return a left side such as `S` or `d_t` if its name is new, or else None.

        A subscript must be one index letter. An index letter other than t may itself be the new
        name, after "let" or with a subscript.
        """
        texts = [token.text for token in tokens if token.text not in "_{}[]()"]
        if not texts or tokens[0].kind != "word" or self._is_function(tokens[0]):
            return None
        name, *subscript = texts
        is_let = bool(words.DEFINING.intersection(neighbours.before))
        spare_letters = words.INDEX_LETTERS - {"t"} - self.vocabulary.sequences
        is_spare = name in spare_letters and bool(subscript or is_let)
        is_known = name in self.vocabulary.spellings or self.vocabulary.split(name)
        if name in self.helpers or (is_known and not is_spare):
            return None
        if not subscript:
            return None if is_known and name in "kn" else Name(name)
        is_general = len(subscript) == 1 and subscript[0] in words.INDEX_LETTERS
        return Name(name, Name(subscript[0])) if is_general else None

    def _define(self, tokens: list[Token], body: Node, neighbours: Neighbours) -> Name | None:
        """Make a new name stand for `body`, and return it. Return None if it is not new."""
        head = self._helper_head(tokens, neighbours)
        if head is None:
            return None
        body = expanded(body, self.helpers)
        if len(free_names(body)) > MOST_NAMES:
            raise PastLimit(f"A helper may stand for at most {MOST_NAMES} names.")
        letter = head.index.name if isinstance(head.index, Name) else ""
        self.helpers[head.name] = Helper(letter, body)
        scalars, sequences = ([], [head.name]) if letter else ([head.name], [])
        self.vocabulary = self.vocabulary.extended(scalars, sequences)
        return head

    def _weigh(self, read: ReadChain, span: list[Token], neighbours: Neighbours) -> None:
        """Mark the links that the words around the span make `doubtful`, and set `has_dots`.

        A `worded` link with no words around it is as a rule made only doubtful. If a word such as
        "squared" follows the span, drop the last link.
        """
        links = range(len(read.chain.relations))
        read.has_dots = any(is_relation(a) and b.text in DOTS for a, b in pairwise(span))
        if not neighbours.before and not neighbours.after and not _is_one_word(span[:2]):
            read.doubtful |= read.worded  # "G_t is c^2" is all of its clause
            read.worded = set()
        is_denied = words.DENIALS.intersection(neighbours.before)
        if is_denied or any(token.word and token.text in OPERATORS for token in span):
            read.doubtful.update(links)
        ends_in_words = neighbours.after not in ("", "(", *words.AFTER_A_STATEMENT)
        if ends_in_words or span[-1].word:
            read.doubtful.update(links[-1:])
        if neighbours.after in words.ARITHMETIC and links:  # "c squared" is not c
            for reading in ("chain", "greedy"):
                chain = getattr(read, reading)
                setattr(read, reading, Chain(chain.sides[:-1], chain.relations[:-1]))


def split_sides(span: list[Token]) -> tuple[list[list[Token]], list[Token]]:
    """Return (a span's sides, the relations between them). `a = … = b` is `a = b`."""
    sides: list[list[Token]] = []
    relations: list[Token] = []
    start = 0
    for place in top_level(span):
        if is_relation(span[place]) and span[place].word != "limits":
            side, start = span[start:place], place + 1
            if relations and [token.text in DOTS for token in side] == [True]:
                if span[place].text != "=":
                    relations[-1] = span[place]
                continue
            sides.append(side)
            relations.append(span[place])
    return [*sides, span[start:]], relations


def _is_one_word(tokens: list[Token]) -> bool:
    """Say whether the tokens are like "step =", where the word may be only English."""
    return len(tokens) == 2 and len(tokens[0].text) > 1 and is_relation(tokens[1])


def _begun(side: Side) -> ReadChain:
    """Return a chain of just this side, its first link doubtful if a sum's limits were guessed."""
    begun = ReadChain(Chain((side.tree,)), Chain((side.greedy,)))
    if side.is_guessed:
        begun.doubtful.add(0)
    return begun


def _extend(read: ReadChain, relation: Token, side: Side) -> None:
    """Add a relation and a side to the end of the chain.

    A relation typed as words makes the link `worded`, or `doubtful` if it is an arrow. A side with
    guessed limits makes the links on both sides of it doubtful.
    """
    link = len(read.chain.relations)
    read.chain = read.chain.joined(relation.text, Chain((side.tree,)))
    read.greedy = read.greedy.joined(relation.text, Chain((side.greedy,)))
    if relation.word:
        (read.doubtful if relation.text == "→" else read.worded).add(link)
    if side.is_guessed:
        read.doubtful |= {link, link + 1}
