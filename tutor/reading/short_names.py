"""Which words are names, where no exercise says: in `calc`, a loss, or mathematics in prose."""

from itertools import pairwise

from tutor.notation import tables
from tutor.notation.tokens import Token
from tutor.notation.vocabulary import Vocabulary
from tutor.reading import words

LONGEST_SHORT_NAME = 8


def open_vocabulary(text: str, has_vectors: bool = False) -> Vocabulary:
    """Every short name in `text`. Letters that also stand alone multiply: `ab` beside `a + b`."""
    tokens = [*words.tokens_of(text), Token("end", "", len(text))]
    scalars, sequences = _short_words(tokens)
    atoms = {word for word in scalars | sequences if len(word) == 1 or word in tables.GREEK}
    letters = Vocabulary(atoms)
    atoms |= _vouched_for(scalars, atoms)
    pieces = Vocabulary(atoms)
    scalars = {word for word in scalars if not pieces.split(word)}
    sequences = {word for word in sequences if word in atoms or not letters.split(word)}
    if has_vectors:
        atoms, sequences = atoms - {"T"}, sequences - {"T"}  # which transposes
    return Vocabulary(scalars | atoms, sequences | _with_hats(tokens), has_vectors=has_vectors)


def _short_words(tokens: list[Token]) -> tuple[set[str], set[str]]:
    """Those without a subscript, and those with one. A word that is called is neither."""
    scalars, sequences, called = set(), set(), set()
    for token, after in pairwise(tokens):
        word = token.text
        if token.kind != "word" or len(word) > LONGEST_SHORT_NAME or _is_reserved(word):
            continue
        if after.text in ("_", "[") or (after.kind == "number" and not after.spaced):
            sequences.add(word)
        elif after.text == "(" and len(word) > 1 and word not in tables.GREEK:
            called.add(word)
        else:
            scalars.add(word)
    return scalars - called, sequences


def _vouched_for(scalars: set[str], atoms: set[str]) -> set[str]:
    """In `x^2 + xy`, the x that stands alone shows that y is a name too."""
    pairs = (word for word in scalars if len(word) == 2 and atoms & set(word))
    return {letter for pair in pairs for letter in pair}


def _with_hats(tokens: list[Token]) -> set[str]:
    texts = (token.text for token in tokens if token.text != "_")
    return {f"{stem}_hat" for stem, after in pairwise(texts) if after == "hat"}


def _is_reserved(word: str) -> bool:
    tabled = (tables.FUNCTIONS, tables.NUMBER_WORDS, tables.SUM_WORDS, words.ARITHMETIC)
    is_dropped = (word.lower(),) in words.BEFORE_A_VALUE
    if word in tables.CONSTANTS or word.lower() == "or" or is_dropped:
        return True
    return any(word.lower() in table for table in tabled)
