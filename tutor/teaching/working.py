"""A line of working: the quantity, its rule, the substitution and the value."""

from decimal import Decimal
from fractions import Fraction

from tutor.course.namespace import MAIN_RUN, Namespace
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.numbers import is_short, within, written
from tutor.notation.printer import unicode
from tutor.notation.tree import (
    Add,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Prose,
    Sum,
    T,
    names,
    replace,
    rewrite,
    shifted,
    whole,
)
from tutor.runs.instance import Instance
from tutor.teaching.exact import is_numeric, with_givens, with_step_numbers
from tutor.teaching.prose import parse_shown, result

MAX_TERMS_WRITTEN_OUT = 6


def authored_chain(text: str, instance: Instance) -> Chain:
    namespace = instance.namespace
    if text in namespace.maths_parts:
        answer = instance.formula(text)
        is_named = text in namespace.definitions and not namespace.terms(answer)
        return Chain((Name(text) if is_named else answer,))
    return parse_shown(text, instance.namespace)


def worked(text: str, instance: Instance) -> Prose:
    """The author's chain, carried on to its value. One with symbols and relations is complete."""
    chain = authored_chain(text, instance)
    sides, relations = list(chain.sides), list(chain.relations)
    if relations and not is_numeric(sides[-1], instance):
        return attributed(chain)

    def add(side: Node, exact: bool = True) -> None:
        if unicode(side) != unicode(sides[-1]):
            sides.append(side)
            relations.append("=" if exact else "≈")

    value = result(sides[-1], instance)
    formula = unfolded(sides[-1], instance.namespace)
    add(formula)
    if isinstance(formula, Sum) and isinstance(value, Decimal):
        formula = _written_out(formula, instance)
        add(formula)
    substituted = _substituted(formula, instance, value)
    if isinstance(value, Node):
        add(substituted)
        add(value)
    else:
        # Numbers that were rounded to be put in may give a slightly different value.
        shown, from_rounded = Decimal(written(value)), _value_as_shown(substituted, value, instance)
        add(substituted, exact=within(from_rounded, value))
        add(Number(shown), exact=within(from_rounded, shown) and is_short(value))
    return attributed(Chain(tuple(with_step_numbers(s, instance) for s in sides), tuple(relations)))


def unfolded(node: Node, namespace: Namespace) -> Node:
    """What a quantity or a defined name stands for, one level down."""
    if not isinstance(node, Name):
        return node
    if node.name in namespace.definitions:
        return namespace.parse(namespace.definitions[node.name])
    if node.name not in namespace.sequences or node.index is None or node.index == whole(0):
        return node
    run = namespace.run_of(node, None)
    parsed_run = namespace.runs[run]
    if node.name != "g":
        line = parsed_run.rule.lines[node.name, None]
    elif len(parsed_run.gradients) == 1 and namespace.terms(parsed_run.gradients[0]):
        line = parsed_run.gradients[0]
    else:
        return node
    return _at_step(
        line, node.index, None if run in ("", MAIN_RUN) else run, parsed_run.rule.constants
    )


def _at_step(line: Node, step: Node, run: str | None, constants: list[str]) -> Node:
    """A rule's line at one step of one run."""

    def change(node: Node) -> Node | None:
        match node:
            case Name("t"):
                return step
            case Name(name, None) if name in constants:
                return Name(name, None, run)
            case Name(name, Add((Name("t"), Negate(Number(back))))):
                return Name(name, shifted(step, -int(back)), run)
            case Name(name, Node() as index):
                return Name(name, replace(index, T, step), run)
        return None

    return rewrite(line, change)


def attributed(chain: Chain) -> Prose:
    """A chain that is all about one run says so once, in front."""
    runs = {name.run for side in chain.sides for name in names(side)} - {None}
    if len(runs) != 1:
        return (chain,)

    def unlabelled(node: Node) -> Node | None:
        return Name(node.name, node.index) if isinstance(node, Name) else None

    sides = tuple(rewrite(side, unlabelled) for side in chain.sides)
    return (f"{runs.pop()}:  ", Chain(sides, chain.relations))


def _value_as_shown(substituted: Node, value: Decimal, instance: Instance) -> Decimal:
    try:
        return instance.valuation()(substituted)
    except NotationError:
        return value


def _substituted(formula: Node, instance: Instance, outcome: Decimal | Node) -> Node:
    symbolic = isinstance(outcome, Node)
    comes_out_evenly = isinstance(outcome, Decimal) and is_short(outcome)
    symbols = instance.namespace.symbols

    def change(node: Node) -> Node | None:
        match node:
            case Call("solve"):
                return with_givens(instance.derive(node), instance)
            case Call("limit", (body,)):
                closed = instance.derive(body)
                return Call("limit", (closed if symbolic else with_givens(closed, instance),))
            case Sum():
                return node if symbolic else with_givens(node, instance)
            case Name("e" | "pi") if node.name not in instance.given:
                return node
            case Name(name) if symbolic and name in symbols:
                return node
            case Name():
                value = result(node, instance)
                if isinstance(value, Node):
                    return value
                # 1/6·3 = 0.5 reads better than 0.166667·3 ≈ 0.5.
                prefers_fraction = comes_out_evenly and not is_short(value)
                fraction = _simple_fraction(value) if prefers_fraction else None
                return fraction or Number(Decimal(written(value)))
        return None

    return rewrite(formula, change)


def _simple_fraction(value: Decimal) -> Node | None:
    if abs(value.adjusted()) > 6:
        return None
    top, bottom = Fraction(float(value)).limit_denominator(99).as_integer_ratio()
    fraction = Multiply((whole(top), Divisor(whole(bottom))))
    return fraction if within(evaluate(fraction, Environment()), value) else None


def _written_out(total: Sum, instance: Instance) -> Node:
    first, last = (int(instance.valuation()(limit)) for limit in (total.first, total.last))
    if not 0 < last - first < MAX_TERMS_WRITTEN_OUT:
        return total
    counter = Name(total.variable)
    return Add(tuple(replace(total.body, counter, whole(k)) for k in range(first, last + 1)))
