"""`tutor explore`, at a pseudo-terminal and without one."""

import io
import json
import shlex
import sys
import termios

import pexpect
import pytest

from tutor.cli.explore import frame
from tutor.cli.screen import console
from tutor.course.schema import RunOptions
from tutor.lab.exploring import Exploration, command_for

UP, LEFT, PAGE_UP = "\x1b[A", "\x1b[D", "\x1b[5~"
ENTERS, LEAVES = "\x1b[?1049h", "\x1b[?1049l"  # the terminal's second screen


@pytest.fixture
def spawn(environment):
    def spawn(call):
        # The shell outlives the tutor, so that the terminal's modes can still be read.
        script = f"read a; {sys.executable} -P -m tutor {call}; echo status $?; read a"
        variables = environment | {"TERM": "xterm-256color", "NO_COLOR": ""}
        return pexpect.spawn("sh", ["-c", script], env=variables, encoding="utf-8", timeout=60)

    return spawn


@pytest.mark.parametrize("leave", ["q", "\x03"])
def test_it_survives_a_resize_and_a_diverging_run_and_restores_the_terminal(spawn, leave):
    child = spawn("explore sgd --set eta=0.09")
    child.logfile_read = shown = io.StringIO()
    modes = termios.tcgetattr(child.child_fd)
    child.sendline()
    child.expect_exact(ENTERS)
    child.expect_exact("[η=0.09]")
    child.send("g" + PAGE_UP * 4)
    child.expect_exact("Diverged")
    child.setwinsize(10, 30)
    child.expect_exact("Make the window")
    child.setwinsize(40, 120)
    child.expect_exact("Ghosts")
    child.send(LEFT * 2 + leave)
    child.expect_exact(LEAVES)
    child.expect_exact("status 0")
    assert "tutor run sgd --loss valley --steps 48 --set eta=1.8\r\n" in child.before
    assert "\x1b[?25h" in shown.getvalue().rpartition("\x1b[?25l")[2]  # the cursor is back
    assert termios.tcgetattr(child.child_fd) == modes
    child.close(force=True)


def test_it_opens_from_a_tuning_exercise_and_returns_there(spawn):
    child = spawn("practice 3.8")
    child.sendline()
    child.expect_exact("\x1b[?2004h")
    child.send("explore\r")
    child.expect_exact("[η=0.01]")
    child.send(UP + "q")
    child.expect_exact("eta=0.011")
    child.expect_exact("\x1b[?2004h")
    child.send("eta=0.17\r")
    child.expect_exact("Correct")
    child.close(force=True)


def test_away_from_a_terminal_it_gives_the_command_for_run(tutor):
    done = tutor("explore", "adam", "--model", "words")
    assert (done.returncode, "tutor run adam --model words" in done.stderr) == (2, True)
    assert "tutor run sgd --loss" in tutor("learn", "12", typed="explore\n").stdout


def test_with_no_rule_it_explores_adagrad_and_rmsprop(tutor):
    assert "tutor run adagrad rmsprop --loss valley" in tutor("explore").stderr


def test_a_test_has_no_explore(tutor):
    assert "no help in a test" in tutor("learn", "--test", typed="explore\n").stdout


@pytest.mark.parametrize(
    "options",
    [
        RunOptions(rules=("sgd", "adam"), loss="valley", set={"lr": "0.02", "adam.clip": "2"}),
        RunOptions(rules=("step_t = eta*sign(g_t)", "momentum"), gradients="1 -2", steps=9),
        RunOptions(rules=("rmsprop",), model="spirals", steps=20, batch=8, seed=3),
        RunOptions(rules=("adagrad",), loss="x^4", noise="0.1", set={"eta": "1/t", "theta_0": "2"}),
    ],
)
def test_the_command_takes_the_runs_that_were_on_the_screen(tutor, pack, options):
    exploration = Exploration(options, pack.library)
    for _ in exploration.knobs:
        exploration.turn(2)
        exploration.choose(1)
    exploration.move(-3)
    runs = json.loads(
        tutor(*shlex.split(command_for(exploration.on_the_screen()))[1:], "--json").stdout
    )
    for printed, shown in zip(runs["runs"], exploration.shown, strict=True):
        last, run = printed["steps"][-1], shown.run
        expected = run.losses[exploration.t] if run.losses else run.point(exploration.t)[0]
        assert last.get("loss", last.get("theta")) == pytest.approx(expected, rel=1e-12)


def test_every_lesson_can_be_turned_to_its_limits_and_drawn(pack):
    lessons = (pack.open_lesson(each).namespace.declarations for each in pack.lessons.values())
    explored = [lesson.explore.run for lesson in lessons if lesson.explore]
    assert len(explored) >= 18
    for options in explored:
        exploration = Exploration(options, pack.library)
        for notches, steps in ((1_000, 0), (-1_000, -1_000), (100, 3)):
            for _ in exploration.knobs:
                exploration.turn(notches)
                exploration.choose(1)
            exploration.keep_a_ghost()
            exploration.move(steps)
            screen = frame(exploration, "", 80, 24)
            assert len(console().render_lines(screen, console().options.update_width(80))) <= 24
