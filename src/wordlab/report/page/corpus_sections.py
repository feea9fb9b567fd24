"""The report's section on corpora that an experiment varies: their sizes and their words."""

import heapq
from collections import Counter

from wordlab.comparison.changes import compare_runs
from wordlab.errors import WordlabError
from wordlab.report.analysis.comparisons import Comparer, Comparison
from wordlab.report.analysis.run import Record, grouped
from wordlab.report.page.exhibits import Exhibits
from wordlab.report.page.vector_sections import neighbours, read_runs
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.encoded import EncodedSample

_READING = ("corpus", "article", "text_column")
_DISTINCTIVE_WORDS = 15
_CHANGED_WORDS = 100
# Added to both rates per million, so that a rare word cannot lead by chance.
_SMOOTHING = 100
_MATCHED_SIZES = 1.05


def corpus_groups(comparer: Comparer) -> list[list[Comparison]]:
    """Variants of one experiment that differ only in their corpus, the reference first."""
    groups = []
    for experiment in comparer.run.experiments:
        for variants in grouped(
            experiment.variants, lambda one: one.first.recipe(*_READING)
        ).values():
            if variants[1:]:
                reference = min(variants, key=comparer.remoteness)
                rows = [
                    Comparison(comparer, experiment, variant, reference, comparer.run.exam)
                    for variant in dict.fromkeys([reference, *variants])
                ]
                groups.append(comparer.on_an_exam_for_all(rows))
    return groups


def corpora(groups: list[list[Comparison]], exhibits: Exhibits) -> Record | None:
    rows, records = [], []
    for group in groups:
        samples = [row.variant.first.text for row in group]
        sizes = [sample.statistics["tokens"] for sample in samples]
        for row, sample, own in zip(group, samples, distinctive_words(samples), strict=True):
            rows.append(row)
            records.append(
                {"experiment": row.experiment.name, "variant": row.name}
                | {key: sample.statistics[key] for key in ("articles", "tokens", "vocabulary")}
                | {"size_matched": max(sizes) <= _MATCHED_SIZES * min(sizes)}
                | row.record()
                | {name: row.variant.columns(name)[name] for name in ("wordsim353", "simlex999")}
                | {"distinctive_words": " ".join(own)}
            )
    return {"table": exhibits.table("corpora", records), "rows": rows} if rows else None


def changed_words(groups: list[list[Comparison]], words: list[str], exhibits: Exhibits) -> Record:
    """For each pair of corpora, the words whose use differs most; for each corpus, neighbours.

    Where several groups hold a corpus, that nearest to the baseline speaks for it.
    """
    pairs: dict[frozenset[str], Record] = {}
    lists: dict[str, list[Record]] = {}
    for first, *others in sorted(
        groups, key=lambda rows: rows[0].comparer.remoteness(rows[0].variant)
    ):
        run, a = first.comparer.run, first.variant.first
        keys = {
            row: frozenset(one.settings["corpus"] for one in (a, row.variant.first))
            for row in others
        }
        others = [row for row in others if keys[row] not in pairs]
        runs_a = read_runs(run, first.variant) if others else []
        for row in others:
            b, runs_b = row.variant.first, read_runs(run, row.variant)
            for model, runs in ((a, runs_a), (b, runs_b)):
                if model.corpus not in lists:
                    lists[model.corpus] = neighbours(runs, words)
            pairs[keys[row]] = _changes(runs_a, runs_b, a.corpus, b.corpus)
    changes = [
        {"corpus_a": pair["a"], "corpus_b": pair["b"]}
        | {
            key: " ".join(cell) if isinstance(cell, list) else cell
            for key, cell in vars(one).items()
        }
        for pair in pairs.values()
        if pair["found"]
        for one in pair["found"].words
    ]
    side_by_side = [{"corpus": corpus} | row for corpus, rows in lists.items() for row in rows]
    return {
        "pairs": list(pairs.values()),
        "table": exhibits.table("changed words", changes),
        "lists": lists,
        "lists_table": exhibits.table("corpus neighbours", side_by_side),
    }


def _changes(a: list[WordVectors], b: list[WordVectors], name_a: str, name_b: str) -> Record:
    pair: Record = {"a": name_a, "b": name_b, "repeated": bool(a[1:] or b[1:]), "found": None}
    try:
        return pair | {"found": compare_runs(a, b, _CHANGED_WORDS, (name_a, name_b))}
    except WordlabError as error:  # too few words in common, as between two languages
        return pair | {"problem": str(error)}


def distinctive_words(samples: list[EncodedSample]) -> list[list[str]]:
    """For each sample, the words whose rate most exceeds their mean rate in the others."""
    rates = []
    for sample in samples:
        per_million = sample.counts * (1e6 / sample.statistics["tokens"])
        rates.append(dict(zip(sample.words, per_million.tolist(), strict=True)))
    totals: Counter[str] = Counter()
    for own in rates:
        totals.update(own)

    def leaders(own: dict[str, float]) -> list[str]:
        ratios = {
            word: (rate + _SMOOTHING) / ((totals[word] - rate) / (len(rates) - 1) + _SMOOTHING)
            for word, rate in own.items()
        }
        best = heapq.nlargest(_DISTINCTIVE_WORDS, ratios, key=ratios.__getitem__)
        return [word for word in best if ratios[word] > 1]

    return [leaders(own) for own in rates]
