"""Writes the JSON Schema for house-rule files, and the manual's page of keys: `python tools/rule_schema.py`.

The shapes and their descriptions come from the models.
"""

import json
from typing import Any

from pydantic import BaseModel

from trollbridge.rules import RuleSet
from trollbridge.rules.actions.catalogue import ACTIONS
from trollbridge.rules.schema.amounts import Formula
from trollbridge.rules.schema.effects import KINDS
from trollbridge.rules.schema.modifiers import Modifier
from trollbridge.rules.schema.tables import Cell
from trollbridge.rules.schema.vocabulary import FACTS, MOMENTS
from trollbridge.rulesets import Library, shapes
from trollbridge.rulesets.folder import SCHEMA
from trollbridge.rulesets.merging import REPLACE, merges
from trollbridge.rulesets.rule_file import Heading, file_keys

Schema = dict[str, Any]

_OFF: Schema = {"const": False, "description": "Removes it."}
_REPLACE: Schema = {"type": "boolean", "description": "true drops what was there, to start from nothing."}
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string"}
_HINTS = {"until": MOMENTS, "per": FACTS, "if": FACTS, "extends": Library().ids()}


class Writer:
    """A file may give any part of a rule set, so no key is required but those of an effect."""

    def __init__(self) -> None:
        self._definitions: Schema = {}

    def schema(self) -> Schema:
        declared = shapes.keys_of(RuleSet) | shapes.keys_of(Heading)
        keys = {key: self._property(RuleSet, declared[key]) for key in file_keys()}
        keys["kind"]["enum"].remove("layer")
        keys["over"]["additionalProperties"] = {"$ref": "#"}
        keys["actions"]["properties"] |= {
            action.id: {"type": "boolean", "description": action.help} for action in ACTIONS
        }
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "Trollbridge house rules",
            **_object(keys),
            "definitions": dict(sorted(self._definitions.items())),
        }

    def _property(self, model: type[BaseModel], declared: shapes.Key) -> Schema:
        key, shape, description = declared.name, declared.shape, declared.help
        schema = self._shape(shape, _HINTS.get(key, ()))
        if key in ("roles", "survivors", "splinter_roles"):
            schema = _any_of(schema, {"const": "everyone"})
        elif key in ("on", "refills"):
            moment = _any_of({"enum": list(MOMENTS)}, {"type": "string", "pattern": "^no-"})
            schema = _any_of({"type": "array", "items": moment}, moment)
        elif key == "costs":
            schema = _any_of(schema, {"type": "string"})
        is_heading = model is RuleSet and (key in Heading.model_fields or key == "actions")
        if merges(model) and model not in KINDS.values() and not is_heading and not shapes.is_flag(shape):
            schema = _any_of(schema, _OFF)
        return {"description": description, **(schema if "$ref" not in schema else {"allOf": [schema]})}

    def _shape(self, shape: shapes.Annotation, hints: Any = ()) -> Schema:
        shape = shapes.bare(shape)
        match shapes.sort_of(shape):
            case "effect":
                self._definitions.setdefault("Effect", {})
                self._definitions["Effect"] = _any_of(*map(self._model, KINDS.values()))
                return {"$ref": "#/definitions/Effect"}
            case "union":
                return _any_of(*map(self._shape, shapes.arms(shape)))
            case "model":
                return self._model(shape)
            case "words":
                return {"enum": shapes.words_of(shape)}
            case "mapping":
                return self._mapping(shape)
            case "list":
                one = self._shape(shapes.under(shape, 0), hints)
                return _any_of({"type": "array", "items": one}, one)
        if shape is Any:
            return {}
        if shape is str:  # dice may be a bare number
            return {"type": ["string", "integer"], **({"examples": list(hints)} if hints else {})}
        return {"type": _SCALARS.get(shape, "integer")}

    def _mapping(self, shape: shapes.Annotation) -> Schema:
        value = _any_of(self._shape(shapes.under(shape, "")), _OFF)
        if words := shapes.words_of(shapes.key_of(shape)):
            return _object({REPLACE: _REPLACE} | dict.fromkeys(words, value))
        return {"type": "object", "properties": {REPLACE: _REPLACE}, "additionalProperties": value}

    def _model(self, model: type[BaseModel]) -> Schema:
        name = model.__name__
        if name not in self._definitions:
            self._definitions[name] = {}  # effects hold effects
            declared = shapes.keys_of(model).values()
            keys = {key.name: self._property(model, key) for key in declared}
            if model in KINDS.values():
                needed = [key.name for key in declared if key.field.is_required()]
                schema = _object(keys) | {"required": needed}
            elif issubclass(model, Formula | Modifier):
                schema = _any_of(_object(keys), {"type": ["string", "integer"]})
            else:
                schema = _object(keys | {REPLACE: _REPLACE})
            self._definitions[name] = (
                _any_of(schema, {"type": "string"}) if issubclass(model, Cell) else schema
            )
        return {"$ref": f"#/definitions/{name}"}


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _any_of(*schemas: Schema) -> Schema:
    return {"anyOf": [arm for schema in schemas for arm in schema.get("anyOf", [schema])]}


def schema_text() -> str:
    """One definition to a line: small enough to ship, and a change still shows where it is."""
    schema = Writer().schema()
    parts = []
    for key, value in schema.items():
        if isinstance(value, dict):
            lines = ",\n".join(
                f"    {json.dumps(name)}: {json.dumps(inner)}" for name, inner in value.items()
            )
            parts.append(f'  "{key}": {{\n{lines}\n  }}')
        else:
            parts.append(f'  "{key}": {json.dumps(value)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


if __name__ == "__main__":
    import buttons
    import rule_keys

    buttons.PAGE.write_text(buttons.page_text(), "utf-8", newline="\n")
    rule_keys.PAGE.write_text(rule_keys.page_text(), "utf-8", newline="\n")
    SCHEMA.write_text(schema_text(), "utf-8", newline="\n")
