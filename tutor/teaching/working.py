"""A line of working: the quantity, its rule, the substitution and the value."""

from decimal import Decimal
from fractions import Fraction

from tutor.course.schema import Exercise
from tutor.course.setting import MAIN_RUN, Setting
from tutor.notation.errors import NotationError, Unbound
from tutor.notation.evaluate import Scope, evaluate
from tutor.notation.numbers import is_short, within, written
from tutor.notation.printer import unicode
from tutor.notation.tree import (
    ONE,
    Add,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Sum,
    T,
    children,
    names,
    replace,
    rewrite,
    shifted,
    whole,
    with_children,
)
from tutor.runs.variant import Variant
from tutor.teaching.prose import Prose, formula_of, parse_shown, result

MAX_TERMS_WRITTEN_OUT = 6


def authored_chain(text: str, variant: Variant) -> Chain:
    setup = variant.setting.setup
    if isinstance(setup, Exercise) and text in setup.parts:
        answer = formula_of(text, variant)
        is_named = text in variant.setting.definitions and not variant.setting.terms(answer)
        return Chain((Name(text) if is_named else answer,))
    return parse_shown(text, variant.setting)


def worked(text: str, variant: Variant) -> Prose:
    """The author's chain, carried on to its value. One with symbols and relations is complete."""
    chain = authored_chain(text, variant)
    sides, relations = list(chain.sides), list(chain.relations)
    if relations and not _is_numeric(sides[-1], variant):
        return attributed(chain)

    def add(side: Node, exact: bool = True) -> None:
        if unicode(side) != unicode(sides[-1]):
            sides.append(side)
            relations.append("=" if exact else "≈")

    value = result(sides[-1], variant)
    formula = unfolded(sides[-1], variant.setting)
    add(formula)
    if isinstance(formula, Sum) and isinstance(value, Decimal):
        add(formula := _written_out(formula, variant))
    substituted = _substituted(formula, variant, value)
    if isinstance(value, Node):
        add(substituted)
        add(value)
    else:
        # Numbers that were rounded to be put in may give a slightly different value.
        shown, from_rounded = Decimal(written(value)), _value_as_shown(substituted, value, variant)
        add(substituted, exact=within(from_rounded, value))
        add(Number(shown), exact=within(from_rounded, shown) and is_short(value))
    return attributed(Chain(tuple(with_step_numbers(s, variant) for s in sides), tuple(relations)))


def unfolded(node: Node, setting: Setting) -> Node:
    """What a quantity or a defined name stands for, one level down."""
    if not isinstance(node, Name):
        return node
    if node.name in setting.definitions:
        return setting.parse(setting.definitions[node.name])
    if node.name not in setting.sequences or node.index is None or node.index == whole(0):
        return node
    run = setting.run_of(node, None)
    track = setting.tracks[run]
    if node.name != "g":
        line = track.rule.lines[node.name, None]
    elif len(track.gradients) == 1 and setting.terms(track.gradients[0]):
        line = track.gradients[0]
    else:
        return node
    return _at_step(line, node.index, None if run in ("", MAIN_RUN) else run, track.rule.constants)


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


def with_step_numbers(node: Node, variant: Variant) -> Node:
    """`G_N` as `G_100`."""

    def change(each: Node) -> Node | None:
        if isinstance(each, Name) and each.index and _is_numeric(each.index, variant):
            return Name(each.name, Number(variant.scene()(each.index)), each.run)
        return None

    return rewrite(node, change)


def attributed(chain: Chain) -> Prose:
    """A chain that is all about one run says so once, in front."""
    runs = {name.run for side in chain.sides for name in names(side)} - {None}
    if len(runs) != 1:
        return (chain,)

    def unlabelled(node: Node) -> Node | None:
        return Name(node.name, node.index) if isinstance(node, Name) else None

    sides = tuple(rewrite(side, unlabelled) for side in chain.sides)
    return (f"{runs.pop()}:  ", Chain(sides, chain.relations))


def with_givens(node: Node, variant: Variant) -> Node:
    """`node` with the question's numbers put in, and its results left as names."""

    def change(each: Node) -> Node | None:
        if isinstance(each, Call) and each.function == "solve":
            *sides, unknown = each.arguments
            known = (rewrite(side, lambda n: n if n == unknown else change(n)) for side in sides)
            return Call("solve", (*known, unknown))
        if isinstance(each, Name) and variant.setting.is_given(each) and _is_numeric(each, variant):
            value = variant.scene()(each)
            return Number(value) if is_short(value, 12) else each
        return None

    return with_step_numbers(rewrite(node, change), variant)


def exact_form(reference: Node, variant: Variant) -> Node:
    """A reference with its givens put in and all that comes out evenly worked out: 0.1/√10.9."""

    def folded(node: Node) -> Node:
        node = with_children(node, tuple(map(folded, children(node))))
        if isinstance(node, Divisor):
            return node
        if isinstance(node, Multiply):
            first, *rest = node.factors
            node = Multiply((first, *(factor for factor in rest if factor != ONE)))
        try:
            value = evaluate(node, Scope())
        except NotationError:
            return node
        return Number(Decimal(written(value, 12))) if is_short(value, 9) else node

    return folded(with_givens(reference, variant))


def _value_as_shown(substituted: Node, value: Decimal, variant: Variant) -> Decimal:
    try:
        return variant.scene()(substituted)
    except NotationError:
        return value


def _substituted(formula: Node, variant: Variant, outcome: Decimal | Node) -> Node:
    symbolic = isinstance(outcome, Node)
    comes_out_evenly = isinstance(outcome, Decimal) and is_short(outcome)
    symbols = variant.setting.setup.symbols

    def change(node: Node) -> Node | None:
        match node:
            case Call("solve"):
                return with_givens(variant.derive(node), variant)
            case Call("limit", (body,)):
                closed = variant.derive(body)
                return Call("limit", (closed if symbolic else with_givens(closed, variant),))
            case Sum():
                return node if symbolic else with_givens(node, variant)
            case Name("e" | "pi") if node.name not in variant.given:
                return node
            case Name(name) if symbolic and name in symbols:
                return node
            case Name():
                value = result(node, variant)
                if isinstance(value, Node):
                    return value
                if (
                    comes_out_evenly
                    and not is_short(value)
                    and (fraction := _simple_fraction(value))
                ):
                    return fraction
                return Number(Decimal(written(value)))
        return None

    return rewrite(formula, change)


def _simple_fraction(value: Decimal) -> Node | None:
    if abs(value.adjusted()) > 6:
        return None
    top, bottom = Fraction(float(value)).limit_denominator(99).as_integer_ratio()
    fraction = Multiply((whole(top), Divisor(whole(bottom))))
    return fraction if within(evaluate(fraction, Scope()), value) else None


def _written_out(total: Sum, variant: Variant) -> Node:
    first, last = (int(variant.scene()(limit)) for limit in (total.first, total.last))
    if not 0 < last - first < MAX_TERMS_WRITTEN_OUT:
        return total
    counter = Name(total.variable)
    return Add(tuple(replace(total.body, counter, whole(k)) for k in range(first, last + 1)))


def _is_numeric(node: Node, variant: Variant) -> bool:
    try:
        variant.scene()(node)
    except Unbound:
        return False
    return True
