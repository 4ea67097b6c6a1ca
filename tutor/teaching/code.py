"""The Python of a coding exercise: its starter file, and a solution written from the rule."""

import textwrap
from decimal import Decimal

from tutor.course.recurrences import number, numbers
from tutor.course.schema import Part
from tutor.errors import TutorError
from tutor.notation.printer import ATOM, Plain
from tutor.notation.tree import Name, Node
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
    """Each quantity is one variable, which holds its old value until its own line is reached."""

    times = " * "

    def name(self, node: Name) -> str:
        return node.name

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.operand(base, ATOM)}**{self.operand(exponent, ATOM)}"


def coding_part(variant: Variant) -> str:
    for name, part in variant.exercise.parts.items():
        if part.kind == "code":
            return name
    raise TutorError(
        f"{variant.exercise.id} is not a coding exercise. `tutor show` gives its parts."
    )


def calls(part: Part) -> list[dict[str, object]]:
    """The arguments of each call, in the order of the starter's parameters."""
    arguments: list[dict[str, object]] = []
    for trial in part.trials:
        given = {name: float(number(text)) for name, text in trial.given.items()}
        gradients = [float(g) for g in numbers(trial.gradients)]
        arguments.append({"theta": given.pop("theta_0", 0.0), "gradients": gradients, **given})
    return arguments


def starter(variant: Variant, name: str) -> str:
    exercise, part = variant.exercise, variant.exercise.parts[name]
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


def model_program(variant: Variant, name: str) -> list[str]:
    part, rule = variant.exercise.parts[name], variant.setting.tracks[""].rule
    state = [quantity for quantity in rule.shown if quantity in rule.state]
    order = dict.fromkeys([*rule.shown, "theta"])
    return [
        "from math import sqrt",
        f"def {part.function}({', '.join(calls(part)[0])}):",
        *(f"    {quantity} = 0" for quantity in state),
        "    path = []",
        "    for t, g in enumerate(gradients, 1):",
        *(f"        {quantity} = {Python()(rule.lines[quantity, None])}" for quantity in order),
        "        path.append(theta)",
        "    return path",
    ]


def _example(variant: Variant, part: Part) -> dict[str, object]:
    """The arguments of the question's own numbers or, if it has none, of the first trial."""
    arguments, track = calls(part)[0], variant.setting.tracks[""]
    if not track.gradients:
        return arguments
    given = {**track.rule.defaults, **variant.given}
    given["theta"] = given.get("theta_0", Decimal(0))
    gradients = [float(variant.scene()(gradient)) for gradient in track.gradients]
    return {name: float(given.get(name, 0)) for name in arguments} | {"gradients": gradients}
