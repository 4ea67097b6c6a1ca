"""The clauses of an answer about options, and the few words that change what they mean."""

import re
from collections.abc import Collection

from tutor.maths.spellings import GREEK

Stems = tuple[str, ...]

_GREEK = {ord(letter): f" {name} " for name, letter in GREEK.items()}


def stems_of(text: str) -> Stems:
    """Return the text's words in lower case and without endings, and its numbers and operators.

    So "squares" and "squared" are one. "The" and "an" are dropped, "n't" becomes "not", and a Greek
    letter becomes its name.
    """
    text = re.sub(r"\bcan(?:['’]?t|not)\b", "can not", text.translate(_GREEK).casefold())
    text = re.sub(r"n['’]t\b|(?:(?<=\bdo)|(?<=\bis)|(?<=\bare)|(?<=\bdoes))nt\b", " not", text)
    text = text.replace("wo not", "will not").replace("²", " 2")
    found = re.findall(r"\d+(?:\.\d+)?|@\w?|[^\W\d_]+|[+−*/<>=√|%]|(?<![a-z]{2})-", text)
    return tuple(
        re.sub(r"(?<=\w{3})(?<!^not)(?:ing|ed|es|e|s)$", "", word)
        for word in found
        if word not in ("the", "an")
    )


DENYING = frozenset(stems_of("not no nope nah never neither nor false wrong incorrect"))
# These hedge or retract, wherever they stand.
DOUBTING = frozenset(
    stems_of(
        "maybe perhaps possibly might unless wait sorry meant oops scratch doubt unsure kidding "
        "ignore except excluded trap swap reversed alternatively mind"
    )
)
# English has too many ways to reject an option ("B is bait"), so only these may stand next to it.
HARMLESS = frozenset(
    stems_of(
        "a i m d ll s ve am my me we it its is are be that this these those one option answer ans "
        "choice statement letter order matching solution result right correct true valid good best "
        "better yes yeah do does apply applies hold follow fit work and but also too both only "
        "just think thought guess believe feel reckon say pick choose chose select tick mark "
        "circle go goes going get got obtain find give mean make become use put return print with "
        "for to of in on would will must should has have gonna gotta seem look sound like probably "
        "likely pretty quite sure definitely clearly obviously basically simply honestly opinion "
        "sense more most final here there please thanks hope easy ok okay oh ah hmm um well lol "
        "haha tbh imo so therefore hence thus then which response variant explanation lean towards "
        "vote def win winner"
    )
)
_EMPTY = frozenset(stems_of("all any what about as if ever at"))  # no sign of any topic

REASON = r"(?:because|since|as(?! if| well| many| much| long| \w+ as)|bc|cause|co[sz]|cuz|due to)\b"
_SUBJECT = r"(?:it|its|they|the(?! (?:right|correct|best|answer|only|one|most))|each|every|there)\b"
_LETTER = r"(?<![\w'^=*-])(?<!\w\.)[A-Za-z](?![\w'^*-]|\.\w|\(| ?[=<>])"
_LIST = re.compile(r"@[a-z](?:(?:[ ,&+/]|\b(?:and|also|n?or|options?)\b)+@[a-z])*")
_BREAK = re.compile(
    r"[,;:()]|[.!](?!\w)| (?:[-–—]+|[-=]>|→) "
    rf"|(?=\b(?:{REASON}|(?:but|(?:al)?though|so|than|which)\b))"
    rf"|(?<=@) (?={_SUBJECT}|not @)|(?<=\bone) (?=that)|(?:(?<=^no)|(?<=^yes)) (?={_SUBJECT})"
)


def plain(text: str) -> str:
    """Return the text on one line, without quotes, LaTeX or `answer =`. A comment keeps its `#`."""
    text = re.sub(r"\\(?:to|(?:long)?[rR]ightarrow|mapsto|implies)\b", "→", text.replace("’", "'"))
    text = re.sub(r"\\(?:text\w*|math\w+|boxed|emph|left|right|quad|[ ,;()\[\]])", " ", text)
    label = re.match(r"\s*(\w\w+|[m-z]) *:?= *(?=[\"'\[{(]|[A-Za-z]\b)", text)
    if label and (DENYING | DOUBTING).isdisjoint(stems_of(label[1])):
        text = text[label.end() :]
    text = re.sub(r"[\"“”`$@{}\[\]\\]|\*\*|(?<!\w)'|'(?!\w)|\b(?:torch\.)?optim\.", "", text)
    text = re.sub(r"(?<![,;:\s])\s*\n", "; ", text.strip().strip("*"))
    text = re.sub(r"//| % ", " # ", text)
    return " ".join(text.replace("!=", " not ").replace("i.e.", ",").split())


def clauses(text: str, letters: Collection[str]) -> list[tuple[str, str]]:
    """Return (clause, its list of letters) pairs: ("not @", "@a or @c") for `not A or C`."""

    def marked(found: re.Match[str]) -> str:
        """Return the letter after an @, unless it is no option's, or the English "a" or "I"."""
        letter, after = found[0], text[found.end() :]
        follows = re.match(rf" (?!{REASON}|{_SUBJECT}|or\b|\w\b)(\w+)", after)
        is_open = follows and not {*stems_of(follows[1])} <= HARMLESS | DENYING
        opens = letter == "a" or re.search(r"(?:^|[.):#] )$", text[: found.start()])
        is_word = (letter in "aA" and is_open and opens) or (letter in "iI" and after[:1] == " ")
        return "@" * (letter.upper() in letters and not is_word) + letter

    text = re.sub(r"(?<!\w)\(([A-Za-z])\)(?= *\w)", r"\1)", text)
    text = re.sub(r"\(([A-Za-z])\)", r" \1", text)
    text = re.sub(_LETTER, marked, text.replace("as well as", "and")).lower()
    lists, text = _LIST.findall(text), _LIST.sub("@", text)
    text = re.sub(r"@ ?[-:)] ?(?=(?:true|false|yes|no) ?(?:[,;.]|$))", "@ ", text)
    text = re.sub(r"rather than|instead of", ", not", text)
    text = re.sub(r"@ [-–—]+ @", "@ @", re.sub(r"(?<=[a-z]) and (?=@)", "; ", text))
    # What leads up to the first letter stays with it, as in `ruled out: @` and `anything but @`.
    text = re.sub(r"^([^@]*?)(?::| -|\() *@", r"\1 @", text)
    text = re.sub(r"^([^@,]*)\bbut @", r"\1except @", text).replace("#", "; #")
    found = []
    for clause in filter(None, map(str.strip, _BREAK.split(text))):
        found.append((clause, " ".join(lists.pop(0) for _ in range(clause.count("@")))))
    return found


def is_firm(remark: str, topic: Collection[str]) -> bool:
    """Say whether a remark leaves the answer before it standing. `topic` has the question's stems.

    A word of doubt or a bare denial does not. A retraction may be in any words, so other remarks
    must be harmless, give a reason, dismiss the other options or be about the topic.
    """
    said, text = stems_of(remark), remark.lstrip("# ")
    own = [word for word in said if word not in HARMLESS | DENYING]
    telling = [word for word in own if word not in _EMPTY]
    comparatives = re.findall(r"(?<!\ba )\b\w+er\b|\w+er(?= \w)", text)  # but not "a blunder"
    is_apt = [word in topic or word in comparatives or not word.isalpha() for word in telling]
    if DOUBTING.intersection(said) or {"or", "either", "actually"}.intersection(said[:2]):
        return False
    if not re.match(REASON, text) and {"other", "rest"}.intersection(own):
        return len(DENYING.intersection(said)) == 1 and set(own) <= {"all", "other", "rest"}
    if DENYING.intersection(said) and (
        not own or "wrong" in said or re.search(r"^(?:no|that|this|which|i)\b|\bno$", text)
    ):
        return False
    if not own or re.match(REASON, text):
        return bool(own) or {"both", "too", "also"}.isdisjoint(said)
    if re.match(r"(?:but )?(?:that|this|which|it)(?:'?s| is| was)\b", text):
        return any(is_apt[:1])
    points_back = re.search(r"\b(?:that|this|which|i|my|answer|one|option|it$)\b", text)
    explains = re.match(r"(?:# \S+|#? ?(?:the|it|by|so)) \S+ \S|the ", remark)
    return any(is_apt) or bool(explains and not points_back)
