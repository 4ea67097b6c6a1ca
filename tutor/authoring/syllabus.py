"""Whether a pack's units teach before they test, and its glossary is whole."""

from collections import Counter

from tutor.course.errors import ContentError, Faults
from tutor.course.schema import Unit
from tutor.packs.pack import Pack
from tutor.study.glossary import definition, terms


def syllabus_faults(pack: Pack) -> Faults:
    """A pack without units makes no such promises."""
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


def _check_unit(unit: Unit, taught: set[str], pack: Pack) -> None:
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
        if not pack.tested_by(question):
            raise ContentError(
                f'"{question}" must be an exercise and a part that is typed and marked.'
            )


def _gaps_in_the_glossary(pack: Pack) -> list[str]:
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
