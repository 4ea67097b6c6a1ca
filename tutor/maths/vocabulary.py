"""The names that a formula may use, however they are spelled.

An exercise or a rule declares its names. For `calc`, a loss, or mathematics in prose,
`open_vocabulary` works them out from the text itself.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cache
from itertools import pairwise

from tutor.maths import spellings, words
from tutor.maths.functions import function_spellings
from tutor.maths.tokens import Token, closing, tokenize

LONGEST_SPELLING = 12  # in tokens
LONGEST_SHORT_NAME = 8  # in letters, where no exercise declares the names


class Vocabulary:
    """The names and functions that the parser knows in one place.

    `sequences` take a subscript and `scalars` do not. `aliases` gives a name's other forms.

    Unless it `has_vectors`, any vector that is typed must come to a single number, as in a norm.
    With `for_author`, letters never run together into a product, so a typo cannot pass for one.
    """

    def __init__(
        self,
        scalars: Iterable[str] = (),
        sequences: Iterable[str] = (),
        aliases: Mapping[str, Iterable[str]] | None = None,
        runs: Iterable[str] = (),
        for_author: bool = False,
        has_vectors: bool = False,
    ) -> None:
        self.has_vectors = has_vectors
        self.functions = function_spellings(has_vectors, for_author)
        self.for_author = for_author
        self.sequences = frozenset(sequences)
        self.scalars = frozenset(scalars) - self.sequences
        self.runs = {spelling(run).casefold(): run for run in runs}
        known = sorted(self.scalars | self.sequences)
        self.spellings = {name: name for name in spellings.CONSTANTS} | {"nan": "undefined"}
        for name in known:
            self.spellings |= {spelling(alias): name for alias in (aliases or {}).get(name, ())}
        self.spellings |= {spelling(name): name for name in known}
        self._prefixes = {key[:end] for key in self.spellings for end in range(len(key))}

    def extended(
        self,
        scalars: Iterable[str] = (),
        sequences: Iterable[str] = (),
        spellings: Mapping[str, str] | None = None,
    ) -> "Vocabulary":
        """Return a copy with more names. The extra `spellings` give way to any that are in use."""
        wider, scalars = copy(self), list(scalars)
        added = {name: name for name in (*scalars, *sequences)}
        added |= {spelling(name): name for name in scalars if name.isascii()}
        wider.sequences = self.sequences | frozenset(sequences)
        wider.scalars = (self.scalars | frozenset(scalars)) - wider.sequences
        wider.spellings = {**(spellings or {}), **self.spellings, **added}
        wider._prefixes = self._prefixes | {key[:end] for key in added for end in range(len(key))}
        return wider

    def match(self, tokens: list[Token], start: int) -> tuple[str, int] | None:
        """Return (the longest known name at `start`, the index after it), or None."""
        found = None
        for key, end in _prefix_spellings(tokens[start : start + LONGEST_SPELLING]):
            if key in self.spellings:
                found = self.spellings[key], start + end
            elif key not in self._prefixes:
                break
        return found

    def match_run(self, tokens: list[Token], start: int) -> tuple[str, int] | None:
        """Return (run, the index after its dot) for a prefix such as `A.` at `start`, or None."""
        for key, end in _prefix_spellings(
            tokens[start : start + LONGEST_SPELLING] if self.runs else []
        ):
            if (
                key.casefold() in self.runs
                and start + end < len(tokens)
                and tokens[start + end].text == "."
            ):
                return self.runs[key.casefold()], start + end + 1
        return None

    def split(self, word: str) -> list[str] | None:
        """Return `word` as the fewest known names run together, as ["t", "c"] for "tc", or None.

        A piece may also be sqrt, ln or pi, but no other constant. It is always None for an author,
        and for a word of more than `LONGEST_SPELLING` letters.
        """
        if self.for_author:
            return None
        pieces = (self.spellings.keys() - spellings.CONSTANTS) | {"sqrt", "ln", "pi"}
        best: dict[int, list[str]] = {0: []}
        for end in range(1, min(len(word), LONGEST_SPELLING) + 1):
            ways = [[*way, word[at:end]] for at, way in best.items() if word[at:end] in pieces]
            if ways:
                best[end] = min(ways, key=len)
        return best.get(len(word))


@cache
def spelling(name: str) -> str:
    """Return the key that all ways to type a name share: "beta2" for `beta_2` and for `β₂`."""
    return max((key for key, _ in _prefix_spellings(tokenize(name))), key=len, default=name)


def _prefix_spellings(tokens: list[Token]) -> Iterator[tuple[str, int]]:
    """Yield (spelling key, number of tokens) for each prefix of the tokens that could be a name."""
    key, depth, previous = "", 0, ""
    for count, token in enumerate(tokens, 1):
        if token.text == "{" and previous in ("_", "^"):
            depth += 1
        elif token.text == "}" and depth:
            depth -= 1
        elif token.text != "_":
            apart = token.spaced and token.kind != "symbol" and previous.isalnum()
            key += f" {token.text}" if apart else token.text
        previous = token.text
        if depth == 0 and token.text != "_":
            yield key, count


def open_vocabulary(text: str, has_vectors: bool = False) -> Vocabulary:
    """Return a vocabulary whose names are the short words of `text`.

    Reserved words and those called as functions are left out, and a word with a subscript is a
    sequence. Letters that also stand alone multiply: `ab` is a product in a text that has `a + b`.
    """
    tokens = [*words.tokens_of(text), Token("end", "", len(text))]
    scalars, sequences = _short_words(tokens)
    atoms = {word for word in scalars | sequences if len(word) == 1 or word in spellings.GREEK}
    letters = Vocabulary(atoms)
    atoms |= _letters_of_pairs(scalars, atoms)
    pieces = Vocabulary(atoms)
    scalars = {word for word in scalars if not pieces.split(word)}
    sequences = {word for word in sequences if word in atoms or not letters.split(word)}
    if has_vectors:
        atoms, sequences = atoms - {"T"}, sequences - {"T"}  # which transposes
    return Vocabulary(scalars | atoms, sequences | _hatted_names(tokens), has_vectors=has_vectors)


def _short_words(tokens: list[Token]) -> tuple[set[str], set[str]]:
    """Return the words that could be names, as (those without a subscript, those with one).

    Long and reserved words are in neither, and a word that is ever called as a function is not
    among the first. `g[1]` and `g1` count as having a subscript.
    """
    scalars, sequences, called = set(), set(), set()
    for place, (token, after) in enumerate(pairwise(tokens)):
        word = token.text
        if token.kind != "word" or len(word) > LONGEST_SHORT_NAME or _is_reserved(word):
            continue
        if word.lower() in spellings.FUNCTIONS and _has_an_argument(tokens, place):
            called.add(word)
        elif after.text in ("_", "[") or (after.kind == "number" and not after.spaced):
            sequences.add(word)
        elif after.text == "(" and len(word) > 1 and word not in spellings.GREEK:
            called.add(word)
        else:
            scalars.add(word)
    return scalars - called, sequences


def _has_an_argument(tokens: list[Token], place: int) -> bool:
    """Say whether the word at `place` is applied to something, as in `tanh x` or `tanh^2(x)`."""
    if tokens[place + 1].text == "^":
        place = min(closing(tokens, place + 2), len(tokens) - 2)
    after = tokens[place + 1]
    if after.kind == "number":
        return after.spaced
    return after.kind == "word" or after.text in ("(", "{", "√", "frac")


def _letters_of_pairs(scalars: set[str], atoms: set[str]) -> set[str]:
    """Return the letters of each two-letter word that holds a letter already among `atoms`.

    In `x^2 + xy`, the x that stands alone shows that y is a name too.
    """
    pairs = (word for word in scalars if len(word) == 2 and atoms & set(word))
    return {letter for pair in pairs for letter in pair}


def _hatted_names(tokens: list[Token]) -> set[str]:
    """Return the names that wear a hat in these tokens, such as "v_hat"."""
    texts = (token.text for token in tokens if token.text != "_")
    return {f"{stem}_hat" for stem, after in pairwise(texts) if after == "hat"}


def _is_reserved(word: str) -> bool:
    """Say whether a word already has a meaning, as "sqrt", "pi" and "about" do, so is no name."""
    tabled = spellings.RESERVED_WORDS, spellings.NUMBER_WORDS, spellings.SUM_WORDS, words.ARITHMETIC
    is_small = len(word) > 2 and word.lower() in words.SMALL_WORDS
    if word in spellings.CONSTANTS or word.lower() == "or" or is_small:
        return True
    return any(word.lower() in table for table in tabled)
