# From documents to the words that their groups use differently, for `groups:` and for an
# experiment that varies `corpus`.
#
# in:  the configured corpora
# out: results/work/comparisons/

from wordlab.comparison.stages import COMPARE


rule compare:
    """Train a model of its own on all the documents, and compare the groups in its space."""
    input:
        downloads=made(lambda comparison: comparison.sources),
    output:
        COMPARE.files_in("results/work/comparisons/{name}"),
    log:
        "results/logs/compare/{name}.log",
    # Early, so that a missing column is met before the training.
    priority: longest_first(stage=5)
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda comparison: [*comparison.sources, *comparison.model.sample.stopwords]),
        request=planned(request_of),
        budget=planned(lambda _: plan.config["memory_mb"]),
        label=planned(lambda comparison: " and ".join(comparison.texts)),
    message:
        "compare the words of {params.label}"
    shell:
        "wordlab-stage compare {log:q} --reads {params.reads} --request {params.request}"
        " --memory-mb {params.budget} --threads {threads}"
        " --output results/work/comparisons/{wildcards.name}"
