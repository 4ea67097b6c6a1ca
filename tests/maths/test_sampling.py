from decimal import Decimal

import pytest

from tutor.maths.sampling import POINTS, sample, seeded

INSIDE = {
    "positive": lambda x: x > 0,
    "fraction": lambda x: 0 < x < 1,
    "count": lambda x: x >= 1 and x % 1 == 0,
    "whole": lambda x: x >= 0 and x % 1 == 0,
    "nonzero": lambda x: x != 0,
}


def samples(name, domain):
    return [sample(name, domain, point) for point in range(POINTS)]


@pytest.mark.parametrize("domain", INSIDE)
def test_samples_stay_inside_their_domain_and_differ_from_name_to_name(domain):
    drawn = [samples(name, domain) for name in ("t", "n", "eta")]
    assert all(INSIDE[domain](value) for own in drawn for value in own)
    assert drawn[0] != drawn[1]


def test_samples_take_both_signs_and_many_scales():
    drawn = samples("g_1", "nonzero")
    assert min(drawn) < 0 < max(drawn)
    assert max(map(abs, drawn)) > 1000 * min(map(abs, drawn))
    assert Decimal(0) in samples("n", "whole")


def test_a_seed_depends_on_its_labels_and_not_on_what_was_asked_before():
    assert seeded("label", 1) != seeded("label", 1.0)
    assert seeded("label", 1) == 12218843526546871451
