import csv
import json
from operator import attrgetter
from pathlib import Path

import pytest
from openpyxl import Workbook

from tutor.api.teacher import assign, grade

EXERCISES = ["2.1", "4.1"]


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


# It is pickled for worker processes, which cannot import this file unless they are forked.
no_picture = attrgetter("title")


class Homework:
    """A class's folder, and the files that its teacher handles."""

    def __init__(self, folder, pack):
        self.root, self.folder, self.pack = folder, folder / "hw", pack

    def saved(self, name, content):
        if isinstance(content, Path):
            return content
        path = self.root / name
        if isinstance(content, str):
            path.write_bytes(content.encode())
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(content)
        return path

    def assign(self, roster, exercises=EXERCISES, title="", **options):
        if isinstance(roster, int):
            roster = [["Name", "Email"], *([f"N {n}", f"s{n}@example.org"] for n in range(roster))]
        file = self.saved("roster.csv", roster)
        return assign(
            self.folder, self.pack, exercises, file, title, no_picture, no_picture, **options
        )

    def workbook(self, name, rows):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(self.root / name)
        return self.root / name

    def grade(self, *responses, close=0.5, follows=0.5, **options):
        files = [self.saved(f"responses-{n}.csv", each) for n, each in enumerate(responses)]
        return grade(self.folder, files, close, follows, no_picture, **options)

    def scores(self, *responses, **options):
        """Return each student's score, or None for one who is missing."""
        students = self.grade(*responses, **options).students
        return [None if each.is_missing else each.score for each in students]

    def right_answers(self):
        return {student: answers for student, *answers in self.rows("key.csv")[1:]}

    def rows(self, name):
        return read_rows(self.folder / name)

    def givens(self, student, exercise):
        record = json.loads((self.folder / "assignment.json").read_text())
        number = record["students"][student]["variants"][exercise]
        return [float(each) for each in record["numbers"][exercise][str(number)]]


@pytest.fixture
def homework(tmp_path, pack, home, monkeypatch):
    monkeypatch.setenv("TUTOR_HOME", str(home))
    return Homework(tmp_path, pack)
