"""The examples in the README and the manual."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tutor.course.namespace import Namespace
from tutor.course.schema import Declarations
from tutor.course.variant import Instance
from tutor.kinds import mark
from tutor.marking.links import check_link
from tutor.maths.parser import parse

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
NOTATION = PAGES["notation.md"]
VERDICTS = NOTATION + PAGES["working.md"]


@pytest.mark.parametrize(
    "page", sorted(name for name, text in PAGES.items() if "```console" in text)
)
def test_each_command_prints_what_the_page_shows(tutor, tmp_path, page):
    """A block that opens with a path is saved there. A line ending in … is shown cut short."""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PAGES[page], re.DOTALL):
        if path := re.match(r"# (\S+\.(yaml|py))\n", block):
            (tmp_path / path[1]).parent.mkdir(exist_ok=True)
            (tmp_path / path[1]).write_text(block, "utf-8")
        for example in block.split("$ ")[1:] if language == "console" else []:
            call, *shown = example.splitlines()
            call, _, file = call.partition(" > ")
            typed = "".join(f"{line[2:]}\n" for line in shown if line.startswith("> "))
            done = tutor(*shlex.split(call)[1:], typed=typed)
            assert done.returncode < 2, done.stderr
            for line in shown:
                assert " ".join(line.removesuffix("…").split()) in " ".join(done.stdout.split())
            if file:
                (tmp_path / file).write_text(done.stdout, "utf-8")


@pytest.mark.parametrize("row", re.findall(r"^\| (`.+`) \|$", NOTATION, re.MULTILINE))
def test_the_spellings_in_a_row_are_equal(pack, row):
    symbols = {"eta": "positive", "c": "positive", "t": "count", "g": "real"}
    namespace = Namespace(Declarations(rule="adagrad", symbols=symbols), pack.library)
    first, *others = (parse(form, namespace.vocabulary) for form in re.findall("`(.+?)`", row))
    for other in others:
        link = check_link(first, "=", other, Instance(namespace, None).points())
        assert (link.relation, link.failure) == ("=", None)


@pytest.mark.parametrize(
    ("exercise", "part", "answer", "verdict"),
    re.findall(r"^\| ([\d.]+) \| (\w+) \| `(.+)` \| (\w+) \|$", VERDICTS, re.MULTILINE),
)
def test_the_verdicts_are_as_listed(pack, exercise, part, answer, verdict):
    assert mark(pack.variant(exercise), part, answer).verdict == verdict


def test_the_python_examples_print_what_the_page_shows(home, monkeypatch):
    monkeypatch.setenv("TUTOR_HOME", str(home))
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
