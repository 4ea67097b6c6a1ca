"""When a row of responses was handed in, and whether one row is surely later than another."""

import re
from datetime import datetime, timedelta
from itertools import product

from dateutil import parser
from msgspec import Struct

from tutor.classroom.tables import Row

_HANDED_IN = re.compile(r"complet|submi|finish|\bend", re.IGNORECASE)
_ABOUT_TIME = re.compile(r"timestamp|^(?:time|date)$|date\W+time", re.IGNORECASE)
_A_TIME_OF_DAY = re.compile(r"\d:\d\d")
_A_DATE = re.compile(r"\d{1,4}\W+\d\d?\W+\d\d|\b(?:19|20)\d\d\b")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")
_ZONE = re.compile(r"(?<=[\dM])\s*(?:Z|(?![AP]M)[A-Z]{3,5}|(?:GMT|UTC)?[-+]\d\d?(?::?\d\d)?)$")
LONGEST_TIME = 60  # characters
BETWEEN_ZONES = timedelta(hours=26)  # the most by which two clocks can differ


class Time(Struct, frozen=True):
    """The text of a time, and whether the day comes first in its column. None means unknown."""

    text: str
    is_day_first: bool | None
    file: int  # which of the files it is from


def times_of(header: list[str], rows: list[Row], places: list[int], file: int) -> list[Time] | None:
    """Return each row's time, from the likeliest of the columns at `places`, or else None."""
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
    """Say whether `time` is after `other`, however their days, months and zones are read."""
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
    return (True, False) if time.is_day_first is None else (time.is_day_first,)


def _zone(text: str) -> str:
    """Return what follows the time of day, such as "EST" or "+01:00", or else ""."""
    found = _ZONE.search(text) if _A_TIME_OF_DAY.search(text) else None
    return found[0].strip() if found else ""


def _read(text: str, is_day_first: bool) -> datetime | None:
    if not _A_DATE.search(text):  # dateutil would take a missing date to be today's
        return None
    # With the year first, the month is always next.
    is_day_first = is_day_first and bool(_DAY_AND_MONTH.match(text))
    try:
        return parser.parse(text.removesuffix(_zone(text)), dayfirst=is_day_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None
