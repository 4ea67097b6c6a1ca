"""Which option an answer picks: by its letter, or by words that plainly pick one."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.reading.letters import DENYING, leading_letter, mentions, tidied, words_in
from tutor.maths import words
from tutor.maths.spellings import GREEK

Stems = tuple[str, ...]

SHORTEST_OPENING = 3  # words of an option that are enough to pick it
SHORTEST_ABRIDGEMENT = 5  # in words, of which there must be two for each that is left out
UNDECIDED = words.HEDGES | {"both"}

_GREEK = {ord(letter): f" {name} " for name, letter in GREEK.items()}
_CLAUSE_BREAK = re.compile(r"[,;:()]|[.!](?:\s|$)|\s[-–—]+\s")
_REASON = re.compile(r"\b(?:since|because)\b")
_EXPLANATION = re.compile(rf"\b(?:{'|'.join(words.BEFORE_AN_EXPLANATION)})\b")


class Wording(Struct, frozen=True):
    """An option as its author wrote it, as it is shown, and in other words."""

    written: str
    shown: str
    others: tuple[str, ...] = ()


def picked_option(text: str, options: Sequence[Wording], context: str) -> int:
    """Return the place of the option that the text picks, or raise NotationError if it is unclear.

    The words of `context` may stand around an option's own.
    """
    reader = _OptionReader(options, context)
    if (place := reader.whole(tidied(text))) is not None:
        return place
    words.refuse_a_question(text)
    for place in (reader.letter(text), reader.sentence(tidied(text)), reader.abridged(text)):
        if place is not None:
            return place
    last = ascii_uppercase[len(options) - 1]
    letters = "A or B" if last == "B" else f"A to {last}"
    raise NotationError(f"I cannot tell which option you mean. Type its letter, {letters}.")


def proper_names(text: str) -> list[str]:
    """Return the words that have two capitals or more, such as AdaGrad."""
    return re.findall(r"\b[A-Z]\w*[A-Z]\w*", text)


class _OptionReader:
    """Finds an option in a text. Each way of reading returns its place, or None."""

    def __init__(self, options: Sequence[Wording], context: str) -> None:
        self.texts = [stems_of(option.shown) for option in options]
        self.claims = [stems_of(_REASON.split(option.shown)[0]) for option in options]
        self.letters = list(ascii_uppercase[: len(options)])
        self.context = context
        self.filler = set(stems_of(f"{words.FILLER} {context}")) - words.NEGATIONS
        self.verbatim: dict[str, int] = {}
        self.phrases: dict[Stems, int] = {}
        for place, option in enumerate(options):
            for form in (option.written, option.shown):
                self.verbatim[_squeezed(form)] = place
            for phrase in (option.shown, *option.others, *_synonyms(option.written)):
                self.phrases[stems_of(phrase)] = place
        for text in self.texts:
            if not text or self.texts.count(text) > 1:  # options that differ only in their symbols
                self.phrases.pop(text, None)

    def whole(self, text: str) -> int | None:
        """Return the option that `text` is all of, or the opening of."""
        if _squeezed(text) in self.verbatim:
            return self.verbatim[_squeezed(text)]
        stems = stems_of(text)
        opened = [place for place, own in enumerate(self.texts) if own[: len(stems)] == stems]
        is_opening = len(stems) >= SHORTEST_OPENING and len(opened) == 1
        return self.phrases.get(stems, opened[0] if is_opening else None)

    def letter(self, text: str) -> int | None:
        """Return the option whose letter alone is affirmed, unless some words pick another."""
        letter, rest = leading_letter(text) or ("", "")
        if letter.upper() in self.letters and (named := self.whole(rest)) is not None:
            return named if self.letters[named] == letter.upper() else None
        found = mentions(text, self.letters, self.context)
        if not found or len(found.affirmed) != 1:
            return None
        place = self.letters.index(min(found.affirmed))
        picks = {read(each) for each in found.remarks for read in (self.whole, self.clause)}
        return place if picks <= {None, place} else None

    def sentence(self, text: str) -> int | None:
        """Return the option that the first clause picks, if no later one picks another."""
        stems = stems_of(text)
        if UNDECIDED.intersection(stems):
            return None
        first, *later = _CLAUSE_BREAK.split(_EXPLANATION.split(text)[0].lstrip("("))
        place = self.clause(first)
        mentioned, _ = self._found(stems)
        if "but" in stems and set(mentioned) - {place}:
            return None
        return place if all(self._agrees(clause, place) for clause in later) else None

    def abridged(self, text: str) -> int | None:
        """Return the one option that the text is with some words left out, but never a negation."""
        stems = stems_of(text)
        fitting = [
            place
            for place, own in enumerate(self.texts)
            if _abridges(stems, own) or self._sums_up(stems, place)
        ]
        return fitting[0] if len(fitting) == 1 and "?" not in text else None

    def _sums_up(self, stems: Stems, place: int) -> bool:
        """Say whether the words are all in an option's claim, and have the one that sets it apart.

        So "eps squared" sums up "The square of the old eps", beside "The root of the old eps".
        """
        claim = set(self.claims[place])
        own = claim.difference(*(each for at, each in enumerate(self.claims) if at != place))
        is_simple = claim.isdisjoint({"and", "but", "from", "than", *_REVERSING})
        return is_simple and len(own) == 1 and own < set(stems) <= claim

    def _agrees(self, clause: str, place: int | None) -> bool:
        """Say whether a later clause leaves the option at `place` picked."""
        picked = self.clause(clause)
        return picked == place if picked is not None else stems_of(clause)[:1] != ("no",)

    def clause(self, text: str) -> int | None:
        """Return the one option that a clause names or, of two, the one that it does not deny."""
        stems = stems_of(text)
        affirmed = tuple(stem for stem in stems if stem not in words.NEGATIONS)
        found, rest = self._found(affirmed)
        if len(set(found)) != 1 or not set(rest) <= self.filler:
            return None
        negations = len(stems) - len(affirmed)
        if negations == 0:
            return found[0]
        leaves_one = negations == 1 and len(self.texts) == 2 and len(found) == 1
        return 1 - found[0] if leaves_one else None

    def _found(self, stems: Stems) -> tuple[list[int], list[str]]:
        """Return (the options whose phrases stand in `stems`, the words left over)."""
        found, rest, at = [], [], 0
        while at < len(stems):
            fits = [phrase for phrase in self.phrases if stems[at : at + len(phrase)] == phrase]
            longest = max(fits, key=len, default=())
            if len("".join(longest)) > 1:
                found.append(self.phrases[longest])
                at += len(longest)
            else:
                rest.append(stems[at])
                at += 1
        return found, rest


def _abridges(stems: Stems, option: Stems) -> bool:
    """Say whether the words are most of an option's opening, in order and with its negations."""
    matched, skipped = 0, []
    for word in option:
        if matched == len(stems):
            break
        if word == stems[matched]:
            matched += 1
        else:
            skipped.append(word)
    is_enough = matched == len(stems) >= max(SHORTEST_ABRIDGEMENT, 2 * len(skipped))
    return is_enough and _REVERSING.isdisjoint(skipped)


def _synonyms(option: str) -> tuple[str, ...]:
    """Return the other ways to say an option that is yes, no, true or false."""
    if option.casefold() in ("yes", "true"):
        return words.YES
    return words.NO if option.casefold() in ("no", "false") else ()


def _squeezed(text: str) -> str:
    """Return the text in lower case, without spaces or backticks."""
    return re.sub(r"[\s`]", "", text.casefold().replace("−", "-"))


def stems_of(text: str) -> Stems:
    """Return the words without articles or endings, so that "squares" and "squared" are one."""
    return tuple(
        word if word in UNDECIDED else re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word)
        for word in words_in(text.translate(_GREEK))
        if word not in words.ARTICLES
    )


_REVERSING = frozenset(stems_of(" ".join([*DENYING, "without hardly less"])))
