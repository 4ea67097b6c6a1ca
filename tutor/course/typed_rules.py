"""Rules that a learner types: as recurrences, or as the assignments of one step of a program.

`E = rho*E + (1-rho)*g**2` becomes E_t = ρ·E_{t−1} + (1 − ρ)·g_t². A name that is assigned twice has
a quantity for each value, and all but the last are primed: E', E'', E.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import DESCENT, Recurrences, RuleLines
from tutor.errors import NotationError
from tutor.maths import tree
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.parser import Parser
from tutor.maths.tokens import Token, check_length, top_level
from tutor.maths.tree import ONE, PREVIOUS, Add, Name, Negate, Node, Number, T, added, names
from tutor.maths.vocabulary import Vocabulary
from tutor.maths.words import tokens_of

USAGE = "Each line must define one quantity, as in step_t = …"
_NOT_MATHEMATICS = re.compile(r"(?m)#.*|^ *(?:import|from) .*|```(?:python|py)?|\bself\.")
_OLD_THETA = Name("theta", PREVIOUS)


class RuleStatement(Struct, frozen=True):
    """One `left = right` of a typed rule. `at` is its offset in the text."""

    left: Name
    right: Node
    at: int


def typed_rule(
    text: str, defaults: Mapping[str, Decimal], aliases: Mapping[str, Iterable[str]]
) -> Recurrences:
    """Return the rule that a learner typed. Raise NotationError if it is not a whole rule.

    Examples are `G_t = G_{t-1} + g_t^2; step_t = eta*g_t/sqrt(G_t)` and
    `G += g**2; theta -= eta*g/np.sqrt(G)`. A statement may also set a starting value, or one of the
    constants in `defaults`.
    """
    parsed, sequences = _parsed(text, defaults, aliases)
    statements = _with_starting_values(_without_the_counter(parsed), sequences)
    _refuse_unset(statements, sequences, Vocabulary(defaults, aliases=aliases).spellings)
    statements = _in_order(statements, sequences)
    lines: RuleLines = {}
    values = dict(defaults)
    for statement in statements:
        left, right = statement.left, tree.at_step(statement.right, sequences, T)
        if left.name == "g":
            raise NotationError(USAGE, statement.at)
        match left.index:
            case None if left.name in defaults and left.name not in sequences:
                values[left.name] = evaluate(right, Environment(values))
            case Number(step) if step == 0:
                values[f"{left.name}_0"] = evaluate(right, Environment(values))
            case None | Name("t") if (left.name, None) not in lines:
                lines[left.name, None] = right
            case Number(step) if 0 < step == int(step) < 10**6:
                lines[left.name, int(step)] = right
            case _:
                raise NotationError(f"Define {left.name} once, as {left.name}_t = …", statement.at)
    if any(each.left == Name("theta") for each in statements):
        lines = _with_the_step_taken(lines)
    if ("step", None) not in lines and ("theta", None) in lines:
        lines["step", None] = Add((_OLD_THETA, Negate(Name("theta", T))))
    if ("step", None) not in lines:
        raise NotationError("The rule needs a line step_t = …, or theta -= …")
    rule = Recurrences("your rule", lines, values)
    rule.check()
    return rule


def _parsed(
    text: str, defaults: Mapping[str, Decimal], aliases: Mapping[str, Iterable[str]]
) -> tuple[list[RuleStatement], frozenset[str]]:
    """Return (the text's statements, the names in them that have a value at each step).

    Comments, imports, code fences and `self.` are ignored. The names always include g and theta.
    Raise NotationError unless every statement is `name = formula`.
    """
    check_length(text)
    code = _NOT_MATHEMATICS.sub(lambda found: " " * len(found[0]), text)
    pieces = [_written_out(each) for each in _split(tokens_of(code))]
    pieces = _with_theta(pieces)
    sequences = _defined_names(pieces, Vocabulary(defaults, aliases=aliases))
    vocabulary = Vocabulary({*defaults, "t"}, sequences | {"g", "theta"}, aliases)
    statements = []
    for piece in pieces:
        chain = Parser(piece, vocabulary).chain()
        if chain.relations != ("=",) or not isinstance(chain.sides[0], Name):
            raise NotationError(USAGE, piece[0].at)
        statements.append(RuleStatement(chain.sides[0], chain.sides[1], piece[0].at))
    return statements, vocabulary.sequences


def _split(tokens: list[Token]) -> list[list[Token]]:
    """Return the tokens split into statements, at semicolons and at commas outside brackets."""
    statements: list[list[Token]] = [[]]
    outside = set(top_level(tokens))
    for place, token in enumerate(tokens):
        if token.text == ";" or (token.text == "," and place in outside):
            statements.append([])
        else:
            statements[-1].append(token)
    return [statement for statement in statements if statement]


def _written_out(statement: list[Token]) -> list[Token]:
    """Return a statement with `x += y` spelled `x = x + (y)`, and likewise for -, *, / and ^.

    A plain assignment is unchanged. Raise NotationError if it has no `=` or does not begin with a
    word.
    """
    texts = [token.text for token in statement]
    if "=" not in texts or statement[0].kind != "word":
        raise NotationError(USAGE, statement[0].at)
    place = texts.index("=")
    if texts[place - 1] not in ("+", "-", "*", "/", "^"):
        return statement
    *left, operator, equals = statement[: place + 1]
    opening, closing = (replace(equals, text=bracket) for bracket in "()")
    return [*left, equals, *left, operator, opening, *statement[place + 1 :], closing]


def _with_theta(statements: list[list[Token]]) -> list[list[Token]]:
    """Return the statements with the parameter renamed to theta, as for a last line `w -= …`.

    The last line must be `w = w - …` or `w = w + …`, for a name other than `step` and `t`. Nothing
    is renamed if the earlier lines mention theta, or both `step` and that name.
    """
    *earlier, last = ([token.text for token in each] for each in statements or [[]])
    elsewhere = {word for each in earlier for word in each}
    match last:
        case [name, "=", again, "-" | "+", *_] if name == again and name not in ("step", "t"):
            if "theta" not in elsewhere and not {"step", name} <= elsewhere:
                return [
                    [replace(each, text="theta") if each.text == name else each for each in tokens]
                    for tokens in statements
                ]
    return statements


def _defined_names(statements: list[list[Token]], constants: Vocabulary) -> set[str]:
    """Return the quantities that the statements define, such as `E` for `E_t = ...`.

    It leaves out t, and constants that are only given a value. A final digit is part of a name such
    as `bias2`, unless `bias` or `bias_t` is defined too. A name that is set only at step 0, as in
    `E_0 = 1`, is left out.
    """
    defined: set[str] = set()
    numbered: list[tuple[str, str]] = []
    for statement in statements:
        left = list(takewhile(lambda token: token.text != "=", statement))
        if left[0].text == "t" or _sets_a_constant(statement, constants):
            continue
        stem, *rest = (token.text for token in left if token.kind != "symbol")
        own = takewhile(lambda word: word != "t" and not word.isdigit(), rest)
        name = "_".join([stem, *own])
        if len(left) > 1 and (left[-2].kind, left[-1].kind) == ("word", "number"):
            numbered.append((name, left[-1].text))
        else:
            defined.add(name)
    return defined | {
        name + digit for name, digit in numbered if name not in defined and digit != "0"
    }


def _sets_a_constant(statement: list[Token], constants: Vocabulary) -> bool:
    """Say whether a statement sets one of `constants` without reading its old value.

    It is True for `lr = 0.1`, and False for `lr /= t` or for a statement that cannot be parsed with
    only those constants.
    """
    try:
        left, *right = Parser(statement, constants).chain().sides
    except NotationError:
        return False
    is_constant = isinstance(left, Name) and left.name in constants.scalars
    return is_constant and not any(left in names(side) for side in right)


def _without_the_counter(statements: list[RuleStatement]) -> list[RuleStatement]:
    """Return the statements without a program's `t = 0` and `t += 1`, which every rule implies.

    Raise NotationError if t is set in any other way, or after a statement has used it.
    """
    is_used = False
    for each in statements:
        if each.left != T:
            is_used |= T in names(each.right)
        elif is_used or each.right not in (tree.whole(0), Add((T, ONE))):
            raise NotationError("t counts the steps from 1 by itself. Leave this out.", each.at)
    return [each for each in statements if each.left != T]


def _with_starting_values(
    statements: list[RuleStatement], sequences: Collection[str]
) -> list[RuleStatement]:
    """Return the statements with `E = 0` as `E_0 = 0`, if it is the first of several to set E.

    Its right side must use neither t nor a quantity that changes from step to step. Such a line for
    theta becomes `theta_0` even if no other line sets theta.
    """
    targets = [each.left.name for each in statements]
    numbers: dict[Node, Node] = {}  # such as b, after `b = 0.9`
    found = []
    for place, each in enumerate(statements):
        left = each.left
        varying = [name for name in names(each.right) if name == T or name.name in sequences]
        if not left.index and left.name in sequences and all(name in numbers for name in varying):
            value = tree.rewrite(each.right, numbers.get)
            if targets.count(left.name) == 1 and left.name != "theta":
                numbers[left] = value
            elif targets.index(left.name) == place:
                found.append(RuleStatement(Name(left.name, tree.whole(0)), value, each.at))
                continue
        found.append(each)
    return found


def _refuse_unset(
    statements: list[RuleStatement], sequences: Collection[str], constants: Collection[str]
) -> None:
    """Raise NotationError if a variable is read before it is set, and may not be meant as 0.

    An accumulator, whose value depends on itself, starts at 0 unless it has a constant's name.
    Lines with a subscript on the left are not checked, and nothing is if the rule spells out a last
    value such as `E_{t-1}`.
    """
    needs: dict[Name, set[Name]] = {each.left: set() for each in statements}
    for each in statements:
        needs[each.left].update(names(each.right))
    known = {"g", "theta", *(each.left.name for each in statements if _is_a_number(each))}
    for each in statements if not _spelled_out(statements) else ():
        for name in () if each.left.index else names(each.right):
            is_unset = name in needs and name.name in sequences and name.name not in known
            if is_unset and (name.name in constants or not _needs_itself(name, needs)):
                advice = "Put its line first, or give it a starting value."
                raise NotationError(f"{name.name} is used before it is set. {advice}", each.at)
        known.add(each.left.name)


def _needs_itself(name: Name, needs: Mapping[Name, set[Name]]) -> bool:
    """Say whether a name's value depends on itself. `needs` has the names that each one reads."""
    reached: set[Name] = set()
    latest = needs[name]
    while latest:
        reached |= latest
        latest = {other for each in latest for other in needs.get(each, ())} - reached
    return name in reached


def _is_a_number(statement: RuleStatement) -> bool:
    """Say whether a statement's right side has no names."""
    return not list(names(statement.right))


def _spelled_out(statements: list[RuleStatement]) -> set[str]:
    """Return the quantities, other than g, that are read at step t − 1, as E is in `E_{t-1}`."""
    read = (name for each in statements for name in names(each.right))
    return {name.name for name in read if name.index == PREVIOUS} - {"g"}


def _in_order(statements: list[RuleStatement], sequences: Collection[str]) -> list[RuleStatement]:
    """Return the statements with each variable read as the value that it has at that line.

    A variable is assigned without a subscript. Until then it has its value from the step before,
    except in a rule that spells out such values as `E_{t-1}`, whose lines may come in any order.
    """
    spelled_out = _spelled_out(statements)
    variables = {Name(name) for name in sequences if name not in spelled_out}
    total = Counter(each.left for each in statements if each.left in variables)
    fixed = {Name("g"), *(e.left for e in statements if _is_a_number(e) and total[e.left] == 1)}
    held: dict[Node, Node] = {}
    done: Counter[Name] = Counter()
    found = []
    for each in statements:
        left = each.left
        stale = {Name("theta"), *({left} & variables if spelled_out else total)} - fixed
        before: dict[Node, Node] = {name: Name(name.name, PREVIOUS) for name in stale}
        right = tree.rewrite(each.right, (held if left.index else before | held).get)
        if left in total:
            done[left] += 1
            if done[left] < total[left] or left.name == "g":
                left = Name(left.name + "'" * done[left], T)
            held[each.left] = Name(left.name, T)
        found.append(RuleStatement(left, right, each.at))
    return found


def _with_the_step_taken(lines: RuleLines) -> RuleLines:
    """Return a program's lines with `step` meaning the amount that is subtracted from θ.

    A line θ_t = θ_{t−1} − step_t is just dropped. Otherwise the program's own `step` is renamed
    `step'`, and a line θ_t = θ_{t−1} ± … is replaced by one for `step`. Any other line for θ stays,
    and then the result has no `step`.
    """
    if lines["theta", None] == DESCENT:
        return {key: line for key, line in lines.items() if line != DESCENT}
    lines = {
        ("step'" if name == "step" else name, at): tree.rewrite(line, _own_step)
        for (name, at), line in lines.items()
    }
    match lines["theta", None]:
        case Add((first, *terms)) if first == _OLD_THETA:
            taken = (each.operand if isinstance(each, Negate) else Negate(each) for each in terms)
            del lines["theta", None]
            lines["step", None] = added(tuple(taken))
    return lines


def _own_step(node: Node) -> Node | None:
    """Return the name `step` renamed to `step'`, or None if the node is anything else."""
    return Name("step'", node.index) if isinstance(node, Name) and node.name == "step" else None
