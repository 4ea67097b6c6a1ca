import math

import pytest

from tutor.course.drawing import MAX_DRAWS, Drawer, pools_of
from tutor.kinds import mark
from tutor.maths.numbers import significant_digits


@pytest.mark.parametrize(
    ("exercise", "number", "numbers"),
    [
        ("4.1", 0, "eta=0.1 rho=0.9 E_0=1 g_1=10"),
        ("4.1", 1, "eta=0.03 rho=0.95 E_0=9 g_1=15"),
        ("4.1", 2027, "eta=0.04 rho=0.85 E_0=4 g_1=12"),
        ("2.1", 7, "eta=0.6 g_1=7 g_2=14"),
        ("C2", 3, "eta=0.05 rho=0.6 g_1=0.5 g_2=-0.5"),
    ],
)
def test_variant_n_is_the_same_everywhere(pack, exercise, number, numbers):
    assert pack.variant(exercise, number).numbers == numbers


def test_a_variant_has_its_own_answers_and_slips(pack):
    for number in range(1, 30):
        variant = pack.variant("4.1", number)
        eta, rho, start, spike = map(float, variant.given.values())
        accumulator = rho * start + (1 - rho) * spike**2
        assert mark(variant, "rate", str(eta / math.sqrt(accumulator))).verdict == "correct"
        assert "no-root" in mark(variant, "rate", str(eta / accumulator)).slips
        assert mark(variant, "E", "10.9").verdict != "correct"
        assert spike >= 5 * math.sqrt(start)


def test_variants_avoid_numbers_at_which_a_slip_looks_right(pack):
    for number in range(1, 30):
        eta, first, second = map(float, (variant := pack.variant("2.1", number)).given.values())
        total = first**2 + second**2
        for slipped in (eta * second / total, eta * second / math.sqrt(first + second), eta):
            assert mark(variant, "step2", str(slipped)).verdict == "incorrect"


def test_there_are_hundreds_of_variants(pack):
    assert len({pack.variant("2.1", number).numbers for number in range(1, 400)}) >= 200


def test_three_givens_allow_hundreds_of_friendly_draws(pack):
    for entry in pack.exercises:
        variant = pack.variant(entry.id, 1)
        assert all(significant_digits(value) <= 4 for value in variant.given.values())
        if len(variant.exercise.given) >= 3:
            sizes = {pool.seed: len(pool.choices) for pool in pools_of(variant.namespace).values()}
            assert math.prod(sizes.values()) >= 200, entry.id


def test_options_move_about(pack):
    letters = {
        letter
        for number in range(1, 20)
        for letter in "ABCD"
        if mark(pack.variant("1.3", number), "why", letter).verdict == "correct"
    }
    assert letters == set("ABCD")


@pytest.mark.parametrize("exercise", ["C3", "4.4", "5.9", "5.11"])
def test_earlier_draws_have_no_bearing_on_a_variant(pack, exercise):
    base = pack.variant(exercise)
    drawer = Drawer(base)
    in_a_row = [drawer.variant(number).numbers for number in range(80)]
    assert [Drawer(base).variant(number).numbers for number in range(60, 80)] == in_a_row[60:]


def test_each_draw_has_its_own_answer_when_a_run_reads_a_given_through_another(make_pack):
    exercise = """
        title: Borrowed
        level: 1
        runs:
          A: {rule: rmsprop, gradients: [1], given: {E_0: s}}
          B: {rule: sgd, gradients: [E_0]}
        given: {eta: 0.1, s: 2}
        vary: {eta: [0.1, 0.2], s: 1..9}
        question: The gradient is {{s}}, and the rate is {{eta}}.
        parts:
          move: {ask: What is the step, answer: B.step_1}
    """
    drawer = Drawer(make_pack({"1.1.yaml": exercise}).variant("1.1"))
    draws = list(drawer.draws(1))
    assert len(draws) == MAX_DRAWS
    for draw in draws:
        assert draw.valuation()(draw.answer("move")) == draw.given["eta"] * draw.given["s"]
