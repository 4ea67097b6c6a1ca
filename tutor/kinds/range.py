"""The values of one name for which something holds. Its ends are marked as a vector's entries."""

from collections.abc import Iterator

from msgspec.structs import replace

from tutor.course.parts import RangePart
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds import maths
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.kinds.vector import entries_kind
from tutor.marking.findings import WrongEnd
from tutor.marking.reading.working import read_answer
from tutor.marking.verdict import Mark
from tutor.maths.display import shown_numbers
from tutor.maths.printer import plain
from tutor.maths.ranges import End, Range, read_range
from tutor.maths.tree import Chain, Name, Node
from tutor.maths.vectors import entries

ZERO, ONE, ENDLESS = End(("0",)), End(("1",)), End(())
# The ends that go without saying, in each domain.
DOMAINS = {"positive": (ZERO, ENDLESS), "fraction": (ZERO, ONE), "real": (ENDLESS, ENDLESS)}


def validate(question: Question[RangePart], faults: Faults) -> None:
    name, right = question.part.range_of, _right(question)
    if question.variant.namespace.symbols.get(name) not in DOMAINS:
        raise ContentError(f'List "{name}" in "symbols", as positive, fraction or real.')
    if _finite(right) != _finite(_completed(right, question)) or not right.ends():
        raise ContentError(f"Give each end that the range has, as in 0 < {name} < 2.")
    entries_kind(question.part).validate(question, faults)


def ask(question: Question[RangePart]) -> Form:
    how = entries_kind(question.part).ask(question).how
    name = Name(question.part.range_of)
    return Form(("an inequality in ", name, ", or an interval; ", *how))


def mark(question: Question[RangePart], answer: str, context: Context) -> Mark:
    typed = _completed(read_range(answer, _names(question)), question)
    try:
        return _marked(question, typed, context)
    except NotationError as error:  # whose place is not one in the answer
        raise NotationError(str(error)) from None


def model(question: Question[RangePart]) -> Model:
    variant, right = question.variant, _right(question)
    if question.part.is_formula:
        exact = shown = variant.reference(question.name)
    else:
        value = variant.value(question.name)
        exact, shown = shown_numbers(value, 15), shown_numbers(value)
    typed = plain(_inequality(question, right, entries(exact)))
    return Model(typed, [(_inequality(question, right, entries(shown)),)])


def wrong_answers(question: Question[RangePart]) -> Iterator[WrongAnswer]:
    """The author's, and the right one with an end that is open where it should be closed."""
    for slip, own in question.part.slips.items():
        yield WrongAnswer(own.answer, slip)
    right = str(model(question).answer)
    yield WrongAnswer(right.replace("<", "≤", 1) if "<" in right else right.replace("≤", "<", 1))


def _marked(question: Question[RangePart], typed: Range, context: Context) -> Mark:
    right = _completed(_right(question), question)
    vocabulary = question.variant.namespace.vocabulary
    if not typed.ends():
        raise NotationError("That is every number. Give at least one end.")
    values = [read_answer(end.sides[-1], vocabulary)[-1].chain.sides[-1] for end in typed.finite()]
    reading = (_inequality(question, typed, values),)
    if _finite(typed) != _finite(right):
        return Mark(question.name, "incorrect", reading, (_wrong_end(typed, right),))
    longest = max(len(end.sides) for end in typed.finite())
    marked = maths.mark(question, " = ".join(map(typed.ends, range(longest))), context)
    are_closed = [[end.is_closed for end in each.finite()] for each in (typed, right)]
    if marked.verdict != "incorrect" and are_closed[0] != are_closed[1]:
        return Mark(question.name, "incorrect", reading, (_wrong_end(typed, right),))
    return replace(marked, reading=reading)


def _wrong_end(typed: Range, right: Range) -> WrongEnd:
    for which, own, wanted in (("lower", typed.low, right.low), ("upper", typed.high, right.high)):
        if own and wanted and bool(own.sides) != bool(wanted.sides):
            return WrongEnd(which, "missing" if wanted.sides else "needless")
    is_lower = typed.low and right.low and typed.low.is_closed != right.low.is_closed
    own = typed.low if is_lower else typed.high
    return WrongEnd("lower" if is_lower else "upper", "closed" if own and own.is_closed else "open")


def _right(question: Question[RangePart]) -> Range:
    return read_range(question.part.answer, [question.part.range_of])


def _finite(ends: Range) -> tuple[bool, bool]:
    return bool(ends.low and ends.low.sides), bool(ends.high and ends.high.sides)


def _completed(ends: Range, question: Question[RangePart]) -> Range:
    low, high = DOMAINS[question.variant.namespace.symbols[question.part.range_of]]
    return Range(ends.low or low, ends.high or high)


def _names(question: Question[RangePart]) -> list[str]:
    name, spellings = question.part.range_of, question.variant.namespace.vocabulary.spellings
    return [name, *(other for other, meant in spellings.items() if meant == name)]


def _inequality(question: Question[RangePart], ends: Range, values: list[Node]) -> Chain:
    sides = [*values]
    sides.insert(_finite(ends)[0], Name(question.part.range_of))
    return Chain(tuple(sides), tuple("≤" if end.is_closed else "<" for end in ends.finite()))
