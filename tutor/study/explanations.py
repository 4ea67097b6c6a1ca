"""The pages of `explain`: a lesson, a term, a list, or the rules compared."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tutor.course.schema import Lesson, Section
from tutor.course.variant import Instance
from tutor.errors import TutorError, suggestion
from tutor.packs.cache import Entry
from tutor.packs.glossary import Page, definition, symbol_term, terms
from tutor.packs.pack import Pack
from tutor.teaching.passage import Passage
from tutor.teaching.prose import filled_passage, prose
from tutor.teaching.solution import ShownStep, comparison, shown_step

ADVICE = "When to use which"  # the heading of a section that `compare` shows too
LISTS = {
    "symbols": "The key to the symbols",
    "glossary": "Every term, each of which can be looked up",
    "compare": "All the rules, side by side",
}


def explanation(pack: Pack, word: str) -> Page:
    """Return the page that explains a word, or the list of topics if the word is empty.

    Raise TutorError if the word is not a lesson, a term, a rule, a symbol or one of `LISTS`.
    """
    match word.casefold():
        case "":
            numbered = enumerate((pack.lessons[unit.lesson.casefold()] for unit in pack.units), 1)
            topics = {entry.id: f"Unit {number}: {entry.title}" for number, entry in numbered}
            others = {
                each.id: each.title for each in pack.lessons.values() if each.id not in topics
            }
            return Page("tutor explain TOPIC", terms=topics | others | LISTS)
        case _ if entry := pack.lesson(word):
            page = _lesson_page(pack, entry)
            # Of a lesson's other names, some have a meaning of their own.
            term = definition(pack, word) if word.casefold() != entry.id.casefold() else None
            return replace(page, steps=term.steps + page.steps) if term else page
        case "symbols":
            return Page(
                "Symbols", terms=dict(symbol_term(pack, name) for name in pack.library.symbols)
            )
        case "glossary":
            in_order = sorted(terms(pack), key=lambda term: term.word.casefold())
            return Page("Glossary", terms={term.word: term.meaning for term in in_order})
        case "compare":
            return Page("The rules side by side", (*_advice(pack), *comparison(pack.library)))
    if term := definition(pack, word):
        return term
    if " " in word and (within := _topic_within(pack, word)):
        return explanation(pack, within)
    hint = suggestion(word, [*words_explained(pack), *pack.library.symbols])
    raise TutorError(f'There is no lesson or symbol "{word}".{hint} `tutor explain` lists them.')


def _topic_within(pack: Pack, sentence: str) -> str:
    """Return "compare" if a sentence names two rules, or else the longest topic in it, or ""."""
    said = f" {' '.join(re.findall(r'[^ ,.?!]+', sentence.casefold()))} "
    named = {each for each in words_explained(pack) if f" {each.casefold()} " in said}
    if len(named & pack.library.rules.keys()) > 1:
        return "compare"
    is_a_question = len(said.split()) > 2  # "gradient accumulation" is not about "gradient"
    return max(sorted(named - {sentence}), key=len, default="") if is_a_question else ""


def words_explained(pack: Pack) -> list[str]:
    """Return the names of the lessons, rules, lists and terms that `explain` knows."""
    return [*pack.lessons, *pack.library.rules, *LISTS, *(term.word for term in terms(pack))]


def shown_sections(
    sections: Iterable[Section], instance: Instance, pack: Pack | None = None
) -> tuple[ShownStep, ...]:
    """Return the steps of a lesson's sections, with their numbers and headings filled in.

    Where a section sends the learner to `explore`, they are told to type that; or, if the `pack` is
    given because they are at no prompt, the whole command.
    """
    lesson, shown = instance.namespace.declarations, []
    assert isinstance(lesson, Lesson)
    for section in sections:
        heading = filled_passage(section.heading, instance)
        shown += [shown_step(step, instance, heading=heading) for step in section.steps]
        if section.explore and lesson.explore:
            words, command = prose(lesson.explore.look_for, instance), ""
            if pack:
                from tutor.lab.exploring import command_for  # which loads the lab

                command = command_for(lesson.explore.run, pack.option, "explore")
            else:
                words += (" Type explore to try it.",)
            shown.append(ShownStep(Passage(words), (), heading=heading, command=command))
    return tuple(shown)


def _advice(pack: Pack) -> Iterator[ShownStep]:
    """Yield the steps of each lesson's section that says when to use which rule."""
    for entry in pack.lessons.values():
        if not entry.problems:
            instance = pack.open_lesson(entry)
            lesson = instance.namespace.declarations
            assert isinstance(lesson, Lesson)
            advice = (section for section in lesson.sections if section.heading == ADVICE)
            yield from shown_sections(advice, instance, pack)


def _lesson_page(pack: Pack, entry: Entry) -> Page:
    """Return a whole lesson as a page, with the ids of the exercises that practise it."""
    instance = pack.open_lesson(entry)
    lesson = instance.namespace.declarations
    assert isinstance(lesson, Lesson)
    drills = tuple(exercise.id for exercise in pack.exercises if entry.id in exercise.topics)
    return Page(
        lesson.title, shown_sections(lesson.sections, instance, pack), topic=entry.id, drills=drills
    )
