"""Every kind of part, in every exercise, through the functions of `tutor.kinds`."""

from importlib import import_module
from inspect import isfunction, signature
from typing import get_args

import pytest

from tutor import kinds
from tutor.course.files import BUILT_IN
from tutor.course.parts import DECIDING_KEYS, REFINING_KEYS, Part
from tutor.kinds.base import Kind

EXERCISES = sorted(path.stem for path in [*BUILT_IN.glob("level-*/*"), *BUILT_IN.glob("worked/*")])


def test_the_course_uses_every_kind_and_every_kind_can_be_written(pack):
    used = {type(part) for id in EXERCISES for part in pack.variant(id).exercise.parts.values()}
    assert used == set(get_args(Part)) == {*DECIDING_KEYS.values(), *REFINING_KEYS.values()}


@pytest.mark.parametrize("kind", [struct.__struct_config__.tag for struct in get_args(Part)])
def test_every_kind_has_a_module_with_the_members_of_the_protocol(kind):
    module = import_module(f"tutor.kinds.{kind}")
    functions = {name: each for name, each in vars(Kind).items() if isfunction(each)}
    for name in [*Kind.__annotations__, *functions]:
        if name.startswith("_"):
            continue
        assert hasattr(module, name), name
        if name in functions:
            _self, *wanted = signature(functions[name]).parameters
            assert list(signature(getattr(module, name)).parameters) == wanted, name


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_model_is_correct_and_each_foreseen_wrong_answer_gets_its_own_slip(pack, exercise):
    variant = pack.variant(exercise)
    for part in variant.exercise.parts:
        assert kinds.ask(variant, part).form
        verdict = kinds.mark(variant, part, kinds.model(variant, part).answer).verdict
        assert verdict == ("correct" if part in variant.marked_parts else "self-marked")
        for wrong in kinds.wrong_answers(variant, part):
            mark = kinds.mark(variant, part, wrong.answer)
            assert mark.verdict in ("incorrect", "unfinished"), (part, wrong)
            assert mark.slips[:1] == ((wrong.slip,) if wrong.slip else ()), (part, wrong)
