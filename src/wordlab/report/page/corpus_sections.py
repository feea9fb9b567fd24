"""The report's section on corpora that an experiment varies: their sizes and their words."""

from wordlab.report.analysis.comparisons import Comparer, Comparison
from wordlab.report.analysis.run import Record, grouped
from wordlab.report.page.exhibits import Exhibits
from wordlab.report.page.vector_sections import neighbours
from wordlab.vectors.loading import read_vectors

_READING = ("corpus", "article", "text_column")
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
        sizes = [row.variant.first.text.statistics["tokens"] for row in group]
        for row in group:
            sample = row.variant.first.text
            rows.append(row)
            records.append(
                {"experiment": row.experiment.name, "variant": row.name}
                | {key: sample.statistics[key] for key in ("articles", "tokens", "vocabulary")}
                | {"size_matched": max(sizes) <= _MATCHED_SIZES * min(sizes)}
                | row.record()
                | {name: row.variant.columns(name)[name] for name in ("wordsim353", "simlex999")}
            )
    return {"table": exhibits.table("corpora", records), "rows": rows} if rows else None


def corpus_neighbours(
    groups: list[list[Comparison]], words: list[str], exhibits: Exhibits
) -> Record:
    """Where several groups hold a corpus, the one nearest to the baseline speaks for it."""
    lists: dict[str, list[Record]] = {}
    for rows in sorted(groups, key=lambda rows: rows[0].comparer.remoteness(rows[0].variant)):
        for model in (row.variant.first for row in rows):
            if model.corpus not in lists:
                lists[model.corpus] = neighbours(model, read_vectors(model.vectors), words)
    records = [{"corpus": corpus} | row for corpus, rows in lists.items() for row in rows]
    return {"lists": lists, "table": exhibits.table("corpus neighbours", records)}
