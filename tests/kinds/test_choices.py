import pytest

from tutor.kinds import mark


@pytest.mark.parametrize(
    ("exercise", "part", "verdict", "texts"),
    [
        ("1.1", "accumulates", "correct", ["B", "b)", "(b)", "option B", "B. squared"]),
        ("1.1", "accumulates", "incorrect", ["a", "the gradients", "absolute values"]),
        ("1.1", "accumulates", "unreadable", ["square of the sum", "not squares", "A or B", "D",
                                              "A. the squared gradients", "A, B", "B, I mean C",
                                              "B: wrong. It is A", "squares, no the plain ones"]),
        ("1.3", "can_rise", "correct", ["no", "it can't rise", "False, since G only grows"]),
        ("1.3", "can_rise", "incorrect", ["t", "it can rise", "not false"]),
        ("5.1", "optimizer", "correct", ["AdaGrad, not RMSprop", "I would pick AdaGrad"]),
        ("5.1", "optimizer", "unreadable", ["AdaGrad is worse", "AdaGrad, RMSprop", "both",
                                            "AdaGrad, no wait, RMSprop"]),
        ("5.3", "farther", "correct", ["RMSprop moves farther than AdaGrad"]),
        ("5.3", "widens", "unreadable", ["yes, it narrows"]),
        ("3.2", "why", "correct", ["RMSprop keeps an average"]),
        ("3.2", "why", "unreadable", ["RMSprop", "average"]),
    ],
)  # fmt: skip
def test_only_words_that_plainly_pick_an_option_pick_it(pack, exercise, part, verdict, texts):
    variant = pack.variant(exercise)
    assert {text: mark(variant, part, text).verdict for text in texts} == dict.fromkeys(
        texts, verdict
    )


def test_a_wrong_option_says_why_it_is_tempting(told):
    assert "nothing is ever reset" in told("3.2", "why", "A").feedback


def test_options_that_differ_only_in_their_symbols_are_told_apart(make_pack):
    options = "[{text: 2^3, right: true}, {text: 2 3}, {text: a - b}, {text: a b}]"
    exercise = f"title: T\nquestion: Q\nparts: {{p: {{ask: A, options: {options}}}}}"
    variant = make_pack({"x.yaml": exercise}).variant("x")
    assert [mark(variant, "p", text).reading[0][0] for text in ("2^3", "a-b", "a b")] == [*"ACD"]


def test_a_second_letter_takes_the_first_back_however_many_options_there_are(make_pack):
    options = "[{text: red}, {text: green, right: true}, {text: blue}, {text: tan}, {text: pink}]"
    exercise = f"title: T\nquestion: Q\nparts: {{p: {{ask: A, options: {options}}}}}"
    assert (
        mark(make_pack({"x.yaml": exercise}).variant("x"), "p", "B, I mean E").verdict
        == "unreadable"
    )
