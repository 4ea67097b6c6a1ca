"""The list for a person to mark. What they enter is read back, each time the class is marked."""

import re
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple, replace

from tutor.classroom.tables import read_table, write_table
from tutor.errors import TutorError

TO_MARK = "to-mark.csv"
HEADER = ["Mark", "Out of", "Comment", "Student", "Part", "Answer", "Expected", "Why", "Key"]
SUPERSEDED = "This is no longer their answer, so its mark is not counted."


class Entry(Struct, frozen=True):
    """The cells of one row, in the order of the header."""

    mark: str
    out_of: str
    comment: str
    student: str
    part: str
    answer: str
    expected: str
    why: str
    key: str


class ByHand:
    """A row is known by its key, since a spreadsheet may alter any cell that it takes for data."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / TO_MARK
        self.entered: dict[str, tuple[int, Entry]] = {}
        self.listed: list[Entry] = []
        if self.path.exists():
            self._read()

    def refer(
        self, student: str, part: str, answer: str, out_of: Decimal, expected: str, why: str
    ) -> Entry:
        key = _key(student, part, answer)
        row, earlier = self.entered.pop(key, (0, None))
        mark, comment = (earlier.mark, earlier.comment) if earlier else ("", "")
        if mark and not (re.fullmatch(r"\d*\.?\d+", mark) and Decimal(mark) <= out_of):
            raise TutorError(
                f'{self.path}: in row {row}, "{mark}" is not a mark from 0 to {out_of}.'
            )
        self.listed.append(
            Entry(mark, str(out_of), comment, student, part, answer, expected, why, key)
        )
        return self.listed[-1]

    def save(self) -> list[str]:
        """No mark is ever dropped. Returns a note for each whose answer has changed."""
        stale = [replace(entry, why=SUPERSEDED) for _, entry in self.entered.values()]
        draft = self.path.with_suffix(".new")
        write_table(draft, [HEADER, *map(astuple, [*self.listed, *stale])])
        draft.replace(self.path)
        return [
            f"The mark for {each.student}'s {each.part} is for an answer that is not here."
            for each in stale
        ]

    def _read(self) -> None:
        header, *rows = read_table(self.path).rows
        headings = [cell.strip() for cell in header.cells]
        if missing := [name for name in HEADER if name not in headings]:
            raise TutorError(f'{self.path} has lost its column "{missing[0]}". Put it back.')
        for row in rows:
            entry = Entry(*(row.cell(headings.index(name)) for name in HEADER))
            if entry.mark or entry.comment:
                if not entry.key or entry.key in self.entered:
                    raise TutorError(f"{self.path}: row {row.number} needs a key of its own.")
                self.entered[entry.key] = (
                    row.number,
                    replace(entry, mark=entry.mark.replace(",", ".")),
                )


def _key(student: str, part: str, answer: str) -> str:
    return "k" + sha256(repr((student, part, answer)).encode()).hexdigest()[:15]
