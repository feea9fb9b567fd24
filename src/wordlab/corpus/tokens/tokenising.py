"""The one pass over a part's text. It serves every smaller ratio and every filter."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.sampling import Sampler
from wordlab.corpus.tokens.tokenised import (
    ARTICLE,
    ARTICLES_FILE,
    IDS_FILE,
    PART_FILE,
    STRINGS_FILE,
)
from wordlab.files.store import Place, store_at


def tokenise(
    blocks: Iterable[bytes],
    files: Sequence[str],
    earlier_articles: int,
    ratio: float,
    seed: int,
    output: Place,
) -> None:
    """`blocks` hold a part's whole articles, one a line. `files` name the part in messages."""
    sampler, interner = Sampler(ratio, seed, earlier_articles), Interner()
    store = store_at(output)
    with (
        store.writing(IDS_FILE) as id_file,
        store.writing(ARTICLES_FILE) as article_file,
        store.writing(STRINGS_FILE) as string_file,
    ):
        for lines, draws in sampler.sample(blocks):
            ids = interner.intern(lines)
            articles = np.empty(len(draws), ARTICLE)
            articles["draw"] = draws
            articles["length"] = np.diff(np.flatnonzero(ids == LINE_END), prepend=-1)
            id_file.write(ids.data)
            article_file.write(articles.data)
        string_file.write(interner.strings())
        store.remove(PART_FILE)  # it must never vouch for a mix of two runs
    store.write_json(PART_FILE, {"files": list(files), "ratio": ratio})
