"""The progress file: one SQLite table that holds every attempt.

Everything else that is known of a learner is worked out from those rows. `Store` holds the queries,
and `Database` runs them and reports a file that cannot be used.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from msgspec import Struct

FORMAT = 1
LOCK_WAIT = 3.0  # seconds; long enough for a crowd of tutors to take their turns

SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        pack TEXT NOT NULL,
        exercise TEXT NOT NULL,  -- an exercise's id, or "card:" or "unit:" and a name
        part TEXT NOT NULL,
        variant INTEGER NOT NULL,
        numbers TEXT NOT NULL,   -- the givens
        outcome TEXT NOT NULL,   -- a verdict, or one of the others in store.py
        answer TEXT NOT NULL,
        slips TEXT NOT NULL,     -- separated by spaces
        at REAL NOT NULL,        -- seconds since 1970
        unaided INTEGER NOT NULL -- correct, with the first try unspoiled
    )""",
    "CREATE INDEX by_part ON attempts (pack, exercise, part, at, outcome, unaided)",
    "CREATE INDEX by_slips ON attempts (pack, slips) WHERE slips != ''",
    f"PRAGMA user_version = {FORMAT}",
)


HELP_LASTS = 12 * 3600  # seconds for which help spoils a try on the same numbers
# Outcomes that stop a later right answer from counting as unaided.
SPOILERS = ("incorrect", "hint", "reveal")
EXPLAINED, EXPLAINED_IN_PART = "self-marked", "self-marked in part"
BEGUN, FINISHED = "begun", "finished"  # a unit of `tutor learn`
_NOT_ANSWERS = ("hint", "reveal", BEGUN, FINISHED)
_NOT_REVIEWS = (EXPLAINED, EXPLAINED_IN_PART, BEGUN, FINISHED)
_IS_SPOILER = f"outcome IN {SPOILERS}"

_RECORD = f"""
    INSERT INTO attempts
        (pack, exercise, part, variant, numbers, outcome, answer, slips, at, unaided)
    VALUES (
        :pack, :exercise, :part, :variant, :numbers, :outcome, :answer, :slips, :at,
        :outcome = 'correct' AND NOT EXISTS (
            SELECT 1 FROM attempts
            WHERE pack = :pack AND exercise = :exercise AND part = :part AND numbers = :numbers
            AND {_IS_SPOILER} AND at BETWEEN :at - {HELP_LASTS} AND :at + {HELP_LASTS}))"""

# The inner query runs on the index. The outer one joins ids that differ only in case.
# A part is mastered if its last unaided answer came after its last spoiler.
_PART_RECORDS = f"""
    SELECT casefold(exercise), part, SUM(answers), MAX(solved),
        MAX(last_unaided) > MAX(last_spoiler), SUM(misses), MAX(last_at), MAX(last_unaided)
    FROM (
        SELECT exercise, part,
            SUM(outcome NOT IN {_NOT_ANSWERS}) AS answers,
            MAX(outcome IN ('correct', '{EXPLAINED}', '{FINISHED}')) AS solved,
            MAX(CASE WHEN unaided THEN id ELSE 0 END) AS last_unaided,
            MAX(CASE WHEN {_IS_SPOILER} THEN id ELSE 0 END) AS last_spoiler,
            SUM({_IS_SPOILER}) AS misses,
            MAX(at) AS last_at
        FROM attempts WHERE pack = :pack GROUP BY exercise, part)
    GROUP BY 1, 2"""

# 'localtime' gives each moment the offset that it had then. A day that is yet to come was
# recorded by a wrong clock, and says nothing of when to review.
_DAYS = f"""
    SELECT casefold(exercise), day, MAX(wrong) OR NOT MAX(solved), MAX(hinted)
    FROM (
        SELECT exercise, date(at, 'unixepoch', 'localtime') AS day,
            MAX(outcome IN ('incorrect', 'reveal')) AS wrong,
            MAX(outcome = 'correct') AS solved,
            MAX(outcome = 'hint') AS hinted
        FROM attempts WHERE pack = :pack AND outcome NOT IN {_NOT_REVIEWS}
        GROUP BY exercise, day)
    WHERE day <= :today GROUP BY 1, 2 ORDER BY 1, 2"""


class Attempt(Struct, frozen=True):
    """One thing to record: an answer, a hint, a reveal, or a unit begun or finished."""

    exercise: str
    part: str
    outcome: str
    variant: int = 0
    numbers: str = ""
    answer: str = ""
    slips: tuple[str, ...] = ()


class Recorded(Attempt, frozen=True):
    """An attempt as it was saved, with its time in UTC."""

    unaided: bool = False
    at: str = ""


class PartRecord(Struct, frozen=True):
    """The totals of a learner's attempts at one part."""

    attempts: int = 0
    solved: bool = False
    mastered: bool = False
    misses: int = 0  # wrong answers, hints and reveals
    last_at: float = 0  # seconds since 1970
    last_unaided: int = 0  # the row id of the last unaided right answer


class SlipOccasion(Struct, frozen=True):
    """The last attempt at one part in which a slip was made."""

    exercise: str
    part: str
    attempt: int  # its row id


class Day(Struct, frozen=True):
    """How one exercise or card went on one day."""

    exercise: str
    day: date
    missed: bool  # something was wrong or revealed, or nothing was right
    hinted: bool


class Store:
    """Saves and queries one pack's attempts.

    Ids ignore case, and come back casefolded except in the history. It never raises: the first
    failure goes to `warn`, and marking carries on without the file.
    """

    def __init__(
        self,
        path: Path,
        pack: str,
        warn: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.database = Database(path, warn)
        self.pack = pack
        self.clock = clock
        self._unsaved: list[dict[str, object]] = []

    @property
    def trouble(self) -> str:
        """Return the message that says why the progress file cannot be used, or "" if it can."""
        return self.database.trouble

    def record(self, attempt: Attempt) -> None:
        """Save an attempt. If that fails, keep it, and save it with the next one."""
        row = {
            "pack": self.pack,
            "exercise": attempt.exercise,
            "part": attempt.part,
            "variant": attempt.variant,
            "numbers": attempt.numbers,
            "outcome": attempt.outcome,
            "answer": attempt.answer.encode(errors="replace").decode(),
            "slips": " ".join(attempt.slips),
            "at": self.clock(),
        }
        self._unsaved.append(row)
        if self.database.write(_RECORD, self._unsaved):
            self._unsaved = []

    def forget(self, exercise: str | None = None) -> None:
        """Delete the pack's attempts at one exercise, or all of them if none is named."""
        query = """DELETE FROM attempts
            WHERE pack = :pack AND (:id IS NULL OR casefold(exercise) = casefold(:id))"""
        self.database.write(query, [{"pack": self.pack, "id": exercise}])

    def take_over(self, other_pack: str, parts: Iterable[tuple[str, str]]) -> None:
        """Move another pack's attempts at these (exercise, part) pairs into this pack."""
        query = "SELECT DISTINCT exercise, part FROM attempts WHERE pack = :pack"
        tried = set(self.database.read(query, pack=other_pack))
        moves: list[dict[str, object]] = [
            {"pack": self.pack, "other": other_pack, "exercise": exercise, "part": part}
            for exercise, part in tried.intersection(parts)
        ]
        if moves:
            update = """UPDATE attempts SET pack = :pack
                WHERE pack = :other AND exercise = :exercise AND part = :part"""
            self.database.write(update, moves)

    def part_records(self) -> dict[tuple[str, str], PartRecord]:
        """Return {(casefolded exercise id, part name): totals} for every part with an attempt."""
        rows = self.database.read(_PART_RECORDS, pack=self.pack)
        return {
            (exercise, part): PartRecord(attempts, bool(solved), bool(mastered), *rest)
            for exercise, part, attempts, solved, mastered, *rest in rows
        }

    def count(self, exercise: str | None = None) -> int:
        """Return the number of answers given, in one exercise or in all.

        Hints and reveals do not count. Answers to cards count towards the total.
        """
        return sum(
            standing.attempts
            for (tried, _), standing in self.part_records().items()
            if exercise is None or tried == exercise.casefold()
        )

    def days(self) -> list[Day]:
        """Return how each exercise or card went on each day of work, sorted by id, then date.

        Self-marked answers, units, and days later than today are left out.
        """
        rows = self.database.read(_DAYS, pack=self.pack, today=self.today().isoformat())
        return [
            Day(exercise, date.fromisoformat(day), bool(missed), bool(hinted))
            for exercise, day, missed, hinted in rows
        ]

    def today(self) -> date:
        """Return today's local date, by the store's clock."""
        return date.fromtimestamp(self.clock())

    def slip_counts(self) -> Counter[str]:
        """Return how often each slip was made. An attempt counts only for its likeliest slip."""
        counts: Counter[str] = Counter()
        query = "SELECT slips, COUNT(*) FROM attempts WHERE pack = :pack AND slips != '' GROUP BY 1"
        for slips, count in self.database.read(query, pack=self.pack):
            counts[slips.split()[0]] += count
        return counts

    def left_off_at(self) -> str:
        """Return the id of the last exercise answered with its own numbers, or "" if none was.

        The id is casefolded. A review or an exam uses new numbers, and so never moves this place.
        """
        query = f"""SELECT exercise FROM attempts NOT INDEXED
            WHERE pack = :pack AND variant = 0 AND part != '' AND outcome NOT IN {_NOT_ANSWERS}
            ORDER BY id DESC LIMIT 1"""
        rows = self.database.read(query, pack=self.pack)
        return rows[0][0].casefold() if rows else ""

    def made_in(self, slip: str) -> list[SlipOccasion]:
        """Return the last occasion of a slip in each part where it was made, latest first.

        Only attempts for which it was the likeliest slip count.
        """
        query = """SELECT casefold(exercise), part, MAX(id) FROM attempts
            WHERE pack = :pack AND slips != '' AND instr(slips || ' ', :slip || ' ') = 1
            GROUP BY exercise, part ORDER BY MAX(id) DESC"""
        return [SlipOccasion(*row) for row in self.database.read(query, pack=self.pack, slip=slip)]

    def history(self) -> Iterator[Recorded]:
        """Yield every attempt in the pack, oldest first.

        Rows are read a page at a time, so that this neither fills the memory nor holds the lock.
        """
        query = """SELECT id, exercise, part, outcome, variant, numbers, answer, slips, unaided,
                strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch')
            FROM attempts NOT INDEXED WHERE id > :after AND pack = :pack ORDER BY id LIMIT 2000"""
        last = 0
        while page := self.database.read(query, pack=self.pack, after=last):
            for _, exercise, part, outcome, variant, numbers, answer, slips, unaided, at in page:
                named, is_unaided = tuple(slips.split()), unaided > 0
                yield Recorded(
                    exercise, part, outcome, variant, numbers, answer, named, is_unaided, at
                )
            last = page[-1][0]


class _ForeignFile(Exception):
    """A file that is not the tutor's, or is from a newer tutor, and must be left alone."""


class Database:
    """Runs queries on the progress file. A failure is passed to `warn`, once, and never raised."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self.trouble = ""
        self._warn = warn
        self._lock_wait = LOCK_WAIT

    def read(self, query: str, **values: object) -> list[Any]:
        """Return the rows of a query, or no rows if the file is missing, empty or unusable."""
        with self._reporting_trouble():
            if self.path.exists():
                with self._transaction("BEGIN") as connection:
                    if _has_tables(connection):
                        return connection.execute(query, values).fetchall()
        return []

    def write(self, query: str, rows: Sequence[Mapping[str, object]]) -> bool:
        """Run the query once for each row, in one transaction, and say whether it was saved."""
        with self._reporting_trouble():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # IMMEDIATE takes the lock first, so two new processes cannot both create the table.
            with self._transaction("BEGIN IMMEDIATE") as connection:
                if not _has_tables(connection):
                    for statement in SCHEMA:
                        connection.execute(statement)
                connection.executemany(query, rows)
            return True
        return False

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """Yield a new connection inside a transaction, and commit if the block succeeds."""
        connection = sqlite3.connect(self.path, timeout=self._lock_wait, isolation_level=None)
        with closing(connection):
            connection.create_function("casefold", 1, _casefold, deterministic=True)
            connection.execute(begin)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _reporting_trouble(self) -> Iterator[None]:
        """Catch any failure of the file within the block, and report it as a warning."""
        try:
            yield
        except _ForeignFile as reason:
            self._fail(str(reason))
        except (sqlite3.OperationalError, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                self._lock_wait = 0  # the learner has waited once
                self._fail("is locked by another program. Close that program.")
            else:
                remedy = "Make room, or set TUTOR_HOME to another folder."
                self._fail(f"cannot be used ({error}). {remedy}")
        except sqlite3.DatabaseError:
            self._fail("is damaged, and has been left as it is. Restore it, or move it away.")

    def _fail(self, reason: str) -> None:
        """Warn that progress is not being saved, and why, unless that has been said already."""
        if not self.trouble:
            self.trouble = f"{self.path} {reason}"
            self._warn(f"Progress is not being saved: {self.trouble}")


def _has_tables(connection: sqlite3.Connection) -> bool:
    """Return True if the file holds the tutor's table, and False if it is empty.

    Raise _ForeignFile if it holds anything else.
    """
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise _ForeignFile("is from a newer tutor, and has been left as it is. Upgrade.")
    if version < FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _ForeignFile("is not the tutor's, and has been left as it is. Move it away.")
    return bool(version == FORMAT)


def _casefold(text: str | None) -> str | None:
    """Return the text casefolded, or None for None. SQLite's own `lower` knows only ASCII."""
    return None if text is None else text.casefold()
