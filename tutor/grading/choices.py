"""Marking a choice, given by its letter or by words that plainly pick one option."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from tutor.course.errors import ContentError
from tutor.course.schema import Option
from tutor.grading.follow_through import carried
from tutor.grading.verdict import Mark
from tutor.notation.errors import NotationError
from tutor.notation.tree import Node
from tutor.runs.variant import Variant
from tutor.teaching.prose import said

Words = tuple[str, ...]

SYNONYMS = (("yes", "y", "true", "t", "yeah", "yep"), ("no", "n", "false", "f", "nope"))
ARTICLES = {"the", "an"}
FILLER = (
    "a it its s d is that this does do will would i think pick choose say use go goes with answer "
    "one better best here past further farther all value add up running just travel"
)
NEGATIONS = {"not", "never"}
HEDGES = {
    "or", "maybe", "perhaps", "either", "both", "neither", "actually", "wait", "unless", "wrong",
    "sorry", "meant",
}  # fmt: skip
SHORTEST_OPENING = 3  # words of an option that are enough to pick it

_CLAUSE_BREAK = re.compile(r"[,;:()]|[.!](?:\s|$)|\s[-–—]+\s")
_REASON = re.compile(r"\b(?:because|since|as|if|due to|so|than|over|instead of|rather)\b")
_LETTER = re.compile(
    r"(?:(?:the )?(?:option|answer|choice)(?: is|:)? |it'?s )?"
    r"\(?([a-z])(?:[).:,]|$| - | (?=because|since))"
)


def mark_choice(variant: Variant, part: str, text: str, earlier: Mapping[str, Node]) -> Mark:
    option = _picked(variant, part, text)
    read_as = f"{variant.letter(part, option)}. {said(option.text, variant)}"
    if option == variant.right_option(part):
        return Mark(part, "correct", read_as)
    for source, scenes in carried(variant, part, earlier, variant.points()):
        try:
            if option == variant.right_option(part, scenes):
                return Mark(part, "follows", read_as, f"That follows from your value for {source}.")
        except (ContentError, NotationError):
            continue
    return Mark(part, "incorrect", read_as, said(option.tempting, variant))


def _picked(variant: Variant, part: str, text: str) -> Option:
    options = variant.options(part)
    reader = _Reader(variant, part)
    text = " ".join(text.casefold().replace("’", "'").strip("\"'`*$ \t\n").split())
    place = reader.whole(text)
    if place is None:
        place = reader.letter(text)
    if place is None:
        place = reader.sentence(text)
    if place is None:
        last = variant.letter(part, options[-1])
        letters = "A or B" if last == "B" else f"A to {last}"
        raise NotationError(f"I cannot tell which option you mean. Type its letter, {letters}.")
    return options[place]


class _Reader:
    def __init__(self, variant: Variant, part: str) -> None:
        options = variant.options(part)
        self.texts = [_words(said(option.text, variant)) for option in options]
        self.verbatim = {
            _squeezed(form): place
            for place, option in enumerate(options)
            for form in (option.text, said(option.text, variant))
        }
        self.phrases: dict[Words, int] = {}
        for place, (option, text) in enumerate(zip(options, self.texts, strict=True)):
            synonyms = next((s for s in SYNONYMS if option.text.casefold() in s[:3:2]), ())
            self.phrases |= dict.fromkeys([text, *map(_words, (*option.words, *synonyms))], place)
        for text in self.texts:
            if not text or self.texts.count(text) > 1:  # options that differ only in their symbols
                self.phrases.pop(text, None)
        asked = _words(said(variant.exercise.parts[part].ask, variant))
        named = re.findall(r"\b[A-Z]\w*[A-Z]\w*", variant.exercise.question)  # such as AdaGrad
        self.filler = {*_words(FILLER), *asked, *_words(" ".join(named))} - NEGATIONS

    def whole(self, text: str) -> int | None:
        """The option that `text` is all of, or the opening of."""
        if _squeezed(text) in self.verbatim:
            return self.verbatim[_squeezed(text)]
        words = _words(text)
        opened = [place for place, own in enumerate(self.texts) if own[: len(words)] == words]
        is_opening = len(words) >= SHORTEST_OPENING and len(opened) == 1
        return self.phrases.get(words, opened[0] if is_opening else None)

    def letter(self, text: str) -> int | None:
        """A letter picks, unless what follows it points to another option or takes it back."""
        match = _LETTER.match(text)
        if not match or HEDGES & {*_words(text)}:
            return None
        place, rest = ascii_lowercase.index(match[1]), text[match.end() :]
        named = self.whole(rest)
        if named is None and re.search(r"(?<![\w'])(?:[b-d]|a(?! \w))(?![\w'])", rest):
            return None
        agrees = (self.clause(rest) if named is None else named) in (None, place)
        return place if agrees and place < len(self.texts) else None

    def sentence(self, text: str) -> int | None:
        """The first clause picks. A later one may explain, but may not pick another option."""
        if HEDGES & {*_words(text)}:
            return None
        first, *later = _CLAUSE_BREAK.split(_REASON.split(text)[0].lstrip("("))
        place = self.clause(first)
        agree = all(self._agrees(clause, place) for clause in later)
        turns = "but" in _words(text) and {*self._found(_words(text))[0]} - {place}
        return place if agree and not turns else None

    def _agrees(self, clause: str, place: int | None) -> bool:
        picked = self.clause(clause)
        return picked == place if picked is not None else _words(clause)[:1] != ("no",)

    def clause(self, text: str) -> int | None:
        words = _words(text)
        negations = sum(word in NEGATIONS for word in words)
        found, rest = self._found(tuple(word for word in words if word not in NEGATIONS))
        if len(set(found)) != 1 or not set(rest) <= self.filler or negations > 1:
            return None
        if negations:
            return 1 - found[0] if len(self.texts) == 2 and len(found) == 1 else None
        return found[0]

    def _found(self, words: Words) -> tuple[list[int], list[str]]:
        """The options whose phrases stand in `words`, longest first, and the words left over."""
        found, rest, at = [], [], 0
        while at < len(words):
            fits = [phrase for phrase in self.phrases if words[at : at + len(phrase)] == phrase]
            longest = max(fits, key=len, default=())
            if longest and len("".join(longest)) > 1:
                found.append(self.phrases[longest])
                at += len(longest)
            else:
                rest.append(words[at])
                at += 1
        return found, rest


def _squeezed(text: str) -> str:
    return re.sub(r"[\s`]", "", text.casefold().replace("−", "-"))


def _words(text: str) -> Words:
    """Words without their endings, so that "squares" and "squared" are one."""
    text = re.sub(r"n['’]t\b", " not", re.sub(r"\bcan(?:['’]?t|not)\b", "can not", text.casefold()))
    text = re.sub(r"\b(does|do|is)nt\b", r"\1 not", text.replace("wo not", "will not"))
    words = re.findall(
        r"\d+(?:\.\d+)?|[^\W\d_]+|[+−*/<>=√|%]|(?<![a-z]{2})-", text.replace("²", " 2")
    )
    return tuple(
        re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word) if word not in HEDGES else word
        for word in words
        if word not in ARTICLES
    )
