"""A lesson's questions, its claims, and `why`."""

import pytest

from tutor import kinds
from tutor.study.dialogue import AnswerShown, Cue, PartAsked, Reason
from tutor.study.explanations import explanation
from tutor.study.learning import Learning
from tutor.study.plans import Plan, Task
from tutor.study.session import Session
from tutor.teacher.verify import verify
from tutor.teaching.feedback import MarkedPart
from tutor.teaching.side_questions import lesson_question, smaller_questions

LESSON = """
    title: L
    rule: sgd
    gradients: 2
    holds: {holds}
    sections:
      - heading: H
        questions: {{q: {{ask: A, answer: {answer}}}}}
"""


def at_the_first_question(pack, store):
    learning = Learning(pack, store, "adagrad", is_attended=True)
    happened = learning.start()
    while not any(isinstance(event, PartAsked) for event in happened):
        happened = learning.send("")
    return learning


def test_a_lessons_question_is_marked_and_helped_but_records_nothing(pack, store):
    learning = at_the_first_question(pack, store)
    assert learning.send("14")[0].slips[0] == "abs-for-square"
    assert isinstance(learning.send("why?")[0], Reason)
    marked, cue = learning.send("36 + 64")
    assert (type(marked), marked.verdict, cue) == (MarkedPart, "correct", Cue.GO_ON)
    assert list(store.history()) == []


@pytest.mark.parametrize("line", ["", "skip", "reveal"])
def test_moving_on_from_a_lessons_question_shows_its_answer(pack, store, line):
    shown = at_the_first_question(pack, store).send(line)[0]
    assert (type(shown), shown.lines) == (AnswerShown, ("100",))


def questions_of(instance):
    sections = instance.namespace.declarations.sections
    parts = (each for section in sections for each in section.questions.items())
    return {name: lesson_question(name, part, instance) for name, part in parts}


@pytest.mark.parametrize(
    ("lesson", "name", "typed", "verdict"),
    [
        ("ewma", "aged", "(1 - rho)*rho^2", "correct"),
        ("ewma", "wanted", "1/(1 - rho) = 50", "unfinished"),
        ("ewma", "wanted", "rho = 0.98", "correct"),
        ("ewma", "wanted", "rho = 0.5", "incorrect"),
        ("ewma", "mended", "1 - rho^2 = 0.75", "unfinished"),
        ("rmsprop", "longest", "1/sqrt(1 - rho)", "correct"),
        ("sgd", "third", "1 - eta*a", "correct"),
        ("sgd", "limit_rate", "2/a", "correct"),
        ("momentum", "critical", "(1 - sqrt(eta*a))^2", "correct"),
    ],
)
def test_a_lessons_question_goes_by_the_numbers_that_it_states(pack, lesson, name, typed, verdict):
    quiz = questions_of(pack.open_lesson(pack.lessons[lesson]))[name]
    assert kinds.mark(quiz, name, typed).verdict == verdict


def test_every_lesson_has_a_picture_questions_that_can_be_answered_and_sources(pack):
    for entry in pack.lessons.values():
        instance = pack.open_lesson(entry)
        questions = questions_of(instance)
        assert len(questions) >= 2, entry.id
        for part, quiz in questions.items():
            assert kinds.mark(quiz, part, kinds.model(quiz, part).answer).verdict == "correct"
            for step in smaller_questions(quiz, part):
                assert all([step.working(), kinds.ask(step.variant, step.part).ask])
            for wrong in kinds.wrong_answers(quiz, part):
                assert kinds.mark(quiz, part, wrong.answer).verdict != "correct", (entry.id, part)
        steps = explanation(pack, entry.id).steps
        assert any(step.figure for step in steps), entry.id
        assert {"Key facts", "Sources"} <= {step.heading for step in steps}, entry.id


def test_every_part_says_why_and_that_is_not_a_hint(pack):
    for entry in pack.exercises:
        for name, part in pack.variant(entry.id).exercise.parts.items():
            assert part.why, (entry.id, name)
            assert part.why not in part.hints


def test_asking_why_counts_as_help(pack, store):
    session = Session(pack, store, Plan([Task("3.10", ("steep",))]), True)
    session.start()
    assert isinstance(session.send("why does that work?")[0], Reason)
    assert [attempt.outcome for attempt in store.history()] == ["hint"]


def test_compare_says_when_to_use_which(pack):
    assert explanation(pack, "compare").steps[0].heading == "When to use which"


@pytest.mark.parametrize(
    ("holds", "answer", "message"),
    [("step_1 > 1", "step_1", "is false"), ("step_1 < 1", "nonsense_1", "nonsense")],
)
def test_a_false_claim_or_a_bad_question_in_a_lesson_is_found(make_pack, holds, answer, message):
    pack = make_pack({"lessons/l.yaml": LESSON.format(holds=holds, answer=answer)})
    assert message in pack.problems[0].message


@pytest.mark.parametrize("claim", ["outcomes: [converged, converged]", "ranking: [2, 1]"])
def test_a_false_claim_about_a_figures_runs_is_found(make_pack, claim):
    figure = f"{{title: T, {claim}, run: {{rules: [sgd], loss: bowl, sweep: eta=0.3 2}}}}"
    exercise = "{title: T, question: Q, parts: {p: {ask: A, answer: 1}}}"
    pack = make_pack({"figures/f.yaml": figure, "a.yaml": exercise})
    assert any("In truth" in problem.message for problem in verify(pack, 0))


def test_an_explanation_that_opens_with_why_is_not_a_request(pack, store):
    session = Session(pack, store, Plan([Task("1.3", ("justify",))]), True)
    session.start()
    reply = session.send("Why it cannot rise is that the sum of the squares only ever grows")
    assert reply[0].verdict == "self-marked"
