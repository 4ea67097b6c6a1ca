"""An exercise's question, as it is put to the learner."""

from string import ascii_uppercase

from msgspec import Struct

from tutor.course.errors import ContentError, at
from tutor.course.schema import Kind, Part
from tutor.notation.tree import Name, Node
from tutor.runs.variant import Variant
from tutor.teaching.prose import Prose, prose

PRECISION = {
    "3": "3 significant digits, or an expression",
    "2": "2 significant digits, or an expression",
    "exact": "the exact value",
}
FORM = {
    "choice": "a letter, or the option's words",
    "proof": "one line of working at a time",
    "rule": "recurrences on one line, separated by ;",
    "code": "a Python function, in a file",
}


class Ask(Struct, frozen=True):
    """`items` are a choice's options, a proof's milestones or a rule's properties."""

    part: str
    kind: Kind
    ask: Prose
    form: Prose
    items: list[tuple[str, Prose]]


def statement(variant: Variant) -> Prose:
    with at("question"):
        return prose(variant.exercise.question, variant)


def ask(variant: Variant, name: str) -> Ask:
    part = variant.exercise.parts[name]
    with at("parts", name, "ask"):
        if len(part.options) > len(ascii_uppercase):
            raise ContentError("A choice can have at most 26 options.")
        items = [(f"{variant.letter(name, o)}.", o.text) for o in variant.options(name)]
        items += [("•", milestone.say) for milestone in part.milestones]
        items += dict.fromkeys(("•", wanted.say) for wanted in part.properties)
        listed = [(mark, prose(text, variant)) for mark, text in items]
        return Ask(name, part.kind, prose(part.ask, variant), _form(part, variant), listed)


def _form(part: Part, variant: Variant) -> Prose:
    if part.kind != "formula":
        return (FORM.get(part.kind) or PRECISION[part.precision],)
    spans: list[str | Node] = ["a formula in "]
    for place, text in enumerate(part.in_terms_of):
        joint = " and " if place == len(part.in_terms_of) - 1 else ", "
        term = variant.setting.parse(text)
        spans += [joint if place else "", "the gradients" if term == Name("g") else term]
    return tuple(spans)
