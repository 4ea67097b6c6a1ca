"""Which part, or which quantity, the left side of an answer names."""

from tutor.notation.errors import NotationError
from tutor.notation.printer import plain
from tutor.notation.tree import Name, Number, T, shifted
from tutor.reading.labels import Label, alters_the_value
from tutor.reading.working import Line
from tutor.runs.variant import Variant


def first_name(line: Line) -> Name | None:
    """The left side, if it is a name on its own."""
    side = line.chain.sides[0]
    return side if line.chain.relations and isinstance(side, Name) else None


def named_parts(line: Line, variant: Variant) -> list[str]:
    """The parts that the line's labels fit. More than one fits where a label is vague."""
    namespace, name = variant.namespace, first_name(line)
    if name is None and not line.labels:
        return []
    parts = list(namespace.maths_parts)
    words = {"".join(label).casefold() for label in line.labels}

    def has_label(part: str) -> bool:
        is_worded_so = {label.casefold() for label in namespace.labels(part)} & words
        return bool(is_worded_so or (name and is_called(name, variant, part)))

    def has_run(part: str) -> bool:
        run = namespace.focus(variant.answer(part))
        return bool(run and run.casefold() in words)

    def has_subject(part: str) -> bool:
        return bool(name and is_subject(name, variant, part))

    fitting = list(filter(has_subject, parts)) or list(filter(has_label, parts))
    return list(filter(has_run, fitting)) or list(filter(has_run, parts)) or fitting


def names_something_else(label: Label, variant: Variant, part: str) -> bool:
    """True of "twice E" for E, and of "step size" for a rate."""
    namespace = variant.namespace
    own_words = {*part.lower().split("_"), *variant.exercise.parts[part].called.split()}
    if alters_the_value(label, own_words):
        return True
    subject = namespace.subject(variant.answer(part))
    quantities = {namespace.vocabulary.spellings.get(word) for word in label} & namespace.quantities
    if subject is None or subject.name in quantities or label[0] == "Delta":  # Δθ is a step
        return False
    own_words.add(namespace.library.called(subject.name).split()[-1])
    return bool(quantities) and not own_words & {*label}


def is_called(name: Name, variant: Variant, part: str) -> bool:
    """A name that is also mathematics keeps its case: g1 is not G1."""
    return "".join(filter(str.isalnum, plain(name))) in variant.namespace.labels(part)


def is_subject(name: Name, variant: Variant, part: str) -> bool:
    """Whether `name` is the quantity that the part asks for. Without a step number, any step."""
    subject = variant.namespace.subject(variant.answer(part))
    if subject is None or subject.name != name.name or name.run not in (None, subject.run):
        return False
    if name.index in (None, T, subject.index):
        return True
    if not isinstance(name.index, Number):
        # Where t is only "now", texts differ on whether the new value is at t or at t + 1.
        return name.index == shifted(T, 1) and "t" not in variant.namespace.symbols
    try:
        return subject.index is not None and variant.valuation()(subject.index) == name.index.value
    except NotationError:
        return False
