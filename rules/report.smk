# From the scores of all models to the tables and the report, and on to their public names.
#
# in:  results/models/, results/work/
# out: tables/ and reports/ under results/work/
#
# What users open is no rule's output, as a file of that name may be theirs. The `publish` rules
# copy it there: summary.csv, categories.csv, vocabulary.csv, report.html, figures/, tables/,
# samples/, and the scores in models/ and pretrained/.

from wordlab.files.naming import digest
from wordlab.report.stages import EXHIBIT_FOLDERS, REPORT, TABLES
from wordlab.score.stages import SCORES_FILE
from wordlab.terminal.run_summary import CLOSING_FILE
from wordlab.workflow.manifest import manifest
from wordlab.workflow.places import RESULTS, SHOWN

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


SAMPLES = {
    RESULTS / f"samples/{one.text.corpus.key}-r{one.ratio}-seed{one.seed}.txt": one.files[0]
    for one in plan.all(products.SampleText).values()
}
SAMPLES_NAME = "samples-" + digest(sorted(map(str, SAMPLES.items())))[:8]
EXHIBITS = [RESULTS / name for name in EXHIBIT_FOLDERS]


def copies(folder, files):
    return [(folder / Path(file).name, file) for file in files]


def sample_folders():
    """To be cleared of outdated samples, unless the user has made one of them a corpus."""
    folder = RESULTS / "samples"
    used = (one.path.parent.resolve() for text in plan.texts for one in text.inputs)
    return [] if folder.is_dir() and folder.resolve() in used else [folder]


def tables_view(wildcards, output):
    """Each copy with its source, and the folders whose earlier files would look current."""
    pairs = copies(RESULTS, plan.tables.files)
    for scores in plan.scores.values():
        pairs += copies(scores.scored.folder, scores.files)
    cleared = {copy.parent for copy, _ in pairs} | {*EXHIBITS}
    if not (SHOWN / SAMPLES_NAME).exists():
        cleared |= {*sample_folders()}
    return listed([pairs, sorted(cleared)])


def report_view(wildcards, output):
    names = [*EXHIBIT_FOLDERS, *REPORT.files, CLOSING_FILE]
    return listed([[(RESULTS / name, plan.report.folder / name) for name in names], EXHIBITS])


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
        view=lambda wildcards, output: listed([[*SAMPLES.items()], sample_folders()]),
    message:
        "publish the samples"
