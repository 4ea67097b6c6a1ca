"""Every English word that the tutor makes anything of."""

from msgspec.structs import replace

from tutor.notation.tables import phrases, spelled, words
from tutor.notation.tokens import Token, tokenize

# Words that stand for a relation, or that begin a new line.
CONNECTIVES = spelled({"=": "is equals", "→": "approaches", ";": "so thus hence therefore then"})
RELATION_PHRASES = {
    **{(verb, "to"): "→" for verb in ("tends", "goes", "converges", "decays")},
    **{(verb, "to"): "=" for verb in ("drops", "falls", "rises", "jumps", "equal")},
    ("settles", "at"): "→", ("stays", "at"): "=", ("at", "most"): "≤", ("at", "least"): "≥",
}  # fmt: skip
REASONS = ("since", "because")

# The only words that are ever dropped, apart from remarks and an exercise's own `padding`.
BEFORE_A_VALUE = phrases(
    "about, approximately, approx ., approx, ca ., around, roughly, basically, essentially, "
    "exactly, just, only, always, also, still, again, the, it ' s, it, its, by, a factor of, "
    "factor of, in general, finally, i . e ."
)
AFTER_A_VALUE = phrases(
    "steps, iterations, units, ×, x, fold, - fold, each step, in total, total, exactly, "
    "approximately, approx, too, again, as well, i think, qed, ∎, ., !"
)
AFTER_TIMES = phrases("larger, bigger, more, as large, as big, as much")
ANYWHERE = phrases(
    "for all t, for every t, for any t, at every step, as t → inf, as t goes to inf, "
    "as t tends to inf, in the limit, at steady state, which"
)
ASIDES = phrases("t → inf, qed, ∎")

# An answer that holds one of these may not mean what the rest of it says.
HEDGES = words("or maybe perhaps either neither actually wait unless wrong sorry meant")
NEGATIONS = words("not never isn")
ARITHMETIC = words(
    "squared cubed root half halved twice double doubled inverse inverted reciprocal negated "
    "hundred thousand million billion trillion tenth tenths hundredth hundredths thousandth "
    "thousandths thousands millions mille divided multiplied over"
)
ALTERS_THE_VALUE = HEDGES | ARITHMETIC

# What may stand around the words of an option.
YES = ("yes", "y", "true", "t", "yeah", "yep")
NO = ("no", "n", "false", "f", "nope")
ARTICLES = words("the an")
FILLER = (
    "a it its s d is that this does do will would i think pick choose say use go goes with answer "
    "one better best here just"
)
BEFORE_AN_EXPLANATION = (
    *REASONS,
    "as",
    "if",
    "due to",
    "so",
    "than",
    "over",
    "instead of",
    "rather",
)


def tokens_of(text: str) -> list[Token]:
    """The tokens of `text`, with each connective as the symbol that it stands for."""
    return [_as_symbol(token) for token in tokenize(text)]


def _as_symbol(token: Token) -> Token:
    symbol = CONNECTIVES.get(token.text.lower())
    return replace(token, kind="symbol", text=symbol) if symbol else token
