"""The parts of a file's or a job's name: a readable one, and a hash that makes it unique."""

import hashlib
import json
import re
from os import PathLike
from typing import Any

type AnyPath = str | PathLike[str]


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def digest(*values: Any) -> str:
    return hashlib.sha256(canonical(values).encode()).hexdigest()[:16]


def slug(text: str, length: int = 24) -> str:
    """As much of `text` as is safe in a file's name and in a wildcard."""
    return re.sub(r"[^A-Za-z0-9.]+", "-", text)[:length].strip("-.") or "unnamed"
