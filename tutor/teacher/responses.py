"""Reading files of responses into each student's latest answer to each part.

A row replaces another only if it is surely later, however its time may be read.
"""

import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from dateutil import parser
from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import TutorError
from tutor.teacher.hand_ins import HandIns
from tutor.teacher.matching import NAME_THE_COLUMN, Directory, Evidence, owner
from tutor.teacher.record import PartKey
from tutor.teacher.roster import is_points_row
from tutor.teacher.tables import ROWS_SAMPLED, Row, read_table

_HANDED_IN = re.compile(r"complet|submi|finish|\bend", re.IGNORECASE)
_ABOUT_TIME = re.compile(r"timestamp|^(?:time|date)$|date\W+time", re.IGNORECASE)
_A_TIME_OF_DAY = re.compile(r"\d:\d\d")
_A_DATE = re.compile(r"\d{1,4}\W+\d\d?\W+\d\d|\b(?:19|20)\d\d\b")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")
_ZONE = re.compile(r"(?<=[\dM])\s*(?:Z|(?![AP]M)[A-Z]{3,5}|(?:GMT|UTC)?[-+]\d\d?(?::?\d\d)?)$")
LONGEST_TIME = 60  # characters
BETWEEN_ZONES = timedelta(hours=26)  # the most by which two clocks can differ

UNANSWERED = "-"  # as Moodle writes it
ASKEW = "Its row has too many cells."
OUT_OF_ORDER = "They gave these answers in different rows, and the times do not say which is later."
IN_A_FILE_AND_A_ROW = "They gave one of these answers in a file, and the other in a row."
# A quiz puts these beside each question: Google's at the end, and Microsoft's at the beginning.
_ABOUT_AN_ANSWER = re.compile(
    r"\[(?:score|feedback)\]\s*$|^\s*(?:points|feedback)\s+[-–]\s", re.IGNORECASE
)
_MOODLE_RESPONSE = re.compile(r"response (\d{1,4})", re.IGNORECASE)


class Time(Struct, frozen=True):
    """The text of a time, and whether the day comes first in its column. None means unknown."""

    text: str
    is_day_first: bool | None
    file: int  # which of the files it is from


class SubmittedAnswer(Struct, frozen=True):
    """The text of a student's answer to one part, and where and when it was handed in."""

    text: str
    where: str  # its row, and its file if there are several; or the file that the page saved
    time: Time | None
    has_decimal_commas: bool
    doubt: str = ""  # why a person has to look at it
    is_from_a_table: bool = True  # and not from a file that the page saved


SubmittedAnswers = dict[PartKey, SubmittedAnswer]


class Responses:
    """What a class handed in: the tables at `paths`, and any files that are added afterwards.

    `answers` maps each student to their latest answers. `unmatched` has a note for each row or
    file that could not be given to a student.
    """

    def __init__(
        self,
        paths: list[Path],
        directory: Directory,
        parts: list[PartKey],
        student_column: str = "",
    ) -> None:
        self.directory, self.parts, self.student_column = directory, parts, student_column
        self.notes: list[str] = []
        self.unmatched: list[str] = []
        self._rows: dict[str, list[SubmittedAnswers]] = defaultdict(list)
        self._parts_seen: set[PartKey] = set()
        for number, path in enumerate(paths):
            self._read(path, number, f" of {path}" if len(paths) > 1 else "")
        for absent in (" ".join(part) for part in parts if paths and part not in self._parts_seen):
            self.notes.append(f'No column is headed "{absent}", so it is blank.')
        self.answers = {name: self._latest(name, rows) for name, rows in self._rows.items()}

    def add_hand_ins(self, hand_ins: HandIns) -> None:
        """Add the answers that the page saved. One that differs from a row's goes to a person."""
        self.unmatched += hand_ins.refused
        for student, hand_in in hand_ins.by_student.items():
            own = self.answers.setdefault(student, {})
            for part, text in hand_in.answers.items():
                answer = SubmittedAnswer(text, hand_in.file, None, False, is_from_a_table=False)
                if part in own and own[part].text != text:
                    either = "\nor\n".join(sorted([text, own[part].text]))
                    answer = replace(answer, text=either, doubt=IN_A_FILE_AND_A_ROW)
                own[part] = answer

    def _read(self, path: Path, file_number: int, of_file: str) -> None:
        """Read one file, and add each row's answers to its student's, or note why it has none."""
        table = read_table(path)
        header, columns = self._header(table.rows, path, of_file)
        self._parts_seen.update(columns)
        rows = [row for row in table.rows if row.number > header.number and not is_points_row(row)]
        others = [place for place in range(len(header.cells)) if place not in columns.values()]
        evidence = self._evidence(header, rows, path, columns)
        times = times_of(header.cells, rows, others, file_number)
        used = {place for each in evidence for place in each.column.places}
        if unused := [header.cell(at) for at in others if at not in used and header.cell(at)]:
            self.notes.append(f"These columns{of_file} were not marked: {', '.join(unused)}.")
        lengths = Counter(len(row.cells) for row in rows)
        usual_length = max([len(header.cells), *(length for length, _ in lengths.most_common(1))])
        for place, row in enumerate(rows):
            where, time = f"{row.number}{of_file}", times[place] if times else None
            beyond = row.cells[len(header.cells) :]
            is_askew = len(row.cells) > usual_length or any(map(str.strip, beyond))
            doubt = ASKEW if is_askew else ""
            answers = {
                part: SubmittedAnswer(
                    row.cell(column), where, time, table.has_decimal_commas, doubt
                )
                for part, column in columns.items()
                if row.cell(column) not in ("", UNANSWERED)
            }
            if not answers:
                continue
            whose = owner(evidence, place)
            if whose.student is None:
                self.unmatched.append(f"Row {where}: {whose.doubt} It earns nobody anything.")
                continue
            if is_askew:
                self.notes.append(
                    f"Row {where} has more cells than the header, so you must mark it."
                )
            self._rows[whose.student].append(answers)

    def _header(self, rows: list[Row], path: Path, of_file: str) -> tuple[Row, dict[PartKey, int]]:
        """Return the first row that names a part, and the place of each part's column in it.

        Moodle's "Response 1" and on also name the parts, in order. Raise TutorError if none of the
        first 50 rows is such a header.
        """
        for row in rows[:ROWS_SAMPLED]:
            if columns := _named_columns(row, self.parts, path):
                return row, columns
            if columns := _numbered_columns(row, self.parts, path):
                order = ", ".join(map(" ".join, columns))
                self.notes.append(f"The numbered responses{of_file} were taken in order: {order}.")
                return row, columns
            self.notes.append(f"Row {row.number}{of_file} is above the header, so it was left out.")
        example = " ".join(self.parts[0])
        raise TutorError(
            f'{path}: no column is headed by an exercise and a part, as in "{example}".'
        )

    def _evidence(
        self, header: Row, rows: list[Row], path: Path, columns: dict[PartKey, int]
    ) -> list[Evidence]:
        """Return the columns that say whose each row is: only `student_column`, if that is set.

        Raise TutorError if there are rows, but no cell of those columns fits a student.
        """
        if self.student_column:
            evidence = self.directory.named_evidence(header.cells, rows, path, self.student_column)
        else:
            evidence = self.directory.evidence(header.cells, rows, path, set(columns.values()))
        if rows and not any(each.hits for each in evidence):
            remedy = "" if self.student_column else f" {NAME_THE_COLUMN}"
            raise TutorError(f"{path}: no column holds students who are on the roster.{remedy}")
        return evidence

    def _latest(self, student: str, rows: list[SubmittedAnswers]) -> SubmittedAnswers:
        """Return the student's latest answer to each part, and note each one that it replaces.

        Where differing answers cannot be put in order, their texts are joined by "or" and given a
        `doubt`, so that a person marks them.
        """
        latest: SubmittedAnswers = {}
        notes = []
        for part in self.parts:
            given = [row[part] for row in rows if part in row]
            if not given:
                continue
            standing, replaced = _standing_and_replaced(given)
            latest[part] = standing[-1]
            resubmission = f"Row {standing[-1].where} is a resubmission by {student}"
            notes += [f"{resubmission}, and replaces row {each.where}." for each in replaced]
            if len(texts := dict.fromkeys(each.text for each in standing)) > 1:
                either = "\nor\n".join(sorted(texts))
                latest[part] = replace(standing[-1], text=either, doubt=OUT_OF_ORDER)
                notes.append(
                    f"Rows {' and '.join(each.where for each in standing)} are by {student}, and "
                    "their times do not say for sure which is later. Delete the earlier row, or "
                    "write the times as 2027-01-31 14:05, or mark the answers that differ yourself."
                )
        self.notes += dict.fromkeys(notes)
        return latest


def part_in(heading: str, parts: list[PartKey]) -> PartKey | None:
    """Return the (exercise, part) that a heading such as "2.1 G1" names, or None.

    If several fit, the earliest in the heading wins, then the longest part name, and then the one
    whose letter case matches.
    """
    found = []
    for exercise, part in parts:
        pattern = rf"(?<![\w.]){re.escape(exercise)}[\s:_.-]+({re.escape(part)})(?!\w)"
        if match := re.search(pattern, heading, re.IGNORECASE):
            found.append(((match.start(), -len(part), match[1] != part), (exercise, part)))
    return min(found)[1] if found else None


def _named_columns(header: Row, parts: list[PartKey], path: Path) -> dict[PartKey, int]:
    """Return the place of each column that is headed by a part, as in "2.1 G1".

    A quiz's columns of scores and feedback are skipped. Raise TutorError if two columns name the
    same part.
    """
    columns: dict[PartKey, int] = {}
    for place, heading in enumerate(header.cells):
        if _ABOUT_AN_ANSWER.search(heading):
            continue
        if (part := part_in(heading, parts)) and columns.setdefault(part, place) != place:
            raise TutorError(f'{path}: two columns are headed "{" ".join(part)}". Keep one.')
    return columns


def _numbered_columns(header: Row, parts: list[PartKey], path: Path) -> dict[PartKey, int]:
    """Return the place of each part's column, where Moodle has headed them "Response 1" and on.

    Return {} if no column is headed so. Raise TutorError unless the numbers run from 1 to the
    number of parts.
    """
    found = (_MOODLE_RESPONSE.fullmatch(cell.strip()) for cell in header.cells)
    numbered = sorted((int(each[1]), place) for place, each in enumerate(found) if each)
    if numbered and [number for number, _ in numbered] != list(range(1, len(parts) + 1)):
        problem = f"has {len(numbered)} numbered responses, for {len(parts)} parts"
        remedy = f'Head each one by its part, as in "{" ".join(parts[0])}".'
        raise TutorError(f"{path} {problem}. {remedy}")
    return {part: place for part, (_, place) in zip(parts, numbered, strict=False)}


def _standing_and_replaced(
    given: list[SubmittedAnswer],
) -> tuple[list[SubmittedAnswer], list[SubmittedAnswer]]:
    """Split a student's answers to a part into (those that may be the latest, the rest).

    An answer is replaced by one that is surely later. Where there are no times, the last stands.
    """
    standing: list[SubmittedAnswer] = []
    replaced: list[SubmittedAnswer] = []
    for answer in given:
        if not answer.time and not any(each.time for each in standing):
            # With no times to go by, the rows and the files are in the order of handing in.
            replaced += standing
            standing = [answer]
        elif any(_is_later(each, answer) for each in standing):
            replaced.append(answer)
        else:
            replaced += [each for each in standing if _is_later(answer, each)]
            standing = [*(each for each in standing if not _is_later(answer, each)), answer]
    return standing, replaced


def _is_later(answer: SubmittedAnswer, other: SubmittedAnswer) -> bool:
    """Say whether both answers have times, and `answer` was surely handed in after `other`."""
    return bool(answer.time and other.time and is_surely_later(answer.time, other.time))


def times_of(header: list[str], rows: list[Row], places: list[int], file: int) -> list[Time] | None:
    """Return each row's time, from the likeliest of the columns at `places`, or else None.

    A column of dates headed like "Submitted" is likeliest, then one that mostly holds dates with
    times, and then one headed like "Timestamp". Return None if there is none of these.
    """
    ranked = []
    for place in places:
        cells = [row.cell(place)[:LONGEST_TIME] for row in rows]
        dates = [cell for cell in cells if _A_DATE.search(cell)]
        are_times = 2 * sum(bool(_A_TIME_OF_DAY.search(cell)) for cell in dates) > len(cells)
        is_handed_in = bool(dates and _HANDED_IN.search(header[place]))
        if are_times or is_handed_in or (any(cells) and _ABOUT_TIME.search(header[place])):
            ranked.append(((not is_handed_in, not are_times, place), cells))
    if not ranked:
        return None
    _, cells = min(ranked)
    pairs = [found for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    has_day_first = any(int(pair[1]) > 12 for pair in pairs)
    has_month_first = any(int(pair[2]) > 12 for pair in pairs)
    is_day_first = has_day_first if has_day_first != has_month_first else None
    return [Time(cell, is_day_first, file) for cell in cells]


def is_surely_later(time: Time, other: Time) -> bool:
    """Say whether `time` is after `other`, however their days, months and zones are read.

    If their zones are written differently, it must be more than 26 hours after. If either cannot be
    read, return False.
    """
    for is_day_first, is_others_day_first in product(_orders(time), _orders(other)):
        if time.file == other.file and is_day_first != is_others_day_first:
            continue
        own, others = _read(time.text, is_day_first), _read(other.text, is_others_day_first)
        if own is None or others is None:
            return False
        margin = timedelta(0) if _zone(time.text) == _zone(other.text) else BETWEEN_ZONES
        if own - others <= margin:
            return False
    return True


def _orders(time: Time) -> tuple[bool, ...]:
    """Return the possible values of `is_day_first` for a time: both, if it is not known."""
    return (True, False) if time.is_day_first is None else (time.is_day_first,)


def _zone(text: str) -> str:
    """Return what follows the time of day, such as "EST" or "+01:00", or else ""."""
    found = _ZONE.search(text) if _A_TIME_OF_DAY.search(text) else None
    return found[0].strip() if found else ""


def _read(text: str, is_day_first: bool) -> datetime | None:
    """Parse a date and time, ignoring its zone. Return None if it has no date, or is unreadable."""
    if not _A_DATE.search(text):  # dateutil would take a missing date to be today's
        return None
    # With the year first, the month is always next.
    is_day_first = is_day_first and bool(_DAY_AND_MONTH.match(text))
    try:
        return parser.parse(text.removesuffix(_zone(text)), dayfirst=is_day_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None
