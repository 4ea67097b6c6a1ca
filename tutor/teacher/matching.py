"""Matching each row of a table to a student. A row goes to one only when its columns agree."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct

from tutor.errors import TutorError, alternatives
from tutor.teacher.record import Assignment
from tutor.teacher.roster import (
    Holds,
    IdentityColumn,
    identity_columns,
    loose_spelling,
    spelling,
    strength,
)
from tutor.teacher.tables import Row

NAME_THE_COLUMN = 'Name the one that says whose each row is, with --student-column "HEADING".'
NOT_GIVEN = ("", "-", "anonymous")  # as Moodle and Microsoft Forms leave a cell empty
PARTS_OF_A_NAME = (Holds.FIRST_NAME, Holds.LAST_NAME)
LOGINS = (Holds.LOGIN, Holds.ID)  # either may be what an email address begins with


class Owner(Struct, frozen=True):
    """The student whom a row belongs to. If that is None, `doubt` says why."""

    student: str | None
    doubt: str = ""
    is_a_stranger: bool = False  # its strongest column fits nobody, and at most a name fits anyone


class RosterColumn:
    """A column of the roster, ready for looking students up in."""

    def __init__(self, column: IdentityColumn, students: list[str]) -> None:
        self.heading, self.holds = column.heading, column.holds
        self.is_headed_so = column.is_headed_so
        self.cells = {
            student: cell
            for student, cell in zip(students, column.cells, strict=True)
            if spelling(cell) not in NOT_GIVEN
        }
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_login: dict[str, list[str]] = defaultdict(list)
        for student, cell in self.cells.items():
            self._by_spelling[loose_spelling(cell)].append(student)
            if self.holds is Holds.EMAIL:
                self._by_login[_login_of(cell)].append(student)

    @property
    def identifies_students(self) -> bool:
        """Say whether the column can tell who someone is. Full names can, even if two match.

        An empty column cannot, nor can first or last names alone. A column of unknown kind can only
        if its filled cells all differ.
        """
        if self.holds is Holds.OTHER:
            return len(self._by_spelling) == len(self.cells) > 0
        return bool(self.cells) and self.holds not in PARTS_OF_A_NAME

    def find(self, cell: str, keeps_zeros: bool = True) -> set[str]:
        """Return the students whom the cell fits.

        Case, accents and leading zeros are ignored, but exact matches exclude looser ones. The
        exception is a number when `keeps_zeros` is False: then "42" fits both 0042 and 42.
        """
        found = self._by_spelling.get(loose_spelling(cell), [])
        if len(found) > 1 and (keeps_zeros or not cell.isdecimal()):
            exact = [each for each in found if spelling(self.cells[each]) == spelling(cell)]
            return set(exact or found)
        return set(found)

    def find_login(self, login: str) -> set[str]:
        """Return the students whose email address has this before its @."""
        return set(self._by_login.get(spelling(login), []))


class Evidence:
    """A column of a table, with the students that each of its cells fits.

    It is held `against` some of the roster's columns. `domain` is that of the roster's emails.
    """

    def __init__(self, column: IdentityColumn, against: list[RosterColumn], domain: str) -> None:
        self.column, self.against = column, against
        self.cells = ["" if spelling(cell) in NOT_GIVEN else cell for cell in column.cells]
        self._keeps_zeros = any(cell.lstrip("'").startswith("0") for cell in self.cells)
        self._domain = domain or _usual_domain(filter(self._find_by_login, self.cells))
        found = {cell: self._find(cell) for cell in set(self.cells)}
        self.fits = [found[cell] for cell in self.cells]
        self.hits = sum(map(bool, self.fits))
        self.may_decide = True  # if not, it can only cast doubt on what other columns say
        # The roster knows best what it holds: a column headed "Student" may hold names or ids.
        self.holds = min((each.holds for each in against), key=strength)
        self.is_headed_as_in_the_roster = any(_same_heading(column, each) for each in against)
        # A form's own ID column holds different small numbers.
        self.may_count_rows = _are_small_numbers(self.cells) and len(found) == len(self.cells)

    def agrees_with(self, other: "Evidence") -> bool:
        """Say whether the two columns fit the same student in at least half of the rows."""
        pairs = zip(self.fits, other.fits, strict=True)
        return 2 * sum(bool(own & others) for own, others in pairs) >= len(self.fits)

    def _find(self, cell: str) -> set[str]:
        """Return the students whom a cell fits. An email may fit a login, and a login an email.

        Those two are tried only if nobody fits directly. The email must be at the class's usual
        domain, and the login must be in a column of logins or ids.
        """
        found = {student for each in self.against for student in each.find(cell, self._keeps_zeros)}
        if found:
            return found
        if "@" in cell:
            # At any other domain, the same login may be someone else's.
            return self._find_by_login(cell) if _domain_of(cell) == self._domain else set()
        if self.column.holds in LOGINS:
            return {student for each in self.against for student in each.find_login(cell)}
        return set()

    def _find_by_login(self, email: str) -> set[str]:
        """Return the students whose login on the roster is what this email has before its @."""
        columns = (each for each in self.against if each.holds in LOGINS and "@" in email)
        return {student for each in columns for student in each.find(_login_of(email))}


class Directory:
    """The students of a homework, under everything that the roster knows them by."""

    def __init__(self, assignment: Assignment) -> None:
        students = [each.student for each in assignment.students]
        rows = [Row(0, each.cells) for each in assignment.students]
        columns = identity_columns(assignment.columns, rows)
        indexed = (RosterColumn(each, students) for each in columns)
        self.columns = [each for each in indexed if each.identifies_students]
        emails = (each for each in self.columns if each.holds is Holds.EMAIL)
        self.domain = _usual_domain(cell for each in emails for cell in each.cells.values())
        # The tutor's own files have a column "Student", of the names that are on the sheets.
        (labels,) = identity_columns(["Student"], [Row(0, [each]) for each in students])
        self.labels = RosterColumn(labels, students)

    def find(self, cell: str) -> set[str]:
        """Return the students whom a teacher may mean by an email, a login, an id or a name.

        A match with the name on a sheet excludes matches in the roster's other columns.
        """
        columns = (each for each in self.columns if each.is_headed_so or each.holds is Holds.EMAIL)
        return self.labels.find(cell) or {found for each in columns for found in each.find(cell)}

    def name_of(self, student: str) -> str:
        """Return a student's full name, or "" if the roster has none or their sheet bears it."""
        names = (each.cells.get(student) for each in self.columns if each.holds is Holds.NAME)
        return next((name for name in names if name and name != student), "")

    def with_name(self, student: str) -> str:
        """Return a student as a teacher knows them, as in "00873107 (Ann Lee)"."""
        name = self.name_of(student)
        return f"{student} ({name})" if name else student

    def evidence(
        self, header: list[str], rows: list[Row], path: Path, left_out: Collection[int] = ()
    ) -> list[Evidence]:
        """Return the columns of a table that say whose its rows are, the strongest first.

        The places in `left_out` are skipped, and the list may be empty. Raise TutorError if two
        unclear columns disagree, or if the only evidence among several columns is 1, 2, 3 and on.
        """
        columns = identity_columns(header, rows, left_out)
        if _is_from_microsoft_forms(header):
            columns = [each for each in columns if each.places != (0,)]
        compared = (self._compare(each) for each in columns if each.holds not in PARTS_OF_A_NAME)
        candidates = sorted(filter(None, compared), key=_trustworthiness)
        if not candidates:
            return []
        lead, *others = candidates
        kept = [lead, *(each for each in others if _is_evidence_beside(each, lead, path))]
        counted = [str(number) for number in range(1, len(rows) + 1)]
        if lead.cells == counted and len(kept) == 1 and len(columns) > 1:
            problem = f'the column "{lead.column.heading}" may only count the rows'
            raise TutorError(f"{path}: {problem}, and no other is on the roster. {NAME_THE_COLUMN}")
        return sorted(kept, key=lambda each: strength(each.holds))

    def named_evidence(
        self, header: list[str], rows: list[Row], path: Path, heading: str
    ) -> list[Evidence]:
        """Return the one column that the teacher has named, to be trusted on its own.

        It comes as a list of one. Raise TutorError if no column has that heading.
        """
        places = [at for at, each in enumerate(header) if spelling(each) == spelling(heading)]
        if not places:
            remedy = alternatives(heading, [each for each in header if each], "columns")
            raise TutorError(f'{path} has no column "{heading}".{remedy}')
        cells = [row.cell(places[0]) for row in rows]
        # Whatever its heading, it is compared as a login is: with every column of the roster.
        column = IdentityColumn(heading, Holds.LOGIN, True, cells, (places[0],))
        return [self._compare(column) or Evidence(column, [self.labels], self.domain)]

    def _compare(self, column: IdentityColumn) -> Evidence | None:
        """Return a column as evidence against the roster's columns like it, or None if none is.

        Those are the ones that fit most of its cells, preferring any with the same heading. Failing
        that, they are the ones that hold the same kind of thing, even if no cell fits.
        """
        possible = self.columns
        if _same_heading(column, self.labels):
            possible = [self.labels, *possible]
        elif column.holds is Holds.NAME:  # a first name may well be someone's login
            possible = [each for each in possible if each.holds not in LOGINS]
        hits = {each: Evidence(column, [each], self.domain).hits for each in possible}
        most = max(hits.values(), default=0)
        likely = [each for each in possible if most and 2 * hits[each] >= most]
        against = [each for each in likely if _same_heading(column, each)]
        # A few cells of any column may happen to be ids, and small numbers often are.
        is_convincing = 2 * most >= len(column.cells) and not _are_small_numbers(column.cells)
        if not against and (column.is_headed_so or is_convincing):
            against = [each for each in likely if each.is_headed_so] or likely
        if not against:
            # An email that fits nobody is still evidence: that the row is a stranger's.
            against = [each for each in possible if _hold_the_same(column, each)]
        elif column.holds is Holds.EMAIL:
            against = [each for each in possible if each in against or each.holds is Holds.LOGIN]
        return Evidence(column, against, self.domain) if against else None


def owner(evidence: list[Evidence], row: int) -> Owner:
    """Return the student whom a row belongs to, or why that is in doubt.

    The cells that fit anyone must have just one student in common, and one of their columns must be
    allowed to decide. A cell that fits nobody must pass for a typing slip. `row` is the row's place
    among those that the evidence was made from.
    """
    given = [each for each in evidence if each.cells[row]]
    fitting = [each for each in given if each.fits[row]]
    if not given:
        return Owner(None, "It does not say whose it is.", is_a_stranger=True)
    if not any(each.may_decide for each in fitting):
        return Owner(None, f'"{given[0].cells[row]}" is not on the roster.', is_a_stranger=True)
    is_a_namesake = fitting[0].holds is Holds.NAME and given[0] not in fitting
    students = set.intersection(*(each.fits[row] for each in fitting))
    if len(students) != 1:
        return Owner(None, _sentence(given, row), is_a_namesake)
    (student,) = students
    if all(each in fitting or _is_outweighed(each, fitting, student, row) for each in given):
        return Owner(student)
    return Owner(None, _sentence(given, row), is_a_namesake)


def _is_outweighed(unknown: Evidence, fitting: list[Evidence], student: str, row: int) -> bool:
    """Say whether a cell that fits nobody can be taken for a slip in typing by this student.

    It can if the roster has nothing to compare it with, if two kinds of column fit, or if a
    stronger column fits. In that last case, a name must also share a word with the student's.
    """
    on_the_roster = [each.cells[student] for each in unknown.against if student in each.cells]
    if not on_the_roster:
        return True
    is_weaker = strength(unknown.holds) > strength(fitting[0].holds)
    if is_weaker and unknown.holds is Holds.NAME:
        is_alike = any(_share_a_word(unknown.cells[row], name) for name in on_the_roster)
        return is_alike or _are_two_kinds(fitting)
    return is_weaker or _are_two_kinds(fitting)


def _are_two_kinds(evidence: list[Evidence]) -> bool:
    """Say whether the columns are of two kinds or more, such as an id and a name.

    Only columns that may decide count, and an email and a login are one kind.
    """
    return len({strength(each.holds) for each in evidence if each.may_decide}) > 1


def _is_evidence_beside(other: Evidence, lead: Evidence, path: Path) -> bool:
    """Say whether `other` is about the rows' authors, as `lead` is, and set whether it may decide.

    A column that may only count the rows, or whose heading is unclear, has to agree with `lead`.
    Raise TutorError if it holds other students and the heading of `lead` is unclear too.
    """
    is_headed_clearly = other.column.is_headed_so or (
        other.is_headed_as_in_the_roster and not lead.column.is_headed_so
    )
    other.may_decide = is_headed_clearly and (lead.may_count_rows or not other.may_count_rows)
    if other.may_decide or other.agrees_with(lead):
        return True
    is_lead_clear = lead.column.is_headed_so or lead.is_headed_as_in_the_roster
    if other.hits and not other.may_count_rows and not is_lead_clear:
        both = f'"{lead.column.heading}" and "{other.column.heading}"'
        raise TutorError(f"{path}: the columns {both} both hold students. {NAME_THE_COLUMN}")
    return False


def _sentence(evidence: list[Evidence], row: int) -> str:
    """Return a sentence that says which students each of a row's cells fits.

    For example: "a@x.org" fits Ann, and "502" fits nobody.
    """
    clauses = (
        f'"{each.cells[row]}" fits {" or ".join(sorted(each.fits[row])) or "nobody"}'
        for each in evidence
    )
    return ", and ".join(clauses) + "."


def _trustworthiness(evidence: Evidence) -> tuple[int, ...]:
    """Return a key by which the column that is surest to name the rows' authors sorts first."""
    return (
        not evidence.hits,
        evidence.may_count_rows,
        not evidence.column.is_headed_so,
        strength(evidence.holds),
        not evidence.is_headed_as_in_the_roster,
        -evidence.hits,
    )


def _same_heading(column: IdentityColumn, roster_column: RosterColumn) -> bool:
    """Say whether two columns have the same heading, apart from case and spacing."""
    return spelling(column.heading) == spelling(roster_column.heading)


def _hold_the_same(column: IdentityColumn, roster_column: RosterColumn) -> bool:
    """Say whether two columns hold one kind of thing, or if that is unknown, share a heading."""
    if column.holds is Holds.OTHER:
        return _same_heading(column, roster_column)
    return column.holds is roster_column.holds


def _are_small_numbers(cells: list[str]) -> bool:
    """Say whether every cell is a whole number, at most 20 or twice the number of cells."""
    limit = max(2 * len(cells), 20)
    return all(cell.isdecimal() and len(cell) < 8 and int(cell) <= limit for cell in cells)


def _is_from_microsoft_forms(header: list[str]) -> bool:
    """Say whether the header begins as Forms begins it, with an ID that only counts the rows."""
    return [spelling(each) for each in header[:2]] == ["id", "start time"]


def _login_of(email: str) -> str:
    """Return what an email address has before its @, in lower case."""
    return spelling(email).partition("@")[0]


def _domain_of(email: str) -> str:
    """Return what an email address has after its @, in lower case, or "" if it has no @."""
    return spelling(email).partition("@")[2]


def _usual_domain(emails: Iterable[str]) -> str:
    """Return the domain that more than half of the addresses have, or "" if none has."""
    domains = Counter(map(_domain_of, emails))
    return next((each for each, times in domains.items() if 2 * times > domains.total()), "")


def _share_a_word(typed: str, name: str) -> bool:
    """Say whether any word of the typed name is spelt as, or nearly as, a word of `name`."""
    words = loose_spelling(name).split()
    return any(get_close_matches(word, words, cutoff=0.7) for word in loose_spelling(typed).split())
