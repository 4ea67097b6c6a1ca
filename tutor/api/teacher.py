"""The teacher's commands: verify, new, worksheet, assign and grade. None records any progress."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.files import BUILT_IN
from tutor.errors import BrokenFile, Problem, TutorError
from tutor.packs.cache import Entry
from tutor.packs.pack import Pack, open_pack
from tutor.saving import locked
from tutor.study import home
from tutor.teacher import new, record, worksheet
from tutor.teacher.assigning import Assigned, add_students, begin
from tutor.teacher.grading import Graded, Grading
from tutor.teacher.homework_page import PageNotWritten, write_page
from tutor.teacher.html import filled_in, html
from tutor.teacher.record import ProgressBar
from tutor.teacher.roster import Roster, read_roster
from tutor.teaching.markdown import Draw, page


class Verified(Struct, frozen=True):
    """The problems found in a pack, and how many exercises and variants of each were tried."""

    exercises: int
    variants: int
    problems: tuple[Problem, ...]


class Written(Struct, frozen=True):
    """The paths of the files that a command wrote."""

    files: tuple[str, ...]


class Worksheet(Struct, frozen=True):
    """A worksheet's Markdown, the number of its variant, and its HTML if that was asked for."""

    variant: int
    markdown: str
    html: str | None = None


def verify_pack(
    folder: Path,
    variants: int,
    deriving: Callable[[list[str]], Iterable[str]] = iter,
    verifying: Callable[[list[Entry]], Iterable[Entry]] = iter,
) -> Verified:
    """Check the pack in a folder, and return its problems, each at its file and line.

    A pack too broken to open gives those problems, and 0 exercises. `deriving` and `verifying` wrap
    the lists of the two stages, to show progress.
    """
    from tutor.teacher.verify import verify  # slow: it loads SymPy

    try:
        pack = open_pack(folder, home.cache_folder(), deriving, retry_broken=True)
        problems, exercises = verify(pack, variants, verifying), len(pack.exercises)
    except BrokenFile as broken:
        problems, exercises = broken.problems, 0
    placed = (Problem(str(folder / each.file), each.line, each.message) for each in problems)
    return Verified(exercises, variants, tuple(placed))


def new_pack(folder: Path) -> Written:
    """Write a small example pack into a folder, and return the paths of its files."""
    return Written(tuple(map(str, new.new_pack(folder))))


def make_worksheet(
    pack: Pack,
    entries: list[Entry],
    variant: int,
    content: worksheet.SheetContent,
    draw: Draw,
    title: str,
    as_html: bool = False,
) -> Worksheet:
    """Return a worksheet of the exercises in `entries`, all at one variant.

    The title is the pack's unless one is given.
    """
    chosen, title = [pack.variant(entry.id, variant) for entry in entries], title or pack.title
    blocks = worksheet.worksheet_blocks(pack, chosen, content, draw, title)
    as_a_page = str(filled_in("worksheet", title=title, body=html(blocks))) if as_html else None
    return Worksheet(variant, page(blocks), as_a_page)


def select_for_homework(
    pack: Pack, ids: list[str], level: int | None, worked: bool, topic: str
) -> list[str]:
    """Return the ids of the exercises to set, which is [] if nothing selects any.

    An id that the pack lacks is looked for in the built-in course. The rest select as they do in
    `Pack.select`.
    """
    lender = _lender(pack, ids)
    borrowed = [lender.entry(each).id for each in ids if lender.has(each) and not pack.has(each)]
    own_ids = [each for each in ids if pack.has(each) or not lender.has(each)]
    is_selecting = own_ids or level is not None or worked or topic
    own = [each.id for each in pack.select(own_ids, level, worked, topic)] if is_selecting else []
    places = {each.strip().casefold(): place for place, each in enumerate(ids)}
    chosen = dict.fromkeys(own + borrowed)
    return sorted(chosen, key=lambda each: places.get(each.casefold(), len(ids)))


def _lender(pack: Pack, exercises: list[str]) -> Pack:
    """Return the built-in course if the pack lacks any of the exercises, and otherwise the pack."""
    if all(map(pack.has, exercises)):
        return pack
    return open_pack(BUILT_IN, home.cache_folder())


def assign(
    folder: Path,
    pack: Pack,
    exercises: list[str],
    roster_file: Path | None,
    title: str,
    draw_as_text: Draw,
    draw_for_html: Draw,
    progress: ProgressBar = iter,
    due: str | None = None,
) -> Assigned:
    """Set homework in a folder, write its page, and return who has which sheet.

    If the folder has homework already, only those who are new on the roster are added, and the due
    date stays unless one is given. Raise TutorError if `exercises` is empty for new homework, or
    names others than were set.
    """
    if roster_file is None and not (folder / record.RECORD).exists():
        raise TutorError("Say who is in the class, with --roster FILE.")
    nobody_new = Roster(folder, [], {}, None, [])
    roster = read_roster(roster_file) if roster_file else nobody_new
    if not exercises and not (folder / record.RECORD).exists():
        raise TutorError(
            "Say which exercises to set: give their ids, --level, --topic or --worked."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if (folder / record.RECORD).exists():
            assignment = record.load(folder)
        else:
            sources = record.copy_of(pack, exercises, _lender(pack, exercises))
            assignment = begin(folder, sources, exercises, title, roster)
        if exercises and set(exercises) != assignment.numbers.keys():
            were_set = ", ".join(assignment.numbers)
            raise TutorError(
                f'"{folder}" has homework on {were_set}. For other exercises, name a new folder.'
            )
        if due is not None:
            assignment.due = due
        copy = _copied_pack(folder)
        assigned = add_students(folder, assignment, copy, roster, draw_as_text, progress)
        try:
            variants = record.Variants(copy, assignment.numbers)
            path = write_page(folder, assignment, variants, draw_for_html, progress)
        except PageNotWritten as why:
            return replace(assigned, notes=[*assigned.notes, str(why)])
        return replace(assigned, page=str(path))


def grade(
    folder: Path,
    files: list[Path],
    close: float,
    follows: float,
    draw: Draw,
    progress: ProgressBar = iter,
    student_column: str = "",
) -> Graded:
    """Mark a class's responses, write its gradebook and feedback, and return the results.

    `close` and `follows` are the shares of a part's points that those verdicts earn.
    """
    if not (0 <= close <= 1 and 0 <= follows <= 1):
        raise TutorError("The credit for a verdict is a share of the points, from 0 to 1.")
    credit = {"correct": Decimal(1), "close": Decimal(str(close)), "follows": Decimal(str(follows))}
    record.require_homework_in(folder)  # before a lock is left in some other folder
    with locked(folder):
        grading = Grading(folder, record.load(folder), _copied_pack(folder), credit)
        return grading.run(files, student_column, draw, progress)


def _copied_pack(folder: Path) -> Pack:
    """Open the copy of the exercises that was put in a homework's folder when it was set."""
    return open_pack(folder / record.EXERCISES, home.cache_folder())
