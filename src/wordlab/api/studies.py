"""From a corpus and its groups to a study of them, for the commands and for a run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wordlab.api.one_model import Training
from wordlab.api.texts import Articles, interpret
from wordlab.comparison.collection import Collection, collect, sampled
from wordlab.comparison.labels import Grouping, as_given, by_label, by_range
from wordlab.comparison.record import GroupComparison
from wordlab.comparison.study import Study
from wordlab.config.grid import Settings
from wordlab.corpus.documents import documents
from wordlab.corpus.find.description import describe
from wordlab.corpus.find.sources import Corpus
from wordlab.errors import WordlabError
from wordlab.files.atomic import write_json
from wordlab.methods import method_for
from wordlab.terminal.progress import tell

# Of each corpus that a run varies. It is a side question there, and a corpus may be of any size.
_CHARACTERS_OF_A_CORPUS = 60_000_000
# The usual epochs leave the vectors of a small text too vague to show a change.
_CHARACTERS_TRAINED_ON, _MOST_EPOCHS = 30_000_000, 30
_COMMONEST_KEPT = 5_000
_WORDS_WITH_PASSAGES = 20
_PASSAGES_OF_A_NAMED_WORD = 3


def collection_of(
    corpus: Corpus, by: str | None, edges: Sequence[float], together: str | None, share: float = 1
) -> Collection:
    """With no `by`, all the documents are one group."""
    grouping: Callable[[list[str]], Grouping] = by_label
    name = f"{corpus.label}, by {by}" if by else corpus.label
    if by in (None, "file", "folder"):
        if edges:
            raise WordlabError("edges: divide a column of numbers; name that column to group by")
        grouping = as_given
    elif edges:
        grouping = partial(by_range, edges=edges, name=name)
    for line in describe(corpus):
        tell(line)
    articles = documents(corpus, by)
    if by is None:
        articles = (article._replace(group=corpus.label) for article in articles)
    if together:
        pairs = zip(articles, documents(corpus, together), strict=True)
        articles = (article._replace(whole=same.group) for article, same in pairs)
    kept, notes = sampled(articles, corpus.label, share)
    return collect(name, kept, grouping, notes, together)


def study_of(collection: Collection, training: Training, named: Sequence[str] = ()) -> Study:
    """One model is trained on all the documents, and knows nothing of their groups."""
    texts = interpret([article.text for article in collection.articles])
    assert isinstance(texts, Articles)
    settings = training.settings | {"ratio": 1.0}
    if (epochs := settings.get("epochs")) and epochs == method_for(settings).defaults["epochs"]:
        characters = sum(len(article.text) for article in collection.articles)
        settings["epochs"] = max(epochs, min(_CHARACTERS_TRAINED_ON // characters, _MOST_EPOCHS))
    source = replace(texts, name=collection.name)
    vectors = replace(training, source=source, settings=settings).train()
    return Study(collection, vectors, settings, named, training.threads)


def write_comparison(
    corpora: Mapping[str, Corpus],
    groups: Mapping[str, Any] | None,
    settings: Settings,
    words: Sequence[str],
    output: Path,
    threads: int,
    memory_mb: int,
) -> None:
    """A run's comparison: of the groups of one corpus, or with no `groups`, of several corpora."""
    first = next(iter(corpora.values()))
    training = Training(first, settings | {"max_tokens": None}, threads, memory_mb)
    if groups:
        collection = collection_of(first, groups["column"], groups["edges"], groups.get("together"))
        found = _for_a_report(collection, groups["column"], training, words)
    else:
        name = " and ".join(corpora)
        try:
            found = _for_a_report(_one_group_each(corpora, name), None, training, words)
        except WordlabError as error:  # the run's models are of use without it
            found = GroupComparison(name, None, notes=[f"{error}."])
    write_json(output, found.to_json())


def _one_group_each(corpora: Mapping[str, Corpus], name: str) -> Collection:
    articles, notes = [], []
    for label, corpus in corpora.items():
        kept, note = sampled(documents(corpus), label, most_characters=_CHARACTERS_OF_A_CORPUS)
        articles += [article._replace(group=label) for article in kept]
        notes += note
    return collect(name, articles, as_given, notes)


def _for_a_report(
    collection: Collection, by: str | None, training: Training, named: Sequence[str]
) -> GroupComparison:
    collection.require_two_groups()
    study = study_of(collection, training, named)
    verdicts = study.verdicts()
    listed = np.flatnonzero(verdicts.changed | (verdicts.words < _COMMONEST_KEPT))
    found = study.comparison(by, verdicts, listed)
    wanted = {one.word: 1 for one in found.words[:_WORDS_WITH_PASSAGES] if one.changed}
    wanted |= dict.fromkeys(found.named, _PASSAGES_OF_A_NAMED_WORD)
    words = [
        replace(one, passages=study.passages(one.word, wanted[one.word]))
        if one.word in wanted
        else one
        for one in found.words
    ]
    return replace(found, words=words)
