import pytest

from tutor.study.routing import TooManyAnswers, mark_all


@pytest.mark.parametrize(
    ("exercise", "answers", "expected"),
    [
        ("4.1", ["0.0303"], "rate correct"),
        ("4.1", ["10.9"], "E correct"),
        ("4.1", ["1.9"], "E incorrect"),
        ("4.1", ["0.777"], "rate incorrect"),
        ("4.1", ["rate=10.9"], "rate incorrect"),
        ("4.1", ["D"], "rate unreadable"),
        ("4.1", ["why=D"], "why correct"),
        ("4.1", ["rate=0.0725", "E=1.9"], "E incorrect, rate follows"),
        ("4.1", ["E=10.9", "0.0303", "d"], "E correct, rate correct, why correct"),
        ("1.2", ["0.9", "0.1"], "current incorrect, history incorrect"),
        ("1.3", ["B"], "can_rise correct"),
        ("2.1", ["9, 25"], "G1 correct, G2 correct"),
        ("4.1", ["E=1.9; rate=0.0725"], "E incorrect, rate follows"),
        ("2.1", ["G_2 = 25"], "G2 correct"),
        ("2.3", ["A: 10"], "rate_a incorrect"),
        ("5.3", ["RMSprop"], "farther correct"),
        ("5.3", ["No, it narrows"], "widens incorrect"),
        ("3.1", ["G_t = t*c^2; rate_t = eta/(c*sqrt(t))"], "proof unfinished"),
        ("3.1", ["So G_t = Σ c² = t c². Hence the rate is η/√G_t = η/(c√t)"], "proof correct"),
        ("C1", ["0.1, same as A"], "step_b correct"),
    ],
)
def test_each_answer_finds_its_part(pack, exercise, answers, expected):
    marks = mark_all(pack.variant(exercise), answers, None)
    assert ", ".join(f"{mark.part} {mark.verdict}" for _, mark in marks) == expected


@pytest.mark.parametrize(
    ("answers", "part"), [(["1", "2", "3"], None), (["1", "2"], "E1"), (["E1=1", "E1=2"], None)]
)
def test_too_many_answers_are_refused(pack, answers, part):
    with pytest.raises(TooManyAnswers):
        mark_all(pack.variant("2.2"), answers, part)


def test_an_option_in_symbols_alone_finds_its_choice(make_pack):
    text = """
        title: T
        question: Q
        parts:
          value: {ask: A, answer: 2}
          limit: {ask: B, options: [{text: "∞", right: true}, {text: "−∞"}]}
        """
    ((_, marked),) = mark_all(make_pack({"a.yaml": text}).variant("a"), ["∞"], None)
    assert (marked.part, marked.verdict) == ("limit", "correct")


@pytest.mark.parametrize(
    ("option", "answer"),
    [
        ('text: "0.5"', "0.5"),
        ('text: "−3"', "-3"),
        ('text: "{{a}}"', "7"),
        ('text: none, words: ["0"]', "0"),
    ],
)
def test_a_numeral_finds_a_choice_that_offers_it(make_pack, option, answer):
    text = f"""
        title: T
        question: Q
        given: {{a: 7}}
        parts:
          value: {{ask: A, answer: 2*a}}
          which: {{ask: B, options: [{{{option}, right: true}}, {{text: other}}]}}
        """
    ((_, marked),) = mark_all(make_pack({"a.yaml": text}).variant("a"), [answer], None)
    assert (marked.part, marked.verdict) == ("which", "correct")
