"""The table of commands, and what a test and an exam refuse."""

import pytest

from tutor import kinds
from tutor.study import commands
from tutor.study.commands import COMMANDS, Command, Mode, listed_commands
from tutor.study.dialogue import CommandsNamed, Cue, HelpShown, Notice, PartAsked
from tutor.study.exam import Exam
from tutor.study.learning import Learning
from tutor.study.plans import Plan, Task
from tutor.study.session import Session

# Spelled out here, so that letting one more command into a test or an exam fails these tests.
ALLOWED = {
    Mode.TEST: {"show", "", "skip", "next", "calc", "help", "quit"},
    Mode.EXAM: {"show", "", "skip", "quit"},
}
REFUSAL = {Mode.TEST: Cue.NOT_IN_A_TEST, Mode.EXAM: Cue.NOT_IN_AN_EXAM}
OTHER_PLEAS = (
    "why", "why?", "rho?", "define ewma", "what is a tensor core", "how do I start?", "help me",
    "I don't know", "hint please", "EXPLAIN ewma",
)  # fmt: skip


def pleas_for_help(mode):
    """Yield each way to type each practice command that the mode should refuse."""
    for command in COMMANDS:
        if Mode.PART in command.modes and command.word not in ALLOWED[mode]:
            yield from (command.word, *command.synonyms)
            if command.takes_text:
                yield f"{command.word} ewma"
    yield from OTHER_PLEAS


def begin(mode, pack, store):
    """Return a dialogue at its first question, and the events that led there."""
    if mode is Mode.EXAM:
        exam = Exam(pack, store, Plan([Task("2.2", ("E1",), 7)]))
        return exam, exam.start()
    learning = Learning(pack, store, "ewma")
    return learning, learning.start() + learning.send("test")


@pytest.mark.parametrize(
    ("mode", "line"), [(mode, line) for mode in ALLOWED for line in pleas_for_help(mode)]
)
def test_a_test_and_an_exam_refuse_all_help_and_it_costs_no_try(pack, store, mode, line):
    dialogue, happened = begin(mode, pack, store)
    assert dialogue.send(line) == [REFUSAL[mode]]
    assert not list(store.history())

    sheet = dialogue.sheets[-1] if mode is Mode.EXAM else dialogue.begun[-1].sheet
    (part,) = [event.asked.part for event in happened if isinstance(event, PartAsked)]
    dialogue.send(kinds.model(sheet.variant, part).answer)
    assert [(each.outcome, each.unaided) for each in store.history()] == [("correct", True)]


@pytest.mark.parametrize(
    ("mode", "offered"), [(Mode.TEST, "show skip calc quit"), (Mode.EXAM, "show skip quit")]
)
def test_a_test_and_an_exam_offer_no_help(pack, store, mode, offered):
    dialogue, _ = begin(mode, pack, store)
    assert [command.word for command in dialogue.commands] == offered.split()


def test_skipping_a_test_leads_to_the_lesson(pack, store):
    learning, _ = begin(Mode.TEST, pack, store)
    assert "Here is its lesson" in learning.send("skip")[0].text


@pytest.mark.parametrize("mode", Mode)
def test_no_word_has_two_meanings_in_one_mode(mode):
    words = [w for each in COMMANDS if mode in each.modes for w in (each.word, *each.synonyms)]
    assert len(words) == len(set(words))
    assert listed_commands(mode)[-1].word == "quit"


def test_one_entry_adds_a_command_with_its_help_and_keeps_it_out_of_tests(pack, store, monkeypatch):
    cheer = Command("cheer", "be cheered", {Mode.PART}, lambda prompt, _: prompt.tell(Notice("Go")))
    monkeypatch.setattr(commands, "COMMANDS", (cheer, *COMMANDS))
    session = Session(pack, store, Plan([Task("2.2", ("E1",))]))
    assert session.start()[-1] == CommandsNamed(session.commands)
    assert cheer in session.commands
    assert session.send("help") == [HelpShown(session.commands)]
    assert session.send("Cheer") == [Notice("Go")]
    for mode, refusal in REFUSAL.items():
        assert begin(mode, pack, store)[0].send("cheer") == [refusal]
