"""Word similarity: how well cosines rank pairs of words as people rated them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordlab.files.csv_files import write_csv
from wordlab.score.marks import Ranked, pearson, spearman
from wordlab.score.rated_pairs import PairSet
from wordlab.score.sheets import Sheet, rounded
from wordlab.vectors.spelling import to_unit_length
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.folding import fold

_TITLES = {"wordsim353": "WordSim-353", "simlex999": "SimLex-999"}
_PAIRS_AT_ONCE = 1 << 14


@dataclass(frozen=True)
class SimilarityScores:
    """Correlations over the pairs with both words known, and those pairs' percentage.

    `spearman_all` is over all pairs, with a vector guessed from each unknown word's spelling.
    """

    spearman: float | None
    pearson: float | None
    coverage: float
    spearman_all: float | None


@dataclass(frozen=True)
class Cosines:
    """A model's cosine for each pair of a set."""

    exam: PairSet
    marks: Ranked

    def scores(self) -> SimilarityScores:
        cosines, ratings, known = self.marks.cosines, self.marks.ratings, self.marks.known
        return SimilarityScores(
            spearman=spearman(cosines[known], ratings[known]),
            pearson=pearson(cosines[known], ratings[known]),
            coverage=100 * int(known.sum()) / len(known),
            spearman_all=spearman(cosines, ratings),
        )

    def sheet(self) -> Sheet:
        name, scores = self.exam.name, self.scores()
        cells = [rounded(scores.spearman, 4), rounded(scores.coverage)]
        cells.append(rounded(scores.spearman_all, 4))
        names = [name, f"{name}_coverage", f"{name}_all"] if self.exam.built_in else []
        if self.exam.own:
            names += [f"{name}.spearman", f"{name}.coverage", f"{name}.spearman_all"]
        return Sheet(
            name=name,
            title=_TITLES.get(name, f"the rated pairs of {name}"),
            about="Pairs of words are ranked by cosine, and that order is set against their "
            "ratings. An unknown word gets a vector guessed from its spelling.",
            exam_id=name,
            unit="rated pairs",
            least_units=20,
            measure="Spearman \N{MULTIPLICATION SIGN} 100",
            noun="pairs",
            own=self.exam.own,
            columns=dict(zip(names, cells * 2, strict=False)),
            column=names[-1],
            shown=["a", "b", "rating", "cosine"],
            marks=self.marks,
        )

    def write_predictions(self, path: Path) -> None:
        found = zip(self.exam.pairs, self.marks.cosines.tolist(), self.marks.known, strict=True)
        rows = ((*pair, rounded(cosine, 6), int(known)) for pair, cosine, known in found)
        write_csv(path, ["a", "b", "rating", "cosine", "known"], rows)


def measure_pairs(vectors: WordVectors, sets: list[PairSet]) -> list[Cosines]:
    """The sets go together, since guessing costs a pass over the vocabulary."""
    pairs = [pair for one in sets for pair in one.pairs]
    numbers: dict[str, int] = {}
    sides = np.array(
        [numbers.setdefault(fold(word), len(numbers)) for pair in pairs for word in pair[:2]]
    ).reshape(-1, 2)
    rows = np.array([vectors.first_rows.get(word, -1) for word in numbers])
    units = vectors.units(rows)
    if unknown := [word for word in numbers if word not in vectors.first_rows]:
        units[rows < 0] = to_unit_length(vectors.guess_all(unknown))

    batches = np.split(sides, range(_PAIRS_AT_ONCE, len(sides), _PAIRS_AT_ONCE))
    cosines = np.concatenate(
        [np.einsum("ij,ij->i", *units[some.T], dtype=float) for some in batches]
    )
    ratings, known = np.array([pair.rating for pair in pairs]), (rows[sides] >= 0).all(axis=1)
    ends = np.cumsum([len(one.pairs) for one in sets])
    return [
        Cosines(one, Ranked(cosines[at], ratings[at], known[at]))
        for one, at in zip(sets, np.split(np.arange(len(pairs)), ends[:-1]), strict=True)
    ]
