"""Checking a config against schema.yaml, with messages that name the key and the way out."""

from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from wordlab import methods
from wordlab.config.other_names import HINTS
from wordlab.config.values import convert
from wordlab.errors import WordlabError

type Schema = dict[str, Any]

_NOTHING = ("", "~", "null", "Null", "NULL", "None")
_BOUNDS = {
    "minimum": "must be at least {bound:,}, not {value}",
    "exclusiveMinimum": "must be above {bound:,}, not {value}",
    "maximum": "must be at most {bound:,}, not {value}",
    "minItems": "needs at least {bound:,} value(s)",
    "maxItems": "may have at most {bound:,} values",
    "required": "needs `{bound[0]}`",
    "minProperties": "needs at least one entry; `only: {{}}` is the baseline alone",
    "maxProperties": "may have at most {bound:,} entries",
}


def _load_schema() -> Schema:
    schema = yaml.load(Path(__file__).with_name("schema.yaml").read_bytes(), yaml.CSafeLoader)
    settings = schema["properties"]["baseline"]["properties"]
    settings.update(methods.SCHEMAS)
    lists = {key: {"type": "array", "items": one, "minItems": 1} for key, one in settings.items()}
    schema["properties"]["experiments"]["additionalProperties"] = {
        "type": "object",
        "properties": lists,
    }
    return schema


SCHEMA = _load_schema()
SETTINGS: dict[str, Schema] = SCHEMA["properties"]["baseline"]["properties"]


def checked(config: Any, source: str) -> dict[str, Any]:
    """The config with every value in its right type. `source` is its name in messages."""
    return _checked(config, SCHEMA, source)


def checked_settings(settings: Mapping[str, Any], source: str) -> dict[str, Any]:
    """The same for one model's settings. None is the default, where it is no value of its own."""
    given = {
        key: value
        for key, value in settings.items()
        if value is not None or key not in SETTINGS or "null" in SETTINGS[key]["type"]
    }
    return _checked(given, SCHEMA["properties"]["baseline"], source)


def _checked(value: Any, schema: Schema, source: str) -> dict[str, Any]:
    typed = _typed(value, schema, (source,))
    for error in Draft202012Validator(schema).iter_errors(typed):
        raise _fault((source, *(k for k in error.path if isinstance(k, str))), _cause(error))
    return typed


def defaults(schema: Schema = SCHEMA) -> Any:
    if "default" in schema:
        return deepcopy(schema["default"])
    return {
        key: defaults(part)
        for key, part in schema["properties"].items()
        if "default" in part or "properties" in part
    }


def _typed(value: Any, schema: Schema, place: tuple[str, ...]) -> Any:
    kind, *others = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    empty = value is None or (isinstance(value, str) and value in _NOTHING)
    if "null" in others and (empty or (kind != "array" and str(value) == "none")):
        return None
    if kind == "object":
        if "x-alone" in schema and not isinstance(value, dict):
            value = {schema["x-alone"]: value}
        if not empty and not isinstance(value, dict):
            raise _fault(place, "must hold `key: value` pairs, with a space after each colon")
        return {
            key: _typed(part, _schema_of(str(key), schema, place), (*place, str(key)))
            for key, part in ({} if empty else value).items()
        }
    if kind == "array":
        lone = [] if empty and "null" not in schema["items"]["type"] else [value]
        items = value if isinstance(value, list) else lone
        return [_typed(item, schema["items"], place) for item in items]
    if isinstance(value, list | dict):
        hint = "; a list of values belongs in an experiment" if place[1] == "baseline" else ""
        raise _fault(place, f"must be a single value{hint}")
    try:
        return convert("" if value is None else str(value), kind, schema)
    except ValueError as error:
        raise _fault(place, str(error)) from error


def _schema_of(key: str, parent: Schema, place: tuple[str, ...]) -> Schema:
    known = parent.get("properties", {})
    if key in known:
        return known[key]
    if "additionalProperties" in parent:
        if not key.strip() or len(key) > 100:
            raise _fault(place, "a name must have 1 to 100 characters")
        return parent["additionalProperties"]
    if parent is SCHEMA and key in SETTINGS:
        hint = f"it belongs under baseline, as in baseline: {{{key}: ...}}"
    elif key in SCHEMA["properties"]:
        hint = "it belongs at the top level, with no indentation"
        hint = hint if place[1:] else "it is for a run's config, and no setting of a model"
    elif key in HINTS and (parent is SCHEMA or "method" in known):
        hint = HINTS[key]
    elif ":" in key:
        hint = "a space must follow the colon"
    elif near := get_close_matches(key.lower()[:100], known, 1, cutoff=0.75):
        hint = f"the nearest valid one is {near[0]}"
    else:
        hint = "there is no such setting; docs/configuration.md lists them"
    raise _fault(place, f"unknown key {key[:100]!r}; {hint}")


def _cause(error: ValidationError) -> str:
    cause = _BOUNDS[str(error.validator)].format(bound=error.validator_value, value=error.instance)
    if error.validator == "maximum" and "ratio" in error.path:
        cause += "; a fifth of the articles is 0.2 or 20%"
    return cause


def _fault(place: tuple[str, ...], cause: str) -> WordlabError:
    source, *keys = place
    return WordlabError(": ".join(filter(None, [source, ".".join(keys), cause])))
