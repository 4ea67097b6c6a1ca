"""Which slip gives the learner's value. Each suspect is run, and none is stored."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from msgspec import Struct

from tutor.course.recurrences import Lines
from tutor.course.schema import Part
from tutor.grading.bands import Values, all_correct, is_correct
from tutor.grading.miscopies import MISCOPIES
from tutor.grading.target import Target
from tutor.grading.verdict import alternatives
from tutor.notation.errors import DividesByZero, NotationError
from tutor.notation.tree import (
    ONE,
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Sum,
    T,
    replace,
    rewrite,
    shifted,
    single_changes,
)
from tutor.runs.scene import Scene
from tutor.runs.variant import Variant
from tutor.teaching.prose import said

IN_THE_RULE, ANOTHER_QUANTITY, ANOTHER_PART, IN_THE_FORMULA, OFF_BY_ONE, SIGN = range(6)

OTHER_RULE = "other-rule"  # which also confuses one rule's step t with the other's limit


class Suspect(Struct, frozen=True):
    rank: int
    slip: str
    formula: Node
    rule_slip: str = ""  # the slip to make in the runs before evaluating the formula
    say: str = ""  # in place of the slip's usual words


class Diagnosis(Struct, frozen=True):
    slips: tuple[str, ...] = ()
    feedback: str = ""


def diagnose(target: Target, values: Values | None) -> Diagnosis:
    """The slips that give `values` or, without any, that have no finite value either."""
    fitting: dict[str, Suspect] = {}
    for suspect in sorted(_suspects(target.variant, target.name), key=lambda each: each.rank):
        if suspect.slip in fitting or not _gives(suspect, target, values):
            continue
        # A slip in the rule explains nothing if the true rule gives the same.
        unslipped = Suspect(suspect.rank, "", suspect.formula)
        if not (suspect.rule_slip and _gives(unslipped, target, values)):
            fitting[suspect.slip] = suspect
    named = _likeliest(list(fitting.values()))
    if not named and values and _is_power_of_ten_out(values, target.exact, target.part):
        named = [Suspect(SIGN, "power-of-ten", ONE)]
    known = target.setting.library.slips
    words = [said(s.say, target.variant) if s.say else known[s.slip].say for s in named]
    return Diagnosis(tuple(suspect.slip for suspect in named), alternatives(words))


def _likeliest(fitting: list[Suspect]) -> list[Suspect]:
    """The first, and one more. A slip often lands on another part's or step's value by chance."""
    others = [suspect for suspect in fitting[1:] if suspect.rank not in (ANOTHER_PART, OFF_BY_ONE)]
    # Mistaking the quantity is so common that a second slip in the rule must not crowd it out.
    others.sort(key=lambda suspect: suspect.rank != ANOTHER_QUANTITY)
    return fitting[:1] + others[:1]


def _gives(suspect: Suspect, target: Target, values: Values | None) -> bool:
    def value(scene: Scene) -> Decimal:
        if not suspect.rule_slip:
            return scene(suspect.formula)
        # What the answer is in terms of keeps its true value: the slip is in the last step.
        kept: Lines = {
            (term.name, int(scene(term.index or T))): Number(scene(term))
            for term in target.variant.kept(target.name)
        }
        changes = dict.fromkeys(target.setting.tracks, kept) if kept else None
        return scene.altered(suspect.rule_slip, changes)(suspect.formula)

    try:
        if values is None:
            value(target.scenes[0])
            return False
        pairs = zip(values, target.scenes, strict=True)
        return all(v is None or is_correct(v, value(scene), target.part) for v, scene in pairs)
    except DividesByZero:
        return values is None and suspect.rank <= ANOTHER_QUANTITY
    except NotationError:
        return False


def _is_power_of_ten_out(values: Values, exact: list[Decimal], part: Part) -> bool:
    if not values[0] or not exact[0]:
        return False
    gap = values[0].adjusted() - exact[0].adjusted()
    return any(
        all_correct(values, (value.scaleb(shift) for value in exact), part)
        for shift in (gap - 1, gap, gap + 1)
        if 0 < abs(shift) <= 12
    )


def _suspects(variant: Variant, name: str) -> Iterator[Suspect]:
    setting, part = variant.setting, variant.exercise.parts[name]
    answer, reference = variant.answer(name), variant.reference(name)
    for slip, own in part.slips.items():
        yield Suspect(IN_THE_RULE, slip, setting.parse(own.answer), say=own.say)
    if isinstance(answer, Multiply) and isinstance(answer.factors[-1], Divisor):
        top, bottom = Multiply(answer.factors[:-1]), answer.factors[-1].operand
        yield Suspect(IN_THE_RULE, "upside-down", Multiply((bottom, Divisor(top))))
        yield Suspect(IN_THE_FORMULA, "difference-for-ratio", Add((top, Negate(bottom))))
    for slip in setting.slips:
        yield Suspect(IN_THE_RULE, slip, answer, slip)
    yield from _other_quantities(variant, name)
    match answer:
        case Call("limit", (body,)):
            yield Suspect(ANOTHER_QUANTITY, "first-step-for-limit", replace(body, T, ONE))
            if "t" in setting.setup.symbols:
                yield Suspect(ANOTHER_QUANTITY, "step-t-for-limit", body)
                yield Suspect(IN_THE_RULE, OTHER_RULE, body, OTHER_RULE)
        case Sum(body, variable, first, last):
            yield Suspect(ANOTHER_QUANTITY, "last-for-total", replace(body, Name(variable), last))
            count = shifted(Add((last, Negate(first))), 1)
            repeated = Multiply((count, replace(body, Name(variable), first)))
            yield Suspect(ANOTHER_QUANTITY, "first-step-repeated", repeated)
        case Name(quantity, index, run) if index != ONE and quantity in setting.quantities:
            settled = Call("limit", (Name(quantity, T, run),))
            if setting.tracks[setting.run_of(answer, None)].gradients:
                yield Suspect(ANOTHER_QUANTITY, "limit-for-step", settled)
                yield Suspect(IN_THE_RULE, OTHER_RULE, settled, OTHER_RULE)
    for by in (-1, 1):
        yield Suspect(OFF_BY_ONE, "off-by-one", rewrite(answer, partial(_step_moved, by)))
    for slip, change in MISCOPIES.items():
        rank = {"off-by-one": OFF_BY_ONE, "sign": SIGN}.get(slip, IN_THE_FORMULA)
        if part.kind == "formula" or rank == OFF_BY_ONE or not setting.tracks:
            yield from (Suspect(rank, slip, wrong) for wrong in single_changes(reference, change))
    yield Suspect(SIGN, "sign", Negate(reference))
    yield Suspect(SIGN, "upside-down", Multiply((ONE, Divisor(reference))))


def _other_quantities(variant: Variant, name: str) -> Iterator[Suspect]:
    setting, answer = variant.setting, variant.answer(name)
    called, part = setting.library.called, variant.exercise.parts[name]
    if len(terms := set(setting.terms(answer))) == 1:
        term = terms.pop()
        rule = setting.tracks[setting.run_of(term, None)].rule
        for quantity in rule.shown:
            other, what = Name(quantity, term.index, term.run), called(quantity)
            if quantity != term.name:
                asked = part.called or called(term.name)
                words = f"That is {what}, and the question asks for {asked}."
                yield Suspect(
                    ANOTHER_QUANTITY, "other-quantity", replace(answer, term, other), say=words
                )
            if quantity in rule.state:
                root = replace(answer, term, Call("sqrt", (other,)))
                yield Suspect(ANOTHER_QUANTITY, "root-of-accumulator", root)
    order = list(variant.exercise.parts)
    for other_name, other_part in variant.exercise.parts.items():
        if other_part.answer and other_name != name:
            # Naming a later part would hand over its answer.
            is_earlier = order.index(other_name) < order.index(name)
            which = f'the earlier part "{other_name}"' if is_earlier else "a different quantity"
            words = f"That is the value of {which}. Read the question again."
            yield Suspect(ANOTHER_PART, "other-quantity", variant.answer(other_name), say=words)


def _step_moved(by: int, node: Node) -> Node | None:
    if isinstance(node, Sum):
        return Sum(node.body, node.variable, node.first, shifted(node.last, by))
    if isinstance(node, Name) and node.index:
        return Name(node.name, shifted(node.index, by), node.run)
    return None
