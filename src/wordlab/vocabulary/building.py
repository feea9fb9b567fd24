"""From tokenised parts to a sample: the vocabulary, its statistics, and the encoded text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.tokenised import TokenisedPart
from wordlab.errors import WordlabError
from wordlab.files.store import Place, Store, store_at
from wordlab.vocabulary.encoded import COUNTS_FILE, STATISTICS_FILE, TOKENS_FILE, WORDS_FILE
from wordlab.vocabulary.encoding import UNKNOWN, Ids, encode, without_unknown
from wordlab.vocabulary.filters import lemmatizer
from wordlab.vocabulary.joining import JoinedText
from wordlab.vocabulary.lexicon import Lexicon
from wordlab.vocabulary.removed import write_removed
from wordlab.vocabulary.rule_fit import losses, refuse_other_script, refuse_unsegmented
from wordlab.vocabulary.stop_words import read_stopwords
from wordlab.vocabulary.string_lines import commonest, select
from wordlab.vocabulary.strings import SampledStrings

PHRASES_LISTED = 20
_MOST_ARTICLES_A_TOKEN = 0.9  # in a list of words, a few are such as "well-known"

# Linux caches a file in the pieces that it was written in, and maps a piece whole. With large
# ones, the scattered reads of one training step would bring the whole text into memory.
_TOKENS_IN_A_WRITE = 1 << 14


def build_sample(tokenised: Sequence[Place], settings: Mapping[str, Any], output: Place) -> None:
    parts, store = [TokenisedPart(place) for place in tokenised], store_at(output)
    first_file, *other_files = parts[0].description()["files"]
    corpus = first_file + (" and the parts after it" if other_files or parts[1:] else "")
    rule = settings["tokens"]
    stopwords = read_stopwords(settings["stopwords"], rule)
    lemma = lemmatizer(settings["lemmatize"], rule) if settings.get("lemmatize") else None
    with store.scratch() as scratch:
        sample = SampledStrings(parts, settings["ratio"], scratch)
        _refuse_empty(sample, settings["ratio"], corpus)
        refuse_unsegmented(sample, rule, corpus)
        lexicon = Lexicon(sample.table, rule, stopwords, lemma, settings.get("phrases", False))
        refuse_other_script(sample, lexicon, rule, corpus)
        if settings.get("max_tokens"):
            sample.limit(settings["max_tokens"], lexicon.split.sums(~lexicon.stopped))
        _write_sample(sample, lexicon, settings, corpus, store)


def effective_min_count(counts: NDArray[np.int64], min_count: int, max_words: int | None) -> int:
    """gensim's rule: the lowest count that keeps at most max_words, and splits no tie."""
    if max_words is None or len(counts) <= max_words:
        return min_count
    return max(min_count, 1 + int(np.partition(counts, -max_words - 1)[-max_words - 1]))


def _write_sample(
    sample: SampledStrings, lexicon: Lexicon, settings: Mapping[str, Any], corpus: str, store: Store
) -> None:
    joined = JoinedText(sample, lexicon, store.scratch) if settings.get("phrases") else None
    # Each word's count after the token rule, after lemmas and stop words, and after joining.
    ruled = lexicon.split.word_counts(sample.counts, len(lexicon))
    filtered = np.zeros_like(ruled)
    np.add.at(filtered, lexicon.lemmas, ruled * ~lexicon.stopped)
    counts, joins = (joined.counts, joined.joins) if joined else (filtered, np.zeros_like(ruled))

    min_count = max(settings["min_count"], 1)
    threshold = effective_min_count(counts, min_count, settings["max_final_vocab"])
    known = counts >= threshold
    rare = (counts > 0) & (counts < min_count)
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
        **losses(sample, lexicon, settings["tokens"]),
        "phrases": int(np.count_nonzero(joins[known])),
        "commonest_phrases": commonest(lexicon.table, joins * known, PHRASES_LISTED),
    }
    _refuse_lone_words(statistics, corpus)
    _refuse_tiny_vocabulary(statistics, settings, corpus)

    store.remove(STATISTICS_FILE)  # it must never vouch for a mix of two runs
    ids = _write_vocabulary(store, lexicon.table, counts, known)
    if joined:
        _write_tokens(store, joined.encode(ids))
    else:
        ids = np.where(lexicon.stopped, UNKNOWN, ids[lexicon.lemmas])
        _write_tokens(store, encode(sample, lexicon.split, ids))
    reasons = {
        "stopword": (ruled > 0) & lexicon.stopped,
        "lemmatized": (ruled > 0) & (lexicon.lemmas != np.arange(len(lexicon))),
        "phrases": (filtered >= threshold) | ((filtered > 0) & (counts == 0)),
        "min_count": rare,
        "max_final_vocab": capped,
    }
    write_removed(store, settings, lexicon.table, ~known, reasons)
    store.write_json(STATISTICS_FILE, statistics)


def _write_vocabulary(
    store: Store, table: bytes, counts: NDArray[np.int64], known: NDArray[np.bool_]
) -> Ids:
    """Return each word's place in the vocabulary, or UNKNOWN."""
    # Ties go in the order of their bytes, which no split into parts can change.
    words = select(table, known).split(b"\n")[:-1]
    by_spelling = np.array(sorted(range(len(words)), key=words.__getitem__))
    order = by_spelling[np.argsort(-counts[known][by_spelling], kind="stable")]
    store.write(WORDS_FILE, b"".join(words[place] + b"\n" for place in order.tolist()))
    with store.writing(COUNTS_FILE) as file:
        np.save(file, counts[known][order])
    ids = np.full(len(counts), UNKNOWN, np.int32)
    ids[np.flatnonzero(known)[order]] = np.arange(len(order))
    return ids


def _write_tokens(store: Store, text: Iterable[Ids]) -> None:
    with store.writing(TOKENS_FILE) as file:
        for tokens in without_unknown(text):
            for start in range(0, len(tokens), _TOKENS_IN_A_WRITE):
                file.write(tokens[start : start + _TOKENS_IN_A_WRITE].data)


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
