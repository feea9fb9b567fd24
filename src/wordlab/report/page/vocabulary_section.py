"""The report's section on each sample's vocabulary."""

from wordlab.report.analysis.lost_questions import REASONS, lost_questions, removed_words
from wordlab.report.analysis.run import Record, Run
from wordlab.report.analysis.tables import vocabulary_row
from wordlab.report.page.exhibits import Exhibits
from wordlab.score.questions import Exam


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
    return {
        "table": exhibits.table("vocabulary", rows),
        "removed": exhibits.table("removed words", removals),
        "phrases": exhibits.table("phrases", phrases),
    }
