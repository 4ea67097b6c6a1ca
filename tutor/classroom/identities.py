"""The columns of a table that can say who someone is, and when two spellings are the same."""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum
from functools import lru_cache

from msgspec import Struct

from tutor.classroom.tables import Row

EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


class Holds(Enum):
    """What a column holds. The strongest evidence of who someone is comes first."""

    EMAIL = "email"
    LOGIN = "login"
    ID = "id"
    OTHER = "other"  # the heading does not say, as when it is in another language
    NAME = "full name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"


# A heading says what its column holds only if it says nothing else: "Partner's email" does not.
_FILLER_WORDS = re.compile(
    r"\b(?:what|is|please|enter|type|your|my|the|s|student|school|university|campus|sis|address"
    r"|adresse|required)\b"
)
_HEADINGS = {
    Holds.EMAIL: r"e?mail(?:id)?",
    Holds.LOGIN: r"login(?:id|name)?|user(?:name)?|netid",
    Holds.ID: r"(?:student|user|matriculation|registration|roll)?(?:id|number|no|idnumber|idno)",
    Holds.NAME: r"(?:full|student|display)?name|firstandlastnames?|",  # or just "Student"
    Holds.FIRST_NAME: r"(?:first|given|fore)(?:names?)?",
    Holds.LAST_NAME: r"(?:last|family|sur)(?:name)?",
}


class IdentityColumn(Struct, frozen=True):
    """A column, or two that make a full name, with its text for each row."""

    heading: str
    holds: Holds
    is_headed_so: bool  # whether its heading says what it holds
    cells: list[str]
    places: tuple[int, ...]  # in the table


def heading_holds(heading: str) -> Holds:
    """Return what a heading such as "Your e-mail address" says that its column holds."""
    words = re.sub(r"[\W_]+", " ", heading.casefold()).strip()
    # Microsoft Forms tells a repeated heading apart by a digit: "Name2".
    rest = _FILLER_WORDS.sub("", words).replace(" ", "").rstrip("12")
    if not rest and "student" not in words:
        return Holds.OTHER
    fitting = (holds for holds, pattern in _HEADINGS.items() if re.fullmatch(pattern, rest))
    return next(fitting, Holds.OTHER)


def identity_columns(
    header: list[str], rows: list[Row], left_out: Collection[int] = ()
) -> list[IdentityColumn]:
    """Return a table's columns, with a first and a last name joined into one full name."""
    columns = []
    for place, heading in enumerate(header):
        if place in left_out:
            continue
        cells = [row.cell(place) for row in rows]
        by_heading = heading_holds(heading)
        filled = [cell for cell in cells if cell]
        are_emails = 2 * sum(bool(EMAIL.fullmatch(cell)) for cell in filled) > len(filled)
        holds = Holds.EMAIL if are_emails else by_heading
        is_headed_so = by_heading is not Holds.OTHER
        columns.append(IdentityColumn(heading.strip(), holds, is_headed_so, cells, (place,)))
    first = next((each for each in columns if each.holds is Holds.FIRST_NAME), None)
    last = next((each for each in columns if each.holds is Holds.LAST_NAME), None)
    if not first or not last:
        return columns
    names = [" ".join(pair).strip() for pair in zip(first.cells, last.cells, strict=True)]
    heading, places = f"{first.heading} and {last.heading}", first.places + last.places
    others = [each for each in columns if each is not first and each is not last]
    return [*others, IdentityColumn(heading, Holds.NAME, True, names, places)]


def strength(holds: Holds) -> int:
    """Return 0 for the strongest evidence, an email or a login, and more for weaker evidence."""
    return max(list(Holds).index(holds) - 1, 0)


@lru_cache(maxsize=100_000)
def spelling(cell: str) -> str:
    """Return the cell in lower case and with single spaces. "Lee, Ann" becomes "ann lee"."""
    text = unicodedata.normalize("NFKC", cell).casefold().lstrip("'")
    last_name, _, first_name = text.partition(",")
    return " ".join(f"{first_name} {last_name}".split())


def loose_spelling(cell: str) -> str:
    """Return the `spelling` without what typing or a spreadsheet loses: accents and leading 0s."""
    text = spelling(cell)
    if text.isdecimal():
        return text.lstrip("0") or "0"
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
