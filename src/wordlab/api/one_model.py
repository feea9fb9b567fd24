"""One model in one call: the workflow's stages in this process, with their files in memory."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from numbers import Integral
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from wordlab.api.lookups import load_vectors
from wordlab.api.reading import SPILL_BYTES, read_sample
from wordlab.api.settings import ModelSettings
from wordlab.api.texts import Articles, interpret
from wordlab.config.grid import NO_STOP_WORD_FILE, Settings, model_settings
from wordlab.config.schema import checked, defaults
from wordlab.cooccurrence.records import Records
from wordlab.corpus.find.sources import Corpus, resolve
from wordlab.corpus.tokens.workers import return_freed_memory
from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath
from wordlab.machine import affordable_mb, usable_cores
from wordlab.methods import method_for
from wordlab.methods.protocol import Inputs, StartingRows
from wordlab.methods.rehearsal import compiling_meanwhile
from wordlab.terminal.progress import quietly
from wordlab.training.onward import Onward, check_start, known_rows
from wordlab.vectors.embedding import word_settings
from wordlab.vectors.loading import AnyVectors
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.vocabulary.filters import AS_GIVEN, lemmatizer
from wordlab.vocabulary.stop_words import read_stopwords

_SOURCE = "train"
# Numba and SciPy can fail to import on two threads at once.
_IMPORTING = threading.Lock()


def train(
    texts: AnyPath | Iterable[Any] | None = None,
    *,
    start: AnyVectors | None = None,
    threads: int | None = None,
    memory_mb: int | None = None,
    quiet: bool = False,
    **settings: Unpack[ModelSettings],
) -> WordVectors:
    """Train word vectors, as the workflow would with the same settings.

    `texts` is a path, a list of `Path` objects, or articles that are read once: strings, to which
    the token rule applies, or sequences of strings or integers, which are taken as they are.
    `settings` have their names in a config, such as method="cbow", vector_size=300 or min_count=2.
    `start` is vectors or their file: training goes on from them, and the result is in their space.
    `threads` (all cores by default) and `memory_mb` change no result. `quiet` hides the progress.
    """
    with quietly(quiet):
        given = {"start": start, "threads": threads, "memory_mb": memory_mb, **settings}
        return prepare(given, lambda: interpret(texts)).train()


@dataclass(frozen=True)
class Training:
    """A model's text and settings, checked as far as they can be before the text is read."""

    source: Corpus | Articles
    settings: Settings
    threads: int
    memory_mb: int
    start: WordVectors | None = None
    # Cleaning a dump gains from more, but new processes would import the caller's script again.
    processes: int = 1

    def train(self) -> WordVectors:
        settings, threads = self.settings, self.threads
        known = known_rows(self.start, settings) if self.start else ()
        with ExitStack() as stack:
            with compiling_meanwhile(settings):
                reading = read_sample(self.source, settings, threads, self.processes, known)
                sample, _ = stack.enter_context(reading)
            if not self.start:
                return train_sample(sample, settings, threads, self.memory_mb)
            onward = Onward(self.start, sample, settings)
            rows = onward.starting_rows()
            return onward.result(train_sample(sample, settings, threads, start=rows))


def train_sample(
    sample: EncodedSample,
    settings: Settings,
    threads: int,
    memory_mb: int = 4096,
    start: StartingRows | None = None,
) -> WordVectors:
    """A row for each word of the sample, whose store takes any co-occurrences."""
    method = method_for(settings)
    with _IMPORTING:
        from wordlab.training.loop import fit

        import_module(method.trainer)
    if sample.statistics["raw_tokens"] > SPILL_BYTES // 4:
        return_freed_memory()
    records = None
    if window := method.cooccurrence_window(settings):
        from wordlab.cooccurrence.counting import count_cooccurrences

        count_cooccurrences(sample, window, sample.store, memory_mb << 20, threads)
        records = Records(sample.store)
    trained = fit(settings, Inputs(sample, records, memory_mb, start), threads, method.name)
    # A view would keep the trainer's whole state alive.
    matrix = np.require(trained.vectors, np.float32, ["C_CONTIGUOUS", "OWNDATA"])
    return WordVectors(sample.words, matrix, sample.counts, trained.settings)


def prepare(given: Mapping[str, Any], text: Callable[[], Articles | Sequence[AnyPath]]) -> Training:
    """Every fault in the settings shows here, before a generator is used up."""
    given = dict(given)
    threads, memory_mb = _threads(given.pop("threads", None)), given.pop("memory_mb", None)
    budget = defaults() | checked({} if memory_mb is None else {"memory_mb": memory_mb}, _SOURCE)
    if "corpus" in given:
        raise WordlabError(f"{_SOURCE}: the corpus is the first argument, and not a setting")
    if (start := given.pop("start", None)) is not None:
        start = load_vectors(start)
        usual = word_settings(start) | {"vector_size": start.dimensions}
        given |= {key: value for key, value in usual.items() if given.get(key) is None}
    listed = _listed_stopwords(given)
    settings = model_settings(given, _SOURCE)
    if start:
        check_start(start, settings)

    source: Corpus | Articles
    if isinstance(found := text(), Articles):
        source = found
        settings |= {"tokens": AS_GIVEN} if source.are_tokens else {}
    else:
        source = resolve(found, settings, others=stop_word_files(settings))
        settings = model_settings(given, _SOURCE, source.is_course)
    settings |= listed
    read_stopwords(settings["stopwords"], settings["tokens"])
    if settings["lemmatize"]:
        lemmatizer(settings["lemmatize"], settings["tokens"])
    return Training(source, settings, threads, affordable_mb(budget["memory_mb"]), start)


def stop_word_files(settings: Settings) -> list[Path]:
    named = settings["stopwords"]
    return [] if named in NO_STOP_WORD_FILE else [Path(named).expanduser()]


def _threads(wanted: Any) -> int:
    if wanted is None:
        return usable_cores()
    if not str(wanted).isdecimal() or not int(wanted):
        raise WordlabError(f"{_SOURCE}: threads: must be a whole number above 0, not {wanted!r}")
    return min(int(wanted), usable_cores())


def _listed_stopwords(given: Settings) -> Settings:
    """Take out stop words that are given as words or as an open file, which a config cannot do."""
    if isinstance(given.get("stopwords", ""), str) or not isinstance(given["stopwords"], Iterable):
        return {}
    listed, fault = given.pop("stopwords"), f"{_SOURCE}: stopwords:"
    if hasattr(listed, "columns"):
        raise WordlabError(f"{fault} is a table; pass its column of words, as in table['word']")
    words = list(listed)
    for word in words:
        if not isinstance(word, str | Integral):
            raise WordlabError(
                f"{fault} {word!r:.60} is no word; pass strings, or the path of one file"
            )
    if hasattr(listed, "read"):
        words = "".join(words).removeprefix("\ufeff").split()
    return {"stopwords": [str(word).rstrip("\r\n") for word in words]}
