"""The Python of a coding exercise: its starter file, and a program written from any rule."""

import textwrap
from collections.abc import Collection, Mapping
from decimal import Decimal

from tutor.course.parts import CodePart
from tutor.course.rules import Recurrences
from tutor.course.variant import Variant
from tutor.diagnosis.differences import (
    Difference,
    apply_differences,
    counts_steps,
    likely_differences,
)
from tutor.diagnosis.probes import trial_probes
from tutor.maths.functions import SCALAR_FUNCTIONS
from tutor.maths.printer import ATOM, Plain
from tutor.maths.tree import PREVIOUS, Call, Name, Node, T, names
from tutor.teaching.prose import filled_passage

FUNCTION_STARTER = '''\

def {function}({parameters}):
    """Take one step for each gradient, and return theta after every step."""
    path = []
    for g in gradients:
        # Update the state and theta here.
        path.append(theta)
    return path


if __name__ == "__main__":
    print({function}({example}))
'''


CLASS_TEMPLATE = """\
import numpy as np


class {function}:
    def __init__(self, {parameters}):
{kept}

    def step(self, {arguments}):
        \"\"\"{purpose}\"\"\"
{body}"""
PURPOSES = {
    "array": "Take one step with the gradient g, and return the new theta.",
    "tensors": "Take one step for each array in params, and change it in place.",
}


class PythonPrinter(Plain):
    """Prints a formula as NumPy code, in which each quantity is one variable.

    The previous value of a quantity in `overwritten` is printed as `old_NAME`. `spellings` has the
    names that are not plain variables, such as {"eta": "self.eta"}.
    """

    times = " * "

    def __init__(self, overwritten: Collection[str], spellings: Mapping[str, str]) -> None:
        self.overwritten = overwritten
        self.spellings = spellings

    def name(self, node: Name) -> str:
        """Return the Python expression for a name, without its subscript."""
        if node.index == PREVIOUS and node.name in self.overwritten:
            return f"old_{node.name}"
        if node.index is None and node.name in ("e", "pi"):
            return f"np.{node.name}"
        return self.spellings.get(node.name, node.name)

    def power(self, base: Node, exponent: Node) -> str:
        """Return the power as `base**exponent`, with brackets where they are needed."""
        return f"{self.operand(base, ATOM)}**{self.operand(exponent, ATOM)}"

    def call(self, function: str, arguments: tuple[Node, ...]) -> str:
        """Return a call to NumPy's function, nested in pairs if it has over two arguments.

        A function that the tutor defines by a formula is printed as that formula, in brackets.
        """
        if len(arguments) > 2:
            arguments = (arguments[0], Call(function, arguments[1:]))
        known = SCALAR_FUNCTIONS.get(function)
        if known and known.formula:
            return self.bracket(self(known.formula(*arguments)))
        return super().call(f"np.{known.numpy if known and known.numpy else function}", arguments)


def planted_bug(variant: Variant, part: CodePart) -> Difference | None:
    """Return the bug in this variant's starter file, or None if the part plants none.

    The variant's number picks it from the part's `bugs`, which are taken in rotation.
    """
    if not part.bugs:
        return None
    slip, namespace = part.bugs[variant.number % len(part.bugs)], variant.namespace
    known = likely_differences(namespace.runs[""].rule, namespace.library, {})
    return next(each for each in known if each.slip == slip)


def with_difference(rule: Recurrences, difference: Difference) -> Recurrences:
    """Return a copy of the rule that has the difference in its lines."""
    return rule.changed(apply_differences(rule.lines, [difference]) or {})


def starter(variant: Variant, part: CodePart) -> str:
    """Return the text of the learner's starter file: the question as comments, then the code."""
    exercise = variant.exercise
    option = f" --variant {variant.number}" if variant.number else ""
    usage = f"To check it: tutor check {exercise.id}{option} --file FILE"
    # The author's text starts on line 3, as Python would read an encoding from the first two.
    paragraphs = (
        "An exercise from tutor.",
        exercise.title,
        filled_passage(exercise.question, variant),
        usage,
    )
    # The author's text must stay a comment, whatever line breaks it holds.
    comments = (
        textwrap.fill(" ".join(text.split()), 78, initial_indent="# ", subsequent_indent="# ")
        for text in paragraphs
    )
    return "\n#\n".join(comments) + "\n\n" + code_to_begin_with(variant, part)


def code_to_begin_with(variant: Variant, part: CodePart) -> str:
    """Return the starter's code: a program with the planted bug, or else a skeleton to fill in."""
    rule = variant.namespace.runs[""].rule
    if bug := planted_bug(variant, part):
        return f"{write_program(with_difference(rule, bug), part)}\n"
    if part.takes:
        unwritten = [
            "# Update the state and the parameters here.",
            "return theta" if part.takes == "array" else "pass",
        ]
        return f"{_class(rule, part, ['# Set up the state here.'], unwritten)}\n"
    example = _example(variant, part)
    return FUNCTION_STARTER.format(
        function=part.function,
        parameters=", ".join(example),
        example=", ".join(map(repr, example.values())),
    )


def write_program(rule: Recurrences, part: CodePart) -> str:
    """Return Python source that implements the rule, in the form that the part asks for."""
    state = [name for name in rule.quantities if name in rule.state and name != "theta"]
    if not part.takes:
        return _function(rule, part, state)
    uses_t = counts_steps(rule.lines) or any(step for _, step in rule.lines)
    spellings = {name: f"self.{name}" for name in (*rule.constants, "t")}
    counter, counting = (["self.t = 0"], ["self.t += 1"]) if uses_t else ([], [])
    if part.takes == "array":
        spellings |= {name: f"self.{name}" for name in state}
        set_up = [f"self.{name} = 0" for name in state] + counter
        return _class(
            rule, part, set_up, [*counting, *_update_lines(rule, spellings), "return theta"]
        )
    spellings |= {name: f"self.{name}[i]" for name in state}
    set_up = [f"self.{name} = {{}}" for name in state] + counter
    each = [*(f"self.{name}.setdefault(i, 0)" for name in state), *_update_lines(rule, spellings)]
    loop = ["for i, (theta, g) in enumerate(zip(params, grads)):", *_indented(each)]
    return _class(rule, part, set_up, [*counting, *loop, "    params[i][...] = theta"])


def _class(rule: Recurrences, part: CodePart, set_up: list[str], step_body: list[str]) -> str:
    """Return the source of an optimizer class, with these lines in `__init__` and in `step`.

    `__init__` also takes and stores the rule's constants. A default of 0 for `eps` becomes 1e-8.
    """
    defaults = {name: float(rule.defaults[name]) for name in rule.constants}
    defaults |= {"eps": defaults["eps"] or 1e-8} if "eps" in defaults else {}
    kept = [*(f"self.{name} = {name}" for name in defaults), *set_up]
    return CLASS_TEMPLATE.format(
        function=part.function,
        parameters=", ".join(f"{name}={value}" for name, value in defaults.items()),
        kept="\n".join(_indented(kept or ["pass"], 2)),
        arguments="theta, g" if part.takes == "array" else "params, grads",
        purpose=PURPOSES[part.takes or ""],
        body="\n".join(_indented(step_body, 2)),
    )


def _function(rule: Recurrences, part: CodePart, state: list[str]) -> str:
    """Return the source of a function that runs the rule, and returns θ after each step."""
    parameters = _first_call(part)
    constants = [name for name in rule.constants if name not in parameters]
    starts = {name: rule.defaults.get(f"{name}_0", 0) for name in state}
    body = [
        *(f"{name} = {rule.defaults[name]}" for name in constants),
        *(f"{n} = {f'{n}_0' if f'{n}_0' in parameters else start}" for n, start in starts.items()),
        "path = []",
        "for t, g in enumerate(gradients, 1):",
        *_indented([*_update_lines(rule, {}), "path.append(theta)"]),
        "return path",
    ]
    header = f"def {part.function}({', '.join(parameters)}):"
    return "\n".join(["import numpy as np", header, *_indented(body)])


def _indented(lines: list[str], levels: int = 1) -> list[str]:
    """Return the lines, indented by four spaces for each level."""
    return ["    " * levels + line for line in lines]


def _first_call(part: CodePart) -> dict[str, object]:
    """Return the function's arguments in the part's first trial, by name."""
    probe = trial_probes(part.trials)[0]
    gradients = [step[0][0] for step in probe.gradients]
    return {"theta": probe.start[0][0], "gradients": gradients, **probe.constants}


def _update_lines(rule: Recurrences, spellings: Mapping[str, str]) -> list[str]:
    """Return the Python assignments that take one step of the rule.

    `spellings` has the names that are not plain variables, such as {"m": "self.m"}.
    """
    order = _in_order_of_use(rule)
    overwritten = [
        name
        for place, name in enumerate(order)
        if Name(name, PREVIOUS) in _names_in(rule, order[place + 1 :])
    ]
    python = PythonPrinter(overwritten, spellings)
    lines = [f"old_{name} = {python(Name(name, T))}" for name in overwritten]
    for name in order:
        formula = python(rule.lines[name, None])
        for (own, step), line in rule.lines.items():
            if own == name and step is not None:
                formula = f"{python(line)} if {python(T)} == {step} else {formula}"
        lines.append(f"{python(Name(name, T))} = {formula}")
    return lines


def _in_order_of_use(rule: Recurrences) -> list[str]:
    """Return the rule's quantities in an order in which they can be computed.

    It is the rule's own order with θ last, except that each comes after those that it needs.
    """
    order: list[str] = []

    def place(quantity: str) -> None:
        """Add the quantity to the order, after the quantities that it needs."""
        if quantity not in order:
            for name in _names_in(rule, [quantity]):
                if name.index == T and name.name != "g":
                    place(name.name)
            order.append(quantity)

    for quantity in sorted(rule.quantities, key=lambda name: name == "theta"):
        place(quantity)
    return order


def _names_in(rule: Recurrences, quantities: Collection[str]) -> list[Name]:
    """Return every name that the lines of these quantities use."""
    lines = (line for (quantity, _), line in rule.lines.items() if quantity in quantities)
    return [name for line in lines for name in names(line)]


def _example(variant: Variant, part: CodePart) -> dict[str, object]:
    """Return the arguments for the starter's demo call, by name.

    They are the question's numbers if it gives gradients, and otherwise the first trial's.
    """
    arguments, run = _first_call(part), variant.namespace.runs[""]
    if not run.gradients:
        return arguments
    given = {**run.rule.defaults, **variant.given}
    given["theta"] = given.get("theta_0", Decimal(0))
    gradients = [float(variant.valuation()(gradient)) for gradient in run.gradients]
    return {name: float(given.get(name, 0)) for name in arguments} | {"gradients": gradients}
