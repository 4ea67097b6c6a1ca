import json

import jsonschema
import pytest
import yaml

from tutor.course.files import BUILT_IN
from tutor.course.schema import Rule
from tutor.errors import TutorError
from tutor.teacher.new import json_schema, new_pack


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "pack.yaml").write_text("mine")
    with pytest.raises(TutorError, match="exists already"):
        new_pack(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_schemas_accept_what_the_loader_does_and_refuse_a_typo(tmp_path):
    new_pack(tmp_path / "p")
    schema = json.loads((tmp_path / "p/schemas/exercise.json").read_text("utf-8"))
    exercises = jsonschema.Draft202012Validator(schema)
    for path in [*(tmp_path / "p").glob("level-1/*"), *BUILT_IN.glob("[lw][eo][vr]*/*.yaml")]:
        exercises.validate(exercise := yaml.safe_load(path.read_text("utf-8")))
    assert not exercises.is_valid(exercise | {"titel": "x"})
    for path in BUILT_IN.glob("rules/*.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), json_schema(Rule))
