from decimal import Decimal

import pytest

from tutor.maths.numbers import rounded, within, written


def test_halves_round_up_even_when_computed_a_hair_low():
    assert rounded(Decimal("0.125"), 2) == Decimal("0.13")
    assert rounded(Decimal("0.124" + "9" * 47), 2) == Decimal("0.13")


@pytest.mark.parametrize(("a", "b"), [("0", "1e-60"), ("1e-60", "0"), ("1e-5000000", "2e-5000000")])
def test_tiny_values_are_not_equal(a, b):
    assert not within(Decimal(a), Decimal(b), Decimal("0.01"))


@pytest.mark.parametrize(
    ("value", "text"),
    [("0.030289126", "0.0302891"), ("1E+4", "10000"), ("1234567", "1234567"), ("1e-8", "1e-8")],
)
def test_numbers_are_written_as_people_write_them(value, text):
    assert written(Decimal(value)) == text
