"""Every English word that the tutor makes anything of."""

import re

from msgspec.structs import replace

from tutor.errors import NotationError
from tutor.maths.spellings import phrases, spelled, words
from tutor.maths.tokens import Token, tokenize

# Words that stand for a relation, or that begin a new line.
CONNECTIVES = spelled({"=": "is equals", "→": "approaches", ";": "so thus hence therefore then"})
RELATION_PHRASES = {
    **{(verb, "to"): "→" for verb in ("tends", "goes", "converges", "decays")},
    **{(verb, "to"): "=" for verb in ("drops", "falls", "rises", "jumps", "equal")},
    **{(word, "than"): "<" for word in ("less", "smaller", "lower", "fewer")},
    **{(word, "than"): ">" for word in ("more", "greater", "larger", "bigger", "higher")},
    ("settles", "at"): "→", ("stays", "at"): "=", ("at", "most"): "≤", ("at", "least"): "≥",
}  # fmt: skip
BOUNDS = spelled({"<": "below under", ">": "above exceeds"})  # if a value comes next
REASONS = ("since", "because")
POWERS = {"squared": "2", "cubed": "3"}
SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "M": 6, "billion": 9, "trillion": 12}

# Words that say nothing of which quantity a value is.
PREPOSITIONS = words("of for at after before in on by with from to per over using as than")
SMALL_WORDS = PREPOSITIONS | words(
    "the a an it its s d m ll ve re i we you my our your this that these which there here one "
    "be are was were will would must should could can may might has have had do does did get gets "
    "got give gives gave become becomes come comes out find found think believe guess say make "
    "about approx approximately ca around roughly basically essentially exactly just only always "
    "makes also still again too now finally final new ok okay well um hmm yes maybe perhaps "
    "probably actually wait value times x fold both all every each any same like sure"
)
OPPOSITES = words("diverges diverge divergent diverging unstable explodes blows fails")
THE_ANSWER = words("answer ans result solution")
ORDINALS = ("first", "second", "third", "fourth", "fifth")

QUESTIONS = words("what whats why how who where is does do can could should")
STUCK = (
    r"(?:sorry|um+|hm+|ok)?[ ,]*(?:i(?: a|')?m |i (?:really |have )?|i've )?(?:"
    r"(?:idk|dunno|no (?:idea|clue)|not sure)(?: (?:where|how|what)(?: [a-z]+)+)?"
    r"|stuck|lost|confused|give up|forgot|need (?:a hint|help)"
    r"|(?:do ?n'?o?t|can'?t) (?:really )?"
    r"(?:know|understand|get (?:it|this)|remember|do it|do this)(?: \w+)*"
    r"|(?:please )?help(?: me| please)+|please help|why|how|what|huh|\?+"
    r")[?!. ]*"
)
NEGATIONS = words("not never isn cannot")
RETRACTIONS = NEGATIONS | words("no nope false")
WITHDRAWING = words(
    "wrong incorrect mistake ignore disregard discard scratch scrap withdraw retract nonsense "
    "nevermind"
)
CORRECTING = words("oops whoops sorry correction typo meant wait")
# These begin a phrase that goes on with the value before, as in "less the 4".
CARRYING_ON = words("times plus minus less divided multiplied add subtract multiply divide")
ARITHMETIC = words(
    "squared cubed root half halved twice double doubled inverse inverted reciprocal negated "
    "hundred thousand million billion trillion tenth tenths hundredth hundredths thousandth "
    "thousandths thousands millions mille divided multiplied over square plus minus negative "
    "halve divide multiply negate opposite"
)

# What may stand around the words of an option.
YES = ("yes", "y", "true", "t", "yeah", "yep")
NO = ("no", "n", "false", "f", "nope")

# The cues in a proof.
CLAIMING = words(
    "claim prove show want need goal aim wts rtp conjecture guess theorem lemma statement"
)
HYPOTHESIS = words("hypothesis ih assumption")
ASSUMING = HYPOTHESIS | words("assume assuming suppose supposing say")
CONDITIONS = words("if when whenever unless provided")
CASE = words("case wlog generality")
BEFORE_NO_NEW_CASE = words("base basis this that which inductive induction general step worst")
ALL_CASES = words("both either all every each any")
SYMMETRY = words("wlog generality symmetry symmetric similar similarly analogous likewise")
OTHERWISE = words("otherwise else")
SUFFICING = words("enough suffices suffice sufficient")
BACKWARDS = SUFFICING | words("iff equivalent equivalently reduces reversible backwards")
BACKWARD_PHRASES = phrases(
    "only if, holds if, true if, follows if, follows from, will follow, follows once, same as, "
    "amounts to, down to"
)
NEVER_NEGATIVE = (
    r"(?:sum|average) of (?:\w+ )?square"
    r"|\b(?:earlier|old|older|other|previous|past|remaining)\b[^.;]*"
    r"\b(?:non|never|not|cannot be|can't be)[- ]?negative"
)
CONTRADICTING = words("contradiction contradicts contradicting absurd impossible ⊥ ↯")
DENIALS = NEGATIONS | words("cannot can no nor false impossible")
DEFINING = words("let define put set write denote call")
BEFORE_A_REASON = (*REASONS, "as", "using")
BEFORE_AN_INDEX = words("all every any each some step time on")
BEFORE_AN_OPERAND = ARITHMETIC | words("of times plus minus negative")
# "The corrected v" is not v.
QUALIFIERS = words(
    "corrected debiased unbiased adjusted scaled rescaled normalised normalized old new previous "
    "next initial final limiting"
)
# Other words after a statement may be part of it, as in "G_t = c^2 added t times".
AFTER_A_STATEMENT = (
    *BEFORE_A_REASON,
    *CONNECTIVES,
    *CONDITIONS,
    *words("iff and but by for from with where which at in after always holds qed gives we"),
)
BOTH_SIDES = words("sides both lhs rhs")
VANISHING = words("vanish vanishes")
BASE = words("base basis initialisation initialization")
OTHER_M = "\N{MATHEMATICAL ITALIC SMALL M}"  # for an index, where m is a quantity too
# Where a proof uses several of these, each is taken to be no later than those before it.
LETTERS = ("T", "t", "N", "n", "m", OTHER_M, "K", "s", "k", "tau", "j", "i")
INDEX_LETTERS = frozenset(LETTERS)


def tokens_of(text: str) -> list[Token]:
    """Return the tokens of `text`, with each connective as the symbol that it stands for."""
    return [as_symbol(token) for token in tokenize(text)]


def is_stuck(text: str) -> bool:
    """Say whether the text only says that the learner is stuck, as "idk" does."""
    return bool(re.fullmatch(STUCK, text.strip().lower().replace("’", "'")))


def is_a_question(text: str) -> bool:
    """Say whether the text begins with a question word, such as "why", and a word or a number.

    "why" alone and "is -3" are not questions. A question mark makes no difference.
    """
    first, *rest = re.split(r"[\s'’]+", text.strip().lower())
    return bool(rest) and first in QUESTIONS and rest[0][:1].isalnum()


def refuse_a_question(text: str) -> None:
    """Raise NotationError if the text begins as a question does, as "why is it 3" does."""
    if is_a_question(text):
        raise NotationError("That is a question, so it is not marked. Type a value alone, or hint.")


def as_symbol(token: Token) -> Token:
    """Return a connective such as "so" as its symbol, and any other token as it is."""
    symbol = CONNECTIVES.get(token.text.lower())
    return replace(token, kind="symbol", text=symbol, word=token.text) if symbol else token
