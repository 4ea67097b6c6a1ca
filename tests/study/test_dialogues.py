"""Sessions and exams, driven with no terminal."""

import pytest

from tutor.kinds import model
from tutor.study.dialogue import ExamReport, ExerciseBegun, PartAsked, SessionSummary
from tutor.study.exam import Exam
from tutor.study.plans import Plan, Task
from tutor.study.progress import Progress
from tutor.study.session import Session
from tutor.teaching.feedback import MarkedPart


def drive(dialogue, *lines):
    happened = dialogue.start()
    for line in lines:
        happened += dialogue.send(line)
    return happened + dialogue.quit()


def only(kind, happened):
    return [event for event in happened if isinstance(event, kind)]


def outcomes(store):
    return [(attempt.part, attempt.outcome) for attempt in store.history()]


@pytest.mark.parametrize(
    ("before", "at_first_try"),
    [("", 1), ("calc 1+1", 1), ("explain rho", 1), ("((", 1), ("0.401", 1), ("hint", 0), ("4", 0)],
)
def test_only_a_miss_or_a_hint_spoils_a_try(pack, store, before, at_first_try):
    happened = drive(Session(pack, store, Plan([Task("2.2", ("E1",))])), before, "0.4")
    (summary,) = only(SessionSummary, happened)
    assert (summary.solved, summary.at_first_try) == (1, at_first_try)
    assert store.part_records()["2.2", "E1"].mastered == bool(at_first_try)


def test_a_reveal_spoils_the_skipped_part_that_its_working_shows(pack, store):
    drive(Session(pack, store, Plan([Task("2.2", ("E1", "E2"))])), "skip", "reveal")
    assert outcomes(store) == [("E2", "reveal"), ("E1", "reveal")]


def test_a_missed_exercise_is_offered_again_with_new_numbers(pack, store):
    session = Session(pack, store, Plan([Task("2.2", ("E1",))]))
    first, again = only(ExerciseBegun, drive(session, "4", "0.4", "perhaps", ""))
    assert (first.heading.variant, again.place) == (0, "again")
    assert again.heading.question != first.heading.question


@pytest.mark.parametrize(
    ("lines", "recorded"),
    [(("", "y"), [("", "correct")]), (("", "", "n"), [("", "incorrect")]), (("skip",), [])],
)
def test_a_card_is_recorded_as_the_learner_judges_it(pack, store, lines, recorded):
    session = Session(pack, store, Plan([Task("card:zero-gradient")]))
    session.start()
    for line in lines:
        session.send(line)
    assert (session.is_over, outcomes(store)) == (True, recorded)


def test_an_exam_gives_one_try_and_is_scored_at_the_end(pack, store):
    exam = Exam(pack, store, Plan([Task("2.1", ("G1", "G2", "step1"), 7), Task("2.2", ("E1",), 7)]))
    right = model(pack.variant("2.1", 7), "G1").answer
    happened = drive(exam, "hint", "((", right, "1", "skip", "quit")
    assert [part.verdict for part in only(MarkedPart, happened)] == ["unreadable"]
    (report,) = only(ExamReport, happened)
    assert (report.score, report.out_of, report.unanswered) == (1, 4, 2)
    assert outcomes(store)[:3] == [("G1", "correct"), ("G2", "incorrect"), ("G2", "reveal")]


def test_nothing_follows_from_a_value_that_was_corrected(pack, store):
    happened = drive(Session(pack, store, Plan([Task("2.1", ("G1", "G2"))])), "3", "9", "19")
    assert [part.verdict for part in only(MarkedPart, happened)][-1] == "incorrect"


def test_a_proof_says_how_each_line_stands_and_what_is_owed(pack, store):
    lines = (
        "Assume v_k = c^2*(1 - beta_2^k)",
        "v_{k+1} = ((",
        "v_{k+1} = beta_2*v_k + (1 - beta_2)*c^2 = c^2*(1 - beta_2^(k+1))",
        "back",
        "v_1 = c^2",
        "v_1 = (1 - beta_2)*c^2",
        "v_{k+1} = beta_2*v_k + (1 - beta_2)*c^2",
        "= c^2*(1 - beta_2^(k+1))",
        "v_hat_t = c^2",
    )
    marked = only(MarkedPart, drive(Session(pack, store, Plan([Task("4.2", ("proof",))])), *lines))
    assert [[line.standing for line in part.lines] for part in marked] == [
        ["assumed"], [], ["follows", "from the assumption"], ["false"], ["follows"], ["follows"],
        ["follows"], ["follows"],
    ]  # fmt: skip
    assert marked[2].feedback == "The step is done; now the base case."
    assert marked[4].feedback.startswith("The base case is done; now the step")
    assert (marked[-1].verdict, marked[-1].feedback) == ("correct", "That is proved, by induction.")


@pytest.mark.parametrize(
    ("ticks", "outcome"), [("1, 2", "self-marked"), ("2", "self-marked in part")]
)
def test_an_explanation_is_self_marked_and_counts_apart(pack, store, ticks, outcome):
    session = Session(pack, store, Plan([Task("1.3", ("justify",))]), is_attended=True)
    drive(session, "hint", "a sum of squares only grows", "9", ticks)
    assert outcomes(store) == [("justify", outcome)]
    progress = Progress(pack, store)
    assert progress.explanations().with_every_point == (ticks == "1, 2")
    assert (progress.mastery("", pack.exercises).solved, store.days()) == (0, [])


def test_an_explanation_is_left_out_where_answers_are_piped_in(pack, store):
    happened = drive(Session(pack, store, Plan([Task("1.3", ("justify", "can_rise"))])), "no")
    assert [each.asked.part for each in only(PartAsked, happened)] == ["can_rise"]
