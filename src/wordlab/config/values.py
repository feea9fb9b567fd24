"""Turning one value, as people type it, into the type that its schema asks for."""

import math
import os
import re
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?) ?(%?)", re.ASCII)
# Digits in groups, where neither a list nor a fraction can be meant.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})*,000|(?:_\d{3})+|(?: \d{3})* 000)")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"


def convert(text: str, kind: str, schema: dict[str, Any]) -> Any:
    """Raise ValueError, with the cause, if `text` is no value of that kind."""
    text = text.strip().strip(_CURLY_QUOTES)
    if not text:
        raise ValueError("has no value")
    if kind == "boolean":
        return _truth(text.lower(), or_language=schema.get("format") == "language")
    if kind in ("integer", "number"):
        return _number(text, whole=kind == "integer")
    choices = [*filter(None, schema.get("enum") or schema.get("examples", []))]
    if (plain := re.sub(r"[-_ ]", "", text.lower())) in choices:
        return plain
    if "enum" in schema:
        (nearest,) = get_close_matches(plain[:100], choices, n=1, cutoff=0)
        raise ValueError(f"{text!r} is not one of {', '.join(choices)}; the nearest is {nearest}")
    return _path(text) if schema.get("format") == "path" else text


def _truth(text: str, or_language: bool) -> bool | str:
    if text in _TRUTH:
        return _TRUTH[text]
    if or_language and re.fullmatch("[a-z]{2,3}", text):
        return text
    raise ValueError(f"must be true or false{or_language * ', or a code such as de'}, not {text!r}")


def _number(text: str, whole: bool) -> int | float:
    digits = re.sub(r"\D", "", text) if whole and _GROUPED.fullmatch(text) else text.lower()
    match = _NUMBER.fullmatch(digits)
    if not match:
        hint = ""
        if "," in text or " " in text:
            hint = "; write a fraction as 0.2, a large number as 300000 and a list as [5, 10]"
        raise ValueError(f"must be a {'whole ' * whole}number, not {text!r}{hint}")
    if whole and re.fullmatch(r"000|[1-9]\d{0,2}\.000", digits):
        raise ValueError(f"{text!r} is ambiguous; write thousands with no separator, as 300000")
    value = Decimal(match[1]) / (100 if match[2] else 1)
    if not math.isfinite(value):
        raise ValueError(f"{text[:20]!r} is too large")
    if not whole:
        return float(value) + 0.0  # -0 and 0 are one setting
    if match[2] or value != int(value):
        raise ValueError(f"must be a whole number, not {text!r}")
    return int(value)


def _path(text: str) -> str:
    if re.search(r"[\x00-\x1f\x85\u2028\u2029]", text):
        raise ValueError(
            f"{text!r} holds a control character: a backslash in double quotes is an escape, "
            "so write the path with /"
        )
    if "\\" in text and not os.path.lexists(text):
        text = text.replace("\\", "/")
    return str(Path.home()) + text[1:] if text.startswith("~/") else text
