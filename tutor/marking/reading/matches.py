"""An option for each numbered item, or all options in order, by their letters or their words."""

import re
from collections.abc import Mapping, Sequence

from tutor.errors import NotationError
from tutor.marking.reading.letters import HARMLESS, REASON, clauses, is_firm, plain, stems_of
from tutor.maths import words

_LARGE = r"\b(?:highest|largest|biggest|greatest|longest|most)\b"
_SMALL = r"\b(?:lowest|smallest|shortest|fewest|least)\b"
_ARROW = re.compile(r"[-–—=]+>|[→⇒⟶]")
_AROUND_LETTERS = re.compile(
    r"[-–—→=:.,;/()\[\]{}'\"]|\b(?:and|then|is|goes|matches|with|to|curves?)\b"
)
_LINKING = frozenset(stems_of("is and with to for of curve option - = / + s"))


class MatchReader:
    """Reads the answer to one part. `items` has each number's text, and `options` each letter's.

    `order` is the question if it asks for the options in order, and otherwise "".
    """

    def __init__(self, items: Sequence[str], options: Mapping[str, str], order: str) -> None:
        self.items = {str(number): item for number, item in enumerate(items, 1)}
        self.options = options
        self.order = order

    def read(self, text: str, right: list[str]) -> list[str]:
        """Return a letter for each number, or raise NotationError if the text is unclear.

        `A > B` says that A is the larger, whichever way the question runs. If that is wrong and
        the order as typed is `right`, the sign may have been meant as an arrow.
        """
        words.refuse_a_question(text)
        text = _ARROW.sub("→", self._without_commentary(plain(text)))
        signs = set(re.findall("[<>]", text))
        letters = self._letters(text) or self._letters(_without_harmless_ends(text))
        if letters is None:
            blanks = " ".join(f"{number}…" for number in self.items)
            count, last = len(self.items), max(self.options)
            raise NotationError(
                f"Give {count} letters from A to {last}, in order and with spaces, or as {blanks}"
            )
        wanted = _direction(self.order)
        if signs <= {wanted}:
            return letters
        if wanted and len(signs) == 1 and letters != right:
            return letters[::-1]
        raise NotationError("That could be read either way. Give the letters with only spaces.")

    def _without_commentary(self, text: str) -> str:
        """Return the text in lower case, without a firm reason or comment after the answer.

        The reason stays if the text hedges or names the opposite order. A heading is dropped only
        if it repeats the question's order, as in "largest to smallest:".
        """
        answer = re.split(r"(?i)#|\b(?:because|since)\b", text)[0]
        topic = stems_of(" ".join([self.order, *self.items.values(), *self.options.values()]))
        remarks = clauses(text[len(answer) :], self.options)
        is_turned = _direction(text) not in ("", _direction(self.order))
        is_hedged = re.search(r"(?i)\?|\bor \d*[a-z]\b", text)
        if not (is_turned or is_hedged) and all(
            is_firm(remark, topic) and (not listed or re.match(REASON, remark))
            for remark, listed in remarks
        ):
            text = answer
        heading, _, rest = text.partition(":")
        is_heading = _direction(self.order) and _direction(heading) == _direction(self.order)
        return (rest if is_heading and rest else text).casefold()

    def _letters(self, text: str) -> list[str] | None:
        """Return a letter for each number, read from letters or words, or None if that is unclear.

        `<` and `>` are only separators here. Any of `?`, `←`, `≤` and `≥` gives None.
        """
        if "?" in text or re.search("[←≤≥]|<-|[<>]=", text):
            return None
        if letters := self._from_letters(re.sub("[<>]", " ", text)):
            return letters
        for letter, option in sorted(self.options.items(), key=lambda each: -len(each[1])):
            if "," in option:
                text = text.replace(plain(option).casefold(), f"({letter})")
        between = r"[,;<>]|\bthen\b" + "|→" * bool(self.order)
        before_a_number = r"(?<![\w.])(?=\d{1,2}(?![\d,;]|\.\d))"
        for pattern in (between, ";", before_a_number, rf"{between}|\band\b", r"[\s→]"):
            pieces = [piece for piece in re.split(pattern, text) if _telling(piece)]
            if len(pieces) == len(self.items) and (letters := self._from_words(pieces)):
                return letters
        return None

    def _from_letters(self, text: str) -> list[str] | None:
        """Return the letters of `1B 2C 3A`, `B1 C2 A3` or `B C A`, or None for any other text."""
        if self.order and re.search("[a-z] *= *[a-z]", text):  # a tie
            return None
        bare = "".join(_AROUND_LETTERS.sub(" ", text).upper().split())
        chosen, numbers = re.findall("[A-Z]", bare), re.findall("[0-9]{1,2}", bare)
        if len(chosen) != len(self.items) or not set(chosen) <= set(self.options):
            return None
        is_paired = re.fullmatch("(?:[0-9]{1,2}[A-Z])+|(?:[A-Z][0-9]{1,2})+", bare)
        if is_paired and set(numbers) == set(self.items):
            return [chosen[numbers.index(number)] for number in self.items]
        return chosen if len(bare) == len(chosen) else None

    def _from_words(self, pieces: list[str]) -> list[str] | None:
        """Return the letters if each piece names an option, or each an item and an option.

        They are in the items' order if every item is named, and otherwise in the pieces' order.
        Return None if they are unclear.
        """
        said = [_telling(piece) for piece in pieces]
        pairs = [self._pairs(each) for each in said]
        numbers = _by_elimination([{number for number, _ in each} for each in pairs])
        if not numbers or set(numbers) != set(self.items):
            return _by_elimination([_named(each, self.options) for each in said])
        found = dict(zip(numbers, pairs, strict=True))
        return _by_elimination(
            [{letter for own, letter in found[number] if own == number} for number in self.items]
        )

    def _pairs(self, said: list[str]) -> set[tuple[str, str]]:
        """Return each (number, letter) that the words could name, with either of them first."""
        return {
            (number, letter)
            for cut in range(1, len(said))
            for item, option in ((said[:cut], said[cut:]), (said[cut:], said[:cut]))
            for number in _named(item, self.items)
            for letter in _named(option, self.options)
        }


def _without_harmless_ends(text: str) -> str:
    """Return the text without an opening such as `I got`, or an ending such as `I think`."""
    pieces = text.split()
    kept = [
        place
        for place, piece in enumerate(pieces)
        if not set(stems_of(piece)) <= HARMLESS or re.fullmatch(r"\W*[a-h]\W*", piece)
    ]
    return " ".join(pieces[kept[0] : kept[-1] + 1]) if kept else ""


def _direction(question: str) -> str:
    """Return ">" if the question says "largest to smallest", "<" if the reverse, or else ""."""
    before, _, after = question.casefold().rpartition(" to ")
    falls, rises = (
        bool(re.search(first, before) and re.search(last, after))
        for first, last in ((_LARGE, _SMALL), (_SMALL, _LARGE))
    )
    return "" if falls == rises else ">" if falls else "<"


def _telling(text: str) -> list[str]:
    """Return the stems of the words that may tell one item or option from another."""
    text = re.sub(r"(?i)\ba (?=[a-z]{4})", "", text)
    return [stem for stem in stems_of(text) if stem not in _LINKING]


def _named(said: list[str], texts: Mapping[str, str]) -> set[str]:
    """Return the labels that the words name, by the closest kind of match that finds any.

    The label itself comes first, then a label's whole text, then every text that has all the words.
    """
    own = {label: _telling(text) for label, text in texts.items()}
    exact = {label for label in texts if said == [label.lower()]}
    exact = exact or {label for label in texts if said == own[label]}
    return exact or {label for label in texts if set(said) <= {label.lower(), *own[label]}}


def _by_elimination(choices: list[set[str]]) -> list[str] | None:
    """Return one member of each set, ruling out those that are another set's only member.

    So "SGD" is plain SGD in an answer that also has "momentum". Return None unless each set is left
    with exactly one. Two sets may be left with the same one.
    """
    for _ in choices:
        taken = {label for each in choices if len(each) == 1 for label in each}
        choices = [each if len(each) == 1 else each - taken for each in choices]
    return [min(each) for each in choices] if all(len(each) == 1 for each in choices) else None
