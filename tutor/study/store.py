"""Every attempt, in SQLite. All else that is known of a learner is worked out from these rows."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

FORMAT = 1
HELP_LASTS = 12 * 3600  # seconds for which help spoils a try on the same numbers
LOCK_WAIT = 20
SPOILERS = ("incorrect", "hint", "reveal")  # printed, it is also an SQL list

SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        pack TEXT NOT NULL,
        exercise TEXT NOT NULL,  -- an exercise's id, or "card:" and a card's
        part TEXT NOT NULL,
        variant INTEGER NOT NULL,
        numbers TEXT NOT NULL,   -- the givens
        outcome TEXT NOT NULL,   -- a verdict, "hint" or "reveal"
        answer TEXT NOT NULL,
        slips TEXT NOT NULL,     -- separated by spaces
        at REAL NOT NULL,        -- seconds since 1970
        unaided INTEGER NOT NULL -- correct, with the first try unspoiled
    )""",
    "CREATE INDEX by_part ON attempts (pack, exercise, part, at, outcome, unaided)",
    "CREATE INDEX by_slips ON attempts (pack, slips) WHERE slips != ''",
    f"PRAGMA user_version = {FORMAT}",
)


class Attempt(Struct, frozen=True):
    exercise: str
    part: str
    outcome: str
    variant: int = 0
    numbers: str = ""
    answer: str = ""
    slips: tuple[str, ...] = ()


class Recorded(Attempt, frozen=True):
    unaided: bool = False
    at: str = ""


class Standing(Struct, frozen=True):
    """How a learner stands with one part."""

    attempts: int = 0
    solved: bool = False
    mastered: bool = False
    misses: int = 0
    last_at: float = 0


class Day(Struct, frozen=True):
    """How one exercise or card went on one day, counted from 1970 in local time."""

    exercise: str
    day: int
    missed: bool  # something was wrong or revealed, or nothing was right
    hinted: bool


class _Foreign(Exception):
    """A store that this version must leave alone."""


class Store:
    """Never raises: the first failure goes to `warn`, and marking carries on without it."""

    def __init__(
        self,
        path: Path,
        pack: str,
        warn: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.path, self.pack, self.clock = path, pack, clock
        self._warn = warn
        self.trouble = ""

    def record(self, attempt: Attempt) -> None:
        row = {
            "exercise": attempt.exercise,
            "part": attempt.part,
            "variant": attempt.variant,
            "numbers": attempt.numbers,
            "outcome": attempt.outcome,
            "answer": attempt.answer.encode(errors="replace").decode(),
            "slips": " ".join(attempt.slips),
            "at": self.clock(),
        }
        self._execute(
            f"""INSERT INTO attempts (pack, {", ".join(row)}, unaided)
            VALUES (:pack, :{", :".join(row)}, :outcome = 'correct' AND NOT EXISTS (
                SELECT 1 FROM attempts
                WHERE pack = :pack AND exercise = :exercise AND part = :part
                AND at > :at - {HELP_LASTS} AND outcome IN {SPOILERS} AND numbers = :numbers))""",
            row,
            writes=True,
        )

    def forget(self, exercise: str | None = None) -> None:
        query = "DELETE FROM attempts WHERE pack = :pack AND (:id IS NULL OR exercise = :id)"
        self._execute(query, {"id": exercise}, writes=True)

    def standings(self, exercise: str | None = None) -> dict[tuple[str, str], Standing]:
        rows = self._execute(
            f"""SELECT exercise, part, SUM(outcome NOT IN ('hint', 'reveal')),
                MAX(outcome = 'correct'),
                MAX(id * unaided) > MAX(id * (outcome IN {SPOILERS})),
                SUM(outcome IN {SPOILERS}), MAX(at)
            FROM attempts WHERE pack = :pack {"AND exercise = :id" if exercise else ""}
            GROUP BY exercise, part""",
            {"id": exercise},
        )
        return {
            (exercise, part): Standing(attempts, bool(solved), bool(mastered), misses, at)
            for exercise, part, attempts, solved, mastered, misses, at in rows
        }

    def days(self) -> list[Day]:
        rows = self._execute(
            """SELECT exercise, CAST((at + :offset) / 86400 AS INTEGER) AS day,
                MAX(outcome IN ('incorrect', 'reveal')) OR NOT MAX(outcome = 'correct'),
                MAX(outcome = 'hint')
            FROM attempts WHERE pack = :pack GROUP BY exercise, day ORDER BY exercise, day""",
            {"offset": self._utc_offset()},
        )
        return [Day(*row) for row in rows]

    def today(self) -> int:
        return int((self.clock() + self._utc_offset()) // 86400)

    def slip_counts(self) -> Counter[str]:
        """Each attempt counts once, for the likeliest of its slips."""
        counts: Counter[str] = Counter()
        query = "SELECT slips, COUNT(*) FROM attempts WHERE pack = :pack AND slips != '' GROUP BY 1"
        for slips, count in self._execute(query, {}):
            counts[slips.split()[0]] += count
        return counts

    def left_off_at(self) -> str:
        """The last exercise tried with its own numbers, which a review or an exam never uses."""
        query = """SELECT exercise FROM attempts NOT INDEXED
            WHERE pack = :pack AND variant = 0 AND part != '' ORDER BY id DESC LIMIT 1"""
        return "".join(exercise for (exercise,) in self._execute(query, {}))

    def last_made_in(self, slip: str) -> str:
        """The exercise in which a slip was last made."""
        query = """SELECT exercise FROM attempts WHERE pack = :pack AND slips != ''
            AND instr(slips || ' ', :slip || ' ') = 1 ORDER BY id DESC LIMIT 1"""
        return "".join(exercise for (exercise,) in self._execute(query, {"slip": slip}))

    def history(self) -> list[Recorded]:
        rows = self._execute(
            """SELECT exercise, part, outcome, variant, numbers, answer, slips, unaided,
                strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch')
            FROM attempts NOT INDEXED WHERE pack = :pack ORDER BY id""",
            {},
        )
        return [
            Recorded(
                exercise,
                part,
                outcome,
                variant,
                numbers,
                answer,
                (*slips.split(),),
                unaided > 0,
                at,
            )
            for exercise, part, outcome, variant, numbers, answer, slips, unaided, at in rows
        ]

    def _utc_offset(self) -> int:
        return time.localtime(self.clock()).tm_gmtoff

    def _execute(self, query: str, values: dict[str, Any], writes: bool = False) -> list[Any]:
        try:
            if writes or self.path.exists():
                with self._transaction(writes) as connection:
                    if connection:
                        return connection.execute(query, {"pack": self.pack, **values}).fetchall()
        except _Foreign as reason:
            self._fail(str(reason))
        except (sqlite3.OperationalError, OSError) as error:
            self._fail(f"cannot be used ({error}). Make room, or set TUTOR_HOME to another folder.")
        except sqlite3.DatabaseError:
            self._fail("is damaged, and has been left as it is. Restore it, or move it away.")
        return []

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection | None]:
        if writes:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            sqlite3.connect(self.path, timeout=LOCK_WAIT, isolation_level=None)
        ) as connection:
            # IMMEDIATE takes the lock first, so two new processes cannot both create the table.
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise _Foreign("is from a newer tutor, and has been left as it is. Upgrade.")
            if version < FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise _Foreign("is not the tutor's, and has been left as it is. Move it away.")
            if version < FORMAT and writes:
                for statement in SCHEMA:
                    connection.execute(statement)
            yield connection if writes or version == FORMAT else None
            connection.execute("COMMIT")

    def _fail(self, reason: str) -> None:
        if not self.trouble:
            self.trouble = f"{self.path} {reason}"
            self._warn(f"Progress is not being saved: {self.trouble}")
