from decimal import Decimal

import pytest

from tutor.notation.errors import Unbound


def value(valuation, text):
    return float(valuation(valuation.namespace.parse(text)))


@pytest.mark.parametrize(
    ("text", "expected"), [("eta", 0.1), ("eps", 0), ("usual", 1), ("E_1", 10.9), ("g_7", 1)]
)
def test_givens_defaults_definitions_and_quantities_have_values(pack, text, expected):
    assert value(pack.variant("4.1").valuation(), text) == expected


def test_a_slip_or_another_value_leaves_the_original_as_it_was(pack):
    valuation = pack.variant("4.1").valuation()
    assert value(valuation.altered("no-square"), "E_1") == 1.9
    assert value(valuation.altered(values={"g_1": Decimal(1)}), "E_1") == 1
    assert value(valuation, "E_1") == 10.9


def test_a_quantity_of_several_runs_is_that_of_the_one_in_focus(pack):
    valuation = pack.variant("5.3").valuation()
    assert value(valuation.focused("AdaGrad", Decimal(4)), "step") == 0.05
    with pytest.raises(Unbound, match="whose"):
        value(valuation, "step_1")


def test_symbols_have_values_only_at_sample_points(pack):
    variant = pack.variant("3.1")
    assert all(value(point, "G_t") == value(point, "t*c^2") for point in variant.points())
    with pytest.raises(Unbound):
        value(variant.valuation(), "c")
