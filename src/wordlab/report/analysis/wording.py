"""Settings and numbers as a reader meets them: as a config spells them, and in plain words."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordlab.terminal.plurals import counted

type Settings = Mapping[str, Any]

MARKS = {"better": "▲", "worse": "▼"}

_STOP_WORDS = {"keep": "keeping stop words", "remove": "removing stop words"}
_PHRASES: dict[str, Callable[[Any], str]] = {
    "corpus": str,
    "method": str,
    "ratio": lambda share: (
        "all the articles" if share == 1 else f"{percent(share)} of the articles"
    ),
    "max_tokens": lambda most: f"at most {most:,} tokens" if most else "no limit on tokens",
    "tokens": "the token rule {}".format,
    "stopwords": lambda value: _STOP_WORDS.get(value, f"removing the words of {value}"),
    "lemmatize": lambda value: {True: "lemmatizing", False: "no lemmatizing"}.get(
        value, f"lemmatizing ({value})"
    ),
    "phrases": lambda joined: "joining phrases" if joined else "no phrases",
    "engine": "the {} engine".format,
    "vector_size": lambda size: counted(size, "dimension"),
    "window": "a window of {}".format,
    "negative": lambda number: counted(number, "negative"),
    "epochs": lambda number: counted(number, "epoch"),
}


def describe(settings: Settings, keys: Iterable[str]) -> str:
    """Such as "method glove, ratio 0.05", with values spelled as in a config."""
    return ", ".join(f"{key} {spelled(settings[key])}" for key in keys if key in settings)


def in_words(settings: Settings, keys: Iterable[str]) -> str:
    """Such as "glove with 5% of the articles"."""
    phrases = {
        key: _PHRASES[key](settings[key]) if key in _PHRASES else describe(settings, [key])
        for key in keys
        if key in settings
    }
    subject = " on ".join(phrases.pop(key) for key in ("method", "corpus") if key in phrases)
    return " with ".join(filter(None, [subject, listed(list(phrases.values()))]))


def contrasted(settings: Settings, others: Settings, keys: Iterable[str]) -> str:
    """Such as "window 15 (was 5), x_max 10", where the others have no x_max."""
    return ", ".join(
        describe(settings, [key]) + (f" (was {spelled(others[key])})" if key in others else "")
        for key in keys
    )


def differing(settings: Settings, others: Settings) -> list[str]:
    return [key for key, value in settings.items() if key not in others or value != others[key]]


def spelled(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value)


def quoted(path: Path) -> str:
    """As a string in a program."""
    return json.dumps(str(path), ensure_ascii=False)


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def number(value: float | None, digits: int = 2, sign: str = "") -> str:
    if value is None:
        return "\N{EN DASH}"
    return f"{value:{sign}z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def signed(value: float | None, digits: int = 2) -> str:
    return number(value, digits, "+")
