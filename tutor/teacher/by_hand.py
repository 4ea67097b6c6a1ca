"""to-mark.csv: the answers that a person must mark, and the marks that they give or override.

Whatever a person writes in it is read back and written out again each time the class is marked.
A row is known by its key, since a spreadsheet may alter any cell that it takes for data.
"""

import re
from decimal import Decimal
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

from msgspec import Struct

from tutor.errors import TutorError
from tutor.saving import save
from tutor.teacher.matching import Directory
from tutor.teacher.papers import MarkedAnswer
from tutor.teacher.record import PartKey
from tutor.teacher.responses import part_in
from tutor.teacher.tables import Row, as_written, csv_bytes, read_table

TO_MARK = "to-mark.csv"
HEADER = ["Mark", "Out of", "Comment", "Student", "Part", "Answer", "Expected", "Why", "Key"]
SUPERSEDED = "This is no longer their answer, so its mark is not counted."
_A_NUMBER = re.compile(r"[-+]?\d{0,30}\.?\d{1,30}(?:[eE][-+]?\d{1,3})?")


class HandMark(Struct, frozen=True):
    """The score and the comment that a person gave an answer."""

    score: Decimal | None  # None until a person has entered one
    comment: str


class ByHand:
    """The file to-mark.csv as it was read, and the rows that are to replace it."""

    def __init__(self, folder: Path, directory: Directory, points: dict[PartKey, Decimal]) -> None:
        self.path, self.directory, self.points = folder / TO_MARK, directory, points
        self.waiting = 0  # answers that need a person's mark, and have none yet
        self._as_read = self._bytes_on_disk()
        self._header = list(HEADER)
        self._by_key: dict[str, Row] = {}  # the rows in which a person has written
        self._added: dict[tuple[str, PartKey], Row] = {}  # rows of their own, with no key yet
        self._remarks: list[Row] = []  # rows of their own that are about no answer
        self._listed: list[tuple[int, str, list[str]]] = []  # (place of the part, answer, cells)
        if self._as_read:
            self._read()

    def mark_for(self, student: str, cell: MarkedAnswer) -> HandMark:
        """Return a person's mark for an answer, whose score is None if they have given none.

        The answer is listed in the new file if they have written about it, or need to mark it.
        Raise TutorError if their mark is not a number from 0 to the part's points.
        """
        part = cell.exercise, cell.part
        row = self._take_row(student, part, cell.answer)
        if row is None and not cell.referral:
            return HandMark(None, "")
        row, out_of = row or Row(0, []), self.points[part]
        mark = self._cell(row, "Mark").replace(",", ".")
        if mark and not (re.fullmatch(r"\d*\.?\d+", mark) and Decimal(mark) <= out_of):
            self._refuse(row, f'"{mark}" is not a mark from 0 to {out_of}, such as 0.5.')
        answer = _as_compared(cell.answer)
        own_cells = {
            "Mark": mark,
            "Out of": str(out_of),
            "Student": student,
            "Part": " ".join(part),
            "Answer": cell.answer,
            "Expected": cell.expected,
            "Why": cell.referral or f"The tutor's own verdict is: {cell.verdict}.",
            "Key": _key(student, part, answer),
        }
        place = list(self.points).index(part)
        self._listed.append(
            (place, " ".join(answer.casefold().split()), self._with(row, own_cells))
        )
        self.waiting += bool(cell.referral and not mark)
        return HandMark(Decimal(mark) if mark else None, self._cell(row, "Comment"))

    def save_unless_changed(self) -> bool:
        """Replace the file and return True, unless someone has saved it since it was read."""
        listed = [cells for *_, cells in sorted(self._listed, key=lambda each: each[:2])]
        stale = [self._with(row, {"Why": SUPERSEDED}) for row in self._by_key.values()]
        content = csv_bytes([self._header, *listed, *stale, *(row.cells for row in self._remarks)])
        if self._bytes_on_disk() != self._as_read:
            return False
        save(self.path, content)
        return True

    def notes(self) -> list[str]:
        """Return a note for each mark that does not count, because its answer has changed."""
        return [
            f"The mark for {self._cell(row, 'Student')}'s {self._cell(row, 'Part')} is for an "
            "answer that is not here."
            for row in self._by_key.values()
            if self._cell(row, "Mark")
        ]

    def _take_row(self, student: str, part: PartKey, answer: str) -> Row | None:
        """Remove and return the row in which a person wrote about this answer, or return None.

        Raise TutorError if the answer has both a keyed row and an added one, or if the keyed row
        names another student or part.
        """
        if not self._by_key and not self._added:
            return None
        compared = _as_compared(answer)
        # Version 0.2.0 made keys from the answer just as it stood, with either line ending.
        forms = dict.fromkeys((compared, answer, compared.replace("\n", "\r\n")))
        rows = [self._by_key.pop(_key(student, part, form), None) for form in forms]
        row = next(filter(None, rows), None)
        for form, other in zip(forms, rows, strict=True):
            if other and other is not row:  # a second row on the same answer stays, uncounted
                self._by_key[_key(student, part, form)] = other
        added = self._added.pop((student, part), None)
        if row and added:
            self._refuse(added, f"this answer has row {row.number} already. Write there.")
        if row:
            students, named_part = self._subject(row)
            if (students and student not in students) or named_part not in (part, None):
                self._refuse(row, "the Key is of another answer. For a new row, leave it empty.")
        return row or added

    def _read(self) -> None:
        """Read the file, and keep the rows that a person has written in or added."""
        header, *rows = read_table(self.path).rows
        self._header = [as_written(cell).strip() for cell in header.cells]
        if missing := [name for name in HEADER if name not in self._header]:
            raise TutorError(f'{self.path} has lost its column "{missing[0]}". Put it back.')
        own_places = {
            self._header.index(name) for name in HEADER if name not in ("Mark", "Comment")
        }
        for as_saved in rows:
            row = Row(as_saved.number, [as_written(cell) for cell in as_saved.cells])
            key = self._cell(row, "Key")
            is_written_in = any(
                row.cell(at) for at in range(len(row.cells)) if at not in own_places
            )
            if not key:
                self._read_added(row)
            elif is_written_in and self._by_key.setdefault(key, row) is not row:
                self._refuse(row, "the Key is another row's. For a new row, leave it empty.")

    def _read_added(self, row: Row) -> None:
        """Keep a row that a person has added, such as one that overrides an automatic mark.

        A row that does not name one student and a part is kept as a remark, or refused if it has a
        mark. A second row for the same answer is refused too.
        """
        students, part = self._subject(row)
        if part and len(students) == 1:
            earlier = self._added.setdefault((students.pop(), part), row)
            if earlier is not row:
                self._refuse(row, f"this answer has row {earlier.number} already. Write there.")
        elif not self._cell(row, "Mark"):
            self._remarks.append(row)
        elif not part:
            example = " ".join(next(iter(self.points)))
            self._refuse(row, f'the Part must be one of the homework\'s, such as "{example}".')
        else:
            self._refuse(row, f'"{self._cell(row, "Student")}" is not one student of the roster.')

    def _subject(self, row: Row) -> tuple[set[str], PartKey | None]:
        """Return the students whom a row's Student fits, and the part that its Part names."""
        part = part_in(self._cell(row, "Part"), list(self.points))
        return self.directory.find(self._cell(row, "Student")), part

    def _cell(self, row: Row, heading: str) -> str:
        """Return the text in a row under one of the headings."""
        return row.cell(self._header.index(heading))

    def _with(self, row: Row, changes: dict[str, str]) -> list[str]:
        """Return the row's cells, with those under the headings in `changes` replaced."""
        cells = row.cells + [""] * (len(self._header) - len(row.cells))
        for heading, text in changes.items():
            cells[self._header.index(heading)] = text
        return cells

    def _bytes_on_disk(self) -> bytes:
        """Return the file's present content, or b"" if there is no file."""
        return self.path.read_bytes() if self.path.exists() else b""

    def _refuse(self, row: Row, problem: str) -> NoReturn:
        """Raise TutorError about a row of the file."""
        raise TutorError(f"{self.path}: in row {row.number}, {problem}")


def _as_compared(answer: str) -> str:
    """Return the answer without what saving it in a spreadsheet may change, as 0.50 to 0.5."""
    text = "\n".join(line.rstrip() for line in answer.removeprefix("'").splitlines())
    return f"{Decimal(text).normalize():f}" if _A_NUMBER.fullmatch(text) else text


def _key(student: str, part: PartKey, answer: str) -> str:
    """Return the short hash by which a student's answer to a part is known in the Key column."""
    return "k" + sha256(repr((student, " ".join(part), answer)).encode()).hexdigest()[:15]
