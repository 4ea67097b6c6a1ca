"""Reading CSV files and Excel workbooks, and writing CSV that a spreadsheet may safely open."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from msgspec import Struct

from tutor.errors import TutorError

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 50_000_000  # of a workbook, which is a zip
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 2_000, 5_000_000
SEPARATORS = ("\t", ";", ",")  # on a tie the first wins, as a comma may be decimal
ROWS_SAMPLED = 50


class Row(Struct, frozen=True):
    """One row of a table, with every cell as text."""

    number: int  # as a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return the text in a column, without spaces around it. Past the row's end it is ""."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        """Count the cells that are not blank."""
        return sum(bool(cell.strip()) for cell in self.cells)


class Table(Struct, frozen=True):
    """A table's rows. In a CSV file that is separated by semicolons, a comma may be decimal."""

    rows: list[Row]  # blank rows are left out
    has_decimal_commas: bool


def read_table(path: Path) -> Table:
    """Read a CSV file, or the first sheet of an .xlsx workbook, with every cell as text.

    Blank rows are left out, and a CSV file's separator is detected. Raise TutorError if the file is
    empty, too large, damaged or not UTF-8.
    """
    data = _bytes_within_the_limit(path)
    if path.suffix.lower() == ".xlsx":
        return Table(_numbered_rows(_workbook_cells(data, path), path), has_decimal_commas=False)
    text = _decoded(data, path)
    if stated := re.match(r'"?sep=(.)"?\r?\n', text):  # Excel's own line
        separator, text = stated[1], "\n" + text[stated.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _regularity(text, each))
    rows = _numbered_rows(_csv_cells(text, separator, path), path)
    return Table(rows, has_decimal_commas=separator == ";")


def csv_bytes(rows: Iterable[Iterable[str]], for_excel: bool = True) -> bytes:
    """Return the rows as UTF-8 CSV, with each cell made safe by `as_text`.

    With `for_excel` it begins with a byte-order mark, which Excel needs to read accents.
    """
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def as_text(cell: str) -> str:
    """Return the cell, with an apostrophe in front if a spreadsheet would run it as a formula.

    Control characters other than tabs and newlines become spaces. A plain number such as -3 gets no
    apostrophe.
    """
    cell = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", cell.replace("\r\n", "\n"))
    return f"'{cell}" if _is_like_a_formula(cell) else cell


def as_written(cell: str) -> str:
    """Return the cell without the apostrophe that `as_text` put in front of it, if it has one."""
    return cell[1:] if cell.startswith("'") and _is_like_a_formula(cell[1:]) else cell


def _is_like_a_formula(cell: str) -> bool:
    """Say whether a spreadsheet might run a cell as a formula, as it would "=A1" or "-x"."""
    if re.fullmatch(r"-|[-+]?[\d.]+(?:e-?\d+)?", cell):  # a lone dash, or only a number
        return False
    return cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith("\t")


def _bytes_within_the_limit(path: Path) -> bytes:
    """Return a file's content, or raise TutorError if it is over 100 MB."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1) if path.stat().st_size <= MAX_BYTES else None
    if data is None or len(data) > MAX_BYTES:
        raise TutorError(f"{path} is past the limit of 100 MB.")
    return data


def _numbered_rows(records: Iterable[list[str]], path: Path) -> list[Row]:
    """Return the rows that are not blank. Refuse a table that is empty or past the limits."""
    rows: list[Row] = []
    size = 0
    for number, cells in enumerate(records, 1):
        size += max(len(cells), 1)
        if size > MAX_CELLS or len(cells) > MAX_COLUMNS or len(rows) > MAX_ROWS:
            limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
            raise TutorError(f"{path} is past the limit of {limits}.")
        if any(map(str.strip, cells)):
            rows.append(Row(number, cells))
    if not rows:
        raise TutorError(f"{path} is empty.")
    return rows


def _workbook_cells(data: bytes, path: Path) -> Iterator[list[str]]:
    """Yield the cells of each row of the first sheet. A date is written as 2027-01-02 09:30:00."""
    from openpyxl import load_workbook  # slow to load, and CSV does without it

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TutorError(f"{path} is past the limit of 50 MB unpacked. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # which are about styles
            sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
            # Some programs state the sheet's size wrongly, which would cut rows off.
            sheet.reset_dimensions()
            for values in sheet.iter_rows(values_only=True):
                yield ["" if value is None else str(value) for value in values]
    except TutorError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        remedy = "Save it again without a password, or as CSV."
        raise TutorError(f"{path} cannot be opened as an Excel workbook. {remedy}") from None


def _decoded(data: bytes, path: Path) -> str:
    """Return the bytes as UTF-8 text, or raise TutorError with advice on saving the file."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    remedy = 'Save it as "CSV UTF-8", or as a workbook whose name ends in .xlsx.'
    raise TutorError(f"{path} is not text in the encoding UTF-8. {remedy}")


def _csv_cells(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """Yield the cells of each row. Raise TutorError at a misplaced or unclosed quotation mark."""
    rows_read = 0
    try:
        for cells in _csv_reader(text, separator, strict=True):
            yield cells
            rows_read += 1
    except csv.Error:
        problem = "has a quotation mark that is out of place, or never closed"
        raise TutorError(f"{path}: row {rows_read + 1} {problem}. Mend that cell.") from None


def _csv_reader(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    """Return a reader of the text's rows, which allows cells of any length."""
    csv.field_size_limit(MAX_BYTES)
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> int:
    """Count how many of the first rows the separator cuts into the same number of cells.

    Only the first 50 rows are read, and those that it leaves as one cell do not count.
    """
    lengths = Counter(map(len, islice(_csv_reader(text[:100_000], separator), ROWS_SAMPLED)))
    return max((rows for length, rows in lengths.items() if length > 1), default=0)
