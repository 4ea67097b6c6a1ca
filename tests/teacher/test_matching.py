"""Whose a row is, and which of a student's answers counts."""

from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tutor.errors import TutorError
from tutor.teacher.matching import Directory
from tutor.teacher.record import Assignment, Student
from tutor.teacher.responses import OUT_OF_ORDER, Responses
from tutor.teacher.roster import read_roster
from tutor.teacher.tables import csv_bytes

PARTS = [("2.2", "E1"), ("2.2", "E2")]
CLASS = (
    "Name,Email,Student number\nAnn Lee,ann@x.org,501\nBen Roy,ben@x.org,502\n"
    "José Paz,jose@x.org,503\nAnn Lee,al@x.org,504\n"
)
NUMBERED = "ID,Email,Name\n1,a@x.org,Ann Lee\n2,b@x.org,Ben Roy\n3,c@x.org,Cy Fox\n"
LOGINS = "Login,Name\nann,Ann Lee\nben,Ben Roy\ncy,Cy Fox\n"
ZEROS = "ID,Name\n0042,Ann Lee\n42,Ben Roy\n"


def responses(folder: Path, roster, *files, column=""):
    paths = [folder / f"{number}.csv" for number in range(len(files) + 1)]
    for path, content in zip(paths, (roster, *files), strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else csv_bytes(content))
    read = read_roster(paths[0])
    students = [Student(name, "", row.cells, {}) for name, row in read.students.items()]
    assignment = Assignment(1, "", "", "", read.columns, None, {}, students)
    return Responses(paths[1:], Directory(assignment), PARTS, column)


def owners(folder, roster, header, rows, **options):
    """Return whom each row's answer went to, or None."""
    lines = [f"{header},2.2 E1", *(f"{row},row {place}" for place, row in enumerate(rows))]
    found = responses(folder, roster, "\n".join(lines), **options)
    by_answer = {answers[PARTS[0]].text: student for student, answers in found.answers.items()}
    whose = [by_answer.get(f"row {place}") for place in range(len(rows))]
    assert len(found.unmatched) == whose.count(None)
    return whose


CASES = {
    "a form's own ID, beside emails": (
        NUMBERED, "ID,Email", {"1,c@x.org": "c@x.org", "2,a@x.org": "a@x.org", "3,z@x.org": None},
    ),
    "a form's own ID, beside names": (
        NUMBERED, "Id,Your name", {"2,Cy Fox": "c@x.org", "5,Ann Lee": "a@x.org", "3,": None},
    ),
    "one student's email and another's id": (
        CLASS, "Email,ID", {"ben@x.org,502": "ben@x.org", "jose@x.org,502": None},
    ),
    "the same, with small ids": (
        NUMBERED, "ID,Email", {"1,a@x.org": "a@x.org", "2,b@x.org": "b@x.org", "3,a@x.org": None},
    ),
    "a stranger with an absent student's name": (
        CLASS, "Name,Email",
        {"Ben,ben@y.org": None, "Ben Roy,roy@y.org": None, "José Paz,jose@x.org": "jose@x.org"},
    ),
    "a stranger with an absent student's first name": (
        "First name,Last name,Email\nAnn,Lee,a@x.org\nBen,Roy,b@x.org\n", "First name,Email",
        {"Ann,a@x.org": "a@x.org", "Ben,other@y.org": None, "Ben,": None},
    ),
    "names alone": (
        CLASS, "Full name",
        {'"ROY, Ben"': "ben@x.org", "Jose Paz": "jose@x.org", "Ben": None, "Ann Lee": None},
    ),
    "namesakes with their emails": (
        CLASS, "Name,Email", {"Ann Lee,AL@x.org": "al@x.org", "Ann Lee,ann@x.org": "ann@x.org"},
    ),
    "a slip in a weaker column": (
        CLASS, "Email,ID,Name",
        {"ben@x.org,5022,Benny Roy": "ben@x.org", "jose@x.org,,Someone Else": None},
    ),
    "a slip in the email, where id and name agree": (
        CLASS, "Email,ID,Name", {"bne@x.org,502,Ben Roy": "ben@x.org", "jsoe@x.org,503,": None},
    ),
    "emails against logins": (
        LOGINS, "Email Address", {"ann@x.org": "ann", "ben@x.org": "ben", "cy@elsewhere.org": None},
    ),
    "logins against emails": (CLASS, "Username", {"ben": "ben@x.org", "bob": None}),
    "a first name that is a login": (LOGINS, "Name", {"Ann Lee": "ann", "Ben": None}),
    "ids that keep their zeros": (ZEROS, "ID", {"0042": "0042", "42": "42"}),
    "ids that may have lost their zeros": (ZEROS, "ID", {"42": None}),
    "the same, with names": (ZEROS, "ID,Name", {"42,Ann Lee": "0042", "42,Ben Roy": "42"}),
    "headings in another language": (
        CLASS, "Correo,Matrícula",
        {"ann@x.org,501": "ann@x.org", "al@x.org,504": "al@x.org", "ben@x.org,503": None},
    ),
    "a column that is not about who they are": (
        "Email,Group\na@x.org,Red\nb@x.org,Blue\n", "Email,Group",
        {"a@x.org,Blue": "a@x.org", ",Blue": None},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("roster", "header", "rows"), CASES.values(), ids=CASES)
def test_a_row_goes_to_a_student_only_when_the_evidence_agrees(tmp_path, roster, header, rows):
    assert owners(tmp_path, roster, header, list(rows)) == list(rows.values())


@pytest.mark.parametrize(
    ("roster", "header", "rows", "column", "students"),
    [
        (CLASS, "Me,You", ["ann@x.org,ben@x.org"], "you", ["ben@x.org"]),
        ("ID,Name\n1,A\n2,B\n", "ID,Email", ["1,b@x.org", "2,a@x.org"], "ID", ["1", "2"]),
        (LOGINS, "Name", ["cy"], "Name", ["cy"]),
    ],
)
def test_an_unclear_column_is_asked_about_and_can_be_named(
    tmp_path, roster, header, rows, column, students
):
    with pytest.raises(TutorError, match="--student-column"):
        owners(tmp_path, roster, header, rows)
    assert owners(tmp_path, roster, header, rows, column=column) == students


@pytest.mark.parametrize(
    ("later", "earlier", "is_sure"),
    [
        ("2027/01/02 1:05:00 PM EST", "2027/01/02 9:30:00 AM EST", True),
        ("2027/02/01 9:00:00 AM GMT+1", "2027/01/12 9:00:00 AM GMT+1", True),
        ("2027-01-10T08:00:00Z", "2027-01-09T23:00:00Z", True),
        ("1/10/2027 8:00:00", "1/9/2027 23:00:00", True),
        ("2/1/2027 8:00:00", "1/31/2027 23:00:00", True),
        ("01.02.2027 08:00", "31.01.2027 23:00", True),
        ("1 February 2027  8:00 AM", "31 January 2027  11:00 PM", True),
        ("2/1/2027 8:00:00", "1/2/2027 8:00:00", False),
        ("2027-01-02 10:00 CET", "2027-01-02 09:00 EST", False),
        ("2027-01-02", "2027-01-02", False),
        ("2027-01-02 10:00", "", False),
        ("yesterday", "last week", False),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_latest_answer_counts_or_else_a_person_is_asked(
    tmp_path, later, earlier, is_sure, order
):
    rows = [[later, "ben@x.org", "new"], [earlier, "ben@x.org", "old"]][::order]
    found = responses(tmp_path, CLASS, [["Timestamp", "Email", "2.2 E1"], *rows])
    answer = found.answers["ben@x.org"][PARTS[0]]
    assert (answer.text, answer.doubt) == (
        ("new", "") if is_sure else ("new\nor\nold", OUT_OF_ORDER)
    )


@pytest.mark.parametrize(
    "files",
    [
        ["Email,2.2 E1\nben@x.org,1\n", "Email,2.2 E2\nben@x.org,2\n"],
        ["Email,2.2 E1,2.2 E2\nben@x.org,1,9\nben@x.org,,2\n"],
    ],
    ids=["a file for each", "a blank in the later row"],
)
def test_a_part_that_is_not_answered_again_is_left_alone(tmp_path, files):
    answers = responses(tmp_path, CLASS, *files).answers["ben@x.org"]
    assert [answers[part].text for part in PARTS] == ["1", "2"]


EMAILS = [f"{login}@{school}.org" for login in ("ann", "ben", "al", "s1") for school in "xy"]
IDS = ["1", "2", "3", "42", "0042", "501", "502", "510"]
NAMES = ["Ann Lee", "Ann Roy", "Ben Lee", "Lee Ann", "Zoé Li", "Zoe Li"]
PEOPLE = st.lists(
    st.fixed_dictionaries(
        {
            "Email": st.sampled_from(EMAILS),
            "ID": st.sampled_from(IDS),
            "Name": st.sampled_from(NAMES),
        }
    ),
    min_size=3,
    max_size=7,
    unique_by=(lambda person: person["Email"], lambda person: person["ID"]),
)
MISTAKES = {
    "none": lambda own, others: own,
    "capitals": lambda own, others: f" {own.upper()} ",
    "a typo": lambda own, others: own[0] + "q" + own[1:],
    "zeros lost": lambda own, others: own.lstrip("0"),
    "someone else's": lambda own, others: others,
}


def loose_name(person):
    return frozenset(person["Name"].replace("é", "e").split())


@settings(max_examples=300)
@given(people=PEOPLE, data=st.data())
def test_nobody_ever_gets_anothers_mark(tmp_path_factory, people, data):
    """Each row has one column that may be mistaken, and at least one other that is right."""
    # A spreadsheet turns 0042 into 42, so nothing can part those two if their names are alike too.
    assume(len({(int(each["ID"]), loose_name(each)) for each in people}) == len(people))
    headings = data.draw(st.permutations(["Email", "ID", "Name"]))
    on_roster = data.draw(st.permutations(people[1:]))  # the first is a stranger
    roster = [headings, *([person[each] for each in headings] for person in on_roster)]
    asked = data.draw(st.sampled_from([headings, ["Email", "ID"], ["Name", "Email"]]))
    counter = data.draw(st.sampled_from([[], ["ID", "Start time"]]))
    rows, latest = [], {}
    for minute, author in enumerate(data.draw(st.lists(st.sampled_from(people), max_size=10))):
        column = data.draw(st.sampled_from(asked))
        mistake = data.draw(st.sampled_from(list(MISTAKES)))
        other = data.draw(st.sampled_from(on_roster))
        # Nothing gives away another's email if the name is shared and the id may only count rows.
        has_a_clear_id = "ID" in asked and int(author["ID"]) > 20
        is_telling = author in on_roster and (has_a_clear_id or column != "Email")
        if mistake == "someone else's" and not is_telling:
            mistake = "none"
        typed = author | {column: MISTAKES[mistake](author[column], other[column])}
        time, answer = f"2027-01-02 10:{minute:02}", f"{author['Email']} {minute}"
        own = [str(minute + 1), time] if counter else []
        rows.append([*own, time, *(typed[each] for each in asked), answer])
        latest[author["Email"]] = answer if mistake == "none" else None
    rows = data.draw(st.permutations(rows + rows[: data.draw(st.integers(0, 2))]))
    header = [*counter, "Completion time", *asked, "2.2 E1"]
    folder = tmp_path_factory.getbasetemp() / "classes"
    folder.mkdir(exist_ok=True)
    try:
        answers = responses(folder, roster, [header, *rows]).answers
    except TutorError:
        assert not any(latest.get(person["Email"]) for person in on_roster)
        return
    for student, own in answers.items():
        assert own[PARTS[0]].text.startswith(f"{student} ")
    for person in on_roster:
        if expected := latest.get(person["Email"]):
            assert answers[person["Email"]][PARTS[0]].text == expected
