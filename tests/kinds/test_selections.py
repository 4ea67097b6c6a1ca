import pytest

from tutor import check, reveal, show
from tutor.kinds import ask, mark, model

EXERCISE = """
    title: T
    question: Q
    given: {n: 1}
    vary: {n: 1..9}
    parts:
      warm:
        ask: "{{n}}"
        select:
          - {text: red, right: true}
          - {text: blue, tempting: It is cold.}
          - {text: orange, right: true}
          - {text: None of the above, last: true}
      sounds:
        ask: A
        match:
          - {item: cat, text: mew, clue: It purrs too.}
          - {item: dog, text: bark}
          - {item: cow, text: moo}
          - {text: quack}
      why: {ask: A, key_points: [One., Two.]}
"""


@pytest.fixture
def variant(make_pack):
    return make_pack({"x.yaml": EXERCISE}).variant("x")


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        ("correct", ["A, C", "c a", "AC", "ac", "CA", "A and C", "(a), (c)", "A & C.",
                     "red, orange", "all but B and D"]),
        ("incorrect", ["A", "A, B, C", "all", "none", "blue", "red, not blue"]),
        ("unreadable", ["A or C", "not B", "A, E", "cab", "A, maybe C", "1, 3", "not blue"]),
    ],
)  # fmt: skip
def test_all_that_apply_and_no_others_must_be_selected(variant, verdict, texts):
    assert {mark(variant, "warm", text).verdict for text in texts} == {verdict}


def test_pairs_are_read_in_any_usual_form(variant):
    a, b, c = (pair[1] for pair in model(variant, "sounds").answer.split())
    right = [f"1{a} 2{b} 3{c}", f"3-{c}, 1-{a}, 2-{b}", f"{a}1 {b}2 {c}3", f"{a}{b}{c}".lower()]
    unread = [f"1{a} 2{b}", f"1{a} 1{b} 3{c}", f"1{a} 2{b} 3Z", f"{a} > {b} > {c}", "no idea"]
    assert {mark(variant, "sounds", text).verdict for text in right} == {"correct"}
    assert {mark(variant, "sounds", text).verdict for text in unread} == {"unreadable"}


def test_a_wrong_match_says_which_items_to_look_at(make_pack):
    pack = make_pack({"x.yaml": EXERCISE})
    a, b, c = (pair[1] for pair in reveal("x", pack=pack).answers["sounds"].split())
    (marked,) = check("x", f"{b} {a} {c}", part="sounds", pack=pack).parts
    assert marked.feedback == "1 of 3 are right. Look again at 1, 2. For 1: It purrs too."


def test_an_option_can_be_kept_last(make_pack):
    pack = make_pack({"x.yaml": EXERCISE})
    items = [ask(pack.variant("x", number), "warm").items for number in range(1, 20)]
    assert {each[-1] for each in items} == {"D. None of the above"}
    assert len({each[0] for each in items}) == 3


def test_the_choices_of_one_variant_are_shuffled_apart(make_pack):
    options = "{ask: A, options: [{text: x, right: true}, {text: y}, {text: z}]}"
    parts = ", ".join(f"p{number}: {options}" for number in range(12))
    pack = make_pack({"x.yaml": f"title: T\nquestion: Q\nparts: {{{parts}}}"})
    assert set(reveal("x", variant=3, pack=pack).answers.values()) == {*"ABC"}


def test_the_curves_to_match_have_numbers_for_labels(pack):
    orders = set()
    for number in range(6):
        (plot,) = show("3.17", variant=number, pack=pack).parts[0].figure.plots
        assert [curve.label for curve in plot.curves] == [*"1234"]
        flat = next(curve.label for curve in plot.curves if len(set(curve.ys)) == 1)
        lines = reveal("3.17", variant=number, pack=pack).answer_lines["curves"]
        assert lines[int(flat) - 1].endswith("Plain SGD")
        orders.add(flat)
    assert len(orders) > 1


def test_words_are_never_called_correct_and_never_hold_an_exercise_open(make_pack, store):
    pack = make_pack({"x.yaml": EXERCISE})
    result = check("x", "why=because it is so", pack=pack, record=store)
    assert result.parts[0].verdict == "self-marked"
    assert [each.claim for each in result.parts[0].checklist] == ["One.", "Two."]
    assert result.remaining == ("warm", "sounds")
    assert "why" not in reveal("x", pack=pack).answers
    assert list(store.history()) == []
