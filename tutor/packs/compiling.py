"""Compiling a pack's YAML files, and bringing its cache up to date.

Only what has changed is compiled again. A command that finds the cache current never imports this
module.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock
from msgspec import Raw
from msgspec.structs import replace

from tutor.course import files
from tutor.course.documents import Document
from tutor.course.rules import FiledRule, Library
from tutor.course.schema import FORMAT, Card, Exercise, Figure, Lesson, Manifest, Rule, Slip, Symbol
from tutor.errors import BrokenFile, ContentError, Problem, at, check_slip_name
from tutor.maths.vocabulary import Vocabulary
from tutor.packs import cache
from tutor.packs.cache import Compiled, Entry
from tutor.packs.client import DeriveExercise, DeriveLesson, Job, Reply, workers

LOCK_WAIT = 30  # seconds; a command that holds the lock for longer may be suspended

# Wraps the files to be derived, as a progress bar does.
FileProgressBar = Callable[[list[str]], Iterable[str]]


def compile_pack(
    folder: Path, path: Path, stamp: str, progress: FileProgressBar, retry_broken: bool
) -> Compiled:
    """Compile the pack in `folder`, save it in the cache file `path`, and return it.

    An exercise or lesson is compiled again only if its own file has changed or it is due a retry. A
    change to the code or to a shared file, such as a rule, has everything compiled again.
    """
    sources, unread = files.read_folder(folder)
    own = {file: text for file, text in sources.items() if files.role(file) in files.DERIVED}
    shared = [(file, text) for file, text in sources.items() if file not in own]
    if folder != files.BUILT_IN:
        lent, _ = files.read_folder(files.BUILT_IN, files.LENT_TO_EVERY_PACK)
        shared = [*lent.items(), *shared]
    key = cache.digest(cache.code_digest().encode(), *(f.encode() + text for f, text in shared))
    digests = {file: cache.digest(file.encode(), text) for file, text in own.items()}

    with _locked(path):
        # Another command may have filled the cache while this one waited.
        base = cache.read(path)
        if base is None or base.key != key:
            base = compile_shared(key, shared)
        kept = {
            each: entry
            for each, entry in base.entries.items()
            if not entry.needs_retry(retry_broken)
        }
        stale = {file: own[file] for file, digest in digests.items() if digest not in kept}
        fresh = compile_entries(stale, base.library, progress) if stale else {}
        entries = {digest: kept.get(digest) or fresh[file] for file, digest in digests.items()}
        compiled = replace(base, entries=entries, stamp=stamp, unread=unread)
        cache.write(path, compiled)
    return compiled


def compile_shared(key: str, sources: list[tuple[str, bytes]]) -> Compiled:
    """Return a compiled pack with the library and cards of these files, and no entries yet.

    `sources` holds (file name, content) pairs. A later file overrides an earlier one, which is how
    a pack overrides the built-in course. A missing or faulty pack.yaml raises BrokenFile, and other
    files' faults go into `problems`.
    """
    by_role = {files.role(file): (file, source) for file, source in sources}
    if "pack" not in by_role:
        raise BrokenFile([Problem("pack.yaml", 1, "It cannot be read. Check its permissions.")])
    library = Library(_read_manifest(Document(*by_role["pack"])))
    compiled = Compiled(key, library, {}, [], {})
    # Rules come last, because they refer to slips.
    for file, source in sorted(sources, key=lambda each: files.role(each[0]) == "rules"):
        try:
            document = Document(file, source)
            try:
                _add_shared_file(compiled, document)
            except ContentError as error:
                compiled.problems.append(document.problem(error))
        except BrokenFile as broken:
            compiled.problems.extend(broken.problems)
    faulty = {problem.file for problem in compiled.problems}
    library.broken_rules = sorted(files.stem(f) for f in faulty if files.role(f) == "rules")
    return compiled


def compile_entries(
    sources: Mapping[str, bytes], library: Library, progress: FileProgressBar
) -> dict[str, Entry]:
    """Return {file name: entry} for these exercises and lessons, derived by SymPy workers."""
    with workers(library, len(sources)) as derive:
        # Reading all the YAML first uses the time that SymPy takes to load.
        read = {file: _read_entry(file, source) for file, source in sources.items()}
        replies = {file: derive(_job(own)) for file, (_, _, own) in read.items() if own}
        return {
            file: _with_reply(*read[file], replies.get(file)) for file in progress(list(sources))
        }


def _job(declarations: Exercise | Lesson) -> Job:
    """Return the worker's job that derives this exercise or lesson."""
    if isinstance(declarations, Lesson):
        return DeriveLesson(declarations)
    return DeriveExercise(declarations)


def _read_manifest(document: Document) -> Manifest:
    """Return the manifest in pack.yaml. Raise BrokenFile if it is faulty or in another format."""
    stated = document.data.get("format", "") if isinstance(document.data, dict) else ""
    if stated not in ("", str(FORMAT)):
        message = f"This tutor reads format {FORMAT}, and the pack has another. Upgrade the tutor."
        raise BrokenFile([document.problem(ContentError(message, ("format",)))])
    return document.read(Manifest)


def _add_shared_file(compiled: Compiled, document: Document) -> None:
    """Add a file's symbols, slips, cards, figure or rule to `compiled`."""
    library, name = compiled.library, files.stem(document.file)
    match files.role(document.file):
        case "symbols":
            symbols = document.read(dict[str, Symbol])
            for symbol, entry in symbols.items():
                with at(symbol, "aliases"):
                    Vocabulary([symbol], aliases={symbol: entry.aliases})
            library.symbols |= symbols
        case "slips":
            library.slips |= document.read(dict[str, Slip])
        case "cards":
            compiled.cards.update(document.read(dict[str, Card]))
        case "figures":
            library.figures[name] = document.read(Figure)
        case "rules":
            library.rules[name] = _checked_rule(name, document.read(Rule), library)


def _checked_rule(name: str, source: Rule, library: Library) -> Rule:
    """Return `source` unchanged, or raise ContentError if the rule or a slip of it is faulty."""
    with at("steps"):
        rule = FiledRule(name, source)
        rule.check()
    for slip, changes in rule.slips_in_code():
        with at("slips" if slip in source.slips else "code_slips", slip):
            check_slip_name(slip)
            rule.changed(changes).check()
            if slip not in library.slips:
                raise ContentError(f'The slip "{slip}" has no words. Add it to slips.yaml.')
    return source


def _read_entry(
    file: str, source: bytes
) -> tuple[Entry, Document | None, Exercise | Lesson | None]:
    """Read an exercise or lesson, and return (its underived entry, its YAML, its content).

    For a broken file, the entry holds the problems and the other two are None.
    """
    entry = Entry(file, files.stem(file))
    try:
        document = Document(file, source)
        stated: Any = document.data.get("id") if isinstance(document.data, dict) else None
        if stated and isinstance(stated, str):
            entry = replace(entry, id=stated.strip())
        if files.role(file) == "lessons":
            lesson = document.read(Lesson)
            entry = replace(
                entry, title=lesson.title, topics=lesson.also_called, terms=lesson.terms
            )
            return entry, document, lesson
        exercise = replace(document.read(Exercise), id=entry.id)
    except BrokenFile as broken:
        return replace(entry, problems=broken.problems), None, None
    entry = replace(
        entry,
        title=exercise.title,
        level=exercise.level,
        worked=exercise.forecast is not None,
        topics=exercise.topics,
        parts={name: part.kind for name, part in exercise.parts.items()},
        quick_parts=tuple(name for name, part in exercise.parts.items() if part.is_quick),
        typed_parts=tuple(name for name, part in exercise.parts.items() if part.is_typed),
        self_marked_parts=tuple(
            name for name, part in exercise.parts.items() if not part.is_marked
        ),
        strays=document.strays,
        varies=bool(exercise.vary),
    )
    return entry, document, exercise


def _with_reply(
    entry: Entry,
    document: Document | None,
    declarations: Exercise | Lesson | None,
    awaited: Future[Reply] | None,
) -> Entry:
    """Wait for the worker's reply, and return the entry with its formulas and problems added.

    An entry whose file could not be read is returned as it is.
    """
    if document is None or awaited is None:
        return entry
    reply = awaited.result()
    problems: list[Problem] = [document.problem(ContentError(*fault)) for fault in reply.faults]
    encode = msgspec.msgpack.encode
    return replace(
        entry,
        retry_at=reply.retry_at,
        problems=problems,
        declarations=Raw(encode(declarations)),
        formulas=Raw(encode(reply.formulas)),
    )


@contextmanager
def _locked(cache_file: Path) -> Iterator[None]:
    """Hold the cache file's lock for the block, so that only one command compiles a pack.

    If the lock cannot be had, the block runs without it.
    """
    with ExitStack() as held:
        with suppress(OSError):  # which includes the lock's time-out
            held.enter_context(FileLock(cache_file.with_suffix(".lock"), timeout=LOCK_WAIT))
        yield
