# From the scores of all models to the tables and the report, and on to their public names.
#
# in:  results/models/, results/work/
# out: tables/ and reports/ under results/work/
#
# What users open is no rule's output, as a file of that name may be theirs. The `publish` rules
# copy it there: summary.csv, categories.csv, vocabulary.csv, report.html, figures/, tables/,
# samples/, and the scores in models/ and pretrained/.

from wordlab.report.stages import REPORT, TABLES
from wordlab.score.stages import SCORES_FILE
from wordlab.terminal.run_summary import CLOSING_FILE
from wordlab.workflow.manifest import manifest
from wordlab.workflow.places import SHOWN

# Snakemake tells by its checksum that a small file has only a new date. So large ones are ancient.
SCORE_FILES = ancient([file for scores in plan.scores.values() for file in scores.files])
PRETRAINED_FILES = [one.file for one in plan.pretrained.values()]


rule write_tables:
    """Gather the scores and the vocabulary statistics."""
    input:
        records=expand(rules.train.output.record, name=plan.models),
        scores=[f"{scores.folder}/{SCORES_FILE}" for scores in plan.scores.values()],
        predictions=ancient([file for file in SCORE_FILES if not file.endswith(SCORES_FILE)]),
        samples=made(lambda _: plan.samples.values()),
    output:
        TABLES.files_in("results/work/tables/{name}"),
    log:
        "results/logs/write_tables/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        manifest=planned(lambda _: listed(manifest(plan))),
    message:
        "write the tables"
    shell:
        "wordlab-stage tables {log:q} --manifest {params.manifest}"
        " --output results/work/tables/{wildcards.name}"


rule write_report:
    """Draw the figures, and put them with the findings in one page."""
    input:
        tables=plan.tables.files,
        scores=SCORE_FILES,
        comparisons=made(lambda _: plan.comparisons),
        models=made(lambda _: [*plan.models.values(), *PRETRAINED_FILES]),
        samples=made(lambda _: plan.samples.values()),
    output:
        REPORT.files_in("results/work/reports/{name}"),
        f"results/work/reports/{{name}}/{CLOSING_FILE}",
    log:
        "results/logs/write_report/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda _: [*plan.questions, *PRETRAINED_FILES]),
        manifest=planned(lambda _: listed(manifest(plan))),
    message:
        "write the report"
    shell:
        "wordlab-stage report {log:q} --reads {params.reads} --manifest {params.manifest}"
        " --threads {threads} --output results/work/reports/{wildcards.name}"


rule publish_tables:
    """Show these tables and scores, and take away an earlier report, which would look current."""
    input:
        plan.tables.files,
        SCORE_FILES,
    output:
        str(SHOWN / plan.tables.name),
    log:
        f"results/logs/publish/{plan.tables.name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        view=tables_view,
    message:
        "publish the tables"
    shell:
        "wordlab-stage publish {log:q} --view {params.view} --output {output}"


use rule publish_tables as publish_report with:
    input:
        ancient(plan.report.files),
        f"{plan.report.folder}/{CLOSING_FILE}",
        rules.publish_tables.output,
    output:
        str(SHOWN / plan.report.name),
    log:
        f"results/logs/publish/{plan.report.name}.log",
    localrule: True  # this alone is not inherited
    params:
        view=report_view,
    message:
        "publish the report"


use rule publish_tables as publish_samples with:
    input:
        SAMPLES.values(),
        ancient(rules.publish_tables.output),
    output:
        str(SHOWN / SAMPLES_NAME),
    log:
        f"results/logs/publish/{SAMPLES_NAME}.log",
    localrule: True
    params:
        view=samples_view,
    message:
        "publish the samples"
