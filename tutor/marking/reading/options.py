"""Which options an answer picks, by their letters or their names.

Other words are commentary, unless they deny, hedge, ask, retract or describe another option.
"""

import re
from collections.abc import Mapping
from string import ascii_uppercase

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.reading.letters import (
    DENYING,
    DOUBTING,
    HARMLESS,
    REASON,
    Stems,
    clauses,
    is_firm,
    plain,
    stems_of,
)
from tutor.maths import words

SHORTEST_OPENING = 3  # words of an option that are enough to pick it
SHORTEST_ABRIDGEMENT = 5  # in words, of which there must be two for each that is left out
NEAR = 4  # words before a letter, which must be harmless
_REVERSING = DENYING | set(stems_of("without hardly less"))


class Wording(Struct, frozen=True):
    """An option as its author wrote it, as it is shown, and in other words."""

    written: str
    shown: str
    others: tuple[str, ...] = ()


class OptionReader:
    """Reads answers to one part. `ask` is its question, and `topic` all that is said around it.

    The words of `ask` and of `padding` may stand next to an option's name.
    """

    def __init__(
        self, options: Mapping[str, Wording], ask: str = "", padding: str = "", topic: str = ""
    ) -> None:
        self.options, self.ask = options, set(stems_of(ask))
        self.texts = {letter: stems_of(each.shown) for letter, each in options.items()}
        self.claims = {
            letter: stems_of(re.split(r"\b(?:since|because|which)\b", each.shown)[0])
            for letter, each in options.items()
        }
        self.filler = (HARMLESS | self.ask | set(stems_of(padding))) - DENYING - {"or"}
        self.topic = self.ask.union(stems_of(topic), *self.texts.values())
        owners: dict[Stems, set[str]] = {}
        for letter, each in options.items():
            synonyms = (s for s in (words.YES, words.NO) if each.written.casefold() in s)
            others = map(stems_of, (*each.others, *next(synonyms, ())))
            for name in (self.texts[letter], self.claims[letter], *others):
                owners.setdefault(name, set()).add(letter)
        self.names = {name: min(own) for name, own in owners.items() if name and len(own) == 1}

    def one(self, text: str) -> str:
        """Return the letter of the one option that is picked, or raise NotationError."""
        picked, _ = self.read(text)
        if len(picked) == 1:
            return min(picked)
        last = max(self.options)
        letters = "A or B" if last == "B" else f"A to {last}"
        raise NotationError(f"I cannot tell which option you mean. Type its letter, {letters}.")

    def read(self, text: str) -> tuple[set[str], list[str]]:
        """Return (the letters picked, the remarks made). No letter is picked if that is unclear.

        A question mark makes it unclear, unless the text is an option's own. A text that asks a
        question may raise NotationError.
        """
        if whole := self._whole(text):
            return {whole}, []
        words.refuse_a_question(text)
        text = plain(text)
        lead = re.match(r"(?i)(?:option )?\(?([a-z])(?:[).:,]| -) (.+)", text)
        if lead and lead[1].upper() in self.options and (whole := self._whole(lead[2])):
            return {whole} & {lead[1].upper()}, []
        picked, remarks = self._by_clauses(text)
        said = stems_of(text)
        ends = (said[at:] for at in range(NEAR + 1) if set(said[:at]) <= HARMLESS)
        if not picked and (whole := next(filter(None, map(self._shortened, ends)), None)):
            picked, remarks = {whole}, []
        return set() if "?" in text else picked, remarks

    def _by_clauses(self, text: str) -> tuple[set[str], list[str]]:
        """Return (the letters that the clauses pick, the clauses that are only remarks).

        No letter is picked if the clauses hedge, retract or conflict. Of two options, to deny one
        by its name picks the other.
        """
        lettered, named, denied = set[str](), set[str](), set[str]()
        remarks, found = [], clauses(text, self.options)
        for clause, listed in found:
            said = tuple(word for word in stems_of(clause) if word not in "-=>")
            is_reason, is_later = bool(re.match(REASON, clause)), bool(lettered | named)
            own, rest = (
                (set(re.findall("@(.)", listed.upper())), _around(said[is_reason:]))
                if listed
                else self._named(stems_of(re.sub(f"^{REASON}", "", clause)))
            )
            denials = [word for word in rest if word in DENYING]
            is_plain = own and set(rest) - DENYING <= (HARMLESS if listed else self.filler)
            is_hedged = is_later and {"probably", "likely"}.intersection(rest)
            if DOUBTING.intersection(rest if own else said) or (listed and not is_plain):
                return set(), []
            if not is_plain:
                says_no = self.names.get(("no",)) in lettered | named
                is_echo = says_no and set(said) <= {"it", "do", "doe", "can", "not", "never"}
                is_heard = is_later or set(said) <= DENYING
                if is_heard and not is_echo and not is_firm(clause, self.topic):
                    return set(), []
                remarks.append(clause)
            # The commas of `A, not B, C` do not say how far the denial reaches.
            elif (
                len(denials) == 1 and "," not in listed and {"only", "just", "sur"}.isdisjoint(rest)
            ):
                denied |= own
            elif denials or is_hedged or "or" in listed or (is_reason and own - lettered - named):
                return set(), []
            else:
                (lettered if listed else named).update(own)
        picked = lettered or named
        if denied and not picked and len(self.options) == 2 and not any(dict(found).values()):
            picked = self.options.keys() - denied
        # Where the false options are asked for, to call one true does not pick it.
        is_inverted = lettered and self.ask & DENYING and (denied or "true" in text.lower())
        is_inverted = is_inverted and ("no",) not in self.names
        # A name is also an ordinary word, as in `slower: AdaGrad` and `gradients, but squared`.
        heads = {clause for clause, _ in clauses(text.rpartition(":")[0], ())}
        is_qualified = not lettered and any(
            re.match(r"(?:but|not)\b", each)
            or (each in heads and not set(stems_of(each)) <= self.filler)
            for each in remarks
        )
        is_torn = named - picked or picked & denied or self._describes(remarks, picked, denied)
        return set() if is_inverted or is_qualified or is_torn else picked, remarks

    def _describes(self, remarks: list[str], picked: set[str], denied: set[str]) -> bool:
        """Say whether a remark may offer an option that is neither picked nor denied."""
        known = self.filler.union(*(self.texts[letter] for letter in picked))
        for remark in remarks:
            said = set(stems_of(remark))
            adds = re.search(r"^(?:and|but|(?:al)?though)\b|\b(?:also|too|or|as well)\b", remark)
            for letter in self.options.keys() - picked - denied:
                own = set(self.claims[letter]) - known
                if len(own & said) >= (1 if adds else max(2, len(own) / 2)):
                    return True
        return False

    def _whole(self, text: str) -> str | None:
        """Return the letter of the option whose text or other name is the whole text, or None."""
        for letter, each in self.options.items():
            if _squeezed(text) in (_squeezed(each.written), _squeezed(each.shown)):
                return letter
        return None if "?" in text else self.names.get(stems_of(text))

    def _named(self, said: Stems) -> tuple[set[str], Stems]:
        """Return (the options that a clause names, the words left over)."""
        if whole := self._shortened(said):
            return {whole}, ()
        found, rest = set(), []
        while said:
            name = max((n for n in self.names if said[: len(n)] == n), key=len, default=())
            if len("".join(name)) > 1:
                found.add(self.names[name])
                said = said[len(name) :]
            else:
                rest.append(said[0])
                said = said[1:]
        return found, tuple(rest)

    def _shortened(self, said: Stems) -> str | None:
        """Return the letter of the one option that the words name or safely shorten, or else None.

        To be safe, they must keep what it claims. So "eps squared" is "The square of the old eps",
        beside "The root of the old eps".
        """
        fitting = []
        for letter, text in self.texts.items():
            claim = set(self.claims[letter])
            own = claim.difference(*(each for at, each in self.claims.items() if at != letter))
            is_simple = claim.isdisjoint({"and", "but", "from", "than", *_REVERSING})
            if _abridges(said, text) or (is_simple and len(own) == 1 and own < set(said) <= claim):
                fitting.append(letter)
        return self.names.get(said, fitting[0] if len(fitting) == 1 else None)


def gives_a_letter(text: str) -> bool:
    """Say whether the text would pick a letter among some number of options."""
    blanks = [(letter, Wording("", "")) for letter in ascii_uppercase]
    readers = (OptionReader(dict(blanks[:count])) for count in (2, 4, 8, 26))
    opens = re.match(r"(?i)(?:option )?\(?[a-z](?:[).:,]|$| - | because| since)", plain(text))
    return bool(opens) or any(reader._by_clauses(plain(text))[0] for reader in readers)


def _around(said: Stems) -> Stems:
    """Return the words that bear on a clause's letters: those near or after them, and doubts."""
    at = said.index("@")
    subjects = [place for place in range(at) if said[place] in ("i", "we", "answer")]
    start = max([0, at - NEAR, *subjects])
    earlier = (word for word in said[:start] if word in DENYING | DOUBTING)
    return (*earlier, *said[start:at], *said[at + 1 :])


def _abridges(said: Stems, option: Stems) -> bool:
    """Say whether the words are most of an option's opening, in order and with its negations.

    It takes three words if none is skipped. Otherwise it takes five, and two for each one skipped.
    """
    matched, skipped = 0, []
    for word in option:
        if said[matched : matched + 1] == (word,):
            matched += 1
        elif matched < len(said):
            skipped.append(word)
    fewest = max(SHORTEST_ABRIDGEMENT, 2 * len(skipped)) if skipped else SHORTEST_OPENING
    return matched == len(said) >= fewest and _REVERSING.isdisjoint(skipped)


def _squeezed(text: str) -> str:
    """Return the text in lower case, without spaces or backticks."""
    return re.sub(r"[\s`]", "", text.casefold().replace("−", "-"))
