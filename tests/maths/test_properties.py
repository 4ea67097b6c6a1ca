from decimal import Decimal

import pytest
import sympy
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from tutor import calc
from tutor.engine.algebra import exact, to_sympy
from tutor.errors import NotationError
from tutor.kinds import mark
from tutor.maths import spellings
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.numbers import within
from tutor.maths.parser import parse
from tutor.maths.printer import latex, plain, unicode
from tutor.maths.tree import Add, Call, Divisor, Multiply, Name, Negate, Number, Power, Sum, whole
from tutor.maths.vocabulary import Vocabulary
from tutor.teaching.feedback import describe_mark

VALUES = {"eta": Decimal("0.3"), "c": Decimal("-2.5"), "k": Decimal(3)}
leaves = st.builds(Number, st.decimals(-99, 99, places=2)) | st.sampled_from([*map(Name, VALUES)])


def grown(trees):
    return st.one_of(
        st.builds(Negate, trees),
        st.builds(Add, st.tuples(trees, trees) | st.tuples(trees, trees, trees)),
        st.builds(Multiply, st.tuples(trees, trees | st.builds(Divisor, trees), trees)),
        st.builds(Power, trees, st.integers(-3, 3).map(whole)),
        st.builds(Call, st.sampled_from(["sqrt", "abs", "ln"]), st.tuples(trees)),
        st.builds(Call, st.just("max"), st.tuples(trees, trees)),
    )


trees = st.recursive(leaves, grown, max_leaves=8)
trees_with_sums = st.recursive(
    leaves,
    lambda t: grown(t) | st.builds(Sum, t, st.just("k"), st.just(whole(1)), st.just(whole(3))),
    max_leaves=8,
)


def value_of(tree):
    try:
        return evaluate(tree, Environment(dict(VALUES)))
    except NotationError:
        assume(False)


@pytest.mark.parametrize("style", [plain, unicode, latex])
@settings(max_examples=300)
@given(tree=trees_with_sums)
def test_printing_and_parsing_back_keeps_the_value(style, tree):
    expected = value_of(tree)
    assert within(value_of(parse(style(tree), Vocabulary(VALUES))), expected)


@settings(max_examples=150)
@given(trees)
def test_the_evaluator_agrees_with_sympy(tree):
    ours = exact(value_of(tree))
    theirs = sympy.N(to_sympy(tree, lambda name: exact(VALUES[name.name])), 60)
    assert abs(ours - theirs) <= abs(theirs) / 10**30 + sympy.Rational(1, 10**40)


WORDS = [*spellings.SYMBOLS, *spellings.FUNCTIONS, *spellings.SUM_WORDS, *spellings.WRAPPERS,
         *"tkcgGEx012 ²₁",
         "eta", "rho", "0.5", "10", "inf", "rate", "about", "and", "\n", "e", "not"]  # fmt: skip
texts = st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=12).map("".join)
PARTS = [("4.1", "rate"), ("3.3", "unrolled"), ("5.2", "proof"), ("5.4", "rule"), ("1.3", "why")]


@settings(max_examples=600)
@example(text="1, , 2")
@example(text="G[t]; = G[t-1]")
@given(text=texts)
def test_no_text_raises_anything_but_the_learners_error(pack, text):
    for exercise, part in PARTS:
        assert (
            describe_mark(mark(variant := pack.variant(exercise), part, text), text, variant).part
            == part
        )
    try:
        assert calc(text).read_as
    except NotationError as error:
        assert error.at is None or 0 <= error.at <= len(text) + 3  # noqa: PT017
