"""The state that the parts of the parser share, and the part that reads names.

`Grammar` declares what `calls.py` and the functions here may ask of `Parser`, which imports them.
"""

from abc import ABC, abstractmethod

from tutor.errors import NotationError, suggestion
from tutor.maths import spellings
from tutor.maths.functions import FUNCTIONS, RESERVED
from tutor.maths.tokens import Cursor, Token, closing
from tutor.maths.tree import PREVIOUS, Add, Call, Name, Node, T, difference, names
from tutor.maths.vocabulary import Vocabulary

STEP_LETTERS = frozenset("tkijnNT") | {"tau"}
STEP_WORDS = {"new": T, "old": PREVIOUS, "prev": PREVIOUS}


class Grammar(Cursor, ABC):
    """A parser's state, and the rules of the grammar that its parts call on.

    With `greedy_subscripts`, `G_t-1` is read as `G_{t-1}`. With `implied_limits`, a sum without
    limits goes from 1 to t.
    """

    def __init__(
        self,
        tokens: list[Token],
        vocabulary: Vocabulary,
        greedy_subscripts: bool = False,
        implied_limits: bool = False,
    ) -> None:
        super().__init__(tokens)
        self.vocabulary = vocabulary
        self.greedy_subscripts = greedy_subscripts
        self.implied_limits = implied_limits
        self.has_guessed = False  # whether a sum's limits had to be supplied
        self.vector_at: int | None = None  # where the first operation on vectors is
        self.coordinates: list[Token] = []  # the i of each g_{t,i}, which the tree leaves out
        self.vector_sums: list[tuple[Token, Token]] = []  # the brackets of each sum(v)
        self.unknown: list[Token] = []  # letters that a sum may yet claim as its counter

    def bind(self, variable: str, since: int) -> None:
        """Accept `variable` as a counter or an unknown, wherever it was read from offset `since`.

        Raise NotationError if it counts the i of `g_{t,i}` among vectors, as the tree has no i.
        """
        for letter in self.coordinates:
            if self.vocabulary.has_vectors and letter.text == variable and letter.at >= since:
                raise NotationError(
                    "To add up a vector's entries, write sum(g_1) or sum(g_1[i], i, 1, 2).",
                    letter.at,
                )
        self.unknown = [each for each in self.unknown if each.text != variable or each.at < since]

    def note_a_vector(self, token: Token) -> None:
        """Record where an operation on vectors is, unless an earlier one has been recorded."""
        if self.vector_at is None:
            self.vector_at = token.at

    def function(self) -> str | None:
        """Return the name of the function that the next word spells, or None if it is not one.

        A name of the same spelling hides the function, except a `RESERVED` one before a bracket.
        trace and det count only before a bracket or a known capital name, and an author's own name
        always hides them.
        """
        word, known = self.peek().text, self.vocabulary
        function = known.functions.get(word.lower())
        if function is None:
            return None
        if FUNCTIONS[function].is_often_a_name:
            after = self.peek(1)
            is_called = after.text == "[" or (after.text == "(" and not after.spaced)
            if word in known.spellings:
                is_own_name = known.for_author or not is_called
            else:  # `det H` is a call, and `det = 96` is not
                is_matrix = after.text[:1].isupper() and after.text in known.spellings
                is_own_name = not (is_called or is_matrix)
        elif function in RESERVED:
            is_own_name = word in known.spellings and self.peek(1).text != "("
        else:
            is_own_name = bool(
                known.match(self.tokens, self.place) or known.match_run(self.tokens, self.place)
            )
        return None if is_own_name else function

    @abstractmethod
    def expression(self) -> Node:
        """Read terms that are added and subtracted, and return their tree."""

    @abstractmethod
    def product(self) -> Node:
        """Read factors that are multiplied and divided, and return their tree."""

    @abstractmethod
    def atom(self) -> Node:
        """Read a number, a name, a call or a group, and return its tree."""

    @abstractmethod
    def group(self) -> Node:
        """Read an expression in brackets or bars, and return the tree of what is inside."""

    @abstractmethod
    def script(self) -> Node:
        """Read one subscript or LaTeX argument: a group, a number or a bare name."""

    @abstractmethod
    def arguments(self) -> list[Node]:
        """Read what a function is applied to, with or without brackets, and return the trees."""


def is_name(parser: Grammar) -> bool:
    """Say whether the next word is a letter, a known name, or several names run together."""
    word = parser.peek().text
    return bool(
        len(word) == 1
        or word in spellings.GREEK
        or parser.vocabulary.match_run(parser.tokens, parser.place)
        or parser.vocabulary.match(parser.tokens, parser.place)
        or parser.vocabulary.split(word)
    )


def read_bare_name(parser: Grammar) -> str:
    """Read a name without its subscript, and return its standard spelling.

    Of names run together, only the first is read. An unknown letter is accepted for now, as a sum
    may yet claim it for its counter, but any other unknown word raises NotationError.
    """
    token = parser.peek()
    if token.kind != "word" or not is_name(parser):
        raise unknown_name(parser, token) if token.kind == "word" else parser.unexpected()
    if found := parser.vocabulary.match(parser.tokens, parser.place):
        name, parser.place = found
        return name
    if len(pieces := parser.vocabulary.split(token.text) or []) > 1:
        parser.split_token(pieces)
        return read_bare_name(parser)
    parser.unknown.append(parser.take())
    return token.text


def read_name(parser: Grammar) -> Node:
    """Read a name with any run and subscript, such as `A.g_{t-1}`, and return its tree.

    `v_inf` gives the call `limit(v_t)`, and a vector's `z_k` gives `entry(z, k)`. Of names run
    together, only the first is read.
    """
    run = None
    if prefix := parser.vocabulary.match_run(parser.tokens, parser.place):
        run, parser.place = prefix
    if found := parser.vocabulary.match(parser.tokens, parser.place):
        name, parser.place = found
    elif len(pieces := parser.vocabulary.split(parser.peek().text) or []) > 1:
        parser.split_token(pieces)
        return parser.atom()
    else:
        name = read_bare_name(parser)
    if name not in parser.vocabulary.sequences:
        if parser.peek().text == "_":
            if _is_entry_subscript(parser, name):
                parser.take()
                return Call("entry", (Name(name, None, run), parser.script()))
            if parser.unknown and parser.unknown[-1].text == name:
                raise unknown_name(parser, parser.unknown[-1])
            raise parser.error(f'"{name}" takes no subscript here.')
        return Name(name, None, run)
    run = run or _run_subscript(parser)
    index = _subscript(parser)
    run = run or _run_subscript(parser)
    if index == Name("inf"):
        return Call("limit", (Name(name, T, run),))
    return Name(name, index, run)


def _is_entry_subscript(parser: Grammar, name: str) -> bool:
    """Say whether the `_` after `name` picks an entry of a vector, as in `z_k`.

    The name must be among the `scalars` of a vocabulary with vectors. The subscript's names must be
    single letters other than t, and only an author may give a plain number.
    """
    if not parser.vocabulary.has_vectors or name not in parser.vocabulary.scalars:
        return False
    script = parser.tokens[parser.place + 1 : closing(parser.tokens, parser.place + 1) + 1]
    letters = {token.text for token in script if token.kind == "word"}
    if not letters:
        return parser.vocabulary.for_author  # a learner may be counting from 0
    return "t" not in letters and all(len(letter) == 1 for letter in letters)


def _run_subscript(parser: Grammar) -> str | None:
    """Read the run in `G_B`, `G_{B}` or `G[B]` and return its name, or None if none is next."""
    if not parser.vocabulary.runs:
        return None
    texts = [parser.peek(ahead).text.casefold() for ahead in range(4)]
    for run in parser.vocabulary.runs:
        for form in (["_", run], ["_", "{", run, "}"], ["[", run, "]"]):
            if texts[: len(form)] == form:
                parser.place += len(form)
                return parser.vocabulary.runs[run]
    return None


def _subscript(parser: Grammar) -> Node | None:
    """Read the step after a sequence's name, as in `g_t`, `g1` or `g[t-1]`; None if it has none."""
    token = parser.peek()
    lowered = parser.accept("_")
    if parser.peek().text in spellings.BRACKETS and (lowered or _is_step_in_brackets(parser)):
        return _bracketed_subscript(parser)
    if lowered and parser.peek().text in STEP_WORDS:
        return STEP_WORDS[parser.take().text]
    written_on = not token.spaced and (token.text.isdigit() or token.text in {*STEP_LETTERS, "inf"})
    if not lowered and not written_on:
        return None
    index = parser.script()
    if parser.greedy_subscripts and parser.peek().text in ("+", "-") and not parser.peek().spaced:
        if parser.take().text == "+":
            return Add((index, parser.script()))
        return difference(index, parser.script())
    return index


def _is_step_in_brackets(parser: Grammar) -> bool:
    """Say whether the next bracket is a subscript, as in `g[…]` and `g(t-1)` but not `g(1-rho)`."""
    inside = parser.tokens[parser.place + 1 : closing(parser.tokens, parser.place)]
    is_step = all(t.text.isdigit() or t.text in {*STEP_LETTERS, *"+-,"} for t in inside)
    return parser.peek().text == "[" or (parser.peek().text == "(" and is_step)


def _bracketed_subscript(parser: Grammar) -> Node:
    """Read a subscript in brackets and return its step, dropping any coordinate: t for `{t,i}`."""
    opening = parser.take()
    if parser.peek().text in STEP_WORDS:
        index = STEP_WORDS[parser.take().text]
    else:
        # Every coordinate runs alone, so its index, i, adds nothing.
        if parser.accept_all("i", ","):
            parser.coordinates.append(parser.tokens[parser.place - 2])
        index = parser.expression()
        for letter in "ij":
            if parser.accept_all(",", letter):
                parser.coordinates.append(parser.previous())
    parser.close(opening)
    if parser.accept_all("[", "i", "]"):
        parser.coordinates.append(parser.tokens[parser.place - 2])
    refuse_two_coordinates(parser.coordinates)
    if any(name.name in parser.vocabulary.sequences for name in names(index)):
        raise NotationError("A subscript counts steps, as in g_1 or g_{t-1}.", opening.at)
    return index


def refuse_two_coordinates(letters: list[Token]) -> None:
    """Raise NotationError if the letters used for coordinates are not all the same."""
    if len({letter.text for letter in letters}) > 1:
        raise NotationError("I read one coordinate at a time. Use one letter.", letters[-1].at)


def unknown_name(parser: Grammar, token: Token) -> NotationError:
    """Return the error for an unknown name or function, with a hint at what was meant."""
    word = token.text
    after = next((t for t in parser.tokens if t.at > token.at), token)
    if after.text == "(" and len(word) > 1:
        available = parser.vocabulary.functions
        listed = [name for name in FUNCTIONS if name in available and FUNCTIONS[name].is_listed]
        hint = f"{suggestion(word, available)} I know {', '.join(listed[:-1])} and {listed[-1]}."
        return NotationError(f'I do not know the function "{word[:40]}".{hint}', token.at)
    hint = suggestion(word, parser.vocabulary.scalars | parser.vocabulary.sequences)
    if not hint and parser.vocabulary.for_author:
        hint = ' Add it to "given", "symbols" or "let", or put * between two names.'
    hint = hint or " Type a number or a formula, with no other words."
    return NotationError(f'I do not know "{word[:40]}" here.{hint}', token.at)
