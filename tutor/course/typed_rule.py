"""A rule as a learner types it."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import takewhile

from tutor.course.recurrences import Lines, Recurrences
from tutor.notation.environment import Environment
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.parser import Parser
from tutor.notation.tokens import Token, top_level
from tutor.notation.tree import PREVIOUS, Add, Name, Negate, Number, T, at_step
from tutor.notation.vocabulary import Vocabulary
from tutor.reading.words import tokens_of

USAGE = "Each line must define one quantity, as in step_t = …"


def typed_rule(
    text: str, defaults: Mapping[str, Decimal], aliases: Mapping[str, Iterable[str]]
) -> Recurrences:
    """Recurrences such as `E_t = rho*E_{t-1} + g_t^2; step_t = eta*g_t/sqrt(E_t)`."""
    statements = _statements(tokens_of(text))
    constants = Vocabulary(defaults, aliases=aliases)
    sequences = {name for each in statements if (name := _defined_name(each, constants))}
    vocabulary = Vocabulary({*defaults, "t"}, sequences | {"g", "theta"}, aliases)
    lines: Lines = {}
    values = dict(defaults)
    for statement in statements:
        chain = Parser(statement, vocabulary).chain()
        left, start = chain.sides[0], statement[0].at
        if chain.relations != ("=",) or not isinstance(left, Name) or left.name == "g":
            raise NotationError(USAGE, start)
        right = at_step(chain.sides[1], vocabulary.sequences, T)
        match left.index:
            case None if left.name not in sequences:
                values[left.name] = evaluate(right, Environment(values))
            case Number(step) if step == 0:
                values[f"{left.name}_0"] = evaluate(right, Environment(values))
            case None | Name("t") if (left.name, None) not in lines:
                lines[left.name, None] = right
            case Number(step) if 0 < step == int(step) < 10**6:
                lines[left.name, int(step)] = right
            case _:
                raise NotationError(f"Define {left.name} once, as {left.name}_t = …", start)
    if ("step", None) not in lines and ("theta", None) in lines:
        lines["step", None] = Add((Name("theta", PREVIOUS), Negate(Name("theta", T))))
    if ("step", None) not in lines:
        raise NotationError("The rule needs a line step_t = …")
    rule = Recurrences("your rule", lines, values)
    rule.check()
    return rule


def _statements(tokens: list[Token]) -> list[list[Token]]:
    statements: list[list[Token]] = [[]]
    outside = set(top_level(tokens))
    for place, token in enumerate(tokens):
        if token.text == ";" or (token.text == "," and place in outside):
            statements.append([])
        else:
            statements[-1].append(token)
    return [statement for statement in statements if statement]


def _defined_name(statement: list[Token], constants: Vocabulary) -> str | None:
    """The quantity on the left, less its step. A line that sets a constant defines none."""
    texts = [token.text for token in statement]
    if "=" not in texts or statement[0].kind != "word":
        raise NotationError(USAGE, statement[0].at)
    left = statement[: texts.index("=")]
    if match := constants.match(left, 0):
        name, end = match
        if end == len(left) and name in constants.scalars:
            return None
    stem, *rest = (token.text for token in left if token.kind != "symbol")
    before_the_step = takewhile(lambda word: word != "t" and not word.isdigit(), rest)
    return "_".join([stem, *before_the_step])
