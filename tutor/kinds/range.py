"""The range kind: the values of one name for which something holds, such as 0 < η < 2/a.

The values of its ends are marked as the entries of a vector are.
"""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.parts import RangePart
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds import maths
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.kinds.vector import entries_kind
from tutor.marking.answers import Marking, Typed
from tutor.marking.claims import Truth
from tutor.marking.findings import CheckedLine, Remark, Standing, Trouble, WrongEnd
from tutor.marking.guesses import ONE_ANSWER
from tutor.marking.naming import Fit
from tutor.marking.reading.working import WrittenLine
from tutor.marking.target import Target
from tutor.marking.verdict import Mark
from tutor.marking.working import ASKED, WorkedLine, Working
from tutor.maths.display import shown_numbers
from tutor.maths.printer import plain
from tutor.maths.ranges import USAGE, End, Range, read_range, with_inequalities
from tutor.maths.tree import Call, Chain, Name, Node, Number, Vector, free_names, is_number, whole
from tutor.maths.vectors import entries

ZERO, ONE, INFINITE = End("0"), End("1"), End("")
# The ends that go without saying, in each domain.
IMPLIED_ENDS = {"positive": (ZERO, INFINITE), "fraction": (ZERO, ONE), "real": (INFINITE, INFINITE)}
INEQUALITIES = ("<", "≤", ">", "≥")


class TypedEnd(Struct, frozen=True):
    """One end as the learner typed it. `sides` are any working and its value: 2/16, then 0.125."""

    sides: tuple[Node, ...]
    is_closed: bool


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
    target = maths.target_of(question, context)
    typed = Typed(with_inequalities(answer, _spellings(question)), context.earlier, context.names)
    try:
        return _mark_range(question, target, typed)
    except NotationError as error:  # whose place is in the rewritten text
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


def _mark_range(question: Question[RangePart], target: Target, typed: Typed) -> Mark:
    """Mark the range that the working ends in: which ends it has, their values, and their kind.

    If no line states a range narrower than the domain, the answer is marked as working. One that is
    unfinished and gives only a number is told how to write a range.
    """
    readings = typed.read(target)
    working = Marking(target, typed, readings, may_attempt=[])
    solved, bounds = _last_bounds(working.working, question.part.range_of)
    stated = Range(*(_end(bounds.get(is_high)) for is_high in (False, True)))
    own = _with_implied_ends(stated, question)
    if not solved or own == _with_implied_ends(Range(None, None), question):
        mark = working.mark()
        usage = Trouble(USAGE.format(question.part.range_of))
        ends_in_a_number = any(line.is_plain for line in working.working.lines[-1:])
        is_a_number = Remark.NO_ATTEMPT in mark.findings or ends_in_a_number
        return (
            replace(mark, findings=(usage,))
            if is_a_number and mark.verdict == "unfinished"
            else mark
        )
    ends = [
        bounds[is_high].sides if is_high in bounds else (Number(Decimal(end.value)),)
        for is_high, end in ((False, own.low), (True, own.high))
        if end and end.value
    ]
    reading = _inequality(question, own, [sides[-1] for sides in ends])
    right = _with_implied_ends(_right_range(question), question)
    if _finite_ends(own) != _finite_ends(right):
        mark = working.mark()
    else:
        attempt = _as_one_line(ends, solved[-1])
        others = [each for each in readings if each not in solved]
        mark = Marking(target, typed, [*others, attempt], may_attempt=[attempt]).mark()
    is_alike = _finite_ends(own) == _finite_ends(right) and all(
        a.is_closed == b.is_closed for a, b in zip(own.finite(), right.finite(), strict=True)
    )
    if mark.verdict != "incorrect" and not is_alike:
        findings = (_wrong_end(own, right),)
        mark = replace(
            mark, verdict="incorrect", findings=findings, is_only_working=False, value=None
        )
    standing = Standing.FALSE if mark.verdict == "incorrect" else Standing.TRUE
    last = CheckedLine(solved[-1].at, reading, standing)
    above = [line for line in mark.lines if line.at not in {each.at for each in solved}]
    lines = tuple(sorted([*above, last], key=lambda line: line.at))
    return replace(mark, reading=(reading,), lines=lines)


def _last_bounds(working: Working, name: str) -> tuple[list[WrittenLine], dict[bool, TypedEnd]]:
    """Return the last line that bounds the variable, in a list, and its {is_high: bound}.

    The bounding line before it is included if it gives only the other end. Both results are empty
    if no line is a bound, or if the last is only a weaker condition on the way to the answer. Raise
    NotationError if a bound is joined on by "or".
    """
    found = [(line, own) for line in working.lines if (own := _bounds(line, working, name))]
    if not found:
        return [], {}
    if any(line.written.joined_by == "or" for line, _ in found):
        raise NotationError(ONE_ANSWER)
    (last, bounds), earlier = found[-1], found[:-1]
    if earlier and not earlier[-1][1].keys() & bounds.keys():  # "eta > 0 and eta < 1"
        return [earlier[-1][0].written, last.written], earlier[-1][1] | bounds
    ((is_high, bound), *others) = bounds.items()
    if not others and (earlier or last.naming.fit not in (*ASKED, Fit.UNLABELLED)):
        end, answer = working.expanded(bound.sides[-1]), working.target.answer
        right = Call("entry", (answer, whole(1 + is_high))) if working.target.shape else answer
        is_weaker = working.claims.check(right, "<" if is_high else ">", end).truth is Truth.HOLDS
        if is_weaker and working.claims.check(right, "=", end).truth is not Truth.HOLDS:
            return [], {}
    return [last.written], bounds


def _bounds(line: WorkedLine, working: Working, name: str) -> dict[bool, TypedEnd]:
    """Return {is_high: bound} for a line such as `0 < eta < 2/16 = 0.125`, or {} for any other.

    The variable must be exactly one side, and no bound may use it or an undefined name. A line such
    as "below 0.125" counts too, and one that is denied does not.
    """
    written, variable = line.written, Name(name)
    chain = written.chain
    if written.lead in INEQUALITIES and line.naming.fit is not Fit.OTHER:  # "below 0.125"
        chain = Chain((variable,)).joined(written.lead, chain)
    spellings = working.namespace.vocabulary.spellings

    def is_the_variable(side: Node) -> bool:
        """Say whether a side is the variable, under its own name or one that the learner chose."""
        if not isinstance(side, Name):
            return False
        is_spelt_so = spellings.get(" ".join([*written.before[-1:], side.name])) == name
        is_undefined = bool(working.claims.unknowns(working.expanded(side)))
        is_undefined &= side.name not in working.namespace.library.symbols  # such as ρ, for η
        return side == variable or is_spelt_so or (is_undefined and side is chain.sides[place])

    if written.is_denied or line.naming.fit is Fit.ALTERED:
        return {}
    place = len(chain.sides) // 2 if chain.sides[2:] and is_number(chain.sides[0]) else 0
    places = [at for at, side in enumerate(chain.sides) if is_the_variable(side)]
    if len(places) != 1:
        return {}
    (at,) = places
    above = Chain(chain.sides[at:], chain.relations[at:])
    below = Chain(chain.sides[: at + 1], chain.relations[:at]).turned_round()
    bounds = {}
    for half in (each for each in (above, below) if each.relations):
        relation, sides = half.relations[0], half.sides[1:]
        used = [working.expanded(side) for side in sides]
        is_open = any(variable in free_names(x) or working.claims.unknowns(x) for x in used)
        if relation not in INEQUALITIES or set(half.relations[1:]) - {"=", "≈"} or is_open:
            return {}
        bounds[relation in "<≤"] = TypedEnd(sides, relation in "≤≥")
    return bounds


def _end(bound: TypedEnd | None) -> End | None:
    """Return a bound that the learner typed as the end of a range, or None if they typed none.

    A bound that mentions inf gives INFINITE.
    """
    if bound is None:
        return None
    is_infinite = Name("inf") in free_names(bound.sides[-1])
    return INFINITE if is_infinite else End(plain(bound.sides[-1]), bound.is_closed)


def _as_one_line(ends: list[tuple[Node, ...]], last: WrittenLine) -> WrittenLine:
    """Return the ends as one line that is labelled as the answer: `[0, 2/16] = [0, 0.125]`."""
    length = max(map(len, ends))
    rows = [tuple(sides[min(at, len(sides) - 1)] for sides in ends) for at in range(length)]
    sides = tuple(Vector(row) if row[1:] else row[0] for row in rows)
    return WrittenLine(last.at, Chain(sides, ("=",) * (length - 1)), sides[-1], ("answer",))


def _wrong_end(typed: Range, right: Range) -> WrongEnd:
    """Return the first end that is missing or needless, or else wrongly open or closed."""
    for which, own, wanted in (("lower", typed.low, right.low), ("upper", typed.high, right.high)):
        if own and wanted and bool(own.value) != bool(wanted.value):
            return WrongEnd(which, "missing" if wanted.value else "needless")
    is_lower = typed.low and right.low and typed.low.is_closed != right.low.is_closed
    own = typed.low if is_lower else typed.high
    return WrongEnd("lower" if is_lower else "upper", "closed" if own and own.is_closed else "open")


def _right_range(question: Question[RangePart]) -> Range:
    """Return the author's answer, parsed as a Range."""
    return read_range(question.part.answer, question.part.range_of)


def _finite_ends(ends: Range) -> tuple[bool, bool]:
    """Return (has a finite lower end, has a finite upper end) for a range."""
    return bool(ends.low and ends.low.value), bool(ends.high and ends.high.value)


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
