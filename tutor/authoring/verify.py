"""Everything that can be checked about a pack, with each fault at its file and line."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tutor.authoring.leaks import leak
from tutor.course import files
from tutor.course.document import Document
from tutor.course.errors import ContentError, Faults, Problem, Where
from tutor.course.schema import Lesson, Step
from tutor.course.setting import Setting
from tutor.engine.cache import Entry
from tutor.engine.pack import Pack
from tutor.engine.references import References
from tutor.engine.rehearsal import check_agreement, rehearse
from tutor.errors import TutorError
from tutor.grading.links import check_link
from tutor.grading.marking import mark
from tutor.notation.errors import NotationError, Unbound
from tutor.runs.fresh import draws, fresh_variant
from tutor.runs.variant import Variant
from tutor.teaching.figures import draw_own
from tutor.teaching.prose import prose
from tutor.teaching.solution import typed_answer
from tutor.teaching.working import authored_chain

DRAWS_SCANNED = 150
TAKEN_ONE_BY_ONE = 20_000  # only a limit is farther off than this


def verify(
    pack: Pack, variants: int, progress: Callable[[list[Entry]], Iterable[Entry]] = iter
) -> list[Problem]:
    problems = list(pack.problems)
    for entry in progress([*pack.exercises, *(e for e in pack.lessons.values() if not e.problems)]):
        problems += _located(pack, entry.file, _faults(pack.open(entry), variants))
    for file in pack.sources:
        if files.role(file) == "cards":
            problems += _located(pack, file, _card_faults(pack))
        elif files.role(file) == "figures" and files.stem(file) in pack.library.figures:
            problems += _located(pack, file, _figure_faults(pack, files.stem(file)))
    # A fault in a shared file is the cause of others, so it comes first.
    return sorted(
        set(problems),
        key=lambda each: (files.role(each.file) in ("exercise", "cards", "lessons"), each),
    )


def _located(pack: Pack, file: str, faults: Faults) -> list[Problem]:
    document = Document(file, pack.sources[file]) if faults else None
    return [document.problem(fault) for fault in faults if document]


def _faults(base: Variant, variants: int) -> Faults:
    faults = Faults()
    _check_working(base, faults)
    if isinstance(base.setting.setup, Lesson):
        return faults
    _check_parts(base, faults)
    faults += rehearse(base)
    for name in base.setting.unused_givens():
        message = f'Nothing uses the given "{name}". Check its spelling, or remove it.'
        faults.append(ContentError(message, ("given", name)))
    if base.exercise.vary and variants and not faults:
        with faults.at("vary"):
            _scan_draws(base)
            faults += _first_faulty_variant(base, variants)
    return faults


def _first_faulty_variant(base: Variant, variants: int) -> list[ContentError]:
    for number in range(1, variants + 1):
        variant = fresh_variant(base, number)
        faults = rehearse(variant)
        if not faults:
            _check_working(variant, faults)
            _check_parts(variant, faults)
        if faults:
            opening = f"In variant {number} ({variant.numbers}):"
            return [ContentError(f"{opening} {fault}", fault.where) for fault in faults]
    return []


def _scan_draws(base: Variant) -> None:
    """Far more draws than are checked in full, in search of one without an answer."""
    for variant in islice(draws(base, 0), DRAWS_SCANNED):
        for name, part in base.exercise.parts.items():
            try:
                if part.kind == "number":
                    variant.value(name)
            except NotationError as error:
                remedy = 'Take that value out of "vary", or rule it out in "holds".'
                raise ContentError(
                    f'With {variant.numbers}, "{name}" fails. {error} {remedy}'
                ) from None


def _check_parts(variant: Variant, faults: Faults) -> None:
    for name, part in variant.exercise.parts.items():
        with faults.at("parts", name, "answer"):
            if part.answer:
                scenes = variant.points(variant.setting.setup.symbols if part.in_terms_of else ())
                check_agreement(
                    variant, name, [scene.altered(leaps_from=TAKEN_ONE_BY_ONE) for scene in scenes]
                )
        with faults.at("parts", name, "model" if part.model else "answer"):
            if part.kind != "code":
                _expect(variant, name, typed_answer(variant, name), is_correct=True)
        with faults.at("parts", name, "milestones"):
            if part.milestones:
                _expect(variant, name, part.milestones[-1].forms[0], is_correct=False)
        for place, hint in enumerate(part.hints):
            with faults.at("parts", name, "hints", place):
                # In a variant, a hint's fixed numbers may match an answer by chance.
                if variant.number == 0 and (spoiled := leak(hint, variant, name)):
                    raise ContentError(f'This hint holds the answer to "{spoiled}". Reword it.')


def _expect(variant: Variant, part: str, text: str, is_correct: bool) -> None:
    result = mark(variant, part, text)
    if is_correct and result.verdict != "correct":
        raise ContentError(f'"{text}" is marked {result.verdict}. {result.feedback}')
    if not is_correct and result.verdict == "correct":
        raise ContentError("The bare claim passes as a proof. Add a milestone on the way to it.")


def _steps(variant: Variant) -> Iterator[tuple[Where, Step]]:
    setup = variant.setting.setup
    if isinstance(setup, Lesson):
        for number, section in enumerate(setup.sections):
            yield from ((("sections", number, "steps", n), s) for n, s in enumerate(section.steps))
        return
    yield from ((("solution", n), step) for n, step in enumerate(variant.exercise.solution))
    if variant.exercise.check:
        yield ("check",), variant.exercise.check


def _check_working(variant: Variant, faults: Faults) -> None:
    """Every link that an author wrote must be true. A side with a name of its own is a label."""
    scenes = variant.points()
    for where, step in _steps(variant):
        for place, text in enumerate(step.work):
            with faults.at(*where, "work", place):
                for left, relation, right in authored_chain(text, variant).links():
                    try:
                        link = check_link(left, relation, right, scenes)
                    except Unbound:
                        continue
                    if link.failure or link.relation != relation:
                        raise ContentError(f"{link} is false: {link.failure or 'it needs ≈'}.")


def _figure_faults(pack: Pack, name: str) -> Faults:
    faults = Faults()
    with faults.at("panels"):
        setting = Setting(pack.library.figures[name], pack.library)
        draw_own(Variant(setting, References(setting, {})))
    return faults


def _card_faults(pack: Pack) -> Faults:
    faults = Faults()
    for name, card in pack.authored_cards.items():
        with faults.at(name):
            try:
                variant = pack.variant(card.exercise)
            except TutorError:
                raise ContentError(f'"{card.exercise}" is not a working exercise.') from None
            prose(card.front + card.back, variant)
            if not card.back and not variant.exercise.lesson:
                raise ContentError('The card needs a "back", as its exercise has no lesson.')
    return faults
