"""Options' letters as people write them, among other words: `A and B, not C or D, because…`.

A letter counts only in a clause that plainly affirms or denies it, since English has too many ways
to reject one ("B is a trap"). Other clauses are commentary, unless they hedge or take it back.
"""

import re
from collections.abc import Collection
from string import ascii_uppercase

from msgspec import Struct

from tutor.maths import words
from tutor.maths.spellings import words as word_set

# What may stand beside letters that are affirmed or denied.
PLAIN = word_set(
    "the is are it its s that this these those one ones option options answer answers choice "
    "choices statement statements right correct true yes do does apply applies hold holds and but "
    "also too both definitely clearly obviously"
)
# What may also stand beside the only letters that are affirmed.
FRAMING = PLAIN | word_set(
    "i m d ll am my we think guess believe say pick choose chose select go going with for would "
    "will must should has to be seems looks sounds like probably "
    "pretty sure only just final best here me please ok okay hmm um well so therefore hence thus "
    "then letter order"
)
DENYING = word_set("not no nope never neither nor false wrong incorrect doubt scratch")

_REASON = r"because|since|as|bc|cause|co[sz]|cuz|due to"
_SUBJECT = r"it|its|they|the(?! (?:right|correct|best|answer))|each|every|there"
_LETTER = r"(?<![\w'^=*-])(?<!\w\.)[A-Za-z](?![\w'^*-]|\.\w|\(| ?[=<>])"
# "a" and "i" are English before any other word than these. So is "A" that opens a later sentence.
_AFTER_A_LETTER = rf"(?i:{_REASON}|{_SUBJECT}|{'|'.join(sorted(FRAMING | DENYING))}|or|[a-z])\b"
_ENGLISH = rf"[Ii] [a-z]|(?:(?<!^)a|(?<=[.):] )A) (?!{_AFTER_A_LETTER})\w"
_LIST = re.compile(r"@[a-z](?:(?:[ ,&+/]|\b(?:and|n?or|options?)\b)+@[a-z])*")
_BREAK = re.compile(
    rf"[,;:.!()\[\]]| [-–—]+ |(?=\b(?:{_REASON}|but|so|not(?= @))\b)|(?<=@) (?=(?:{_SUBJECT})\b)"
)


class Mentions(Struct):
    """The capital letters that an answer affirms and denies, and its clauses without a letter."""

    affirmed: set[str] = set()
    denied: set[str] = set()
    remarks: list[str] = []  # those that are no part of a reason


def tidied(text: str) -> str:
    """Return the text in lower case, with single spaces and no quotes around it."""
    return " ".join(text.casefold().replace("’", "'").strip("\"'`*$ \t\n").split())


def leading_letter(text: str) -> tuple[str, str] | None:
    """Return (letter, the rest) if a letter opens the text: ("b", " squares") for `B. Squares`."""
    match = re.match(r"(?:option )?\(?([a-z])(?:[).:,]|$| - | (?=because|since))(.*)", tidied(text))
    return (match[1], match[2]) if match else None


def words_in(text: str) -> list[str]:
    """Return the text's words and numbers in lower case, with "isn't" as "is" and "not"."""
    text = re.sub(r"\bcan(?:['’]?t|not)\b", "can not", text.casefold())
    text = re.sub(r"n['’]t\b", " not", text).replace("wo not", "will not")
    text = re.sub(r"\b(does|do|is|are)nt\b", r"\1 not", text).replace("²", " 2")
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|[+−*/<>=√|%]|(?<![a-z]{2})-", text)


def mentions(text: str, letters: Collection[str], ask: str) -> Mentions | None:
    """Return what the text says of these capital letters, or None if any of that is unclear.

    If the question, `ask`, is which options are false, then to call one true does not pick it.
    """
    marked = _marked(text, letters)
    lists = _LIST.findall(marked)
    if not lists or "?" in text:
        return None
    found, is_reason, framed, affirmations = Mentions(), False, False, 0
    for clause in _clauses(_LIST.sub("@", marked)):
        said = [word for word in words_in(clause) if word not in "-="]
        goes_on = is_reason and not re.search(r"@|^(?:and|also)\b", clause)
        is_reason = goes_on or bool(re.match(rf"(?:{_REASON})\b", clause))
        if "@" not in clause:
            if not is_firm(clause):
                return None
            found.remarks += [] if is_reason else [clause]
            continue
        listed, said = lists.pop(0), said[is_reason:]
        own = set(re.findall("@(.)", listed.upper()))
        denials = sum(word in DENYING for word in said)
        if clause.count("@") > 1:
            return None
        # The commas of `A, not B, C` do not say how far the denial reaches.
        if denials == 1 and set(said) <= PLAIN | DENYING and "," not in listed:
            found.denied |= own
        elif set(said) <= FRAMING and "or" not in listed and not is_reason:
            found.affirmed |= own
            framed, affirmations = framed or not set(said) <= PLAIN, affirmations + 1
        else:
            return None
    is_hedged = framed and affirmations > 1  # as in `A, and probably C`
    is_inverted = (found.denied or "true" in marked) and DENYING.intersection(words_in(ask))
    return None if is_hedged or is_inverted or found.affirmed & found.denied else found


def gives_a_letter(text: str) -> bool:
    """Say whether the text would pick a letter among some number of options."""
    alphabets = (ascii_uppercase[:count] for count in range(2, len(ascii_uppercase) + 1))
    return bool(leading_letter(text)) or any(mentions(text, each, "") for each in alphabets)


def _marked(text: str, letters: Collection[str]) -> str:
    """Return the text in lower case, with each of the letters as `@b`."""
    text = re.sub(r"[\"`$@{}]|\*\*|(?<!\w)'|'(?!\w)", "", text.replace("’", "'"))
    text = " ".join(re.sub(r"(?<![:\s])\s*\n", "; ", text.strip()).split())
    text = re.sub(r"\(([A-Za-z])\)(?= *\w)", r"\1)", text)
    text = re.sub(r"\(([A-Za-z])\)", r" \1", text)
    return re.sub(
        rf"(?!{_ENGLISH}){_LETTER}",
        lambda found: "@" * (found[0].upper() in letters) + found[0],
        text,
    ).lower()


def _clauses(text: str) -> list[str]:
    """Return the clauses of a text in which `@` stands for each list of letters.

    What leads up to the first list stays with it, as in `ruled out: @` and `anything but @`.
    """
    text = re.sub(r"@ ?[-:)] ?(?=(?:true|false|yes|no) ?(?:[,;.]|$))", "@ ", text)
    text = re.sub(r"(?:rather than|instead of) @", "not @", text)
    text = re.sub(r"@ [-–—]+ @", "@ @", text)
    text = re.sub(r"(?<=[a-z]) and (?=@)", "; ", text)
    before, _, after = text.partition("@")
    *earlier, opening = re.split(r"[,;.!] |\b(?=(?:so|therefore|hence|thus)\b)", before)
    rest, *later = _BREAK.split("@" + after)
    clauses = (*earlier, opening.replace("but", "except") + rest, *later)
    return [clause.strip() for clause in clauses if clause.strip()]


def is_firm(remark: str) -> bool:
    """Say whether a remark leaves the answer standing, as `or else…` and `not that` do not."""
    said = words_in(remark)
    is_denial = set(said) <= FRAMING | DENYING and not DENYING.isdisjoint(said)
    hedges = words.HEDGES.intersection(said)
    is_prose = hedges <= {"or", "either", "actually"} and hedges.isdisjoint(said[:2])
    return is_prose and not is_denial
