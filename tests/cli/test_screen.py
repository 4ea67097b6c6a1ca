import json
import re

import pytest
from rich.cells import cell_len

from tutor.cli.app import COMMANDS
from tutor.cli.screen import console, say


@pytest.fixture
def said(monkeypatch, capsys):
    def said(*pieces, lead="", **environment):
        for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "TERM"):
            monkeypatch.delenv(name, raising=False)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        console.cache_clear()
        say(*pieces, lead=lead)
        return capsys.readouterr().out

    yield said
    console.cache_clear()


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
        ({"FORCE_COLOR": "1", "TERM": "xterm-256color"}, {"1;38;5;29", "38;5;167", "0"}),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, {"1", "0"}),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, set()),
        ({}, set()),
    ],
)
def test_styles_suit_the_terminal(said, environment, codes):
    printed = said(("Correct", "bold right"), " and ", ("──", "wrong"), **environment)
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
    assert all(f"\n│ {name} " in printed for name in COMMANDS)


@pytest.mark.parametrize(
    ("call", "field"),
    [("", "next"), ("explain rho", "terms"), ("worksheet 2.1", "markdown"), ("list", "exercises")],
)
def test_json_is_never_styled_or_wrapped(tutor, call, field):
    printed = tutor(*call.split(), "--json", FORCE_COLOR="1", NO_COLOR="", COLUMNS="20").stdout
    assert json.loads(printed)[field]


def test_no_text_is_read_as_markup(said):
    assert said("[bold]x[/bold] :smile: [/]", FORCE_COLOR="1") == "[bold]x[/bold] :smile: [/]\n"


@pytest.mark.parametrize(("lesson", "colours"), [("sgd", 3), ("momentum", 1)])
def test_two_plots_share_a_colour_only_for_the_same_curve(tutor, lesson, colours):
    printed = tutor("explain", lesson, FORCE_COLOR="1", NO_COLOR="", TERM="xterm-256color").stdout
    first_figure = printed[printed.index("┌") : printed.index("\n\n", printed.index("┌"))]
    curves = set(re.findall(r"\x1b\[38;5;(\d+)m[⠁-⣿]", first_figure))
    assert len(curves - {"244"}) == colours  # 244 is the grey of contours


def on_a_terminal(tutor, *call, columns="60", **more):
    printed = tutor(*call, FORCE_COLOR="1", TERM="xterm", COLUMNS=columns, **more).stdout
    return re.sub(r"\x1b\[[\d;]+m", "", printed)


@pytest.mark.parametrize(
    "call",
    ["", "progress", "list", "show 2.15", "reveal 5.18", "reveal 5.16", "explain compare",
     "run adam sgd --loss valley", "run adam --table --steps 3",
     "run adam --model spirals --table --steps 3",
     "run sgd momentum --loss bowl --sweep eta=0.01..2 --sweep mu=0..0.9"],
)  # fmt: skip
def test_every_screen_fits_sixty_columns(tutor, call):
    lines = on_a_terminal(tutor, *call.split()).splitlines()
    assert 40 < max(map(cell_len, lines)) <= 60


def test_a_matrix_is_drawn_in_rows_but_not_in_a_pipe(tutor):
    call = "check", "3.10", "H=[[11,3],[3,3]]"
    assert "⎡ 11  3 ⎤\n            ⎣  3  3 ⎦" in on_a_terminal(tutor, *call)
    assert "read as [[11, 3], [3, 3]]." in tutor(*call).stdout


def test_a_question_is_framed_but_not_in_a_pipe(tutor):
    assert on_a_terminal(tutor, "show", "2.2").startswith("╭─ 2.2  ")
    assert tutor("show", "2.2").stdout.startswith("2.2  ")


def test_a_slip_is_shown_under_the_rule_with_its_change_marked(tutor):
    printed = tutor("check", "2.2", "E1=0.2", FORCE_COLOR="1", TERM="xterm").stdout
    assert "(1 − ρ)·gₜ\x1b[1;4m²" in printed
    assert "yours     Eₜ = ρ·Eₜ₋₁ + (1 − ρ)·gₜ\n" in re.sub(r"\x1b\[[\d;]+m", "", printed)


def test_a_part_that_asks_for_the_rule_is_not_shown_it(told):
    result = told("1.1", "recurrence", "G_{t-1} + g_t")
    assert (result.slips[0], result.changed_lines) == ("no-square", ())


def test_a_heading_with_a_hat_stands_over_its_column(tutor):
    rule = "m_hat_t = m_hat_{t-1} + g_t; step_t = eta*m_hat_t"
    header, *rows = tutor("run", rule, "--gradients", "1 2").stdout.splitlines()[1:4]
    assert {cell_len(line) for line in rows} == {cell_len(header)}


def test_the_home_screen_maps_the_course(tutor):
    tutor("check", "2.4", "A1=2")
    tutor("check", "2.12", "slopes=[6x+2y, 2x+2y]", "g1=[10,2]", "sgd=[1,-1.2]", "[1.9,-1.1]")
    lines = tutor().stdout.splitlines()
    assert [line[:9] for line in lines if line[0] in "✓▸"] == ["▸  4 Expo", "✓ 11 From"]
    assert sum(line.startswith("Next: tutor ") for line in lines) == 1


def test_a_name_that_is_set_twice_is_refused_with_the_way_to_compare(tutor):
    done = tutor("run", "adam", "adam", "--set", "beta_2=0.999", "--set", "beta_2=0.95")
    assert (done.returncode, "--sweep 'beta_2=0.999 0.95'" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("call", "message"),
    [("run adam --set lr=0.1 --set eta=0.2", "eta is set twice"), ("practice --all", "--exam")],
)
def test_an_option_that_would_be_ignored_is_refused(tutor, call, message):
    done = tutor(*call.split())
    assert (done.returncode, message in done.stderr) == (2, True)
