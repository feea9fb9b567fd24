"""Compiling a method's kernels while its text is read, by setting it up for a tiny text."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module

import numpy as np

from wordlab.cooccurrence.records import Records
from wordlab.files.store import Memory
from wordlab.methods import method_for
from wordlab.methods.declaration import Settings, Sizes
from wordlab.methods.protocol import Inputs
from wordlab.terminal.progress import quietly
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample
from wordlab.vocabulary.stages import COUNTS_FILE, TOKENS_FILE

_WORDS = 16
_SLOW_TO_COMPILE = {"skipgram", "cbow", "positional", "glove"}
_rehearsed: set[str] = set()


@contextmanager
def compiling_meanwhile(settings: Settings) -> Iterator[None]:
    """The block ends when the kernels are ready. An error in it is raised without waiting."""
    method = method_for(settings)
    if method.engine != "native" or method.name not in _SLOW_TO_COMPILE - _rehearsed:
        yield
        return
    _rehearsed.add(method.name)
    compiler = threading.Thread(target=_rehearse, args=(dict(settings),))
    compiler.start()
    yield
    compiler.join()


def _rehearse(settings: Settings) -> None:
    from wordlab.kernels.threads import Team

    method = method_for(settings)
    # Training itself meets any fault again, and reports it.
    with suppress(Exception), quietly(True), closing(Memory("", None)) as store, Team(1) as team:
        store.write(TOKENS_FILE, np.array([*range(_WORDS), ARTICLE_END], np.int32).tobytes())
        with store.writing(COUNTS_FILE) as file:
            np.save(file, np.ones(_WORDS, np.int64))
        sample = EncodedSample(store)
        if window := method.cooccurrence_window(settings):
            from wordlab.cooccurrence.counting import count_cooccurrences

            count_cooccurrences(sample, window, store, budget=2**20, threads=1)
        settled = method.settled(settings, Sizes(_WORDS, _WORDS))
        import_module(method.trainer).make_trainer(settled, Inputs(sample, Records(store)), team)
