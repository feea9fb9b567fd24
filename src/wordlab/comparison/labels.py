"""From the labels of documents to their groups."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import isfinite, nan
from typing import NamedTuple

from wordlab.errors import WordlabError

_DATE = re.compile(r"(\d{4})-\d\d-\d\d")


class Grouping(NamedTuple):
    names: list[str]
    ordered: bool
    group_of: dict[str, int]  # for each label


def as_given(labels: Sequence[str], ordered: bool = False) -> Grouping:
    return Grouping(list(labels), ordered, {label: n for n, label in enumerate(labels)})


def by_label(labels: Sequence[str]) -> Grouping:
    """Numbers are put in order. Labels that differ only in case, width or spacing are one group."""
    if labels and all(isfinite(_float(label)) for label in labels):
        return as_given(sorted(labels, key=float), ordered=True)
    places: dict[str, int] = {}
    names: list[str] = []
    group_of = {}
    for label in labels:
        key = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
        group_of[label] = places.setdefault(key, len(places))
        if len(places) > len(names):
            names.append(label)
    return Grouping(names, False, group_of)


def by_range(labels: Sequence[str], edges: Sequence[float], name: str) -> Grouping:
    """An edge belongs to the range above it, and a date counts as its year."""
    edges = sorted({_float(str(edge)) for edge in edges})
    if not all(map(isfinite, edges)):
        raise WordlabError("edges: must be numbers, such as 1850 and 1900")
    numbers = [_float(date[1] if (date := _DATE.match(label)) else label) for label in labels]
    for label, number in zip(labels, numbers, strict=True):
        if not isfinite(number):
            raise WordlabError(
                f"{name}: edges divide numbers or dates such as 1990-01-31, and the label "
                f"{label[:60]!r} is neither; mend or empty it, or give no edges"
            )
    whole = all(number.is_integer() for number in (*edges, *numbers))
    between = [
        f"{low:.12g} to {high - 1:.12g}" if whole else f"{low:.12g} to below {high:.12g}"
        for low, high in pairwise(edges)
    ]
    names = [f"below {edges[0]:.12g}", *between, f"from {edges[-1]:.12g}"]
    places = (bisect_right(edges, number) for number in numbers)
    return Grouping(names, True, dict(zip(labels, places, strict=True)))


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return nan
