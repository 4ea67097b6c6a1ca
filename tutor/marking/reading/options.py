"""Which option an answer picks: by its letter, or by words that plainly pick one."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.reading.letters import leading_letter, lone_letters, tidied
from tutor.maths import words

Stems = tuple[str, ...]

SHORTEST_OPENING = 3  # words of an option that are enough to pick it
UNDECIDED = words.HEDGES | {"both"}

_CLAUSE_BREAK = re.compile(r"[,;:()]|[.!](?:\s|$)|\s[-–—]+\s")
_EXPLANATION = re.compile(rf"\b(?:{'|'.join(words.BEFORE_AN_EXPLANATION)})\b")


class Wording(Struct, frozen=True):
    """An option as its author wrote it, as it is shown, and in other words."""

    written: str
    shown: str
    others: tuple[str, ...] = ()


def picked_option(text: str, options: Sequence[Wording], context: str) -> int:
    """The place of the option. The words of `context` may stand around an option's own."""
    reader, text = _OptionReader(options, context), tidied(text)
    if (place := reader.whole(text)) is not None:
        return place
    words.refuse_a_question(text)
    for read in (reader.letter, reader.sentence):
        if (place := read(text)) is not None:
            return place
    last = ascii_uppercase[len(options) - 1]
    letters = "A or B" if last == "B" else f"A to {last}"
    raise NotationError(f"I cannot tell which option you mean. Type its letter, {letters}.")


def proper_names(text: str) -> list[str]:
    """Such as AdaGrad."""
    return re.findall(r"\b[A-Z]\w*[A-Z]\w*", text)


class _OptionReader:
    def __init__(self, options: Sequence[Wording], context: str) -> None:
        self.texts = [_stems(option.shown) for option in options]
        self.letters = ascii_lowercase[: len(options)]
        self.filler = set(_stems(f"{words.FILLER} {context}")) - words.NEGATIONS
        self.verbatim: dict[str, int] = {}
        self.phrases: dict[Stems, int] = {}
        for place, option in enumerate(options):
            for form in (option.written, option.shown):
                self.verbatim[_squeezed(form)] = place
            for phrase in (option.shown, *option.others, *_synonyms(option.written)):
                self.phrases[_stems(phrase)] = place
        for text in self.texts:
            if not text or self.texts.count(text) > 1:  # options that differ only in their symbols
                self.phrases.pop(text, None)

    def whole(self, text: str) -> int | None:
        """The option that `text` is all of, or the opening of."""
        if _squeezed(text) in self.verbatim:
            return self.verbatim[_squeezed(text)]
        stems = _stems(text)
        opened = [place for place, own in enumerate(self.texts) if own[: len(stems)] == stems]
        is_opening = len(stems) >= SHORTEST_OPENING and len(opened) == 1
        return self.phrases.get(stems, opened[0] if is_opening else None)

    def letter(self, text: str) -> int | None:
        """A letter picks, unless what follows it points to another option or takes it back."""
        letter, rest = leading_letter(text) or ("", "")
        if not letter or letter not in self.letters or UNDECIDED.intersection(_stems(text)):
            return None
        place = self.letters.index(letter)
        named = self.whole(rest)
        if named is None:
            if lone_letters(rest).intersection(self.letters):
                return None
            named = self.clause(rest)
        return place if named in (None, place) else None

    def sentence(self, text: str) -> int | None:
        """The first clause picks. A later one may explain, but may not pick another option."""
        stems = _stems(text)
        if UNDECIDED.intersection(stems):
            return None
        first, *later = _CLAUSE_BREAK.split(_EXPLANATION.split(text)[0].lstrip("("))
        place = self.clause(first)
        mentioned, _ = self._found(stems)
        if "but" in stems and set(mentioned) - {place}:
            return None
        return place if all(self._agrees(clause, place) for clause in later) else None

    def _agrees(self, clause: str, place: int | None) -> bool:
        picked = self.clause(clause)
        return picked == place if picked is not None else _stems(clause)[:1] != ("no",)

    def clause(self, text: str) -> int | None:
        stems = _stems(text)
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
        """The options whose phrases stand in `stems`, longest first, and the words left over."""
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


def _synonyms(option: str) -> tuple[str, ...]:
    if option.casefold() in ("yes", "true"):
        return words.YES
    return words.NO if option.casefold() in ("no", "false") else ()


def _squeezed(text: str) -> str:
    return re.sub(r"[\s`]", "", text.casefold().replace("−", "-"))


def _stems(text: str) -> Stems:
    """Words without their endings, so that "squares" and "squared" are one."""
    text = _without_contractions(text.casefold()).replace("²", " 2")
    found = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|[+−*/<>=√|%]|(?<![a-z]{2})-", text)
    return tuple(_stem(word) for word in found if word not in words.ARTICLES)


def _stem(word: str) -> str:
    return word if word in UNDECIDED else re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word)


def _without_contractions(text: str) -> str:
    text = re.sub(r"\bcan(?:['’]?t|not)\b", "can not", text)
    text = re.sub(r"n['’]t\b", " not", text).replace("wo not", "will not")
    return re.sub(r"\b(does|do|is)nt\b", r"\1 not", text)
