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
from wordlab.workflow import views
from wordlab.workflow.manifest import manifest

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
        models=made(lambda _: [*plan.models.values(), *PRETRAINED_FILES]),
        samples=made(lambda _: plan.samples.values()),
    output:
        REPORT.files_in("results/work/reports/{name}"),
        "results/work/reports/{name}/" + CLOSING_FILE,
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
        str(views.tables_view(plan).listing),
    log:
        f"results/logs/publish/{plan.tables.name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        view=lambda w, output: listed(views.tables_view(plan)),
    message:
        "publish the tables"
    shell:
        "wordlab-stage publish {log:q} --view {params.view}"


use rule publish_tables as publish_report with:
    input:
        ancient(plan.report.files),
        f"{plan.report.folder}/{CLOSING_FILE}",
        rules.publish_tables.output,
    output:
        str(views.report_view(plan).listing),
    log:
        f"results/logs/publish/{plan.report.name}.log",
    params:
        view=lambda w, output: listed(views.report_view(plan)),
    message:
        "publish the report"


use rule publish_tables as publish_samples with:
    input:
        expand(rules.write_sample.output, name=plan.all(products.SampleText)),
        ancient(rules.publish_tables.output),
    output:
        str(views.samples_view(plan).listing),
    log:
        f"results/logs/publish/{views.samples_view(plan).listing.name}.log",
    params:
        view=lambda w, output: listed(views.samples_view(plan)),
    message:
        "publish the samples"
