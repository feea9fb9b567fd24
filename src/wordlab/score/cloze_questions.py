"""Setting the cloze exam, from a corpus's held-out articles, less the passages that are copies.

Both kinds of question hide a word, to be picked from a shortlist of words that are about as common:
  topic   the clues are the words around the gap
  role    the clue is another word that the article has between the same two neighbours
"""

import hashlib
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, fields
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordlab.files.atomic import atomic
from wordlab.score.copied_passages import NumberedText, copied_places
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.splitting import split_texts

type Integers = NDArray[np.int32]

TOPIC, ROLE = PARTS = ("topic", "role")
NO_WORD = -1
GAP = "___"

MOST_QUESTIONS = {TOPIC: 8_000, ROLE: 12_000}
# More rivals tell good models apart better, but a small text has few words of like frequency.
SHORTLISTS, SHORTEST_SHORTLIST, LONGEST_SHORTLIST = 50, 20, 100
WINDOW = 10
COMMONEST = 200  # never asked for: most are function words, which fit any context
LEAST_QUESTIONS = 100

_HALF_WEIGHT_AT = 1e-3  # a clue weighs a / (a + its frequency), as in Arora and others (2017)
_SHOWN_WINDOW = 4
_MOST_CHARACTERS = 1_000_000  # of an article
_NO_TEXT = NumberedText([], [])


@dataclass(frozen=True)
class ClozeExam:
    """Words are numbered, and shortlist i holds those from shortlists[i] to shortlists[i + 1]."""

    words: list[str]
    passages: list[str]  # each question, for a reader
    shortlists: Integers
    weights: NDArray[np.float32]  # of each word, as a clue
    answers: Integers
    clues: Integers  # a row for each question, filled up with NO_WORD
    parts: Integers  # places in PARTS
    articles: Integers
    sample_seed: int
    least_draw: float
    copied_share: float  # of the held-out words

    def __len__(self) -> int:
        return len(self.answers)

    @property
    def exam_id(self) -> str:
        """Equal for exams with the same questions."""
        return hashlib.sha256("\n".join(self.words + self.passages).encode()).hexdigest()[:16]

    def was_seen(self, sample_seed: int, ratio: float) -> bool:
        """Whether such a sample of the exam's corpus may hold some of its articles."""
        return sample_seed != self.sample_seed or ratio > self.least_draw

    def write(self, path: Path) -> None:
        arrays = dict(vars(self))
        for key in ("words", "passages"):
            arrays[key] = np.frombuffer("".join(f"{x}\n" for x in arrays[key]).encode(), np.uint8)
        with atomic(path) as partial:
            np.savez(partial, **arrays)

    @classmethod
    def read(cls, path: Path) -> ClozeExam:
        with np.load(path) as arrays:
            values = {one.name: arrays[one.name][()] for one in fields(cls)}
        for key in ("words", "passages"):
            values[key] = values[key].tobytes().decode().split("\n")[:-1]
        return cls(**values)


def set_exam(
    held_out: Sequence[tuple[float, bytes]],
    rule: str,
    sample_seed: int,
    stopwords: Set[str] = frozenset(),
    trained: NumberedText = _NO_TEXT,
) -> ClozeExam:
    """From each article's draw and text. With too little text, the exam has no questions.

    No question asks for one of `stopwords`, so that a model loses none by having them removed.
    None comes from a passage that is in the `trained` text too.
    """
    text = _Text(_articles([line for _, line in held_out], rule), stopwords, trained)
    least_draw = min((draw for draw, _ in held_out), default=1.0)
    random = np.random.RandomState(0)  # the legacy generator never changes its stream
    gaps = text.choose(np.flatnonzero(text.askable), 1.0, MOST_QUESTIONS[TOPIC], random)
    gaps = gaps[(text.around(gaps, WINDOW) != NO_WORD).any(axis=1)]
    places, partners, crowding = text.swaps()
    chosen = text.choose(places, 1 / crowding, MOST_QUESTIONS[ROLE], random)
    swaps, partners = chosen, partners[np.searchsorted(places, chosen)]
    if text.asked < SHORTEST_SHORTLIST or len(gaps) + len(swaps) < LEAST_QUESTIONS:
        gaps = swaps = partners = gaps[:0]

    clues = np.full((len(gaps) + len(swaps), 2 * WINDOW), NO_WORD, np.int32)
    clues[: len(gaps)], clues[len(gaps) :, 0] = text.around(gaps, WINDOW), partners
    places = np.concatenate([gaps, swaps])
    spelled = np.array([*text.words, ""], object)
    passages = [
        " ".join(filter(None, [*row[:_SHOWN_WINDOW], GAP, *row[_SHOWN_WINDOW:]]))
        for row in spelled[text.around(gaps, _SHOWN_WINDOW)].tolist()
    ]
    frames = spelled[np.column_stack([text.ids[swaps - 1], text.ids[swaps + 1], partners])]
    passages += [f"{left} {GAP} {right}, like {other}" for left, right, other in frames.tolist()]

    # Only the words that the exam uses are kept. Those that it asks for come first, and stay put.
    used = np.union1d(np.arange(text.asked), clues[clues != NO_WORD])
    frequencies = text.counts[used] / max(int(text.counts.sum()), 1)
    shortlist_count = max(
        min(SHORTLISTS, text.asked // SHORTEST_SHORTLIST), text.asked // LONGEST_SHORTLIST, 1
    )
    return ClozeExam(
        words=spelled[used].tolist(),
        passages=passages,
        shortlists=(np.arange(shortlist_count + 1) * text.asked // shortlist_count).astype(
            np.int32
        ),
        weights=(_HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + frequencies)).astype(np.float32),
        answers=text.ids[places],
        clues=np.where(clues == NO_WORD, NO_WORD, used.searchsorted(clues)).astype(np.int32),
        parts=np.arange(len(PARTS), dtype=np.int32).repeat([len(gaps), len(swaps)]),
        articles=text.articles[places],
        sample_seed=sample_seed,
        least_draw=least_draw,
        copied_share=text.copied_share,
    )


def _articles(lines: Sequence[bytes], rule: str) -> list[list[str]]:
    """Each one's words. Very long ones are cut, so that a few do not make the whole exam."""
    texts = [line.decode(errors="replace") for line in lines]
    usual = float(np.median([*map(len, texts)] or 0))
    longest = min(int(usual * max(2, len(texts) / 20)) + 2_000, _MOST_CHARACTERS)
    cut = (text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] for text in texts)
    return split_texts(cut, {"tokens": rule}).lists()


class _Text:
    """Articles as one array of ids. The first `asked` ids are the words that may be hidden."""

    def __init__(
        self, articles: list[list[str]], stopwords: Set[str], trained: NumberedText
    ) -> None:
        counts = Counter(chain.from_iterable(articles))
        # A word of a single article is often a name that no other text has.
        spread = Counter(chain.from_iterable(map(set, articles)))
        shared = [word for word, _ in counts.most_common() if spread[word] > 1]
        commonest = min(COMMONEST, len(shared) // 5)
        asked = [word for word in shared[commonest:] if fold(word) not in stopwords]
        self.asked, self.words = len(asked), [*dict.fromkeys([*asked, *counts])]
        self.counts = np.array([counts[word] for word in self.words], np.int64)

        ids = {word: number for number, word in enumerate(self.words)}
        margin = [NO_WORD] * WINDOW
        padded = (chain(map(ids.__getitem__, words), margin) for words in articles)
        self.ids = np.fromiter(chain(margin, *padded), np.int32)
        lengths = [WINDOW] + [len(words) + WINDOW for words in articles]
        self.articles = np.arange(-1, len(articles), dtype=np.int32).repeat(lengths)
        copied = copied_places(self.words, self.ids, self.articles + 1, trained)
        self.copied_share = np.count_nonzero(copied) / max(int(self.counts.sum()), 1)
        self.ids[copied] = NO_WORD
        self.askable = (self.ids != NO_WORD) & (self.ids < self.asked)

    def around(self, places: NDArray[np.int64], window: int) -> Integers:
        """The words on each side of each place, but for the hidden word itself."""
        words = self.ids[places[:, None] + np.r_[-window:0, 1 : window + 1]]
        return np.where(words == self.ids[places, None], NO_WORD, words)

    def swaps(self) -> tuple[NDArray[np.int64], Integers, NDArray[np.int64]]:
        """Places, the word next seen between the same neighbours, and how often those are seen."""
        places = np.flatnonzero(self.askable)
        places = places[(self.ids[places - 1] != NO_WORD) & (self.ids[places + 1] != NO_WORD)]
        frames = self.articles[places].astype(np.int64)
        for side in (-1, 1):
            frames = frames * len(self.words) + self.ids[places + side]
        _, frames, seen = np.unique(frames, return_inverse=True, return_counts=True)
        order = np.argsort(frames, kind="stable")
        this, following = order[:-1], np.empty_like(order)
        following[this] = order[1:]
        this = np.sort(this[frames[this] == frames[order[1:]]])
        this = this[self.ids[places[this]] != self.ids[places[following[this]]]]
        return places[this], self.ids[places[following[this]]], seen[frames[this]]

    def choose(
        self,
        places: NDArray[np.int64],
        weights: NDArray[np.float64] | float,
        count: int,
        random: np.random.RandomState,
    ) -> NDArray[np.int64]:
        """At most `count`, in order. A word's share grows as the square root of its frequency."""
        keys = random.exponential(size=len(places)) * np.sqrt(self.counts[self.ids[places]])
        return np.sort(places[np.argsort(keys / weights, kind="stable")[:count]])
