"""Lines of working, in which a quantity is followed by its rule, its numbers and its value."""

from decimal import Decimal
from fractions import Fraction

from tutor.course.declarations import MAIN_RUN
from tutor.course.namespace import Namespace
from tutor.course.parts import RangePart
from tutor.course.variant import Instance
from tutor.errors import NotationError
from tutor.maths.display import is_shown_whole, numbers_in, shown_numbers
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate, worked_out
from tutor.maths.numbers import is_short, within
from tutor.maths.printer import unicode
from tutor.maths.tree import (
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
    Vector,
    names,
    replace,
    rewrite,
    shifted,
    whole,
)
from tutor.maths.vectors import elementwise, entries
from tutor.teaching.prose import (
    exact_form,
    is_numeric,
    parse_shown,
    value_or_formula,
    with_givens,
    with_step_numbers,
)

MAX_TERMS_WRITTEN_OUT = 6


def line_of_working(text: str, instance: Instance) -> Prose:
    """Return the line of working that carries an author's formula, or a part's name, to its value.

    "E_2" gives E₂ = ρ·E₁ + (1 − ρ)·g₂² = 0.9·0.4 + (1 − 0.9)·2² = 0.76. A chain of relations that
    ends in symbols is taken as complete, and is not carried further.
    """
    chain = authored_chain(text, instance)
    if isinstance(part := instance.namespace.maths_parts.get(text), RangePart):
        chain = parse_shown(part.answer, instance.namespace)  # and not just the range's two ends
        if part.is_formula or chain.sides[-1] == Name(part.range_of):
            return (chain,)
    sides, relations = list(chain.sides), list(chain.relations)
    if relations and not is_numeric(sides[-1], instance):
        return with_run_in_front(instance.as_shown(chain))

    def add(side: Node, exact: bool = True) -> None:
        """Append a side to the chain, unless it reads the same as the last one."""
        if unicode(side) != unicode(sides[-1]):
            sides.append(side)
            relations.append("=" if exact else "≈")

    value = value_or_formula(sides[-1], instance)
    formula = unfolded(sides[-1], instance.namespace)
    add(formula)
    is_symbolic = not is_numeric(sides[-1], instance)
    if isinstance(formula, Sum) and not is_symbolic:
        formula = written_out(formula, instance)
        add(formula)
    substituted = _substituted(formula, instance, None if is_symbolic else value)
    if is_symbolic:
        add(substituted)
        add(value)
    else:
        # Numbers that were rounded to be put in may give a slightly different value.
        shown, from_rounded = shown_numbers(value), _value_as_shown(substituted, value, instance)
        add(substituted, exact=_are_equal(from_rounded, value))
        add(shown, exact=_are_equal(from_rounded, shown) and is_shown_whole(value))
    numbered = tuple(with_step_numbers(side, instance) for side in sides)
    return with_run_in_front(instance.as_shown(Chain(numbered, tuple(relations))))


def authored_chain(text: str, instance: Instance) -> Chain:
    """Return the chain for one entry of a step's `work`.

    An entry that is just a part's name gives the formula that the part asks for, unless that
    formula has no quantity of a run, in which case the name is kept. Any other entry is parsed.
    """
    namespace = instance.namespace
    if text in namespace.maths_parts:
        answer = instance.formula(text)
        is_named = text in namespace.definitions and not namespace.terms(answer)
        return Chain((Name(text) if is_named else answer,))
    return parse_shown(text, instance.namespace)


def unfolded(node: Node, namespace: Namespace) -> Node:
    """Return the formula that defines a name, one level down: `E_2` gives ρ·E₁ + (1 − ρ)·g₂².

    A node with no such formula, such as a given or a starting value, is returned as it is. So is a
    gradient, unless its run has a single formula for it that uses a run's quantities.
    """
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


def with_run_in_front(chain: Chain) -> Prose:
    """Return a chain as spans, with the name of its run said once in front: "B:  G₁ = G₀ + g₁²".

    A chain that names no run, or several, is left as it is.
    """
    runs = {name.run for side in chain.sides for name in names(side)} - {None}
    if len(runs) != 1:
        return (chain,)

    def without_run(node: Node) -> Node | None:
        """Return a name without its run's label, or None for any other node."""
        return Name(node.name, node.index) if isinstance(node, Name) else None

    sides = tuple(rewrite(side, without_run) for side in chain.sides)
    return (f"{runs.pop()}:  ", Chain(sides, chain.relations))


def written_out(total: Sum, instance: Instance) -> Node:
    """Return a sum of two to six terms as those terms added up, and any other sum as it is."""
    first, last = (int(instance.valuation()(limit)) for limit in (total.first, total.last))
    if not 0 < last - first < MAX_TERMS_WRITTEN_OUT:
        return total
    counter = Name(total.variable)
    return Add(tuple(replace(total.body, counter, whole(k)) for k in range(first, last + 1)))


def _are_equal(left: Node, right: Node) -> bool:
    """Say whether two numbers, or two vectors entry by entry, agree to within rounding error."""
    return all(map(within, numbers_in(left), numbers_in(right)))


def _at_step(line: Node, step: Node, run: str | None, constants: list[str]) -> Node:
    """Return a rule's line with `step` in place of t, and its names labelled with `run`.

    A name that already belongs to a run keeps it, since a gradient may use another run's terms. A
    term from before the start, such as g_0 or m_{-1}, becomes 0.
    """

    def change(node: Node) -> Node | None:
        """Return what replaces a name at this step of this run, or None to leave the node."""
        match node:
            case Name("t"):
                return step
            case Name(name, None, own) if name in constants:
                return Name(name, None, own or run)
            case Name(name, Add((Name("t"), Negate(Number(back)))), own):
                earlier = shifted(step, -int(back))
                if isinstance(earlier, Number) and earlier.value < (1 if name == "g" else 0):
                    return whole(0)  # which is what a rule finds before the start
                return Name(name, earlier, own or run)
            case Name(name, Node() as index, own):
                return Name(name, replace(index, T, step), own or run)
        return None

    return rewrite(line, change)


def _value_as_shown(substituted: Node, value: Node, instance: Instance) -> Node:
    """Return what `substituted` comes to with its rounded numbers, or `value` if that fails."""
    try:
        return worked_out(substituted, instance.valuation())
    except NotationError:
        return value


def _substituted(formula: Node, instance: Instance, value: Node | None) -> Node:
    """Return a formula with each name replaced by its value, or by its closed form if it has none.

    `value` is what the whole formula comes to. It is None if the formula has symbols, which stay.
    Values are rounded for display, e and pi stay, and in a sum only the givens are put in.
    """
    symbolic = value is None
    comes_out_evenly = value is not None and is_shown_whole(value)
    symbols = instance.namespace.symbols

    def change(node: Node) -> Node | None:
        """Return what is shown in place of a node, or None to look inside it."""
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
            case Call("loss" | "gradient" | "hessian"):
                return node if symbolic else _at_its_point(node, instance)
            case Name() | Call("entry") if not is_numeric(node, instance):
                return value_or_formula(node, instance)
            case Name() | Call("entry"):
                return elementwise(put_in, value_or_formula(node, instance))
        return None

    def put_in(number: Node) -> Node:
        """Return a number as it is shown in working: rounded, or as a simple fraction."""
        assert isinstance(number, Number)
        # 1/6·3 = 0.5 reads better than 0.166667·3 ≈ 0.5.
        prefers_fraction = comes_out_evenly and not is_short(number.value)
        fraction = _as_simple_fraction(number.value) if prefers_fraction else None
        return fraction or shown_numbers(number)

    return rewrite(formula, change)


def _at_its_point(call: Call, instance: Instance) -> Node:
    """Return the formula of a loss, gradient or Hessian, with the call's point in its variables."""
    variables = tuple(map(Name, instance.namespace.declarations.variables))
    general = instance.derive(
        Call(call.function, (Vector(variables) if variables[1:] else variables[0],))
    )
    point = entries(shown_numbers(value_or_formula(call.arguments[0], instance)))
    values: dict[Node, Node] = dict(zip(variables, point, strict=True))
    return rewrite(exact_form(general, instance), values.get)


def _as_simple_fraction(value: Decimal) -> Node | None:
    """Return a value as a fraction whose denominator is under 100, or None if it is not one.

    A value whose size is 1e7 or more also gives None.
    """
    if abs(value.adjusted()) > 6:
        return None
    top, bottom = Fraction(float(value)).limit_denominator(99).as_integer_ratio()
    fraction = Multiply((whole(top), Divisor(whole(bottom))))
    return fraction if within(evaluate(fraction, Environment()), value) else None
