"""The range kind: the values of one name for which something holds, such as 0 < η < 2/a.

The values of its ends are marked as the entries of a vector are.
"""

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

ZERO, ONE, INFINITE = End(("0",)), End(("1",)), End(())
# The ends that go without saying, in each domain.
IMPLIED_ENDS = {"positive": (ZERO, INFINITE), "fraction": (ZERO, ONE), "real": (INFINITE, INFINITE)}


def validate(question: Question[RangePart], faults: Faults) -> None:
    """Check that the name is a symbol, that the answer gives every finite end, and those ends."""
    name, right = question.part.range_of, _right_range(question)
    if question.variant.namespace.symbols.get(name) not in IMPLIED_ENDS:
        raise ContentError(f'List "{name}" in "symbols", as positive, fraction or real.')
    if _finite_ends(right) != _finite_ends(_with_implied_ends(right, question)) or not right.ends():
        raise ContentError(f"Give each end that the range has, as in 0 < {name} < 2.")
    entries_kind(question.part).validate(question, faults)


def ask(question: Question[RangePart]) -> Form:
    """Return instructions that ask for an inequality or an interval, and say how precise."""
    how = entries_kind(question.part).ask(question).how
    name = Name(question.part.range_of)
    return Form(("an inequality in ", name, ", or an interval; ", *how))


def mark(question: Question[RangePart], answer: str, context: Context) -> Mark:
    """Mark an inequality or an interval. An end that is left out is taken from the domain."""
    typed = _with_implied_ends(read_range(answer, _spellings(question)), question)
    try:
        return _mark_range(question, typed, context)
    except NotationError as error:  # its position is in one end, and not in the whole answer
        raise NotationError(str(error)) from None


def model(question: Question[RangePart]) -> Model:
    """Return the right range, written as an inequality."""
    variant, right = question.variant, _right_range(question)
    if question.part.is_formula:
        exact = shown = variant.reference(question.name)
    else:
        value = variant.value(question.name)
        exact, shown = shown_numbers(value, 15), shown_numbers(value)
    typed = plain(_inequality(question, right, entries(exact)))
    return Model(typed, [(_inequality(question, right, entries(shown)),)])


def wrong_answers(question: Question[RangePart]) -> Iterator[WrongAnswer]:
    """Yield the author's slips, then the right range with one end switched open or closed."""
    for slip, own in question.part.slips.items():
        yield WrongAnswer(own.answer, slip)
    right = str(model(question).answer)
    yield WrongAnswer(right.replace("<", "≤", 1) if "<" in right else right.replace("≤", "<", 1))


def _mark_range(question: Question[RangePart], typed: Range, context: Context) -> Mark:
    """Mark a parsed range: which ends it has, then their values, then whether each is closed."""
    right = _with_implied_ends(_right_range(question), question)
    vocabulary = question.variant.namespace.vocabulary
    if not typed.ends():
        raise NotationError("That is every number. Give at least one end.")
    values = [read_answer(end.sides[-1], vocabulary)[-1].chain.sides[-1] for end in typed.finite()]
    reading = (_inequality(question, typed, values),)
    if _finite_ends(typed) != _finite_ends(right):
        return Mark(question.name, "incorrect", reading, (_wrong_end(typed, right),))
    longest = max(len(end.sides) for end in typed.finite())
    marked = maths.mark(question, " = ".join(map(typed.ends, range(longest))), context)
    are_closed = [[end.is_closed for end in each.finite()] for each in (typed, right)]
    if marked.verdict != "incorrect" and are_closed[0] != are_closed[1]:
        return Mark(question.name, "incorrect", reading, (_wrong_end(typed, right),))
    return replace(marked, reading=reading)


def _wrong_end(typed: Range, right: Range) -> WrongEnd:
    """Return the first end that is missing or needless, or else wrongly open or closed."""
    for which, own, wanted in (("lower", typed.low, right.low), ("upper", typed.high, right.high)):
        if own and wanted and bool(own.sides) != bool(wanted.sides):
            return WrongEnd(which, "missing" if wanted.sides else "needless")
    is_lower = typed.low and right.low and typed.low.is_closed != right.low.is_closed
    own = typed.low if is_lower else typed.high
    return WrongEnd("lower" if is_lower else "upper", "closed" if own and own.is_closed else "open")


def _right_range(question: Question[RangePart]) -> Range:
    """Return the author's answer, parsed as a Range."""
    return read_range(question.part.answer, [question.part.range_of])


def _finite_ends(ends: Range) -> tuple[bool, bool]:
    """Return (has a finite lower end, has a finite upper end) for a range."""
    return bool(ends.low and ends.low.sides), bool(ends.high and ends.high.sides)


def _with_implied_ends(ends: Range, question: Question[RangePart]) -> Range:
    """Return a range with each unstated end taken from the name's domain, as 0 is if positive."""
    low, high = IMPLIED_ENDS[question.variant.namespace.symbols[question.part.range_of]]
    return Range(ends.low or low, ends.high or high)


def _spellings(question: Question[RangePart]) -> list[str]:
    """Return the ways in which the range's variable may be typed, its own name first."""
    name, spellings = question.part.range_of, question.variant.namespace.vocabulary.spellings
    return [name, *(other for other, meant in spellings.items() if meant == name)]


def _inequality(question: Question[RangePart], ends: Range, values: list[Node]) -> Chain:
    """Return the chain, such as 0 < η ≤ 0.25, that has `values` at the range's finite ends."""
    sides = [*values]
    sides.insert(_finite_ends(ends)[0], Name(question.part.range_of))
    return Chain(tuple(sides), tuple("≤" if end.is_closed else "<" for end in ends.finite()))
