"""Comparing groups of documents, or two sets of vectors, from Python."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import partial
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


def compare_groups(
    texts: Iterable[Any],
    groups: Iterable[Any],
    words: str | Iterable[str] | None = None,
    *,
    edges: Iterable[float] = (),
    threads: int | None = None,
    quiet: bool = False,
    **settings: Unpack[ModelSettings],
) -> pd.DataFrame:
    """Which words the groups use differently: a row for each, with the marked ones first.

    `texts` are strings or lists of tokens, and `groups` has the label of each. `edges` divide
    numbers into ranges. With `words`, only those are listed. `settings` are those of `train`.
    The table's `attrs` hold the numbers of `tested` and `changed` words, `groups` and `notes`.
    """
    articles, grouping = _labelled(texts, groups, list(edges))
    named = [words] if isinstance(words, str) else [*map(str, () if words is None else words)]
    with quietly(quiet):
        given = {"threads": threads, **settings}
        training = prepare(given, lambda: interpret([article.text for article in articles]))
        kept, notes = sampled(articles, NAME, training.settings["ratio"])
        collection = collect(NAME, kept, grouping, notes)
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


def _labelled(
    texts: Any, groups: Any, edges: list[float]
) -> tuple[list[Document], Callable[[list[str]], Grouping]]:
    column, labels = _column(texts, NAME), _column(groups, "groups")
    if len(column) != len(labels):
        raise WordlabError(
            f"there are {len(column):,} texts and {len(labels):,} labels; give a label for each"
        )
    both = isinstance(texts, pd.Series) and isinstance(groups, pd.Series)
    if both and not texts.index.equals(groups.index) and texts.index.isin(groups.index).all():
        raise WordlabError("texts and groups have their rows in different orders; sort them alike")
    grouping: Callable[[list[str]], Grouping] = by_label
    if edges:
        grouping = partial(by_range, edges=edges, name="groups")
    elif isinstance(labels.dtype, pd.CategoricalDtype) and labels.cat.ordered:
        grouping = lambda _: as_given([*map(_label, labels.cat.categories)], ordered=True)  # noqa: E731
    nowhere = Path()
    cells = (one.astype(object).where(one.notna(), "") for one in (column, labels))
    articles = [
        Document(_hashable(text), nowhere, "document", _label(label))
        for text, label in zip(*cells, strict=True)
    ]
    return articles, grouping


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


def _hashable(text: Any) -> Any:
    """So that copies can be found. What is neither text nor tokens is left for `interpret`."""
    return tuple(map(str, text)) if isinstance(text, list | tuple | np.ndarray) else text


def _label(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
