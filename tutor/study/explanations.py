"""What `explain` has to say of a word: a lesson, a symbol, or a list of either."""

from contextlib import suppress

from msgspec import Struct

from tutor.course.schema import Lesson
from tutor.errors import TutorError, suggestion
from tutor.notation.errors import NotationError
from tutor.notation.printer import unicode
from tutor.notation.tree import Name
from tutor.notation.vocabulary import Vocabulary, spelling
from tutor.packs.cache import Entry
from tutor.packs.pack import Pack
from tutor.teaching.prose import said
from tutor.teaching.solution import ShownStep, shown_step


class Page(Struct, frozen=True):
    title: str
    steps: tuple[ShownStep, ...] = ()
    terms: dict[str, str] = {}
    topic: str = ""
    drills: tuple[str, ...] = ()


def explanation(pack: Pack, word: str) -> Page:
    symbols = pack.library.symbols
    if not word:
        topics = {entry.id: entry.title for entry in pack.lessons.values()}
        return Page("tutor explain TOPIC", terms=topics | {"symbols": "The key to the symbols"})
    if word.casefold() == "symbols":
        return Page("Symbols", terms=dict(_term(pack, name) for name in symbols))
    if entry := pack.lesson(word):
        return _lesson(pack, entry)
    # An alias that two symbols share goes to the first of them.
    for name in symbols:
        with suppress(NotationError):
            spellings = Vocabulary([name], aliases=pack.library.aliases).spellings
            if spellings.get(spelling(word)) == name:
                return Page("Symbol", terms=dict([_term(pack, name)]))
    hint = suggestion(word, [*pack.lessons, *symbols])
    raise TutorError(f'There is no lesson or symbol "{word}".{hint} `tutor explain` lists them.')


def _term(pack: Pack, name: str) -> tuple[str, str]:
    symbol, shown = pack.library.symbols[name], unicode(Name(name))
    typed = f" Type it as {name}." if shown != name else ""
    return shown, f"{symbol.called[0].upper()}{symbol.called[1:]}. {symbol.means}{typed}"


def _lesson(pack: Pack, entry: Entry) -> Page:
    instance = pack.open_lesson(entry)
    lesson = instance.namespace.declarations
    assert isinstance(lesson, Lesson)
    steps = tuple(
        shown_step(step, instance, heading=said(section.heading, instance))
        for section in lesson.sections
        for step in section.steps
    )
    drills = tuple(exercise.id for exercise in pack.exercises if entry.id in exercise.topics)
    return Page(lesson.title, steps, topic=entry.id, drills=drills)
