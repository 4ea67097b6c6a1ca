import json
import re

import pytest

from tutor.cli.app import COMMANDS
from tutor.cli.screen import say


@pytest.fixture
def said(monkeypatch, capsys):
    def said(*pieces, lead="", **environment):
        for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "TERM"):
            monkeypatch.delenv(name, raising=False)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        say(*pieces, lead=lead)
        return capsys.readouterr().out

    return said


@pytest.mark.parametrize(
    ("text", "lead", "lines"),
    [
        ("one two three four five six", "", ["one two three four", "five six"]),
        ("one two three four five six", "10. ", ["10. one two three", "    four five six"]),
        ("so we then get η = 0.1", "", ["so we then get", "η = 0.1"]),
        ("the step is [0.6, 0.8]", "", ["the step is", "[0.6, 0.8]"]),
        ("it multiplies y by 1 + η·b", "", ["it multiplies y by", "1 + η·b"]),
        ("aaaa + bbbb + cccc + dddd = 1", "", ["aaaa + bbbb + cccc +", "dddd = 1"]),
        ("first\n\n  second ", "", ["first", "", "  second"]),
        ("x" * 45, "", ["x" * 20, "x" * 20, "x" * 5]),
        ("漢" * 15, "", ["漢" * 10, "漢" * 5]),
        ("m̂ " * 11, "", ["m̂ " * 9 + "m̂", "m̂"]),
        ("", "", [""]),
    ],
)
def test_lines_break_between_words_and_hang_under_their_lead(said, text, lead, lines):
    assert said(text, lead=lead, COLUMNS="20").splitlines() == lines


@pytest.mark.parametrize(
    ("environment", "codes"),
    [
        ({"FORCE_COLOR": "1"}, {"32", "1", "38;5;167", "0"}),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, {"1", "0"}),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, set()),
        ({}, set()),
    ],
)
def test_styles_suit_the_terminal(said, environment, codes):
    printed = said(("Correct", "bold green"), " and ", ("──", "167"), **environment)
    assert set(re.findall(r"\x1b\[([\d;]+)m", printed)) == codes
    assert re.sub(r"\x1b\[[\d;]+m", "", printed) == "Correct and ──\n"


def test_a_style_goes_on_over_a_break(said):
    printed = said("one two ", ("three four five", "bold"), " six", FORCE_COLOR="1", COLUMNS="20")
    assert printed == "one two \x1b[1mthree four\x1b[0m\n\x1b[1mfive\x1b[0m six\n"


def test_no_text_sends_the_terminal_a_command(said):
    printed = said("a\x1b[2Jb\x9b1m\u202ec", lead="\x1b]0;", FORCE_COLOR="1")
    assert printed == " ]0;a [2Jb 1m c\n"


def test_the_help_has_every_command_under_whom_it_is_for(tutor):
    printed = tutor("--help").stdout
    assert printed.index("To learn") < printed.index("practice  ") < printed.index("To teach")
    assert all(f"\n  {name} " in printed for name in COMMANDS)


@pytest.mark.parametrize(
    ("call", "field"),
    [("", "next"), ("explain rho", "terms"), ("worksheet 2.1", "markdown"), ("list", "exercises")],
)
def test_json_is_never_styled_or_wrapped(tutor, call, field):
    printed = tutor(*call.split(), "--json", FORCE_COLOR="1", NO_COLOR="", COLUMNS="20").stdout
    assert json.loads(printed)[field]
