"""The report's sections on the text: its vocabularies and its co-occurrences."""

from wordlab.cooccurrence.records import Records
from wordlab.report.analysis.lost_questions import REASONS, lost_questions, removed_words
from wordlab.report.analysis.run import Record, Run, grouped
from wordlab.report.analysis.tables import vocabulary_row
from wordlab.report.figures import word_plots
from wordlab.report.page.exhibits import Exhibits, Table
from wordlab.score.questions import Exam
from wordlab.vectors.words import fold


def vocabularies(run: Run, exam: Exam, exhibits: Exhibits) -> Record:
    rows, removals, phrases = [], [], []
    for sample, model in run.samples.items():
        label, removed = {"label": run.sample_label(sample)}, removed_words(sample, exam)
        total, by_reason = lost_questions(exam, removed)
        rows.append(label | vocabulary_row(sample, model, total, by_reason))
        for reason, cause in REASONS.items():
            if words := [word for word, why in removed.items() if why == reason]:
                lost = {"questions": by_reason[reason], "words": " ".join(words)}
                removals.append(label | {"cause": cause} | lost)
        for phrase, count in sample.statistics.get("commonest_phrases", []):
            phrases.append(label | {"phrase": phrase, "count": count})
    counts = {run.sample_label(sample): sample.counts for sample in run.samples}
    return {
        "table": exhibits.table("vocabulary", rows),
        "removed": exhibits.table("removed words", removals),
        "phrases": exhibits.table("phrases", phrases),
        "picture": exhibits.figure("rank frequency", word_plots.rank_frequency_plot(counts)),
    }


def cooccurrences(run: Run, exhibits: Exhibits) -> Table | None:
    """P(k | target) for two targets, and their ratio, from each set of co-occurrence counts."""
    targets, probes = (run.options["cooccurrence"][key] for key in ("targets", "probes"))
    rows = []
    for folder, (variant, *_) in grouped(run.variants, lambda one: one.first.cooccurrence).items():
        if not folder:
            continue
        words = fold("\n".join(variant.first.text.words)).split("\n")
        ids = {word: words.index(fold(word)) for word in (*targets, *probes) if fold(word) in words}
        known = [target for target in targets if target in ids]
        counts = Records(folder).rows([ids[word] for word in known])
        around = {word: row / (row.sum() or 1) for word, row in zip(known, counts, strict=True)}
        for probe in probes:
            first, second = (
                float(around[target][ids[probe]]) if target in ids and probe in ids else None
                for target in targets
            )
            rows.append(
                run.identify(variant)
                | {"word": probe, "target_1": targets[0], "target_2": targets[1]}
                | {"probability_1": first, "probability_2": second}
                | {"ratio": first / second if first is not None and second else None}
            )
    table = exhibits.table("cooccurrence ratios", rows)
    return table if any(row["ratio"] for row in rows) else None
