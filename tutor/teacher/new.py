"""`tutor new`: a small, commented pack to start from, with JSON schemas for editors."""

import json
import secrets
from pathlib import Path
from typing import Any

import msgspec

from tutor.course.schema import Exercise, Lesson, Manifest, Rule
from tutor.errors import TutorError
from tutor.saving import save_new

TEMPLATE = Path(__file__).with_name("template")
SCHEMAS = {"pack": Manifest, "exercise": Exercise, "rule": Rule, "lesson": Lesson}


def new_pack(folder: Path) -> list[Path]:
    """Write the template pack and its schemas, and return their paths. Overwrite nothing.

    If any of the files exists already, raise TutorError and write none.
    """
    # Progress is kept under the name, so it must be no other pack's.
    stem = folder.resolve().name.encode(errors="replace").decode()
    name = json.dumps(f"{stem}-{secrets.token_hex(4)}", ensure_ascii=False)
    texts = {
        folder / path.relative_to(TEMPLATE): path.read_text("utf-8").replace("PACK_NAME", name)
        for path in sorted(TEMPLATE.rglob("*.yaml"))
    }
    for stem, kind in SCHEMAS.items():
        texts[folder / "schemas" / f"{stem}.json"] = json.dumps(json_schema(kind), indent=1) + "\n"
    if taken := [path for path in (*texts, folder / "pack.yml") if path.exists()]:
        raise TutorError(f'"{taken[0]}" exists already, so nothing was written. Name a new folder.')
    for path, text in texts.items():
        save_new(path, text)
    return list(texts)


def json_schema(kind: type) -> Any:
    """Return the JSON schema by which an editor can check one kind of a pack's YAML files."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _loosen(
        msgspec.json.schema(kind)
    )


def _loosen(schema: Any) -> Any:
    """Return a schema widened to what the loader accepts, as 0.1 for text and `a` for `[a]`."""
    if isinstance(schema, list):
        return [_loosen(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _loosen(value) for key, value in schema.items() if key != "discriminator"}
    if "kind" in schema.get("required", ()):  # which a part's keys decide
        schema["required"].remove("kind")
        del schema["properties"]["kind"]
    if schema.get("type") == "string":
        schema["type"] = ["string", "number", "boolean"]
        if schema.pop("format", None):  # a formula, which may be a vector
            schema["type"].append("array")
    elif schema.get("type") == "array":
        return {"anyOf": [schema, schema["items"]]}
    elif "enum" in schema:
        schema["enum"] += [int(value) for value in schema["enum"] if value.isdecimal()]
    return schema
