"""gensim's Word2Vec: its vocabulary and its calls. `training` hands them to our trainer."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.files.naming import AnyPath
from wordlab.kernels.padded_rows import fill_uniform
from wordlab.methods.rehearsal import compiling_meanwhile
from wordlab.models.absent import AbsentError
from wordlab.models.callbacks import CallbackAny2Vec
from wordlab.models.keyedvectors import KeyedVectors
from wordlab.models.saving import Saved
from wordlab.models.sentences import (
    MAX_WORDS_IN_BATCH,
    KeyCounts,
    LineSentence,
    ReadSentences,
    Sentences,
    read_text,
)
from wordlab.models.storage import Key, lengthened
from wordlab.models.training import settings_of, threads_of, train_epochs
from wordlab.vectors.ranking import best_places
from wordlab.vocabulary.building import effective_min_count

__all__ = ["FAST_VERSION", "MAX_WORDS_IN_BATCH", "KeyedVectors", "LineSentence", "Word2Vec"]

FAST_VERSION = 1  # programs look at it to learn that training is compiled
RULE_DEFAULT, RULE_DISCARD, RULE_KEEP = range(3)

Rows = NDArray[np.int64]
TrimRule = Callable[[Key, int, int], int | None]


class Word2Vec(Saved, kind="Word2Vec"):
    """Skip-gram or CBOW by negative sampling. `wv` has the vectors, and `syn1neg` the contexts."""

    _UNSAVED = "hashfxn", "raw_vocab"

    def __init__(
        self,
        sentences: Sentences | None = None,
        corpus_file: AnyPath | None = None,
        vector_size: int = 100,
        alpha: float = 0.025,
        window: int = 5,
        min_count: int = 5,
        max_vocab_size: int | None = None,
        sample: float = 0.001,
        seed: int | None = 1,
        workers: int = 3,
        min_alpha: float = 0.0001,
        sg: int = 0,
        hs: int = 0,
        negative: int = 5,
        ns_exponent: float = 0.75,
        cbow_mean: int = 1,
        hashfxn: Callable[[Any], int] = hash,
        epochs: int = 5,
        null_word: int = 0,
        trim_rule: TrimRule | None = None,
        sorted_vocab: int = 1,
        batch_words: int = MAX_WORDS_IN_BATCH,
        compute_loss: bool = False,
        callbacks: Iterable[CallbackAny2Vec] = (),
        comment: str | None = None,
        max_final_vocab: int | None = None,
        shrink_windows: bool = True,
    ) -> None:
        """With a corpus, build the vocabulary and train, from one pass over it."""
        self.vector_size = self.layer1_size = int(vector_size)
        self.sg, self.hs, self.cbow_mean = sg, hs, cbow_mean
        self.negative, self.ns_exponent, self.sample = negative, ns_exponent, sample
        self.window, self.shrink_windows = window, shrink_windows
        self.alpha, self.min_alpha, self.epochs = alpha, min_alpha, epochs
        self.min_count = self.effective_min_count = min_count
        self.max_vocab_size, self.max_final_vocab = max_vocab_size, max_final_vocab
        self.sorted_vocab, self.null_word, self.compute_loss = sorted_vocab, null_word, compute_loss
        self.seed = secrets.randbits(32) if seed is None else seed
        self.workers, self.batch_words = workers, batch_words
        self.hashfxn, self.comment = hashfxn, comment
        self.corpus_count = self.corpus_total_words = self.train_count = 0
        self.running_training_loss = self.total_train_time = 0.0
        self.raw_vocab: dict[Key, int] = defaultdict(int)
        settings_of(self)  # a fault shows at once
        self.wv = KeyedVectors(self.vector_size)
        self.syn1neg: NDArray[np.floating] = self.wv.vectors.copy()
        if sentences is not None or corpus_file is not None:
            with self._reading(sentences, corpus_file) as text:
                self._train(text, self._take_words(text, trim_rule), 1, callbacks)

    def __str__(self) -> str:
        sizes = f"vocab={len(self.wv)}, vector_size={self.vector_size}, alpha={self.alpha}"
        return f"{type(self).__name__}<{sizes}>"

    def build_vocab(
        self,
        corpus_iterable: Sentences | None = None,
        corpus_file: AnyPath | None = None,
        update: bool = False,
        progress_per: int = 10000,
        keep_raw_vocab: bool = False,
        trim_rule: TrimRule | None = None,
        **kwargs: Any,
    ) -> None:
        """With `update`, new words go after the old ones, which keep their rows."""
        self.min_count = kwargs.pop("min_count", self.min_count)
        self.sample = kwargs.pop("sample", self.sample)
        for name in kwargs:
            raise AbsentError(f"build_vocab({name}=...)", "leave it out")
        with self._reading(corpus_iterable, corpus_file) as text:
            self._take_words(text, trim_rule, update, keep_raw_vocab)

    def build_vocab_from_freq(
        self,
        word_freq: Mapping[Key, int],
        keep_raw_vocab: bool = False,
        corpus_count: int | None = None,
        trim_rule: TrimRule | None = None,
        update: bool = False,
    ) -> None:
        counts = np.fromiter(word_freq.values(), np.int64)
        counted = KeyCounts([*word_freq], counts, corpus_count or 0)
        self._take_words(counted, trim_rule, update, keep_raw_vocab)

    def train(
        self,
        corpus_iterable: Sentences | None = None,
        corpus_file: AnyPath | None = None,
        total_examples: int | None = None,
        total_words: int | None = None,
        epochs: int | None = None,
        start_alpha: float | None = None,
        end_alpha: float | None = None,
        word_count: int = 0,
        queue_factor: int = 2,
        report_delay: float = 1.0,
        compute_loss: bool = False,
        callbacks: Iterable[CallbackAny2Vec] = (),
        **kwargs: Any,
    ) -> tuple[int, int]:
        """Return the words that subsampling is expected to keep, and all words, over all epochs."""
        for name in kwargs:
            raise AbsentError(f"train({name}=...)", "leave it out, or give it to Word2Vec")
        self._need_words()
        if total_examples is None and total_words is None:
            raise ValueError("give total_examples or total_words, as in model.corpus_count")
        if not epochs:
            raise ValueError("give the number of epochs, as in epochs=model.epochs")
        self.alpha, self.min_alpha = start_alpha or self.alpha, end_alpha or self.min_alpha
        self.epochs, self.compute_loss = epochs, compute_loss
        with self._reading(corpus_iterable, corpus_file) as text:
            share = int(text.counts.sum()) / total_words if total_words else 1
            share = text.sentences / total_examples if total_examples else share
            return self._train(text, self._rows_of(text.keys), share, callbacks)

    def get_latest_training_loss(self) -> float:
        """The sum over the latest `train` so far, if it had compute_loss=True."""
        return self.running_training_loss

    def predict_output_word(
        self, context_words_list: Iterable[Key], topn: int = 10
    ) -> list[tuple[Key, np.floating]] | None:
        """The softmax of the context rows' scores with these words' mean. None if none is known."""
        if not (known := [word for word in context_words_list if word in self.wv]):
            return None
        scores = self.syn1neg @ self.wv.get_mean_vector(known, pre_normalize=False)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        return [(self.wv.index_to_key[row], chances[row]) for row in best_places(chances, topn)]

    def init_sims(self, replace: bool = False) -> None:
        self.wv.init_sims(replace)

    def score(self, *_: Any, **__: Any) -> None:
        raise AbsentError("hierarchical softmax, which `score` needs", "see predict_output_word")

    @contextmanager
    def _reading(
        self, sentences: Sentences | None, file: AnyPath | None
    ) -> Iterator[ReadSentences]:
        with ExitStack() as stack:
            with compiling_meanwhile(settings_of(self)):
                text = stack.enter_context(read_text(sentences, file, threads_of(self)))
            yield text

    def _take_words(
        self,
        text: KeyCounts,
        trim_rule: TrimRule | None,
        update: bool = False,
        keep_raw_vocab: bool = False,
    ) -> Rows:
        """Return the row of each of the text's keys, or -1."""
        keys, counts = text.keys, text.counts
        if update and not len(self.wv):
            raise RuntimeError("You cannot update the vocabulary of a model that has none")
        if self.max_vocab_size and len(keys) > self.max_vocab_size:
            raise AbsentError("pruning by max_vocab_size", "max_final_vocab caps the exact counts")
        self.corpus_count, self.corpus_total_words = text.sentences, int(counts.sum())
        pairs = zip(keys, counts.tolist(), strict=True) if keep_raw_vocab else ()
        self.raw_vocab = defaultdict(int, pairs)
        kept = self._frequent(keys, counts, trim_rule)
        if self.sorted_vocab and not update:  # ties as `wordlab.train` has them
            kept = np.array(sorted(kept.tolist(), key=lambda place: str(keys[place])), np.int64)
            kept = kept[np.argsort(-counts[kept], kind="stable")]
        else:
            kept = text.by_first_use(kept)
        if update:
            rows = self._rows_of(keys)
        else:
            self.wv, rows = KeyedVectors(self.vector_size), np.full(len(keys), -1)
            self.syn1neg = self.wv.vectors.copy()
        new = kept[rows[kept] < 0]
        rows[new] = len(self.wv) + np.arange(len(new))
        self._add_words([keys[place] for place in new.tolist()])
        self.wv.expandos["count"][rows[rows >= 0]] += counts[rows >= 0]
        return rows

    def _rows_of(self, keys: list[Key]) -> Rows:
        return np.fromiter(map(self.wv.key_to_index.get, keys, repeat(-1)), np.int64, len(keys))

    def _frequent(
        self, keys: Sequence[Key], counts: NDArray[np.int64], trim_rule: TrimRule | None
    ) -> NDArray[np.int64]:
        least = effective_min_count(counts, self.min_count, self.max_final_vocab)
        self.effective_min_count, kept = least, counts >= least
        if trim_rule:
            rules = np.array(
                [trim_rule(*pair, least) for pair in zip(keys, counts.tolist(), strict=True)]
            )
            kept = (kept | (rules == RULE_KEEP)) & (rules != RULE_DISCARD)
        return np.flatnonzero(kept)

    def _add_words(self, keys: list[Key]) -> None:
        first = len(self.wv)
        self.wv._append_keys(keys)
        rng = np.random.default_rng([int(self.seed) % 2**32, first])
        fill_uniform(self.wv.vectors[first:], self.vector_size, 1 / self.vector_size, rng)
        self.wv.allocate_vecattrs(["count"], [np.int64])
        self.syn1neg = lengthened(self.syn1neg, len(self.wv))

    def _train(
        self, text: ReadSentences, rows: Rows, share: float, callbacks: Iterable[CallbackAny2Vec]
    ) -> tuple[int, int]:
        """The text is this `share` of what the caller promised, so the rate falls only so far."""
        self._need_words()
        listeners, began = list(callbacks), time.perf_counter()

        def announce(event: str) -> None:
            for listener in listeners:
                getattr(listener, event)(self)

        self.running_training_loss = 0.0
        announce("on_train_begin")
        self._add_words([])  # the caller may have added keys to `wv`, or replaced it
        settings = settings_of(self, text)
        unspent = max(1 - share, 0) / self.epochs
        settings["min_alpha"] += unspent * (settings["alpha"] - settings["min_alpha"])
        kept = train_epochs(self, text, rows, settings, announce if listeners else None)
        self.wv.norms = None
        self.train_count += 1
        self.total_train_time += time.perf_counter() - began
        announce("on_train_end")
        return self.epochs * kept, self.epochs * int(text.counts.sum())

    def _need_words(self) -> None:
        if not len(self.wv):
            raise RuntimeError(
                "you must first build vocabulary before training the model; "
                f"only words that are seen min_count={self.min_count} times are kept"
            )

    def _restore(self, attributes: dict[str, Any]) -> None:
        vars(self).update(hashfxn=hash, raw_vocab=defaultdict(int), **attributes)
