"""From tokenised parts to a sample: the vocabulary, its statistics, and the encoded text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.appending import append_all
from wordlab.corpus.tokens.escapes import escaped
from wordlab.corpus.tokens.strings import Ids, Mask, Strings
from wordlab.corpus.tokens.workers import Workers
from wordlab.errors import WordlabError
from wordlab.files.store import Place, Store, store_at
from wordlab.vocabulary.encoding import UNKNOWN, Encoder, without_unknown
from wordlab.vocabulary.joining import JoinedText
from wordlab.vocabulary.lexicon import Lexicon
from wordlab.vocabulary.removed import write_removed
from wordlab.vocabulary.rule_fit import losses, refuse_english_lists
from wordlab.vocabulary.stages import COUNTS_FILE, STATISTICS_FILE, TOKENS_FILE, WORDS_FILE
from wordlab.vocabulary.strings import SampledStrings

PHRASES_LISTED = 20
_MOST_ARTICLES_A_TOKEN = 0.9  # in a list of words, a few are such as "well-known"


def build_sample(
    tokenised: Sequence[Place],
    settings: Mapping[str, Any],
    output: Place,
    threads: int = 1,
    known: Collection[str] = (),
) -> None:
    """The `known` words that the text has are kept, however rare they are."""
    store = store_at(output)
    with store.scratch() as scratch, Workers(threads) as workers:
        sample = SampledStrings(tokenised, settings["ratio"], scratch, workers)
        first, *others = (file for part in sample.parts for file in part.description["files"])
        corpus = first + " and the parts after it" * any(other != first for other in others)
        _refuse_empty(sample, settings["ratio"], corpus)
        lexicon = Lexicon(sample.interner, settings)
        if settings.get("max_tokens"):
            sample.limit(settings["max_tokens"], lexicon.split.sums(~lexicon.stopped))
        _write_sample(sample, lexicon, settings, Strings.of(map(escaped, known)), corpus, store)


@contextmanager
def ruled_text(
    tokenised: Sequence[Place], ratio: float, rule: str, threads: int = 1
) -> Iterator[tuple[list[str], Iterator[Ids]]]:
    """A sample under the token rule alone: its words, and batches of whole articles as ids."""
    with TemporaryFile() as scratch, Workers(threads) as workers:
        sample = SampledStrings(tokenised, ratio, scratch, workers)
        lexicon = Lexicon(sample.interner, {"tokens": rule})
        encoder = Encoder(lexicon.split, lexicon.lemmas)
        yield list(lexicon.table), filter(len, encoder.encode(sample, _known_tokens))


def effective_min_count(counts: NDArray[np.int64], min_count: int, max_words: int | None) -> int:
    """gensim's rule: the lowest count that keeps at most max_words, and splits no tie."""
    if max_words is None or len(counts) <= max_words:
        return min_count
    return max(min_count, 1 + int(np.partition(counts, -max_words - 1)[-max_words - 1]))


def _write_sample(
    sample: SampledStrings,
    lexicon: Lexicon,
    settings: Mapping[str, Any],
    kept_anyway: Strings,
    corpus: str,
    store: Store,
) -> None:
    lost = losses(sample, lexicon, settings["tokens"], corpus)
    joined = JoinedText(sample, lexicon, store.scratch) if settings.get("phrases") else None
    sample.interner.finish()
    # Each word's count after the token rule, after lemmas and stop words, and after joining.
    ruled = lexicon.split.word_counts(sample.counts, len(lexicon))
    refuse_english_lists(lexicon.table, ruled, settings, corpus)
    filtered = np.zeros_like(ruled)
    np.add.at(filtered, lexicon.lemmas, ruled * ~lexicon.stopped)
    counts, joins = (joined.counts, joined.joins) if joined else (filtered, np.zeros_like(ruled))

    min_count = max(settings["min_count"], 1)
    threshold = effective_min_count(counts, min_count, settings["max_final_vocab"])
    known = counts >= threshold
    if len(kept_anyway):
        known |= (counts > 0) & lexicon.table.among(kept_anyway)
    rare = (counts > 0) & (counts < min_count) & ~known
    capped = (counts >= min_count) & ~known
    wordless = int(sample.counts[lexicon.split.lengths == 0].sum()) - sample.articles
    statistics = {
        "articles": sample.articles,
        "raw_tokens": int(ruled.sum()) + wordless,
        "tokens": int(counts.sum()),
        "distinct_words": int(np.count_nonzero(counts)),
        "removed_by_token_rule": wordless,
        "removed_by_stopwords": int(ruled[lexicon.stopped].sum()),
        "removed_by_phrases": int(joins.sum()),
        "removed_by_min_count": int(counts[rare].sum()),
        "removed_by_max_final_vocab": int(counts[capped].sum()),
        "vocabulary": int(np.count_nonzero(known)),
        "effective_min_count": threshold,
        **lost,
        "phrases": int(np.count_nonzero(joins[known])),
        "commonest_phrases": lexicon.table.commonest(joins * known, PHRASES_LISTED),
    }
    _refuse_lone_words(statistics, corpus)
    _refuse_tiny_vocabulary(statistics, settings, corpus)

    store.remove(STATISTICS_FILE)  # it must never vouch for a mix of two runs
    ids = _write_vocabulary(store, lexicon.table, counts, known)
    if joined:
        text = joined.encode(ids, _known_tokens)
    else:
        ids = np.where(lexicon.stopped, UNKNOWN, ids[lexicon.lemmas])
        text = Encoder(lexicon.split, ids).encode(sample, _known_tokens)
    with store.writing(TOKENS_FILE) as file:
        append_all(file, text)
    reasons = {
        "stopword": (ruled > 0) & lexicon.stopped,
        "lemmatized": (ruled > 0) & (lexicon.lemmas != np.arange(len(lexicon))),
        "phrases": (filtered >= threshold) | ((filtered > 0) & (counts == 0)),
        "min_count": rare,
        "max_final_vocab": capped,
    }
    write_removed(store, settings, lexicon.table, ~known, reasons, sample.workers)
    store.write_json(STATISTICS_FILE, statistics)


def _write_vocabulary(store: Store, table: Strings, counts: NDArray[np.int64], known: Mask) -> Ids:
    """Return each word's place in the vocabulary, or UNKNOWN."""
    order = table.ranked(counts, known)
    store.write(WORDS_FILE, table[order].lines())
    with store.writing(COUNTS_FILE) as file:
        np.save(file, counts[order])
    ids = np.full(len(counts), UNKNOWN, np.int32)
    ids[order] = np.arange(len(order))
    return ids


def _known_tokens(articles: Ids) -> Ids:
    return next(without_unknown([articles]), articles[:0])


def _refuse_empty(sample: SampledStrings, ratio: float, corpus: str) -> None:
    if len(sample.counts) > 1:
        return
    if ratio >= 1:
        raise WordlabError(f"{corpus}: there is no text")
    raise WordlabError(
        f"{corpus}: ratio {ratio} keeps no article with text. An article is kept "
        "or dropped whole: raise `ratio`, or put each document on a line of its own"
    )


def _refuse_lone_words(statistics: Mapping[str, Any], corpus: str) -> None:
    if statistics["articles"] > max(_MOST_ARTICLES_A_TOKEN * statistics["raw_tokens"], 1):
        raise WordlabError(
            f"{corpus}: its articles nearly all hold one word, which has no neighbours to learn "
            "from. Each line, row or item of a list must be a whole text, with spaces between its "
            "words. Check `text_column`, or set `article: paragraph` for a word on each line"
        )


def _refuse_tiny_vocabulary(
    statistics: Mapping[str, Any], settings: Mapping[str, Any], corpus: str
) -> None:
    if statistics["vocabulary"] >= 2:
        return
    if statistics["removed_by_max_final_vocab"]:
        remedy = f"raise `max_final_vocab` from {settings['max_final_vocab']}"
    elif statistics["removed_by_min_count"]:
        remedy = f"lower `min_count` from {settings['min_count']}, or use more text"
    else:
        remedy = "check `tokens` and `stopwords`, or use more text"
    raise WordlabError(
        f"{corpus}: at ratio {settings['ratio']} the vocabulary keeps {statistics['vocabulary']} "
        f"of {statistics['distinct_words']:,} distinct words, and training needs two; {remedy}"
    )
