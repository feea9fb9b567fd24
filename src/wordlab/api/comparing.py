"""Comparing groups of documents, or two sets of vectors, from Python."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wordlab.api.one_model import prepare
from wordlab.api.settings import ModelSettings
from wordlab.api.studies import study_of
from wordlab.api.texts import NAME, interpret
from wordlab.comparison.changes import NO_FREQUENCIES, compare_sources
from wordlab.comparison.collection import collect, sampled
from wordlab.comparison.labels import Grouping, as_given, by_label, by_range
from wordlab.comparison.record import WordResult
from wordlab.corpus.documents import Document
from wordlab.errors import WordlabError
from wordlab.terminal.progress import quietly, tell
from wordlab.vectors.loading import AnyVectors

_NOWHERE = Path()


def compare_groups(
    texts: Iterable[Any],
    groups: Iterable[Any],
    words: str | Iterable[str] | None = None,
    *,
    edges: Iterable[float] = (),
    together: Iterable[Any] | None = None,
    threads: int | None = None,
    quiet: bool = False,
    **settings: Unpack[ModelSettings],
) -> pd.DataFrame:
    """Which words the groups use differently: a row for each, with the marked ones first.

    `texts` are strings or lists of tokens, and `groups` has the label of each. `edges` divide
    numbers into ranges. Texts that agree in `together`, such as an author's, count as one document.
    With `words`, only those are listed. `settings` are those of `train`.
    The table's `attrs` hold the numbers of `tested` and `changed` words, `groups` and `notes`.
    """
    column = _column(texts, NAME)
    labels = _labels(groups, "groups", texts, len(column))
    wholes = (
        repeat("")
        if together is None
        else _cells(_labels(together, "together", texts, len(column)))
    )
    articles = [
        Document(_text(text), _NOWHERE, "document", _label(label), _label(whole))
        for text, label, whole in zip(_cells(column), _cells(labels), wholes, strict=False)
    ]
    named = [words] if isinstance(words, str) else [*map(str, () if words is None else words)]
    with quietly(quiet):
        given = {"threads": threads, **settings}
        training = prepare(given, lambda: interpret([article.text for article in articles]))
        kept, notes = sampled(articles, NAME, training.settings["ratio"])
        kept_by = None if together is None else "together"
        collection = collect(NAME, kept, _grouping(labels, [*edges]), notes, kept_by)
        collection.require_two_groups()
        study = study_of(collection, training, named)
        verdicts = study.verdicts()
        found = study.comparison("groups", verdicts, np.arange(0 if named else len(verdicts.p)))
        for remark in found.remarks:
            tell(remark)
    totals = found.to_json()
    columns = [field.name for field in fields(WordResult) if field.name != "passages"]
    table = pd.DataFrame(totals["words"], columns=columns)
    table = table.astype({"change": float, "p": float, "changed": "boolean"})
    table.attrs = {key: totals[key] for key in ("tested", "changed", "groups", "notes")}
    return table


def compare(
    a: AnyVectors | Sequence[AnyVectors],
    b: AnyVectors | Sequence[AnyVectors],
    count: int | None = 30,
) -> pd.DataFrame:
    """The `count` shared words that moved most, or with None all of them, in that order.

    They are leads, so `changed` is empty: only `compare_groups` can tell a change from chance.
    A side is a WordVectors, gensim's KeyedVectors or a path, or a list of them from several seeds.
    The table's `attrs` hold `shared` and `median_distance`, over all shared words.
    """
    totals = dict(vars(compare_sources(a, b, count)))
    if not totals["by_frequency"]:
        warnings.warn(NO_FREQUENCIES, stacklevel=2)
    table = pd.DataFrame(map(vars, totals.pop("words")))
    table = table.astype({"seed_distance": float, "changed": "boolean"})
    table.attrs.update(totals)
    return table


def _grouping(labels: pd.Series, edges: list[float]) -> Callable[[list[str]], Grouping]:
    if edges:
        return partial(by_range, edges=edges, name="groups")
    if isinstance(labels.dtype, pd.CategoricalDtype) and labels.cat.ordered:
        return lambda _: as_given([*map(_label, labels.cat.categories)], ordered=True)
    return by_label


def _labels(values: Any, name: str, texts: Any, count: int) -> pd.Series:
    labels = _column(values, name)
    if len(labels) != count:
        raise WordlabError(
            f"{name}: there are {count:,} texts and {len(labels):,} labels; give a label for each"
        )
    both = isinstance(texts, pd.Series) and isinstance(values, pd.Series)
    if both and not texts.index.equals(values.index) and texts.index.isin(values.index).all():
        raise WordlabError(f"texts and {name} have their rows in different orders; sort them alike")
    return labels


def _cells(column: pd.Series) -> pd.Series:
    return column.astype(object).where(column.notna(), "")


def _column(values: Any, name: str) -> pd.Series:
    whole = isinstance(values, str | bytes | os.PathLike | Mapping | set) or hasattr(
        values, "columns"
    )
    if whole or not isinstance(values, Iterable):
        raise WordlabError(
            f"{name}: is of type {type(values).__name__}; pass a list or a column, as in "
            "compare_groups(table['text'], table['party'])"
        )
    if isinstance(values, pd.Series | pd.Categorical):
        return pd.Series(values)
    return pd.Series(list(getattr(values, "to_pylist", lambda: values)()), dtype=object)


def _text(text: Any) -> Any:
    """Tokens become strings. What is neither text nor tokens is left for `interpret`."""
    return tuple(map(str, text)) if isinstance(text, list | tuple | np.ndarray) else text


def _label(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
