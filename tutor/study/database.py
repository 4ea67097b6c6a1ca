"""The progress file: its format, its lock, and what is said when it cannot be used."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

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


class _Foreign(Exception):
    """A file that this version must leave alone."""


class Database:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self.trouble = ""
        self._warn = warn
        self._lock_wait = LOCK_WAIT

    def read(self, query: str, **values: object) -> list[Any]:
        with self._reporting_trouble():
            if self.path.exists():
                with self._transaction("BEGIN") as connection:
                    if _has_tables(connection):
                        return connection.execute(query, values).fetchall()
        return []

    def write(self, query: str, rows: Sequence[Mapping[str, object]]) -> bool:
        """Runs the query for all of the rows or for none, and says which."""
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
        connection = sqlite3.connect(self.path, timeout=self._lock_wait, isolation_level=None)
        with closing(connection):
            connection.create_function("casefold", 1, _casefold, deterministic=True)
            connection.execute(begin)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _reporting_trouble(self) -> Iterator[None]:
        try:
            yield
        except _Foreign as reason:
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
        if not self.trouble:
            self.trouble = f"{self.path} {reason}"
            self._warn(f"Progress is not being saved: {self.trouble}")


def _has_tables(connection: sqlite3.Connection) -> bool:
    """False for an empty file. Any but the tutor's own, in this format, is refused."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise _Foreign("is from a newer tutor, and has been left as it is. Upgrade.")
    if version < FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _Foreign("is not the tutor's, and has been left as it is. Move it away.")
    return bool(version == FORMAT)


def _casefold(text: str | None) -> str | None:
    return None if text is None else text.casefold()
