"""wordlab's exams, marked and laid out as gensim's `evaluate_` methods have them."""

from typing import Any

import numpy as np

from wordlab.files.naming import AnyPath
from wordlab.machine import usable_cores
from wordlab.models.absent import AbsentError
from wordlab.models.sentences import existing
from wordlab.models.storage import Storage
from wordlab.score.questions import read_exam
from wordlab.score.rated_pairs import read_pairs
from wordlab.score.search import best_answers
from wordlab.vectors.words import WordVectors


class Sitter:
    """The first `most_words` keys. Of several with one spelling, the first stands for all."""

    def __init__(
        self, keyed: Storage, most_words: int, ignore_case: bool, unknown_is_wrong: bool
    ) -> None:
        self._spell = str.upper if ignore_case else str
        self._unknown_is_wrong = unknown_is_wrong
        self._rows: dict[str, int] = {}
        self._leaders = [
            self._rows.setdefault(self._spell(str(key)), row)
            for row, key in enumerate(keyed.index_to_key[:most_words])
        ]
        # Named by their leaders' rows, so that WordVectors' own rule for case joins no others.
        self._vectors = WordVectors(list(map(str, self._leaders)), keyed.vectors[:most_words])

    def analogies(self, path: AnyPath, function: str) -> tuple[float, list[dict[str, Any]]]:
        if function != "most_similar":
            raise AbsentError(f"similarity_function {function}", "see wordlab.score_analogies")
        exam = read_exam(existing(path))
        questions = [tuple(map(self._spell, (*q[:3], "/".join(q.answers)))) for q in exam.questions]
        rows = np.array([[self._rows.get(word, -1) for word in words] for words in questions])
        known, right = (rows >= 0).all(axis=1), np.zeros(len(rows), bool)
        if known.any():
            best = best_answers(self._vectors, rows[known, :3], usable_cores())[0][:, 0]
            right[known] = np.append(self._leaders, -1)[best] == rows[known, 3]
        wrong = ~right & (known | self._unknown_is_wrong)
        sections = [
            {
                "section": name,
                "correct": [questions[place] for place in places if right[place]],
                "incorrect": [questions[place] for place in places if wrong[place]],
            }
            for name, places in [*exam.categories.items(), ("Total accuracy", range(len(rows)))]
        ]
        return float(right.sum() / max(right.sum() + wrong.sum(), 1)), sections

    def pairs(self, path: AnyPath) -> tuple[Any, Any, float]:
        from scipy.stats import pearsonr, spearmanr

        pairs = read_pairs(existing(path)).pairs
        rows = np.array([[self._rows.get(self._spell(w), -1) for w in pair[:2]] for pair in pairs])
        known = (rows >= 0).all(axis=1)
        if not (counted := known | self._unknown_is_wrong).any():
            raise ValueError(f"{path}: none of its pairs has two known words")
        cosines = np.vecdot(*map(self._vectors.units, rows.T)) * known
        sides = np.array([pair.rating for pair in pairs])[counted], cosines[counted]
        return pearsonr(*sides), spearmanr(*sides), float(100 * np.mean(~known))
