"""CSV files as spreadsheets save them, and as they may safely open them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from tutor.errors import TutorError

MAX_BYTES = 100_000_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 2_000, 5_000_000
SEPARATORS = ("\t", ";", ",")  # on a tie the first wins, as a comma may be decimal
ROWS_SAMPLED = 50


class Row(Struct, frozen=True):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


class Table(Struct, frozen=True):
    """Its rows are those that are not blank."""

    rows: list[Row]
    separator: str


def read_table(path: Path) -> Table:
    text = _text(path)
    if stated := re.match(r'"?sep=(.)"?\r?\n', text):  # Excel's own line
        separator, text = stated[1], "\n" + text[stated.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _regularity(text, each))
    csv.field_size_limit(MAX_BYTES)
    rows: list[Row] = []
    number = size = 0
    try:
        for number, cells in enumerate(_records(text, separator, strict=True), 1):
            size += max(len(cells), 1)
            if size > MAX_CELLS or len(cells) > MAX_COLUMNS or len(rows) > MAX_ROWS:
                limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
                raise TutorError(f"{path} is past the limit of {limits}.")
            if any(map(str.strip, cells)):
                rows.append(Row(number, cells))
    except csv.Error:
        problem = "has a quotation mark that is out of place, or never closed"
        raise TutorError(f"{path}: row {number + 1} {problem}. Mend that cell.") from None
    if not rows:
        raise TutorError(f"{path} is empty.")
    return Table(rows, separator)


def write_table(
    path: Path, rows: Iterable[Iterable[str]], mode: str = "w", for_excel: bool = True
) -> None:
    """Without a byte-order mark, Excel misreads all that is not ASCII."""
    with path.open(mode, encoding="utf-8-sig" if for_excel else "utf-8", newline="") as file:
        csv.writer(file).writerows(map(as_text, row) for row in rows)


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that opens like a formula, unless it is only a number."""
    cell = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", cell)
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith("\t")
    return f"'{cell}" if is_formula and not re.fullmatch(r"[-+]?[\d.]+(?:e-?\d+)?", cell) else cell


def _text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1) if path.stat().st_size <= MAX_BYTES else None
    if data is None or len(data) > MAX_BYTES:
        raise TutorError(f"{path} is past the limit of 100 MB.")
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    raise TutorError(f'{path} is not text in the encoding UTF-8. Save it as "CSV UTF-8".')


def _records(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows it cuts into the same number of cells."""
    lengths = Counter(map(len, islice(_records(text[:100_000], separator), ROWS_SAMPLED)))
    return max((rows for length, rows in lengths.items() if length > 1), default=0)
