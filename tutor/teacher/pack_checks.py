"""The checks of `tutor verify` that are about teaching well.

No hint may give an answer away, a question must show each number that its answer needs, and the
units must teach a topic before they test it.
"""

import re
from collections import Counter
from decimal import Decimal

from tutor.course.parts import ChoicePart, FormulaPart, NumberPart, VectorPart
from tutor.course.schema import Unit
from tutor.course.valuation import Valuation
from tutor.course.variant import AGREEMENT, Variant
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds import mark, model_lines
from tutor.maths.display import numbers_in
from tutor.maths.evaluate import worked_out
from tutor.maths.numbers import within
from tutor.maths.printer import plain
from tutor.maths.spellings import GREEK
from tutor.maths.tree import Chain, Name, Node, Number, free_names, is_number
from tutor.maths.vectors import unlabelled
from tutor.packs.glossary import definition, terms
from tutor.packs.pack import Pack
from tutor.teaching.prose import filled_passage, placeholder_formulas, prose

_NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:\.\d+)?(?:e-?\d+)?(?!\w)")
SHORTEST_TELLING_OPTION = 3  # in words: "yes" or "AdaGrad" turns up in any hint


def answer_given_away(hint: str, variant: Variant, part: str) -> str | None:
    """Return the name of the first part, from `part` on, whose answer is in a hint, or None."""
    order = list(variant.exercise.parts)
    return next(
        (name for name in order[order.index(part) :] if _gives_away(hint, variant, name)), None
    )


def why_not_followed(formula: Node | Chain, variant: Variant, part: str) -> str | None:
    """Return why the author's formula would not be taken as working if a learner typed it, or None.

    It would not if it uses an undefined word as a name, or would be marked false. A single or Greek
    letter of the author's own, such as the h of "any curvature h", is allowed.
    """
    sides = formula.sides if isinstance(formula, Chain) else (formula,)
    known = variant.namespace.vocabulary.spellings.values()
    for name in (name.name for side in sides for name in free_names(side)):
        if len(name) > 1 and name.isalpha() and name not in (*known, *GREEK):
            return f'"{name}" is not defined, so it is not known in working. Add it to "let".'
    if len(sides) == 1 and isinstance(sides[0], Name | Number):
        return None
    marked = mark(variant, part, f"working: {plain(formula)}")
    if marked.verdict == "incorrect" and marked.is_only_working:
        return f'A learner who typed "{plain(formula)}" as working would be told that it is false.'
    return None


def missing_givens(variant: Variant, part: str) -> list[str]:
    """Return the names of the numbers that a part's answer needs, but that are never shown.

    A number is shown if it is 0, stands in the text so far (with either sign, or as a percentage),
    or goes into a value or a figure that does. Return [] if the answer may be written in run
    quantities, such as G_{t-1}.
    """
    if variant.kept(part):
        return []
    exercise = variant.exercise
    order = list(exercise.parts)
    asked = [exercise.parts[name] for name in order[: order.index(part) + 1]]
    text = "\n".join([exercise.question, *(each.ask for each in asked)])
    stated = {abs(number) for number in stated_numbers(filled_passage(text, variant))}
    drawn = filter(None, (exercise.figure, *(each.figure for each in asked)))
    in_drawings = {name for each in drawn for name in variant.namespace.library.figures[each].given}
    shown = placeholder_formulas(text, variant)

    point = variant.points(variant.namespace.symbols if variant.in_terms_of(part) else ())[0]
    hidden = []
    for name, value in _givens_and_defaults(variant).items():
        is_stated = not value or abs(value) in stated or abs(value) * 100 in stated
        if is_stated or name in point.free or unlabelled(name) in in_drawings:
            continue
        is_needed = _depends_on(variant.answer(part), point, name, value)
        if is_needed and not any(_depends_on(each, point, name, value) for each in shown):
            hidden.append(unlabelled(name))
    return hidden


def syllabus_faults(pack: Pack) -> Faults:
    """Return the faults in a pack's units and glossary. A pack without units has none."""
    faults, units = Faults(), pack.library.manifest.units
    taught: set[str] = set()
    for place, unit in enumerate(units):
        taught.add(unit.lesson.casefold())
        with faults.at("units", place):
            _check_unit(unit, taught, pack)
    listed = {each.casefold() for unit in units for each in (unit.example, *unit.exercises)}
    left_out = [entry.id for entry in pack.exercises if entry.id.casefold() not in listed]
    if units and left_out:
        faults.append(ContentError(f"No unit has {', '.join(left_out)}.", ("units",)))
    for gap in _gaps_in_the_glossary(pack) if units else ():
        faults.append(ContentError(gap, ("units",)))
    return faults


def _gives_away(hint: str, variant: Variant, name: str) -> bool:
    """Say whether a hint holds the right answer to the part called `name`.

    A choice counts only if its text has three words or more. A number does not count if it is 0 or
    1, or the question states it. Only choice, number, formula and vector parts can be given away.
    """
    part = variant.exercise.parts[name]
    if isinstance(part, ChoicePart):
        (right,) = model_lines(variant, name)
        _, _, text = right.casefold().partition(" ")  # after its letter
        is_telling = len(text.split()) >= SHORTEST_TELLING_OPTION
        return is_telling and text in filled_passage(hint, variant).casefold()
    if isinstance(part, NumberPart):
        # A number that the question states tells nothing, nor do the 0 and 1 of any formula.
        stated = stated_numbers(filled_passage(variant.exercise.question + " " + part.ask, variant))
        candidates: list[Node] = [
            Number(n) for n in stated_numbers(filled_passage(hint, variant)) - stated - {0, 1}
        ]
    elif isinstance(part, FormulaPart | VectorPart):
        spans = [span for span in prose(hint, variant) if not isinstance(span, str)]
        candidates = [
            s for span in spans for s in (span.sides if isinstance(span, Chain) else [span])
        ]
        if not part.is_formula:
            candidates = list(filter(is_number, candidates))
    else:
        return False
    return any(mark(variant, name, plain(each)).verdict == "correct" for each in candidates)


def stated_numbers(text: str) -> set[Decimal]:
    """Return the numbers that are written in a text: {0.1, -2} for "η = 0.1 and g1 = −2"."""
    return {Decimal(found.replace("−", "-")) for found in _NUMBER.findall(text)}


def _givens_and_defaults(variant: Variant) -> dict[str, Decimal]:
    """Return each given's value, and each default of the rules that nothing replaces."""
    namespace = variant.namespace
    defaults = {
        name: value
        for run in namespace.runs.values()
        for name, value in run.rule.defaults.items()
        if name not in namespace.definitions
    }
    return defaults | variant.given


def _depends_on(formula: Node, point: Valuation, name: str, value: Decimal) -> bool:
    """Say whether a formula's value at a point changes when `name` is nudged from `value`.

    Return False if the formula cannot be worked out at either value.
    """
    is_count = value == int(value) and abs(value) > 1
    moved = point.altered(values={name: value + 1 if is_count else value * Decimal("0.99")})
    try:
        before, after = (numbers_in(worked_out(formula, each)) for each in (point, moved))
    except NotationError:
        return False
    return not all(within(a, b, AGREEMENT) for a, b in zip(before, after, strict=True))


def _check_unit(unit: Unit, taught: set[str], pack: Pack) -> None:
    """Raise ContentError if a unit names what does not exist or fit, or an untaught topic."""
    if unit.lesson.casefold() not in pack.lessons:
        raise ContentError(f'There is no lesson "{unit.lesson}".')
    for exercise in filter(None, (unit.example, *unit.exercises)):
        if not (entry := pack.usable(exercise)):
            raise ContentError(f'"{exercise}" is not a working exercise.')
        if untaught := {topic.casefold() for topic in entry.topics} & pack.lessons.keys() - taught:
            raise ContentError(
                f'{exercise} is on "{min(untaught)}", which no unit so far has taught.'
            )
    if unit.example and not pack.entry(unit.example).worked:
        raise ContentError(f"{unit.example} has no forecast, so it is not a worked example.")
    for question in unit.test:
        if not pack.test_question(question):
            raise ContentError(
                f'"{question}" must be an exercise and a part that is typed and marked.'
            )


def _gaps_in_the_glossary(pack: Pack) -> list[str]:
    """Return a message for each term defined twice, and each topic, rule or symbol undefined."""
    library, gaps = pack.library, []
    for word, times in Counter(term.word.casefold() for term in terms(pack)).items():
        if times > 1:
            gaps.append(f'The term "{word}" is defined in {times} lessons. Keep one.')
    for topic in sorted({topic for entry in pack.exercises for topic in entry.topics}):
        if not definition(pack, topic):
            gaps.append(f'The topic "{topic}" cannot be looked up. Add it to a lesson\'s "terms".')
    for name in sorted(library.rules.keys() - {*library.broken_rules}):
        rule = library.rule(name)
        if not rule.source.means:
            gaps.append(f'The rule "{name}" does not say what it "means".')
        for symbol in sorted({*rule.quantities, *rule.constants} - library.symbols.keys()):
            if f"`{symbol}`" not in rule.source.means:
                remedy = 'Add that to symbols.yaml, or explain it in the rule\'s "means".'
                gaps.append(f'The rule "{name}" uses "{symbol}". {remedy}')
    return gaps
