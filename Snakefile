# wordlab: from raw text to word vectors, their scores and a report.
#
# parts -> article counts -> token ids -> vocabulary -> (co-occurrence) -> vectors -> scores -> report
#
# Every output has a hash of all that it depends on in its path, so one that exists is up to date.
# Settings are in config.yaml, and docs/workflow.md says when a job reruns.

import gc

from snakemake.utils import min_version

min_version("9.27")
gc.freeze()  # spares each garbage collection a walk through all of Snakemake


include: "rules/common.smk"
include: "rules/corpus.smk"
include: "rules/vocabulary.smk"
include: "rules/cooccurrence.smk"
include: "rules/train.smk"
include: "rules/score.smk"
include: "rules/compare.smk"
include: "rules/views.smk"
include: "rules/report.smk"


rule tables:
    """The models, their scores and the CSV files."""
    input:
        models=expand(rules.train.output, name=plan.models),
        tables=rules.publish_tables.output,
        text=finished(products.CleanedDump, products.ArticleCount, products.TokenIds),
        samples=finished(products.Sample, products.Cooccurrence, products.Cloze),
    localrule: True


rule report:
    """The same, and the report."""
    input:
        rules.tables.input,
        rules.publish_report.output,
        finished(products.PlannedComparison),
    localrule: True


rule samples:
    """The same, and each sample's lines as text."""
    input:
        rules.report.input,
        rules.publish_samples.output,
    localrule: True


rule all:
    default_target: True
    input:
        rules.report.input,
    localrule: True


onstart:
    with plain_errors():
        hooks.start_run(needs())


onsuccess:
    hooks.show_results(plan)
