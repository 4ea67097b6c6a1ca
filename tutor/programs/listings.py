"""The Python of a coding exercise: its starter file, and a program written from any rule."""

import textwrap
from collections.abc import Collection
from decimal import Decimal

from tutor.course.parts import CodePart
from tutor.course.recurrences import Recurrences, number, numbers
from tutor.notation.printer import ATOM, Plain
from tutor.notation.tree import PREVIOUS, Name, Node, T, names
from tutor.runs.variant import Variant
from tutor.teaching.prose import said

STARTER = '''\
{comments}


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


class Python(Plain):
    """Each quantity is one variable. `overwritten` are those whose last value needs a copy."""

    times = " * "

    def __init__(self, overwritten: Collection[str]) -> None:
        self.overwritten = overwritten

    def name(self, node: Name) -> str:
        is_copy = node.index == PREVIOUS and node.name in self.overwritten
        return f"old_{node.name}" if is_copy else node.name

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.operand(base, ATOM)}**{self.operand(exponent, ATOM)}"


def calls(part: CodePart) -> list[dict[str, object]]:
    """The arguments of each call, in the order of the starter's parameters."""
    arguments: list[dict[str, object]] = []
    for trial in part.trials:
        given = {name: float(number(text)) for name, text in trial.given.items()}
        gradients = [float(g) for g in numbers(trial.gradients)]
        arguments.append({"theta": given.pop("theta_0", 0.0), "gradients": gradients, **given})
    return arguments


def starter(variant: Variant, part: CodePart) -> str:
    exercise = variant.exercise
    usage = f"To check it: tutor check {exercise.id} --file FILE"
    paragraphs = (exercise.title, said(exercise.question, variant), usage)
    # The author's text must stay a comment, whatever line breaks it holds.
    comments = (
        textwrap.fill(" ".join(text.split()), 78, initial_indent="# ", subsequent_indent="# ")
        for text in paragraphs
    )
    example = _example(variant, part)
    return STARTER.format(
        comments="\n#\n".join(comments),
        function=part.function,
        parameters=", ".join(example),
        example=", ".join(map(repr, example.values())),
    )


def program(rule: Recurrences, part: CodePart) -> list[str]:
    parameters = calls(part)[0]
    state = [name for name in rule.quantities if name in rule.state and name != "theta"]
    constants = [name for name in rule.constants if name not in parameters]
    return [
        "from math import sqrt",
        f"def {part.function}({', '.join(parameters)}):",
        *(f"    {name} = {rule.defaults[name]}" for name in constants),
        *(f"    {name} = 0" for name in state),
        "    path = []",
        "    for t, g in enumerate(gradients, 1):",
        *(f"        {line}" for line in update_lines(rule)),
        "        path.append(theta)",
        "    return path",
    ]


def update_lines(rule: Recurrences) -> list[str]:
    """One step of the rule, as assignments."""
    order = _in_order_of_use(rule)
    overwritten = [
        name
        for place, name in enumerate(order)
        if Name(name, PREVIOUS) in _names_in(rule, order[place + 1 :])
    ]
    python = Python(overwritten)
    lines = [f"old_{name} = {name}" for name in overwritten]
    for name in order:
        formula = python(rule.lines[name, None])
        for (own, step), line in rule.lines.items():
            if own == name and step is not None:
                formula = f"{python(line)} if t == {step} else {formula}"
        lines.append(f"{name} = {formula}")
    return lines


def _in_order_of_use(rule: Recurrences) -> list[str]:
    """The rule's own order, with θ last, but each quantity after those that it needs."""
    order: list[str] = []

    def place(quantity: str) -> None:
        if quantity not in order:
            for name in _names_in(rule, [quantity]):
                if name.index == T and name.name != "g":
                    place(name.name)
            order.append(quantity)

    for quantity in sorted(rule.quantities, key=lambda name: name == "theta"):
        place(quantity)
    return order


def _names_in(rule: Recurrences, quantities: Collection[str]) -> list[Name]:
    lines = (line for (quantity, _), line in rule.lines.items() if quantity in quantities)
    return [name for line in lines for name in names(line)]


def _example(variant: Variant, part: CodePart) -> dict[str, object]:
    """The arguments of the question's own numbers or, if it has none, of the first trial."""
    arguments, run = calls(part)[0], variant.namespace.runs[""]
    if not run.gradients:
        return arguments
    given = {**run.rule.defaults, **variant.given}
    given["theta"] = given.get("theta_0", Decimal(0))
    gradients = [float(variant.valuation()(gradient)) for gradient in run.gradients]
    return {name: float(given.get(name, 0)) for name in arguments} | {"gradients": gradients}
